"""Colours. No two that must be told apart differ only as red does from green."""

from functools import lru_cache
from math import hypot

from searoom.rulesets.core.readouts import Livery
from searoom.rulesets.core.results import Outcome
from searoom.rulesets.core.table import Piece, Table

Colour = tuple[int, int, int]

BACKDROP = (9, 12, 19)
PANEL = (20, 26, 38)
RAISED = (35, 44, 62)
LINE = (62, 75, 100)
TEXT = (236, 240, 247)
MUTED = (150, 163, 186)
ACCENT = (94, 190, 255)
#: What decided a ruling.
WARNING = (255, 222, 74)
#: What was tried and failed.
DANGER = (255, 105, 160)
#: A hull or a defense in good order, and a mark of harm.
SOUND, HARM = (120, 225, 190), (226, 68, 58)

SPACE = (14, 20, 38)
SEA = (15, 52, 78)

LIVERIES: dict[Livery, Colour] = {
    "orange": (255, 159, 64),
    "blue": (110, 180, 255),
    "white": (225, 225, 225),
    "teal": (60, 205, 175),
    "violet": (190, 140, 255),
    "tan": (200, 170, 120),
    "red": (245, 100, 90),
    "green": (140, 200, 80),
}
SIDES = tuple(LIVERIES.values())
OUTCOMES: dict[Outcome, Colour] = {
    "clear": (110, 215, 255),
    "squadrons": (240, 240, 240),
    "obstacle": (255, 170, 60),
    "ram": WARNING,
    "collision": DANGER,
    "off-table": (140, 125, 200),
}
#: From little to much, rising in lightness.
HEAT = ((60, 50, 150), (150, 55, 160), (230, 90, 110), (255, 165, 60), (255, 240, 130))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    """Blend a share of `b` into `a`."""
    red, green, blue = (round(p + (q - p) * share) for p, q in zip(a, b, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def side_colours(table: Table) -> frozendict[str, Colour]:
    """Give each side the colour of its first piece's faction, unless an earlier side's is too like it."""
    return table.pieces.derived(_side_colours, Piece)


def _side_colours(pieces: list[Piece]) -> frozendict[str, Colour]:
    first = {piece.side: piece for piece in reversed(pieces)}
    sides = dict.fromkeys(piece.side for piece in pieces if piece.side)
    colours = _distinct(tuple(first[side].livery for side in sides))
    return frozendict({"": MUTED} | dict(zip(sides, colours, strict=True)))


@lru_cache
def _distinct(liveries: tuple[Livery | None, ...]) -> tuple[Colour, ...]:
    taken: list[Colour] = []
    for livery in liveries:
        wanted = [LIVERIES[livery], *SIDES] if livery else SIDES
        free = (colour for colour in wanted if not any(_alike(colour, other) for other in taken))
        taken.append(next(free, min(SIDES, key=taken.count)))
    return tuple(taken)


def _alike(a: Colour, b: Colour) -> bool:
    """Tell whether two colours are close to one who sees red and green as one."""
    return hypot(0.3 * (a[0] - b[0]) + 0.7 * (a[1] - b[1]), a[2] - b[2]) < 60


def side_colour(table: Table, side: str) -> Colour:
    return side_colours(table).get(side, MUTED)


def ground(table: Table) -> Colour:
    """Give the colour of the table top."""
    return SPACE if table.surface == "space" else SEA
