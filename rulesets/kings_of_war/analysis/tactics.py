"""What the practice opponent has to decide. Ending the turn, with its wind, is left to the player."""

from searoom.rulesets.core.tactics import Decision
from searoom.rulesets.kings_of_war.analysis.legal_orders import open_shots
from searoom.rulesets.kings_of_war.model.pieces import GameTable
from searoom.rulesets.kings_of_war.play import turns

GOALS = ("avoid", "clear", "damage", "attack", "safety")


def decision(table: GameTable, side: str) -> Decision | None:
    """Say what a side does next: it takes any reaction that is open, and then sails if the wind reaches it."""
    if table.over:
        return None
    shots = open_shots(table)
    reactions = [order for order in shots if order.get("reaction") and table.pieces[order["ship"]].side == side]
    due = next((ship.id for ship in turns.next_to_activate(table) if ship.side == side), "")
    interrupts = any(table.pieces[order["ship"]].side != side for order in shots)
    if not (reactions or due):
        return None
    return Decision(reactions, due, GOALS, keys={"react_all": True}, interrupts=interrupts)
