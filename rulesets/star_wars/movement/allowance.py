"""The speeds and clicks that a ship may plot, from its speed chart and its navigate command."""

from functools import lru_cache
from typing import NamedTuple

from searoom.rulesets.star_wars.model.cards import SpeedChart
from searoom.rulesets.star_wars.model.course import Clicks
from searoom.rulesets.star_wars.model.state import Way
from searoom.rulesets.star_wars.movement.tool import Limits


class Leeway(NamedTuple):
    """What a ship may do beyond its chart: steps of speed, and clicks of yaw at any joint or at the last."""

    speed: int = 0
    yaw: int = 0
    last_yaw: int = 0

    def plus(self, other: Leeway) -> Leeway:
        return Leeway(self.speed + other.speed, self.yaw + other.yaw, self.last_yaw + other.last_yaw)


NAVIGATE: frozendict[Way | None, Leeway] = frozendict(
    {None: Leeway(), "token": Leeway(speed=1), "dial": Leeway(speed=1, yaw=1), "both": Leeway(speed=2, yaw=1)}
)


class Allowance(NamedTuple):
    """All that decides which clicks a ship may plot."""

    chart: SpeedChart
    speed: int
    #: The ship may use any one of these.
    leeways: tuple[Leeway, ...] = (Leeway(),)
    #: Temporary speed lost, which leaves the dial alone.
    slowed: int = 0
    #: The speed of a maneuver that a card gives, which is not the dial's.
    fixed_speed: int | None = None
    #: The maneuver is at speed 0, and turns by the chart's first column.
    in_place: bool = False

    def joints_at(self, dial: int) -> int | None:
        """Count the joints of the maneuver with the dial at this speed, or give None if it cannot be made so."""
        speed = max((dial if self.fixed_speed is None else self.fixed_speed) - self.slowed, 0)
        if self.in_place:
            return None if speed else 1
        return speed

    @property
    def dial_speeds(self) -> range:
        """The speeds to which the ship may set its dial."""
        steps = max(leeway.speed for leeway in self.leeways)
        return range(max(self.speed - steps, 0), min(self.speed + steps, len(self.chart)) + 1)

    @property
    def limits(self) -> Limits:
        return _limits(self)

    def allows(self, clicks: Clicks) -> bool:
        return any(
            len(limit) == len(clicks) and all(abs(click) <= most for click, most in zip(clicks, limit, strict=True))
            for limit in self.limits
        )

    def dial_after(self, clicks: Clicks) -> int:
        """Give the speed on the dial once these clicks are plotted, or the nearest that the ship may set."""
        return _dial_after(self, len(clicks))


@lru_cache(maxsize=1024)
def _dial_after(allowance: Allowance, joints: int) -> int:
    def mismatch(speed: int) -> tuple[int, int]:
        flown = allowance.joints_at(speed)
        return (len(allowance.chart) if flown is None else abs(flown - joints)), abs(speed - allowance.speed)

    return min(allowance.dial_speeds, key=mismatch)


@lru_cache(maxsize=1024)
def _limits(allowance: Allowance) -> Limits:
    def add_yaw(column: Clicks, joint: int, clicks: int) -> Clicks:
        return tuple(min(most + clicks, 2) if i == joint else most for i, most in enumerate(column))

    limits: set[Clicks] = set()
    for leeway in allowance.leeways:
        speeds = allowance._replace(leeways=(leeway,)).dial_speeds
        columns = {((), *allowance.chart)[joints] for joints in map(allowance.joints_at, speeds) if joints is not None}
        columns = {add_yaw(column, len(column) - 1, leeway.last_yaw) for column in columns}
        for _ in range(leeway.yaw):
            columns |= {add_yaw(column, joint, 1) for column in columns for joint in range(len(column))}
        limits |= columns
    return tuple(sorted(limits))
