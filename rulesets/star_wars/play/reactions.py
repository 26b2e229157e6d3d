"""Cards that may be used straight after something happens. Each says what sets it off, by reading one order."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from searoom.rulesets.core.facts import Fact
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable
from searoom.rulesets.star_wars.model.state import CardReaction
from searoom.rulesets.star_wars.play.referee import Referee


class Happened(NamedTuple):
    """What one order did."""

    before: GameTable
    after: GameTable
    facts: Sequence[Fact]


#: Given a card's bearer, it lists each piece or choice for which the card may now be used. That may be "".
type Trigger = Callable[[Happened, Any], Iterable[str]]
TRIGGERS: dict[str, Trigger] = {}


def sets_off(card: str) -> Callable[[Trigger], Trigger]:
    def attach(trigger: Trigger) -> Trigger:
        TRIGGERS[card] = trigger
        return trigger

    return attach


def update(referee: Referee, before: GameTable) -> None:
    """Close the reactions that an order has passed over, and open those that it sets off."""
    after = referee.table
    if not after.whole_game or after.cards.isdisjoint(TRIGGERS):
        return
    happened = Happened(before, after, [draft.event.fact for draft in referee.drafts])
    opened = [
        CardReaction(card, bearer.id, other)
        for card, trigger in TRIGGERS.items()
        if card in after.cards
        for bearer in after.all(Craft)
        if card in card_rules.ready_cards(after, bearer)
        for other in trigger(happened, bearer)
    ]
    for reaction in opened:
        referee.note(f"{reaction.bearer} may use {reaction.card} now.")
    referee.change_table(reactions=tuple(dict.fromkeys((*referee.open_reactions, *opened))))
