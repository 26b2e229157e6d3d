"""The moments at which cards act. The rules open these windows; `effects` says what each card does in them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship

if TYPE_CHECKING:
    from searoom.rulesets.star_wars.movement.navigation import FollowUp, Plot
    from searoom.rulesets.star_wars.play.attack import Attack
    from searoom.rulesets.star_wars.play.commands import Resolution
    from searoom.rulesets.star_wars.play.forms import Use
    from searoom.rulesets.star_wars.play.maneuver import Ram
    from searoom.rulesets.star_wars.play.referee import Referee

M = TypeVar("M")
#: The name of every card that has an effect, and of those upgrades that act on all the ships of their side.
MODELLED: set[str] = set()
FLEET_WIDE: set[str] = set()
SHORT_NAMES = {"com": "commander", "off": "officer"}


class Effect[M](NamedTuple):
    card: str
    act: Callable[[M], object]
    #: It acts only if the order names it in `use`.
    optional: bool


class Window[M]:
    """Decorates the effects that act at one moment. They are given an M, and act in the order of their definitions."""

    def __init__(self) -> None:
        self.effects: list[Effect[M]] = []

    def __call__(self, *cards: str, optional: bool = False) -> Callable[[Callable[[M], None]], Callable[[M], None]]:
        def attach(act: Callable[[M], None]) -> Callable[[M], None]:
            self.effects += [Effect(card, act, optional) for card in cards]
            MODELLED.update(cards)
            return act

        return attach

    def acting(self, table: GameTable, ship: Ship, use: Collection[str] = ()) -> list[Effect[M]]:
        """The effects of a ship's cards, once for each copy."""
        if not (cards := in_force(table, ship)):
            return []
        return [e for e in self.effects if e.card in use or not e.optional for _ in range(cards.count(e.card))]


class Bearer(NamedTuple):
    """The ship that a card is acting on."""

    referee: Referee
    id: str

    @property
    def ship(self) -> Ship:
        return self.referee.table.get(self.id, Ship)


class Terrain(NamedTuple):
    referee: Referee
    ship: Ship
    #: Those under the ship that would harm it, and for each that it ignores, the card that lets it. Both by id.
    harmful: list[str]
    ignored: dict[str, str]


@dataclass
class Sortie:
    """What a ship gives to the squadrons that it commands."""

    reach: str = "close-medium"
    speed: int = 0
    rerolls: tuple[str, ...] = ()


DEPLOYED: Window[Bearer] = Window()
BEFORE_REVEAL: Window[Bearer] = Window()
COMMAND: Window[Resolution] = Window()
SORTIE: Window[Sortie] = Window()
#: For the attacker: before the roll, after it, and after the rerolls.
GATHER: Window[Attack] = Window()
ROLLED: Window[Attack] = Window()
REROLLED: Window[Attack] = Window()
#: For the defender: before the roll, and before it spends tokens.
TARGETED: Window[Attack] = Window()
DEFEND: Window[Attack] = Window()
#: For a faceup damage card, as it is dealt.
DEALT: Window[Bearer] = Window()
COURSE: Window[Plot] = Window()
COURSE_SET: Window[Bearer] = Window()
SPEED_CHANGED: Window[Bearer] = Window()
#: For both ships, before the cards are dealt.
RAM: Window[Ram] = Window()
#: For a ship that has overlapped a ship or an obstacle, once.
OVERLAPPED: Window[Bearer] = Window()
OBSTACLES: Window[Terrain] = Window()
MOVED: Window[Bearer] = Window()
FOLLOW_UP: Window[FollowUp] = Window()

When = Literal["ship phase start", "activated", "revealed", "enemy course"]
Cost = Literal["exhaust", "discard"] | None
Play = Callable[["Referee", Ship, "Use"], None]


class Action(NamedTuple):
    """A card that is played by an order of its own."""

    when: When
    cost: Cost
    play: Play
    #: The band in which it needs a target ship, if it does, and whether that is an enemy.
    reach: str
    hostile: bool


ACTIONS: dict[str, Action] = {}


def action(card: str, when: When, cost: Cost = None, enemy_at: str = "", friend_at: str = "") -> Callable[[Play], Play]:
    def attach(play: Play) -> Play:
        ACTIONS[card] = Action(when, cost, play, enemy_at or friend_at, bool(enemy_at))
        MODELLED.add(card)
        return play

    return attach


def in_force(table: GameTable, ship: Ship) -> list[str]:
    """The cards that act on a ship now."""
    cards = [*ship.faceup, *ship.lasting]
    for card in ship.upgrades:
        if not (card in ACTIONS or card in FLEET_WIDE or card in ship.exhausted):
            cards.append(card)
    for card, source in ship.granted:
        if not source or table.pieces[source].in_play:
            cards.append(card)
    return cards


def card_named(table: GameTable, typed: str, *ships: Ship) -> str:
    """The card that an order names, which one of `ships` must be able to use."""
    for ship in ships:
        ready = [*(card for card in ship.upgrades if card not in ship.exhausted), *in_force(table, ship)]
        if names.matches(typed, ready, SHORT_NAMES):
            return names.choose(typed, ready, "card", SHORT_NAMES)
    for ship in ships:
        if found := names.matches(typed, ship.exhausted, SHORT_NAMES):
            raise IllegalOrder(f"{found[0]} is exhausted until the Status Phase.", new_round(table))
        if found := names.matches(typed, ship.not_modelled):
            raise IllegalOrder(f"{found[0]} is not modelled.", 'Apply it with a manual order: manual = "why".')
        if found := names.matches(typed, [card for card, _ in ship.granted], SHORT_NAMES):
            raise IllegalOrder(f"{found[0]} cannot be used: its commander's flagship is not in play.")
    raise IllegalOrder(f"{ships[0].id if ships else 'a squadron'} has no card {typed!r} to use.")


def new_round(table: GameTable) -> str:
    return "" if table.whole_game else 'To start a new round, add an order: next = "round".'
