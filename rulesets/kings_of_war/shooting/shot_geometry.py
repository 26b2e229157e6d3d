"""Which weapon positions bear on which ships, at what range, and how much of them they see: for arrays of poses.

A position is the guns along one side of a base. It bears on a ship that is in both its arc and its range.
Ships are given by their index in `GameTable.ships`, and positions by their index in `POSITIONS`.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.plane import Flags, Floats, Indices, Points, stretched
from searoom.geometry.pose import Poses
from searoom.geometry.sight import fields
from searoom.geometry.sight.arcs import Range
from searoom.geometry.sight.fields import Fields
from searoom.geometry.sight.visibility import Sight, blockers_near
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.kings_of_war.model.pieces import GameTable

#: The bounds of half of a base, allowing for rounding.
UNDER_HALF, OVER_HALF = 0.5 - 1e-6, 0.5 + 1e-6
#: The side of an arc that takes in all that is in front of its edge.
_WIDE_OPEN = np.exp(1e-4j)


class OpenShots(NamedTuple):
    """N shots that arc, range and sight allow."""

    #: Which of the caller's poses each is for.
    spot: Indices
    firer: Indices
    position: Indices
    target: Indices
    distance: Floats
    partial: Flags

    def only(self, index: Flags | Indices) -> OpenShots:
        return OpenShots._make(values[index] for values in self)


@dataclass(eq=False)
class ShotGeometry:
    """N weapon positions, each aimed at one target. `spot` and `sample` index its pose and sampled table."""

    table: GameTable
    layout: Layout
    spot: Indices
    sample: Indices
    firer: Indices
    position: Indices
    target: Indices
    #: The position's side of the base, on the table, and its field of fire.
    frames: Poses
    fields: Fields
    #: As seen from that side: the corners of the target's base, and the way that the firer is heading.
    rings: Points
    course: Points
    _ranges: Range | None = field(default=None, init=False)

    def __len__(self) -> int:
        return len(self.spot)

    def only(self, index: Flags | Indices) -> ShotGeometry:
        """Keep some of the shots, with their ranges if those are already measured."""
        kept = index.nonzero()[0] if index.dtype == bool else index
        names = [column[kept] for column in (self.spot, self.sample, self.firer, self.position, self.target)]
        shapes = self.frames[kept], self.fields.only(kept), self.rings.take(kept, axis=1), self.course[kept]
        chosen = ShotGeometry(self.table, self.layout, *names, *shapes)  # type: ignore[arg-type, call-arg]
        if self._ranges:
            chosen._ranges = Range._make(values[kept] for values in self._ranges)
        return chosen

    def bearing(self) -> ShotGeometry:
        """Keep the shots whose target is in arc and range."""
        return self.only(self.bears) if len(self) else self

    def ahead(self, distances: Floats) -> ShotGeometry:
        """Move each firer this much further on."""
        by = distances * self.course
        return replace(self, frames=Poses(self.frames.place(by), self.frames.turn), rings=self.rings - by)

    @cached_property
    def _tests(self) -> list[Fields]:
        """The fields that a target must be in at once. Range is measured in the last."""
        if self.table.parameters.rule("range_to") == "part-in-arc":
            return [self.fields]
        arc = self.fields._replace(reach=self.fields.reach + 2 * np.abs(self.rings[0] - self.rings[2]))
        return [arc, self.fields._replace(flare=np.full(len(self), _WIDE_OPEN))]

    @property
    def ranges(self) -> Range:
        """The ranges, in each position's frame. One is infinite if no part of the target is in the arc."""
        if self._ranges is None:
            *arcs, self._ranges = (test.ranges(self.rings) for test in self._tests)
            for arc in arcs:
                self._ranges.distance[np.isinf(arc.distance)] = np.inf
        return self._ranges

    def range_line(self, i: int) -> tuple[complex, complex]:
        """Give the line on the table along which one range is measured."""
        frame, (_, source, target) = self.frames.pose(i), self.ranges
        return frame.place(complex(source[i])), frame.place(complex(target[i]))

    @cached_property
    def bears(self) -> Flags:
        """Whether each target is in arc and range."""
        return np.asarray(band_indices(self.ranges.distance, [self.fields.reach]) == 0)

    def depths(self) -> Floats:
        """Measure how far each target is from the opposite of `bears`: positive where it bears."""
        least: Floats = reduce(np.minimum, [fields.depths_in_field(test, self.rings) for test in self._tests])
        return least

    def depths_on(self, run: Floats, bears_after: Floats) -> Floats:
        """Measure how far each target is from never bearing on a run, given a point of the run at which it does."""
        if self._tests[1:]:
            return self.ahead(bears_after).depths()
        return self.depths_by_test(run)[0]

    def depths_by_test(self, run: Floats) -> list[Floats]:
        """Measure how far each target is from never passing each test of arc and range on a run."""
        return [fields.depths_in_field(test, self.rings, run * self.course) for test in self._tests]

    def with_reaches(self, reaches: Floats) -> ShotGeometry:
        """Repeat the first shot, as if its longest gun had each of these reaches."""
        copies = self.only(np.zeros(len(reaches), np.intp))
        return replace(copies, fields=copies.fields._replace(reach=reaches))

    def windows(self) -> tuple[Floats, Floats]:
        """Give the distances between which each target would bear, were the firer to sail straight on."""
        opens, closes = zip(*(fields.run_in_field(test, self.rings, self.course) for test in self._tests), strict=True)
        return reduce(np.maximum, opens), reduce(np.minimum, closes)

    def sight(self, within: Floats | float = 0.0) -> Sight:
        """Find what can be seen of targets in the arc. `within` is how far around to look, for `Sight.clear_margin`."""
        skip, half = np.array([self.firer, self.target]), self.fields.half
        near = blockers_near(self.layout, self.frames, half, self.rings, skip, self.sample, within)
        return Sight(self.fields, self.rings, near)

    def halves(self, sight: Sight) -> Sight:
        """Give the view of what "half of the base" is measured on: its area, or its centre line."""
        if self.table.parameters.rule("half_of") == "area":
            return sight
        keel = (self.rings + self.rings[[1, 0, 3, 2]]) / 2
        return Sight(self.fields, keel + (self.rings - keel) / 1e4, sight.blockers)

    def open_shots(self, sight: Sight | None = None) -> OpenShots:
        """Keep the shots that are not blocked. Every target must bear."""
        sight = sight or self.sight()
        halves = self.halves(sight)
        partial = (halves.share_seen <= OVER_HALF) | (halves.share_in_arc < UNDER_HALF)
        found = OpenShots(self.spot, self.firer, self.position, self.target, self.ranges.distance, partial)
        return found.only(~sight.blocked)


def shot_geometry(
    table: GameTable,
    firer: Indices,
    firing_from: Poses,
    target: Indices,
    target_at: Poses,
    positions: Flags,
    run: Floats | None = None,
    layout: Layout | None = None,
    everything: bool = False,
) -> ShotGeometry:
    """Aim the pairs that may bear, now or as the firer sails `run` further; with `everything`, all of them.

    The arguments broadcast to (ships, spots), and `positions`, which says which may fire, to (4, ships, spots).
    With a `layout` of W sampled tables, spot n is in sample n modulo W.
    """
    layout, mounts = layout or table.sight_blockers.layout, table.mounts
    if not everything:
        sides = np.arange(4)[:, None, None] * len(table.ships) + firer
        arcs, half_run = mounts.fields.take(sides), 0 if run is None else run / 2
        centres = mounts.frames.take(sides).local(firing_from.local(target_at.at) - 1j * half_run)
        # Where range is to any part of the base, the part in the arc may be a whole diagonal further off.
        radii = np.abs(mounts.corners[0][target]) * (1 if table.parameters.rule("range_to") == "part-in-arc" else 3)
        if layout.stretch is not None:
            strays = layout.corner_shifts.max(axis=1)
            radii = radii + 3 * strays[target] + strays[firer]
        positions = positions & (arcs.reach > 0) & fields.may_reach(arcs, centres, radii + half_run)
    position, row, spot = positions.nonzero()

    def picked[T: np.generic](values: NDArray[T]) -> NDArray[T]:
        # An axis of length one serves every index.
        rows, spots = values.shape
        return values.take(row if spots == 1 else spot if rows == 1 else row * spots + spot, mode="clip")

    firer, target = picked(firer), picked(target)
    side = position * len(table.ships) + firer
    mount, arcs, corners = mounts.frames.take(side), mounts.fields.take(side), mounts.corners.take(target, axis=1)
    sample = spot % layout.samples
    if layout.stretch is not None:
        own = layout.stretch[firer, sample]
        mount, corners = Poses(stretched(mount.at, own), mount.turn), stretched(corners, layout.stretch[target, sample])
        arcs = arcs._replace(half=np.abs(stretched(arcs.half * mount.turn, own)))
    frames = Poses(picked(firing_from.at), picked(firing_from.turn)).then(mount)
    seen = Poses(picked(target_at.at), picked(target_at.turn)).seen_from(frames)
    shapes = frames, arcs, seen.place(corners), 1j * mount.turn.conj()
    return ShotGeometry(table, layout, spot, sample, firer, position, target, *shapes)
