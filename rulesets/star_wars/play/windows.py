"""The timing windows that the rules open for cards, and what a card may read and change in each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from searoom.rulesets.star_wars.model.card_rules import MODELLED, PLAYED_BY_ORDER, Condition, Cost, Moment
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.model.state import Command
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.card_effects import Window
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.referee import Bearer, Referee


@dataclass
class Resolution:
    """One command. Cards may change any of this before it takes effect."""

    referee: Referee
    ship: Ship
    command: Command
    dial: bool
    token: bool
    engineering: int
    #: Further engineering points, or squadrons.
    bonus: int = 0
    first_card_costs: int = 3
    #: Each shield regained lets one move for nothing.
    free_moves: bool = False
    any_colour: bool = False


@dataclass
class ShipOverlap:
    """One ship's share of an overlap, for cards to change."""

    referee: Referee
    ship: Ship
    other: Ship
    moving: bool
    #: By id: the cards that each of the two takes, and those whose first is faceup.
    cards: dict[str, int]
    faceup: set[str]


class ObstacleOverlap(NamedTuple):
    """The obstacles that a ship has ended a maneuver on."""

    referee: Referee
    ship: Ship
    #: Those under the ship that would harm it, and for each that it ignores, the card that lets it. Both by id.
    harmful: list[str]
    ignored: dict[str, str]


@dataclass
class SquadronBonus:
    """What a ship gives to the squadrons that it commands."""

    rerolls: tuple[str, ...] = ()


DEPLOYED: Window[Bearer] = Window()
BEFORE_REVEAL: Window[Bearer] = Window()
COMMAND: Window[Resolution] = Window()
SQUADRON_COMMANDED: Window[SquadronBonus] = Window()
#: For the attacker: before the roll, after it, and after the rerolls.
GATHER: Window[Attack] = Window()
ROLLED: Window[Attack] = Window()
REROLLED: Window[Attack] = Window()
#: For the defender: before the roll, and before it spends tokens.
TARGETED: Window[Attack] = Window()
DEFEND: Window[Attack] = Window()
#: As the Resolve Damage step starts, for the defender; and then for the attacker's critical effect.
DAMAGE: Window[Attack] = Window()
CRITICAL: Window[Attack] = Window()
#: For a squadron, once it has suffered an attack's damage.
DEFENDED: Window[Attack] = Window()
#: For a faceup damage card, as it is dealt.
DEALT: Window[Bearer] = Window()
SPEED_CHANGED: Window[Bearer] = Window()
#: For both ships, before the cards are dealt.
RAM: Window[ShipOverlap] = Window()
#: For a ship that has overlapped a ship or an obstacle, once.
OVERLAPPED: Window[Bearer] = Window()
OBSTACLES: Window[ObstacleOverlap] = Window()
MOVED: Window[Bearer] = Window()
SQUADRON_MOVED: Window[Bearer] = Window()

#: It is given the ship or squadron that has the card.
Play = Callable[[Referee, Any, Use], None]
#: What an order states beyond its targets: where they go, where a token goes, a speed, a hull zone or a command.
Asks = Literal["place", "token", "speed", "zone", "command"] | None


class Action(NamedTuple):
    """A card that is played by an order of its own."""

    play: Play
    when: Moment
    cost: Cost = None
    #: The pieces that it may act on. The first condition says what kind of piece, which `allow` cannot change.
    on: tuple[Condition, ...] = ()
    #: On how many it acts, if there is a limit, which may depend on the bearer.
    most: int | Callable[[GameTable, Any], int] | None = 1
    needs_target: bool = True
    #: Its targets may be set aside or destroyed.
    off_table: bool = False
    asks: Asks = None
    #: The card has other rules, which act without this order.
    in_force: bool = False


class ActionOptions(TypedDict, total=False):
    on: tuple[Condition, ...]
    most: int | Callable[[GameTable, Any], int] | None
    needs_target: bool
    off_table: bool
    asks: Asks
    in_force: bool


#: By card, and by the edition whose wording it is. That is empty for the latest.
_ACTIONS: dict[tuple[str, str], Action] = {}


def action(
    card: str, when: Moment, cost: Cost = None, edition: str = "", **options: Unpack[ActionOptions]
) -> Callable[[Play], Play]:
    """Register the decorated function as what a card does when an order plays it. The options are `Action`'s."""

    def attach(play: Play) -> Play:
        _ACTIONS[card, edition] = Action(play, when, cost, **options)
        MODELLED.add(card)
        if not options.get("in_force"):
            PLAYED_BY_ORDER.add(card)
        return play

    return attach


def action_of(table: GameTable, card: str) -> Action | None:
    return _ACTIONS.get((card, table.edition)) or _ACTIONS.get((card, ""))
