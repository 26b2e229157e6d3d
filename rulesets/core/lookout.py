"""Looking ahead for one ship while the rest stand still, in arrays. The planner and the threat maps use only this."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.geometry.pose import Poses
from searoom.rulesets.core.results import OrderData

#: The state of a ship that is about to make the first move of a plan. Later states are the game's own numbers.
NOW = -1


class Reach(NamedTuple):
    """C moves from each of S starts. Arrays have shape (C, S), and a ship is an index into `Lookout.ships`."""

    ends: Poses
    #: Shape (C,): the ship's state after each move, such as its speed.
    states: Indices
    off_table: Flags
    #: The ship that it runs into, or -1.
    struck: Indices
    #: Whether that counts as ramming it.
    rams: Flags
    #: Whether it meets an obstacle that does harm.
    aground: Flags


class Exchange(NamedTuple):
    """The shooting that N moves lead to."""

    #: Expected damage.
    given: Floats
    taken: Floats
    #: Shape (ships, N): whether two arcs bear on each ship.
    double_arcs: Flags
    #: How many enemy ships may react.
    reactions: Indices


class Lookout(ABC):
    #: The ids of the ships that it might meet.
    ships: Sequence[str]
    #: The goals, beyond those of every game, that mean something here: "damage", "double-arc", "no-reaction".
    offers: frozenset[str] = frozenset()
    #: What the moves tried leave out, as a sentence; empty if they are all the moves there are.
    resolution: str = ""
    #: What the moves after the first leave out, as a sentence.
    later_resolution: str = ""
    #: About how many moves `reach`, and `exchange`, get through in a second. They bound a search.
    pace: tuple[int, int]
    #: The furthest that any part of the ship gets from where its centre starts, in one move.
    stride: float
    #: How far from its centre its guns reach.
    gun_range: float = 0.0

    @abstractmethod
    def orders(self, state: int) -> Sequence[OrderData]:
        """The C moves open in a state. After the first move of a plan, a coarser fan will do."""

    @abstractmethod
    def reach(self, state: int, starts: Poses) -> Reach:
        """Those moves from S starts, by the code that rules on one."""

    def exchange(self, state: int, starts: Poses, moves: Indices, ends: Poses) -> Exchange:
        """For N of the moves that `reach` gave: each one's start, index among the orders, and end."""
        none = np.zeros(len(ends))
        return Exchange(none, none, np.zeros((len(self.ships), len(ends)), bool), none.astype(np.intp))

    def damage_at(self, points: Points) -> Floats:
        """The expected damage of its best shot at each of N spots in its own frame, with nothing in the way."""
        return np.zeros(len(points))
