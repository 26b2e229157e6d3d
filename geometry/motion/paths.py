"""Moves made of straight runs and rotations about a point, for N cases at once.

A moment of a move, always called `when`, is the count of legs done: 1.5 is halfway through the second leg.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Floats, Indices, Points, to_xy
from searoom.geometry.pose import Pose, Poses, clockwise

#: Degrees between the poses that stand for a rotation in a drawing.
DRAWN_STEP = 3


class Leg(NamedTuple):
    """Either a `run`, or a clockwise `angle` of under 180 degrees about `pivot`. Points are in the piece's frame."""

    run: complex = 0j
    angle: float = 0.0
    pivot: complex = 0j


@dataclass(frozen=True, eq=False)
class Legs:
    """K legs of each of N moves, as arrays of shape (K, N). A leg that does nothing pads a shorter move."""

    run: Points
    angle: Floats
    pivot: Points

    @classmethod
    def of(cls, moves: Sequence[Sequence[Leg]]) -> Legs:
        most = max([1, *map(len, moves)])
        padded = np.array([[*move, *[Leg()] * (most - len(move))] for move in moves], complex)
        run, angle, pivot = padded.reshape(-1, most, 3).T.copy()
        return cls(run, angle.real.copy(), pivot)

    def __getitem__(self, moves: Any) -> Legs:
        kept = np.arange(len(self))[moves]
        return Legs(self.run.take(kept, axis=1), self.angle.take(kept, axis=1), self.pivot.take(kept, axis=1))

    def __len__(self) -> int:
        return int(self.run.shape[1])

    def until(self, when: ArrayLike) -> Legs:
        """Give the moves cut short, each at its own moment."""
        share = self.shares(when)
        return Legs(self.run * share, self.angle * share, self.pivot + 0 * share)

    def shares(self, when: ArrayLike) -> Floats:
        """Find how much of each leg is done by each of N moments, from 0 to 1."""
        done: Floats = np.asarray(when, float) - np.arange(len(self.run))[:, None]
        return np.minimum(np.maximum(done, 0), 1)

    def travelled(self, when: ArrayLike = np.inf) -> Floats:
        """Give the length of the straight runs done by then. A rotation adds nothing."""
        lengths: Floats = (np.abs(self.run) * self.shares(when)).sum(axis=0)
        return lengths

    def swept(self, radius: float, when: ArrayLike = np.inf) -> Floats:
        """Give the furthest that any point within `radius` of the piece's origin can have gone by then."""
        most = np.abs(self.run) + np.abs(np.radians(self.angle)) * (radius + np.abs(self.pivot))
        lengths: Floats = (most * self.shares(when)).sum(axis=0)
        return lengths


class Paths:
    """N moves from N starts. Either may be one, which then serves every case."""

    def __init__(self, starts: Poses, legs: Legs) -> None:
        self.starts = starts
        count = len(legs) if len(starts) == 1 else len(starts)
        self.legs = legs if len(legs) == count else legs[np.zeros(count, np.intp)]
        spin = clockwise(legs.angle)
        turn, at = np.empty((2, len(spin) + 1, count), complex)
        turn[0], turn[1:] = starts.turn, spin
        np.multiply.accumulate(turn, out=turn)
        at[0], at[1:] = starts.at, turn[:-1] * (legs.run + legs.pivot * (1 - spin))
        #: The poses between legs, first and last included, with shape (K + 1, N).
        self.nodes = Poses(np.add.accumulate(at), turn)

    @classmethod
    def one(cls, start: Pose, legs: Sequence[Leg]) -> Paths:
        return cls(start.array, Legs.of([legs]))

    def __len__(self) -> int:
        return len(self.legs)

    @property
    def ends(self) -> Poses:
        return self.nodes[-1]

    @cached_property
    def twist(self) -> tuple[Points, Floats]:
        """Describe each leg as a drift and a curl: it takes a point p to p + (drift + 2i curl p) u / (1 - i curl u).

        As u goes from 0 to 1 this traces a run or a rotation alike, and every meeting is the root of a quadratic.
        """
        curl = np.tan(np.radians(self.legs.angle) / -2)
        return self.legs.run - 2j * curl * self.legs.pivot, curl

    def at(self, when: ArrayLike, case: Indices | int | None = None) -> Poses:
        """Give the pose of each case at its own moment; or, with one path, the poses at any number of moments."""
        which = np.arange(len(self)) if case is None else case
        moments = np.minimum(when, len(self.legs.run))
        leg = np.minimum(moments.astype(np.intp), len(self.legs.run) - 1)
        legs, share, cell = self.legs, moments - leg, leg * len(self) + which
        spin = clockwise(legs.angle.take(cell) * share)
        step = legs.run.take(cell) * share + legs.pivot.take(cell) * (1 - spin)
        return self.nodes.take(cell).then(Poses(step, spin))

    def until(self, when: ArrayLike) -> Paths:
        return Paths(self.starts, self.legs.until(when))

    def since(self, when: float) -> Paths:
        """Find what is left of each path after a moment."""
        legs, left = self.legs, 1 - self.legs.shares(when)
        return Paths(self.at(np.full(len(self), when)), Legs(legs.run * left, legs.angle * left, legs.pivot))

    def drawn(self, case: int = 0, spacing: float = np.inf) -> Poses:
        """Give poses along one path, near enough to join with straight lines and at most `spacing` apart."""
        turns, runs = np.abs(self.legs.angle[:, case]) / DRAWN_STEP, np.abs(self.legs.run[:, case])
        for_runs = np.maximum(runs / spacing, runs > 0)
        needed = np.maximum(turns, for_runs)
        counts = np.ceil(needed).astype(int)
        moments = [[0.0], *(leg + np.arange(1, n + 1) / n for leg, n in enumerate(counts) if n)]
        return self.at(np.concatenate(moments), case)


def swept_area(outline: Outline, paths: Paths) -> shapely.Geometry:
    """Give, for drawing, all that an outline covers on the first path. Its arcs are chords of `DRAWN_STEP` degrees.

    A turn is drawn as the sectors that the corners sweep, which overstates it if a hollow hides one from the pivot.
    """
    nodes, legs = paths.nodes[:, 0], paths.legs[[0]]
    runs = np.flatnonzero(legs.run)
    # The pose between two legs needs a patch of its own only if no run covers it.
    still = np.setdiff1d([0, *np.flatnonzero(legs.angle) + 1], [*runs, *runs + 1]).astype(np.intp)
    patches: list[shapely.Geometry] = [*outline.polygons(nodes[still])]
    for part in outline.parts if len(runs) else ():
        corners = nodes[:, None].place(np.array(part.ring))
        ends = shapely.linestrings(to_xy(np.hstack([corners[runs], corners[runs + 1]])))
        patches += list(np.asarray(shapely.convex_hull(ends)))
    for leg in np.flatnonzero(legs.angle):
        pivot, angle = legs.pivot[leg, 0], legs.angle[leg, 0]
        arms = outline.corners - pivot
        reach = np.abs(arms)
        furthest = arms[(reach >= np.roll(reach, 1)) & (reach >= np.roll(reach, -1))]
        spins = np.append(clockwise(np.linspace(0, angle, 2 + int(abs(angle) / DRAWN_STEP))), 0)
        patches += list(np.asarray(shapely.polygons(to_xy(nodes[leg].place(pivot + furthest[:, None] * spins)))))
    return shapely.union_all(patches)
