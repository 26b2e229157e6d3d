"""Move Ship: setting a ship down at the end of its course, and all that follows from where it lands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from geometry.plane import TOUCH
from geometry.pose import Pose
from rulesets.core.errors import IllegalOrder
from rulesets.core.events import Event
from rulesets.core.names import exactly, listed
from rulesets.core.units import Length
from rulesets.star_wars import damage, obstacles
from rulesets.star_wars.course import Course, move_text
from rulesets.star_wars.displacement import displace
from rulesets.star_wars.landing import Landing, closest, land, ranges_to_overlapped
from rulesets.star_wars.margins import Approach, covered, nearest_miss
from rulesets.star_wars.pieces import Battle, Ship
from rulesets.star_wars.tool import Tool

OVERLAP_RULE = "Overlapping: back down the tool until clear; the ship and the closest one overlapped each take a card"


@dataclass(frozen=True)
class Choices:
    """What the players may decide along the way. Anything left out takes a default, which the event names."""

    #: Of ships tied for closest, the one that takes the card.
    rams: str | None = None
    #: The hull zone that takes an obstacle's damage.
    zone: str | None = None
    #: Where displaced squadrons go.
    place: Mapping[str, complex] = field(default_factory=dict)


@dataclass(frozen=True)
class Flight:
    """The geometry of one maneuver, on the table as it stood before."""

    table: Battle
    ship: Ship
    tool: Tool
    course: Course

    @cached_property
    def landing(self) -> Landing:
        plotted, ships = self.tool.plot((self.course,)), self.table.fleet(Ship)
        stops = self.ship.pose.then(plotted.stops)
        return land(self.ship, stops, plotted.ladder, ships.layout, ships.index[self.ship.id], self.table.size)

    @cached_property
    def stops(self) -> list[Pose]:
        """By speed, from the start."""
        return (
            [self.ship.pose, *self.landing.stops[self.landing.ladder[0, -2::-1]]]
            if self.course.clicks
            else [self.ship.pose]
        )

    @property
    def speed(self) -> int:
        """The speed at which the ship came to rest."""
        return len(self.course.clicks) - int(self.landing.lost[0, 0])

    @cached_property
    def overlaps(self) -> list[list[Approach]]:
        """For each speed that failed, from the plotted one down: the ships overlapped."""
        table, ship = self.table, self.ship
        return [
            [
                Approach.to(other, table, ship, self.stops[speed], speed)
                for other in covered(table, ship, self.stops[speed], Ship)
            ]
            for speed in range(len(self.course.clicks), self.speed, -1)
        ]

    def tried(self, first: Approach) -> list[Pose]:
        failed = self.stops[: self.speed : -1]
        return sorted(failed, key=lambda pose: pose != first.pose)


def execute(table: Battle, ship: Ship, tool: Tool, course: Course, choices: Choices) -> tuple[Battle, list[Event]]:
    flight = Flight(table, ship, tool, course)
    moved = replace(ship, pose=flight.stops[flight.speed])
    table, displaced = displace(table.with_pieces(moved), moved, flight.speed, choices.place)
    events = [_moved(flight), *displaced]
    if flight.overlaps:
        table, overlap = _overlap(table, flight, choices.rams)
        events.append(overlap)
    elif choices.rams:
        raise IllegalOrder(f"{ship.id} overlaps no ship on this course.", "Take out rams.")
    moved = table.get(ship.id, Ship)
    if flight.landing.off_table[0, 0]:
        return table.with_pieces(replace(moved, destroyed=True)), [*events, _off_table(flight)]
    table, struck = obstacles.resolve(table, ship, moved, flight.speed, choices.zone)
    return table, events + struck


def _deepest(overlaps: list[Approach]) -> Approach:
    return max(overlaps, key=lambda approach: approach.margin)


def _moved(flight: Flight) -> Event:
    table, ship, course, speed = flight.table, flight.ship, flight.course, flight.speed
    end, unit = flight.stops[speed], table.unit
    miss = nearest_miss(table, ship, end, speed)
    decider = min([miss, *map(_deepest, flight.overlaps)], key=lambda approach: approach.margin)
    evidence = decider.evidence(table, *(flight.tried(decider) if decider is not miss else ()))
    if decider is not miss and decider.speed == len(course.clicks):
        evidence["notes"] = ()  # the overlap's own event says it
    side = f" with the tool on its {course.side}" * any(course.clicks)
    text = f"{ship.id} flies {move_text(course.clicks)}{side}" if course.clicks else f"{ship.id} holds at speed 0"
    if flight.overlaps:
        text += f", backs off to speed {speed}"
    text += f" and ends at {unit.point_text(end.at)}, heading {end.heading:g}"
    if decider is not miss and decider.speed < len(course.clicks):
        text += f"; at speed {decider.speed} it overlaps {decider.name} by {unit.text(decider.margin)}"
    elif miss.margin <= TOUCH:
        text += f", just touching {miss.name}, which does not count"
    elif miss.apart.gap > 0:
        text += f", {unit.text(miss.margin)} clear of {miss.name}"
    return Event(
        kind="moved",
        ship=ship.id,
        rule="Ship Movement: the ship is set down at the joint for its speed, and only that position counts",
        text=text + ".",
        details={
            "at": end.at,
            "heading": end.heading,
            "speed": speed,
            "move": move_text(course.clicks),
            "tool": course.side,
        },
        track=lambda: flight.stops[: speed + 1],
        marks=lambda: flight.tool.marks(course, ship.pose),
        **evidence,
    )


def _overlap(table: Battle, flight: Flight, picked: str | None) -> tuple[Battle, Event]:
    before, ship, unit = flight.table, flight.ship, table.unit
    fleet = before.fleet(Ship)
    bases = [other.base for other in fleet.pieces]
    ranges = ranges_to_overlapped(ship, flight.landing, fleet.layout, bases, table.figures.rule("closest_ship"))[
        :, 0, 0
    ]
    other = fleet.pieces[int(closest(ranges))]
    tied = [fleet.pieces[i].id for i in (ranges <= ranges.min() + TOUCH).nonzero()[0]]
    if picked:
        other = before.get(exactly(picked, before.pieces, "piece"), Ship)
        if other.id not in tied:
            raise IllegalOrder(f"{other.id} is not the closest ship overlapped.", f"That is {listed(tied, 'or')}.")

    # The verdict stands while the ship still backs down as far as `other`, and still overlaps it there.
    rung, struck = next((i, a) for i, overlaps in enumerate(flight.overlaps) for a in overlaps if a.other is other)
    decider = min([struck, *map(_deepest, flight.overlaps[:rung])], key=lambda approach: approach.margin)
    evidence = decider.evidence(before, *flight.tried(decider))
    rivals = [i for i in np.argsort(ranges) if np.isfinite(ranges[i]) and fleet.pieces[i] is not other]
    details = {"other": other.id, "depth": Length(struck.margin), "speed": flight.speed}
    if len(tied) > 1:
        details["tied"] = tied
        choice = "." if picked else f"; {other.id} is used. Say another with rams."
        evidence["notes"] += (f"{listed(tied)} tie for closest, so the owner of {ship.id} picks{choice}",)
    elif rivals:
        lead = unit.text(ranges[rivals[0]] - ranges.min())
        evidence["notes"] += (f"It also overlaps {fleet.pieces[rivals[0]].id}, but {other.id} is closer by {lead}.",)

    pair = [table.get(ship.id, Ship), other]
    hurt = [s for s in pair if s.card.flotilla] or pair
    dealt = [damage.deal(s, 1) for s in hurt]
    cards = (
        "Each takes a facedown card." if len(hurt) == 2 else f"Only {hurt[0].id}, a flotilla, takes a facedown card."
    )
    event = Event(
        kind="overlap",
        ship=ship.id,
        rule=OVERLAP_RULE,
        text=f"{ship.id} overlaps {other.id} by {unit.text(struck.margin)} at speed {struck.speed}, "
        f"and stops at speed {flight.speed}. {cards}",
        details=details,
        effects=tuple(f"{s.id} is destroyed." for s, _ in dealt if s.destroyed),
        assumed=table.figures.assumed("closest_ship") if rivals else (),
        marks=lambda: flight.tool.marks(flight.course, ship.pose),
        **evidence,
    )
    return table.with_pieces(*(s for s, _ in dealt)), event


def _off_table(flight: Flight) -> Event:
    table, ship = flight.table, flight.ship
    edge = Approach.to(None, table, ship, flight.stops[flight.speed], flight.speed)
    return Event(
        kind="off-table",
        ship=ship.id,
        rule="Destroyed Ships: a ship with any part of its base outside the play area is destroyed",
        text=f"{ship.id}'s base ends {table.unit.text(edge.margin)} over the table edge, so it is destroyed.",
        **edge.evidence(table),
    )
