"""Whose turn it is, and the orders other than moves, in the rule book's words."""

from collections.abc import Sequence

from searoom.rulesets.core.names import counted
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.turn_prompts import OrderOffer, TurnPrompt, Turns
from searoom.rulesets.dystopian_wars.analysis.legal_orders import endings
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.play.turns import turn_refusal


class GameTurns(Turns[GameTable]):
    """The round, in which the sides take turns to activate a unit."""

    def prompt(self) -> TurnPrompt | None:
        table = self.table
        if not table.whole_game:
            return None
        if models := table.active_models:
            if left := tuple(model.id for model in models if not model.activated):
                return TurnPrompt(f"{models[0].unit} has {counted(len(left), 'model')} to move", models[0].side, left)
            return TurnPrompt(f"{models[0].unit} takes its Actions, and consolidates", models[0].side)
        if side := table.side_to_activate:
            due = tuple(ship.id for ship in table.all(Ship) if not turn_refusal(table, ship))
            return TurnPrompt(f"{side} activates a unit", side, due)
        return TurnPrompt("The game is over" if table.is_over else "Every unit has activated")

    def offers(self, piece: Piece | None) -> Sequence[OrderOffer]:
        if piece is None:
            return [_ending_offer(order) for order in endings(self.table)]
        if not isinstance(piece, Ship):
            return ()
        form = {"record": {"damage": 0, "disorder": 0, "criticals": [], "repaired": [], "destroyed": False}}
        order = {"ship": piece.id, "record": {}}
        return [OrderOffer("Gunnery", "Record damage to it", order, form=form, rare=not self.table.whole_game)]


def _ending_offer(order: OrderData) -> OrderOffer:
    if "consolidate" in order:
        unused = order.get("rally", 1) - 1
        return OrderOffer("Consolidate", f"With {counted(unused, 'unused Action')}", order)
    label = f"{order['first']} has the Initiative" if "first" in order else "Begin the next round"
    return OrderOffer("Next round", label, order)
