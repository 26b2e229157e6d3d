"""Searching a ship's moves, some activations deep."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.movement import NOW, Exchange, Movement, MoveResults, MoveSet
from searoom.rulesets.core.replies import EnemyTurn
from searoom.scenarios.analysis.best_replies import Answered, BestReplies
from searoom.scenarios.analysis.goals import Goal

#: Moves worked out at once. It bounds memory, and sets how often progress is heard of.
BATCH = 8_000
#: About how many seconds the second and the third activation may take before only the best lines are followed.
SECONDS = (0.12, 2.0)
#: A move is safe if nudging its start this many millimetres, in each of six directions, changes no yes or no.
NUDGE = 5.0
#: About how many seconds the enemy's replies take in one batch.
REPLY_BATCH = 0.2
#: How many of the best moves are checked at once for a way to stay on the table.
EDGE_BATCH = 8
GOLDEN_RATIO = (1 + 5**0.5) / 2


class Effort(NamedTuple):
    """How far a search looks, and how it judges."""

    #: How many of the ship's activations are scored.
    depth: int = 1
    #: About how many seconds the enemy's replies may take, by the games' own estimates, so that a plan is repeatable.
    reply_seconds: float = 2.0
    #: A reading of `time.thread_time` after which no more replies are tried.
    deadline: float = np.inf
    #: The weight of the enemy's best reply in a move's rank. The mean of all its replies has the rest.
    caution: float = 1.0
    #: Whether a move that only just works comes after those that are safe.
    nudged: bool = True
    #: By name. If given, the graded goals are added up with these weights, and not taken one after another.
    weights: Mapping[str, float] = frozendict()
    #: By id: what damage to an enemy counts for against its replies, where that is not 1.
    targets: Mapping[str, float] = frozendict()


class Lines(NamedTuple):
    """N lines of play, on the last axis."""

    #: The index of each move among the orders of the state that it was made in, and those states.
    moves: Indices
    made_in: Indices
    at: Points
    turn: Points
    states: Indices
    #: One row a goal.
    scores: Floats

    @property
    def poses(self) -> Poses:
        return Poses(self.at, self.turn)

    def only(self, kept: Indices | Flags) -> Lines:
        return Lines._make(column[..., kept] for column in self)


class Search:
    """A search of one ship's moves. `moves_in` gives those that are open in a state.

    The first move is scored against the best replies in `turn`, or with no `turn` as if the enemy stood still.
    `best` holds, for each first move that was scored, the best line found, in order of merit.
    """

    def __init__(
        self,
        movement: Movement,
        moves_in: Callable[[int], MoveSet],
        goals: Sequence[Goal],
        turn: EnemyTurn | None,
        effort: Effort,
        progress: Callable[[float], None],
    ) -> None:
        self.movement, self.moves_in, self.goals, self.effort = movement, moves_in, goals, effort
        start, self.size, self.stride = movement.piece.pose, movement.table.size, movement.stride
        depth, count = effort.depth, len(moves_in(NOW))
        self.shooting = any(goal.kind.needs for goal in goals)
        self.exhaustive, self.tried = True, count
        #: How each first move ends.
        self.made = moves_in(NOW).resolve(start.array)
        #: Whether each destroys the ship on the table.
        self.fatal: Flags = self.made.destroys[[ship.id for ship in movement.ships].index(movement.piece.id)]
        self.first = self._first_lines()
        #: For each first move: for how many activations, this one included, the ship can stay on the table.
        self.lasts = np.zeros(count, np.intp)
        for more in range(depth):
            self.lasts[self.first.moves[0]] += self._can_stay_on_table(self.first.poses, self.first.states, more)
        nudged = [goal for goal in goals if not (goal.kind.graded or (turn and goal.kind.answerable))]
        self.safe = self._survives_nudge(start, nudged) if effort.nudged else np.ones(count, bool)
        #: By goal and first move: how much better it does against the mean of the replies than against the best.
        self.upside = np.zeros((len(goals), count))
        #: The batches of first moves that were tried against replies, and how many were left untried.
        self.answered: list[tuple[Indices, Answered]] = []
        self.unanswered = 0
        self.edge_distance = np.zeros(count)
        self.edge_distance[self.first.moves[0]] = self._edge_distance(self.first.at)
        if turn:
            replies = BestReplies(self.made, turn, goals, effort.targets)
            self._try_replies(replies, progress if depth == 1 else lambda _: progress(0))
        found = [self.first]
        for level in range(1, depth):
            lines = self._best_lines(found[-1], SECONDS[depth - 2] / (1 if level == depth - 1 else 4))
            found.append(self._extended(lines, lambda part: progress(part if level == depth - 1 else 0)))  # noqa: B023
        self.best: list[Lines] = []
        seen: set[int] = set()
        # A move whose lines all end early, or were not followed, comes after those with a full line.
        for lines in reversed(found):
            order = self._ranked(lines)
            for i in order[np.sort(np.unique(lines.moves[0, order], return_index=True)[1])]:
                if int(lines.moves[0, i]) not in seen:
                    seen.add(int(lines.moves[0, i]))
                    self.best.append(lines.only(np.array([i])))
        self.best.sort(key=lambda line: -self.lasts[line.moves[0, 0]])

    def lasting_moves(self, more: int) -> Iterator[int]:
        """Give the first moves after which the ship can make `more` and stay on the table, best first.

        They are checked a few at a time, and after the deadline no more are.
        """
        for start in range(0, len(self.best), EDGE_BATCH):
            if start and time.thread_time() > self.effort.deadline:
                return
            moves = np.array([line.moves[0, 0] for line in self.best[start : start + EDGE_BATCH]])
            stays = self._can_stay_on_table(self.made.ends[moves, 0], self.made.moves.states[moves], more)
            yield from moves[stays].tolist()

    def _first_lines(self) -> Lines:
        """Score each first move that leaves the ship in play, with the enemy standing still."""
        made, kept = self.made, ~(self.made.off_table | self.fatal[:, None])
        move, scores = np.flatnonzero(kept), np.array(_scores(self.goals, made, kept))
        made_in = np.full((1, len(move)), NOW)
        return Lines(move[None], made_in, made.ends.at[kept], made.ends.turn[kept], made.moves.states[move], scores)

    def _try_replies(self, replies: BestReplies, progress: Callable[[float], None]) -> None:
        """Score the first moves against the best replies, and drop those for which there is no time."""
        first, each = self.first, max(replies.seconds_each, 1e-6)
        order = _best_and_spread(self._ranked(first))[: max(int(self.effort.reply_seconds / each), 1)]
        step, done = max(int(min(REPLY_BATCH, self.effort.reply_seconds / 4) / each), 1), 0
        while done < len(order) and not (done and time.thread_time() > self.effort.deadline):
            columns = np.sort(order[done : done + step])
            moves = first.moves[0, columns]
            answered = replies.answer(moves)
            first.scores[:, columns], self.upside[:, moves] = answered.scores, answered.mean_scores - answered.scores
            self.answered.append((moves, answered))
            done += len(columns)
            progress(done / len(order))
        self.first, self.unanswered = first.only(np.sort(order[:done])), len(first.at) - done

    def _ranked(self, lines: Lines) -> Indices:
        """Sort lines, best first."""
        first, upside = lines.moves[0], self.upside[:, lines.moves[0]]
        scores, means = (lines.scores + (1 - self.effort.caution) * upside).round(6), (lines.scores + upside).round(6)
        graded = np.array([goal.kind.graded for goal in self.goals])
        weights = np.array([self.effort.weights.get(goal.name, 0.0) for goal in self.goals])
        keys = [
            self.lasts[first],
            *scores[~graded],
            *means[~graded],
            self.safe[first],
            weights @ scores,
            *scores[graded],
            *means[graded],
            self.edge_distance[first],
        ]
        return np.lexsort([-np.asarray(key, float) for key in reversed(keys)])

    def _best_lines(self, lines: Lines, seconds: float) -> Lines:
        """Keep as many of the best lines as can be followed in the time."""
        pace = self.movement.foresight
        budget = seconds / (1 / pace.moves_per_second + (1 / pace.exchanges_per_second if self.shooting else 0))
        states, index = np.unique(lines.states, return_inverse=True)
        work = np.array([len(self.moves_in(state)) for state in states.tolist()], np.intp)[index]
        if work.sum() <= budget:
            return lines
        self.exhaustive = False
        order = self._ranked(lines)
        return lines.only(order[: max(int(work[order].cumsum().searchsorted(budget)), 5)])

    def _batches(self, poses: Poses, states: Indices) -> Iterator[tuple[Indices, MoveResults]]:
        """Make every move from each pose, a batch at a time. Each batch comes with the indices of its poses."""
        for state in np.unique(states).tolist():
            among = (states == state).nonzero()[0]
            step = max(BATCH // len(self.moves_in(state)), 1)
            for start in range(0, len(among), step):
                batch = among[start : start + step]
                yield batch, self.moves_in(state).resolve(poses[batch])

    def _extended(self, lines: Lines, progress: Callable[[float], None]) -> Lines:
        """Give every line that is one move longer and stays on the table."""
        poses, waited, done = lines.poses, len(lines.moves), 0
        none = lines.only(np.zeros(0, np.intp))
        parts = [none._replace(moves=np.zeros((waited + 1, 0), np.intp), made_in=np.zeros((waited + 1, 0), np.intp))]
        for among, results in self._batches(poses, lines.states):
            kept = ~results.off_table
            move, start = kept.nonzero()
            before = lines.only(among[start])
            scores = zip(self.goals, before.scores, _scores(self.goals, results, kept), strict=True)
            totals = np.array([goal.total(old, new, waited) for goal, old, new in scores])
            moves, made_in = np.vstack((before.moves, move)), np.vstack((before.made_in, before.states))
            parts.append(
                Lines(
                    moves, made_in, results.ends.at[kept], results.ends.turn[kept], results.moves.states[move], totals
                )
            )
            self.tried, done = self.tried + kept.size, done + len(among)
            progress(done / len(poses))
        return Lines._make(np.concatenate(columns, axis=-1) for columns in zip(*parts, strict=True))

    def _edge_distance(self, at: Points) -> Floats:
        """Measure from each point to the nearest edge of the table."""
        off_centre = at - self.size / 2
        return np.minimum(self.size.real / 2 - np.abs(off_centre.real), self.size.imag / 2 - np.abs(off_centre.imag))

    def _can_stay_on_table(self, poses: Poses, states: Indices, moves: int) -> Flags:
        """Say whether the ship can make so many more moves and stay on the table. No line is left out of this."""
        stays = (self._edge_distance(poses.at) >= moves * self.stride) | (not moves)
        doubtful = (~stays).nonzero()[0]
        for among, results in self._batches(poses[doubtful], states[doubtful]):
            on = ~results.off_table
            found = np.asarray(on.any(axis=0))
            if moves > 1:
                # The move that ends with the most room ahead nearly always settles it.
                ahead = np.where(on, self._edge_distance(results.ends.place(0.5j * self.stride)), -np.inf).argmax(
                    axis=0
                )
                found &= self._can_stay_on_table(
                    results.ends[ahead, np.arange(len(among))], results.moves.states[ahead], moves - 1
                )
                move, start = (on & ~found).nonzero()
                found[
                    start[self._can_stay_on_table(results.ends[move, start], results.moves.states[move], moves - 1)]
                ] = True
            stays[doubtful[among]] = found
        return stays

    def _survives_nudge(self, start: Pose, goals: Sequence[Goal]) -> Flags:
        """Say which first moves keep every verdict when the ship is nudged."""
        nudges = np.append(0, NUDGE * np.exp(1j * np.pi / 3 * np.arange(6)))
        starts = start.then(Poses(nudges, np.ones(7, complex)))
        results = self.moves_in(NOW).resolve(starts)
        every = np.ones_like(results.off_table)
        scores = _scores(goals, results, every)
        verdicts = np.array(
            [results.off_table, results.struck, results.meets_hazard, *(s.reshape(every.shape) for s in scores)]
        )
        return np.asarray((verdicts == verdicts[..., :1]).all(axis=(0, 2)))


def _best_and_spread(ranked: Indices) -> Indices:
    """Take by turns the next best move and one from anywhere in the ranking, since replies can overturn it.

    >>> _best_and_spread(np.arange(8)).tolist()
    [0, 1, 5, 2, 3, 7, 4, 6]
    """
    places = np.arange(len(ranked))
    spread = np.argsort(places * GOLDEN_RATIO % 1)
    by_turns = np.stack([places, spread], axis=1).ravel()
    return ranked[by_turns[np.sort(np.unique(by_turns, return_index=True)[1])]]


def _scores(goals: Sequence[Goal], results: MoveResults, kept: Flags) -> list[Floats]:
    shoots = any(goal.kind.needs for goal in goals)
    fire = results.exchange(kept) if shoots else Exchange.none(len(results.movement.ships), int(kept.sum()))
    return [goal.score(results, kept, fire) for goal in goals]
