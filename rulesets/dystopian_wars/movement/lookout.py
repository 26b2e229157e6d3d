"""Looking ahead, for the planner."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.pose import Poses
from searoom.rulesets.core.lookout import NOW, Lookout, Reach
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.fan import COARSE, USUAL, Fan, fan_of, open_ways
from searoom.rulesets.dystopian_wars.movement.preview import preview
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.path_moves.lookout import every_pairing, reach_of


class ShipLookout(Lookout):
    pace = (60_000, 10_000_000)

    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.table, self.ship = table, ship
        self.ships = [other.id for other in table.all(Ship)]
        self.resolution = f"Moves were tried {USUAL.text(table)}, with one Come About and no Emergency Manoeuvre."
        self.later_resolution = f"Later moves were tried {COARSE.text(table)}."
        ways = open_ways(table, ship).values()
        # Each turn about the hull's edge carries the centre a little further.
        swing = max(w.turn_limit * np.radians(w.segment_angle) * max(map(abs, w.pivots)) for w in ways)
        self.stride = max(w.most for w in ways) + swing + ship.outline.radius + table.parameters["treacherous_rim"]

    def orders(self, state: int) -> Sequence[OrderData]:
        fan = self._fan(state)
        if state == NOW:
            return [course.order for course in preview(self.table, self.ship, fan).courses]
        return [fan.order(self.ship, i, move) for i, move in enumerate(fan.moves)]

    def reach(self, state: int, starts: Poses) -> Reach:
        fan = self._fan(state)
        move, each = every_pairing(len(fan), starts)
        moves = SailingResults.of(self.table, self.ship, fan.plotted.only(move), each)
        states, harmed = np.zeros(len(fan), np.intp), np.asarray(moves.touches_hazard.any(axis=0))
        return reach_of(moves.path_results, self.ships, states, moves.struck, moves.rams >= 0, harmed)

    def _fan(self, state: int) -> Fan:
        return fan_of(self.table, self.ship, USUAL if state == NOW else COARSE)
