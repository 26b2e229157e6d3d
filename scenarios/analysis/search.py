"""Searching a ship's moves, some activations deep."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.lookout import NOW, Lookout, Reach
from searoom.scenarios.analysis.goals import Goal, Moves

#: Moves worked out at once. It bounds memory, and sets how often progress is heard of.
CHUNK = 8_000
#: About how many seconds the second and the third activation may take before only the best lines are followed.
SECONDS = (0.12, 2.0)
#: A move is safe if nudging its start this many millimetres, in each of six directions, changes no yes or no.
NUDGE = 5.0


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
    """`best` holds, for each first move that stays on the table, the best line found, in order of merit."""

    def __init__(
        self,
        lookout: Lookout,
        start: Pose,
        size: complex,
        goals: Sequence[Goal],
        depth: int,
        progress: Callable[[float], None],
    ) -> None:
        self.lookout, self.size, self.goals, self.depth = lookout, size, goals, depth
        self.shooting = any(goal.kind.needs for goal in goals)
        self.exhaustive, self.tried = True, 0
        self._counts: dict[int, int] = {}
        empty = np.zeros((0, 1), np.intp)
        root = Lines(empty, empty, start.array.at, start.array.turn, np.array([NOW]), np.zeros((len(goals), 1)))
        self.first = self._extended(root, lambda _: None)
        count = self._count(NOW)
        #: For each first move: for how many activations, this one included, the ship can stay on the table.
        self.lasts = np.zeros(count, np.intp)
        for more in range(depth):
            self.lasts[self.first.moves[0]] += self._afloat(self.first.poses, self.first.states, more)
        self.safe = self._steady(start)
        self.room = np.zeros(count)
        self.room[self.first.moves[0]] = self._room(self.first.at)
        found = [self.first]
        for level in range(1, depth):
            lines = self._beam(found[-1], SECONDS[depth - 2] / (1 if level == depth - 1 else 4))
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

    def _count(self, state: int) -> int:
        if state not in self._counts:
            self._counts[state] = len(self.lookout.orders(state))
        return self._counts[state]

    def _ranked(self, lines: Lines) -> Indices:
        first, scores = lines.moves[0], lines.scores.round(6)
        graded = [goal.kind.graded for goal in self.goals]
        keys = [self.lasts[first], *scores[np.logical_not(graded)], self.safe[first], *scores[graded], self.room[first]]
        return np.lexsort([-np.asarray(key, float) for key in reversed(keys)])

    def _beam(self, lines: Lines, seconds: float) -> Lines:
        """As many of the best lines as can be followed in the time."""
        moving, shooting = self.lookout.pace
        budget = seconds / (1 / moving + self.shooting / shooting)
        states, index = np.unique(lines.states, return_inverse=True)
        work = np.array([self._count(state) for state in states.tolist()], np.intp)[index]
        if work.sum() <= budget:
            return lines
        self.exhaustive = False
        order = self._ranked(lines)
        return lines.only(order[: max(int(work[order].cumsum().searchsorted(budget)), 5)])

    def _chunks(self, poses: Poses, states: Indices) -> Iterator[tuple[int, Indices, Reach]]:
        for state in np.unique(states).tolist():
            among = (states == state).nonzero()[0]
            step = max(CHUNK // self._count(state), 1)
            for start in range(0, len(among), step):
                yield state, among[start : start + step], self.lookout.reach(state, poses[among[start : start + step]])

    def _scores(self, goals: Sequence[Goal], state: int, starts: Poses, reach: Reach, kept: Flags) -> list[Floats]:
        move, start = kept.nonzero()
        ends, shooting = reach.ends[kept], any(goal.kind.needs for goal in goals)
        fire = self.lookout.exchange(state, starts[start], move, ends) if shooting else None
        moves = Moves(ends.at, reach.struck[kept], reach.rams[kept], reach.aground[kept], fire)
        return [goal.score(moves) for goal in goals]

    def _extended(self, lines: Lines, progress: Callable[[float], None]) -> Lines:
        """Every line that is one move longer and stays on the table."""
        poses, waited, done = lines.poses, len(lines.moves), 0
        none = lines.only(np.zeros(0, np.intp))
        parts = [none._replace(moves=np.zeros((waited + 1, 0), np.intp), made_in=np.zeros((waited + 1, 0), np.intp))]
        for state, among, reach in self._chunks(poses, lines.states):
            kept = ~reach.off_table
            move, start = kept.nonzero()
            before = lines.only(among[start])
            scores = zip(
                self.goals, before.scores, self._scores(self.goals, state, poses[among], reach, kept), strict=True
            )
            totals = np.array([goal.total(old, new, waited) for goal, old, new in scores])
            moves, made_in = np.vstack((before.moves, move)), np.vstack((before.made_in, before.states))
            parts.append(Lines(moves, made_in, reach.ends.at[kept], reach.ends.turn[kept], reach.states[move], totals))
            self.tried, done = self.tried + kept.size, done + len(among)
            progress(done / len(poses))
        return Lines._make(np.concatenate(columns, axis=-1) for columns in zip(*parts, strict=True))

    def _room(self, at: Points) -> Floats:
        """From each point to the nearest edge of the table."""
        off_centre = at - self.size / 2
        return np.minimum(self.size.real / 2 - np.abs(off_centre.real), self.size.imag / 2 - np.abs(off_centre.imag))

    def _afloat(self, poses: Poses, states: Indices, moves: int) -> Flags:
        """Whether the ship can make so many more moves and stay on the table. No line is left out of this."""
        afloat = (self._room(poses.at) >= moves * self.lookout.stride) | (not moves)
        doubtful = (~afloat).nonzero()[0]
        for _, among, reach in self._chunks(poses[doubtful], states[doubtful]):
            on = ~reach.off_table
            found = np.asarray(on.any(axis=0))
            if moves > 1:
                # The move that ends with the most sea room ahead nearly always settles it.
                ahead = np.where(on, self._room(reach.ends.place(0.5j * self.lookout.stride)), -np.inf).argmax(axis=0)
                found &= self._afloat(reach.ends[ahead, np.arange(len(among))], reach.states[ahead], moves - 1)
                move, start = (on & ~found).nonzero()
                found[start[self._afloat(reach.ends[move, start], reach.states[move], moves - 1)]] = True
            afloat[doubtful[among]] = found
        return afloat

    def _steady(self, start: Pose) -> Flags:
        nudges = np.append(0, NUDGE * np.exp(1j * np.pi / 3 * np.arange(6)))
        starts = start.then(Poses(nudges, np.ones(7, complex)))
        reach = self.lookout.reach(NOW, starts)
        every = np.ones_like(reach.off_table)
        scores = self._scores([goal for goal in self.goals if not goal.kind.graded], NOW, starts, reach, every)
        verdicts = np.array([reach.off_table, reach.struck, reach.aground, *(s.reshape(every.shape) for s in scores)])
        return np.asarray((verdicts == verdicts[..., :1]).all(axis=(0, 2)))
