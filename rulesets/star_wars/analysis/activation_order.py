"""Who activates between a ship's maneuver and its next activation."""

from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship
from searoom.rulesets.star_wars.model.state import ROUNDS


def yet_to_act(table: GameTable, craft: Craft) -> bool:
    """Tell whether a piece still has its shots and its move this round. Outside a whole game, every piece does."""
    halfway = table.active == craft.id and craft.activation.step != "moved"
    return not (table.whole_game and craft.activated) or halfway


def is_last_round(table: GameTable) -> bool:
    return table.whole_game and table.round == ROUNDS


def early_enemies(table: GameTable, ship: Ship) -> int:
    """Count the enemy's turns in the next round before a ship activates, if it keeps its place in its side's order."""
    if not table.whole_game or is_last_round(table):
        return 0
    before = sum(other.activated for other in table.ships_of(ship.side) if other.id != ship.id)
    return min(before + (table.first != ship.side), len(table.ships_of(table.opponent(ship.side))))
