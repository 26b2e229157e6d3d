"""How far a piece could be shifted without changing the verdict on one move.

A miss has an exact margin. A collision's is a lower bound, since a shift also changes the moment of contact.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances, edge_clearance
from searoom.geometry.collision.separation import edge_separation
from searoom.geometry.collision.sweep import closest_approaches, edge_approaches, nearest_points
from searoom.geometry.collision.sweep_pairs import parts_of
from searoom.geometry.motion.paths import Paths
from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.beams import ranks_in_groups
from searoom.rulesets.core.table import Piece
from searoom.rulesets.path_moves.hulls import inside_quarter, room_aside, section
from searoom.rulesets.path_moves.path_results import PathResults, layout_of

#: Moments to look at, either side of a contact: close together near it, where a small margin is decided.
_NEAR = 2.0 ** -np.arange(1, 12, 1.5)
_AROUND = np.concatenate([-_NEAR, [0], _NEAR])
_ALONG = np.linspace(0, 1, 7)[:-1]
#: Millimetres. A margin under this may be a close call, so it is worth a closer look.
_SMALL = 4.0


class Miss(NamedTuple):
    """The nearest that a move comes to a piece that it does not hit. With no piece, to the table's edge."""

    gap: float
    other: Piece | None
    when: float

    def line(self, voyage: PathResults) -> tuple[Pose, tuple[complex, complex]]:
        """The ship's pose then, and the gap from it."""
        pose, outline = voyage.sailed.at(np.array([self.when])).pose(0), voyage.ship.outline
        if self.other:
            return pose, nearest_points(outline, pose, self.other.outline, self.other.pose)[0]
        return pose, edge_separation(outline, pose, voyage.table.size)[1:]


def nearest_miss(voyage: PathResults, path: Paths, skip: Collection[int], within: float) -> Miss:
    """On a stretch of a single move, leaving out the pieces in `skip`, and the edge if the move crosses it."""
    outline = voyage.ship.outline
    miss = Miss(within, None, 0.0)
    if len(skip) < len(voyage.solids):
        # No piece can be the nearest if it is further than some corner is from some corner.
        parts = parts_of(voyage.layout.outlines)
        corners = voyage.layout.poses.take(parts.owner).place(parts.corners[0])
        apart = np.abs(corners - path.nodes.place(outline.ring[0])).min(axis=0)
        for i in skip:
            apart[parts.owner == i] = np.inf
        gap, when = closest_approaches(outline, path, voyage.layout, min(within, apart.min()), skip)
        if gap[i := int(gap.round(7).argmin()), 0] < within:
            miss = Miss(max(float(gap[i, 0]), 0), voyage.solids[i], float(when[i, 0]))
    if not voyage.off_table[0]:
        gap, when = edge_approaches(outline, path, voyage.table.size, miss.gap)
        if gap[0] < miss.gap:
            miss = Miss(max(float(gap[0]), 0), None, float(when[0]))
    return miss


class Approach:
    """A single move, as ordered, toward the piece that stopped it. With no piece, toward the table's edge.

    The move is cut into stretches at `moments`. Each has a `shift`: no smaller one could make the contact fall in it.
    """

    def __init__(self, voyage: PathResults, other: Piece | None, also: Sequence[float] = ()) -> None:
        self.voyage, self.other = voyage, other
        count = len(voyage.paths.legs.run)
        moments = np.concatenate([(np.arange(count)[:, None] + _ALONG).ravel(), voyage.when + _AROUND, also, [count]])
        self.moments = self._gaps = np.empty(0)
        self._measure(moments[(moments >= 0) & (moments <= count)])
        # Where the hulls graze, long stretches would make a small margin look like none.
        (loose,) = ((self.shift < _SMALL) & (self.lengths > 2 * np.maximum(self.shift, 1))).nonzero()
        if len(loose):
            counts = np.minimum(self.lengths.astype(np.intp), 30)
            at, cut = self.moments, loose.repeat(counts[loose])
            self._measure(at[cut] + (ranks_in_groups(cut) + 1) * ((at[cut + 1] - at[cut]) / (counts[cut] + 1)))

    def _measure(self, moments: Floats) -> None:
        """Cut the move at these moments as well."""
        voyage, outline = self.voyage, self.voyage.ship.outline
        poses = voyage.paths.at(moments, 0)
        if self.other:
            gaps = clearances(outline, poses, layout_of([self.other]), np.inf)[0]
        else:
            gaps = edge_clearance(outline, poses, voyage.table.size)
        moments = np.concatenate((self.moments, moments))
        order = moments.argsort()
        self.moments, self._gaps = moments[order], np.concatenate((self._gaps, gaps))[order]
        self._swept = voyage.paths.legs.swept(outline.radius, self.moments)
        #: Of each stretch: the furthest that any point of the ship goes in it.
        self.lengths = self._swept[1:] - self._swept[:-1]
        self._depth = np.maximum(np.maximum.accumulate(-self._gaps), 0)
        self.shift = np.maximum(self._least(self._gaps), self._depth[:-1])

    @cached_property
    def poses(self) -> Poses:
        return self.voyage.paths.at(self.moments, 0)

    @cached_property
    def middles(self) -> Floats:
        """Of each stretch."""
        return (self.moments[:-1] + self.moments[1:]) / 2

    @cached_property
    def legs(self) -> Indices:
        """Of each stretch."""
        return np.maximum(np.ceil(self.middles).astype(np.intp) - 1, 0)

    @property
    def depth(self) -> float:
        """The deepest that the move would go, were it not stopped."""
        return float(self._depth[-1])

    def comes_first(self, room: float) -> float:
        """The margin of the contact itself, given the `room` that it leaves to all else at that moment."""
        onward = np.maximum(self._swept - np.interp(self.voyage.when, self.moments, self._swept), 0)
        return max(float(np.minimum(self._depth, room - onward).max()), 0)

    def keeps(self, room: Floats, pace: Floats | float = 1.0, where: Flags | bool = True) -> float:
        """The margin of something that holds at contact, given the `room` by which it holds at each moment.

        The room changes at most `pace` times as fast as the ship's fastest point moves. Outside the stretches
        `where`, it cannot fail.
        """
        return float(np.maximum(self.shift, self._least(room, pace)).min(where=where, initial=np.inf))

    def avoids(self, stretches: Flags) -> float:
        """The margin by which the contact falls outside these stretches."""
        return float(self.shift.min(where=stretches, initial=np.inf))

    def comes_after(self, moments: Floats | float) -> Floats:
        """The margin by which the contact falls after each of these moments."""
        earlier: Floats = np.minimum.accumulate(np.concatenate(([np.inf], self.shift)))
        return np.asarray(earlier[self.moments[:-1].searchsorted(moments)])

    def centre_stays(self, ahead: bool) -> float:
        """The margin by which, at contact, the other's centre is in the ship's front quarter, or is outside it."""
        assert self.other
        centre = self.poses.local(self.other.pose.at)
        # In a turn, a far point sweeps across the ship's view faster than any point of the hull moves.
        far = (np.abs(centre[:-1]) + self.lengths) / self.voyage.ship.outline.radius
        pace = np.where(self.voyage.paths.legs.angle[self.legs, 0] != 0, np.maximum(far, 1), 1)
        room, leg = inside_quarter("front", centre) * (1 if ahead else -1), self.voyage.leg[0]
        margin = self.keeps(room, pace)
        shapes = self.voyage.ship.outline, self.other.outline
        if self.voyage.paths.legs.run[leg, 0].imag > 0 and all(len(shape.parts) == 1 for shape in shapes):
            # On the run that makes the contact, only a shift to one side can change the other's bearing.
            aside = room_aside(*shapes, self.other.pose.array.seen_from(self.voyage.ends))
            margin = max(margin, min(aside, self.keeps(room, pace, where=self.legs != leg)))
        return margin

    def contact_stays(self, ahead: bool) -> float:
        """The margin, up to `depth`, by which the contact is in the ship's front quarter, or is outside it."""
        assert self.other
        run = self.voyage.paths.legs.run[self.legs, 0].imag
        wrong = section(self.voyage.ship.outline, not ahead).edges
        seen, margin = self.other.pose.array.seen_from(self.poses), self.depth
        for edges, stretches in zip(wrong, (run > 0, run < 0, run == 0), strict=True):
            # A stretch that the contact could reach only by a greater shift cannot lessen the margin.
            stretches &= self.shift < margin
            if stretches.any() and not shapely.is_empty(edges):
                ends, room = np.append(stretches, False) | np.append(False, stretches), np.zeros(len(seen))
                room[ends] = shapely.distance(edges, self.other.outline.polygons(seen[ends]))
                margin = min(margin, self.keeps(room, where=stretches))
        return margin

    def _least(self, values: Floats, pace: Floats | float = 1.0) -> Floats:
        return (values[:-1] + values[1:] - pace * self.lengths) / 2
