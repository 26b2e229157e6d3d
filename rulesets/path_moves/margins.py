"""How far a piece could be shifted without changing how one move ends.

A miss has an exact margin. A collision's is a lower bound, since a shift also changes the moment of contact.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.separation import edge_separation
from searoom.geometry.collision.sweep import INSTANT, closest_approaches, edge_approaches, nearest_points
from searoom.geometry.collision.sweep_pairs import parts_of
from searoom.geometry.motion.paths import Paths
from searoom.geometry.plane import Floats
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.path_moves.approach import Approach
from searoom.rulesets.path_moves.path_results import PathResults, layout_of, sail


class Miss(NamedTuple):
    """The nearest that a move comes to a piece that it does not hit or, with no piece, to the table's edge."""

    gap: float
    other: Piece | None
    when: float

    def pose_and_line(self, results: PathResults) -> tuple[Pose, tuple[complex, complex]]:
        """Give the ship's pose at that moment, and the line across the gap."""
        pose, outline = results.paths_sailed.at(np.array([self.when])).pose(0), results.ship.outline
        if self.other:
            return pose, nearest_points(outline, pose, self.other.outline, self.other.pose)[0]
        return pose, edge_separation(outline, pose, results.table.bounds)[1:]


class MoveMargins:
    """How one move ended and, when they are asked for, the margins by which it did.

    `key_moments` are those at which one of the game's own verdicts would change, for `approach` to look at.
    """

    def __init__(self, results: PathResults, key_moments: Sequence[float] = ()) -> None:
        self.results, self.table, self.ship = results, results.table, results.ship
        self.end = results.ends.pose(0)
        self.when, self.travelled = float(results.when[0]), float(results.travelled[0])
        self.leg = int(results.leg[0])
        self.turning = bool(results.paths.legs.angle[self.leg, 0])
        self._touched = results.touched[:, 0].nonzero()[0].tolist()
        #: All that it ran into, at one instant.
        self.struck: tuple[Piece, ...] = tuple(results.solids[i] for i in self._touched)
        self.first = self.struck[0] if self.struck else None
        self.off_table = bool(results.off_table[0])
        self.stopped = self.off_table or bool(self.struck)
        self._key_moments = key_moments
        self._approaches: dict[str | None, Approach] = {}

    def approach(self, other: Piece | None) -> Approach:
        """Give the move's approach to a piece or, with None, to the table's edge."""
        key = other.id if other else None
        if key not in self._approaches:
            self._approaches[key] = Approach(self.results, other, self._key_moments)
        return self._approaches[key]

    @cached_property
    def miss(self) -> Miss:
        """The nearest that the ship came to anything that did not stop it."""
        return self._nearest_miss(self.results.paths_sailed)

    @cached_property
    def margin(self) -> float:
        """No piece shifted by less than this changes what the move runs into."""
        return max(min(self.miss.gap, self._stop_margin), 0)

    def _nearest_miss(self, path: Paths) -> Miss:
        """Find the nearest miss on a stretch of the move."""
        results, outline = self.results, self.ship.outline
        skip = {results.own, *self._touched, *results.passable, *results.ignored}
        within = 2 * self.approach(self.first).depth if self.stopped else np.inf
        miss = Miss(within, None, 0.0)
        if len(skip) < len(results.solids):
            # No piece can be the nearest if it is further than some corner is from some corner.
            parts = parts_of(results.layout.outlines)
            corners = results.layout.poses.take(parts.owner).place(parts.corners[0])
            apart = np.abs(corners - path.nodes.place(outline.ring[0])).min(axis=0)
            for i in skip:
                apart[parts.owner == i] = np.inf
            gap, when = closest_approaches(outline, path, results.layout, min(within, apart.min()), skip)
            if gap[i := int(gap.round(7).argmin()), 0] < within:
                miss = Miss(max(float(gap[i, 0]), 0), results.solids[i], float(when[i, 0]))
        if not self.off_table:
            gap, when = edge_approaches(outline, path, self.table.bounds, miss.gap)
            if gap[0] < miss.gap:
                miss = Miss(max(float(gap[0]), 0), None, float(when[0]))
        return miss

    @cached_property
    def _stop_margin(self) -> float:
        """The margin by which the ship stops where it does, leaving aside what it missed on the way."""
        if len(self.struck) > 1:
            return 0.0
        results, margin = self.results, np.inf
        passed = [results.solids[i] for i in results.passable if i not in self._touched]
        if passed and not self.off_table:
            margin = self.margin_at_end(lambda poses: self.gaps(poses, passed))
        if self.first and self._touched[0] in results.passable:
            return min(margin, self._margin_of_ending_on(self.first))
        if self.stopped:
            approach, room = self.approach(self.first), self.miss.gap
            # The nearest miss may be long past. Where that makes a small margin look smaller, measure again here.
            long_past = self.miss.when < self.when - INSTANT
            if long_past and approach.comes_first(room) < min(room, approach.depth, INCH / 4):
                room = self._nearest_miss(Paths.one(self.end, [])).gap
            margin = min(margin, approach.comes_first(room))
        return margin

    def _margin_of_ending_on(self, passable: Piece) -> float:
        """Give the margin by which the ship would have ended on a piece that it may only pass through."""
        results, without = self.results, self.table.with_pieces(replace(passable, aside=True))
        ids, ignored = ([results.solids[i].id for i in each] for each in (results.passable, results.ignored))
        unhindered = MoveMargins(sail(without, self.ship, results.paths, passable=ids, ignored=ignored))
        return min(unhindered.margin, unhindered.margin_at_end(lambda poses: -self.gaps(poses, [passable])))

    def margin_at_end(self, room_at: Callable[[Poses], Floats]) -> float:
        """Give the margin of something that holds where the move ends, from the room that it has at any pose."""
        if not self.first:
            return float(room_at(self.results.ends).item())
        approach = self.approach(self.first)
        return approach.keeps(room_at(approach.poses))

    def gaps(self, poses: Poses, pieces: Sequence[Piece]) -> Floats:
        """Measure from the ship at each pose to the nearest of some pieces."""
        return np.asarray(clearances(self.ship.outline, poses, layout_of(pieces), np.inf).min(axis=0))
