"""Looking ahead for a ship. Its state is its speed level."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from searoom.geometry.plane import Floats, Indices, Points
from searoom.geometry.pose import Poses
from searoom.geometry.sight.fields import may_reach
from searoom.rulesets.core.lookout import NOW, Exchange, Lookout, Reach
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.kings_of_war.model.pieces import BATTLE, FULL, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.activation import reset_for_move
from searoom.rulesets.kings_of_war.movement.legal_moves import PREVIEW_ANGLES, Moves, candidate_moves
from searoom.rulesets.kings_of_war.movement.move_shots import MoveShots
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OpenShots
from searoom.rulesets.path_moves.lookout import every_pairing, reach_of

#: How many angles are tried at each turn of a later move, by the number of steps.
_LATER = (7, 7, 5, 3)


class ShipLookout(Lookout):
    offers = frozenset({"damage", "no-reaction"})
    pace = (100_000, 25_000)
    resolution = (
        f"Each turn was tried at {PREVIEW_ANGLES[1]} angles in a move of one step, "
        f"{PREVIEW_ANGLES[2]} in two and {PREVIEW_ANGLES[3]} in three. "
        "Damage taken is from reactions only."
    )
    later_resolution = f"Later moves try {_LATER[3]} to {_LATER[1]} angles a turn, and every enemy may react to them."

    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.ships = [other.id for other in table.ships]
        self.own = table.sight_blockers.index[ship.id]
        fresh = table.with_pieces(*(replace(other, activated=False, fired=frozenset()) for other in table.ships))
        self._tables = {True: table.with_pieces(reset_for_move(ship)), False: fresh}
        self._fans: dict[int, Moves] = {}
        # Each turn may also swing the centre about a corner.
        self.stride = FULL * ship.card.movement + (1 + 2 * FULL) * ship.outline.radius
        self.gun_range = float(table.mounts.fields.reach[:, self.own].max()) + ship.outline.radius

    def _fan(self, state: int) -> Moves:
        if state not in self._fans:
            table = self._tables[state == NOW]
            ship = table.ships[self.own]
            self._fans[state] = (
                candidate_moves(table, ship)
                if state == NOW
                else candidate_moves(table, replace(ship, speed=state), _LATER)
            )
        return self._fans[state]

    def _results(self, state: int, starts: Poses, moves: Indices) -> StepResults:
        table = self._tables[state == NOW]
        return StepResults.of(table, table.ships[self.own], self._fan(state).only(moves), starts)

    def orders(self, state: int) -> Sequence[OrderData]:
        return [{"ship": self.ships[self.own], "move": move, "fire_best": True} for move in self._fan(state).texts()]

    def reach(self, state: int, starts: Poses) -> Reach:
        speeds = self._fan(state).steps
        moves, poses = every_pairing(len(speeds), starts)
        path_results = self._results(state, poses, moves).path_results
        return reach_of(path_results, self.ships, speeds, path_results.struck, path_results.collided)

    def exchange(self, state: int, starts: Poses, moves: Indices, ends: Poses) -> Exchange:
        move_shots = MoveShots(self._results(state, starts, moves))
        no_doubles = np.zeros((len(self.ships), len(ends)), bool)
        return Exchange(
            move_shots.damage_given, move_shots.damage_taken, no_doubles, (move_shots.reaction_damage >= 0).sum(axis=0)
        )

    def damage_at(self, points: Points) -> Floats:
        """Against a Medium ship at Battle Speed."""
        table = self._tables[True]
        ship = table.ships[self.own]
        pair = table.with_pieces(replace(ship, card=replace(ship.card, size_class="medium")))
        fields = table.mounts.fields.only((slice(None), [self.own]))
        local = table.mounts.frames[:, [self.own]].local(points)
        position, spot = may_reach(fields, local, np.zeros(1)).nonzero()
        local, own = local[position, spot], np.full(len(spot), self.own)
        distance = np.hypot(np.maximum(np.abs(local.real) - fields.half[position, 0], 0), local.imag)
        volleys = OpenShots(spot, own, position, own, distance, own < 0)
        best = np.zeros(len(points))
        np.maximum.at(best, spot, ShotDice(pair, volleys, ShotConditions(target_speed=BATTLE)).expected_damage)
        return best
