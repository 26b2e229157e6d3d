"""The repair command."""

import re
from collections.abc import Iterator

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from searoom.rulesets.core.events import DefaultChoice, Event
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.play import commands, damage, turns
from searoom.rulesets.star_wars.play.facts import Repaired
from searoom.rulesets.star_wars.play.forms import Repair
from searoom.rulesets.star_wars.play.referee import Referee

RULE = "Repair: engineering points move a shield for 1, regain one for 2, or discard a damage card for 3"
_PURCHASE = re.compile(r"(card) ?(.*)|(shield) (.+)|(move) (?:from )?(.+) to (.+)", re.IGNORECASE)


def repair(referee: Referee, order: Repair) -> None:
    ship = turns.advance_to(referee, turns.ship_in_play(referee.table, order.ship), "commands", "repair")
    referee.announce(Repaired(ship.id, 0), RULE)
    command = commands.resolve(referee, ship, "repair", order.repair)
    points = command.bonus
    if command.dial:
        points += command.engineering
    if command.token:
        points += half_rounded_up(command.engineering)
    referee.restate(Event(Repaired(ship.id, points), RULE))
    prices = {"card": command.first_card_costs, "shield": 2, "move": 1}
    free_moves = 0

    def default_purchases() -> Iterator[str]:
        referee.note(DefaultChoice.of("The owner spends the points; cards come first, then shields.", "spend"))
        while points >= prices["card"] and referee.now(ship).damage:
            yield "card"
        while points >= prices["shield"] and (zones := damage.rechargeable(referee.now(ship))):
            yield f"shield {zones[0]}"

    for purchase in default_purchases() if order.spend is None else order.spend:
        if not (found := _PURCHASE.fullmatch(purchase)):
            raise ScenarioError(
                f"cannot read {purchase!r} in spend.",
                'Write "shield front", "move left to front", "card", or "card" and the name of a faceup one.',
            )
        kind, *what = (part.lower() for part in found.groups() if part is not None)
        price = 0 if kind == "move" and free_moves else prices[kind]
        if price > points:
            referee.forbid(f"{purchase!r} costs {price} engineering points, and {ship.id} has {points} left.")
        points = max(points - price, 0)
        if kind == "card":
            _discard(referee, referee.now(ship), what[0])
            prices["card"] = 3
        else:
            _shield(referee, referee.now(ship), *reversed(what))
            if kind == "shield" and command.free_moves:
                free_moves += 1
            elif kind == "move" and free_moves:
                free_moves -= 1
    if points:
        referee.say(f"The {names.counted(points, 'point')} left over {'is' if points == 1 else 'are'} lost.")


def _discard(referee: Referee, ship: Ship, name: str) -> None:
    cards = names.matches(name, damage.cards_on(ship)) if name else damage.cards_on(ship)
    if not cards:
        raise IllegalOrder(f"{ship.id} has no {name or 'damage'} card to discard.")
    damage.discard(referee, ship, names.choose(name, cards, "card") if name else cards[0])


def _shield(referee: Referee, ship: Ship, zone: str, source: str = "") -> None:
    zone = names.exactly(zone, ship.shields, "hull zone")
    if damage.capacitor_failed(ship, zone):
        referee.forbid(
            f"with Capacitor Failure, {ship.id}'s {zone} zone cannot gain a shield while it has none.",
            'Repair that first: put "card Capacitor Failure" earlier in spend.',
        )
    if ship.shields[zone] >= ship.most_shields[zone]:
        referee.forbid(f"{ship.id}'s {zone} zone already has all {ship.shields[zone]} of its shields.")
    if source:
        source = names.exactly(source, ship.shields, "hull zone")
        if source == zone:
            raise IllegalOrder("a shield is moved from one hull zone to another.")
        if not ship.shields[source]:
            raise IllegalOrder(f"{ship.id}'s {source} zone has no shield to move.")
        damage.add_shields(referee, ship, source, -1)
    damage.add_shields(referee, ship, zone, 1)
    referee.say(f"It moves a shield from {source} to {zone}." if source else f"It regains a {zone} shield.")
