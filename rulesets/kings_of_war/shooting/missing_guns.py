"""Guns that the file does not give, and that could matter to a ship's move."""

from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, POSITIONS, WEAPONS, Position
from searoom.rulesets.kings_of_war.model.pieces import FULL, GameTable, Ship


def missing_guns(table: GameTable, mover: Ship) -> dict[Ship, list[Position]]:
    """List the mover's missing positions if an enemy may come into range, and those enemies' that could react."""
    if not any(ship.card.missing for ship in table.ships):
        return {}
    reach = max(table.parameters[f"{weapon}_range"] for weapon in WEAPONS)
    reach += FULL * mover.card.movement + 2 * (1 + FULL) * mover.outline.radius
    near = [s for s in table.ships if enemies(mover, s) and abs(s.pose.at - mover.pose.at) <= reach + s.outline.radius]
    wanted = [(mover, POSITIONS if near else ()), *((ship, BROADSIDES) for ship in near if not ship.activated)]
    missing = {ship: [p for p in positions if p in ship.card.missing] for ship, positions in wanted}
    return {ship: positions for ship, positions in missing.items() if positions}
