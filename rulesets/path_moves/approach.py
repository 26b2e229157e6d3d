"""Lower bounds on the margins of a collision, found by following the move toward what stopped it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances, edge_clearance
from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.geometry.sight.beams import ranks_in_groups
from searoom.rulesets.core.table import Piece
from searoom.rulesets.path_moves.hulls import hull_section, inside_quarter, room_aside
from searoom.rulesets.path_moves.path_results import PathResults, layout_of

#: Moments to look at, either side of a contact: close together near it, where a small margin is decided.
_OFFSETS = 2.0 ** -np.arange(1, 12, 1.5)
_AROUND_CONTACT = np.concatenate([-_OFFSETS, [0], _OFFSETS])
_ALONG_LEG = np.linspace(0, 1, 7)[:-1]
#: Millimetres. A margin under this may be a close call, so it is worth a closer look.
_SMALL_MARGIN = 4.0


class Approach:
    """A single move, as ordered, toward the piece that stopped it or, with no piece, toward the table's edge.

    The move is cut into stretches at `moments`. Each has a `shift`: no smaller one could make the contact fall in it.
    """

    def __init__(self, results: PathResults, other: Piece | None, key_moments: Sequence[float] = ()) -> None:
        self.results, self.other = results, other
        count = len(results.paths.legs.run)
        moments = np.concatenate(
            [(np.arange(count)[:, None] + _ALONG_LEG).ravel(), results.when + _AROUND_CONTACT, key_moments, [count]]
        )
        self.moments = self._gaps = np.empty(0)
        self._measure(moments[(moments >= 0) & (moments <= count)])
        # Where the hulls graze, long stretches would make a small margin look like none.
        (loose,) = ((self.shift < _SMALL_MARGIN) & (self.lengths > 2 * np.maximum(self.shift, 1))).nonzero()
        if len(loose):
            counts = np.minimum(self.lengths.astype(np.intp), 30)
            at, cut = self.moments, loose.repeat(counts[loose])
            self._measure(at[cut] + (ranks_in_groups(cut) + 1) * ((at[cut + 1] - at[cut]) / (counts[cut] + 1)))

    def _measure(self, moments: Floats) -> None:
        """Cut the move at these moments as well."""
        results, outline = self.results, self.results.ship.outline
        poses = results.paths.at(moments, 0)
        if self.other:
            gaps = clearances(outline, poses, layout_of([self.other]), np.inf)[0]
        else:
            gaps = edge_clearance(outline, poses, results.table.bounds)
        moments = np.concatenate((self.moments, moments))
        order = moments.argsort()
        self.moments, self._gaps = moments[order], np.concatenate((self._gaps, gaps))[order]
        self._swept = results.paths.legs.swept(outline.radius, self.moments)
        #: The furthest that any point of the ship goes in each stretch.
        self.lengths = self._swept[1:] - self._swept[:-1]
        self._depth = np.maximum(np.maximum.accumulate(-self._gaps), 0)
        self.shift = np.maximum(self._least(self._gaps), self._depth[:-1])

    @cached_property
    def poses(self) -> Poses:
        return self.results.paths.at(self.moments, 0)

    @cached_property
    def middles(self) -> Floats:
        """The moment in the middle of each stretch."""
        return (self.moments[:-1] + self.moments[1:]) / 2

    @cached_property
    def legs(self) -> Indices:
        """The leg that each stretch is on."""
        return np.maximum(np.ceil(self.middles).astype(np.intp) - 1, 0)

    @property
    def depth(self) -> float:
        """The deepest that the move would go, were it not stopped."""
        return float(self._depth[-1])

    def comes_first(self, room: float) -> float:
        """Give the margin of the contact itself, given the `room` that it leaves to all else at that moment."""
        onward = np.maximum(self._swept - np.interp(self.results.when, self.moments, self._swept), 0)
        return max(float(np.minimum(self._depth, room - onward).max()), 0)

    def keeps(self, room: Floats, pace: Floats | float = 1.0, where: Flags | bool = True) -> float:
        """Give the margin of something that holds at contact, given the `room` by which it holds at each moment.

        The room changes at most `pace` times as fast as the ship's fastest point moves. Outside the stretches
        `where`, it cannot fail.
        """
        return float(np.maximum(self.shift, self._least(room, pace)).min(where=where, initial=np.inf))

    def avoids(self, stretches: Flags) -> float:
        """Give the margin by which the contact falls outside these stretches."""
        return float(self.shift.min(where=stretches, initial=np.inf))

    def comes_after(self, moments: Floats | float) -> Floats:
        """Give the margin by which the contact falls after each of these moments."""
        earlier: Floats = np.minimum.accumulate(np.concatenate(([np.inf], self.shift)))
        return np.asarray(earlier[self.moments[:-1].searchsorted(moments)])

    def centre_stays(self, ahead: bool) -> float:
        """Give the margin by which the other's centre, at contact, is in the front quarter or is outside it."""
        assert self.other
        centre = self.poses.local(self.other.pose.at)
        # In a turn, a far point sweeps across the ship's view faster than any point of the hull moves.
        far = (np.abs(centre[:-1]) + self.lengths) / self.results.ship.outline.radius
        pace = np.where(self.results.paths.legs.angle[self.legs, 0] != 0, np.maximum(far, 1), 1)
        room, leg = inside_quarter("front", centre) * (1 if ahead else -1), self.results.leg[0]
        margin = self.keeps(room, pace)
        shapes = self.results.ship.outline, self.other.outline
        run = self.results.paths.legs.run[leg, 0]
        if run.imag > 0 and not run.real and all(len(shape.parts) == 1 for shape in shapes):
            # On the run that makes the contact, only a shift to one side can change the other's bearing.
            aside = room_aside(*shapes, self.other.pose.array.seen_from(self.results.ends))
            margin = max(margin, min(aside, self.keeps(room, pace, where=self.legs != leg)))
        return margin

    def contact_stays(self, ahead: bool) -> float:
        """Give the margin, up to `depth`, by which the contact is in the ship's front quarter, or is outside it."""
        assert self.other
        runs = self.results.paths.legs.run[self.legs, 0]
        # In a slide, as in a turn, any edge may lead.
        run = np.where(runs.real == 0, runs.imag, 0)
        wrong = hull_section(self.results.ship.outline, not ahead).edges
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
        """Give the least that a value could be in each stretch, from its values at the two ends."""
        return (values[:-1] + values[1:] - pace * self.lengths) / 2
