"""The events of a maneuver. Their margins and wording are worked out only when someone asks for them."""

from copy import replace
from functools import partial

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import DefaultChoice, Event, Evidence, Explanation
from searoom.rulesets.core.facts import LeftTable
from searoom.rulesets.core.names import listed
from searoom.rulesets.star_wars.model.course import move_text
from searoom.rulesets.star_wars.model.facts import Maneuvered, Overlap
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.movement.maneuver import Maneuver
from searoom.rulesets.star_wars.movement.margins import NearPiece, narrowest, nearest_miss, nearest_rival, nearest_ships

MOVE_RULE = "Ship Movement: the ship is set down at the joint for its speed, and only that position counts"
OVERLAP_RULE = "Overlapping: back down the tool until clear; the ship and the closest one overlapped each take a card"
OFF_TABLE_RULE = "Destroyed Ships: a ship with any part of its base outside the play area is destroyed"


def moved_event(maneuver: Maneuver) -> Event:
    fact = Maneuvered(maneuver.ship.id, maneuver.end, maneuver.course.speed_at(maneuver.speed), maneuver.course)
    return Event(fact, MOVE_RULE, partial(_explain_move, maneuver))


def overlap_event(maneuver: Maneuver, other: Ship, tied: tuple[str, ...], picked: bool) -> Event:
    """Tell of an overlap with `other`. `picked` is whether the order chose it from the ships that tie for closest."""
    fact = Overlap(maneuver.ship.id, other.id, speed=maneuver.speed, tied=tied if len(tied) > 1 else ())
    return Event(fact, OVERLAP_RULE, partial(_explain_overlap, maneuver, fact, other, picked))


def off_table_event(maneuver: Maneuver) -> Event:
    table, ship = maneuver.table, maneuver.ship

    def explain() -> Explanation:
        edge = NearPiece.to(None, table, ship, maneuver.end, maneuver.speed)
        text = f"{ship.id}'s base ends {table.unit.text(edge.margin)} over the table edge, so it is destroyed."
        return Explanation(text, edge.evidence())

    return Event(LeftTable(ship.id), OFF_TABLE_RULE, explain)


def _deepest(overlaps: tuple[NearPiece, ...]) -> NearPiece:
    return max(overlaps, key=lambda approach: approach.margin)


def _failed_poses(maneuver: Maneuver, first: NearPiece) -> list[Pose]:
    return sorted(maneuver.stops[: maneuver.speed : -1], key=lambda pose: pose != first.pose)


def _explain_move(maneuver: Maneuver) -> Explanation:
    table, ship, course, end = maneuver.table, maneuver.ship, maneuver.course, maneuver.end
    text = f"{ship.id} flies {move_text(course.clicks)}" if course.clicks else f"{ship.id} holds at speed 0"
    if course.in_place:
        text = f"{ship.id} turns {move_text(course.clicks)} at speed 0"
    if any(course.clicks):
        text += f" with the tool on its {course.side}"
    if maneuver.backs_off:
        text += f" and backs off to speed {maneuver.speed}"

    miss = nearest_miss(table, ship, end, maneuver.speed)
    decider = narrowest(miss, *map(_deepest, maneuver.overlaps))
    evidence: Evidence | None
    if decider is miss and table.is_unknown_edge(miss.apart.on_second):
        evidence = None
    elif decider is miss:
        evidence = miss.evidence()
        if miss.margin <= TOUCH:
            text += f", just touching {miss.name}, which does not count"
        elif miss.apart.gap > 0:
            text += f"; it is {table.unit.text(miss.margin)} clear of {miss.name}"
    else:
        evidence = decider.evidence(*_failed_poses(maneuver, decider))
        if decider.speed < len(course.clicks):
            text += f"; at speed {decider.speed} it overlaps {decider.name} by {table.unit.text(decider.margin)}"
    track, marks = partial(tuple, maneuver.stops[: maneuver.speed + 1]), partial(maneuver.tool.marks, course, ship.pose)
    return Explanation(text + ".", evidence, track=track, marks=marks)


def _explain_overlap(maneuver: Maneuver, fact: Overlap, other: Ship, picked: bool) -> Explanation:
    table, ship, overlaps = maneuver.table, maneuver.ship, maneuver.overlaps
    # A graze decides nothing at a speed where another ship is in the way, so one that stops the ship is quoted.
    deepest = [_deepest(row) for row in overlaps]
    with_other = _deepest(tuple(each for row in overlaps for each in row if each.name == other.id))
    struck = next((each for each in deepest if each.name == other.id), with_other)
    # All that is said stands while each higher speed fails, `other` is overlapped, and the final place is free.
    decider = narrowest(with_other, *deepest)
    if maneuver.speed:
        decider = narrowest(decider, *nearest_ships(table, ship, maneuver.end, maneuver.speed, decider.margin))
    decider = narrowest(decider, *nearest_rival(table, ship, maneuver.stops, maneuver.speed, other, decider.margin))

    ranges, ids = maneuver.ranges_to_overlapped(), list(table.piece_set(Ship).index)
    rivals = [i for i in np.argsort(ranges) if np.isfinite(ranges[i]) and ids[i] != other.id]
    notes = []
    if fact.tied:
        tie = f"{listed(fact.tied)} tie for closest, so the owner of {ship.id} picks"
        notes.append(f"{tie}." if picked else DefaultChoice.of(f"{tie}; {other.id} is used.", "rams"))
    elif rivals:
        lead = table.unit.text(ranges[rivals[0]] - ranges.min())
        notes.append(f"It also overlaps {ids[rivals[0]]}, but {other.id} is closer by {lead}.")
    return Explanation(
        f"{ship.id} overlaps {other.id} by {table.unit.text(struck.margin)} at speed {struck.speed}, "
        f"and stops at speed {maneuver.speed}.",
        decider.evidence(*_failed_poses(maneuver, decider)),
        notes=tuple(notes),
        assumed=table.parameters.assumed("closest_ship") if rivals else (),
        measured=replace(fact, depth=struck.margin),
        marks=partial(maneuver.tool.marks, maneuver.course, ship.pose),
    )
