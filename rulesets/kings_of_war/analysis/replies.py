"""What the enemy's ships can do between a ship's move and its next activation."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.errors import MissingFigures
from searoom.rulesets.core.movement import MoveOptions, MoveResults, Spacing
from searoom.rulesets.core.replies import EnemyTurn, Replies, ReplyResults
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.analysis.movement import ShipMovement
from searoom.rulesets.kings_of_war.analysis.moves import ShipMoveResults
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.mounts import IS_BROADSIDE
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.move_shots import ROUNDING, may_fire_in_passing
from searoom.rulesets.kings_of_war.movement.step_results import windows_on_runs
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.opponents import unfired
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OpenShots, shot_geometry


def enemy_turn(table: GameTable, ship: Ship) -> EnemyTurn:
    """Say who replies to a ship: each enemy that is yet to activate, or that the wind reaches first next turn."""
    replies, notes = [], []
    for enemy in (other for other in table.ships if enemies(ship, other)):
        try:
            enemy.card.require("movement", "turn", *POSITIONS)
            ship.card.require("class")
        except MissingFigures:
            notes.append(f"The cards lack figures for a reply by {enemy.id}, so none is counted.")
        else:
            replies.append(ShipReplies(table, ship, enemy))
    if replies:
        tried = "A reply tries 3 to 5 angles a turn and one shot in passing a step"
        notes.append(f"{tried}, and fires at this ship even if another is closer.")
    return EnemyTurn(replies, notes=notes)


class ShipReplies(Replies):
    """An enemy ship sails, and fires each position once."""

    def __init__(self, table: GameTable, ship: Ship, enemy: Ship) -> None:
        self.table, self.mover, self.firer = table, ship, enemy
        super().__init__(ship, enemy, ShipMovement(table, enemy).candidates(MoveOptions(spacing=Spacing.COARSE)))

    def orders(self, index: int, rams: bool) -> Sequence[OrderData]:
        return [{**self.moves.order(index), "fire_best": True, **({"ram": True} if rams else {})}]

    def resolve(self, made: MoveResults, tried: Indices, in_full: bool = False) -> ReplyResults:
        poses = made.ends[tried, 0]
        distinct, column = self.distinct(poses, self.moves.movement.stride)
        results = self.answer(self.moves, self.starts(len(distinct)), poses[distinct])
        assert isinstance(results, ShipMoveResults) and isinstance(made, ShipMoveResults)
        shots = self._shots(results, column, poses, made.moves.states[tried])
        if not self.firer.activated:
            # A broadside that reacts to the move has fired, and that damage is counted with the move.
            reactions = made.shots.broadside_damage[:, self.table.sight_blockers.index[self.enemy.id]]
            shots[IS_BROADSIDE] -= np.maximum(reactions[:, None, tried], 0)
            shots[~unfired([self.firer])[:, 0]] = 0
        acts, standing = self._acts(poses), self.enemy.pose
        ends = results.ends[:, column]
        ends = Poses(np.where(acts, ends.at, standing.at), np.where(acts, ends.turn, standing.turn))
        rams = self.rams_ship(results)[:, column] & acts
        unarmed = ReplyResults.unarmed(ends, ~results.off_table[:, column] | ~acts, rams)
        return replace(unarmed, taken=np.where(acts, np.maximum(shots, 0).sum(axis=0), 0.0), acts=acts)

    def _acts(self, poses: Poses) -> Flags:
        """Say whether the enemy activates before the ship next does, from each pose."""
        table = self.table
        if not (table.whole_game and self.firer.activated):
            return np.ones(len(poses), bool)
        downwind = np.array([table.downwind(replace(self.mover, pose=pose)) for pose in poses])
        return np.asarray((table.downwind(self.firer) <= downwind + TOUCH) & (table.turn != table.last_turn))

    def _shots(self, results: ShipMoveResults, column: Indices, poses: Poses, speeds: Indices) -> Floats:
        """Give each position's best shot, at the end of any step or in passing, with shape (4, R, N)."""
        steps, (replies, columns) = results.steps, results.off_table.shape
        best = np.zeros((4, len(steps.ended), replies, len(poses)))
        for firing_from, lengths, counted in (
            (steps.step_ends, None, steps.ended),
            (steps.run_starts, steps.lengths, steps.begun & steps.may_fire_in_passing),
        ):
            step, reply, move = counted.reshape(-1, replies, columns)[..., column].nonzero()
            spot, speed = (step * replies + reply) * columns + column[move], self.moves.states[reply]
            start, run = firing_from.take(spot), None if lengths is None else lengths.take(spot)
            # Replies share their early steps, so each distinct shot is looked at once.
            keys = (start.at + np.pi * start.turn + np.e * speed + 1j * (0 if run is None else run)).round(6)
            _, first, kind = np.unique(keys + 1e5 * move, return_index=True, return_inverse=True)
            shots = self._open_shots(start[first], poses[move[first]], None if run is None else run[first])
            cases = first[shots.spot]
            conditions = ShotConditions(run is not None, firer_speed=speed[cases], target_speed=speeds[move[cases]])
            damage = np.zeros((4, len(first)))
            damage[shots.position, shots.spot] = ShotDice(self.table, shots, conditions).expected_damage
            best[:, step, reply, move] = np.maximum(best[:, step, reply, move], damage[:, kind])
        return np.asarray(best.max(axis=1))

    def _open_shots(self, starts: Poses, targets: Poses, runs: Floats | None) -> OpenShots:
        """Find the enemy's shots from N poses at the ship in N poses, or those in passing on N runs from there."""
        firer, target = (np.array([[self.table.sight_blockers.index[each.id]]]) for each in (self.enemy, self.ship))
        near = shot_geometry(self.table, firer, starts[None], target, targets[None], np.ones((4, 1, 1), bool), runs)
        if runs is not None:
            # There are too many replies to try every point, so only a window that shuts has a shot, from its middle.
            found, opens, closes = windows_on_runs(near, runs)
            shuts = may_fire_in_passing(self.table)[found.position] & (closes < runs[found.spot] - ROUNDING)
            near = found.only(shuts).ahead(np.round((opens + closes)[shuts] / 2 / ROUNDING) * ROUNDING)
        return near.bearing().open_shots()
