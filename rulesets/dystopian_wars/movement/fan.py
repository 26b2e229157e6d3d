"""A spread of the moves open to a ship: a run, at most one Come About, and another run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.motion.paths import Legs
from searoom.geometry.plane import TOUCH, Floats
from searoom.rulesets.core.movement import Spacing
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.navigation import MOST_PIVOT, Limits, PlottedMoves, limits
from searoom.rulesets.path_moves.notation import Step

WAYS = ("ahead", "pivot", "boost", "astern")


class Grid(NamedTuple):
    """The millimetres between the lengths tried, and how many angles are tried to each segment of the template."""

    length: float
    angles: int

    def text(self, table: GameTable) -> str:
        return f"{INCHES.text(self.length)} and {table.parameters['turn_per_segment'] / self.angles:.3g} degrees apart"


GRIDS = {Spacing.COARSE: Grid(2 * INCH, 1), Spacing.USUAL: Grid(INCH / 2, 3), Spacing.FINE: Grid(INCH / 10, 15)}
#: A ship much faster than any in the game gets its lengths spaced more widely, to keep the fan this many across.
_SPAN = 10 * INCH


@dataclass(frozen=True, eq=False)
class Fan:
    """Many legal moves of one ship."""

    plotted: PlottedMoves
    #: For each move, its index in `WAYS`.
    ways: Sequence[int]

    def __len__(self) -> int:
        return len(self.ways)

    @cached_property
    def moves(self) -> list[str]:
        """Each move as a player writes it."""
        return [self.move(i) for i in range(len(self))]

    def move(self, i: int) -> str:
        legs = self.plotted.legs
        columns = (legs.run[:, i].imag.tolist(), legs.angle[:, i].tolist(), self.plotted.pivoting[:, i].tolist())
        words = [_word(*leg) for leg in zip(*columns, strict=True) if leg[0] or leg[1]]
        return " ".join(["boost", *words] if WAYS[self.ways[i]] == "boost" else words)


@lru_cache(maxsize=4096)
def _word(run: float, angle: float, pivoting: bool) -> str:
    if run:
        return str(Step("F" if run > 0 else "B", abs(run)))
    return str(Step(("P" if pivoting else "") + ("R" if angle > 0 else "L"), abs(angle)))


def open_ways(table: GameTable, ship: Ship) -> dict[str, Limits]:
    """Give the limits of each of the `WAYS` in which a ship can sail."""
    ahead = limits(table, ship)
    ways = {"ahead": ahead}
    if ahead.pivot_cost is not None and ahead.least + ahead.pivot_cost <= ahead.most + TOUCH:
        ways["pivot"] = ahead
    if ship.profile.boosted_propulsion:
        ways["boost"] = limits(table, ship, boost=True)
    if not ship.navigation_lock and ahead.most:
        ways["astern"] = limits(table, ship, astern=True)
    return ways


def fan_of(table: GameTable, ship: Ship, grid: Grid, way: str | None = None, lead: float | None = None) -> Fan:
    """Give a ship's moves in every way, or in one. `lead` fixes the length of the run before a turn."""
    ways = tuple((name, allowed) for name, allowed in open_ways(table, ship).items() if way in (None, name))
    return _fan(ways, grid, lead)


def leads(way: str, allowed: Limits, apart: float) -> Floats:
    """Give the lengths of run after which a ship can start to turn."""
    if way == "pivot":
        return _lengths(allowed.least, allowed.most - (allowed.pivot_cost or 0), apart)
    return _lengths(allowed.least + allowed.segment, allowed.most if allowed.turn_limit else -1, apart)


def _lengths(least: float, most: float, apart: float) -> Floats:
    """Give evenly spaced lengths from one to the other, both included."""
    if most < least - TOUCH:
        return np.empty(0)
    return np.append(np.arange(least, most - TOUCH, apart), max(most, least))


@lru_cache(maxsize=128)
def _fan(ways: tuple[tuple[str, Limits], ...], grid: Grid, lead: float | None) -> Fan:
    groups = [(way, allowed, rows) for way, allowed in ways for rows in _move_groups(way, allowed, grid, lead)]
    most = max(len(rows) for *_, rows in groups)
    # Even rows are runs, and odd rows are turns.
    sizes = np.hstack([np.pad(rows, ((0, most - len(rows)), (0, 0))) for *_, rows in groups])
    counts = [rows.shape[1] for *_, rows in groups]
    way = np.repeat([WAYS.index(name) for name, *_ in groups], counts)
    left, right = np.repeat([allowed.pivots for _, allowed, _ in groups], counts, axis=0).T
    turns = (np.arange(most) % 2 == 1)[:, None]
    angle = sizes * turns
    pivoting = (angle != 0) & (way == WAYS.index("pivot"))
    run = np.where(way == WAYS.index("astern"), -1j, 1j) * (sizes - angle)
    pivot = np.where(angle > 0, right, left) * ((angle != 0) & ~pivoting)
    return Fan(PlottedMoves(Legs(run, angle, pivot), pivoting), way.tolist())


def _move_groups(way: str, allowed: Limits, grid: Grid, lead: float | None) -> list[Floats]:
    """Give the moves in groups that have the same number of steps, with a column for each move."""
    apart = grid.length * max(1, np.ceil((allowed.most - allowed.least) / _SPAN))
    starts = leads(way, allowed, apart) if lead is None else np.array([lead])
    straight = _lengths(allowed.least, allowed.most, apart)
    groups = [] if way == "pivot" else [straight[None, straight > 0] if allowed.astern else straight[None]]
    turns: list[tuple[list[float], Floats, float]]
    if way == "pivot":
        last = np.arange(1, 2 * grid.angles + 1) * MOST_PIVOT / (2 * grid.angles)
        turns = [([], last, allowed.most - (allowed.pivot_cost or 0))]
    else:
        last = np.arange(1, grid.angles + 1) * allowed.segment_angle / grid.angles
        full = [allowed.segment_angle, allowed.segment]
        turns = [(full * n, last, allowed.most - n * allowed.segment) for n in range(allowed.turn_limit)]
    for before, angles, left in turns:
        runs = [(start, tail) for start in starts for tail in _lengths(0, left - start, apart)]
        if runs:
            start, tail = np.repeat(runs, len(angles), axis=0).T
            rows = np.array(np.broadcast_arrays(start, *before, np.resize(angles.round(8), len(start)), tail))
            groups += [rows * np.resize([1, side], len(rows))[:, None] for side in (-1, 1)]
    return groups
