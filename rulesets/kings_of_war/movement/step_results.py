"""N moves of one ship: where each step ends, what bears on the way, and who may react.

A ruling, a preview and the odds all come through here. Arrays by step have shape (K, N), and a spot is an index
into one that is flattened. A ship that takes no step has one of no length, after its turn, in which to shoot.
A moment counts the legs of a move, as `Moves` describes.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.sweep import INSTANT, first_contacts
from searoom.geometry.motion.paths import Paths
from searoom.geometry.plane import Flags, Floats
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.kings_of_war.model.pieces import GameTable
from searoom.rulesets.kings_of_war.movement.evading import Evasion, sail_evading
from searoom.rulesets.kings_of_war.movement.legal_moves import Moves
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.kings_of_war.shooting.shot_geometry import ShotGeometry
from searoom.rulesets.path_moves.path_results import paths_of


class Windows(NamedTuple):
    """Firing windows, each within one straight run. All is measured from the start of that run."""

    geometry: ShotGeometry
    opens: Floats
    closes: Floats


def windows(opponents: Opponents, starts: Poses, lengths: Floats, positions: Flags) -> Windows:
    """Find where on each straight run each position bears on each enemy."""
    return windows_on_runs(opponents.targets_from(starts, positions, lengths), lengths)


def windows_on_runs(near: ShotGeometry, lengths: Floats) -> Windows:
    """Keep the shots that bear somewhere on their runs, and say where."""
    opens, closes = near.windows()
    opens, closes = np.maximum(opens, 0), np.minimum(closes, lengths[near.spot])
    found = opens <= closes
    return Windows(near.only(found), opens[found], closes[found])


class StepResults:
    """The steps of N moves. If a ship sinks during the move, `remaining` is the table without it."""

    def __init__(
        self,
        opponents: Opponents,
        moves: Moves,
        paths: Paths,
        evasion: Evasion,
        samples: TableSamples | None = None,
        remaining: GameTable | None = None,
    ) -> None:
        self.opponents, self.table, self.ship, self.moves = opponents, opponents.table, opponents.ship, moves
        rule = self.table.parameters.rule
        self.evasion = evasion
        sailed = self.path_results = sail_evading(remaining or self.table, evasion, paths, samples)
        step = np.arange(len(paths.legs.run) // 2)[:, None]
        #: The moments at which each step starts, and at which its shots are taken.
        self.starts = 2 * step + np.ones_like(sailed.when)
        self._legs_to_shots = 2 if rule("shot_timing") == "after-turn" else 1
        ordered = self.starts + self._legs_to_shots
        self.moments = np.minimum(ordered, sailed.when)
        #: Whether it set out on each step, and whether it was still on the table at the end.
        self.begun = np.where(moves.steps > 0, (step < moves.steps) & (sailed.leg > 2 * step), step == 0)
        self.lost = sailed.off_table & (rule("table_edge") == "leaves")
        self.ended = self.begun & ~(self.lost & (sailed.when < ordered))
        self.lengths: Floats = np.abs(sailed.paths_sailed.legs.run[1::2])

    @classmethod
    def of(cls, evasion: Evasion, moves: Moves, starts: Poses, samples: TableSamples | None = None) -> StepResults:
        table, ship = evasion.table, evasion.ship
        return cls(
            Opponents(table, ship, samples),
            moves,
            paths_of(ship, starts, moves.legs(table, ship), samples),
            evasion,
            samples,
        )

    @cached_property
    def run_starts(self) -> Poses:
        """Where each step's straight run starts."""
        return self.path_results.paths_sailed.nodes[1:-1:2].ravel()

    @cached_property
    def step_ends(self) -> Poses:
        """Where each step's shots are taken."""
        return self.path_results.paths_sailed.nodes[1 + self._legs_to_shots :: 2].ravel()

    @cached_property
    def contact_moments(self) -> Floats:
        """When each move first meets each solid piece, and so must roll to evade it; infinite for never."""
        sailed = self.path_results
        met = np.where(sailed.touched, sailed.when, np.inf)
        if sailed.passable:
            passing = first_contacts(self.ship.outline, sailed.paths_sailed, sailed.layout, [sailed.own], False)
            np.minimum(met, passing, out=met)
        return met

    @cached_property
    def evades(self) -> Flags:
        """Whether it meets something in each step, or in the turn that ends it."""
        met, sailed = self.contact_moments[:, None], self.path_results
        legs = np.where(met == sailed.when, sailed.leg, np.floor(met + INSTANT))
        return np.asarray(((legs >= self.starts) & (legs < self.starts + 2)).any(axis=0))

    @property
    def may_fire_in_passing(self) -> Flags:
        """Whether it may Fire as She Bears in each step, which evading bars, and ramming may."""
        return ~self.evades | (self.evasion.ram and self.table.parameters.rule("as_she_bears_ramming") == "allowed")

    def has_evaded(self, moments: Floats) -> Flags:
        """Say whether it has tried to evade by then. A turn that is blocked from the start comes after the shots."""
        met, sailed = self.contact_moments.min(axis=0, initial=np.inf), self.path_results
        early = self.table.parameters.rule("shot_timing") == "before-turn"
        in_a_later_turn = early & (met == sailed.when) & (sailed.leg % 2 == 0) & (sailed.leg > 0)
        return np.asarray((met <= moments + INSTANT) & ~in_a_later_turn & (not self.evasion.ram))

    def windows(self) -> Windows:
        return windows(self.opponents, self.run_starts, self.lengths.ravel(), self.begun.reshape(1, -1))

    @property
    def invites_reaction(self) -> Flags:
        """For each spot, whether a Move Step ends there."""
        return np.ravel(self.ended & (self.moves.steps > 0))
