"""The range ruler, for all measuring that is not an attack. A dividing line belongs to the nearer band."""

from functools import lru_cache

import numpy as np

from searoom.geometry.collision.clearance import clearance
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Floats, read_only
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.ranges import band_name
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.star_wars.model.pieces import Ship

RANGES = ("close", "medium", "long", "extreme")
DISTANCES = ("1", "2", "3", "4", "5")


def measured(piece: Piece) -> Outline:
    """Give the outline that a piece is measured from. For a ship, that is its base without the dials."""
    return piece.base if isinstance(piece, Ship) else piece.outline


def distance(a: Piece, b: Piece) -> float:
    return max(clearance(measured(a), a.pose, measured(b), b.pose), 0.0)


def plainly_beyond(a: Piece, b: Piece, length: float) -> bool:
    """Tell, without measuring, whether circles around two pieces are more than a length apart."""
    return abs(a.pose.at - b.pose.at) - a.outline.radius - b.outline.radius > length + 2 * TOUCH


@lru_cache(maxsize=64)
def range_ends(parameters: Parameters) -> Floats:
    """Give where each of `RANGES` ends. Extreme range is one more ruler's length."""
    ends = [parameters[f"range_{name}"] for name in RANGES[:3]]
    return read_only(np.array([*ends, 2 * ends[-1]]))


def reach(table: Table, band: str) -> tuple[float, float]:
    """Give where a band such as "1", "1-3" or "close-medium" starts and ends."""
    return _reach(table.parameters, band)


@lru_cache(maxsize=1024)
def _reach(parameters: Parameters, band: str) -> tuple[float, float]:
    names = band.split("-")
    scale = RANGES if names[0] in RANGES else DISTANCES
    ends = range_ends(parameters).tolist() if scale is RANGES else [parameters[f"distance_{n}"] for n in scale]
    return [-np.inf, *ends][scale.index(names[0])], ends[scale.index(names[-1])]


def band_of(table: Table, length: float, scale: tuple[str, ...]) -> str | None:
    """Name the band of a scale that holds a length, or give None if it is beyond the scale."""
    return band_name(length, {band: reach(table, band)[1] for band in scale})


def farthest(a: Piece, b: Piece) -> float:
    """Measure how far from `a` the farthest part of `b` is. Exact if `a` is convex."""
    outline = measured(b)
    points = b.pose.place(np.array([*outline.ring, *(d.centre for d in outline.discs)]))
    return float(measured(a).gaps_to(a.pose, points).max()) + (0 if outline.ring else outline.radius)


def at(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether some part of `b` lies in the band."""
    near, far = reach(table, band)
    if plainly_beyond(a, b, far):
        return False
    return distance(a, b) <= far + TOUCH and (near < 0 or farthest(a, b) > near + TOUCH)


def within(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether all of `b` lies in the band."""
    near, far = reach(table, band)
    if plainly_beyond(a, b, far):
        return False
    if near >= 0 and distance(a, b) <= near + TOUCH:
        return False
    return _plainly_within(a, b, far) or farthest(a, b) <= far + TOUCH


def _plainly_within(a: Piece, b: Piece, length: float) -> bool:
    """Tell, without measuring, whether a circle around `b` is within a length of some corner of `a`."""
    centre = a.pose.local(b.pose.at)
    return any(abs(centre - corner) + b.outline.radius < length for corner in measured(a).ring)


def beyond(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether no part of `b` lies in the band or a nearer one."""
    far = reach(table, band)[1]
    return plainly_beyond(a, b, far) or distance(a, b) > far + TOUCH


def band_text(band: str) -> str:
    """Word a band as a card does.

    >>> band_text("1-2"), band_text("close-medium")
    ('distance 1-2', 'close-medium range')
    """
    return f"distance {band}" if band[0].isdigit() else f"{band} range"
