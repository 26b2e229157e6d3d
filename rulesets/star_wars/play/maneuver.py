"""Move Ship: setting a ship down at the end of its course, and all that follows from where it lands."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, untyped_event
from searoom.rulesets.core.names import counted, exactly, listed
from searoom.rulesets.core.units import Length
from searoom.rulesets.star_wars.model.course import Course, move_text
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.movement.displacement import displace
from searoom.rulesets.star_wars.movement.landing import Landing, closest, land, ranges_to_overlapped
from searoom.rulesets.star_wars.movement.margins import Approach, covered, nearest_miss, nearest_rival
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import damage, obstacles
from searoom.rulesets.star_wars.play.forms import Move
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import MOVED, OVERLAPPED, RAM, Ram

OVERLAP_RULE = "Overlapping: back down the tool until clear; the ship and the closest one overlapped each take a card"


@dataclass(frozen=True)
class Flight:
    """The geometry of one maneuver, on the table as it stood before."""

    table: GameTable
    ship: Ship
    tool: Tool
    course: Course

    @cached_property
    def landing(self) -> Landing:
        plotted, ships = self.tool.plot((self.course,)), self.table.piece_set(Ship)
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


def execute(referee: Referee, ship: Ship, tool: Tool, course: Course, order: Move) -> None:
    flight = Flight(referee.table, ship, tool, course)
    moved = referee.change(ship, pose=flight.stops[flight.speed])
    referee.table, displaced = displace(referee.table, moved, flight.speed, order.place)
    referee.record(_moved(flight), *displaced)
    referee.log(ship, overlapped=bool(flight.overlaps))
    if flight.overlaps:
        _overlap(referee, flight, order.rams)
    elif order.rams:
        raise IllegalOrder(f"{ship.id} overlaps no ship on this course.", "Take out rams.")
    if flight.landing.off_table[0, 0]:
        referee.change(ship, destroyed=True)
        referee.record(_off_table(flight))
        return
    under: list[Obstacle] = covered(referee.table, moved, moved.pose, Obstacle)
    if flight.overlaps or under:
        referee.trigger(OVERLAPPED, ship)
    obstacles.resolve(referee, ship, flight.speed, under)
    obstacles.set_off_mines(referee, ship)
    referee.trigger(MOVED, ship)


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
    elif decider is miss and miss.margin <= TOUCH:
        text += f", just touching {miss.name}, which does not count"
    elif decider is miss and miss.apart.gap > 0:
        text += f"; it is {unit.text(miss.margin)} clear of {miss.name}"
    return untyped_event(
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
        track=partial(tuple, flight.stops[: speed + 1]),
        marks=partial(flight.tool.marks, course, ship.pose),
        **evidence,
    )


def _overlap(referee: Referee, flight: Flight, picked: str | None) -> None:
    table = referee.table
    before, ship, unit = flight.table, flight.ship, table.unit
    fleet = before.piece_set(Ship)
    bases = [other.base for other in fleet.pieces]
    ranges = ranges_to_overlapped(ship, flight.landing, fleet.layout, bases, table.parameters.rule("closest_ship"))[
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
    rival = nearest_rival(before, ship, flight.stops, flight.speed, other, decider.margin)
    decider = min([decider, *rival], key=lambda approach: approach.margin)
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
    event = untyped_event(
        kind="overlap",
        ship=ship.id,
        rule=OVERLAP_RULE,
        text=f"{ship.id} overlaps {other.id} by {unit.text(struck.margin)} at speed {struck.speed}, "
        f"and stops at speed {flight.speed}.",
        details=details,
        assumed=table.parameters.assumed("closest_ship") if rivals else (),
        marks=partial(flight.tool.marks, flight.course, ship.pose),
        **evidence,
    )
    referee.record(event)
    ram = Ram(referee, pair[0], other, True, {s.id: int(s in hurt) for s in pair}, set())
    referee.open(RAM, ship, ram)
    referee.open(RAM, other, replace(ram, ship=other, other=pair[0], moving=False))
    referee.amend(lambda said: replace(said, text=f"{said.text} {_cards_text(ram)}"))
    for s in pair:
        damage.deal(referee, s, ram.cards[s.id], faceup=s.id in ram.faceup, told=True)


def _cards_text(ram: Ram) -> str:
    shares = {name: counted(n, "facedown card") for name, n in ram.cards.items() if n}
    for name in ram.faceup & shares.keys():
        shares[name] = "1 faceup card" + f" and {ram.cards[name] - 1} facedown" * (ram.cards[name] > 1)
    shares = {name: re.sub("^1 ", "a ", share) for name, share in shares.items()}
    if len(shares) == 1:
        taker = ram.ship if ram.ship.id in shares else ram.other
        return f"Only {taker.id}{', a flotilla,' * taker.card.flotilla} takes {shares[taker.id]}."
    if len(set(shares.values())) == 1:
        return f"Each takes {shares[ram.ship.id]}."
    return (listed(f"{name} takes {share}" for name, share in shares.items()) or "Neither takes a card") + "."


def _off_table(flight: Flight) -> Event:
    table, ship = flight.table, flight.ship
    edge = Approach.to(None, table, ship, flight.stops[flight.speed], flight.speed)
    return untyped_event(
        kind="off-table",
        ship=ship.id,
        rule="Destroyed Ships: a ship with any part of its base outside the play area is destroyed",
        text=f"{ship.id}'s base ends {table.unit.text(edge.margin)} over the table edge, so it is destroyed.",
        **edge.evidence(table),
    )
