"""Determine Course: the speeds and yaw that a ship may use, and why a course is refused."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from geometry.clearance import clearance
from geometry.plane import TOUCH
from rulesets.core.errors import IllegalOrder
from rulesets.core.names import listed
from rulesets.star_wars.cards import YAW_MARKS, SpeedChart
from rulesets.star_wars.course import SIDES, Clicks, Course, Side, move_text
from rulesets.star_wars.pieces import Battle, Obstacle, Ship
from rulesets.star_wars.tool import Limits, Tool

Navigate = Literal["dial", "token", "both"]
#: What each way of resolving a navigate command gives: steps of speed, and clicks of extra yaw.
NAVIGATE: dict[Navigate | None, tuple[int, int]] = {None: (0, 0), "token": (1, 0), "dial": (1, 1), "both": (2, 1)}


class Allowance(NamedTuple):
    """All that decides which clicks a ship may plot."""

    chart: SpeedChart
    speed: int
    speed_steps: int = 0
    extra_yaw: int = 0
    #: Temporary speed lost, which leaves the dial alone.
    slowed: int = 0

    @property
    def dial_speeds(self) -> range:
        return range(max(self.speed - self.speed_steps, 0), min(self.speed + self.speed_steps, len(self.chart)) + 1)

    @property
    def limits(self) -> Limits:
        return _limits(self)

    def allows(self, clicks: Clicks) -> bool:
        return any(len(limit) == len(clicks) and all(map(int.__le__, map(abs, clicks), limit)) for limit in self.limits)

    def dial_after(self, clicks: Clicks) -> int:
        """The speed on the dial once these clicks are plotted."""
        giving = [speed for speed in self.dial_speeds if max(speed - self.slowed, 0) == len(clicks)]
        return min(giving, key=lambda speed: abs(speed - self.speed))


@lru_cache(maxsize=1024)
def _limits(allowance: Allowance) -> Limits:
    limits = {((), *allowance.chart)[max(speed - allowance.slowed, 0)] for speed in allowance.dial_speeds}
    for _ in range(allowance.extra_yaw):
        limits |= {(*c[:i], min(c[i] + 1, 2), *c[i + 1 :]) for c in limits for i in range(len(c))}
    return tuple(sorted(limits))


def allowance(table: Battle, ship: Ship, navigate: Navigate | None) -> Allowance:
    rifts = [obstacle for obstacle in table.fleet(Obstacle).pieces if obstacle.type == "gravity rift"]
    reach = table.figures["distance_2"] + TOUCH if rifts else 0
    slowed = sum(clearance(ship.base, ship.pose, rift.outline, rift.pose) <= reach for rift in rifts)
    return Allowance(ship.card.speed_chart, ship.speed, *NAVIGATE[navigate], slowed)


def check_clicks(table: Battle, ship: Ship, clicks: Clicks, navigate: Navigate | None) -> None:
    allowed = allowance(table, ship, navigate)
    if allowed.allows(clicks):
        return
    speed, card = len(clicks), ship.card
    better = next((way for way in NAVIGATE if way and allowance(table, ship, way).allows(clicks)), None)
    command = "dial and token together" if better == "both" else better
    fix = (
        f'A navigate {command} would allow that: {"write" if navigate else "add"} navigate = "{better}".'
        if better
        else ""
    )
    speeds = sorted({len(limit) for limit in allowed.limits})
    if speed not in speeds:
        slowed = f", slowed by {allowed.slowed}" if allowed.slowed else ""
        raise IllegalOrder(
            f"{ship.id} is at speed {ship.speed}{slowed}, but this move has {speed} joint{'s' * (speed != 1)}"
            + (f", and its top speed is {len(card.speed_chart)}." if speed > len(card.speed_chart) else "."),
            fix
            or f"Give one click for each joint, at speed {listed(map(str, speeds), 'or')}."
            + ' Speed 0 is move = "".' * (0 in speeds),
        )
    column = allowed.chart[speed - 1]
    over = [joint for joint, (click, most) in enumerate(zip(clicks, column, strict=True), 1) if abs(click) > most]
    twice = " that far" if any(column[joint - 1] or abs(clicks[joint - 1]) > 1 for joint in over) else ""
    raise IllegalOrder(
        f"a {card.name} at speed {speed} cannot click {listed(f'joint {joint}' for joint in over)}{twice} "
        f"(its chart is {' '.join(YAW_MARKS[most] for most in column)}).",
        fix or "A navigate dial adds one click to one joint, and no joint goes past two.",
    )


def choose_side(table: Battle, ship: Ship, tool: Tool, clicks: Clicks, stated: Side | None) -> Course:
    """The ship may not cover the tool. If either side is clear and they differ, the order must say which."""
    both = tuple(Course(clicks, side) for side in SIDES)
    clear = [course for course, covered in zip(both, tool.covers(both), strict=True) if not covered]
    move = move_text(clicks)
    if not clear:
        raise IllegalOrder(f'on "{move}", {ship.id} would cover the tool on either side.', "Plot another course.")
    if stated and Course(clicks, stated) not in clear:
        raise IllegalOrder(
            f'on "{move}", {ship.id} would cover the tool if the tool were on its {stated}.',
            f'Use the other side: tool = "{clear[0].side}".',
        )
    if not stated and len(clear) == 2:
        right, left = ship.pose.then(tool.stops(both).ravel()).at.tolist()
        if abs(right - left) > TOUCH:
            raise IllegalOrder(
                f'"{move}" can be flown with the tool on either side, '
                f"and the ends are {table.unit.text(abs(right - left))} apart.",
                'Say which was used: add tool = "left" or tool = "right".',
            )
    return Course(clicks, stated or clear[0].side)
