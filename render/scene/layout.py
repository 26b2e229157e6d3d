"""Fitting a scene to a camera: all that depends on the zoom is settled here, once for both back ends."""

from functools import lru_cache

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.render.scene import text, theme
from searoom.render.scene.camera import CLOSEST, Camera, Frame
from searoom.render.scene.items import (
    Badge,
    Dimension,
    Drawing,
    Label,
    Legend,
    Numerals,
    Raster,
    Region,
    Scatter,
    Scene,
    Shape,
    Stamp,
    Style,
    circle,
)
from searoom.render.scene.labels import FreeSpace, leader, spread
from searoom.render.scene.sheet import Dots, Image, Pane, Part, Placed, Plate, Stroke, Words

#: A dimension shorter than this many pixels is too small to see.
LEGIBLE = 14
#: Pixels each way, from which a view has room for every legend.
ROOMY = 480
#: Pixels a millimetre: the least at which numbers are shown on pieces, and the least at which they are large.
NUMERALS_FROM, LARGE_NUMERALS_FROM = 0.4, 0.9


def lay_out(scene: Scene, camera: Camera) -> Pane:
    view = camera.viewport
    parts, pieces, numbers = _artwork(scene, camera)
    labels, room, small = [item for item in scene if isinstance(item, Label)], FreeSpace(view, pieces), None
    for box in numbers:
        room.take(box)
    for item in scene:
        if isinstance(item, Badge):
            room.take(Frame(camera.to_screen(item.at)).bounds(item.drawing.region))
        elif isinstance(item, Dimension):
            a, b = camera.to_screen(item.a), camera.to_screen(item.b)
            short = abs(b - a) < LEGIBLE
            parts += _dimension(a, b, item.colour, ringed=short)
            reach = LEGIBLE if short else 7
            room.take_line(a, b, reach, 1.5 if short else 10)
            label = Label(item.text, (item.a + item.b) / 2, item.colour, reach * (1 + 1j) / camera.scale, 16, True, 9)
            labels += [label] if item.text else []
            if short and item.magnified and view.holds(a) and camera.scale < CLOSEST / 2:
                small = item
    roomy = min(view.size.real, view.size.imag) >= ROOMY
    legends = [item for item in scene if isinstance(item, Legend) and (roomy or not item.optional)]
    keys = [part for legend in legends for part in _legend(legend, room)]
    inset = _inset(scene, small, camera, room) if small else []
    return Pane(view, theme.BACKDROP, [*parts, *inset, *room.place(labels, camera, numbers), *keys])


def _artwork(scene: Scene, camera: Camera) -> tuple[list[Part], list[Region], list[Region]]:
    """Give all that is fixed to the table and in view, and the boxes of the pieces and of the numbers among it."""
    parts: list[Part] = []
    badges: list[Part] = []
    pieces, numbers = [], []
    view, table = camera.viewport.padded(4), camera.frame(Pose(0j))
    for item in scene:
        match item:
            case Stamp(drawing, pose, covers, above):
                frame = camera.frame(pose)
                if view.meets(frame.bounds(drawing.region)):
                    (badges if above else parts).append(Placed(drawing, frame))
                    pieces += [table.bounds(covers)] if covers else []
            case Shape() if view.meets(table.bounds(item.region)):
                parts.append(Placed(item, table))
            case Scatter(shape, poses, above):
                spots = camera.to_screen(poses.at)
                off = spots - view.centre
                seen = (np.abs(off.real) < view.size.real / 2) & (np.abs(off.imag) < view.size.imag / 2)
                if seen.any():
                    (badges if above else parts).append(Dots(shape, spots[seen], poses.turn[seen].conj()))
            case Numerals() if camera.scale >= NUMERALS_FROM:
                drawn, boxes = _numerals(item, camera)
                parts += drawn
                numbers += boxes
            case Raster() if camera.viewport.meets(box := table.bounds(item.region)):
                parts.append(Image(item, box))
            case Badge() if view.holds(at := camera.to_screen(item.at)):
                badges.append(Placed(item.drawing, Frame(at)))
                badges += [Words(item.text, at, 12, item.colour, True).centred()] if item.text else []
    return parts + badges, pieces, numbers


def _numerals(numerals: Numerals, camera: Camera) -> tuple[list[Part], list[Region]]:
    """Give the numbers that are in view, and their boxes. Those that would cover each other step apart."""
    size = 14 if camera.scale >= LARGE_NUMERALS_FROM else 11
    wanted = camera.to_screen(np.array([numeral.at for numeral in numerals.each], complex))
    at = np.round(spread(wanted, 1.5 * size, rounds=3))
    view, half = camera.viewport.padded(-size), complex(0.58 * size, 0.66 * size)
    apart = at[:, None] - at
    covers = np.tril((np.abs(apart.real) < 2 * half.real) & (np.abs(apart.imag) < 2 * half.imag), -1).any(axis=1)
    rows = zip(numerals.each, at.tolist(), covers.tolist(), strict=True)
    shown = [(_centred(x.text, size, x.colour), spot) for x, spot, hidden in rows if not hidden and view.holds(spot)]
    spots = np.array([spot for _, spot in shown], complex)
    words = [Words(x.text, x.corner + spot, *x[2:]) for x, spot in shown]
    discs = [Dots(_disc(size), spots, np.ones_like(spots))] if shown else []
    return [*discs, *words], [Region(spot - half, spot + half) for _, spot in shown]


@lru_cache
def _centred(digits: str, size: int, colour: theme.Colour) -> Words:
    return Words(digits, 0j, size, colour, True).centred()


@lru_cache
def _disc(size: int) -> Shape:
    return Shape([circle(0j, 0.58 * size, 0.05)], Style(theme.BACKDROP, 0.92, theme.LINE))


@lru_cache
def _ring(colour: theme.Colour) -> Drawing:
    ring = [circle(0j, LEGIBLE - 1, 0.05)]
    return Drawing([Shape(ring, Style(stroke=theme.BACKDROP, width=4.5)), Shape(ring, Style(stroke=colour, width=2))])


@lru_cache
def _end(colour: theme.Colour) -> Drawing:
    """Draw an arrowhead along +x, up against a bar."""
    bar, head = np.array([-7j, 7j]), np.array([-1, -10 + 3.6j, -10 - 3.6j])
    shadow = Shape([bar, head], Style(stroke=theme.BACKDROP, width=3.5))
    return Drawing([shadow, Shape([head], Style(colour)), Shape.line(bar, Style(stroke=colour, width=1.6))])


def _dimension(a: complex, b: complex, colour: theme.Colour, ringed: bool) -> list[Part]:
    span = b - a
    parts: list[Part] = [Stroke(a, b, theme.BACKDROP, 4), Stroke(a, b, colour, 2)]
    if ringed:
        return [*parts, Placed(_ring(colour), Frame((a + b) / 2))]
    # Where there is no room for arrowheads between the bars, they point in from outside.
    along = span / abs(span) * (1 if abs(span) > 28 else -1)
    return [*parts, Placed(_end(colour), Frame(a, -along)), Placed(_end(colour), Frame(b, along))]


def _inset(scene: Scene, small: Dimension, camera: Camera, room: FreeSpace) -> list[Part]:
    side = round(min(0.36 * min(camera.size.real, camera.size.imag), 280))
    if side < 80:
        return []
    box, length = room.corner(side * (1 + 1j), [1, 0, 2, 3]), abs(small.b - small.a)
    scale = min(max(0.18 * side / length if length > TOUCH else side / 16, 3 * camera.scale), CLOSEST)
    lens = Camera((small.a + small.b) / 2, scale, box.size, box.low)
    a, b = lens.to_screen(small.a), lens.to_screen(small.b)
    parts = _artwork([item for item in scene if not isinstance(item, Badge | Scatter | Numerals)], lens)[0]
    parts += _dimension(a, b, small.colour, ringed=abs(b - a) < 1)
    brief = small.text if text.width(small.text, 14, True) <= side - 14 else small.text.split(", ")[0]
    caption = Words(text.shortened(brief, 14, side - 14, True), box.low + 7 + (side - 24) * 1j, 14, small.colour, True)
    power = Words(f"\N{MULTIPLICATION SIGN}{scale / camera.scale:.0f}", box.low + 7 + 5j, 13, theme.TEXT)
    band = Plate(Region(box.low + (side - 29) * 1j, box.high), theme.BACKDROP, 0.85, radius=0)
    start = camera.to_screen(lens.centre)
    way = box.centre - start
    line = leader(start + LEGIBLE * way / (abs(way) or 1), box, small.colour)
    room.take_line(start, box.nearest(start), 5, 2)
    return [
        line,
        Pane(box, theme.BACKDROP, parts, still=True),
        *(band, caption, Plate(power.box.padded(2), theme.BACKDROP, 0.62), power),
        Plate(box.padded(1), theme.BACKDROP, 0, small.colour, 2),
    ]


def _legend(legend: Legend, room: FreeSpace) -> list[Part]:
    title = text.shortened(legend.title, 14, 260, True)
    width = max([text.width(title, 14, True), *(24 + text.width(words, 14) for _, words in legend.rows)])
    top = 30 if title else 8
    box = room.corner(complex(round(width) + 24, top + 20 * len(legend.rows) + 8), [3, 2, 0, 1])
    parts: list[Part] = [Plate(box, theme.PANEL, 0.92, theme.LINE, 6)]
    parts += [Words(title, box.low + 12 + 8j, 14, theme.TEXT, True)] if title else []
    for i, (drawing, words) in enumerate(legend.rows):
        row = box.low + 12 + (top + 20 * i) * 1j
        parts += [Placed(drawing, Frame(row + 8 + 9j)), Words(words, row + 24, 14, theme.TEXT)]
    return parts
