"""Where things stand. Headings are degrees clockwise from +y; in a piece's own frame +y is ahead, +x to starboard."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from searoom.geometry.plane import Floats, Indices, Points


def clockwise(degrees: ArrayLike) -> Points:
    """Give the factors that turn a point clockwise about the origin."""
    turns: Points = np.exp(-1j * np.radians(np.asarray(degrees, float)))
    return turns


def bearing(direction: complex) -> float:
    """Give the heading of a direction.

    >>> bearing(1 + 0j)
    90.0
    """
    return (90 - math.degrees(cmath.phase(direction))) % 360


@dataclass(frozen=True)
class Pose:
    """The place of one piece. Geometry takes its `array`.

    >>> Pose(10 + 20j, heading=90).place(5j)
    (15+20j)
    """

    at: complex
    heading: float = 0.0

    @cached_property
    def turn(self) -> complex:
        return cmath.rect(1, -math.radians(self.heading % 360))

    @cached_property
    def array(self) -> Poses:
        return Poses.of([self])

    def place[P: (complex, Points)](self, points: P) -> P:
        """Take points from the piece's frame to the table's."""
        return self.at + self.turn * points

    def local[P: (complex, Points)](self, points: P) -> P:
        """Take points from the table's frame to the piece's."""
        return (points - self.at) * self.turn.conjugate()

    def then(self, steps: Poses) -> Poses:
        """Find where each of `steps`, given in this pose's frame, ends on the table."""
        return Poses(self.place(steps.at), self.turn * steps.turn)

    def shifted(self, by: complex) -> Pose:
        return Pose(self.at + by, self.heading)


class Groups(NamedTuple):
    """Indices in groups. Group g is `order[bounds[g] : bounds[g + 1]]`."""

    order: Indices
    bounds: Indices

    @property
    def firsts(self) -> Indices:
        """One member of each group."""
        return self.order[self.bounds[:-1]]

    def members(self, groups: Indices) -> tuple[Indices, Indices]:
        """List every member of each of `groups` in turn, as a place in `groups` and the member."""
        starts, stops = self.bounds[groups], self.bounds[groups + 1]
        sizes = stops - starts
        place = np.arange(len(groups)).repeat(sizes)
        shifts: Indices = stops - sizes.cumsum()
        return place, self.order[np.arange(len(place)) + shifts[place]]


@dataclass(slots=True, eq=False)
class Poses:
    """An array of poses, of any shape. `turn` holds the unit factors that `clockwise` gives."""

    at: Points
    turn: Points

    @classmethod
    def of(cls, poses: Sequence[Pose]) -> Poses:
        return cls(np.array([p.at for p in poses], complex), np.array([p.turn for p in poses], complex))

    @classmethod
    def from_rows(cls, rows: ArrayLike) -> Poses:
        """Make poses from rows of x, y and heading."""
        table = np.asarray(rows, dtype=np.float64)
        return cls(table[..., 0] + 1j * table[..., 1], clockwise(table[..., 2]))

    @property
    def headings(self) -> Floats:
        """Headings run from 0 up to 360. Rounding keeps 22.5 from reading 22.499999999999996."""
        headings: Floats = np.rint(np.arctan2(self.turn.imag, self.turn.real) * (-180e11 / math.pi)) / 1e11
        return np.where(headings < 0, headings + 360, headings + 0.0)

    def place(self, points: complex | Points) -> Points:
        """Take points from each pose's frame to the table's. Arrays broadcast."""
        return self.at + self.turn * points

    def local(self, points: complex | Points) -> Points:
        """Take points from the table's frame to each pose's. Arrays broadcast."""
        return (points - self.at) * self.turn.conj()

    def then(self, steps: Poses) -> Poses:
        """Find where `steps`, given in these poses' frames, end on the table. Arrays broadcast."""
        return Poses(self.place(steps.at), self.turn * steps.turn)

    def seen_from(self, viewers: Poses) -> Poses:
        """Give these poses in the frames of `viewers`. Arrays broadcast."""
        back = viewers.turn.conj()
        return Poses((self.at - viewers.at) * back, self.turn * back)

    def pose(self, index: int) -> Pose:
        return next(iter(self[[index]]))

    def groups(self, *partners: Poses) -> Groups:
        """Group the equal poses in a row of them, where those beside them in each of `partners` are equal too.

        >>> groups = Poses.of([Pose(2j), Pose(1), Pose(2j)]).groups()
        >>> groups.firsts.tolist(), [each.tolist() for each in groups.members(np.array([1, 0]))]
        ([1, 0], [[0, 0, 1], [0, 2, 1]])
        """
        rows = [row for poses in (self, *partners) for row in (poses.at, poses.turn)]
        # Equal poses have equal blends, and others hardly ever do. One key sorts far faster than many.
        blend = sum(row.real * np.sqrt(i + 2) + row.imag * np.cbrt(i + 3) for i, row in enumerate(rows))
        order = np.argsort(blend, kind="stable")
        ranked = np.array([row[order] for row in rows])
        bounds = np.ones(len(order) + 1, bool)
        bounds[1:-1] = (ranked[:, 1:] != ranked[:, :-1]).any(axis=0)
        return Groups(order, bounds.nonzero()[0])

    def ravel(self) -> Poses:
        return Poses(self.at.ravel(), self.turn.ravel())

    def take(self, index: Indices) -> Poses:
        """Pick by index into the flattened array."""
        return Poses(self.at.take(index), self.turn.take(index))

    def __getitem__(self, index: Any) -> Poses:
        return Poses(self.at[index], self.turn[index])

    def __len__(self) -> int:
        return len(self.at)

    def __iter__(self) -> Iterator[Pose]:
        return map(Pose, self.at.ravel().tolist(), self.headings.ravel().tolist(), strict=False)
