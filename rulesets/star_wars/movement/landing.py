"""Where a maneuver ends. One ruling, a preview's courses and the odds' samples all come through here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout, Overlaps, clearances, edge_clearance, overlaps
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Bounds, Flags, Floats, Indices
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship


class Landing(NamedTuple):
    """Where C courses end, from each of S starts of one ship: its sampled poses, or the ends of its earlier moves."""

    #: Shape (U, S): every stop, on the table.
    stops: Poses
    fallbacks: Indices
    #: Of the stops, with the ships.
    hits: Overlaps
    #: Shape (C, S): joints lost by backing down the tool, final poses, and how far inside the table the base is.
    lost: Indices
    ends: Poses
    edge: Floats

    @property
    def off_table(self) -> Flags:
        return self.edge < -TOUCH

    def overlapped(self, ships: int) -> Flags:
        """Say whether each ship was overlapped at any speed tried, with shape (ships, C, S)."""
        hit = np.zeros((ships, self.stops.at.size), bool)
        hit[self.hits.piece, self.hits.pose] = True
        tried = np.arange(self.fallbacks.shape[1])[:, None] < self.lost[:, None]
        return np.asarray((hit.reshape(ships, *self.stops.at.shape)[:, self.fallbacks] & tried).any(axis=2))


def land(ship: Ship, stops: Poses, fallbacks: Indices, ships: Layout, own: int | None, bounds: Bounds) -> Landing:
    """Find where courses end. `stops` and `fallbacks` are as in `Courses`, and `own` is the ship's index in `ships`."""
    hits = overlaps(ship.outline, stops[:-1], ships, own)
    starts = stops.at.shape[1]
    tries = fallbacks[..., None] * starts + np.arange(starts) if starts > 1 else fallbacks[..., None]
    if len(hits.pose):
        lost = back_off(tries, hits, stops.at.size)
        final = tries.take(lost * starts + _first_tries(*tries.shape))
    else:
        lost, final = np.zeros((len(fallbacks), starts), np.intp), tries[:, 0]
    ends = stops.take(final)
    edge = edge_clearance(ship.base, ends, bounds, ships.stretches.get(ship.base))
    return Landing(stops, fallbacks, hits, lost, ends, edge)


def _first_tries(courses: int, speeds: int, starts: int) -> Indices:
    """Give the flat index of each course's plotted speed from each start, in an array of shape (C, speeds, S)."""
    firsts = np.arange(0, courses * speeds * starts, speeds * starts)[:, None]
    return firsts + np.arange(starts) if starts > 1 else firsts


def back_off(tries: Indices, hits: Overlaps, stop_count: int) -> Indices:
    """A ship that would overlap another reduces its speed by one, until it is clear or is back where it began.

    `tries` has shape (C, speeds, S), and indexes the stops from the plotted speed down. Give the speed lost.
    """
    overlaps_a_ship = np.zeros(stop_count, bool)
    overlaps_a_ship[hits.pose] = True
    first_clear: Indices = overlaps_a_ship[tries].argmin(axis=1)
    return first_clear


def covered[P: Piece](table: GameTable, ship: Piece, pose: Pose, kind: type[P]) -> list[P]:
    """List the pieces of a kind that the ship, dials and all, overlaps at a pose."""
    others = table.piece_set(kind)
    if not others.pieces:
        return []
    gaps = clearances(ship.outline, pose.array, others.layout, 0, others.index.get(ship.id))[:, 0]
    return [others.pieces[i] for i in (gaps < -TOUCH).nonzero()[0]]


def ranges_to_overlapped(ship: Ship, landing: Landing, ships: Layout, bases: Sequence[Outline], reading: str) -> Floats:
    """Give the range, base to base, to each ship overlapped and infinity for the rest, with shape (ships, C, S).

    It is measured only where there is more than one to choose from, and is otherwise 0.
    """
    overlapped = landing.overlapped(len(ships))
    ranges = np.where(overlapped, 0, np.inf)
    course, start = np.nonzero(overlapped.sum(axis=0) > 1)
    if len(course):
        rivals = np.flatnonzero(overlapped[:, course, start].any(axis=1))
        poses = landing.ends if reading == "from-final-position" else landing.stops[landing.fallbacks[:, 0]]
        samples = ships.poses[rivals][:, start if ships.poses.at.shape[1] > 1 else [0]]
        stretches = {outline: stretch[start] for outline, stretch in ships.stretches.items()}
        layout = Layout([bases[i] for i in rivals.tolist()], samples, stretches=stretches)
        gaps = clearances(ship.base, poses[course, start], layout, np.inf)
        ranges[rivals[:, None], course, start] += np.maximum(gaps, 0)
    return ranges


def closest(ranges: Floats) -> Indices:
    """Give the index of the closest ship overlapped, or -1. The first wins a tie."""
    least = ranges.min(axis=0)
    return np.where(np.isfinite(least), (ranges <= least + TOUCH).argmax(axis=0), -1)


def closest_overlapped(table: GameTable, ship: Ship, landing: Landing, ships: Layout) -> Indices:
    """Give the index of the ship that takes the card, or -1, with shape (C, S). `ships` lays out the table's ships."""
    if len(struck := set(landing.hits.piece.tolist())) == 1:
        closest_ship: Indices = np.where(landing.lost, struck.pop(), -1)
        return closest_ship
    bases = [other.base for other in table.piece_set(Ship).pieces]
    return closest(ranges_to_overlapped(ship, landing, ships, bases, table.parameters.rule("closest_ship")))
