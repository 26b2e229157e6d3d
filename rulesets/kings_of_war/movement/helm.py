"""Plotting a move by dragging its path, with buttons for the speed, the last turn and the shooting."""

from collections.abc import Callable, Sequence

import numpy as np

from searoom.geometry.motion.paths import Legs
from searoom.geometry.plane import Floats
from searoom.rulesets.core.results import OrderData, Preview
from searoom.rulesets.game import Choice
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, STEADY, GameTable, Ship
from searoom.rulesets.kings_of_war.movement import legal_moves
from searoom.rulesets.kings_of_war.movement.legal_moves import Moves
from searoom.rulesets.kings_of_war.movement.preview import preview
from searoom.rulesets.path_moves.helm import PathHelm
from searoom.rulesets.path_moves.notation import Step, read_move

#: How many angles dragging tries at each turn, by the number of steps.
_FINE = (91, 91, 91, 31)
_SWITCHES = {
    "fire_best": ("Fire", "hold", "best shots"),
    "react_all": ("Enemy", "holds", "reacts"),
    "ram": ("Contact", "evade", "ram"),
}


class ShipHelm(PathHelm):
    ship: Ship

    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.table, self.ship = table, ship

    def start(self) -> OrderData:
        steps = min(legal_moves.step_counts(self.ship), key=lambda count: abs(count - self.ship.speed))
        return {"ship": self.ship.id, "move": " ".join("F" * steps)}

    def moves(self, order: OrderData) -> tuple[Legs, Callable[[int], OrderData]]:
        """The turn that ends a move hardly shifts the ship, so where there are others it is left to its buttons."""
        now = self._course(order)
        steps = int(now.steps[0])
        kept = {steps: now.turns[steps, 0]} if steps > 1 else {}
        courses = legal_moves.moves_with_steps(self.table, self.ship, steps, _FINE[steps], kept)
        return courses.legs(self.table, self.ship), lambda i: {**order, "move": courses.only([i]).texts()[0]}

    def choices(self, order: OrderData) -> Sequence[Choice]:
        now, anchoring = self._course(order), "speed" in order
        steps, plain = int(now.steps[0]), {key: value for key, value in order.items() if key != "speed"}
        found = [
            Choice("Speed", SPEEDS[count], self._with(plain, count, now.turns), count == steps and not anchoring)
            for count in legal_moves.step_counts(self.ship)
        ]
        if self.ship.effective_speed == STEADY:
            found.insert(
                0, Choice("Speed", "anchor", self._with(plain, 1, now.turns) | {"speed": "anchored"}, anchoring)
            )
        most = legal_moves.turn_limits(self.table, self.ship, steps)[steps]
        for angle in np.trunc(np.arange(-3, 4) * most * 100 / 3) / 100 if most else ():
            turned = self._with(order, steps, np.where(np.arange(4)[:, None] == steps, angle, now.turns))
            label = str(Step("R" if angle > 0 else "L", abs(angle))) if angle else "0"
            found.append(Choice("Last turn", label, turned, bool(angle == now.turns[steps, 0])))
        for key, (row, off, on) in _SWITCHES.items():
            without = {other: value for other, value in order.items() if other != key}
            found += [
                Choice(row, off, without, not order.get(key)),
                Choice(row, on, without | {key: True}, bool(order.get(key))),
            ]
        return found

    def fan(self, order: OrderData) -> Preview:
        steps = int(self._course(order).steps[0])
        courses = legal_moves.moves_with_steps(self.table, self.ship, steps, legal_moves.PREVIEW_ANGLES[steps])
        choices = {key: value for key, value in order.items() if key in ("speed", *_SWITCHES)}
        return preview(self.table, self.ship, False, courses, choices)

    def _course(self, order: OrderData) -> Moves:
        return legal_moves.check_move(self.table, self.ship, read_move(order["move"]))

    def _with(self, order: OrderData, steps: int, turns: Floats) -> OrderData:
        """With so many steps, and as much of these turns as is then legal."""
        most = np.array(legal_moves.turn_limits(self.table, self.ship, steps))[:, None]
        return {**order, "move": Moves(np.array([steps]), turns.clip(-most, most)).texts()[0]}
