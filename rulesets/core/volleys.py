"""The shots that can be taken during one move, in a game where ships fire as they pass."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.results import OrderData

#: What was rolled for a volley, under the keys of `Aimed.dice`.
type Rolled = Mapping[str, Sequence[int]]


@dataclass(frozen=True, eq=False)
class Volley:
    """A shot that one ship's guns may take at one point of the move."""

    firer: str
    #: Their name in the rule book, such as "left broadside". They fire once in a move.
    guns: str
    target: str
    #: Where the moving ship is, and that point in words, such as "at the end of step 2".
    pose: Pose
    when: str
    expected_damage: float


class Lane(NamedTuple):
    """Where one set of the moving ship's guns can fire."""

    guns: str
    #: Its place beside the path: 1 is nearest to starboard, -1 nearest to port, and 2 the next out.
    place: int
    #: Each is a row of volleys at one target, close together along one straight run.
    windows: Sequence[Sequence[Volley]]
    #: Those as a step ends.
    stops: Sequence[Volley]


class Aimed(NamedTuple):
    """A volley, ruled on but not rolled."""

    #: Its arc, and its line to the target.
    marks: Sequence[Mark]
    #: Its dice and odds in a few words.
    brief: str
    #: For each thing that the players may have rolled, what to ask.
    dice: Mapping[str, str]


class Volleys(ABC):
    """Every volley that one move opens. Orders given to it must make that move."""

    #: The name of the rule.
    title: str
    lanes: Sequence[Lane]
    #: The volleys that enemies may take at the moving ship.
    reactions: Sequence[Volley]

    @abstractmethod
    def aim(self, volley: Volley) -> Aimed:
        """Rule on a volley."""

    @abstractmethod
    def taken(self, order: OrderData) -> Mapping[Volley, Rolled]:
        """Give the volleys that an order takes, each with any dice that it states."""

    @abstractmethod
    def taking(self, order: OrderData, volleys: Mapping[Volley, Rolled]) -> OrderData:
        """Give the order that takes just these volleys."""
