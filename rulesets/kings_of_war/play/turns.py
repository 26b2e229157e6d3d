"""Who may act now. Ships activate as the wind reaches them, and fire only at set moments."""

from collections.abc import Sequence

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, Position
from searoom.rulesets.kings_of_war.model.pieces import WINDS, GameTable, Ship


def next_to_activate(table: GameTable) -> Sequence[Ship]:
    """List the ships that may activate now. In a whole game, several only if the wind reaches them together."""
    if not table.whole_game:
        return table.ships
    return [s for s in table.waiting if table.downwind(s) <= table.downwind(table.waiting[0]) + TOUCH]


def next_winds(table: GameTable) -> list[str]:
    """The wind stays, or shifts one step either way."""
    return [WINDS[(WINDS.index(table.wind) + shift) % 8] for shift in (0, -1, 1)] if table.wind else list(WINDS)


def may_react(table: GameTable, firer: Ship, position: Position, target: Ship) -> bool:
    """Say whether `target` has just ended a step where it lies, and this is a broadside that could answer."""
    stepped = table.just_moved == target.id and table.took_step
    return stepped and not firer.activated and position in BROADSIDES and enemies(firer, target)


def may_shoot(table: GameTable, ship: Ship) -> bool:
    """Say whether a ship may fire from where it lies, outside a move."""
    return not table.whole_game or (table.just_moved == ship.id and not table.enemy_reacted)
