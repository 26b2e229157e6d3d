"""What the practice opponent has to decide. Gunnery, and who starts each round, are left to the player."""

from searoom.rulesets.core.tactics import Decision
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.play.turns import turn_refusal

GOALS = ("clear", "ram", "avoid", "no-ram")


def decision(table: GameTable, side: str) -> Decision | None:
    """Say what a side does next: it ends its unit's Activation, or moves its next model."""
    models = table.active_models
    if models and models[0].side == side and all(model.activated for model in models):
        return Decision([{"ship": models[0].id, "consolidate": True}])
    due = [ship for ship in table.all(Ship) if ship.side == side and not (ship.activated or turn_refusal(table, ship))]
    if not due:
        return None
    ship = next((ship for ship in due if not ship.profile.platform), due[0])
    # A model that follows others of its unit keeps with them, so as to stay in coherency.
    leaders = [model.id for model in table.unit_mates(ship) if model.activated]
    goals = ("clear", "avoid", f"reach {leaders[0]}") if leaders else GOALS
    return Decision(ship=ship.id, goals=goals, interrupts=bool(models) and models[0].side != side)
