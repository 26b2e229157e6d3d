"""How a game says what an enemy ship can do between a ship's move and that ship's next activation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.movement import MoveResults, MoveSet
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece


@dataclass(frozen=True)
class ReplyResults:
    """How R replies to each of N moves end. Arrays have shape (R, N)."""

    ends: Poses
    #: Whether the enemy can make the reply and stay on the table.
    possible: Flags
    rams: Flags
    #: The expected damage that the enemy does to the ship.
    taken: Floats
    #: Shape (arcs, R, N), front first: the expected damage of the ship's shot from each arc, as it next activates.
    given: Floats
    #: Shape (N,): whether the enemy activates in time. Where it does not, it ends where it stands.
    acts: Flags
    #: Whether the enemy ends with two arcs on the ship. It is worked out only if the results are wanted in full.
    double_arced: Flags | None = None
    #: The results if it is one of `EnemyTurn.early`, the enemies that activate before the ship in the next round.
    if_early: ReplyResults | None = None

    @classmethod
    def unarmed(cls, ends: Poses, possible: Flags, rams: Flags) -> ReplyResults:
        """Give the results of replies in which nobody shoots."""
        shape = possible.shape
        return cls(ends, possible, rams, np.zeros(shape), np.zeros((1, *shape)), np.ones(shape[1], bool))

    @classmethod
    def standing(cls, enemy: Piece, count: int) -> ReplyResults:
        """Give the results for an enemy that does nothing in answer to so many moves."""
        shape = (1, count)
        ends = Poses(np.full(shape, enemy.pose.at), np.full(shape, enemy.pose.turn))
        never = np.zeros(shape, bool)
        return cls(ends, ~never, never, np.zeros(shape), np.zeros((1, *shape)), never[0])

    def unless(self, destroyed: Flags) -> ReplyResults:
        """Take away the replies to those of the N moves that have destroyed the enemy."""
        if not destroyed.any():
            return self
        left = ~destroyed
        harm = replace(self, rams=self.rams & left, taken=self.taken * left, given=self.given * left)
        return replace(harm, acts=self.acts & left, if_early=self.if_early and self.if_early.unless(destroyed))


class Replies:
    """One enemy ship's replies to the moves of `ship`. As it stands, it makes one of `moves`, and has no guns."""

    #: About how many pairs of a move and a reply can be worked out in a second.
    per_second = 100_000

    def __init__(self, ship: Piece, enemy: Piece, moves: MoveSet) -> None:
        self.ship: Final = ship
        self.enemy: Final = enemy
        self.moves: Final = moves

    def __len__(self) -> int:
        return len(self.moves)

    def orders(self, index: int, rams: bool) -> Sequence[OrderData]:
        """Give the moves that make up one reply."""
        return [self.moves.order(index)]

    def resolve(self, made: MoveResults, tried: Indices, in_full: bool = False) -> ReplyResults:
        """Make every reply to some of the moves that the ship has `made` from where it stands."""
        poses = made.ends[tried, 0]
        distinct, column = self.distinct(poses, self.moves.movement.stride)
        results = self.answer(self.moves, self.starts(len(distinct)), poses[distinct])
        rams = self.rams_ship(results)
        return ReplyResults.unarmed(results.ends[:, column], ~results.off_table[:, column], rams[:, column])

    def distinct(self, poses: Poses, stride: float) -> tuple[Indices, Indices]:
        """Pick the ship's poses that may be in the enemy's way, and one to stand for all the rest.

        Give their indices, and for every pose its place among them.
        """
        near = np.abs(poses.at - self.enemy.pose.at) <= stride + self.ship.outline.radius
        _, picked, column = np.unique(np.where(near, np.arange(len(poses)), -1), return_index=True, return_inverse=True)
        return picked, column

    def starts(self, count: int) -> Poses:
        return self.enemy.pose.array[np.zeros(count, np.intp)]

    def answer(self, moves: MoveSet, starts: Poses, poses: Poses) -> MoveResults:
        """Make the enemy's moves from each of N starts, with the ship at each of N poses."""
        return moves.resolve(starts, TableSamples.exact(moves.movement.table, len(poses)).moved(self.ship.id, poses))

    def rams_ship(self, results: MoveResults) -> Flags:
        index = [ship.id for ship in results.movement.ships].index(self.ship.id)
        return np.asarray(results.rams & (results.struck == index))


class EnemyTurn(NamedTuple):
    """All that the enemy can do before a ship next activates."""

    replies: Sequence[Replies]
    #: How many arcs the ship can then shoot from.
    attacks: int = 1
    #: Sentences that say who replies, and what the replies leave out.
    notes: Sequence[str] = ()
    #: Whether one of those shots may be a second from the same arc, at another ship.
    repeats_arc: bool = False
    #: How many enemy ships, of the enemy's choice, activate in the next round before the ship does.
    early: int = 0
