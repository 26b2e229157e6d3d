"""Letting cards' rules act on an order, and paying for them."""

from collections.abc import Sequence
from typing import Unpack

from searoom.rulesets.core.names import counted
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import Acting, Condition, Cost, Details, Kind, Situation
from searoom.rulesets.star_wars.model.pieces import Craft, Ship
from searoom.rulesets.star_wars.model.state import without
from searoom.rulesets.star_wars.play import damage, defense
from searoom.rulesets.star_wars.play.referee import Referee


def use_rules(referee: Referee, kind: Kind, piece: Craft, **details: Unpack[Details]) -> list[Acting]:
    """Give the rules of a kind that act on a piece in this order, and pay for them."""
    offers = card_rules.offered(kind, referee.table, referee.now(piece), **details)
    return take_up(referee, piece, offers) if offers else offers


def take_up(referee: Referee, piece: Craft, offers: list[Acting]) -> list[Acting]:
    """Pay for the offers that the order takes up, and remember why any that it asks for cannot act."""
    referee.unmet |= {each.rule.card: each.unmet.text for each in reversed(offers) if each.unmet}
    taken = card_rules.chosen(offers, referee.use, referee.skip)
    for each in taken:
        rule = each.rule
        if rule.note:
            referee.note(rule.note)
        if rule.optional and rule.card not in referee.acted:
            referee.log(piece, used=(*referee.now(piece).activation.used, rule.card))
            pay(referee, piece if rule.cost == "damage" else each.bearer, rule.card, rule.cost)
            if rule.lasts and isinstance(piece, Ship):
                keep_in_force(referee, piece, rule.card)
        referee.acted.add(rule.card)
    return taken


def keep_in_force(referee: Referee, ship: Ship, card: str, choice: str = "") -> None:
    """Have a card act on a ship until the round ends, with any hull zone or command that was chosen for it."""
    ship = referee.now(ship)
    choices = ship.choices | {card: choice} if choice else ship.choices
    referee.change(ship, lasting=tuple(dict.fromkeys((*ship.lasting, card))), choices=choices)


def cards_of(rules: Sequence[Acting]) -> list[str]:
    return list(dict.fromkeys(each.rule.card for each in rules))


def pay(referee: Referee, craft: Craft, card: str, cost: Cost) -> None:
    craft = referee.now(craft)
    outer, referee.card = referee.card, card
    if isinstance(craft, Ship):
        if cost == "exhaust":
            referee.change(craft, exhausted=(*craft.exhausted, card))
        elif cost == "discard":
            referee.change(craft, upgrades=without(craft.upgrades, card))
            referee.say("The card is discarded.")
        elif cost == "damage":
            damage.suffer(referee, craft, 1)
    if cost == "defense token":
        tokens = defense.best_first(craft)
        kind = referee.pick("choose", [token.kind for token in tokens], "The owner picks the defense token")
        defense.spend(referee, craft, next(token for token in tokens if token.kind == kind))
    referee.card = outer


def refusal(card: str, condition: Condition, now: Situation) -> str:
    """Say why a card cannot act on a piece."""
    why = f"and {now.piece.id} {condition.miss(now)}" if condition.miss else f"so not on {now.piece.id}"
    return f"{card} acts only {condition.text}, {why}."


def check_count(referee: Referee, bearer: Craft, card: str, ids: Sequence[str], most: int | None) -> None:
    """A card acts on a piece once, and on only so many."""
    before = [name for used, name in referee.now(bearer).activation.card_targets if used == card]
    before = before if referee.table.whole_game else []
    if again := [name for name in ids if name in before]:
        referee.forbid(f"{card} has already acted on {again[0]}.")
    if most is not None and len(before) + len(ids) > most:
        referee.forbid(f"{card} acts on no more than {counted(most, 'piece')}.")


def count_targets(referee: Referee, bearer: Craft, card: str, ids: Sequence[str]) -> None:
    if ids:
        referee.log(
            bearer, card_targets=(*referee.now(bearer).activation.card_targets, *((card, name) for name in ids))
        )
