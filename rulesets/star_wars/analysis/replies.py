"""What the enemy's ships can do between a ship's maneuver and its next activation."""

from collections.abc import Sequence
from copy import replace
from enum import Enum, auto

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.movement import MoveOptions, MoveResults
from searoom.rulesets.core.names import counted, listed
from searoom.rulesets.core.replies import EnemyTurn, Replies, ReplyResults
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.analysis import activation_order
from searoom.rulesets.star_wars.analysis.movement import ShipMovement
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.model.state import Activation
from searoom.rulesets.star_wars.shooting.expected_damage import ExpectedDamage, attacks_after_moving


class Timing(Enum):
    """When an enemy ship activates, between a ship's maneuver and its next activation."""

    NEVER = auto()
    THIS_ROUND = auto()
    #: Its player may choose it as one of those that go before the ship in the next round.
    NEXT_ROUND = auto()
    BOTH_ROUNDS = auto()


def enemy_turn(table: GameTable, ship: Ship) -> EnemyTurn:
    """Say who replies to a ship, if it keeps its place in its side's order in the next round."""
    expected, early = ExpectedDamage(table), activation_order.early_enemies(table, ship)
    foes = [other for other in table.all(Ship) if enemies(ship, other)]
    waiting = [foe.id for foe in foes if activation_order.yet_to_act(table, foe)]
    timings = (Timing.NEXT_ROUND, Timing.BOTH_ROUNDS) if early else (Timing.NEVER, Timing.THIS_ROUND)
    replies = [ShipReplies(expected, ship, foe, timings[foe.id in waiting]) for foe in foes]
    notes = [f"Yet to act: {listed(waiting)}." if waiting else "Every enemy ship has acted this round."]
    attacks = 1 if attacks_after_moving(table, ship) else 3 if ship.card.size == "huge" else 2
    if activation_order.is_last_round(table):
        attacks = 0
        notes.append("This is the last round, so the ship has no more shots.")
    elif table.whole_game:
        after = f"after {counted(early, 'enemy ship')}" if early else "first"
        notes.append(f"In the next round, {ship.id} is taken to keep its place, and activate {after}.")
    else:
        notes = [f"Each enemy ship shoots and moves once, and then {ship.id} shoots."]
    if waiting or early:
        notes.append("Enemy dials are not looked at: any may be navigate, or squadron.")
    return EnemyTurn(replies, attacks, notes if foes else (), expected.may_repeat_zone(ship), early)


class ShipReplies(Replies):
    """An enemy ship shoots from where it stands, and flies any course that a dial, its tokens and its cards allow."""

    per_second = 400_000

    def __init__(self, expected: ExpectedDamage, ship: Ship, enemy: Ship, timing: Timing) -> None:
        table = expected.table
        readied = replace(
            enemy, activation=Activation(), exhausted=() if timing is Timing.NEXT_ROUND else enemy.exhausted
        )
        movement = ShipMovement(replace(table.with_pieces(readied), whole_game=False, begun=True), readied)
        command = None if "navigate" in enemy.raid else "both" if "navigate" in enemy.tokens else "dial"
        super().__init__(ship, enemy, movement.candidates(MoveOptions(command)))
        self.expected, self.timing = expected, timing
        self.ours, self.theirs = (expected.piece_set.index[each.id] for each in (ship, enemy))
        self.shoots_late = attacks_after_moving(movement.table, readied)
        #: The extra maneuvers that may follow, each with whether it may follow an overlap.
        self.extras = movement.extra_maneuvers() if command else []

    def __len__(self) -> int:
        if self.timing is Timing.NEVER:
            return 1
        return len(self.moves) * (1 + sum(len(extra.moves) for extra in self.extras))

    def orders(self, index: int, rams: bool) -> Sequence[OrderData]:
        second, first = divmod(index, len(self.moves))
        follow_ups = [order for extra in self.extras for order in extra.moves.orders()] if second else []
        return [self.moves.order(first), *follow_ups[second - 1 : second]]

    def resolve(self, made: MoveResults, tried: Indices, in_full: bool = False) -> ReplyResults:
        poses, speeds = made.ends[tried, 0], made.moves.states[tried]
        standing = ReplyResults.standing(self.enemy, len(tried))
        if self.timing in (Timing.NEVER, Timing.NEXT_ROUND):
            standing = replace(standing, given=self._damage(poses, speeds, standing.ends, taken=False))
        if self.timing is Timing.NEVER:
            return standing
        moved = self._maneuvers(poses)
        given = self._damage(poses, speeds, moved.ends, taken=False, wanted=moved.possible)
        moved = replace(moved, given=given, taken=self._taken(poses, speeds, moved.ends))
        if in_full or self.timing is Timing.BOTH_ROUNDS:
            after = self._damage(poses, speeds, moved.ends, taken=True, wanted=moved.possible)
            moved = replace(moved, double_arced=(after > 0).sum(axis=0) > 1)
            if self.timing is Timing.BOTH_ROUNDS:
                again = after.max(axis=0) if self.shoots_late else self._best_attacks(after)
                return replace(moved, if_early=replace(moved, taken=moved.taken + again))
        return replace(standing, if_early=moved) if self.timing is Timing.NEXT_ROUND else moved

    def _maneuvers(self, poses: Poses) -> ReplyResults:
        """Fly every course, and after those, each course again with each extra maneuver."""
        stride = self.moves.movement.stride + bool(self.extras) * self.expected.table.parameters["joint_spacing"] * 2
        distinct, column = self.distinct(poses, stride)
        first = self.answer(self.moves, self.starts(len(distinct)), poses[distinct])
        shape, rams = first.off_table.shape, self.rams_ship(first)
        rows = [(first.ends.at, first.ends.turn, ~first.off_table, rams)]
        for extra in self.extras:
            second = self.answer(extra.moves, first.ends.ravel(), poses[np.tile(distinct, shape[0])])
            allowed = ~first.off_table & ((first.struck < 0) | extra.after_overlap)
            possible = ~second.off_table & allowed.ravel()
            rows.append((second.ends.at, second.ends.turn, possible, self.rams_ship(second) | rams.ravel()))
        at, turn, possible, rams = (
            np.concatenate([part.reshape(-1, shape[1]) for part in parts])[:, column]
            for parts in zip(*rows, strict=True)
        )
        return ReplyResults.unarmed(Poses(at, turn), possible, rams)

    def _taken(self, poses: Poses, speeds: Indices, ends: Poses) -> Floats:
        """Total the enemy's attacks in one activation. One that follows its first maneuver needs another hull zone."""
        before = self._damage(poses, speeds, self.starts(len(poses))[None], taken=True)
        if not self.shoots_late:
            return np.broadcast_to(self._best_attacks(before), ends.at.shape)
        late = self._damage(poses, speeds, ends[: len(self.moves)], taken=True)
        pairs = [before[zone] + np.delete(late, zone, axis=0).max(axis=0) for zone in range(len(before))]
        best: Floats = np.max(pairs, axis=0)
        return np.tile(best, (len(ends) // len(self.moves), 1))

    def _best_attacks(self, by_zone: Floats) -> Floats:
        attacks = 3 if self.expected.ships[self.theirs].card.size == "huge" else 2
        return np.asarray(np.sort(by_zone, axis=0)[-attacks:].sum(axis=0))

    def _damage(self, poses: Poses, speeds: Indices, ends: Poses, taken: bool, wanted: Flags | None = None) -> Floats:
        return self.expected.between(self.ours, poses, speeds, self.theirs, ends, taken, wanted)
