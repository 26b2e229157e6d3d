"""The moves open to a ship, and the buttons for its speed, its last turn and its shooting."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from searoom.geometry.plane import Floats
from searoom.rulesets.core.movement import (
    NOW,
    Choice,
    Foresight,
    Movement,
    MoveOptions,
    Spacing,
)
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.analysis.moves import ShipMoves
from searoom.rulesets.kings_of_war.analysis.volleys import MoveVolleys, without_shots
from searoom.rulesets.kings_of_war.model.pieces import FULL, SPEEDS, STEADY, GameTable, Ship
from searoom.rulesets.kings_of_war.movement import legal_moves
from searoom.rulesets.kings_of_war.movement.evading import Evasion
from searoom.rulesets.kings_of_war.movement.legal_moves import PREVIEW_ANGLES, Moves, candidate_moves
from searoom.rulesets.path_moves.notation import MoveWord, read_move

#: How many angles are tried at each turn, by the number of steps: while dragging, in later moves and in replies.
_FINE_ANGLES, _LATER_ANGLES, _COARSE_ANGLES = (91, 91, 91, 31), (7, 7, 5, 3), (5, 5, 3, 3)
#: For each yes-or-no key of an order: the list that it replaces, its row of buttons, and their labels.
_SWITCHES = {
    "fire_best": ("fire", "Fire", "hold", "best shots"),
    "react_all": ("react", "Enemy", "holds", "reacts"),
}
#: The keys that state shots at points of one path, and so are dropped when the path changes.
_ON_THIS_PATH = ("fire", "react")
#: The keys that each button for meeting another ship gives an order.
_ON_CONTACT: dict[str, OrderData] = {
    "roll": {},
    "evades": {"evade": True},
    "fails": {"evade": False},
    "ram": {"ram": True},
}


class ShipMovement(Movement[GameTable, Ship]):
    """The moves of one ship."""

    fires_on_the_move = True
    continuous = True
    foresight = Foresight(
        goals=frozenset({"damage", "no-reaction"}),
        exchanges_per_second=25_000,
        first_gaps=f"Each turn was tried at {PREVIEW_ANGLES[1]} angles in a move of one step, "
        f"{PREVIEW_ANGLES[2]} in two and {PREVIEW_ANGLES[3]} in three.",
        later_gaps=f"Later moves try {_LATER_ANGLES[3]} to {_LATER_ANGLES[1]} angles a turn, "
        "and every enemy may react to them.",
    )

    @property
    def stride(self) -> float:
        # Each turn may also swing the centre about a corner.
        return FULL * self.piece.card.movement + (1 + 2 * FULL) * self.piece.outline.radius

    def candidates(self, options: MoveOptions) -> ShipMoves:
        table, ship = self.table, self.piece
        ship.card.require("movement", "turn")
        if options.like:
            return self._moves_like(options.like, options.spacing)
        if options.state == NOW:
            angles = _COARSE_ANGLES if options.spacing is Spacing.COARSE else PREVIEW_ANGLES
            return ShipMoves(self, table, candidate_moves(table, ship, angles))
        next_turn = table.with_pieces(*(replace(other, activated=False, fired=frozenset()) for other in table.ships))
        return ShipMoves(self, next_turn, candidate_moves(table, replace(ship, speed=options.state), _LATER_ANGLES))

    def _moves_like(self, order: OrderData, spacing: Spacing) -> ShipMoves:
        plotted = self._course(order)
        steps, dragging = int(plotted.steps[0]), spacing is Spacing.FINE
        # The last turn hardly shifts the ship, so where there are others, dragging leaves it to its buttons.
        kept = {steps: plotted.turns[steps, 0]} if dragging and steps > 1 else {}
        angles = (_FINE_ANGLES if dragging else PREVIEW_ANGLES)[steps]
        moves = legal_moves.moves_with_steps(self.table, self.piece, steps, angles, kept)
        evasion = Evasion(self.table, self.piece, order.get("ram") is True, order.get("evade") is True)
        return ShipMoves(
            self,
            self.table,
            moves,
            {k: value for k, value in order.items() if k not in ("move", *_ON_THIS_PATH)},
            evasion,
        )

    def start(self) -> OrderData:
        steps = min(legal_moves.step_counts(self.piece), key=lambda count: abs(count - self.piece.speed))
        return {"ship": self.piece.id, "move": " ".join("F" * steps)}

    def choices(self, order: OrderData) -> Sequence[Choice]:
        now, anchoring = self._course(order), "speed" in order
        steps, plain = int(now.steps[0]), {key: value for key, value in order.items() if key != "speed"}
        found = [
            Choice("Speed", SPEEDS[count], self._with(plain, count, now.turns), count == steps and not anchoring)
            for count in legal_moves.step_counts(self.piece)
        ]
        if self.piece.effective_speed == STEADY:
            found.insert(
                0, Choice("Speed", "anchor", self._with(plain, 1, now.turns) | {"speed": "anchored"}, anchoring)
            )
        most = legal_moves.turn_limits(self.table, self.piece, steps)[steps]
        for angle in np.trunc(np.arange(-3, 4) * most * 100 / 3) / 100 if most else ():
            turned = self._with(order, steps, np.where(np.arange(4)[:, None] == steps, angle, now.turns))
            label = str(MoveWord("R" if angle > 0 else "L", abs(angle))) if angle else "0"
            found.append(Choice("Last turn", label, turned, bool(angle == now.turns[steps, 0])))
        for key, (listed, row, off, on) in _SWITCHES.items():
            without = {other: value for other, value in order.items() if other not in (key, listed)}
            found += [
                Choice(row, off, without, not (order.get(key) or order.get(listed))),
                Choice(row, on, without | {key: True}, bool(order.get(key))),
            ]
        contact = {key: order[key] for key in ("evade", "ram") if key in order}
        rest = {key: value for key, value in order.items() if key not in contact}
        return found + [
            Choice("Contact", label, {**rest, **keys}, keys == contact) for label, keys in _ON_CONTACT.items()
        ]

    def volleys(self, order: OrderData) -> MoveVolleys:
        return MoveVolleys(self.table, self.piece, order)

    def without_shots(self, order: OrderData) -> OrderData:
        return without_shots(order)

    def _course(self, order: OrderData) -> Moves:
        return legal_moves.check_move(self.table, self.piece, read_move(order["move"]), Waiver(order.get("allow")))

    def _with(self, order: OrderData, steps: int, turns: Floats) -> OrderData:
        """Give an order so many steps, and as much of these turns as is then legal."""
        most = np.array(legal_moves.turn_limits(self.table, self.piece, steps))[:, None]
        kept = {key: value for key, value in order.items() if key not in _ON_THIS_PATH}
        return {**kept, "move": Moves(np.array([steps]), turns.clip(-most, most)).texts()[0]}
