"""Ruling on one ship's move, from its first inch to whether it can Rally."""

from collections.abc import Sequence
from dataclasses import replace

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.facts import Ram, RamCheck
from searoom.rulesets.dystopian_wars.model.orders import Order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, assumed_shapes, same_unit
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement import collision, ram, ram_check
from searoom.rulesets.dystopian_wars.movement.hazards import touch_hazards
from searoom.rulesets.dystopian_wars.movement.navigation import check_order
from searoom.rulesets.dystopian_wars.movement.rally import rally
from searoom.rulesets.dystopian_wars.movement.ram_explanation import RamExplainer, run_up_moments
from searoom.rulesets.dystopian_wars.movement.ram_odds import RamRoll, crew_check_assumptions
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.path_moves.move_evidence import WORTH_SAYING, MoveEvidence

MOVE_RULE = (
    "Movement (Rule Book 4.00, pages 40-42): straight ahead between Minimum and Maximum Speed, with one Come About."
)
EDGE_RULE = "Leaving the table (Rule Book 4.00, page 40): a model that does so at any point is Abandoned."


class Activation:
    """One order being ruled on. Making it raises IllegalOrder if the move is not legal."""

    def __init__(self, table: GameTable, order: Order) -> None:
        self.table, self.order, self.changes = table, order, TableChanges(table)
        self.ship, self.move = check_order(table, order)
        self.sailing = SailingResults.of(table, self.ship, self.move.plotted)
        self.evidence = MoveEvidence(self.sailing.path_results, run_up_moments(table, self.move.plotted))
        #: The rolls that the order states, and that the ruling has had no use for yet.
        self.unused = {key for key in ("card", "dice", "hits", "breaches") if getattr(order, key) is not None}

    def rule(self) -> tuple[GameTable, list[Event]]:
        """Give the table after the move, and its events."""
        changes, evidence = self.changes, self.evidence
        events = [self._move()]
        if evidence.off_table:
            changes.abandon(self.ship)
            left = evidence.left_table(EDGE_RULE, (*self._assumed(None), *self.table.assumed))
            events.append(_adding(left, changes.take_effects()))
        elif evidence.struck and self._in_play:
            events += self._make_contact()
        if self._in_play:
            events += touch_hazards(changes, self.sailing, evidence, self._assumed(None))
            if (ship := changes.current(self.ship)).disorder or ship.actions_lost or self.order.rally:
                events.append(rally(changes, evidence, ship, self.order.rally, tuple(events)))
        notes = [f"The order's {key} did not come into it." for key in sorted(self.unused)]
        if self.order.ram and not any(isinstance(event.fact, RamCheck) for event in events):
            notes.insert(0, f"{self.ship.id} meets no enemy, so there is no Ram and it keeps its Actions.")
        return changes.table, [_adding(events[0], notes=notes), *events[1:]]

    @property
    def _in_play(self) -> bool:
        return self.changes.current(self.ship).in_play

    def _move(self) -> Event:
        """Move the ship, and pay for Full Reverse and for each Emergency Manoeuvre that it got as far as."""
        changes, evidence = self.changes, self.evidence
        changes.change(self.ship, pose=evidence.end, activated=True, actions_lost=False)
        if self.move.astern:
            changes.pay_for_manoeuvre(self.ship, "Full Reverse")
        for leg in self.move.emergencies:
            if leg <= evidence.leg and self._in_play:
                changes.pay_for_manoeuvre(self.ship, "an Emergency Manoeuvre")
        event, effects = evidence.moved(str(self.order.move), MOVE_RULE), changes.take_effects()
        return event.amended(lambda said: replace(said, effects=effects, assumed=self._assumed_by_move()))

    def _make_contact(self) -> list[Event]:
        """Resolve the Ram, if one is declared and allowed, or else the Collision."""
        collisions = [self._collision(other) for other in self.evidence.struck]
        if self.sailing.harmless[0]:
            return [_adding(event, ["A swing stops harmlessly in this scenario."]) for event in collisions]
        checks = [self._ram_check(contact) for contact in range(len(self.sailing.contacts.solid))]
        facts = [check.fact for check in checks]
        chosen = next((fact for fact in facts if fact.allowed and self._declares(fact)), None)
        noted = [_adding(check, notes=self._declaration_notes(check.fact, chosen, len(checks))) for check in checks]
        if chosen:
            return [*collisions, *noted, *self._ram(self.changes.table.get(chosen.other, Ship), facts.index(chosen))]
        self._collide()
        return [_adding(collisions[0], self.changes.take_effects()), *collisions[1:], *noted]

    def _ram_check(self, contact: int) -> Event[RamCheck]:
        sailing = self.sailing
        target = self.table.get(sailing.path_results.solids[sailing.contacts.solid[contact]].id, Ship)
        fact = RamCheck(self.ship.id, target.id, bool(sailing.ram_verdicts.allowed[contact]))
        explainer = RamExplainer(sailing, self.evidence, contact, self.changes.current(self.ship), target)
        return Event(fact, ram_check.RULE[self.table.edition], lambda: explainer.explain(fact, self._assumed(target)))

    def _declares(self, check: RamCheck) -> bool:
        named = self.order.ram
        return self.table.get(named, Ship).id == check.other if isinstance(named, str) else named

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

    def _collide(self) -> None:
        if collision.collide(self.changes, self.ship, self.evidence.struck, self.order.dice):
            self.unused.discard("dice")

    def _ram(self, target: Ship, contact: int) -> list[Event]:
        changes, parameters, order = self.changes, self.table.parameters, self.order
        ship = changes.change(self.ship, actions_lost=True)
        if order.rally > 1:
            raise IllegalOrder(
                f"{ship.id} gives up its Actions to ram, so it has none to Rally with.", "Use rally = 1."
            )
        passed, card = ram.crew_check(changes, ship, order)
        assumed = crew_check_assumptions(self.table, ship) if order.card is None else ()
        result = None
        if card:
            self.unused.discard("card")
        if passed:
            roll = RamRoll.of(ship, target, self.sailing.contacts.impacts[contact])
            result = ram.strike(changes, ship, target, roll, order)
            self.unused -= {"dice", "hits", "breaches"} if ship.profile.breaching_drill else {"dice", "hits"}
            if (rest := [other for other in self.evidence.struck if other.id != target.id]) and self._in_play:
                collision.collide(changes, ship, rest, None)
        else:
            self._collide()
            assumed += parameters.assumed("failed_ram")
        changes.say(f"{ship.id} loses its Actions{', but may still board' if ship.profile.daredevil_crew else ''}.")
        fact = Ram(ship.id, target.id, card, result)
        said = Explanation(fact.sentence(), effects=changes.take_effects(), assumed=assumed)
        events: list[Event] = [Event(fact, ram.RULE, lambda: said)]
        if (passed or parameters.rule("failed_ram") == "moves back") and changes.current(target).in_play:
            events.append(ram.move_back(changes, changes.current(target), self.evidence.end))
        return events

    def _collision(self, other: Piece) -> Event:
        table, evidence = self.table, self.evidence
        mate = isinstance(other, Ship) and same_unit(self.ship, other)
        rules = {
            "swinging": evidence.turning and not self.move.plotted.pivoting[evidence.leg, 0],
            "unit_mate_stop": mate,
            "same_instant": len(evidence.struck) > 1,
            "terrain_mass": collision.assumes_mass(table, other),
        }
        assumed = table.parameters.assumed(*(name for name, used in rules.items() if used))
        event = evidence.collision(other, collision.RULE[table.edition], (*self._assumed(other), *assumed))
        why = f"It may pass through {other.id}, of its own unit, but would have ended on it."
        return event.amended(lambda said: replace(said, notes=(why,))) if mate else event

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


def _adding(event: Event, effects: Sequence[str] = (), notes: Sequence[str] = ()) -> Event:
    """Give an event with more effects and notes."""
    if not (effects or notes):
        return event
    return event.amended(lambda said: replace(said, effects=(*said.effects, *effects), notes=(*said.notes, *notes)))
