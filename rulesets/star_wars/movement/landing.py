"""Where a maneuver ends. One ruling, a preview's courses and the odds' samples all come through here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Gaps, Layout, clearances, edge_clearance, near_gaps
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship


class Landing(NamedTuple):
    """For C courses from S starts. The starts are one ship's, in S worlds or on S lines of play."""

    #: Shape (U, S): every stop, on the table.
    stops: Poses
    ladder: Indices
    gaps: Gaps
    #: Shape (C, S): joints lost by backing down the tool, final poses, and how far inside the table the base is.
    lost: Indices
    ends: Poses
    edge: Floats

    @property
    def off_table(self) -> Flags:
        return self.edge < -TOUCH

    def overlapped(self, ships: int) -> Flags:
        """Shape (ships, C, S): whether each ship was overlapped at any speed tried."""
        hit = np.zeros((ships, self.stops.at.size), bool)
        deep = self.gaps.gap < -TOUCH
        hit[self.gaps.piece[deep], self.gaps.pose[deep]] = True
        tried = np.arange(self.ladder.shape[1])[:, None] < self.lost[:, None]
        return np.asarray((hit.reshape(ships, *self.stops.at.shape)[:, self.ladder] & tried).any(axis=2))


def land(ship: Ship, stops: Poses, ladder: Indices, ships: Layout, own: int | None, table_size: complex) -> Landing:
    """Only the end of a maneuver counts. If that overlaps a ship, try one joint earlier, down to the start."""
    gaps = near_gaps(ship.outline, stops[:-1], ships, 0, own)
    starts = stops.at.shape[1]
    rungs = ladder[..., None] * starts + np.arange(starts) if starts > 1 else ladder[..., None]
    lost, final = np.zeros((len(ladder), starts), np.intp), rungs[:, 0]
    if len(gaps.gap):
        blocked = np.zeros(stops.at.size, bool)
        blocked[gaps.pose[gaps.gap < -TOUCH]] = True
        lost = blocked[rungs].argmin(axis=1)
        final = rungs.take(lost * starts + np.arange(rungs.size).reshape(rungs.shape)[:, 0])
    ends = stops.take(final)
    return Landing(stops, ladder, gaps, lost, ends, edge_clearance(ship.base, ends, table_size))


def ranges_to_overlapped(ship: Ship, landing: Landing, ships: Layout, bases: Sequence[Outline], reading: str) -> Floats:
    """Shape (ships, C, S): the range, base to base, to each ship overlapped; infinite for the rest.

    It is measured only where there is more than one to choose from, and is otherwise 0.
    """
    overlapped = landing.overlapped(len(ships))
    ranges = np.where(overlapped, 0, np.inf)
    course, start = np.nonzero(overlapped.sum(axis=0) > 1)
    if len(course):
        rivals = np.flatnonzero(overlapped[:, course, start].any(axis=1))
        poses = landing.ends if reading == "from-final-position" else landing.stops[landing.ladder[:, 0]]
        samples = ships.poses[rivals][:, start if ships.poses.at.shape[1] > 1 else [0]]
        gaps = clearances(ship.base, poses[course, start], Layout([bases[i] for i in rivals.tolist()], samples), np.inf)
        ranges[rivals[:, None], course, start] += np.maximum(gaps, 0)
    return ranges


def closest(ranges: Floats) -> Indices:
    """The index of the closest ship overlapped, or -1. Of ships that tie, the first."""
    least = ranges.min(axis=0)
    return np.where(np.isfinite(least), (ranges <= least + TOUCH).argmax(axis=0), -1)


def rammed(table: GameTable, ship: Ship, landing: Landing, ships: Layout) -> Indices:
    """Shape (C, S): the index of the ship that takes the card, or -1. `ships` lays out the table's, in order."""
    bases = [other.base for other in table.piece_set(Ship).pieces]
    return closest(ranges_to_overlapped(ship, landing, ships, bases, table.parameters.rule("closest_ship")))
