"""Buttons, text and scrolling columns. They are drawn afresh for each frame, and note where a click does what."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import batched
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from searoom.render.backends.canvas import text_surface
from searoom.render.interaction.panel import Action
from searoom.render.interaction.view import (
    BODY,
    SMALL,
    Block,
    Button,
    Card,
    Diagram,
    Dice,
    Gap,
    Heading,
    Line,
    Pairs,
    QrCode,
    Row,
    Text,
)
from searoom.render.scene import text as type_
from searoom.render.scene import theme
from searoom.render.scene.items import Region
from searoom.render.scene.theme import Colour

#: The height of a button, and the space round things.
ROW, PAD = 28, 12
#: The side of a die.
DIE = 60
NOWHERE = (-1, -1)
#: Square pixels, up to which a box is quicker to keep than to draw again.
SMALL_BOX = 8000
#: Polygons in the unit square, which are drawn for a button's icon.
ICONS: dict[str, tuple[tuple[tuple[float, float], ...], ...]] = {
    "Play": (((0.1, 0), (1, 0.5), (0.1, 1)),),
    "Pause": (((0.1, 0), (0.38, 0), (0.38, 1), (0.1, 1)), ((0.62, 0), (0.9, 0), (0.9, 1), (0.62, 1))),
    "Next": (((0, 0), (0.75, 0.5), (0, 1)), ((0.78, 0), (1, 0), (1, 1), (0.78, 1))),
    "Back": (((1, 0), (0.25, 0.5), (1, 1)), ((0.22, 0), (0, 0), (0, 1), (0.22, 1))),
}


class Spot(NamedTuple):
    """A part of the window that answers the pointer."""

    rect: Rect
    label: str
    click: Action | None = None
    #: Called with the pointer's place on a press, and for as long as the button is held.
    drag: Callable[[tuple[int, int]], object] | None = None
    hint: str = ""


class Ui:
    """Draws controls, and notes where they are. Sizes are for a 720-line window, and rectangles in real pixels."""

    def __init__(self, surface: Surface, activate: Callable[[str], None]) -> None:
        self.pointer, self.activate = NOWHERE, activate
        #: For each column, the `follow` of the last card that it scrolled to.
        self.followed: dict[str, str] = {}
        self.scrolls: dict[str, int] = {}
        #: Set when the frame is already out of date: a column scrolled while it was drawn, or a piece is not yet sharp.
        self.unsettled = False
        #: The screen's pixels to one of the points in which the system measures windows.
        self.density = 1.0
        self.begin(surface)

    def begin(self, surface: Surface, live: bool = True) -> None:
        """Start a layer: nothing that was drawn before it answers the pointer."""
        self.surface, self._live = surface, live
        lines = min(surface.height, surface.width * 9 / 16) / self.density
        self.scale = self.density * min(max(1 + (lines - 720) / 1440, 1), 2)
        self.spots: list[Spot] = []
        self._columns: list[tuple[Rect, str]] = []

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def under(self, pixel: tuple[int, int]) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.collidepoint(pixel)), None)

    def hovering(self, rect: Rect) -> bool:
        return self._live and rect.clip(self.surface.get_clip()).collidepoint(self.pointer)

    def clicker(self, action: str | None) -> Action | None:
        return partial(self.activate, action) if action else None

    def add(self, spot: Spot) -> None:
        if rect := spot.rect.clip(self.surface.get_clip()):
            self.spots.append(spot._replace(rect=rect))

    def scroll(self, notches: float) -> bool:
        """Scroll the column under the pointer, if there is one."""
        name = next((name for rect, name in self._columns if rect.collidepoint(self.pointer)), None)
        if name:
            self.scrolls[name] = max(self.scrolls[name] - self.px(60 * notches), 0)
        return bool(name)

    def box(self, rect: Rect, colour: Colour, radius: int = 6) -> None:
        """Fill a rectangle with smooth corners."""
        r = max(min(self.px(radius), rect.width // 2, rect.height // 2), 0)
        if 0 < rect.width * rect.height <= SMALL_BOX and rect.width > 0:
            self.surface.blit(_small_box(rect.size, r, colour), rect)
        else:
            _draw_box(self.surface, rect, r, colour)

    def width(self, text: str, size: int = BODY, bold: bool = False) -> int:
        return round(type_.width(text, self.px(size), bold))

    def label(self, line: Line, rect: Rect, anchor: str = "midleft") -> None:
        """Write one line, shortened to fit."""
        size = self.px(line.size)
        if shown := type_.shortened(line.text, size, rect.width + 1, line.bold):
            image = text_surface(shown, size, line.colour, line.bold)
            self.surface.blit(image, image.get_rect(**{anchor: getattr(rect, anchor)}))

    def button_width(self, button: Button, padding: int = 20) -> int:
        return self.px(ROW + 6) if button.icon else self.width(button.label) + self.px(padding)

    def button(self, button: Button, rect: Rect) -> None:
        fill, ink = (theme.ACCENT, theme.BACKDROP) if button.chosen else (theme.RAISED, theme.TEXT)
        if not button.action:
            fill, ink = theme.mix(theme.PANEL, theme.RAISED, 0.4), theme.mix(theme.PANEL, theme.MUTED, 0.6)
        elif self.hovering(rect):
            fill = theme.mix(fill, theme.TEXT, 0.15)
        self.box(rect, fill)
        if button.icon:
            icon = _icon(ICONS[button.icon], self.px(12), ink)
            self.surface.blit(icon, icon.get_rect(center=rect.center))
        else:
            self.label(Line(button.label, ink), rect.inflate(-self.px(4), 0), "center")
        self.add(Spot(rect, button.label, self.clicker(button.action), hint=button.hint))

    def button_row(self, buttons: Sequence[Button], x: int, centre_y: int, backwards: bool = False) -> int:
        """Draw buttons from `x` rightwards, or ending at it. Return the x at which the row stops."""
        for button in reversed(buttons) if backwards else buttons:
            rect = Rect(0, 0, self.button_width(button), self.px(ROW))
            self.button(button, rect.move_to(centery=centre_y, **{"right" if backwards else "left": x}))
            x += (rect.width + self.px(4)) * (-1 if backwards else 1)
        return x

    @contextmanager
    def column(self, rect: Rect, name: str) -> Iterator[Column]:
        """What is put in it scrolls if it does not fit. `name` keeps its place from frame to frame."""
        offset, pad = self.scrolls.setdefault(name, 0), self.px(PAD)
        column = Column(self, rect.left + pad, rect.top + pad - offset, rect.width - 2 * pad)
        clip = self.surface.get_clip()
        self.surface.set_clip(rect.clip(clip))
        try:
            yield column
        finally:
            self.surface.set_clip(clip)
        self._columns.append((rect, name))
        height, wanted = column.y + offset + pad - rect.top, self.scrolls[name]
        if column.following and column.following[0] != self.followed.get(name):
            self.followed[name], column.wanted = column.following
        if column.wanted:
            wanted += min(max(column.wanted.bottom + pad - rect.bottom, 0), column.wanted.top - pad - rect.top)
        self.scrolls[name] = max(min(wanted, height - rect.height), 0)
        self.unsettled |= self.scrolls[name] != offset
        if height > rect.height:
            self._scroll_bar(rect, name, height)

    def _scroll_bar(self, rect: Rect, name: str, height: int) -> None:
        def drag(pixel: tuple[int, int]) -> None:
            self.scrolls[name] = max((pixel[1] - rect.top) * height // rect.height - rect.height // 2, 0)

        top = rect.top + self.scrolls[name] * rect.height // height
        self.box(Rect(rect.right - self.px(8), top, self.px(5), rect.height**2 // height), theme.LINE)
        self.add(Spot(Rect(rect.right - self.px(PAD), rect.top, self.px(PAD), rect.height), "scroll", drag=drag))


class Column:
    """Lays things out from the top down."""

    def __init__(self, ui: Ui, x: int, y: int, width: int) -> None:
        self.ui, self.x, self.y, self.width = ui, x, y, width
        #: Set this to a rectangle to scroll it into view.
        self.wanted: Rect | None = None
        #: The `follow` and the place of any card that has one.
        self.following: tuple[str, Rect] | None = None

    def blocks(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            match block:
                case Heading(text):
                    self.heading(text)
                case Text(lines):
                    self.lines(lines)
                case Pairs(rows):
                    self.pairs(dict(rows))
                case Row(buttons, label):
                    self.buttons(buttons, label)
                case Card():
                    self.card(block)
                case Diagram():
                    self.diagram(block)
                case QrCode():
                    self.qr_code(block)
                case Dice():
                    self.dice(block)
                case Gap():
                    self.gap()

    def take(self, height: int, gap: int = 4) -> Rect:
        """Reserve the next `height` real pixels."""
        rect = Rect(self.x, self.y, self.width, height)
        self.y += height + self.ui.px(gap)
        return rect

    def gap(self, size: int = 8) -> None:
        self.y += self.ui.px(size)

    def heading(self, text: str) -> None:
        self.gap()
        self.lines([Line(text.upper(), theme.MUTED, SMALL, bold=True)])

    def lines(self, lines: Sequence[Line]) -> None:
        rows = self._wrapped(lines, self.width)
        if rows:
            self._write(rows, self.take(sum(height for _, height in rows)))

    def height_of(self, lines: Sequence[Line]) -> int:
        return sum(height for _, height in self._wrapped(lines, self.width))

    def pairs(self, values: Mapping[str, str], indent: int = 72) -> None:
        """Write labels, with their values beside them."""
        ui = self.ui
        indent = min(max([ui.px(indent), *(ui.width(label) + ui.px(PAD) for label in values)]), self.width // 2)
        for label, value in values.items():
            rows = self._wrapped([Line(value or " ")], self.width - indent)
            rect = self.take(sum(height for _, height in rows), gap=1)
            ui.label(Line(label, theme.MUTED), Rect(rect.topleft, (indent, rows[0][1] if rows else 0)))
            self._write(rows, rect.move(indent, 0))
        self.gap(4)

    def buttons(self, buttons: Sequence[Button], label: str = "") -> None:
        """Draw buttons side by side, filling the width, on as many rows as they need."""
        ui, gap = self.ui, self.ui.px(4)
        indent = max(ui.px(72), ui.width(label) + ui.px(8)) if label else 0
        ui.label(Line(label, theme.MUTED), Rect(self.x, self.y, indent, ui.px(ROW)))
        rows: list[list[Button]] = [[]]
        for button in buttons:
            if rows[-1] and sum(ui.button_width(b, 8) + gap for b in (*rows[-1], button)) > self.width - indent + gap:
                rows.append([])
            rows[-1].append(button)
        for row in filter(None, rows):
            rect, x = self.take(ui.px(ROW)), float(self.x + indent)
            spare = (self.width - indent + gap - sum(ui.button_width(b, 8) + gap for b in row)) / len(row)
            for button in row:
                width = ui.button_width(button, 8) + spare
                ui.button(button, Rect(round(x), rect.top, round(width), rect.height))
                x += width + gap

    def card(self, card: Card) -> None:
        lines, action, chosen, stripe = card.lines, self.ui.clicker(card.action), card.chosen, card.stripe
        ui, inset = self.ui, self.ui.px(PAD)
        rows = self._wrapped(lines, self.width - inset - ui.px(8))
        rect = self.take(sum(height for _, height in rows) + inset)
        if rect.colliderect(ui.surface.get_clip()):
            fill = theme.mix(theme.PANEL, theme.ACCENT, 0.2) if chosen else theme.mix(theme.PANEL, theme.RAISED, 0.6)
            ui.box(rect, theme.mix(fill, theme.TEXT, 0.08) if action and ui.hovering(rect) else fill)
            if stripe:
                ui.box(Rect(rect.left + ui.px(3), rect.top + inset // 2, ui.px(3), rect.height - inset), stripe)
            self._write(rows, rect.move(inset, inset // 2))
            ui.add(Spot(rect, lines[0].text, action))
        if card.close:
            ui.button(card.close, Rect(0, 0, ui.px(24), ui.px(24)).move_to(topright=rect.move(-4, 4).topright))
        if card.follow:
            self.following = card.follow, rect
        if card.on_hover and ui.hovering(rect):
            ui.activate(card.on_hover)
            ui.unsettled = True

    def qr_code(self, code: QrCode) -> None:
        square = self.ui.px(240) // len(code.rows)
        side = square * len(code.rows)
        rect = self.take(side)
        for y, row in enumerate(code.rows):
            for x, dark in enumerate(row):
                place = rect.centerx - side // 2 + x * square, rect.top + y * square
                self.ui.surface.fill("black" if dark else "white", (place, (square, square)))

    def dice(self, block: Dice) -> None:
        ui = self.ui
        side, pitch = ui.px(DIE), ui.px(DIE + 4)
        for row in batched(block.dice, max((self.width + pitch - side) // pitch, 1), strict=False):
            top = self.take(side).top
            for i, die in enumerate(row):
                rect = Rect(self.x + i * pitch, top, side, side)
                hovered = die.action and ui.hovering(rect)
                ui.box(rect, theme.WARNING if die.chosen else theme.TEXT if hovered else theme.LINE, radius=10)
                ui.box(rect.inflate(-ui.px(4), -ui.px(4)), die.colour, radius=8)
                ui.label(Line(die.face or "?", size=SMALL), rect, "center")
                ui.add(Spot(rect, die.name, ui.clicker(die.action)))

    def diagram(self, diagram: Diagram) -> None:
        ui, rect, box = self.ui, self.take(self.ui.px(130)), Region.around(diagram.rim)
        scale = 0.8 * rect.height / max(box.size.real, box.size.imag)

        def pixel(point: complex) -> tuple[float, float]:
            offset = (point - box.centre) * scale
            return rect.centerx + offset.real, rect.centery - offset.imag

        rim = [pixel(point) for point in diagram.rim]
        pygame.draw.polygon(ui.surface, theme.RAISED, rim)
        pygame.draw.aalines(ui.surface, theme.MUTED, True, rim)
        if diagram.arrow:
            pygame.draw.aalines(ui.surface, theme.TEXT, False, [pixel(point) for point in diagram.arrow])
        for point, colour, radius in diagram.points:
            pygame.draw.aacircle(ui.surface, colour, pixel(point), ui.px(radius))

    def progress(self, label: str, fraction: float) -> None:
        self.lines([Line(label, theme.MUTED, SMALL)])
        rect = self.take(self.ui.px(4), gap=8)
        self.ui.box(rect, theme.RAISED)
        # Until there is progress to show, a short bar goes to and fro.
        start, share = (0.0, min(fraction, 1)) if fraction else (0.8 * abs(time.monotonic() % 2 - 1), 0.2)
        self.ui.box(Rect(rect.left + start * rect.width, rect.top, share * rect.width, rect.height), theme.ACCENT)

    def _wrapped(self, lines: Sequence[Line], width: int) -> list[tuple[Line, int]]:
        return [row for line in lines if line.text for row in _rows(line, self.ui.px(line.size), width)]

    def _write(self, rows: Sequence[tuple[Line, int]], rect: Rect) -> None:
        y, clip = rect.top, self.ui.surface.get_clip()
        for line, height in rows:
            if clip.top - height < y < clip.bottom:
                self.ui.label(line, Rect(rect.left, y, rect.width, height))
            y += height


@lru_cache(maxsize=4096)
def _rows(line: Line, size: int, width: int) -> list[tuple[Line, int]]:
    texts = [text for part in line.text.splitlines() for text in type_.wrap(part.strip(), size, width, line.bold)]
    return [(line._replace(text=text), type_.line_height(size)) for text in texts]


def _draw_box(surface: Surface, rect: Rect, radius: int, colour: Colour) -> None:
    disc = _disc(radius, colour)
    for x, u in ((rect.left, 0), (rect.right - radius, radius)):
        for y, v in ((rect.top, 0), (rect.bottom - radius, radius)):
            surface.blit(disc, (x, y), (u, v, radius, radius))
    ends = Rect(rect.left + radius, rect.top, rect.width - 2 * radius, radius)
    for part in (ends, rect.inflate(0, -2 * radius), ends.move_to(bottom=rect.bottom)):
        surface.fill(colour, part.clip(surface.get_clip()))


@lru_cache(maxsize=512)
def _small_box(size: tuple[int, int], radius: int, colour: Colour) -> Surface:
    box = Surface(size, pygame.SRCALPHA)
    _draw_box(box, box.get_rect(), radius, colour)
    return box


@lru_cache(maxsize=256)
def _disc(radius: int, colour: Colour) -> Surface:
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*colour, 0))
    pygame.draw.circle(large, colour, (4 * radius, 4 * radius), 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


@lru_cache(maxsize=64)
def _icon(polygons: tuple[tuple[tuple[float, float], ...], ...], size: int, colour: Colour) -> Surface:
    large = Surface((4 * size, 4 * size), pygame.SRCALPHA)
    large.fill((*colour, 0))
    for polygon in polygons:
        pygame.draw.polygon(large, colour, [(4 * size * x, 4 * size * y) for x, y in polygon])
    return pygame.transform.smoothscale(large, (size, size))
