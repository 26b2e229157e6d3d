"""Finding each enemy ship's best reply to each of a ship's moves.

Each enemy chooses for itself, with the other ships where they stand: all their replies together would be too many.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.rulesets.core.movement import Exchange, MoveResults
from searoom.rulesets.core.replies import EnemyTurn, ReplyResults
from searoom.scenarios.analysis.goals import Goal

#: Scores that differ by less than this are equal.
EQUAL = 1e-6


class ReplyOutcome(NamedTuple):
    """What one enemy's reply comes to, for N moves on the last axis. In a mean, a yes or no becomes a share."""

    #: The expected damage that the ship does, with one row for each of its arcs, and that which it takes.
    given: Floats
    taken: Floats
    #: Whether two of its arcs bear on the enemy, and whether the enemy rams it.
    double_arc: Floats
    rams: Floats


class BestReply(NamedTuple):
    """One enemy's best reply to each of N moves."""

    #: The index of the reply, or -1 where the enemy stands still.
    reply: Indices
    at: Points
    turn: Points
    worst: ReplyOutcome
    #: The mean over all its replies.
    mean: ReplyOutcome


class Answered(NamedTuple):
    """N moves, with the enemy's best replies to them."""

    #: In the order of `EnemyTurn.replies`.
    replies: Sequence[BestReply]
    #: One row a goal: against the best replies, and against the mean of all replies.
    scores: Floats
    mean_scores: Floats


class BestReplies:
    """Answers the moves that a ship has `made` from where it stands, so as to do the worst by its goals."""

    def __init__(self, made: MoveResults, turn: EnemyTurn, goals: Sequence[Goal], targets: Mapping[str, float]) -> None:
        self.made, self.turn, self.goals = made, turn, goals
        ids = [ship.id for ship in made.movement.ships]
        self._enemies = [ids.index(replies.enemy.id) for replies in turn.replies]
        self._worth = [targets.get(each, 1.0) for each in ids]
        ships, every = len(ids), np.ones_like(made.off_table)
        shoots = any(goal.kind.needs for goal in goals)
        self._on_move = made.exchange_on_move(every) if shoots else Exchange.none(ships, len(every))
        #: About how long the replies to one move take.
        self.seconds_each = sum(len(replies) / replies.per_second for replies in turn.replies)

    def answer(self, tried: Indices) -> Answered:
        """Find the best replies to some moves, whose indices must be in rising order."""
        kept = np.zeros_like(self.made.off_table)
        kept[tried] = True
        own = self._on_move.only(tried)

        def scores(outcomes: Sequence[ReplyOutcome]) -> Floats:
            fire = self._total(own, dict(zip(self._enemies, outcomes, strict=True)))
            return np.array([goal.score(self.made, kept, fire) for goal in self.goals])

        found = [
            replies.resolve(self.made, tried).unless(self.made.destroys[enemy, tried])
            for enemy, replies in zip(self._enemies, self.turn.replies, strict=True)
        ]
        best = [self._best(enemy, results) for enemy, results in zip(self._enemies, found, strict=True)]
        early = {i: self._best(self._enemies[i], each.if_early) for i, each in enumerate(found) if each.if_early}
        # The enemy picks the ships that go early one at a time, each time that which does the most harm.
        unpicked = np.ones((len(early), len(tried)), bool)
        for _ in range(min(self.turn.early, len(early))):
            totals = [scores([(early[i] if i == j else each).worst for j, each in enumerate(best)]) for i in early]
            pick = _least(np.swapaxes(totals, 0, 1), unpicked)
            for row, i in enumerate(early):
                best[i] = _either(pick == row, early[i], best[i])
                unpicked[row, pick == row] = False
        return Answered(best, scores([each.worst for each in best]), scores([each.mean for each in best]))

    def _best(self, enemy: int, results: ReplyResults) -> BestReply:
        # An enemy that must leave the table still shoots first.
        possible = results.possible | ~results.possible.any(axis=0)
        double_arc = (results.given > 0).sum(axis=0) > 1
        every = ReplyOutcome(results.given, results.taken, double_arc.astype(float), results.rams.astype(float))
        fire = self._total(Exchange.none(len(self.made.movement.ships), *possible.shape), {enemy: every})
        keys = [goal.score_fire(fire) for goal in self.goals if goal.kind.answerable]
        reply = _least([*keys, fire.given - fire.taken, -every.rams], possible)
        moves, weights = np.arange(len(reply)), possible / possible.sum(axis=0)
        return BestReply(
            np.where(results.acts, reply, -1),
            results.ends.at[reply, moves],
            results.ends.turn[reply, moves],
            ReplyOutcome._make(values[..., reply, moves] for values in every),
            ReplyOutcome._make(np.einsum("...rn,rn->...n", values, weights) for values in every),
        )

    def _total(self, own: Exchange, outcomes: dict[int, ReplyOutcome]) -> Exchange:
        """Add what some enemies' replies come to, to the shooting on the move itself."""
        if not outcomes:
            return own
        double_arcs = own.double_arcs.astype(float)
        for enemy, outcome in outcomes.items():
            double_arcs[enemy] = outcome.double_arc
        weighted = [outcome.given * self._worth[enemy] for enemy, outcome in outcomes.items()]
        by_enemy = np.sort(np.broadcast_arrays(*weighted), axis=0)
        by_arc = by_enemy[-1]
        if self.turn.repeats_arc and len(by_enemy) > 1:
            by_arc = np.vstack([by_arc, by_enemy[-2].max(axis=0)])
        given = np.sort(by_arc, axis=0)[::-1][: self.turn.attacks].sum(axis=0)
        return own._replace(
            given=own.given + given,
            taken=own.taken + sum(outcome.taken for outcome in outcomes.values()),
            double_arcs=double_arcs,
            rammed=sum(outcome.rams for outcome in outcomes.values()),
        )


def _least(keys: Sequence[Floats] | Floats, among: Flags) -> Indices:
    """Give, for each column, the row that is least by the first key, and among equals by the next."""
    for key in keys:
        open_keys = np.where(among, key, np.inf)
        among = open_keys <= open_keys.min(axis=0) + EQUAL
    return np.asarray(among.argmax(axis=0))


def _either(choice: Flags, chosen: BestReply, other: BestReply) -> BestReply:
    places = (np.where(choice, a, b) for a, b in zip(chosen[:3], other[:3], strict=True))
    worst, mean = (
        ReplyOutcome._make(np.where(choice, a, b) for a, b in zip(first, second, strict=True))
        for first, second in ((chosen.worst, other.worst), (chosen.mean, other.mean))
    )
    reply, at, turn = places
    return BestReply(reply, at, turn, worst, mean)
