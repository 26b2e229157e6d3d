"""Finding the card that a fleet builder means. Each builder spells ships and squadrons in its own way."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.star_wars.model.card_names import printed
from searoom.rulesets.star_wars.model.cards import SHORT_NAMES, data

_FACTIONS = {
    "rebel": "rebel rebels rebellion reb",
    "empire": "empire imperial imperials imp",
    "republic": "republic gar rep",
    "separatist": "separatist separatists cis sep confederacy",
}
#: What a builder writes, as `names.words` gives it, and what the card says.
_REWORDED = {
    "super star destroyer": "star dreadnought",
    "corellian": "",
    "mc 80 liberty": "mc 80",
    "mc 80 home one": "mc 80",
    "frig": "frigate",
    "support frigate": "support refit",
    "c 70 retrofit": "c 70",
    "light freighter": "",
    "modified firespray": "firespray",
    "mando": "mandalorian",
    # Its number would make it an Imperial I.
    "cymoon 1": "cymoon",
}


class ListedCard(NamedTuple):
    """A ship or squadron card, as far as a fleet list needs it. An ace is a squadron with a named pilot."""

    #: "ships" or "squadrons".
    group: str
    name: str
    faction: str
    points: int
    #: For an ace, the plain squadron of its kind.
    like: str = ""
    #: False for an ace that is not known, for which that plain squadron stands in.
    official: bool = True


def faction_named(text: str) -> str:
    """Give the faction that some text names, if any.

    >>> faction_named("Galactic Empire"), faction_named("Pirates")
    ('empire', '')
    """
    return next((faction for faction, words in _FACTIONS.items() if set(words.split()) & set(names.words(text))), "")


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    spelt = " ".join(SHORT_NAMES.get(word, word) for word in names.words(name))
    spelt = re.sub(rf"\b({'|'.join(_REWORDED)})\b", lambda match: _REWORDED[match[0]], spelt)
    # One builder makes a name plural after a count.
    return frozenset(word.removesuffix("s") for word in spelt.split()) - {""}


@cache
def _plain_cards() -> list[ListedCard]:
    groups = ("ships", "squadrons")
    return [
        ListedCard(group, card["name"], card["faction"], card["points"]) for group in groups for card in data(group)
    ]


@cache
def _aces() -> list[tuple[ListedCard, frozenset[str]]]:
    """List each ace with all the words that a builder may use for it."""
    aces = []
    for ace in data("aces"):
        card = ListedCard("squadrons", ace["name"], ace["faction"], ace["points"], ace["like"])
        aces.append((card, _words(f"{ace['name']} {ace['like']} {ace.get('craft', '')}")))
    return aces


def cards_named(name: str) -> list[ListedCard]:
    """List the known ships, squadrons or aces that a name could mean.

    >>> [card.name for card in cards_named("Assault Frig. Mk2 A")]
    ['Assault Frigate Mark II A']
    """
    wanted = _words(re.sub(r"(?i)\b([abexy])wing", r"\1-wing", name))
    # A stray letter or number is a word of some card's name, but names none.
    if sum(map(len, wanted)) < 3:
        return []
    plain = [card for card in _plain_cards() if wanted <= _words(card.name)]
    aces = [card for card, words in _aces() if _words(printed(card.name)) <= wanted <= words]
    return plain or aces


def narrowed(cards: list[ListedCard], name: str, faction: str, cost: int | None) -> list[ListedCard]:
    """Keep the cards that fit best: by faction, then by spelling, then by cost, which errata may change."""
    cards = [card for card in cards if card.faction == faction] or cards
    cards = [card for card in cards if _words(card.name) == _words(name)] or cards
    if cost is not None and len({card.name for card in cards}) == 1:
        nearest = min(abs(card.points - cost) for card in cards)
        return [card for card in cards if abs(card.points - cost) == nearest]
    return [card for card in cards if card.points == cost] or cards


def unknown_ace(name: str) -> ListedCard | None:
    """Make a card for an ace that is not known, if its chassis is written before or after it.

    >>> unknown_ace("Red Nine - X-wing Squadron")[:5]
    ('squadrons', 'Red Nine', 'rebel', 13, 'X-wing Squadron')
    """
    parts = name.split()
    cuts = [(" ".join(parts[:i]), " ".join(parts[i:])) for i in range(1, len(parts))]
    for ace, chassis in [*cuts, *((tail, head) for head, tail in reversed(cuts))]:
        for card in _plain_cards():
            if card.group == "squadrons" and _words(card.name) == _words(chassis) and names.words(ace):
                return card._replace(name=ace.strip("-\N{EN DASH}\N{EM DASH}, "), like=card.name, official=False)
    return None
