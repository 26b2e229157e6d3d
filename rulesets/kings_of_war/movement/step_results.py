"""N moves of one ship: where each step ends, what bears on the way, and who may react.

A ruling, a preview and the odds all come through here. Arrays by step have shape (K, N), and a spot is an index
into one that is flattened. A ship that takes no step has one of no length, after its turn, in which to shoot.
"""

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.sweep import INSTANT, contacts
from searoom.geometry.motion.paths import Paths
from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.mounts import IS_BROADSIDE
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.navigation import Courses
from searoom.rulesets.kings_of_war.shooting.shot_geometry import Aims, aims
from searoom.rulesets.path_moves.path_results import layout_of, sail


class Watch:
    """One ship, wherever it may be, and its enemies where they lie."""

    def __init__(self, table: GameTable, ship: Ship, samples: TableSamples | None = None) -> None:
        self.table, self.ship = table, ship
        self.layout = layout_of(table.screens.pieces, samples) if samples else table.screens.layout
        self._own = np.array([[table.screens.index[ship.id]]])
        self._foes = np.array([i for i, other in enumerate(table.ships) if enemies(ship, other)], np.intp)

    def given(self, poses: Poses, positions: Flags, run: Floats | None = None) -> Aims:
        """What may bear on an enemy from each pose. `positions` broadcasts to (4, poses)."""
        foes, lying = self._foes[:, None], self._lying(self._foes, len(poses))
        return aims(self.table, self._own, poses[None], foes, lying, positions[:, None], run, self.layout)

    def invited(self, poses: Poses, counts: Flags) -> Aims:
        """The unspent broadsides of unactivated enemies that bear on each pose that `counts`."""
        ships = self.table.ships
        foes = np.array([i for i in self._foes.tolist() if not ships[i].activated], np.intp)
        ready = IS_BROADSIDE[:, None] & np.array([unspent(ships[i]) for i in foes.tolist()], bool).reshape(-1, 4).T
        lying, positions = self._lying(foes, len(poses)), ready[..., None] & counts
        near = aims(self.table, foes[:, None], lying, self._own, poses[None], positions, None, self.layout)
        return near.only(near.bears) if len(near) else near

    def shares(self, foes: int) -> Iterator[Watch]:
        """Watches on so many enemies each, which keeps the arrays small when there are many worlds."""
        for first in range(0, len(self._foes), foes):
            share = copy(self)
            share._foes = self._foes[first : first + foes]
            yield share

    def _lying(self, foes: Indices, spots: int) -> Poses:
        poses = self.layout.poses[foes]
        samples = poses.at.shape[1]
        return poses if samples in (1, spots) else poses[:, np.arange(spots) % samples]


def unspent(ship: Ship) -> list[bool]:
    return [position not in ship.fired for position in POSITIONS]


class Windows(NamedTuple):
    """Stretches of single runs. `aims` are from the start of each run, and the distances are from there."""

    aims: Aims
    opens: Floats
    closes: Floats


def windows(watch: Watch, starts: Poses, lengths: Floats, positions: Flags) -> Windows:
    """On each straight run, when each position bears on each enemy."""
    near = watch.given(starts, positions, lengths)
    opens, closes = near.windows()
    opens, closes = np.maximum(opens, 0), np.minimum(closes, lengths[near.spot])
    found = opens <= closes
    return Windows(near.only(found), opens[found], closes[found])


class StepResults:
    """`waters` is the table to sail on, where a ship has sunk since the watch was set."""

    def __init__(
        self,
        watch: Watch,
        courses: Courses,
        paths: Paths,
        samples: TableSamples | None = None,
        waters: GameTable | None = None,
    ) -> None:
        self.watch, self.table, self.ship, self.courses = watch, watch.table, watch.ship, courses
        rule = self.table.parameters.rule
        passable = [other.id for other in self.table.ships] if rule("contact") == "passes-if-clear" else []
        self.voyages = voyages = sail(waters or self.table, self.ship, paths, samples, passable, arriving=False)
        step = np.arange(len(paths.legs.run) // 2)[:, None]
        #: The moments at which each step starts, and at which its shots are taken.
        self.starts = 2.0 * step + 1 + 0 * voyages.when
        ordered = self.starts + (2 if rule("shot_timing") == "after-turn" else 1)
        self.moments = np.minimum(ordered, voyages.when)
        #: Whether it set out on each step, and whether it was still on the table at the end.
        self.begun = np.where(courses.steps > 0, (step < courses.steps) & (voyages.leg > 2 * step), step == 0)
        self.lost = voyages.off_table & (rule("table_edge") == "leaves")
        self.ended = self.begun & ~(self.lost & (voyages.when < ordered))
        self.lengths: Floats = np.abs(voyages.sailed.legs.run[1::2])

    @classmethod
    def of(
        cls, table: GameTable, ship: Ship, courses: Courses, starts: Poses, samples: TableSamples | None = None
    ) -> StepResults:
        return cls(Watch(table, ship, samples), courses, Paths(starts, courses.legs(table, ship)), samples)

    @cached_property
    def run_starts(self) -> Poses:
        return self.voyages.sailed.nodes[1:-1:2].ravel()

    @cached_property
    def step_ends(self) -> Poses:
        """Where each step's shots are taken."""
        return self.voyages.sailed.nodes[2 + (self.table.parameters.rule("shot_timing") == "after-turn") :: 2].ravel()

    @cached_property
    def meetings(self) -> Floats:
        """When each move first meets each of `voyages.solids`, and so must roll to evade it; infinite for never."""
        voyages = self.voyages
        met = np.where(voyages.touched, voyages.when, np.inf)
        if voyages.passable:
            np.minimum(met, contacts(self.ship.outline, voyages.sailed, voyages.layout, [voyages.own], False), out=met)
        return met

    @cached_property
    def evades(self) -> Flags:
        """Whether it meets something in each step, or in the turn that ends it."""
        met, voyages = self.meetings[:, None], self.voyages
        legs = np.where(voyages.touched[:, None], voyages.leg, np.floor(met + INSTANT))
        return np.asarray(((legs >= self.starts) & (legs < self.starts + 2)).any(axis=0))

    def has_evaded(self, moments: Floats) -> Flags:
        """Whether it has met something by then. A turn that is blocked from the start comes after the shots."""
        met, voyages = self.meetings.min(axis=0, initial=np.inf), self.voyages
        early = self.table.parameters.rule("shot_timing") == "before-turn"
        in_a_later_turn = early & (met == voyages.when) & (voyages.leg % 2 == 0) & (voyages.leg > 0)
        found: Flags = (met <= moments + INSTANT) & ~in_a_later_turn
        return found

    def windows(self, watch: Watch | None = None) -> Windows:
        return windows(watch or self.watch, self.run_starts, self.lengths.ravel(), self.begun.reshape(1, -1))

    @property
    def invites(self) -> Flags:
        """For each spot, whether a Move Step ends there."""
        found: Flags = (self.ended & (self.courses.steps > 0)).ravel()
        return found
