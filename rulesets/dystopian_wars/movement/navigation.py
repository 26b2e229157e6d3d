"""What a move may be: speed, Come About, Pivot and Full Reverse."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.motion.paths import Leg, Legs
from searoom.geometry.plane import TOUCH, Flags, Indices
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.model.orders import Order, WrittenMove
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy
from searoom.rulesets.path_moves.hulls import amidships
from searoom.rulesets.path_moves.notation import Step, move_text

MOST_PIVOT = 90
_ANGLE_TOLERANCE = 1e-7


class Limits(NamedTuple):
    """All that decides which moves are open to a ship that goes one way. Lengths are in millimetres."""

    least: float
    most: float
    turn_limit: int
    #: What a Pivot costs; None if it cannot make one.
    pivot_cost: float | None
    astern: bool
    segment: float
    segment_angle: float
    #: The points that it turns about, for a turn to the left and for one to the right.
    pivots: tuple[complex, complex]


class PlottedMoves(NamedTuple):
    """N legal moves."""

    legs: Legs
    #: With the shape of the legs: which are Pivots.
    pivoting: Flags

    @property
    def swinging(self) -> Flags:
        """Which legs are turns on the template."""
        return np.asarray((self.legs.angle != 0) & ~self.pivoting)

    def only(self, moves: Indices) -> PlottedMoves:
        return PlottedMoves(self.legs[moves], self.pivoting[:, moves])


class CheckedMove(NamedTuple):
    """One legal move."""

    plotted: PlottedMoves
    astern: bool
    #: The legs at which an Emergency Manoeuvre starts.
    emergencies: tuple[int, ...]


def limits(table: GameTable, ship: Ship, astern: bool = False, boost: bool = False) -> Limits:
    profile, parameters = ship.profile, table.parameters
    least, most, turn_limit = profile.min_speed, profile.max_speed, profile.turn_limit
    if boost:
        least, most, turn_limit = most, most + profile.boosted_propulsion, 0
    if ship.crippled:
        most = max(_half_rounded_up(most), least)
    if astern:
        least, most, turn_limit = 0, _half_rounded_up(most), min(turn_limit + 2, 4)
    may_turn = not (ship.navigation_lock or boost)
    sides = amidships(ship.outline) if parameters.rule("turn_about") == "inner edge" else (0j, 0j)
    return Limits(
        least=least,
        most=most,
        turn_limit=turn_limit if may_turn else 0,
        pivot_cost=parameters["pivot_cost"] if profile.pivot and may_turn else None,
        astern=astern,
        segment=parameters["template_segment"],
        segment_angle=parameters["turn_per_segment"],
        # Going astern, the bow swings away from the side that the template is on.
        pivots=(sides[1], sides[0]) if astern else sides,
    )


def _half_rounded_up(speed: float) -> float:
    return math.ceil(speed / INCH / 2 - 1e-9) * INCH


def check_order(table: GameTable, order: Order) -> tuple[Ship, CheckedMove]:
    """Give an order's ship and its move. Raises IllegalOrder."""
    ship = table.ship(order.ship)
    if isinstance(order.ram, str) and not is_enemy(ship, target := table.get(order.ram, Ship)):
        raise IllegalOrder(f"{ship.id} can ram only an enemy, and {target.id} is not one.")
    if order.rally > 1 + ship.profile.actions:
        actions = counted(ship.profile.actions, "Action")
        raise IllegalOrder(f"a Rally removes 1 level, and 1 more for each unused Action. {ship.id} has {actions}.")
    return ship, check_move(table, ship, order.move, order.emergency)


def check_move(table: GameTable, ship: Ship, sailing: WrittenMove, emergency: int) -> CheckedMove:
    """Check a move against the rules. `emergency` is how many Emergency Manoeuvres the order allows."""
    steps, boost = sailing
    letters = {step.letter for step in steps}
    astern = "B" in letters
    if astern and ("F" in letters or boost):
        raise IllegalOrder(f"Full Reverse replaces the normal move, so {ship.id} cannot also go ahead or boost.")
    if ship.navigation_lock and letters - {"F"}:
        raise IllegalOrder(f"{ship.id} has Navigation Lock, so it can neither turn nor reverse.")
    if boost and not ship.profile.boosted_propulsion:
        raise IllegalOrder(f"a {ship.type} has no Boosted Propulsion.", 'Take "boost" out of the move.')
    allowed = limits(table, ship, astern, boost)
    come_abouts = _check_turns(ship, allowed, steps)
    _check_speed(ship, allowed, steps)
    emergencies = tuple(come_abouts[1 + ship.profile.agile :])
    if len(emergencies) > emergency:
        turn_limit = f"up to {counted(allowed.turn_limit, 'turn')} the same way (its Turn Limit)"
        raise IllegalOrder(
            f"{ship.id} would Come About {len(come_abouts)} times, and may do so {_times(1 + ship.profile.agile)}: "
            f"{turn_limit}, each {INCHES.text(allowed.segment)} after the last.",
            f"An Emergency Manoeuvre allows one more for 1 Disorder: add emergency = {len(emergencies)}.",
        )
    pivoting = np.array([[step.letter.startswith("P")] for step in steps] or [[False]])
    return CheckedMove(PlottedMoves(Legs.of([[_leg(allowed, step) for step in steps]]), pivoting), astern, emergencies)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _leg(allowed: Limits, step: Step) -> Leg:
    if not step.is_turn:
        return Leg(run=(-1j if allowed.astern else 1j) * (step.amount or 0))
    return Leg(angle=step.angle, pivot=0j if step.letter.startswith("P") else allowed.pivots[step.angle > 0])


def _check_speed(ship: Ship, allowed: Limits, steps: Sequence[Step]) -> None:
    run = sum(step.amount or 0 for step in steps if not step.is_turn)
    pivots = sum(step.letter.startswith("P") for step in steps) * (allowed.pivot_cost or 0)
    if run < allowed.least - TOUCH:
        raise IllegalOrder(
            f"{ship.id} must sail at least {INCHES.text(allowed.least)}, its Minimum Speed, not {INCHES.text(run)}.",
            'Only Full Reverse has no minimum: write it like "B1".',
        )
    if run + pivots > allowed.most + TOUCH:
        when = (" in Full Reverse" if allowed.astern else "") + (" while Crippled" if ship.crippled else "")
        cost = f", counting {INCHES.text(pivots)} for the Pivot" if pivots else ""
        can_boost = ship.profile.boosted_propulsion and allowed.least < ship.profile.max_speed and not allowed.astern
        raise IllegalOrder(
            f"{ship.id} can sail at most {INCHES.text(allowed.most)}, its Maximum Speed{when}, "
            f"not {INCHES.text(run + pivots)}{cost}.",
            'Boosted Propulsion would take it further in a straight line: start the move with "boost".'
            if can_boost
            else "",
        )


def _check_turns(ship: Ship, allowed: Limits, steps: Sequence[Step]) -> list[int]:
    """Check each turn, and find the steps at which a Come About starts."""
    starts: list[int] = []
    covered, since, segments, last = 0.0, 0.0, 0, ""
    for i, step in enumerate(steps):
        if not step.is_turn:
            covered, since = covered + (step.amount or 0), step.amount or 0
            continue
        if step.letter.startswith("P"):
            _check_pivot(ship, allowed, step, covered)
        else:
            _check_turn(ship, allowed, step, covered, since)
        follows_on = step.letter == last and step.letter in ("L", "R") and since <= allowed.segment + TOUCH
        if not (follows_on and segments < allowed.turn_limit):
            starts.append(i)
            segments = 0
        segments, since, last = segments + 1, 0, step.letter
    return starts


def _check_pivot(ship: Ship, allowed: Limits, step: Step, covered: float) -> None:
    if allowed.pivot_cost is None:
        why = "while it boosts" if ship.profile.pivot else "without that property"
        raise IllegalOrder(f"{ship.id} cannot Pivot {why}.")
    if abs(step.angle) > MOST_PIVOT + _ANGLE_TOLERANCE:
        raise IllegalOrder(f"a Pivot is at most {MOST_PIVOT} degrees, not {step.amount:g}.")
    if covered < allowed.least - TOUCH:
        raise IllegalOrder(
            f"{ship.id} cannot Pivot before it has covered its Minimum Speed, {INCHES.text(allowed.least)}."
        )


def _check_turn(ship: Ship, allowed: Limits, step: Step, covered: float, since: float) -> None:
    advance = Step("B" if allowed.astern else "F", allowed.segment)
    if not allowed.turn_limit:
        raise IllegalOrder(f"{ship.id} cannot turn on this move: its Turn Limit is 0.")
    if (angle := abs(step.angle)) > allowed.segment_angle + _ANGLE_TOLERANCE:
        count = math.ceil(angle / allowed.segment_angle)
        spread = move_text([Step(step.letter, round(angle / count, 2)), advance] * count).rsplit(" ", 1)[0]
        fixes = [f'Spread it over segments: "{spread}".'] if count <= allowed.turn_limit else []
        fixes += [f'It can Pivot instead: "P{step}".'] if allowed.pivot_cost is not None and angle <= MOST_PIVOT else []
        raise IllegalOrder(
            f"{ship.id} cannot turn {angle:g} degrees at once: its Turn Limit is "
            f"{counted(allowed.turn_limit, 'segment')} of the template, at {allowed.segment_angle:g} degrees each "
            "(the figure turn_per_segment).",
            " ".join(fixes),
        )
    if since < allowed.segment - TOUCH or covered < allowed.least + allowed.segment - TOUCH:
        earliest = Step(advance.letter, allowed.least + allowed.segment)
        raise IllegalOrder(
            f"{ship.id} turns too soon: it covers its Minimum Speed of {INCHES.text(allowed.least)}, "
            f"and then advances {INCHES.text(allowed.segment)} along the template before each turn.",
            f"Its first turn can come after {earliest}, and each later one after {advance} more.",
        )
