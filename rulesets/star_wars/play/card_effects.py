"""How cards hook into the rules: each attaches an effect to a timing window, which the rules open."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.card_names import SHORT_NAMES
from searoom.rulesets.star_wars.model.card_rules import MODELLED, in_force, ready_cards
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship
from searoom.rulesets.star_wars.model.state import COMMANDS, Command


class ReadyCost(NamedTuple):
    """The command tokens, of which one readies a card that the Status Phase does not."""

    tokens: tuple[Command, ...]
    comes_with_token: bool = False


READY_COSTS = frozendict(
    {
        "Clone Captain Silver": ReadyCost(("navigate",), comes_with_token=True),
        "Hyperwave Signal Boost": ReadyCost(("repair", "squadron")),
        "SPHA-T": ReadyCost(("concentrate fire",)),
        "T-series Tactical Droid": ReadyCost(COMMANDS),
    }
)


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

    def acting(self, table: GameTable, craft: Craft, use: Collection[str] = ()) -> list[Effect[M]]:
        """List the effects of a piece's cards, once for each copy."""
        if not (cards := in_force(table, craft)):
            return []
        wanted = [effect for effect in self.effects if effect.card in use or not effect.optional]
        return [effect for effect in wanted for _ in range(cards.count(effect.card))]


_AS_IF_HELD = "To have its effect anyway, take it out of use, and give the order allow or add a manual order."


def card_named(table: GameTable, typed: str, *parties: Craft) -> str:
    """Find the card that an order names: on one of the `parties` to the order, or else on any other piece."""
    for craft in (*parties, *table.all(Craft)):
        ready, exhausted = ready_cards(table, craft), craft.exhausted if isinstance(craft, Ship) else ()
        if names.matches(typed, ready, SHORT_NAMES):
            card = names.choose(typed, ready, "card", SHORT_NAMES)
            if card in craft.not_modelled:
                raise _left_to_players(card)
            return card
        if found := names.matches(typed, exhausted, SHORT_NAMES):
            if found[0] in READY_COSTS:
                raise IllegalOrder(
                    f"{found[0]} is exhausted.",
                    f'Between rounds, pay for it with ready = "{found[0]}".',
                    allowable=True,
                )
            raise IllegalOrder(
                f"{found[0]} is exhausted until the Status Phase.", new_round_hint(table), allowable=True
            )
        if found := names.matches(typed, craft.not_modelled):
            raise _left_to_players(found[0])
    for ship in (piece for piece in table.pieces.values() if isinstance(piece, Ship)):
        lost = [*(() if ship.in_play else ship.upgrades), *(card for card, _ in ship.granted)]
        if found := names.matches(typed, lost, SHORT_NAMES):
            why = "its ship or its commander's flagship is not in play"
            raise IllegalOrder(f"{found[0]} cannot be used: {why}.", _AS_IF_HELD)
    raise IllegalOrder(f"{parties[0].id if parties else 'this order'} has no card {typed!r} to use.", _AS_IF_HELD)


def _left_to_players(card: str) -> IllegalOrder:
    return IllegalOrder(
        f"{card} is left to the players.",
        f'Take it out of use, and state what it does: in an order with manual = "{card}", or in a step of an attack, '
        f'like modify = ["{card}: add red"]. If it lets an order break a rule, add to that order: allow = "{card}".',
    )


def new_round_hint(table: GameTable) -> str:
    return "" if table.whole_game else 'To start a new round, add an order: next = "round".'
