"""A course: the clicks at each joint of the tool, and the side of the ship that the tool is on."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.typography import plain_marks

#: Clicks at each joint, positive to starboard. Its length is the speed.
Clicks = tuple[int, ...]
Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("right", "left")

_JOINT = re.compile(r"(?:0|-|s|straight)|(l|r|left|right) ?(\d)|(\d)(l|r)")
#: Such as "R1 - R1".
TWO_OR_THREE_JOINTS = re.compile(r"\w+ - \w+")
_AMBIGUOUS_DASH = "a dash could be a straight joint or a separator"
_EXAMPLE = 'Give each joint as 0, L1, L2, R1 or R2, like "0 R1 R2". For speed 0, write "".'


class Course(NamedTuple):
    """One way to set the maneuver tool."""

    clicks: Clicks
    side: Side
    #: A turn at speed 0, which has one joint and no length.
    in_place: bool = False

    def speed_at(self, joint: int) -> int:
        """Give the speed of a ship that stops at a joint of this course."""
        return 0 if self.in_place else joint


def read_move(text: object) -> Clicks:
    """Read a move as a player writes it.

    >>> read_move("0, r1, L2"), read_move("0-R1-L2"), read_move("- R1 L2"), read_move("")
    ((0, 1, -2), (0, 1, -2), (0, 1, -2), ())
    """
    if not isinstance(text, str):
        raise ScenarioError("a move must be text in quotes.", _EXAMPLE)
    return _read_move(text)


@lru_cache(maxsize=4096)
def _read_move(text: str) -> Clicks:
    plain = re.sub(r"\b(l|r|left|right) (?=\d)", r"\1", plain_marks(text[:200]))
    if plain in ("", "stop", "stay", "none"):
        return ()
    if TWO_OR_THREE_JOINTS.fullmatch(plain):
        raise ScenarioError(f"cannot read the move {text!r}: {_AMBIGUOUS_DASH}.", _EXAMPLE)
    clicks = []
    for number, joint in enumerate(_joints(plain), 1):
        if not (match := _JOINT.fullmatch(joint)):
            cause = _AMBIGUOUS_DASH if "-" in joint else f"joint {number} is {joint!r}"
            raise ScenarioError(f"cannot read the move {text[:40]!r}: {cause}.", _EXAMPLE)
        hand, count = match[1] or match[4] or "r", int(match[2] or match[3] or 0)
        clicks.append(-count if hand[0] == "l" else count)
    if not clicks or len(text) > 200:
        raise ScenarioError(f"cannot read the move {text[:40]!r}.", _EXAMPLE)
    return tuple(clicks)


def _joints(move: str) -> list[str]:
    """Split a move. A speed chart prints a dash for no yaw, so a dash is a separator only between every two joints."""
    if re.fullmatch(r"\w+( ?- ?\w+)+", move):
        return re.findall(r"\w+", move)
    return list(move) if set(move) == {"-"} else re.findall(r"[^\s,;/]+", move)


def click_text(click: int) -> str:
    return f"{'R' if click > 0 else 'L'}{abs(click)}" if click else "0"


@lru_cache(maxsize=4096)
def move_text(clicks: Clicks) -> str:
    return " ".join(map(click_text, clicks))
