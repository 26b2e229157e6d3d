"""How far a ship may sail and turn on one move, and what it may declare."""

import math
from typing import NamedTuple

from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.formations import has_benefit
from searoom.rulesets.dystopian_wars.model.orders import UNDECLARED, Declared
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.path_moves.hulls import amidships

ATOMIC_SURGE = 3 * INCH
VITRUVIAN_PIVOT_COST = INCH


class Limits(NamedTuple):
    """All that decides which moves are open to a ship that goes one way. Lengths are in millimetres."""

    #: Its Minimum and Maximum Speed.
    least: float
    most: float
    turn_limit: int
    #: What a Pivot costs; None if it cannot make one.
    pivot_cost: float | None
    astern: bool
    #: The length of one segment of the template, and the degrees that it turns.
    segment: float
    segment_angle: float
    #: The points that it turns about, for a turn to the left and for one to the right.
    pivots: tuple[complex, complex]
    #: How many times it may Come About without an Emergency Manoeuvre.
    come_abouts: int
    #: How many free Pivots it has before its run, and after it.
    free_pivots: tuple[int, int]
    #: How far it may first slide to one side.
    slide: float


def limits(
    table: GameTable, ship: Ship, declared: Declared = UNDECLARED, astern: bool = False, boost: bool = False
) -> Limits:
    """Work out what a ship's profile, damage and declarations allow it on one move."""
    profile, parameters = ship.working, table.parameters
    least, most = _speeds(ship, declared, astern, boost)
    steers = not (ship.navigation_lock or profile.platform)
    comes_about = steers and not (boost or profile.mobile or ship.interphasing)
    turn_limit = min(profile.turn_limit + 2, 4) if astern else profile.turn_limit
    pivot_cost = VITRUVIAN_PIVOT_COST if profile.vitruvian_form else parameters["pivot_cost"]
    free_pivots = (0, 2) if ship.interphasing else (2, 2) if profile.mobile else (int(profile.vitruvian_form), 0)
    slide = _half_rounded_up(profile.lateral_engines) if ship.crippled else profile.lateral_engines
    sides = amidships(ship.outline) if parameters.rule("turn_about") == "inner edge" else (0j, 0j)
    return Limits(
        least=least,
        most=most,
        turn_limit=turn_limit if comes_about and not profile.vitruvian_form else 0,
        pivot_cost=pivot_cost if comes_about and (profile.pivot or profile.vitruvian_form) else None,
        astern=astern,
        segment=parameters["template_segment"],
        segment_angle=parameters["turn_per_segment"],
        # Going astern, the bow swings away from the side that the template is on.
        pivots=(sides[1], sides[0]) if astern else sides,
        come_abouts=1 + profile.agile + declared.surge,
        free_pivots=free_pivots if steers and not boost else (0, 0),
        slide=slide if steers and not (declared.vanguard or ship.interphasing) else 0.0,
    )


def _speeds(ship: Ship, declared: Declared, astern: bool, boost: bool) -> tuple[float, float]:
    """Give a ship's Minimum and Maximum Speed for one move."""
    profile = ship.working
    if profile.platform:
        return 0.0, 0.0
    least, most = (0.0, profile.vanguard) if declared.vanguard else (profile.min_speed, profile.max_speed)
    if boost:
        least, most = most, most + profile.boosted_propulsion
    most += ship.speed_change + (ATOMIC_SURGE if declared.surge else 0)
    if ship.interphasing:
        most *= 2
    if ship.crippled:
        most = _half_rounded_up(most)
    most = max(most, least)
    return (0.0, _half_rounded_up(most)) if astern else (least, most)


def _half_rounded_up(speed: float) -> float:
    return math.ceil(speed / INCH / 2 - 1e-9) * INCH


def open_declarations(table: GameTable, ship: Ship) -> list[str]:
    """List the keys, of surge, repulse and vanguard, that a ship may declare now."""
    untouched = table.round == 1 and not any(model.activated for model in table.all(Ship))
    allowed = {
        "surge": not ship.profile.platform and has_benefit(table, ship, lambda profile: profile.atomic_generator),
        "repulse": has_benefit(table, ship, lambda profile: profile.repulsion_generator),
        "vanguard": untouched and all(model.profile.vanguard for model in table.unit_of(ship)),
    }
    return [key for key, is_open in allowed.items() if is_open]
