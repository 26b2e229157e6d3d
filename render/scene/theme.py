"""Colours. No two that must be told apart differ only as red does from green."""

from searoom.rulesets.core.results import Outcome
from searoom.rulesets.core.table import Table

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

SPACE = (14, 20, 38)
SEA = (15, 52, 78)

SIDES = ((255, 159, 64), (110, 180, 255), (225, 225, 225), (190, 140, 255), (60, 205, 175), (200, 170, 120))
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


def side_colours(table: Table) -> dict[str, Colour]:
    """Colour the sides in the order that they first appear, so that adding a piece changes no other."""
    sides = dict.fromkeys(piece.side for piece in table.pieces.values() if piece.side)
    return {"": MUTED} | {side: SIDES[i % len(SIDES)] for i, side in enumerate(sides)}


def side_colour(table: Table, side: str) -> Colour:
    return side_colours(table).get(side, MUTED)


def ground(table: Table) -> Colour:
    """Give the colour of the table top."""
    return SPACE if table.surface == "space" else SEA
