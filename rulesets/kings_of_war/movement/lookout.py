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
from searoom.rulesets.kings_of_war.movement.activation import readied
from searoom.rulesets.kings_of_war.movement.navigation import FAN, Courses, fan_of
from searoom.rulesets.kings_of_war.movement.prospects import Prospects
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting.expected_damage import Conditions, Gunnery
from searoom.rulesets.kings_of_war.shooting.shot_geometry import Volleys
from searoom.rulesets.path_moves.lookout import every_pairing, reach_of

#: How many angles are tried at each turn of a later move, by the number of steps.
_LATER = (7, 7, 5, 3)


class ShipLookout(Lookout):
    offers = frozenset({"damage", "no-reaction"})
    pace = (100_000, 25_000)
    resolution = (
        f"Each turn was tried at {FAN[1]} angles in a move of one step, {FAN[2]} in two and {FAN[3]} in three. "
        "Damage taken is from reactions only."
    )
    later_resolution = f"Later moves try {_LATER[3]} to {_LATER[1]} angles a turn, and every enemy may react to them."

    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.ships = [other.id for other in table.ships]
        self.own = table.screens.index[ship.id]
        fresh = table.with_pieces(*(replace(other, activated=False, fired=frozenset()) for other in table.ships))
        self._tables = {True: table.with_pieces(readied(ship)), False: fresh}
        self._fans: dict[int, Courses] = {}
        # Each turn may also swing the centre about a corner.
        self.stride = FULL * ship.card.movement + (1 + 2 * FULL) * ship.outline.radius
        self.gun_range = float(table.mounts.fields.reach[:, self.own].max()) + ship.outline.radius

    def _fan(self, state: int) -> Courses:
        if state not in self._fans:
            table = self._tables[state == NOW]
            ship = table.ships[self.own]
            self._fans[state] = (
                fan_of(table, ship) if state == NOW else fan_of(table, replace(ship, speed=state), _LATER)
            )
        return self._fans[state]

    def _cruise(self, state: int, starts: Poses, moves: Indices) -> StepResults:
        table = self._tables[state == NOW]
        return StepResults.of(table, table.ships[self.own], self._fan(state).only(moves), starts)

    def orders(self, state: int) -> Sequence[OrderData]:
        return [{"ship": self.ships[self.own], "move": move, "fire_best": True} for move in self._fan(state).texts()]

    def reach(self, state: int, starts: Poses) -> Reach:
        speeds = self._fan(state).steps
        moves, poses = every_pairing(len(speeds), starts)
        voyages = self._cruise(state, poses, moves).voyages
        return reach_of(voyages, self.ships, speeds, voyages.struck, voyages.collided)

    def exchange(self, state: int, starts: Poses, moves: Indices, ends: Poses) -> Exchange:
        prospects = Prospects(self._cruise(state, starts, moves))
        no_doubles = np.zeros((len(self.ships), len(ends)), bool)
        return Exchange(prospects.given, prospects.taken, no_doubles, (prospects.threats >= 0).sum(axis=0))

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
        volleys = Volleys(spot, own, position, own, distance, own < 0)
        best = np.zeros(len(points))
        np.maximum.at(best, spot, Gunnery(pair, volleys, Conditions(target_speed=BATTLE)).expected)
        return best
