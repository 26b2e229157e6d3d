"""Which weapon positions bear on which ships, at what range, and how much of them they see: for arrays of poses.

Ships are given by their index in `Sea.ships`, and positions by their index in `POSITIONS`.
"""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points
from searoom.geometry.pose import Poses
from searoom.geometry.sight import fields
from searoom.geometry.sight.arcs import Range
from searoom.geometry.sight.fields import Fields
from searoom.geometry.sight.visibility import Sight, blockers_near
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

    def only(self, index: Any) -> OpenShots:
        return OpenShots._make(values[index] for values in self)


@dataclass(frozen=True, eq=False)
class ShotGeometry:
    """N weapon positions, each laid on one target. Where `layout` has many worlds, `world` says which each is in."""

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

    def __len__(self) -> int:
        return len(self.spot)

    def only(self, index: Flags | Indices) -> ShotGeometry:
        kept = index.nonzero()[0] if index.dtype == bool else index
        names = [column[kept] for column in (self.spot, self.sample, self.firer, self.position, self.target)]
        shapes = self.frames[kept], self.fields.only(kept), self.rings.take(kept, axis=1), self.course[kept]
        chosen = ShotGeometry(self.table, self.layout, *names, *shapes)  # type: ignore[arg-type, call-arg]
        if "ranges" in vars(self):
            vars(chosen)["ranges"] = Range._make(values[kept] for values in self.ranges)
        return chosen

    def ahead(self, distances: Floats) -> ShotGeometry:
        """With each firer this much further on."""
        by = distances * self.course
        return replace(self, frames=Poses(self.frames.place(by), self.frames.turn), rings=self.rings - by)

    @cached_property
    def _tests(self) -> list[Fields]:
        """The fields that a target must be in at once. Range is measured in the last."""
        if self.table.parameters.rule("range_to") == "part-in-arc":
            return [self.fields]
        arc = self.fields._replace(reach=self.fields.reach + 2 * np.abs(self.rings[0] - self.rings[2]))
        return [arc, self.fields._replace(flare=np.full(len(self), _WIDE_OPEN))]

    @cached_property
    def ranges(self) -> Range:
        """In the position's frame. Infinite where no part of the target is in the arc."""
        *arcs, measured = (test.ranges(self.rings) for test in self._tests)
        for arc in arcs:
            measured.distance[np.isinf(arc.distance)] = np.inf
        return measured

    @cached_property
    def bears(self) -> Flags:
        return self.ranges.distance <= self.fields.reach + TOUCH

    def depths(self) -> Floats:
        """How far each target is from the opposite of `bears`: positive where it bears."""
        least: Floats = reduce(np.minimum, [fields.depths_in_field(test, self.rings) for test in self._tests])
        return least

    def depths_on(self, run: Floats, bears_after: Floats) -> Floats:
        """How far each target is from never bearing on a run, given a point of the run at which it does."""
        if self._tests[1:]:
            return self.ahead(bears_after).depths()
        return fields.depths_in_field(self.fields, self.rings, run * self.course)

    def reaching(self, reaches: Floats) -> ShotGeometry:
        """The first of these, as if its longest gun had each of these reaches."""
        copies = self.only(np.zeros(len(reaches), np.intp))
        return replace(copies, fields=copies.fields._replace(reach=reaches))

    def windows(self) -> tuple[Floats, Floats]:
        """The distances between which each target would bear, were the firer to sail straight on."""
        opens, closes = zip(*(fields.run_in_field(test, self.rings, self.course) for test in self._tests), strict=True)
        return reduce(np.maximum, opens), reduce(np.minimum, closes)

    def sight(self, within: Floats | float = 0.0) -> Sight:
        """Only for targets that are in the arc. `within` is how far around to look, for `Sight.clear_margin`."""
        skip, half = np.array([self.firer, self.target]), self.fields.half
        near = blockers_near(self.layout, self.frames, half, self.rings, skip, self.sample, within)
        return Sight(self.fields, self.rings, near)

    def halves(self, sight: Sight) -> Sight:
        """The view of whatever "half of the base" is half of."""
        if self.table.parameters.rule("half_of") == "area":
            return sight
        keel = (self.rings + self.rings[[1, 0, 3, 2]]) / 2
        return Sight(self.fields, keel + (self.rings - keel) / 1e4, sight.blockers)

    def open_shots(self, sight: Sight | None = None) -> OpenShots:
        """Those that are not blocked. Only for targets that bear."""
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
    lying_at: Poses,
    positions: Flags,
    run: Floats | None = None,
    layout: Layout | None = None,
    everything: bool = False,
) -> ShotGeometry:
    """The pairs that may bear, now or as the firer sails `run` further; with `everything`, all of them.

    The arguments broadcast to (ships, spots), and `positions`, which says which may fire, to (4, ships, spots).
    With a `layout` of W worlds, spot n is in world n modulo W.
    """
    layout, mounts = layout or table.sight_blockers.layout, table.mounts
    if not everything:
        sides = np.arange(4)[:, None, None] * len(table.ships) + firer
        arcs, half_run = mounts.fields.take(sides), 0 if run is None else run / 2
        centres = mounts.frames.take(sides).local(firing_from.local(lying_at.at) - 1j * half_run)
        radii = np.abs(mounts.corners[0][target]) * (1 + 2 * (table.parameters.rule("range_to") != "part-in-arc"))
        positions = positions & (arcs.reach > 0) & fields.may_reach(arcs, centres, radii + half_run)
    position, row, spot = positions.nonzero()

    def picked(values: Any) -> Any:
        # An axis of length one serves every index.
        rows, spots = values.shape
        return values.take(row if spots == 1 else spot if rows == 1 else row * spots + spot, mode="clip")

    firer, target = picked(firer), picked(target)
    side = position * len(table.ships) + firer
    mount = mounts.frames.take(side)
    frames = Poses(picked(firing_from.at), picked(firing_from.turn)).then(mount)
    seen = Poses(picked(lying_at.at), picked(lying_at.turn)).seen_from(frames)
    shapes = frames, mounts.fields.take(side), seen.place(mounts.corners.take(target, axis=1)), 1j * mount.turn.conj()
    return ShotGeometry(table, layout, spot, spot % layout.samples, firer, position, target, *shapes)
