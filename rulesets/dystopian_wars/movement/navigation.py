"""What a move may be: speed, Come About, Pivot, Full Reverse and the free moves before and after it.

A ship sails straight, between its Minimum and Maximum Speed. To Come About is to turn along a template, by one segment
for each point of its Turn Limit. A Pivot is a turn on the spot, and Full Reverse is a move backward, or astern.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.motion.paths import Leg, Legs
from searoom.geometry.plane import TOUCH, Flags, Indices
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted, with_article
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.dystopian_wars.model.orders import Declared, MoveOrder, WrittenMove
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.movement.limits import (
    Limits,
    limits,
    open_declarations,
)
from searoom.rulesets.path_moves.notation import ABEAM, MoveWord, move_text

MOST_PIVOT = 90
#: Degrees from the beam to the edge of the Port or Starboard arc.
HALF_ARC = 45
_ANGLE_TOLERANCE = 1e-7


class PlottedMoves(NamedTuple):
    """N legal moves."""

    legs: Legs
    #: With the shape of the legs: which are Pivots.
    pivoting: Flags

    @property
    def swinging(self) -> Flags:
        """Which legs are turns on the template."""
        return np.asarray((self.legs.angle != 0) & ~self.pivoting)

    @property
    def sliding(self) -> Flags:
        """Which legs are slides to one side."""
        return np.asarray(self.legs.run.real != 0)

    def only(self, moves: Indices) -> PlottedMoves:
        return PlottedMoves(self.legs[moves], self.pivoting[:, moves])


class CheckedMove(NamedTuple):
    """One legal move."""

    plotted: PlottedMoves
    astern: bool
    #: The legs at which an Emergency Manoeuvre starts.
    emergencies: tuple[int, ...]


def check_declared(table: GameTable, ship: Ship, order: MoveOrder, waiver: Waiver) -> Declared:
    """Check an order's choices, and give them with each ship's id as the table spells it. Raises IllegalOrder."""
    targets = {
        key: table.get(name, Ship).id for key in ("ram", "collide") if isinstance(name := getattr(order, key), str)
    }
    if "ram" in targets and not is_enemy(ship, table.pieces[targets["ram"]]):
        raise IllegalOrder(f"{ship.id} can ram only an enemy, and {targets['ram']} is not one.")
    refusals = {
        "surge": f"{ship.id} has no working Atomic Generator, so it cannot surge.",
        "repulse": f"{ship.id} has no working Repulsion Generator.",
        "vanguard": "a Vanguard Move is made before the first Activation, by a unit whose models all have Vanguard.",
    }
    for key, refusal in refusals.items():
        if getattr(order, key) and key not in open_declarations(table, ship):
            waiver.forbid(refusal)
    return Declared.of(dict(order) | targets)


def check_move(
    table: GameTable, ship: Ship, written: WrittenMove, emergency: int, declared: Declared, waiver: Waiver
) -> CheckedMove:
    """Check a move against the rules. `emergency` is how many Emergency Manoeuvres the order allows."""
    steps, boost = written
    astern = any(step.letter == "B" for step in steps)
    _check_directions(ship, written, waiver)
    allowed = limits(table, ship, declared, astern, boost)
    free = free_pivot_steps(allowed, steps)
    come_abouts = _check_turns(ship, allowed, steps, free, waiver)
    _check_slide(ship, allowed, steps, waiver)
    _check_speed(ship, allowed, steps, sum(step.is_pivot for step in steps) - len(free), waiver)
    emergencies = tuple(come_abouts[allowed.come_abouts :])
    if len(emergencies) > emergency:
        turn_limit = f"up to {counted(allowed.turn_limit, 'turn')} the same way (its Turn Limit)"
        each = f": {turn_limit}, each {INCHES.text(allowed.segment)} after the last" if allowed.turn_limit else ""
        waiver.forbid(
            f"{ship.id} would Come About {len(come_abouts)} times, and may do so {_times(allowed.come_abouts)}{each}.",
            f"An Emergency Manoeuvre allows one more for 1 Disorder: add emergency = {len(emergencies)}.",
        )
    pivoting = np.array([[step.is_pivot] for step in steps] or [[False]])
    plotted = PlottedMoves(Legs.of([[_leg(allowed, step) for step in steps]]), pivoting)
    return CheckedMove(plotted, astern, emergencies[:emergency])


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"


def _leg(allowed: Limits, step: MoveWord) -> Leg:
    if not step.is_turn:
        return Leg(run=step.run)
    if abs(step.angle) >= 180:
        raise IllegalOrder(f"one step turns less than 180 degrees, and {step} does not.", "Write it as two.")
    return Leg(angle=step.angle, pivot=0j if step.is_pivot else allowed.pivots[step.angle > 0])


def _check_directions(ship: Ship, written: WrittenMove, waiver: Waiver) -> None:
    """Check that the ship may go in the directions that the move takes, and may boost."""
    letters = {step.letter for step in written.steps}
    if ship.profile.platform and letters:
        waiver.forbid(f"{ship.id} is a Platform, and cannot move.", 'To activate it, write move = "stay".')
    if "B" in letters and ("F" in letters or written.boost):
        waiver.forbid(f"Full Reverse replaces the normal move, so {ship.id} cannot also go ahead or boost.")
    if ship.navigation_lock and letters - {"F"}:
        waiver.forbid(f"{ship.id} has Navigation Lock, so it can neither turn nor reverse, nor slide to one side.")
    if written.boost and not ship.working.boosted_propulsion:
        why = (
            f"{ship.id} has a System Failure, and so"
            if ship.profile.boosted_propulsion
            else f"{with_article(ship.type)} has"
        )
        waiver.forbid(f"{why} no Boosted Propulsion.", 'Take "boost" out of the move.')


def free_pivot_steps(allowed: Limits, steps: Sequence[MoveWord]) -> set[int]:
    """Find the steps that are free Pivots: some before the first run, and some after the last."""
    runs = [i for i, step in enumerate(steps) if step.is_run]
    pivots = [i for i, step in enumerate(steps) if step.is_pivot]
    before = [i for i in pivots if i < min(runs, default=len(steps))][: allowed.free_pivots[0]]
    after = [i for i in pivots if i > max(runs, default=-1) and i not in before][: allowed.free_pivots[1]]
    return {*before, *after}


def _check_slide(ship: Ship, allowed: Limits, steps: Sequence[MoveWord], waiver: Waiver) -> None:
    for i, step in enumerate(steps):
        if not step.is_slide:
            continue
        if not allowed.slide:
            why = (
                "cannot use its Lateral Engines on this move"
                if ship.profile.lateral_engines
                else "has no Lateral Engines"
            )
            waiver.forbid(f"{ship.id} {why}, so it cannot slide to one side.")
        elif not all(earlier.is_pivot for earlier in steps[:i]):
            waiver.forbid("Lateral Engines give one slide, before the move.", 'Write it like "SR2 F4".')
        elif abs(step.run) > allowed.slide + TOUCH:
            when = " while Crippled" if ship.crippled else ""
            waiver.forbid(
                f"{ship.id} can slide at most {INCHES.text(allowed.slide)}{when}, not {INCHES.text(abs(step.run))}."
            )
        if abs(step.bearing - ABEAM) > HALF_ARC + _ANGLE_TOLERANCE:
            waiver.forbid(
                f"a slide stays in the Port or Starboard arc, 45 to 135 degrees from the bow, and {step} does not."
            )


def _check_speed(ship: Ship, allowed: Limits, steps: Sequence[MoveWord], paid_pivots: int, waiver: Waiver) -> None:
    run = sum(step.amount or 0 for step in steps if step.is_run)
    pivots = paid_pivots * (allowed.pivot_cost or 0)
    if run < allowed.least - TOUCH:
        waiver.forbid(
            f"{ship.id} must sail at least {INCHES.text(allowed.least)}, its Minimum Speed, not {INCHES.text(run)}.",
            'Only Full Reverse has no minimum: write it like "B1".',
        )
    if run + pivots > allowed.most + TOUCH:
        when = (" in Full Reverse" if allowed.astern else "") + (" while Crippled" if ship.crippled else "")
        cost = f", counting {INCHES.text(pivots)} for the Pivot" if pivots else ""
        can_boost = ship.working.boosted_propulsion and allowed.least < ship.profile.max_speed and not allowed.astern
        waiver.forbid(
            f"{ship.id} can sail at most {INCHES.text(allowed.most)}, its Maximum Speed{when}, "
            f"not {INCHES.text(run + pivots)}{cost}.",
            'Boosted Propulsion would take it further in a straight line: start the move with "boost".'
            if can_boost
            else "",
        )


def _check_turns(ship: Ship, allowed: Limits, steps: Sequence[MoveWord], free: set[int], waiver: Waiver) -> list[int]:
    """Check each turn, and find the steps at which a Come About starts. `free` has those that are free Pivots."""
    starts: list[int] = []
    covered, since, segments, last = 0.0, 0.0, 0, ""
    for i, step in enumerate(steps):
        if step.is_run:
            covered, since = covered + (step.amount or 0), step.amount or 0
        if step.is_pivot and abs(step.angle) > MOST_PIVOT + _ANGLE_TOLERANCE:
            two = f'Make two: "{step.letter}{MOST_PIVOT} {step.letter}{abs(step.angle) - MOST_PIVOT:g}".'
            fix = two if allowed.free_pivots[1] and abs(step.angle) <= 2 * MOST_PIVOT else ""
            waiver.forbid(f"a Pivot is at most {MOST_PIVOT} degrees, not {step.amount:g}.", fix)
        if not step.is_turn or i in free:
            continue
        if allowed.free_pivots[1]:
            first = "up to two free Pivots, " if allowed.free_pivots[0] else ""
            waiver.forbid(
                f"{ship.id} makes {first}one straight run, and then up to two free Pivots.",
                f'Write it like "{"PR40 " if first else ""}F4 PL90".',
            )
        elif step.is_pivot:
            _check_pivot(ship, allowed, covered, waiver)
        else:
            _check_turn(ship, allowed, step, (covered, since), waiver)
        follows_on = step.letter == last and not step.is_pivot and since <= allowed.segment + TOUCH
        if not (follows_on and segments < allowed.turn_limit):
            starts.append(i)
            segments = 0
        segments, since, last = segments + 1, 0, step.letter
    return starts


def _check_pivot(ship: Ship, allowed: Limits, covered: float, waiver: Waiver) -> None:
    if allowed.pivot_cost is None:
        why = "on this move" if ship.profile.pivot or ship.profile.vitruvian_form else "without that property"
        waiver.forbid(f"{ship.id} cannot Pivot {why}.")
    if covered < allowed.least - TOUCH:
        waiver.forbid(f"{ship.id} cannot Pivot before it has covered its Minimum Speed, {INCHES.text(allowed.least)}.")


def _check_turn(ship: Ship, allowed: Limits, step: MoveWord, run: tuple[float, float], waiver: Waiver) -> None:
    """Check a turn on the template. `run` has the distance covered in all, and that since the last turn."""
    advance, (covered, since) = MoveWord("B" if allowed.astern else "F", allowed.segment), run
    if not allowed.turn_limit:
        if ship.profile.vitruvian_form:
            waiver.forbid(f"{ship.id} has Vitruvian Form, and turns only by a Pivot.", f'Write "P{step}".')
        else:
            waiver.forbid(f"{ship.id} cannot turn on this move: its Turn Limit is 0.")
        return
    if (angle := abs(step.angle)) > allowed.segment_angle + _ANGLE_TOLERANCE:
        count = math.ceil(angle / allowed.segment_angle)
        spread = move_text([MoveWord(step.letter, round(angle / count, 2)), advance] * count).rsplit(" ", 1)[0]
        fixes = [f'Spread it over segments: "{spread}".'] if count <= allowed.turn_limit else []
        fixes += [f'It can Pivot instead: "P{step}".'] if allowed.pivot_cost is not None and angle <= MOST_PIVOT else []
        waiver.forbid(
            f"{ship.id} cannot turn {angle:g} degrees at once: its Turn Limit is "
            f"{counted(allowed.turn_limit, 'segment')} of the template, at {allowed.segment_angle:g} degrees each "
            "(the figure turn_per_segment).",
            " ".join(fixes),
        )
    if since < allowed.segment - TOUCH or covered < allowed.least + allowed.segment - TOUCH:
        earliest = MoveWord(advance.letter, allowed.least + allowed.segment)
        waiver.forbid(
            f"{ship.id} turns too soon: it covers its Minimum Speed of {INCHES.text(allowed.least)}, "
            f"and then advances {INCHES.text(allowed.segment)} along the template before each turn.",
            f"Its first turn can come after {earliest}, and each later one after {advance} more.",
        )
