"""A spread of the moves open to a ship: any slide or free Pivots, and a run with at most one Come About."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.motion.paths import Legs
from searoom.geometry.plane import TOUCH, Floats, Indices
from searoom.rulesets.core.movement import Spacing
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.model.orders import Declared
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.limits import Limits, limits
from searoom.rulesets.dystopian_wars.movement.navigation import MOST_PIVOT, PlottedMoves
from searoom.rulesets.path_moves.notation import MoveWord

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


class Kept(NamedTuple):
    """The parts of a move that stay as they are while the rest is varied. None leaves a part free."""

    way: str | None = None
    #: The length of the run before a Come About.
    lead: float | None = None
    slide: complex | None = None
    #: The degrees of free Pivot after the run.
    last_pivot: float | None = None


@dataclass(frozen=True, eq=False)
class Fan:
    """Many legal moves of one ship."""

    plotted: PlottedMoves
    #: For each move, its index in `WAYS`.
    ways: Sequence[int]

    def __len__(self) -> int:
        return len(self.ways)

    def only(self, moves: Indices) -> Fan:
        return Fan(self.plotted.only(moves), [self.ways[i] for i in moves.tolist()])

    @cached_property
    def moves(self) -> list[str]:
        """Each move as a player writes it."""
        return [self.move(i) for i in range(len(self))]

    def move(self, i: int) -> str:
        legs = self.plotted.legs
        columns = (legs.run[:, i].tolist(), legs.angle[:, i].tolist(), self.plotted.pivoting[:, i].tolist())
        words = [_word(*leg) for leg in zip(*columns, strict=True) if leg[0] or leg[1]]
        return " ".join(["boost", *words] if WAYS[self.ways[i]] == "boost" else words)


@lru_cache(maxsize=4096)
def _word(run: complex, angle: float, pivoting: bool) -> str:
    if run.real:
        bearing = round(abs(math.degrees(math.atan2(run.real, run.imag))), 8)
        return str(MoveWord("SR" if run.real > 0 else "SL", abs(run), bearing))
    if run:
        return str(MoveWord("F" if run.imag > 0 else "B", abs(run)))
    return str(MoveWord(("P" if pivoting else "") + ("R" if angle > 0 else "L"), abs(angle)))


def open_ways(table: GameTable, ship: Ship, declared: Declared) -> dict[str, Limits]:
    """Give the limits of each of the `WAYS` in which a ship can sail."""
    ahead = limits(table, ship, declared)
    ways = {"ahead": ahead}
    if ahead.pivot_cost is not None and ahead.least + ahead.pivot_cost <= ahead.most + TOUCH:
        ways["pivot"] = ahead
    if ship.working.boosted_propulsion and not (ship.profile.platform or declared.vanguard):
        ways["boost"] = limits(table, ship, declared, boost=True)
    if not ship.navigation_lock and ahead.most:
        ways["astern"] = limits(table, ship, declared, astern=True)
    return ways


def fan_of(ways: Mapping[str, Limits], grid: Grid, kept: Kept) -> Fan:
    """Give a ship's moves, from the limits of each way in which it can sail."""
    return _fan(tuple((name, allowed) for name, allowed in ways.items() if kept.way in (None, name)), grid, kept)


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
def _fan(ways: tuple[tuple[str, Limits], ...], grid: Grid, kept: Kept) -> Fan:
    groups = [
        (way, allowed, rows, way == "pivot")
        for way, allowed in ways
        for rows in _move_groups(way, allowed, grid, kept.lead)
    ]
    groups += [
        (way, allowed, _free_pivot_moves(allowed, grid, kept.last_pivot), True)
        for way, allowed in ways
        if way != "pivot" and any(allowed.free_pivots)
    ]
    if kept.last_pivot:
        groups = groups[-1:]
    most = max(len(rows) for _, _, rows, _ in groups)
    # Even rows are runs, and odd rows are turns.
    sizes = np.hstack([np.pad(rows, ((0, most - len(rows)), (0, 0))) for _, _, rows, _ in groups])
    counts = [rows.shape[1] for _, _, rows, _ in groups]
    way = np.repeat([WAYS.index(name) for name, *_ in groups], counts)
    left, right = np.repeat([allowed.pivots for _, allowed, *_ in groups], counts, axis=0).T
    turns = (np.arange(most) % 2 == 1)[:, None]
    angle = sizes * turns
    pivoting = (angle != 0) & np.repeat([pivots for *_, pivots in groups], counts)
    run = np.where(way == WAYS.index("astern"), -1j, 1j) * (sizes - angle)
    pivot = np.asarray(np.where(angle > 0, right, left) * ((angle != 0) & ~pivoting), complex)
    fan, reach = Fan(PlottedMoves(Legs(run, angle, pivot), pivoting), way.tolist()), ways[0][1].slide
    slides = [0j, complex(-reach), complex(reach)] if kept.slide is None else [kept.slide]
    return _after_slides(fan, slides) if reach else fan


def _after_slides(fan: Fan, slides: Sequence[complex]) -> Fan:
    """Give every move after each of these slides."""
    legs, pivoting = fan.plotted
    arrays: list[Any] = [legs.run, legs.angle, legs.pivot, pivoting]
    run, angle, pivot, pivots = (np.pad(np.tile(rows, len(slides)), ((1, 0), (0, 0))) for rows in arrays)
    run[0] = np.repeat(slides, len(fan))
    return Fan(PlottedMoves(Legs(run, angle, pivot), pivots), [*fan.ways] * len(slides))


def _free_pivot_moves(allowed: Limits, grid: Grid, last_pivot: float | None) -> Floats:
    """Give the moves that are free Pivots, a straight run and more free Pivots, with a column for each."""
    (before, after), steps = allowed.free_pivots, 2 * grid.angles
    firsts = np.arange(-before * steps, before * steps + 1) * MOST_PIVOT / steps
    lasts = [last_pivot] if last_pivot is not None else [0, -MOST_PIVOT, MOST_PIVOT] if after else [0]
    runs = _lengths(allowed.least, allowed.most, _spacing(allowed, grid))
    first, run, last = (part.ravel() for part in np.meshgrid(firsts.round(8), runs, lasts))
    wanted = ((first != 0) | (last != 0)) & ((run > 0) | (not allowed.astern))
    first, run, last = first[wanted], run[wanted], last[wanted]
    early, late, none = first.clip(-MOST_PIVOT, MOST_PIVOT), last.clip(-MOST_PIVOT, MOST_PIVOT), np.zeros(len(run))
    return np.array([none, early, none, first - early, run, late, none, last - late])


def _spacing(allowed: Limits, grid: Grid) -> float:
    return grid.length * max(1, math.ceil((allowed.most - allowed.least) / _SPAN))


def _move_groups(way: str, allowed: Limits, grid: Grid, lead: float | None) -> list[Floats]:
    """Give the moves in groups that have the same number of steps, with a column for each move."""
    apart = _spacing(allowed, grid)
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
