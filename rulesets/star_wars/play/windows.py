"""The timing windows that the rules open for cards, and what a card may read and change in each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from searoom.rulesets.star_wars.model.card_rules import MODELLED, PLAYED_BY_ORDER
from searoom.rulesets.star_wars.model.pieces import Ship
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
class Ram:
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

    reach: str = "close-medium"
    speed: int = 0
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
#: For a faceup damage card, as it is dealt.
DEALT: Window[Bearer] = Window()
SPEED_CHANGED: Window[Bearer] = Window()
#: For both ships, before the cards are dealt.
RAM: Window[Ram] = Window()
#: For a ship that has overlapped a ship or an obstacle, once.
OVERLAPPED: Window[Bearer] = Window()
OBSTACLES: Window[ObstacleOverlap] = Window()
MOVED: Window[Bearer] = Window()

When = Literal["ship phase start", "activated", "revealed", "enemy course", "after activation"]
Cost = Literal["exhaust", "discard"] | None
Play = Callable[[Referee, Ship, Use], None]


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
        PLAYED_BY_ORDER.add(card)
        return play

    return attach
