"""The changes that cards make to squadrons: their keywords, speed, command range, and moves and attacks out of turn."""

from collections.abc import Callable
from typing import Any

from searoom.rulesets.star_wars.model.card_rules import Change, Moment
from searoom.rulesets.star_wars.model.pieces import GameTable

#: The ruler ends at distance 5.
TOP_SPEED = 5


class SpeedPlus(Change):
    """A squadron's speed goes up, or down to no less than 1."""

    steps: int

    def apply(self, speed: int) -> int:
        return min(max(speed + self.steps, 1), TOP_SPEED)


class SpeedIs(SpeedPlus):
    """A squadron's speed becomes this."""

    def apply(self, speed: int) -> int:
        return self.steps


class CommandRange(Change):
    """A ship commands squadrons at this range."""

    band: str


class Relays(Change):
    """A squadron command reaches this many squadrons through the card's bearer, or as many as its Relay says."""

    count: int | None = None


class ShortMove(Change):
    """A squadron may move, outside its activation and whatever its speed, up to the end of this distance."""

    band: str
    when: Moment
    #: How many squadrons the card moves, given its bearer.
    most: Callable[[GameTable, Any], int] = lambda table, bearer: 1
    ends_unengaged: bool = False


class ExtraAttack(Change):
    """A squadron may attack outside its activation."""

    when: Moment
    #: Its activation slider is toggled.
    activates: bool = False
