"""The orders that may come next."""

from dataclasses import replace

from searoom.rulesets.core.movement import MoveOptions, Spacing
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.dystopian_wars.analysis.movement import ShipMovement
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.play.consolidation import action_limit
from searoom.rulesets.dystopian_wars.play.turns import turn_refusal


def legal_orders(table: GameTable, only: str | None = None) -> list[OrderData]:
    """List a spread of the moves of each model that may move, and the orders that end an Activation or a round."""
    able = [ship for ship in table.all(Ship) if only in (None, ship.id) and not turn_refusal(table, ship)]
    ends = [order for order in endings(table) if only in (None, order.get("ship"))]
    return ends + [order for ship in able for order in _moves(table, ship)]


def endings(table: GameTable) -> list[OrderData]:
    """List the orders that end an Activation or a round."""
    orders: list[OrderData] = []
    if (models := table.active_models) and all(model.activated for model in models):
        ending = {"ship": models[0].id, "consolidate": True}
        orders += [ending, *(ending | {"rally": 1 + unused} for unused in range(1, action_limit(models) + 1))]
    if table.all(Ship) and table.side_to_activate is None and not replace(table, active=None).is_over:
        sides = dict.fromkeys(ship.side for ship in table.all(Ship) if ship.side) if table.whole_game else ()
        orders += [{"next_round": True, "first": side} for side in sides] or [{"next_round": True}]
    return orders


def _moves(table: GameTable, ship: Ship) -> list[OrderData]:
    moves = ShipMovement(table, ship).candidates(MoveOptions(spacing=Spacing.COARSE))
    if not ship.interphasing:
        return moves.planned_orders()
    barred = moves.resolve(ship.pose.array).sailing.ends_in_contact
    return [order for order, is_barred in zip(moves.orders(), barred, strict=True) if not is_barred]
