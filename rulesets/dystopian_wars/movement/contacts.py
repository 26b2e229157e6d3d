"""The geometry of running into an enemy: the run-up, and where the enemy and the contact are."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.navigation import PlottedMoves
from searoom.rulesets.path_moves.hulls import hull_section, inside_quarter
from searoom.rulesets.path_moves.path_results import PathResults


class Impact(NamedTuple):
    """What a Ram's roll depends on: the distance that earns dice, and whether contact is in the enemy's Fore arc."""

    distance: float
    bow_on: bool


@dataclass(frozen=True, eq=False)
class EnemyContacts:
    """Each time that one of N moves runs into an enemy. Every array here has one entry for each such contact."""

    table: GameTable
    ship: Ship
    plotted: PlottedMoves
    results: PathResults
    #: The enemy's index in `results.solids`, and the index of the move.
    solid: Indices
    move: Indices

    def run_up(self, edition: str) -> Floats:
        plotted = self.plotted if len(self.plotted.legs) == 1 else self.plotted.only(self.move)
        return run_up(self.table, edition, plotted, self.results.when[self.move], self.results.leg[self.move])

    @property
    def pivoting(self) -> Flags:
        return self.plotted.pivoting[self.results.leg[self.move], self.move % len(self.plotted.legs)]

    @property
    def centre_in_fore_arc(self) -> Flags:
        return inside_quarter("front", self.results.ends[self.move].local(self._enemy_poses.at)) >= -TOUCH

    @cached_property
    def contact_in_fore_arc(self) -> Flags:
        return self._in_fore_arc(of_enemy=False)

    @cached_property
    def impacts(self) -> tuple[Impact, ...]:
        bow_on = self._in_fore_arc(of_enemy=True)
        return tuple(map(Impact, self.run_up("4.00").tolist(), bow_on.tolist(), strict=True))

    def _in_fore_arc(self, of_enemy: bool) -> Flags:
        fore = self.touches(True, of_enemy)
        return (
            fore if self.table.parameters.rule("edge_contact") == "any part" else fore & ~self.touches(False, of_enemy)
        )

    def touches(self, front: bool, of_enemy: bool = False) -> Flags:
        """Say whether the contact is on the part of a hull that is in its Fore arc, or on the part outside it.

        The hull is the mover's, or else the enemy's.
        """
        results, touches = self.results, np.zeros(len(self.solid), bool)
        for i in set(self.solid.tolist()):
            these = self.solid == i
            pair = (
                (results.ship.outline, results.ends[self.move[these]]),
                (results.solids[i].outline, self._enemy_poses[these]),
            )
            (hull, poses), (other, other_poses) = pair[::-1] if of_enemy else pair
            parts = hull_section(hull, front).outlines
            stretches = {outline: by[self.move[these]] for outline, by in results.layout.stretches.items()}
            if hull in stretches:
                stretches |= dict.fromkeys(parts, stretches[hull])
            layout = Layout([other], other_poses[None], stretches=stretches)
            for part in parts:
                touches[these] |= clearances(part, poses, layout)[0] <= 2 * TOUCH
        return touches

    @cached_property
    def _enemy_poses(self) -> Poses:
        poses = self.results.layout.poses
        return poses[self.solid, self.move % poses.at.shape[1]]


def run_up(table: GameTable, edition: str, plotted: PlottedMoves, when: Floats, leg: Indices) -> Floats:
    """Give the distance that counts toward a Ram at each of N moments, each on a stated leg.

    The rule book counts all that was moved since any Pivot, and the diary only one straight run forward.
    """
    legs = plotted.legs
    slides_count = edition != "diary" and table.parameters.rule("slide_run_up") == "counts"
    slid = np.abs(legs.run) if slides_count else 0
    covered = np.where(plotted.sliding, slid, legs.run.imag) * legs.shares(when)
    numbers = np.arange(len(covered))[:, None]
    any_turn_restarts = edition == "diary" and table.parameters.rule("diary_run_up") != "any run"
    restarts = legs.angle != 0 if any_turn_restarts else plotted.pivoting
    counts = numbers > np.where(restarts & (numbers <= leg), numbers, -1).max(axis=0)
    covered = np.where(counts, covered, 0)
    return np.asarray(covered.max(axis=0, initial=0) if edition == "diary" else np.abs(covered).sum(axis=0))
