"""The name of every official upgrade and objective, and finding the one that a player meant."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from searoom.rulesets.core import names
from searoom.rulesets.star_wars.model.cards import data

#: What follows the name of a card that is not official. Any other tag in square brackets does as well.
OWN = "[own]"
SHORT_NAMES = frozendict(
    {"com": "commander", "cmdr": "commander", "off": "officer", "rep": "republic", "wpn": "boarding team"}
)
#: How the fleet builders spell some cards.
_OTHER_SPELLINGS = {
    "7th Fleet Star Destroyer": "Seventh Fleet Star Destroyer",
    "Lando Carissian": "Lando Calrissian (officer)",
    "X17 Turbolasers": "XI7 Turbolasers",
    "ECM": "Electronic Countermeasures",
    "Ray Antilles": "Raymus Antilles",
    "Wullf Yularen": "Wulff Yularen",
    "Corruptor": "Corrupter",
    "MS-1 Ion Cannon": "MS-1 Ion Cannons",
    "NK-7 Ion Batteries": "NK-7 Ion Cannons",
}


@cache
def official(group: str) -> Mapping[str, str]:
    """Give each of the "upgrades" with its slot, or each of the "objectives" with its kind."""
    return frozendict({name: kind for kind, cards in data(group).items() for name in cards})


def is_own(name: str) -> bool:
    """Tell whether a name is marked as that of a card which is not official."""
    return bool(re.search(r"\[[^\]]+\]$", name))


def printed(card: str) -> str:
    """Leave out what tells a card from its namesakes."""
    return card.partition(" (")[0]


@lru_cache(maxsize=1024)
def candidates(typed: str, group: str) -> tuple[str, ...]:
    """List the official cards that a name could mean. It may give the card's slot, or only some of its words.

    >>> candidates("engine techs", "upgrades"), candidates("Ackbar (com)", "upgrades")
    (('Engine Techs',), ('Admiral Ackbar',))
    >>> candidates("Leia", "upgrades")
    ('Leia Organa (commander)', 'Leia Organa (officer)')
    """
    cards = official(group)
    spellings = {card: card for card in cards}
    spellings |= {other: card for other, card in _OTHER_SPELLINGS.items() if card in cards}
    with_slots = {f"{card} {kind}": card for card, kind in cards.items()}
    for known in (spellings, with_slots):
        if found := names.matches(typed.replace("'", ""), map(_without_apostrophes, known), SHORT_NAMES):
            return tuple(dict.fromkeys(card for name, card in known.items() if _without_apostrophes(name) in found))
    return ()


def _without_apostrophes(name: str) -> str:
    return name.replace("'", "")


def card_name(typed: str, group: str) -> str:
    """Give the official name of one of the "upgrades" or "objectives". A card of the user's own keeps its name."""
    if is_own(typed):
        return typed
    advice = f'For a card of your own, write "{typed} {OWN}".'
    return names.only_match(typed, candidates(typed, group), official(group), group.removesuffix("s"), advice)


def marked_if_unknown(typed: str, group: str) -> str:
    """Mark a name as the user's own, unless it is plainly that of one official card."""
    return typed if is_own(typed) or len(candidates(typed, group)) == 1 else f"{typed[:90]} {OWN}"


def upgrade_cost(card: str) -> int:
    """Give an upgrade's latest cost in fleet points. A card of the user's own has none."""
    return int(data("upgrade_costs").get(card, 0))
