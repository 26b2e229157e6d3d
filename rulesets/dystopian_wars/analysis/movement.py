"""The moves open to a ship. While it is dragged, the pointer sets the turn and the length, and buttons the rest."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from searoom.geometry.motion.paths import Paths
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.movement import (
    NOW,
    Choice,
    Foresight,
    Movement,
    MoveOptions,
    Spacing,
)
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.analysis.moves import ShipMoves
from searoom.rulesets.dystopian_wars.model.orders import read_written_move
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.fan import GRIDS, fan_of, leads, open_ways
from searoom.rulesets.dystopian_wars.movement.navigation import Limits, check_move

_LABELS = {"ahead": "ahead", "pivot": "Pivot", "boost": "boost", "astern": "reverse"}


class ShipMovement(Movement[GameTable, Ship]):
    """The moves of one ship."""

    @cached_property
    def ways(self) -> dict[str, Limits]:
        """The limits of each way in which it can sail."""
        return open_ways(self.table, self.piece)

    @property
    def stride(self) -> float:
        ways = self.ways.values()
        # Each turn about the hull's edge carries the centre a little further.
        swing = max(way.turn_limit * math.radians(way.segment_angle) * max(map(abs, way.pivots)) for way in ways)
        run = max(way.most for way in ways)
        return run + swing + self.piece.outline.radius + self.table.parameters["treacherous_rim"]

    @property
    def foresight(self) -> Foresight:
        usual, coarse = GRIDS[Spacing.USUAL].text(self.table), GRIDS[Spacing.COARSE].text(self.table)
        return Foresight(
            moves_per_second=60_000,
            first_gaps=f"Moves were tried {usual}, with one Come About and no Emergency Manoeuvre.",
            later_gaps=f"Later moves were tried {coarse}.",
        )

    def candidates(self, options: MoveOptions) -> ShipMoves:
        now = options.state == NOW
        way, lead = _way_and_lead(options.like) if options.like else (None, None)
        if way and options.like and options.spacing is Spacing.FINE:
            return self._fine_moves(way, lead, options.like)
        grid = GRIDS[options.spacing if now else Spacing.COARSE]
        return ShipMoves(self, fan_of(self.table, self.piece, grid, way), now=now)

    def start(self) -> OrderData:
        return self._straight("ahead", {})

    def choices(self, order: OrderData) -> Sequence[Choice]:
        way, lead = _way_and_lead(order)
        choices = [
            Choice("Sail", _LABELS[name], order if name == way else self._straight(name, order), name == way)
            for name in self.ways
        ]
        if lead is not None:
            course = check_move(self.table, self.piece, read_written_move(order["move"]), order.get("emergency", 0))
            end = Paths(Pose(0j).array, course.plotted.legs).ends.pose(0).at
            for other in leads(way, self.ways[way], INCH).tolist()[:8]:
                chosen = abs(other - lead) <= TOUCH
                turned = order if chosen else self._turning(way, other, order, end)
                choices.append(Choice("Turn after", f"{INCHES.number(other):g}", turned, chosen))
        plain = {key: value for key, value in order.items() if key != "ram"}
        return [
            *choices,
            Choice("On contact", "collide", plain, not order.get("ram")),
            Choice("On contact", "ram", plain | {"ram": True}, bool(order.get("ram"))),
        ]

    def _fine_moves(self, way: str, lead: float | None, order: OrderData) -> ShipMoves:
        """List finely spaced moves that turn after a run of `lead`, or else as early as they can."""
        if lead is None:
            lead = next(iter(leads(way, self.ways[way], INCH).tolist()), self.ways[way].most + INCH)
        fan = fan_of(self.table, self.piece, GRIDS[Spacing.FINE], way, lead)
        return ShipMoves(self, fan, {"ram": True} if order.get("ram") else None)

    def _turning(self, way: str, lead: float, order: OrderData, point: complex) -> OrderData:
        """Give the move that turns after `lead` and ends nearest to a point in the ship's frame."""
        moves = self._fine_moves(way, lead, order)
        turns = moves.legs.angle.any(axis=0)
        return moves.order(int(np.where(turns, moves.misses(point), np.inf).argmin()))

    def _straight(self, way: str, order: OrderData) -> OrderData:
        limits = self.ways[way]
        return self._fine_moves(way, None, order).nearest((-1j if limits.astern else 1j) * limits.most)


def _way_and_lead(order: OrderData) -> tuple[str, float | None]:
    """Give an order's way of sailing, and its run before its first turn."""
    steps, boost = read_written_move(order["move"])
    letters = {step.letter[0] for step in steps}
    way = "boost" if boost else "astern" if "B" in letters else "pivot" if "P" in letters else "ahead"
    if not any(step.is_turn for step in steps) or (way == "astern" and "P" in letters):
        return way, None
    return way, 0.0 if steps[0].is_turn else steps[0].amount
