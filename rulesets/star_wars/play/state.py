"""What players keep beside the table: dials, tokens, and a memory of the round so far."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeVar, get_args

from pydantic import BeforeValidator, Field

from rulesets.core import limits, names

Command = Literal["navigate", "squadron", "repair", "concentrate fire"]
COMMANDS: tuple[Command, ...] = get_args(Command)
#: What is spent to resolve a command.
Way = Literal["dial", "token", "both"]
WAYS: tuple[Way, ...] = get_args(Way)
Phase = Literal["command", "ship", "squadron", "over"]
ROUNDS = 6

_SHORT_COMMANDS = {"nav": "navigate", "engineering": "repair", "cf": "concentrate", "con": "concentrate"}
CommandName = Annotated[Command, BeforeValidator(lambda v: names.choose(str(v), COMMANDS, "command", _SHORT_COMMANDS))]

T = TypeVar("T")
#: A short list. One item may be written without its brackets.
Few = Annotated[
    tuple[T, ...],
    Field(max_length=limits.DICE),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


class DefenseToken(NamedTuple):
    kind: str
    exhausted: bool = False

    def __str__(self) -> str:
        return self.kind + " (exhausted)" * self.exhausted


class Grant(NamedTuple):
    """A commander's or an objective's effect on a ship. It lasts while `source`, if there is one, is in play."""

    card: str
    source: str = ""


@dataclass(frozen=True)
class Activation:
    """What a ship or squadron has done since the round began."""

    #: A ship's steps, in order. It waits at "course" once an enemy has acted on its coming maneuver.
    step: Literal["ready", "activated", "revealed", "commands", "attacks", "course", "moved"] = "ready"
    revealed: Command | None = None
    #: Dials revealed or gained, and not yet spent.
    held: tuple[Command, ...] = ()
    resolved: tuple[Command, ...] = ()
    #: Each attack's hull zone, then its targets.
    attacks: tuple[tuple[str, ...], ...] = ()
    #: A further squadron may still be added to the last attack.
    flak: bool = False
    maneuvers: int = 0
    overlapped: bool = False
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
    side: str
    name: str = ""
    abilities: tuple[str, ...] = ()
    pass_tokens: int = 0
    #: Spent a pass token on their last turn of this Ship Phase.
    passed: bool = False
    #: A dial that each of their ships gains as it activates this round.
    gained_dial: Command | None = None
    #: An entry for each use of an effect that the fleet has only so often in a game.
    spent: tuple[str, ...] = ()
    #: Points other than for what was destroyed.
    victory_points: int = 0
