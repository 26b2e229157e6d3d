"""Cards as rows of data. A rule is a card's name, a change, whom it reaches, and the conditions on which it acts.

The rules of the game ask `acting` for the changes of one kind. The rows themselves are in `cards/`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypedDict, Unpack, cast

from searoom.geometry.plane import Flags
from searoom.geometry.pose import Poses
from searoom.rulesets.core.frozen import Frozen
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Command, Way

#: The name of every card, ace and keyword that has a rule, a function or an order.
MODELLED: set[str] = set()
#: The upgrades that do nothing until an order of their own plays them.
PLAYED_BY_ORDER: set[str] = set()

Cost = Literal["exhaust", "discard", "damage", "defense token"] | None
#: When a card is used, if that is not in the course of a move, an attack or a command.
Moment = Literal[
    "setup",
    "first round",
    "ship phase start",
    "activated",
    "revealed",
    "squadron command",
    "enemy course",
    "after maneuver",
    "after activation",
    "squadron activation",
    "squadron phase start",
    "squadron turn",
    "squadron phase",
    "squadron phase end",
    "status phase",
    "reaction",
]
AttackKind = Literal["attack", "counter", "salvo"]


class Aim(NamedTuple):
    """What geometry says of an attack, before any card is read."""

    #: The attacking and the defending hull zone.
    source: str
    target: str
    #: One of `ruler.RANGES`, or empty where it is not known.
    range: str = ""
    #: Whether the line of sight crosses a ship or an obstacle.
    crosses: bool = False
    kind: AttackKind = "attack"


class Situation(NamedTuple):
    """What a condition may read. `piece` is the one that the rule would act on, and `bearer` has the card."""

    table: GameTable
    piece: Any
    bearer: Any
    #: The other party to an attack.
    other: Any = None
    aim: Aim = Aim("", "")
    #: A command that is being resolved, and what is spent on it.
    command: Command | None = None
    way: Way | None = None
    #: Whether a card gives this maneuver, and the speed that it has lost for now.
    extra: bool = False
    slowed: int = 0


class Details(TypedDict, total=False):
    """The fields of a `Situation` that only some questions have."""

    other: Craft | None
    aim: Aim
    command: Command | None
    way: Way | None
    extra: bool
    slowed: int


class Condition(NamedTuple):
    """A test that must pass for a card to act, with the words that say so to a player."""

    #: It completes the sentence "The card acts only ...".
    text: str
    holds: Callable[[Situation], object]
    #: For a condition on where a ship stands: all that it measures, with that ship at each of N poses.
    measure: Callable[[GameTable, Ship, Poses], Flags] | None = None
    #: Says by how much it fails, as in "is 3.0 mm beyond that".
    miss: Callable[[Situation], str] | None = None


class Change(Frozen):
    """What a card changes. Each direct subclass is a kind that the rules of the game ask for."""


class Gains(Change):
    """A squadron gains a keyword, or more of one."""

    keyword: str
    number: Callable[[Squadron], int] = lambda squadron: 1


class Permit(Enum):
    """A change that has no figures. Each is a kind of its own."""

    #: A command is resolved as if by a token, and the ship gains a raid token for it.
    FREE_COMMAND_TOKEN = auto()
    IGNORES_OBSTACLES = auto()
    #: For other cards, too, the ship has overlapped no obstacle.
    CLEAR_OF_OBSTACLES = auto()
    ONE_ATTACK_AFTER_MOVING = auto()
    SECOND_ATTACK_FROM_ZONE = auto()
    ONE_ATTACK_PER_ZONE_AND_TARGET = auto()
    EXTRA_ATTACK_ON_SQUADRON = auto()
    EXTRA_ATTACK_ON_SQUADRONS = auto()
    COMMANDS_SQUADRONS_AFTER_MOVING = auto()
    #: Its activation stays open after its maneuver, for another of the card's rules.
    ACTS_AFTER_MOVING = auto()
    MOVES_WHILE_ENGAGED = auto()
    ATTACKS_SHIPS_WHILE_ENGAGED = auto()
    #: It is not engaged, for any rule or card that would hinder it.
    IGNORES_ENGAGEMENT = auto()
    IGNORES_ESCORT = auto()
    IGNORES_COUNTER = auto()
    ATTACKS_SHIPS_AT_CLOSE_RANGE = auto()
    #: Two squadrons that are not on the table engage it.
    ENGAGED_BY_TWO_MORE = auto()
    #: Heavy though it is, it keeps the squadrons that it engages from attacking ships.
    GUARDS_SHIPS = auto()
    #: It cannot be attacked by a squadron that another engages.
    ATTACKED_LAST = auto()
    ADDS_ACCURACY = auto()
    EVADE_CANCELS = auto()
    EVADE_REROLLS_ONE_MORE = auto()
    REDIRECTS_TO_ANY_ZONES = auto()


@dataclass(frozen=True, eq=False)
class Rule[C: Change | Permit = Any]:
    """One effect of a card."""

    card: str
    change: C
    when: tuple[Condition, ...] = ()
    _: KW_ONLY
    #: The pieces that it reaches. Without this, it acts on the piece that has the card.
    on: tuple[Condition, ...] = ()
    #: It acts only if an order names it in `use`.
    optional: bool = False
    cost: Cost = None
    #: Once used, the card stays in force for the round, though it is exhausted.
    lasts: bool = False
    #: Said whenever it acts, such as that its wording is assumed.
    note: str = ""


class Acting[C: Change | Permit = Any](NamedTuple):
    """A rule that reaches a piece, the piece that has its card, and the first of its conditions that fails."""

    rule: Rule[C]
    bearer: Craft
    unmet: Condition | None


type Kind = type[Change] | Permit

#: Every rule, with its place in the order in which they act.
RULES: dict[Rule, int] = {}
_OWN: dict[Kind, dict[str, list[Rule]]] = defaultdict(dict)
_REACHING: dict[Kind, list[Rule]] = defaultdict(list)


def define(*rules: Rule) -> None:
    """Add rules to the game. They act in the order in which they are defined."""
    for rule in rules:
        RULES[rule] = len(RULES)
        MODELLED.add(rule.card)
        classes = type(rule.change).__mro__
        kind = rule.change if isinstance(rule.change, Permit) else classes[classes.index(Change) - 1]
        (_REACHING[kind] if rule.on else _OWN[kind].setdefault(rule.card, [])).append(rule)


def in_force(table: GameTable, craft: Craft) -> list[str]:
    """List the cards that a ship or squadron has now, and that can act."""
    return _in_force(table.pieces, craft)


def _in_force(pieces: Mapping[str, Piece], craft: Craft) -> list[str]:
    if isinstance(craft, Squadron):
        return [craft.card.name, *map(str.title, craft.card.keywords | craft.gained)]
    assert isinstance(craft, Ship)
    cards = [*craft.faceup, *craft.lasting]
    for card in craft.upgrades:
        if not (card in PLAYED_BY_ORDER or card in craft.exhausted):
            cards.append(card)
    for card, source in craft.granted:
        if not source or pieces[source].in_play:
            cards.append(card)
    return cards


def ready_cards(table: GameTable, craft: Craft) -> list[str]:
    """List the cards that an order may name for a piece: those in force, and those that an order plays."""
    upgrades = [card for card in craft.upgrades if card not in craft.exhausted] if isinstance(craft, Ship) else []
    return list(dict.fromkeys([*upgrades, *in_force(table, craft)]))


def cards_among(pieces: Iterable[Piece]) -> frozenset[str]:
    """Name all the upgrades, squadrons and keywords of some pieces."""
    cards: set[str] = set()
    for piece in pieces:
        if isinstance(piece, Ship):
            cards.update(piece.upgrades)
        elif isinstance(piece, Squadron):
            cards.update([piece.card.name], map(str.title, piece.card.keywords))
    return frozenset(cards)


@lru_cache(maxsize=4096)
def _reaching(cards: frozenset[str], kind: Any) -> tuple[Rule, ...]:
    return tuple(rule for rule in _REACHING[kind] if rule.card in cards)


def bearers(table: GameTable, card: str) -> list[Craft]:
    """List the ships and squadrons that are in play with a card that can act."""
    if card not in table.cards:
        return []
    return list(table.pieces.derived(_bearers_by_card, Piece).get(card, ()))


def _bearers_by_card(pieces: list[Piece]) -> dict[str, list[Craft]]:
    by_id, found = {piece.id: piece for piece in pieces}, defaultdict[str, list[Craft]](list)
    for piece in pieces:
        if isinstance(piece, Craft) and piece.in_play:
            for card in set(_in_force(by_id, piece)):
                found[card].append(piece)
    return found


def _candidates(kind: Kind, table: GameTable, piece: Craft) -> Iterator[tuple[Rule, Craft]]:
    """Give each rule of a kind that might reach a piece, with its bearer."""
    if own := _OWN[kind]:
        for card in in_force(table, piece):
            for rule in own.get(card, ()):
                yield rule, piece
    for rule in _reaching(table.cards, cast(Hashable, kind)):
        for bearer in bearers(table, rule.card):
            yield rule, bearer


def offered(kind: Kind, table: GameTable, piece: Craft, **details: Unpack[Details]) -> list[Acting]:
    """List the rules of a kind that reach a piece, optional ones too, whether or not their conditions hold."""
    found = []
    for rule, bearer in _candidates(kind, table, piece):
        situation = Situation(table, piece, piece if bearer.id == piece.id else bearer, **details)
        if all(condition.holds(situation) for condition in rule.on):
            found.append(Acting(rule, bearer, next((c for c in rule.when if not c.holds(situation)), None)))
    return sorted(found, key=lambda each: RULES[each.rule]) if len(found) > 1 else found


def chosen(offers: list[Acting], use: Collection[str] = (), skip: Collection[str] = ()) -> list[Acting]:
    """Keep the rules that act, given the optional cards to `use` and the other cards to `skip`."""
    return [
        each
        for each in offers
        if not each.unmet and (each.rule.card in use if each.rule.optional else each.rule.card not in skip)
    ]


def acting(
    kind: Kind, table: GameTable, piece: Craft, use: Collection[str] = (), **details: Unpack[Details]
) -> list[Acting]:
    """List the rules of a kind that act on a piece. `use` names the optional cards that are used."""
    offers = offered(kind, table, piece, **details)
    return chosen(offers, use) if offers else offers


def usable(offers: list[Acting]) -> list[str]:
    """Name the optional cards, among some offers, whose conditions hold."""
    return list(dict.fromkeys(each.rule.card for each in offers if each.rule.optional and not each.unmet))


def reaching(kind: Kind, table: GameTable, piece: Craft) -> list[Rule]:
    """List the rules of a kind that might reach a piece, without reading their conditions."""
    return [rule for rule, _ in _candidates(kind, table, piece)]


def keyword(table: GameTable, squadron: Squadron, name: str) -> int:
    """Give a squadron's number for a keyword, as `Squadron.has` does, with what cards give it where it stands."""
    gains = [each.rule.change for each in acting(Gains, table, squadron) if each.rule.change.keyword == name]
    return squadron.has(name) + sum(gain.number(squadron) for gain in gains)
