"""Ruling on one ship's move, from its first inch to whether it can Rally."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.sweep import nearest_points
from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Poses
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Mark, Witness, untyped_event, untyped_replace
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.condition import Ledger
from searoom.rulesets.dystopian_wars.model.orders import Order, course_of
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, guessed, same_unit
from searoom.rulesets.dystopian_wars.movement import collision, ram
from searoom.rulesets.dystopian_wars.movement.moves import Moves
from searoom.rulesets.dystopian_wars.movement.navigation import Course
from searoom.rulesets.dystopian_wars.movement.rally import rally
from searoom.rulesets.dystopian_wars.movement.ram_check import ram_check, turning_points
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import PathResults, layout_of, sail

MOVE_RULE = (
    "Movement (Rule Book 4.00, pages 40-42): straight ahead between Minimum and Maximum Speed, with one Come About."
)
EDGE_RULE = "Leaving the table (Rule Book 4.00, page 40): a model that does so at any point is Abandoned."
PUSH_RULE = (
    "Ram (Rule Book 4.00, pages 82-83): the target moves 1 inch directly backwards, stopping harmlessly at anything."
)
TERRAIN_RULE = "Terrain (Rule Book 4.00, pages 117-121): Treacherous Water or Fog costs 1 Disorder, once a move."
BY_HAND = {
    "minefield": "Resolve the Minefield by hand: 1 Disorder to all within 2 in, and a roll of Mass dice.",
    "wreck": "Resolve the Wreck by hand: one critical die, of which only Breach and Navigation Lock apply.",
}


class Activation:
    def __init__(self, table: GameTable, order: Order) -> None:
        self.table, self.order, self.ledger = table, order, Ledger(table)
        self.ship, self.course = course_of(table, order)
        self.moves = Moves.sailed(table, self.ship, self.course.plotted)
        self.passage = MoveEvidence(self.moves.voyages, turning_points(table, self.course.plotted))
        self.stated = ram.Stated(order.card, order.dice, order.hits, order.breaches)
        #: The keys of the order that the ruling has had no use for yet.
        self.unused = {key for key in ram.Stated._fields if getattr(order, key) is not None}

    def rule(self) -> tuple[GameTable, list[Event]]:
        ledger, passage = self.ledger, self.passage
        events = [self._moved()]
        if passage.off_table:
            ledger.abandon(self.ship)
            assumed = (*self._rests_on(None), *self.table.guessed)
            events.append(untyped_replace(passage.left_table(EDGE_RULE, assumed), effects=ledger.effects()))
        elif passage.struck and ledger.now(self.ship).in_play:
            events += self._contact()
        if ledger.now(self.ship).in_play:
            events += [self._waded(i) for i in self._waters()]
            if (ship := ledger.now(self.ship)).disorder or ship.actions_lost or self.order.rally:
                sure = min(event.margin for event in events if event.margin is not None)
                events.append(rally(ledger, passage, ship, self.order.rally, sure))
        notes = [f"The order's {key} did not come into it." for key in sorted(self.unused)]
        if self.order.ram and not any(event.kind in ("ram", "ram-check") for event in events):
            notes.insert(0, f"{self.ship.id} meets no enemy, so there is no Ram and it keeps its Actions.")
        if notes:
            events[0] = untyped_replace(events[0], notes=(*events[0].notes, *notes))
        return ledger.table, events

    def _rests_on(self, other: Piece | None) -> tuple[str, ...]:
        """The assumed figures behind where the ship got to."""
        return (*self._template, *guessed(self.ship, other))

    @cached_property
    def _template(self) -> tuple[str, ...]:
        plotted = self.course.plotted
        turned = ((plotted.legs.angle != 0) & ~plotted.pivoting)[: self.moves.voyages.leg[0] + 1].any()
        return self.table.parameters.assumed("turn_per_segment", "turn_about") if turned else ()

    def _moved(self) -> Event:
        ledger, passage, ship = self.ledger, self.passage, self.ship
        ledger.change(ship, pose=passage.end, activated=True, actions_lost=False)
        pay_for(ledger, ship, self.course, int(self.moves.voyages.leg[0]))
        assumed = self._rests_on(passage.first or passage.miss.other)
        if not passage.stopped and passage.miss.other and passage.miss.gap <= TOUCH and not passage.miss.when:
            assumed += self.table.parameters.assumed("sliding")
        if not passage.stopped and not passage.miss.other and passage.miss.gap <= 2 * INCH:
            assumed += self.table.guessed
        return untyped_replace(passage.moved(str(self.order.move), MOVE_RULE, assumed), effects=ledger.effects())

    def _contact(self) -> list[Event]:
        ledger, passage, moves = self.ledger, self.passage, self.moves
        events = [self._collision(other) for other in passage.struck]
        if moves.harmless[0]:
            return [untyped_replace(event, effects=("A swing stops harmlessly in this scenario.",)) for event in events]
        ship = ledger.now(self.ship)
        met = [moves.voyages.solids[i] for i in moves.meetings[0].tolist()]
        checks = [ram_check(moves, passage, i, ship, self._rests_on(other)) for i, other in enumerate(met)]
        wanted = [i for i, other in enumerate(met) if self._declared in (True, other.id)]
        chosen = next((i for i in wanted if checks[i].details["allowed"]), None)
        for i, check in enumerate(checks):
            if note := self._declaration(check, i in wanted, chosen):
                checks[i] = untyped_replace(check, notes=(*check.notes, note))
        if chosen is not None:
            return [*events, *checks, *self._ram(ledger.now(self.table.get(met[chosen].id, Ship)), chosen)]
        self._collide(passage.struck)
        events[0] = untyped_replace(events[0], effects=ledger.effects())
        return [*events, *checks]

    @property
    def _declared(self) -> bool | str:
        return self.table.get(self.order.ram, Ship).id if isinstance(self.order.ram, str) else self.order.ram

    def _declaration(self, check: Event, wanted: bool, chosen: int | None) -> str:
        if chosen is not None:
            choice = self.order.ram is True and len(self.moves.meetings[0]) > 1 and check.details["allowed"]
            return 'Which ship to ram is the player\'s choice: the first listed, unless ram = "ID".' if choice else ""
        if wanted:
            return f"The Ram cannot be declared, so this is a Collision and {self.ship.id} keeps its Actions."
        declare = f'To declare it, write ram = "{check.details["other"]}" in the order.'
        return f"No Ram is declared on it, so this is a Collision. {declare}" if check.details["allowed"] else ""

    def _collision(self, other: Piece) -> Event:
        passage, table = self.passage, self.table
        mate = isinstance(other, Ship) and same_unit(self.ship, other)
        pivoting = self.course.plotted.pivoting[self.moves.voyages.leg[0], 0]
        used = ["swinging"] * (passage.turning and not pivoting) + ["unit_mate_stop"] * mate
        used += ["same_instant"] * (len(passage.struck) > 1) + list(collision.rests_on(table, other))
        assumed = (*self._rests_on(other), *table.parameters.assumed(*used))
        event = passage.collision(other, collision.RULE[table.edition], assumed)
        why = (f"It may pass through {other.id}, of its own unit, but would have ended on it.",) * mate
        return untyped_replace(event, notes=(*why, *event.notes)) if mate else event

    def _collide(self, struck: Sequence[Piece], stated: bool = True) -> None:
        if collision.collide(self.ledger, self.ship, struck, self.stated.dice if stated else None) and stated:
            self.unused.discard("dice")

    def _ram(self, target: Ship, meeting: int) -> list[Event]:
        ledger, table = self.ledger, self.table
        ship = ledger.change(self.ship, actions_lost=True)
        if self.order.rally > 1:
            raise IllegalOrder(
                f"{ship.id} gives up its Actions to ram, so it has none to Rally with.", "Use rally = 1."
            )
        passed, card = ram.crew_check(ledger, ship, self.stated)
        details: dict[str, Any] = {"other": target.id, "passed": passed, "card": card}
        self.unused -= {"card"} if card else set()
        if passed:
            details |= ram.strike(
                ledger, ship, target, ram.Blow.of(ship, target, *self.moves.impacts[meeting]), self.stated
            )
            self.unused -= {"dice", "hits", *["breaches"] * bool(ship.profile.breaching_drill)}
            if (rest := [o for o in self.passage.struck if o.id != target.id]) and ledger.now(ship).in_play:
                self._collide(rest, stated=False)
        else:
            self._collide(self.passage.struck)
        ledger.say(f"{ship.id} loses its Actions{', but may still board' * ship.profile.daredevil_crew}.")
        assumed = ram.rests_on(table, ship) if self.stated.card is None else ()
        failure = f"{ship.id} tries to ram {target.id}, fails its Crew check, and collides instead."
        event = untyped_event(
            kind="ram",
            ship=ship.id,
            rule=ram.RULE,
            text=f"{ship.id} rams {target.id}." if passed else failure,
            details=details,
            effects=ledger.effects(),
            assumed=assumed + (() if passed else table.parameters.assumed("failed_ram")),
        )
        moves_back = (passed or table.parameters.rule("failed_ram") == "moves back") and ledger.now(target).in_play
        return [event, *self._push(ledger.now(target))] if moves_back else [event]

    def _push(self, target: Ship) -> list[Event]:
        ledger, table = self.ledger, self.ledger.table
        pushed = MoveEvidence(push(table, target, target.pose.array, self.passage.end.array))
        ledger.change(target, pose=pushed.end)
        used = ["pushed_along", *["pushed_off_table"] * pushed.off_table]
        until = f", and stops harmlessly at {pushed.struck[0].id}" if pushed.struck else ""
        until += ", to the table edge" * pushed.off_table
        if pushed.off_table and table.parameters.rule("pushed_off_table") == "abandoned":
            ledger.abandon(target)
        event = untyped_event(
            kind="pushed",
            ship=target.id,
            rule=PUSH_RULE,
            text=f"{target.id} moves back {table.unit.text(pushed.travelled)}{until}.",
            details={"at": pushed.end.at, "heading": pushed.end.heading, "off_table": pushed.off_table},
            effects=ledger.effects(),
            assumed=table.parameters.assumed(*used) + table.guessed * pushed.off_table,
            track=lambda: [target.pose, pushed.end],
            marks=pushed.marks,
        )
        return [event]

    def _waters(self) -> list[int]:
        """Which of the waters it touched."""
        passage = self.passage
        by_a_rim = passage.miss.gap <= self.table.parameters["treacherous_rim"] + TOUCH
        if by_a_rim or any(
            not water.blocks or water.id in {p.id for p in passage.struck} for water in self.moves.waters
        ):
            return np.flatnonzero(self.moves.touches_hazard).tolist()
        return []

    def _waded(self, i: int) -> Event:
        """The move touched the `i`th of the waters."""
        ledger, passage, ship, waters = self.ledger, self.passage, self.ship, self.moves.waters
        feature, rim = waters[i], waters[i].rim
        if feature.type in BY_HAND:
            ledger.say(BY_HAND[feature.type])
        elif not any(self.moves.touches_hazard[j, 0] and waters[j].type not in BY_HAND for j in range(i)):
            ledger.disorder(ship)
        approach = passage.approach(passage.first)
        depths = rim - clearances(ship.outline, approach.poses, layout_of([feature]), np.inf)[0]
        sailed = np.where(approach.moments <= passage.when, depths, -np.inf)
        margin = max(float(sailed.max()), float(self.moves.wading[i, 0]))
        if passage.stopped:
            margin = min(margin, approach.keeps(np.maximum.accumulate(depths)))
        deepest = approach.poses.pose(int(sailed.argmax()))
        witness = Witness(points=nearest_points(ship.outline, deepest, feature.outline, feature.pose)[0])
        evidence = _old(passage.evidence(margin, feature, witness))
        what = f"the Treacherous Water around {feature.id}" if rim else f"{feature.id} ({feature.type})"
        return untyped_event(
            kind="obstacle",
            ship=ship.id,
            rule=TERRAIN_RULE,
            text=f"{ship.id} touches {what}.",
            details={"other": feature.id},
            effects=ledger.effects(),
            assumed=self._rests_on(None),
            marks=lambda: [*passage.marks(), Mark("band", place_shape(feature.waters, feature.pose))],
            **evidence,
        )


def pay_for(ledger: Ledger, ship: Ship, course: Course, last_leg: int) -> None:
    """Full Reverse, and each Emergency Manoeuvre that the ship got as far as."""
    if course.astern:
        ledger.strain(ship, "Full Reverse")
    for leg in course.emergencies:
        if leg <= last_leg and ledger.now(ship).in_play:
            ledger.strain(ship, "an Emergency Manoeuvre")


def push(
    table: GameTable, target: Ship, starts: Poses, rammer: Poses, samples: TableSamples | None = None
) -> PathResults:
    """Move a rammed ship back, from each of N poses."""
    own = table.parameters.rule("pushed_along") == "own keel"
    run = table.parameters["ram_push"] * 1j * (-np.ones_like(starts.turn) if own else rammer.turn * starts.turn.conj())
    legs = Legs(run[None], np.zeros((1, len(run))), np.zeros((1, len(run)), complex))
    return sail(table, target, Paths(starts, legs), samples, arriving=False)


def _old(e: Any) -> dict[str, Any]:
    return {
        "margin": e.margin,
        "witness": e.witness,
        "close_call": bool(e.doubt),
        "notes": (e.doubt,) if e.doubt else (),
    }
