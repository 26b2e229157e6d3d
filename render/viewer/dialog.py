"""Drawing a dialog, and typing in its fields."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby

import pygame
from pygame import Rect

from searoom.render.interaction.inputs import Command
from searoom.render.interaction.session import Session
from searoom.render.interaction.view import LARGE, SMALL, DialogView, Field, Line, Row, Text, detail
from searoom.render.scene import theme
from searoom.render.viewer import keys
from searoom.render.viewer.field import TextBox
from searoom.render.viewer.widgets import PAD, ROW, Column, Ui

#: The width and height of each kind, before scaling. A question or a form is fitted to what it holds.
SIZES = {"question": (520, 180), "list": (620, 560), "form": (620, 640), "choices": (620, 540), "help": (860, 630)}
#: The height of the captions over a row of fields, and the gap between its boxes.
CAPTION, GAP = 20, 8
COMMANDS = (Command.CONFIRM, Command.CANCEL, Command.UP, Command.DOWN)


class DialogBox:
    """A dialog in the middle of the window. The session has its text, and this has the focus and the cursors."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.boxes: dict[str, TextBox] = {}
        self.focused = ""
        #: Whether the focused field must be scrolled into view.
        self._lost = True

    def key(self, key: int, mod: int) -> None:
        if len(self.boxes) > 1 and key in (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN):
            names, back = list(self.boxes), key == pygame.K_UP or mod & pygame.KMOD_SHIFT
            self._focus(names[(names.index(self.focused) + (-1 if back else 1)) % len(names)])
        elif (command := keys.PLAIN.get(key)) in COMMANDS and command:
            self._lost = True  # an error may take room from the fields
            self.session.command(command)
        elif not self.boxes and mod & keys.CONTROL and keys.WITH_CONTROL.get(key) is Command.PASTE:
            self.session.command(Command.PASTE)
        elif box := self.boxes.get(self.focused):
            before = box.text
            box.key(key, mod)
            if box.text != before:
                self.session.fill({self.focused: box.text})

    def write(self, text: str) -> None:
        if box := self.boxes.get(self.focused):
            box.write(text)
            self.session.fill({self.focused: box.text})

    def draw(self, ui: Ui, dialog: DialogView) -> None:
        for field in dialog.fields:
            box = self.boxes.setdefault(field.name, TextBox(field.placeholder))
            if box.text != field.text:
                box.set(field.text)
            if field.first and not self.focused:
                self.focused = field.name
        body = _draw_frame(ui, dialog)
        if dialog.kind == "help":
            keys.draw_help(ui, body)
            return
        if dialog.kind == "list":  # the search stays in view above the list
            pad, row = ui.px(PAD), ui.px(ROW + 4)
            search = Rect(body.left + pad, body.top + pad // 2, body.width - 2 * pad, row)
            self.boxes[self.focused].draw(ui, search, self.focused)
            body = Rect(body.left, body.top + row + pad, body.width, body.height - row - pad)
        with ui.column(body, "dialog") as column:
            if dialog.kind == "form":
                self._draw_fields(ui, column, dialog.fields)
            column.blocks(dialog.body)

    def _focus(self, name: str) -> None:
        self.focused, self._lost, self.boxes[name].selected = name, True, True

    def _draw_fields(self, ui: Ui, column: Column, fields: Sequence[Field]) -> None:
        indent = min(max((ui.width(_title(field)) for field in fields), default=0) + ui.px(PAD), column.width // 2)
        for title, group in _rows(fields):
            if group[0].about:
                column.lines([detail(group[0].about)])
            caption = ui.px(CAPTION) if group[0].row else 0
            whole = column.take(ui.px(ROW) + caption)
            row = Rect(whole.left, whole.top + caption, whole.width, ui.px(ROW))
            colour = theme.TEXT if any(field.text for field in group) else theme.MUTED
            ui.label(Line(title, colour), Rect(row.topleft, (indent, row.height)))
            pitch = (row.width - indent + ui.px(GAP)) // len(group)
            for i, name in enumerate(field.name for field in group):
                rect = Rect(row.left + indent + i * pitch, row.top, pitch - ui.px(GAP), row.height)
                if caption:
                    above = Rect(rect.left, whole.top, rect.width, caption)
                    ui.label(detail(group[i].label or name), above)
                self.boxes[name].draw(ui, rect, name, name == self.focused, partial(self._focus, name))
                if name == self.focused and self._lost:
                    column.wanted, self._lost = whole, False


def _rows(fields: Sequence[Field]) -> list[tuple[str, list[Field]]]:
    return [(title, list(group)) for title, group in groupby(fields, _title)]


def _title(field: Field) -> str:
    return field.row or field.label or field.name


def _draw_frame(ui: Ui, dialog: DialogView) -> Rect:
    """Draw the box with its title, error and buttons, and return the room that is left for its body."""
    width, height = SIZES[dialog.kind]

    def depth(*lines: Line) -> int:
        return math.ceil(Column(ui, 0, 0, ui.px(width - 3 * PAD)).height_of(lines) / ui.scale)

    if dialog.kind == "question":
        height = max(height, 120 + sum(depth(*block.lines) for block in dialog.body if isinstance(block, Text)))
    elif dialog.kind == "form":
        rows = sum(32 + (CAPTION if group[0].row else 0) for _, group in _rows(dialog.fields))
        rows += sum(32 * (1 + len(block.buttons) // 7) for block in dialog.body if isinstance(block, Row))
        texts = [Line(field.about, size=SMALL) for field in dialog.fields if field.about]
        texts += [line for block in dialog.body if isinstance(block, Text) for line in block.lines]
        height = min(height, 120 + rows + sum(depth(line) + GAP for line in texts))
    window, pad, bar = ui.surface.get_rect(), ui.px(PAD), ui.px(ROW + 2 * PAD)
    rect = Rect(0, 0, ui.px(width), ui.px(height)).move_to(center=window.center)
    # It grows downwards for an error, so that what was typed stays where it was.
    room = min(ui.px(depth(Line(dialog.error)) + 2 * PAD + 4), window.height // 3) if dialog.error else 0
    rect.height += max(room - pad, 0)
    rect = rect.clamp(window.inflate(-pad, -pad)).clip(window.inflate(-pad, -pad))
    ui.surface.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
    ui.box(rect.inflate(2, 2), theme.LINE, radius=11)
    ui.box(rect, theme.PANEL, radius=10)
    rect = rect.inflate(-pad, 0)
    ui.label(Line(dialog.title, size=LARGE, bold=True), Rect(rect.left + pad, rect.top, rect.width - 2 * pad, bar))
    body = Rect(rect.left, rect.top + bar - pad, rect.width, rect.height - 2 * bar + pad)
    if dialog.error:
        body.height -= room - pad
        with ui.column(Rect(body.bottomleft, (body.width, room)), "error") as column:
            column.lines([Line(dialog.error, theme.WARNING)])
    ui.button_row(dialog.buttons, rect.right - pad, rect.bottom - bar // 2, backwards=True)
    return body
