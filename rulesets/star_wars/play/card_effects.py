"""How cards hook into the rules: each attaches an effect to a timing window, which the rules open."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.card_names import SHORT_NAMES
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship

#: The name of every card that has an effect.
MODELLED: set[str] = set()
#: The upgrades that act on all the ships of their side.
FLEET_WIDE: set[str] = set()
#: The upgrades that do nothing until an order of their own plays them.
PLAYED_BY_ORDER: set[str] = set()


class Effect[M](NamedTuple):
    card: str
    act: Callable[[M], object]
    #: It acts only if the order names it in `use`.
    optional: bool


class Window[M]:
    """A moment at which cards act. Each function that it decorates is given an M, in the order of their definitions."""

    def __init__(self) -> None:
        self.effects: list[Effect[M]] = []

    def __call__(self, *cards: str, optional: bool = False) -> Callable[[Callable[[M], None]], Callable[[M], None]]:
        def attach(act: Callable[[M], None]) -> Callable[[M], None]:
            self.effects += [Effect(card, act, optional) for card in cards]
            MODELLED.update(cards)
            return act

        return attach

    def acting(self, table: GameTable, ship: Ship, use: Collection[str] = ()) -> list[Effect[M]]:
        """List the effects of a ship's cards, once for each copy."""
        if not (cards := in_force(table, ship)):
            return []
        wanted = [effect for effect in self.effects if effect.card in use or not effect.optional]
        return [effect for effect in wanted for _ in range(cards.count(effect.card))]


def in_force(table: GameTable, ship: Ship) -> list[str]:
    """List the cards that act on a ship now."""
    cards = [*ship.faceup, *ship.lasting]
    for card in ship.upgrades:
        if not (card in PLAYED_BY_ORDER or card in FLEET_WIDE or card in ship.exhausted):
            cards.append(card)
    for card, source in ship.granted:
        if not source or table.pieces[source].in_play:
            cards.append(card)
    return cards


def card_named(table: GameTable, typed: str, *ships: Ship) -> str:
    """Find the card that an order names, which one of `ships` must be able to use."""
    for ship in ships:
        ready = [*(card for card in ship.upgrades if card not in ship.exhausted), *in_force(table, ship)]
        if names.matches(typed, ready, SHORT_NAMES):
            return names.choose(typed, ready, "card", SHORT_NAMES)
    for ship in ships:
        if found := names.matches(typed, ship.exhausted, SHORT_NAMES):
            raise IllegalOrder(f"{found[0]} is exhausted until the Status Phase.", new_round_hint(table))
        if found := names.matches(typed, ship.not_modelled):
            raise IllegalOrder(
                f"{found[0]} is left to the players.",
                f'State what it does as a step of the attack, like modify = ["{found[0]}: reroll red blank"], '
                "or in a manual order.",
            )
        if found := names.matches(typed, [card for card, _ in ship.granted], SHORT_NAMES):
            raise IllegalOrder(f"{found[0]} cannot be used: its commander's flagship is not in play.")
    raise IllegalOrder(f"{ships[0].id if ships else 'a squadron'} has no card {typed!r} to use.")


def new_round_hint(table: GameTable) -> str:
    return "" if table.whole_game else 'To start a new round, add an order: next = "round".'
