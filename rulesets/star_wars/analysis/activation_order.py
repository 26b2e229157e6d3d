"""Who activates between a ship's maneuver and its next activation."""

from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship
from searoom.rulesets.star_wars.model.state import ROUNDS


def yet_to_act(table: GameTable, craft: Craft) -> bool:
    """Tell whether a piece still has its shots and its move this round. Outside a whole game, every piece does."""
    halfway = table.active == craft.id and craft.activation.step != "moved"
    return not (table.whole_game and craft.activated) or halfway


def is_last_round(table: GameTable) -> bool:
    return table.whole_game and table.round == ROUNDS


def enemy_opens(table: GameTable, ship: Ship) -> bool:
    """Tell whether there is a next round, in which an enemy ship activates before this one can."""
    return table.whole_game and table.first != ship.side and not is_last_round(table)
