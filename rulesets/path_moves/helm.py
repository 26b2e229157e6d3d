"""Plotting a move by dragging a path."""

from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.plane import Flags, Floats, Points
from searoom.geometry.pose import Pose
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece
from searoom.rulesets.game import Helm

#: Millimetres of distance that a degree of turn is worth, so that of two moves to one spot the straighter wins.
_TURN_COST = 0.01


class PathHelm(Helm):
    """Follows the pointer with the nearest of many legal moves."""

    ship: Piece

    @abstractmethod
    def moves(self, order: OrderData) -> tuple[Legs, Callable[[int], OrderData]]:
        """The moves that are open with this order's choices, finely spaced, and a way to get the order for each."""

    def toward(self, order: OrderData, point: complex) -> OrderData:
        legs, order_for = self.moves(order)
        return order_for(self.nearest(legs, point))

    def nearest(self, legs: Legs, point: complex, among: Flags | bool = True) -> int:
        ends, turning = _ends(legs)
        return int(np.where(among, np.abs(ends - self.ship.pose.local(point)) + _TURN_COST * turning, np.inf).argmin())


@lru_cache(maxsize=32)
def _ends(legs: Legs) -> tuple[Points, Floats]:
    """Where each move ends in the ship's frame, and how much it turns."""
    return Paths(Pose(0j).array, legs).ends.at, np.abs(legs.angle).sum(axis=0)
