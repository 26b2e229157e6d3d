"""Ruling on one ship's move, from its first inch to where it ends.

`SailingResults` has the geometry, and `TableChanges` is the working copy of the table. This applies what follows: a
Collision or a Ram, hazards, and Disorder, which is the game's count of how shaken a crew is.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from searoom.geometry.motion.paths import Leg, Paths, swept_area
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH, Length
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.dystopian_wars.model.facts import CarriedOn, EndsOnTerrain, Ram, RamCheck
from searoom.rulesets.dystopian_wars.model.formations import within
from searoom.rulesets.dystopian_wars.model.orders import MoveOrder
from searoom.rulesets.dystopian_wars.model.pieces import Ship, assumed_shapes, is_enemy, same_unit
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement import collision, hazards, ram, ram_check
from searoom.rulesets.dystopian_wars.movement.navigation import check_declared, check_move
from searoom.rulesets.dystopian_wars.movement.passing import AT_ONCE, Harm, explodes_on
from searoom.rulesets.dystopian_wars.movement.ram_explanation import RamExplainer, run_up_moments
from searoom.rulesets.dystopian_wars.movement.ram_odds import RamRoll, crew_check_assumptions, is_daredevil
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.path_moves.facts import SailedOffTable
from searoom.rulesets.path_moves.move_evidence import WORTH_SAYING, MoveEvidence

GRAPPLE_REACH = 2 * INCH
MOVE_RULE = (
    "Movement (Rule Book 4.00, pages 40-42): straight ahead between Minimum and Maximum Speed, with one Come About."
)
EDGE_RULE = "Leaving the table (Rule Book 4.00, page 40): a model that does so at any point is Abandoned."
PASSING_RULE = (
    "Passing through (Rule Book 4.00, page 42): a model that ends on another goes on until it is clear and gains "
    "1 Disorder. If that leaves it on a Terrain Feature, it is Destroyed."
)
REPULSION_RULE = "Repulsion Generator (Rules Glossary 4.05): a model that ends on a Terrain Feature is Destroyed."


class PassingEvidence(MoveEvidence):
    """A move's evidence, whose margin also covers whether the ship ends on a model that it passes through."""

    def __init__(self, sailing: SailingResults) -> None:
        super().__init__(sailing.path_results, run_up_moments(sailing.table, sailing.plotted))
        self._passed = sailing.passed_models

    @cached_property
    def margin(self) -> float:
        margin = super().margin
        if self.off_table or not self._passed:
            return margin
        side = -1 if self.gaps(self.results.ends, self._passed).item() < -TOUCH else 1
        return max(min(margin, self.margin_at_end(lambda poses: side * self.gaps(poses, self._passed))), 0)


class MoveRuling:
    """One move being ruled on. Making it raises IllegalOrder if the move is not legal."""

    def __init__(self, changes: TableChanges, order: MoveOrder, waiver: Waiver) -> None:
        self.table, self.order, self.changes, self.waiver = changes.table, order, changes, waiver
        self.ship = self.table.ship(order.ship)
        self.declared = check_declared(self.table, self.ship, order, waiver)
        self.move = check_move(self.table, self.ship, order.move, order.emergency, self.declared, waiver)
        self.sailing = SailingResults.of(self.table, self.ship, self.move.plotted, declared=self.declared)
        self.evidence = PassingEvidence(self.sailing)
        #: The numbers that the order states, and that the ruling has had no use for yet.
        self.unused = {key for key in ("card", "hits", "breaches") if getattr(order, key) is not None}
        #: The ship that a Ram moves back, once the rammer is where it ends.
        self._rammed: Ship | None = None

    def rule(self) -> list[Event]:
        """Make the move on the table, and give its events."""
        changes, evidence = self.changes, self.evidence
        if self.ship.interphasing and self.sailing.ends_in_contact[0]:
            self.waiver.forbid(f"{self.ship.id} is Interphasing, and cannot end its move on a model or on terrain.")
        events = [self._move(), *self._touch_hazards(AT_ONCE)]
        if evidence.off_table:
            events.append(self._abandon(evidence.left_table(EDGE_RULE, (*self._assumed(None), *self.table.assumed))))
        elif evidence.struck and self._in_play:
            events += self._make_contact()
        events += self._come_to_rest()
        if self._rammed and changes.current(self._rammed).in_play:
            events.append(ram.move_back(changes, changes.current(self._rammed), evidence.end))
        events += self._touch_hazards([harm for harm in Harm if harm not in AT_ONCE])
        for used, generator in ((self.declared.surge, "an Atomic Surge"), (self.declared.repulse, "Repulsion Fields")):
            if used:
                changes.add_disorder(self.ship, f" for {generator}")
        if self.ship.interphasing:
            changes.change(self.ship, interphasing=False)
        events[-1] = changes.add_effects_to(events[-1])
        notes = [f"The order's {key} did not come into it." for key in sorted(self.unused)]
        if self.order.ram and not any(isinstance(event.fact, RamCheck) for event in events):
            notes.insert(0, f"{self.ship.id} meets no enemy, so there is no Ram and it keeps its Actions.")
        return [with_notes(events[0], notes).amended(self._with_grapple_note), *events[1:]]

    def _with_grapple_note(self, said: Explanation) -> Explanation:
        table, ship = self.table, self.ship
        grapplers = [other for other in table.all(Ship) if other.working.grapple and is_enemy(ship, other)]
        near = within(GRAPPLE_REACH, ship, grapplers)
        if (
            ship.layer is Layer.AIRBORNE
            or ship.speed_change
            or sum(each.profile.mass for each in near) <= ship.profile.mass
        ):
            return said
        note = (
            f"{listed(each.id for each in near)} may Grapple it: record any Disorder and speed_change before this move."
        )
        return replace(said, notes=(*said.notes, note))

    def gap_margin(self, events: Sequence[Event], room: float, other: Piece | None) -> float | None:
        """Give the margin of a gap that is `room` from its limit after this move, whose rulings are `events`.

        A shift moves the end of a stopped move by more than itself, so there only what it struck has a margin.
        """
        if self.sailing.carried[0] or (self.evidence.stopped and other not in self.evidence.struck):
            return None
        return max(min(room, *(event.margin for event in events if event.margin is not None)), 0)

    @property
    def _in_play(self) -> bool:
        return self.changes.current(self.ship).in_play

    def _move(self) -> Event:
        """Move the ship, and pay for Full Reverse and for each Emergency Manoeuvre that it got as far as."""
        changes, evidence = self.changes, self.evidence
        activated = self.ship.activated or not self.declared.vanguard
        changes.change(self.ship, pose=evidence.end, activated=activated, actions_lost=False, speed_change=0.0)
        if self.move.astern:
            changes.pay_for_manoeuvre(self.ship, "Full Reverse")
        for leg in self.move.emergencies:
            if leg <= evidence.leg:
                changes.pay_for_manoeuvre(self.ship, "an Emergency Manoeuvre")
        event = evidence.moved(str(self.order.move), MOVE_RULE)
        return changes.add_effects_to(event.amended(lambda said: replace(said, assumed=self._assumed_by_move())))

    def _touch_hazards(self, harms: Sequence[Harm]) -> list[Event]:
        return hazards.touch_hazards(self.changes, self.sailing, self.evidence, harms, self._assumed(None))

    def _abandon(self, event: Event) -> Event:
        if self._in_play:
            self.changes.abandon(self.ship)
        return self.changes.add_effects_to(event)

    def _come_to_rest(self) -> list[Event]:
        """Carry the ship on if it has ended on a model, and destroy it if it has ended on terrain."""
        changes, sailing, events = self.changes, self.sailing, list[Event]()
        if not self._in_play:
            return events
        if distance := float(sailing.carried[0]):
            fact = CarriedOn(self.ship.id, sailing.ends.pose(0), Length(distance))
            changes.change(self.ship, pose=fact.end)
            changes.add_disorder(self.ship)
            events.append(changes.add_effects_to(Event(fact, PASSING_RULE, lambda: self._explain_carrying_on(fact))))
            if sailing.off_table[0]:
                events.append(
                    self._abandon(
                        Event(SailedOffTable(self.ship.id, Length(self.evidence.travelled + distance)), EDGE_RULE)
                    )
                )
        for i in np.flatnonzero(sailing.ends_on_terrain)[:1].tolist():
            changes.destroy(self.ship)
            rule = REPULSION_RULE if self.declared.repulse else PASSING_RULE
            events.append(
                changes.add_effects_to(Event(EndsOnTerrain(self.ship.id, sailing.barred_terrain[i].id), rule))
            )
        return events

    def _explain_carrying_on(self, fact: CarriedOn) -> Explanation:
        move, unit = self.evidence, self.table.unit
        under = [other for other in self.sailing.passed_models if move.gaps(move.results.ends, [other]) < -TOUCH]
        path = Paths.one(move.end, [Leg(run=1j * fact.distance)])
        return Explanation(
            f"{fact.ship} would end on {listed(other.id for other in under)}, "
            f"so it carries on {unit.text(fact.distance)}.",
            Evidence(move.margin, Witness(points=(move.end.at,), tried=(move.end,))),
            assumed=(*self._assumed(None), *(name for name in assumed_shapes(*under) if name not in self.ship.assumed)),
            track=lambda: [move.end, fact.end],
            marks=lambda: [Mark("swept", swept_area(self.ship.outline, path))],
        )

    def _make_contact(self) -> list[Event]:
        """Resolve the Ram, if one is declared and allowed, or else the Collision."""
        changes, struck = self.changes, self.evidence.struck
        collisions = [self._collision(other) for other in struck]
        if enemy := next((other for other in struck if explodes_on(self.ship, other)), None):
            hazards.set_off_explosive(changes, self.ship, changes.table.get(enemy.id, Ship))
            return [changes.add_effects_to(replace(collisions[0], rule=hazards.RULES[Harm.EXPLOSION])), *collisions[1:]]
        if self.sailing.harmless[0]:
            return [with_notes(event, ["A swing stops harmlessly in this scenario."]) for event in collisions]
        checks = [self._ram_check(contact) for contact in range(len(self.sailing.contacts.solid))]
        facts = [check.fact for check in checks]
        chosen = next((fact for fact in facts if fact.allowed and self._declares(fact)), None)
        noted = [with_notes(check, self._declaration_notes(check.fact, chosen, len(checks))) for check in checks]
        if chosen:
            return [*collisions, *noted, self._ram(changes.table.get(chosen.other, Ship), facts.index(chosen))]
        collision.collide(changes, self.ship, struck)
        return [changes.add_effects_to(collisions[0]), *collisions[1:], *noted]

    def _ram_check(self, contact: int) -> Event[RamCheck]:
        sailing = self.sailing
        target = self.table.get(sailing.path_results.solids[sailing.contacts.solid[contact]].id, Ship)
        fact = RamCheck(self.ship.id, target.id, bool(sailing.ram_verdicts.allowed[contact]))
        explainer = RamExplainer(sailing, self.evidence, contact, self.changes.current(self.ship), target)
        rule = ram_check.DIARY_RULE if self.table.edition == "diary" else ram_check.RULE
        return Event(fact, rule, lambda: explainer.explain(fact, self._assumed(target)))

    def _declares(self, check: RamCheck) -> bool:
        return self.declared.ram in (True, check.other)

    def _declaration_notes(self, check: RamCheck, chosen: RamCheck | None, enemies: int) -> list[str]:
        if chosen:
            if self.order.ram is True and enemies > 1 and check.allowed:
                return ['Which ship to ram is the player\'s choice: the first listed, unless ram = "ID".']
        elif self._declares(check):
            return [f"The Ram cannot be declared, so this is a Collision and {self.ship.id} keeps its Actions."]
        elif check.allowed:
            declare = f'To declare it, write ram = "{check.other}" in the order.'
            return [f"No Ram is declared on it, so this is a Collision. {declare}"]
        return []

    def _ram(self, target: Ship, contact: int) -> Event:
        changes, parameters, order = self.changes, self.table.parameters, self.order
        ship = changes.change(self.ship, actions_lost=True)
        boards = is_daredevil(changes.table, ship)
        passed, card = ram.crew_check(changes, ship, order)
        assumed = crew_check_assumptions(self.table, ship) if order.card is None else ()
        result = None
        if card:
            self.unused.discard("card")
        if passed:
            roll = RamRoll.of(changes.table, ship, target, self.sailing.contacts.impacts[contact])
            result = ram.strike(changes, ship, target, roll, order)
            self.unused -= {"hits", "breaches"} if ship.profile.breaching_drill else {"hits"}
            if (rest := [other for other in self.evidence.struck if other.id != target.id]) and self._in_play:
                collision.collide(changes, ship, rest, "other_dice")
        else:
            collision.collide(changes, ship, self.evidence.struck)
            assumed += parameters.assumed("failed_ram")
        changes.say(f"{ship.id} loses its Actions{', but may still board' if boards else ''}.")
        if (passed or parameters.rule("failed_ram") == "moves back") and not target.profile.platform:
            self._rammed = target
        fact = Ram(ship.id, target.id, card, result)
        return changes.add_effects_to(Event(fact, ram.RULE, lambda: Explanation(fact.sentence(), assumed=assumed)))

    def _collision(self, other: Piece) -> Event:
        table, evidence = self.table, self.evidence
        mate = isinstance(other, Ship) and same_unit(self.ship, other) and other.id != self.declared.collide
        rules = {
            "swinging": evidence.turning and not self.move.plotted.pivoting[evidence.leg, 0],
            "unit_mate_stop": mate,
            "same_instant": len(evidence.struck) > 1,
            "terrain_mass": collision.assumes_mass(table, other),
        }
        assumed = table.parameters.assumed(*(name for name, used in rules.items() if used))
        rule = collision.DIARY_RULE if table.edition == "diary" else collision.RULE
        event = evidence.collision(other, rule, (*self._assumed(other), *assumed))
        why = f"It may pass through {other.id}, of its own unit, but would have ended on it."
        return with_notes(event, [why]) if mate else event

    def _assumed(self, other: Piece | None) -> tuple[str, ...]:
        """Name the assumed figures behind where the ship got to."""
        turned = self.move.plotted.swinging[: self.evidence.leg + 1].any()
        template = self.table.parameters.assumed("turn_per_segment", "turn_about") if turned else ()
        return (*template, *assumed_shapes(self.ship, other))

    def _assumed_by_move(self) -> tuple[str, ...]:
        """Name those figures, and any behind the move's nearest miss."""
        if self.evidence.first:
            return self._assumed(self.evidence.first)
        miss = self.evidence.miss
        assumed = self._assumed(miss.other)
        if self.evidence.off_table:
            return assumed
        if miss.other and miss.gap <= TOUCH and not miss.when:
            return assumed + self.table.parameters.assumed("sliding")
        return assumed + self.table.assumed if not miss.other and miss.gap <= WORTH_SAYING else assumed


def with_notes(event: Event, notes: Sequence[str]) -> Event:
    """Give an event with more notes."""
    return event.amended(lambda said: replace(said, notes=(*said.notes, *notes))) if notes else event
