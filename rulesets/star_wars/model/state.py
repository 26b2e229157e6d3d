"""What players keep beside the table: dials, tokens, and a memory of the round so far."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeVar, cast, get_args

from pydantic import BeforeValidator, Field

from searoom.rulesets.core import limits, names

Command = Literal["navigate", "squadron", "repair", "concentrate fire"]
COMMANDS: tuple[Command, ...] = get_args(Command)
#: What is spent to resolve a command.
Way = Literal["dial", "token", "both"]
WAYS: tuple[Way, ...] = get_args(Way)
Edge = Literal["bottom", "top", "left", "right"]
LONG_EDGES: tuple[Edge, Edge] = ("bottom", "top")
SHORT_EDGES: tuple[Edge, Edge] = ("left", "right")
Phase = Literal["setup", "command", "ship", "squadron", "over"]
#: How far a ship has got in its activation, in order.
Step = Literal["ready", "activated", "revealed", "commands", "attacks", "moved"]
STEPS: tuple[Step, ...] = get_args(Step)
ROUNDS = 6


def command_named(name: object) -> Command:
    """Read a command's name as a player types it.

    >>> command_named("Nav"), command_named("concentrate_fire")
    ('navigate', 'concentrate fire')
    """
    short = {"nav": "navigate", "engineering": "repair", "cf": "concentrate", "con": "concentrate"}
    return cast(Command, names.choose(str(name)[:100], COMMANDS, "command", short))


CommandName = Annotated[Command, BeforeValidator(command_named)]
T = TypeVar("T")
#: A short list. One item may be written without its brackets.
Few = Annotated[
    tuple[T, ...],
    Field(max_length=limits.DICE),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


def half_rounded_up(number: int) -> int:
    return (number + 1) // 2


def without[T](items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Leave out the first copy of `item`, if there is one."""
    if item not in items:
        return items
    return items[: items.index(item)] + items[items.index(item) + 1 :]


class DefenseToken(NamedTuple):
    """A token that a defender spends to blunt an attack. Spent once it is exhausted, and spent again it is lost."""

    kind: str
    exhausted: bool = False

    def __str__(self) -> str:
        return f"{self.kind} (exhausted)" if self.exhausted else self.kind


class Grant(NamedTuple):
    """A commander's or an objective's effect on a ship. It lasts while `source`, if there is one, is in play."""

    card: str
    source: str = ""


class Interrupted(NamedTuple):
    """Where play stood when the players allowed a squadron command to a ship whose activation had ended."""

    active: str
    active_squadron: str
    squadrons_left: int


class CardReaction(NamedTuple):
    """A card that may be used now, and the piece or the choice for which it may."""

    card: str
    bearer: str
    other: str


@dataclass(frozen=True)
class Activation:
    """What a ship or squadron has done since the round began."""

    step: Step = "ready"
    revealed: Command | None = None
    #: Dials revealed or gained, and not yet spent.
    held: tuple[Command, ...] = ()
    resolved: tuple[Command, ...] = ()
    #: A card that forbids any more commands.
    barred: str = ""
    #: The hull zone of each attack, and all the targets.
    attacks: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    #: The squadrons in the last attack, while that may go on to another.
    squadrons_attacked: tuple[str, ...] = ()
    #: The targets of its salvos, which are attacks too.
    salvos: tuple[str, ...] = ()
    #: Each target, with the attacking and the defending hull zone.
    lines_of_fire: tuple[tuple[str, tuple[str, str]], ...] = ()
    attacked_after_moving: bool = False
    #: The hull zone and the target of each roll of the dice.
    aims: tuple[tuple[str, str], ...] = ()
    #: It resolved a concentrate fire command in its last attack.
    concentrated: bool = False
    attack_step_over: bool = False
    #: Each card of its own that has acted on a piece since its last maneuver, with that piece's id.
    card_targets: tuple[tuple[str, str], ...] = ()
    #: The optional cards that it has used, once for each use.
    used: tuple[str, ...] = ()
    maneuvers: int = 0
    #: Its last maneuver overlapped a ship.
    overlapped: bool = False
    #: The pieces through which its command has been relayed, once for each squadron.
    relays: tuple[str, ...] = ()
    #: The card and the ship that have placed this squadron, which cannot move while that ship is active.
    launch: Grant | None = None
    #: A card has chosen this squadron to activate, so its AI acts.
    boosted: bool = False
    #: The ship whose squadron command activated this squadron.
    commanded_by: str = ""


class Adjustment(NamedTuple):
    """Changes that wait for a piece's next maneuver or attack."""

    slowed: int = 0
    yaw: int = 0
    #: Red, blue and black.
    dice: tuple[int, ...] = (0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class Player:
    """What belongs to one side as a whole, and to none of its pieces."""

    side: str
    name: str = ""
    edge: Edge = "bottom"
    abilities: tuple[str, ...] = ()
    pass_tokens: int = 0
    #: Spent a pass token on their last turn of this Ship Phase.
    passed: bool = False
    #: A dial that each of their ships gains as it activates this round.
    gained_dial: Command | None = None
    #: An entry for each use of an effect that the fleet has only so often in a game.
    spent: tuple[str, ...] = ()
    victory_tokens: int = 0
    #: Points other than for victory tokens and what was destroyed.
    victory_points: int = 0
