"""The range ruler, for all measuring that is not an attack. A dividing line belongs to the nearer band."""

from collections.abc import Callable
from functools import cache, lru_cache, partial

import numpy as np

from searoom.geometry.collision.clearance import clearance, clearances
from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import Outline, disc
from searoom.geometry.plane import TOUCH, Flags, Floats, Points, read_only
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.questions import Line, OrderSamples, Within, answer, past_reach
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


def band_reached(table: Table, a: Piece, b: Piece, length: float, scale: tuple[str, ...]) -> str | None:
    """Name the band of a scale in which the nearest part of `b` lies, which is `length` from `a`."""
    return _first_band(table, length, scale, partial(Reached, b, a))


def band_covering(table: Table, a: Piece, b: Piece, scale: tuple[str, ...]) -> str | None:
    """Name the band of a scale in which the farthest part of `b` lies."""
    return _first_band(table, farthest(a, b), scale, partial(Covered, b, a))


def _first_band(table: Table, length: float, scale: tuple[str, ...], ask: Callable[[str], Within]) -> str | None:
    holding = (
        band for band in scale if answer(length <= reach(table, band)[1] + TOUCH, partial(ask, end_figure(band)))
    )
    return next(holding, None)


def farthest(a: Piece, b: Piece) -> float:
    """Measure how far from `a` the farthest part of `b` is. Exact if `a` is convex."""
    points, radius = rim(b)
    return float(measured(a).gaps_to(a.pose, b.pose.place(points)).max()) + radius


def rim(piece: Piece) -> tuple[Points, float]:
    """Give the points of a piece that may be its farthest, in its own frame, and how far it reaches past them."""
    outline = measured(piece)
    return np.array([*outline.ring, *(d.centre for d in outline.discs)]), 0 if outline.ring else outline.radius


def sampled_rim(piece: Piece, samples: OrderSamples) -> tuple[Points, Floats]:
    """Give `rim` on the table, with a column for each sample."""
    points, radius = rim(piece)
    return samples.placed(piece, measured(piece), points), radius * samples.stretch(measured(piece)).real


def at(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether some part of `b` lies in the band."""
    return _reaches(table, a, b, band) and not ((nearer := _band_before(band)) and _covers(table, a, b, nearer))


def within(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether all of `b` lies in the band."""
    return _covers(table, a, b, band) and not ((nearer := _band_before(band)) and _reaches(table, a, b, nearer))


def beyond(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether no part of `b` lies in the band or a nearer one."""
    return not _reaches(table, a, b, band)


@cache
def _band_before(band: str) -> str:
    first = band.partition("-")[0]
    scale = RANGES if first in RANGES else DISTANCES
    return ("", *scale)[scale.index(first)]


def end_figure(band: str) -> str:
    """Name the figure at which a band ends.

    >>> end_figure("1-3"), end_figure("close-medium")
    ('distance_3', 'range_medium')
    """
    last = band.rpartition("-")[2]
    return f"range_{last}" if last in RANGES else f"distance_{last}"


def _reaches(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether some part of `b` is no further from `a` than the end of a band."""
    far = reach(table, band)[1]
    near = not plainly_beyond(a, b, far) and distance(a, b) <= far + TOUCH
    return answer(near, lambda: Reached(b, a, end_figure(band)))


def _covers(table: Table, a: Piece, b: Piece, band: str) -> bool:
    """Say whether all of `b` is no further from `a` than the end of a band."""
    far = reach(table, band)[1]
    inside = not plainly_beyond(a, b, far) and (_plainly_within(a, b, far) or farthest(a, b) <= far + TOUCH)
    return answer(inside, lambda: Covered(b, a, end_figure(band)))


def _plainly_within(a: Piece, b: Piece, length: float) -> bool:
    """Tell, without measuring, whether a circle around `b` is within a length of some corner of `a`."""
    centre = a.pose.local(b.pose.at)
    return any(abs(centre - corner) + b.outline.radius < length for corner in measured(a).ring)


def band_text(band: str) -> str:
    """Word a band as a card does.

    >>> band_text("1-2"), band_text("close-medium")
    ('distance 1-2', 'close-medium range')
    """
    return f"distance {band}" if band[0].isdigit() else f"{band} range"


class Reached(Within):
    """Is any part of a piece nearer to another than the end of a band?"""

    def outline_of(self, piece: Piece) -> Outline:
        return measured(piece)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.piece.id, f"is {'at' if answer else 'beyond'} {self.reach_text(table)} of {self.other.id}"

    def reach_text(self, table: Table) -> str:
        last = str(self.reach).partition("_")[2]
        first = (RANGES if last in RANGES else DISTANCES)[0]
        return band_text(last if last == first else f"{first}-{last}")


class Covered(Reached):
    """Is all of a piece nearer to another than the end of a band?"""

    def answers(self, samples: OrderSamples) -> Flags | None:
        if self.is_plain(samples, lambda: farthest(self.other, self.piece)):
            return None
        points, radius = sampled_rim(self.piece, samples)
        layout = samples.layout(self.other, measured(self.other))
        gaps = clearances(disc(0), Poses(points, np.ones_like(points)), layout, np.inf)[0]
        return np.asarray(gaps.max(axis=0) + radius <= samples.length(self.reach) + TOUCH)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.piece.id, f"is {'' if answer else 'not '}wholly within {self.reach_text(table)} of {self.other.id}"

    def line(self) -> Line:
        (points, radius), outline, pose = rim(self.piece), measured(self.other), self.other.pose
        points = self.piece.pose.place(points)
        point = complex(points[outline.gaps_to(pose, points).argmax()])
        nearest = separation(outline, pose, disc(0), Pose(point)).on_first
        return nearest, past_reach((nearest, point), abs(point - nearest) + radius)[0]
