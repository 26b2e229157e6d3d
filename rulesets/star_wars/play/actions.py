"""Playing a card by an order of its own."""

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.play import card_use, navigation, rounds, turns
from searoom.rulesets.star_wars.play.card_effects import Effect
from searoom.rulesets.star_wars.play.facts import CardUsed
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import ACTIONS, Action

_WHEN = {
    "ship phase start": "at the start of the Ship Phase",
    "activated": "as its ship activates, before the dial is revealed",
    "revealed": "as its ship's dial is revealed",
    "enemy course": "before an enemy determines its course",
}


def use(referee: Referee, order: Use) -> None:
    ship, card = turns.ship_in_play(referee.table, order.ship), referee.use[0]
    if card not in ACTIONS or card not in ship.upgrades:
        raise IllegalOrder(
            f"{card} is not played by an order of its own.",
            f'Add use = "{card}" to the move, attack or command that it changes.',
        )
    action = ACTIONS[card]
    target = _target(referee, ship, card, action, order)
    if action.when == "ship phase start":
        turns.expect(referee, "ship", f"{card} is used")
        if referee.table.whole_game and rounds.any_activated(referee.table):
            referee.forbid(f"{card} is used at the start of the Ship Phase, before any ship activates.")
        referee.change_table(begun=True)
    elif action.when in ("activated", "revealed"):
        turns.advance_to(referee, ship, action.when, f"use {card}")
    elif target and referee.table.whole_game:
        if referee.table.active != target.id:
            turns.advance_to(referee, target, "activated", "")
        elif target.activation.step == "moved" and not navigation.extra_maneuver(referee.table, target):
            referee.forbid(f"{target.id} has moved, and {card} is used {_WHEN[action.when]}.")
    referee.announce(CardUsed(ship.id, card, target.id if target else None), f"{card}: used {_WHEN[action.when]}")
    card_use.pay(referee, ship, card, action.cost)
    referee.act(Effect(card, lambda ship: action.play(referee, ship, order), True), referee.now(ship))


def _target(referee: Referee, ship: Ship, card: str, action: Action, order: Use) -> Ship | None:
    if not action.reach:
        return None
    wanted = f"{card} needs {'an enemy' if action.hostile else 'another friendly'} ship at {action.reach} on the ruler"
    if not order.target:
        raise IllegalOrder(f"{wanted}.", "Name it with target.")
    table, target = referee.table, turns.ship_in_play(referee.table, order.target)
    if target is ship or enemies(ship, target) != action.hostile:
        referee.forbid(f"{wanted}, and {target.id} is not one.")
    if not ruler.at(table, ship, target, action.reach):
        over = ruler.distance(ship, target) - ruler.reach(table, action.reach)[1]
        referee.forbid(f"{wanted}, and {target.id} is {table.unit.text(over)} beyond that.")
    return target
