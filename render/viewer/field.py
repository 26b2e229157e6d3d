"""A box to type one line in."""

import pygame
from pygame import Rect

from searoom.render.interaction.panel import Action
from searoom.render.interaction.view import Line
from searoom.render.scene import theme
from searoom.render.viewer.keys import CONTROL
from searoom.render.viewer.widgets import Spot, Ui
from searoom.rulesets.core import limits


class TextBox:
    def __init__(self, placeholder: str) -> None:
        self.placeholder = placeholder
        self.set("")

    def set(self, text: str, selected: bool = True) -> None:
        """Change the text. While it is selected, typing replaces it."""
        self.text, self.cursor, self.selected = text, len(text), selected

    def write(self, text: str) -> None:
        if self.selected:
            self.set("", selected=False)
        text = "".join(c for c in text if c.isprintable())[: max(limits.TEXT - len(self.text), 0)]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def key(self, key: int, mod: int) -> None:
        moves = {
            pygame.K_LEFT: max(self.cursor - 1, 0),
            pygame.K_RIGHT: min(self.cursor + 1, len(self.text)),
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if key in moves:
            self.cursor, self.selected = moves[key], False
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            start, end = sorted((self.cursor, moves[pygame.K_LEFT if key == pygame.K_BACKSPACE else pygame.K_RIGHT]))
            self.text, self.cursor = self.text[:start] + self.text[end:], start
            self.write("")
        elif mod & CONTROL and key == pygame.K_a:
            self.selected = True
        elif mod & CONTROL and key == pygame.K_c:
            pygame.scrap.put_text(self.text)
        elif mod & CONTROL and key == pygame.K_v:
            self.write(pygame.scrap.get_text())

    def draw(self, ui: Ui, rect: Rect, name: str, focused: bool = True, focus: Action | None = None) -> None:
        ui.box(rect, theme.ACCENT if focused else theme.LINE)
        ui.box(rect.inflate(-2, -2), theme.BACKDROP, radius=5)
        inner = rect.inflate(-ui.px(16), -ui.px(10))
        start = max(self.cursor - inner.width // ui.px(4), 0) if focused else 0
        while focused and ui.width(self.text[start : self.cursor]) > inner.width - ui.px(16):
            start += 1
        shown = self.text[start : start + inner.width // 3]
        if focused and self.selected and shown:
            lit = Rect(inner.topleft, (min(ui.width(shown), inner.width), inner.height))
            ui.box(lit, theme.mix(theme.BACKDROP, theme.ACCENT, 0.4), radius=2)
        ui.label(Line(shown) if shown else Line(self.placeholder, theme.mix(theme.BACKDROP, theme.MUTED, 0.7)), inner)
        if focused:
            caret = Rect(inner.left + ui.width(self.text[start : self.cursor]), inner.top, ui.px(1), inner.height)
            pygame.draw.rect(ui.surface, theme.TEXT, caret)

        def put_cursor(pixel: tuple[int, int]) -> None:
            misses = [abs(inner.left + ui.width(shown[:i]) - pixel[0]) for i in range(len(shown) + 1)]
            self.cursor, self.selected = start + misses.index(min(misses)), False

        ui.add(Spot(rect, name, drag=put_cursor) if focused else Spot(rect, name, focus))
