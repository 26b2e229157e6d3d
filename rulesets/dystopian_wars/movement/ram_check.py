"""The rule on whether a contact may be a Ram. Its geometry is in contacts.py, and its margins in ram_explanation.py."""

from typing import NamedTuple

from searoom.geometry.plane import TOUCH, Flags, Floats
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.contacts import EnemyContacts

DIARY_RULE = "Ram (development diary): 3 inches directly forward before contact, with the enemy in the Fore arc."
RULE = "Ram (Rule Book 4.00, pages 81-83): at least 3 inches moved since any Pivot, with contact in the Fore arc."


class RamVerdicts(NamedTuple):
    """Whether each contact may be a Ram, and which of the two requirements it meets."""

    allowed: Flags
    far_enough: Flags
    in_arc: Flags


def ram_check(contacts: EnemyContacts, edition: str) -> RamVerdicts:
    """A Ram needs a 3-inch run-up and the enemy in the Fore arc, and a Pivot is never one."""
    far_enough = is_far_enough(contacts.table, contacts.ship, contacts.run_up(edition))
    in_arc = contacts.centre_in_fore_arc if edition == "diary" else contacts.contact_in_fore_arc
    return RamVerdicts(far_enough & in_arc & ~contacts.pivoting, far_enough, in_arc)


def needed_run_up(table: GameTable, ship: Ship) -> float:
    return 0.0 if ship.profile.vitruvian_form else table.parameters["ram_run_up"]


def is_far_enough(table: GameTable, ship: Ship, run_up: Floats) -> Flags:
    return run_up >= needed_run_up(table, ship) - TOUCH
