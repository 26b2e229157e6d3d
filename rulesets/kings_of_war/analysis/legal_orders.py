"""The orders that may come next."""

import numpy as np

from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.model.cards import POSITIONS, Position
from searoom.rulesets.kings_of_war.model.pieces import STEADY, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.legal_moves import candidate_moves
from searoom.rulesets.kings_of_war.play.turns import may_react, may_shoot, next_to_activate, next_winds
from searoom.rulesets.kings_of_war.shooting import closest_enemy
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


def legal_orders(table: GameTable, only: str | None = None) -> list[OrderData]:
    """List a spread of the moves that are open, each shot that is, and the ways to end the turn."""
    if table.over:
        return []
    due = [ship for ship in next_to_activate(table) if only in (None, ship.id)]
    orders: list[OrderData] = []
    for ship in due:
        orders += [{"ship": ship.id, "move": move} for move in candidate_moves(table, ship, (5, 5, 3, 3)).texts()]
    orders += [{"ship": ship.id, "move": "F", "speed": "anchored"} for ship in due if ship.effective_speed == STEADY]
    orders += open_shots(table)
    if not table.whole_game:
        orders.append({"end_turn": True})
    elif not table.waiting:
        orders += [{"end_turn": True, "wind": wind} for wind in next_winds(table)]
    return [order for order in orders if only in (None, order.get("ship"))]


def open_shots(table: GameTable) -> list[OrderData]:
    """List the shots that the last ship to move may still take, and the reactions to it."""
    mover = table.pieces.get(table.just_moved)
    if not (isinstance(mover, Ship) and mover.in_play):
        return []
    pairs = [(mover, p, name) for p in POSITIONS for name in list(closest_enemy.enemies_in_sight(table, mover, p))[:1]]
    watching = Opponents(table, mover).reactions_to(mover.pose.array, np.array([table.took_step]))
    pairs += [(table.ships[i], POSITIONS[p], mover.id) for i, p in zip(watching.firer, watching.position, strict=True)]
    shots = (shot_order(shot_ruling(table, a, position, table.get(b, Ship))) for a, position, b in pairs)
    return [order for order in shots if order]


def shot_order(ruling: ShotRuling) -> OrderData | None:
    """Give the order that takes a shot now, if there is one."""
    table, firer, position, target = ruling.table, ruling.firer, ruling.position, ruling.target
    if table.over or not ruling.dice or position in firer.fired or not enemies(firer, target):
        return None
    order = {"ship": firer.id, "fire": [{"position": position, "target": target.id}]}
    if ruling.conditions.as_she_bears:
        return {**order, "reaction": True}
    bound = firer.crew != "veteran" and closest_enemy.closer_enemy(
        table, closest_enemy.enemies_in_sight(table, firer, position), target.id
    )
    return order if may_shoot(table, firer) and not bound else None


def shot_ruling(table: GameTable, firer: Ship, position: Position, target: Ship) -> ShotRuling:
    """Rule on a shot between ships where they stand, as a reaction if one is open."""
    return ShotRuling(
        table, firer, position, target, ShotConditions(may_react(table, firer, position, target), firer.evaded)
    )
