"""Plotting a move by dragging a path."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from geometry.sweep_paths import Legs, Paths
from rulesets.core.game import Helm
from rulesets.core.results import OrderData
from rulesets.core.table import Piece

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
        ends = Paths(self.ship.pose.array, legs).ends.at
        return order_for(int((np.abs(ends - point) + _TURN_COST * np.abs(legs.angle).sum(axis=0)).argmin()))
