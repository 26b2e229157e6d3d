"""The changes that cards make to a ship's maneuvers.

A ship's chart has a column for each speed. Each yaw value in it, I or II, is the clicks allowed at one joint.
"""

from abc import ABC, abstractmethod

from searoom.rulesets.star_wars.model.card_rules import Change
from searoom.rulesets.star_wars.model.course import Clicks
from searoom.rulesets.star_wars.model.state import Way
from searoom.rulesets.star_wars.movement.allowance import Allowance, Leeway


class CountsAs(Change):
    """A command is resolved as if this had been spent on it."""

    way: Way
    #: The ship can resolve no other command this round.
    last: bool = False


class ExtraManeuver(Change):
    """The ship may execute a speed-1 maneuver, outside its usual one."""

    straight: bool = False


class CourseChange(Change, ABC):
    """A change to the Determine Course step."""

    @abstractmethod
    def apply(self, allowed: Allowance) -> Allowance: ...


class May(CourseChange):
    """The ship may take any one of these, besides what it could do before."""

    def __init__(self, *either: Leeway) -> None:
        self.either = either

    def apply(self, allowed: Allowance) -> Allowance:
        leeways = (had.plus(gift) for had in allowed.leeways for gift in self.either)
        return allowed._replace(leeways=tuple(dict.fromkeys(leeways)))


class FirstJointIsTwo(CourseChange):
    """The first yaw value is II, at each speed up to this one."""

    up_to_speed: int

    def apply(self, allowed: Allowance) -> Allowance:
        chart = tuple((2, *column[1:]) if len(column) <= self.up_to_speed else column for column in allowed.chart)
        return allowed._replace(chart=chart)


class LosesLastYaw(CourseChange):
    """The last joint that can turn has one click fewer."""

    def apply(self, allowed: Allowance) -> Allowance:
        def impaired(column: Clicks) -> Clicks:
            last = max((joint for joint, most in enumerate(column) if most), default=None)
            return tuple(most - (joint == last) for joint, most in enumerate(column))

        return allowed._replace(chart=tuple(map(impaired, allowed.chart)))


class TurnsInPlace(CourseChange):
    """The maneuver is at speed 0, with one joint whose yaw value is I."""

    def apply(self, allowed: Allowance) -> Allowance:
        return allowed._replace(chart=((1,), *allowed.chart[1:]), in_place=True)
