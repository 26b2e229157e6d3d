"""What each of N moves is worth: the best shot of each position, and the reactions that it invites."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.geometry.sight.beams import ranks_in_groups
from searoom.rulesets.core.units import INCH
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.mounts import IS_BROADSIDE
from searoom.rulesets.kings_of_war.model.pieces import STEADY, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.step_results import StepResults, Windows, windows
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.missing_guns import missing_guns
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents, unfired
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OpenShots, shot_geometry

#: A shot in passing is placed to the nearest hundredth of an inch, so that its order is easy to read.
ROUNDING = INCH / 100
#: A shot in passing is tried this often along a run, and at the ends and the middle of each window, however short.
SPACING = INCH / 4
#: The best that a shot in passing can be: with no evasion, and at less than Full Speed.
_IN_PASSING = ShotConditions(as_she_bears=True, firer_speed=STEADY)


def expected_damage(table: GameTable, firer: Ship, firing_from: Poses, target: Ship, target_at: Poses) -> Floats:
    """Give the mean damage of each position, with shape (4, N), for N poses of either ship or of both."""
    count, index = max(len(firing_from), len(target_at)), table.sight_blockers.index
    pair = np.array([[index[firer.id]]]), firing_from[None], np.array([[index[target.id]]]), target_at[None]
    near = shot_geometry(table, *pair, np.ones((4, 1, 1), bool))
    shots, damage = near.bearing().open_shots(), np.zeros((4, count))
    damage[shots.position, shots.spot] = ShotDice(table, shots, ShotConditions()).expected_damage
    return damage


def may_fire_in_passing(table: GameTable) -> Flags:
    """Say which positions may Fire as She Bears."""
    return IS_BROADSIDE | (table.parameters.rule("as_she_bears_from") != "broadsides")


def permitted_shots(opponents: Opponents, poses: Poses, positions: Flags) -> OpenShots:
    """Find, from each pose, the shots that a crew may take without a test: as a rule, at the closest enemy in sight."""
    near = opponents.targets_from(poses, positions).bearing()
    if opponents.table.parameters.rule("targets") == "any":
        return near.open_shots()
    near = near.only(np.lexsort((near.ranges.distance, near.position, near.spot)))
    first = ranks_in_groups(4 * near.spot + near.position) == 0
    closest = near.only(first).open_shots()
    hidden = ~first & ~np.isin(4 * near.spot + near.position, 4 * closest.spot + closest.position)
    if not hidden.any():
        return closest
    behind = near.only(hidden).open_shots()
    return _joined(closest, behind.only(ranks_in_groups(4 * behind.spot + behind.position) == 0))


def passing_points(windows: Windows, lengths: Floats) -> tuple[Indices, Floats]:
    """Give the points at which a shot in passing is tried: each one's window, and how far into its run it is."""
    found, opens, closes = windows
    grid = np.arange(0, lengths.max(initial=0), SPACING)[:, None] + np.zeros(len(opens))
    tried = np.vstack([grid, opens + ROUNDING, (opens + closes) / 2, closes - ROUNDING])
    rounded = np.round(tried / ROUNDING) * ROUNDING
    in_window = (opens - TOUCH <= rounded) & (rounded <= closes + TOUCH)
    point, window = (in_window & (rounded < lengths[found.spot] - ROUNDING / 2)).nonzero()
    return window, rounded[point, window]


class BestShots(NamedTuple):
    """The best shot of each position on each move, with shape (4, N). The target is -1 where there is no shot."""

    expected: Floats
    target: Indices
    step: Indices
    #: How far into the step, for a shot in passing; otherwise not a number.
    after: Floats


class MoveShots:
    """The shots of N moves. Moves share their early steps, so each distinct pose is looked at once."""

    def __init__(self, results: StepResults) -> None:
        self.results, self.table, self.opponents = results, results.table, results.opponents
        self._missing = missing_guns(self.table, results.ship)
        self.count = len(results.path_results.when)
        self._steps = np.broadcast_to(results.moves.steps, self.count)
        self._ready = unfired([results.ship])

    @cached_property
    def best(self) -> BestShots:
        results = self.results
        results.ship.card.require(*self._missing.get(results.ship, ()))
        ends = _DistinctPoses(results.step_ends, results.ended.ravel())
        at_ends = ends.spread(permitted_shots(self.opponents, ends.poses, self._ready))
        to_beat = np.zeros((4, self.count))
        np.maximum.at(to_beat, (at_ends.position, at_ends.spot % self.count), self._expected(at_ends, False))
        passing, after = self._in_passing(to_beat)
        shots, after = _joined(at_ends, passing), np.concatenate((np.full(len(at_ends.spot), np.nan), after))
        step, move = np.divmod(shots.spot, self.count)
        as_she_bears = ~np.isnan(after)
        expected = self._expected(shots, as_she_bears)
        # Of equal shots the earliest wins, as it comes before any reaction. In one step, that at its end does.
        order = np.lexsort((~as_she_bears, -step, expected.round(9)))
        order = order[expected[order] > 0]
        best = BestShots._make(np.full((4, self.count), none) for none in (0.0, -1, -1, np.nan))
        for column, values in zip(best, (expected, shots.target, step, after), strict=True):
            column[shots.position[order], move[order]] = values[order]
        return best

    @cached_property
    def reactions(self) -> OpenShots:
        """The reactions that the moves invite. Each spot is a step of a move, as in `StepResults`."""
        for ship, positions in self._missing.items():
            ship.card.require(*positions)
        ends = _DistinctPoses(self.results.step_ends, self.results.invites_reaction)
        return ends.spread(self.opponents.reactions_to(ends.poses, np.ones(len(ends.poses), bool)).open_shots())

    @cached_property
    def broadside_damage(self) -> Floats:
        """The expected damage of each enemy broadside's reaction, or -1 if it has none, with shape (2, ships, N)."""
        shots = self.reactions
        move = shots.spot % self.count
        shot_dice = ShotDice(self.table, shots, ShotConditions(as_she_bears=True, target_speed=self._steps[move]))
        most = np.full((2, len(self.table.ships), self.count), -1.0)
        np.maximum.at(most, (shots.position // 2, shots.firer, move), shot_dice.expected_damage)
        return most

    @cached_property
    def reaction_damage(self) -> Floats:
        """The expected damage of each enemy's reactions, or -1 if it has none, with shape (ships, N)."""
        most = self.broadside_damage
        return np.asarray(np.where(most.min(axis=0) < 0, most.max(axis=0), most.sum(axis=0)))

    @property
    def damage_given(self) -> Floats:
        return np.asarray(self.best.expected.sum(axis=0))

    @property
    def damage_taken(self) -> Floats:
        return np.asarray(np.maximum(self.reaction_damage, 0).sum(axis=0))

    @cached_property
    def bearing(self) -> Flags:
        """Whether each position bears on each ship at any point of each move, with shape (N, 4, ships)."""
        runs, found = self._windows
        which, spot = runs.pairs(found.geometry.spot)
        bears = np.zeros((self.count, 4, len(self.table.ships)), bool)
        bears[spot % self.count, found.geometry.position[which], found.geometry.target[which]] = True
        return bears

    @cached_property
    def fire_orders(self) -> list[list[dict[str, object]]]:
        """The best shots of each move, as an order gives them."""
        shots: list[list[dict[str, object]]] = [[] for _ in range(self.count)]
        found = (self.best.target >= 0).nonzero()
        for position, move, target, step, after in zip(
            *(v.tolist() for v in (*found, *(row[found] for row in self.best[1:]))), strict=True
        ):
            shot: dict[str, object] = {
                "position": POSITIONS[position],
                "target": self.table.ships[target].id,
                "step": step + 1,
            }
            shots[move].append(shot | {"after": self.table.unit.number(after)} if after >= 0 else shot)
        return shots

    @cached_property
    def _windows(self) -> tuple[_DistinctPoses, Windows]:
        results = self.results
        runs = _DistinctPoses(results.run_starts, results.begun.ravel(), results.lengths.ravel())
        return runs, windows(self.opponents, runs.poses, results.lengths.ravel()[runs.first], np.ones((4, 1), bool))

    def _expected(self, shots: OpenShots, as_she_bears: Flags | bool) -> Floats:
        """Give the expected damage of shots whose spots are steps of the moves."""
        results, (step, move) = self.results, np.divmod(shots.spot, self.count)
        in_passing, at_end = (results.has_evaded(when)[step, move] for when in (results.starts, results.moments))
        conditions = ShotConditions(as_she_bears, np.where(as_she_bears, in_passing, at_end), self._steps[move])
        return ShotDice(self.table, shots, conditions).expected_damage

    def _in_passing(self, to_beat: Floats) -> tuple[OpenShots, Floats]:
        """Find the shots in passing that may match `to_beat`, of shape (4, N), with how far into its step each is."""
        runs, found = self._windows
        window, after = passing_points(found, self.results.lengths.ravel()[runs.first])
        there = found.geometry.only(window).ahead(after)
        # Sight is slow to find, so it is sought only where a shot in full view would be worth taking.
        in_view = OpenShots(there.spot, there.firer, there.position, there.target, there.ranges.distance, after < 0)
        at_best = ShotDice(self.table, in_view, _IN_PASSING).expected_damage
        least = np.full((len(runs.first), 4), np.inf)
        run, spot = runs.pairs(np.arange(len(runs.first)))
        np.minimum.at(least, run, to_beat.T[spot % self.count])
        may_fire = self._ready[:, 0] & may_fire_in_passing(self.table)
        worth = may_fire[there.position] & (at_best > 0) & (at_best >= least[there.spot, there.position] - 1e-9)
        points = np.array([there.spot, there.position, np.round(after / ROUNDING)], np.intp)
        run, position, hundredths = np.unique(points[:, worth], axis=1)
        after, starts = hundredths * ROUNDING, runs.poses[run]
        poses = Poses(starts.place(1j * after), starts.turn)
        shots = permitted_shots(self.opponents, poses, position == np.arange(4)[:, None])
        shots = _middle_of_equals(self.table, shots, run[shots.spot])
        which, spot = runs.pairs(run[shots.spot])
        allowed = self.results.may_fire_in_passing.ravel()[spot]
        return shots.only(which[allowed])._replace(spot=spot[allowed]), after[shots.spot[which[allowed]]]


def _middle_of_equals(table: GameTable, shots: OpenShots, run: Indices) -> OpenShots:
    """Of the shots along each run with the same target, dice and modifiers, keep the one that is least in doubt."""
    shot_dice = ShotDice(table, shots, _IN_PASSING)
    keys = np.vstack([run, shots.position, shots.target, shots.partial, shot_dice.bands, shot_dice.dice])
    _, kind, counts = np.unique(keys, axis=1, return_inverse=True, return_counts=True)
    return shots.only(np.lexsort((shots.spot, kind.ravel()))[counts.cumsum() - counts + counts // 2])


class _DistinctPoses:
    """The different poses among those that count, each with any length that goes with it."""

    def __init__(self, poses: Poses, counts: Flags, lengths: Floats | float = 0.0) -> None:
        (spots,) = counts.nonzero()
        keys = (poses.at + np.pi * poses.turn + np.e * lengths)[spots].round(9)
        _, first, kind, self._sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        self.first, self._spots = spots[first], spots[kind.argsort(kind="stable")]
        self.poses = poses[self.first]

    def pairs(self, kinds: Indices) -> tuple[Indices, Indices]:
        """Pair each index into `kinds` with each spot that has that pose."""
        which = np.repeat(np.arange(len(kinds)), self._sizes[kinds])
        return which, self._spots[(self._sizes.cumsum() - self._sizes)[kinds][which] + ranks_in_groups(which)]

    def spread(self, shots: OpenShots) -> OpenShots:
        """Repeat shots from the distinct poses for every spot that shares one."""
        which, spot = self.pairs(shots.spot)
        return shots.only(which)._replace(spot=spot)


def _joined(first: OpenShots, second: OpenShots) -> OpenShots:
    return OpenShots._make(np.concatenate(pair) for pair in zip(first, second, strict=True))
