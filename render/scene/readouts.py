"""Drawing the state of the pieces: hulls, dials, guns and tokens, the links between pieces, and the wind."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from searoom.geometry.plane import Points
from searoom.geometry.pose import Pose, Poses, clockwise
from searoom.render.scene import theme
from searoom.render.scene.items import Drawing, Item, Legend, Numeral, Region, Scatter, Shape, Style, circle, segments
from searoom.render.scene.symbols import SYMBOLS
from searoom.render.scene.theme import Colour, mix
from searoom.rulesets.core.readouts import Guns, Level, Link, Readout, Token, Wind
from searoom.rulesets.core.table import Piece, Table

#: Pixels: the width of a token, and that of one arrowhead of speed.
TOKEN, CHEVRON = 13, 5
#: No more tokens than this are shown beside a piece. The panel lists them all.
MOST_TOKENS = 12
#: A hull is cut into no more parts than this.
MOST_PARTS = 16
_WIND_ARROW = np.array([-1j, 1j, -0.4 + 0.45j, 1j, 0.4 + 0.45j])


def level_colour(level: Level, full: Colour) -> Colour:
    """Give the colour of a level: `full` while most is left, and then ones that warn."""
    return full if level.share > 0.6 else theme.WARNING if level.share > 0.34 else theme.DANGER


def numerals(piece: Piece, pose: Pose) -> list[Numeral]:
    """Give the numbers on a piece's dials. One with no room for a tag shows its hull so, once it is damaged."""
    readout = piece.readout
    shown = [Numeral(pose.place(at), str(level.left), _dial_colour(level)) for at, level in readout.dials if level.most]
    if piece.group == "squadrons" and (hull := readout.hull) and hull.left < hull.most:
        corner = pose.at + piece.outline.radius * (0.75 - 0.75j)
        shown.append(Numeral(corner, str(hull.left), level_colour(hull, theme.TEXT)))
    return shown


def _dial_colour(level: Level) -> Colour:
    return theme.TEXT if level.left >= level.most else theme.WARNING if level.left else theme.DANGER


def hull_ring(radius: float, hull: Level, colour: Colour) -> list[Shape]:
    """Draw a hull round the rim of a round base, clockwise from the bow, with one arc for each point that is left."""
    parts = min(hull.most, MOST_PARTS)
    turns = [clockwise(np.linspace(i + 0.1, i + 0.9, 7) * 360 / parts) for i in range(round(hull.share * parts))]
    arcs = [1j * radius * np.concatenate([0.78 * turn, turn[::-1]]) for turn in turns]
    return [Shape(arcs, Style(colour))] if arcs else []


def gun_ports(guns: Sequence[Guns]) -> list[Shape]:
    """Draw a bright row of guns inside each edge that has yet to fire, and a dark one where it has fired."""
    shapes = []
    for start, end, fired in guns:
        count = max(round(abs(end - start) / 13), 1)
        step = (end - start) / count
        inward = 4j * step / abs(step)
        ports = [
            start + i * step + np.array([0.5 * step, 0.85 * step + inward, 0.15 * step + inward]) for i in range(count)
        ]
        shapes.append(Shape(ports, Style(theme.BACKDROP, 0.8) if fired else Style(theme.WARNING)))
    return shapes


def strip(readout: Readout, activated: bool) -> Drawing | None:
    """Draw speed and tokens in a row, in pixels, from the origin rightwards. A tick ends it once the piece is done."""
    return _strip(readout.speed, readout.tokens[:MOST_TOKENS], activated)


@lru_cache(maxsize=512)
def _strip(speed: int | None, tokens: tuple[Token, ...], activated: bool) -> Drawing | None:
    shapes, x = [], 0.0
    if speed == 0:
        shapes, x = [Shape([Region(-4j, 8 + 4j).corners], Style(theme.MUTED))], 12
    elif speed:
        heads: list[Points] = [i * CHEVRON + np.array([1 + 4j, 4.5, 1 - 4j]) for i in range(speed)]
        shapes, x = [Shape(heads, Style(stroke=theme.TEXT, width=1.7), closed=False)], speed * CHEVRON + 5
    for token in tokens:
        shapes += _token(token, complex(x + TOKEN / 2))
        x += TOKEN + 1
    if activated:
        shapes.append(Shape.line(x + np.array([2, 5.5 - 4j, 12 + 4j]), Style(stroke=theme.TEXT, width=2)))
    return Drawing(shapes) if shapes else None


def _token(token: Token, at: complex) -> list[Shape]:
    """Draw a token. Each tone has its own backing, so that none is told by its colour alone."""
    half = TOKEN / 2
    disc, square = [circle(at, half, 0.05)], [Region.square(at, half - 0.3).corners]
    backing, ink = {
        "held": (Shape(disc, Style(theme.TEXT)), theme.BACKDROP),
        "ready": (Shape(square, Style(theme.SOUND)), theme.BACKDROP),
        "spent": (Shape(square, Style(mix(theme.DANGER, theme.BACKDROP, 0.75))), theme.DANGER),
        "harm": (Shape(disc, Style(theme.HARM)), theme.TEXT),
    }[token.tone]
    return [backing, *(Shape([at + 0.72 * half * ring], Style(ink)) for ring in SYMBOLS[token.symbol])]


def links(table: Table, joined: Iterable[Link]) -> list[Item]:
    """Draw a bar between pieces that are engaged, and a thin line between those of one unit."""
    colours = theme.side_colours(table)
    pairs: dict[Style, list[tuple[complex, complex]]] = {}
    for kind, first, second in joined:
        a, b = table.pieces[first], table.pieces[second]
        unit = Style(stroke=mix(colours[a.side], theme.ground(table), 0.5), width=1.4)
        style = Style(stroke=theme.HARM, width=3) if kind == "engaged" else unit
        if way := b.pose.at - a.pose.at:
            rims = [piece.outline.radius * way / abs(way) if kind == "engaged" else 0 for piece in (a, b)]
            pairs.setdefault(style, []).append((a.pose.at + rims[0], b.pose.at - rims[1]))
    return [shape for style, ends in pairs.items() for shape in segments(ends, style)]


@lru_cache(maxsize=16)
def wind(blowing: Wind, size: complex) -> tuple[Item, ...]:
    """Draw faint arrows all over the table, and a key that names the wind."""
    across, up = np.meshgrid(np.arange(0.5, 8) * size.real / 8, np.arange(0.5, 6) * size.imag / 6)
    at, turn = (across + 1j * up).ravel(), Pose(0j, blowing.heading).turn
    faint = Shape.line(12 * _WIND_ARROW, Style(stroke=mix(theme.SEA, theme.TEXT, 0.22), width=1.3))
    key = Drawing([Shape.line(8 * turn * _WIND_ARROW, Style(stroke=theme.TEXT, width=1.8))])
    return Scatter(faint, Poses(at, np.full_like(at, turn))), Legend("", [(key, f"Wind {blowing.text}")], optional=True)
