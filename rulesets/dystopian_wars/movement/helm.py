"""Plotting a move by dragging: the pointer sets the turn and the length, and buttons set the rest."""

from collections.abc import Callable, Sequence

from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.results import OrderData, Preview
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.model.orders import read_written_move
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.fan import FINE, USUAL, fan_of, leads, open_ways
from searoom.rulesets.dystopian_wars.movement.navigation import check_move
from searoom.rulesets.dystopian_wars.movement.preview import preview
from searoom.rulesets.game import Choice
from searoom.rulesets.path_moves.helm import PathHelm

LABELS = {"ahead": "ahead", "pivot": "Pivot", "boost": "boost", "astern": "reverse"}


class ShipHelm(PathHelm):
    ship: Ship

    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.table, self.ship, self.ways = table, ship, open_ways(table, ship)

    def start(self) -> OrderData:
        return self._straight("ahead", {})

    def moves(self, order: OrderData) -> tuple[Legs, Callable[[int], OrderData]]:
        return self._moves(*self._read(order), order)

    def choices(self, order: OrderData) -> Sequence[Choice]:
        way, lead = self._read(order)
        choices = [
            Choice("Sail", LABELS[name], order if name == way else self._straight(name, order), name == way)
            for name in self.ways
        ]
        if lead is not None:
            course = check_move(self.table, self.ship, read_written_move(order["move"]), order.get("emergency", 0))
            end = Paths(self.ship.pose.array, course.plotted.legs).ends.pose(0).at
            for other in leads(way, self.ways[way], INCH).tolist()[:8]:
                chosen = abs(other - lead) <= TOUCH
                turned = order if chosen else self._nearest(way, other, order, end)
                choices.append(Choice("Turn after", f"{INCHES.number(other):g}", turned, chosen))
        plain = {key: value for key, value in order.items() if key != "ram"}
        return [
            *choices,
            Choice("On contact", "collide", plain, not order.get("ram")),
            Choice("On contact", "ram", plain | {"ram": True}, bool(order.get("ram"))),
        ]

    def fan(self, order: OrderData) -> Preview:
        return preview(self.table, self.ship, fan_of(self.table, self.ship, USUAL, self._read(order)[0]))

    def _read(self, order: OrderData) -> tuple[str, float | None]:
        """Its way of sailing, and the run before its first turn."""
        steps, boost = read_written_move(order["move"])
        letters = {step.letter[0] for step in steps}
        way = "boost" if boost else "astern" if "B" in letters else "pivot" if "P" in letters else "ahead"
        if not any(step.is_turn for step in steps) or (way == "astern" and "P" in letters):
            return way, None
        return way, 0.0 if steps[0].is_turn else steps[0].amount

    def _moves(self, way: str, lead: float | None, order: OrderData) -> tuple[Legs, Callable[[int], OrderData]]:
        if lead is None:
            lead = next(iter(leads(way, self.ways[way], INCH).tolist()), self.ways[way].most + INCH)
        fan = fan_of(self.table, self.ship, FINE, way, lead)
        return fan.plotted.legs, lambda i: fan.order(self.ship, i) | ({"ram": True} if order.get("ram") else {})

    def _nearest(self, way: str, lead: float, order: OrderData, point: complex) -> OrderData:
        """The move that turns after `lead` and ends nearest to a point."""
        legs, order_for = self._moves(way, lead, order)
        return order_for(self.nearest(legs, point, abs(legs.angle).sum(axis=0) > 0))

    def _straight(self, way: str, order: OrderData) -> OrderData:
        legs, order_for = self._moves(way, None, order)
        allowed = self.ways[way]
        return order_for(self.nearest(legs, self.ship.pose.place((-1j if allowed.astern else 1j) * allowed.most)))
