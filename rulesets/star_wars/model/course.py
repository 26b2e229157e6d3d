"""A course: the clicks at each joint of the tool, and the side of the ship that the tool is on."""

import re
from typing import Literal, NamedTuple

from searoom.rulesets.core.errors import ScenarioError

#: Clicks at each joint, positive to starboard. Its length is the speed.
Clicks = tuple[int, ...]
Side = Literal["left", "right"]
SIDES: tuple[Side, Side] = ("right", "left")

_JOINT = re.compile(r"(?:0|s|straight)|(l|r|left|right) ?(\d)|(\d)(l|r)")
_EXAMPLE = 'Give each joint as 0, L1, L2, R1 or R2, like "0 R1 R2". For speed 0, write "".'


class Course(NamedTuple):
    clicks: Clicks
    side: Side


def read_move(text: object) -> Clicks:
    """Read a move as a player writes it.

    >>> read_move("0, r1, L2"), read_move("0-R1-L2"), read_move("")
    ((0, 1, -2), (0, 1, -2), ())
    """
    if not isinstance(text, str):
        raise ScenarioError("a move must be text in quotes.", _EXAMPLE)
    plain = re.sub(r"\b(l|r|left|right) (?=\d)", r"\1", " ".join(text[:200].lower().split()))
    if plain in ("", "stop", "stay", "none"):
        return ()
    # A chart prints "-" for no yaw, so a dash is taken as a separator only if it is the one used throughout.
    dashed = re.split("[-\N{EN DASH}\N{EM DASH}]", plain)
    joints = [part.strip() for part in dashed] if len(dashed) > 1 else re.findall(r"[^\s,;/]+", plain)
    clicks = []
    for number, joint in enumerate(joints, 1):
        if not (match := _JOINT.fullmatch(joint)):
            cause = (
                "a dash could be a straight joint or a separator" if len(dashed) > 1 else f"joint {number} is {joint!r}"
            )
            raise ScenarioError(f"cannot read the move {text[:40]!r}: {cause}.", _EXAMPLE)
        hand, count = match[1] or match[4] or "r", int(match[2] or match[3] or 0)
        clicks.append(-count if hand[0] == "l" else count)
    if not clicks or len(text) > 200:
        raise ScenarioError(f"cannot read the move {text[:40]!r}.", _EXAMPLE)
    return tuple(clicks)


def click_text(click: int) -> str:
    return f"{'R' if click > 0 else 'L'}{abs(click)}" if click else "0"


def move_text(clicks: Clicks) -> str:
    return " ".join(map(click_text, clicks))
