"""Where ships can be after their next move, and how hard they can hit each spot from there."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.geometry.pose import Poses, clockwise
from searoom.rulesets.core import names
from searoom.rulesets.core.movement import MoveOptions
from searoom.rulesets.core.results import Drawn
from searoom.rulesets.core.shooting import Shooting
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.scenario import Scenario, takes_scenario

#: Cells along the longer side of the table, and the least size of one in millimetres.
CELLS, SMALLEST = 200, 6.0
#: Headings are rounded to this many degrees, which keeps a click exact.
HEADING_STEP = 22.5 / 8
#: How many directions terrain is looked for in, from each spot.
RAYS = 256

type Ranks = NDArray[np.unsignedinteger]


@dataclass(frozen=True, eq=False)
class Threats(Drawn):
    """A threat map, true to about a cell. Terrain and a barrier weaken or stop shots. Ships, which move, do not."""

    table: Table = field(repr=False)
    ships: Sequence[str]
    #: Everywhere that they can end, and for each end the index of its ship.
    ends: Poses = field(repr=False)
    owners: Sequence[int] = field(repr=False)
    #: For each cell, with row 0 at y = 0: each ship's best expected damage there, added up.
    damage: Floats = field(repr=False)
    cell: float
    #: The squadrons whose attacks `damage` includes.
    squadrons: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        unit = self.table.unit
        ends: dict[str, list[Any]] = {ship: [] for ship in self.ships}
        for owner, end in zip(self.owners, self.ends, strict=True):
            ends[self.ships[owner]].append(unit.export(end))
        return {
            "unit": unit.name,
            "ends": ends,
            "squadrons": list(self.squadrons),
            "cell": unit.number(self.cell),
            "damage": self.damage.round(3).tolist(),
        }


@takes_scenario
def threats(
    scenario: Scenario,
    ships: str | Sequence[str],
    progress: Callable[[float], None] | None = None,
    *,
    navigate: str | None = None,
) -> Threats:
    """Map the threat of some ships and squadrons, named by id or by side.

    `navigate` is the command that the ships are allowed. Without it, each has what its tokens pay for.
    """
    game, table = scenario.game, scenario.table
    named = dict.fromkeys(i for name in ([ships] if isinstance(ships, str) else ships) for i in _named(table, name))
    squadrons = [i for i in named if table.pieces[i].group == "squadrons" and table.pieces[i].in_play]
    ids = [i for i in named if i not in squadrons]
    cell = max(table.size.real / CELLS, table.size.imag / CELLS, SMALLEST)
    damage = np.zeros((math.ceil(table.size.imag / cell), math.ceil(table.size.real / cell)))
    shooting, ends = game.shooting(table), list[Poses]()
    for ship in ids:
        movement = game.ship_movement(table, ship)
        firing_poses = movement.firing_poses(MoveOptions(game.move_command(navigate) or movement.held_command()))
        ends.append(firing_poses[0])
        for poses in firing_poses:
            groups = shooting.armed_alike(movement.piece, poses)
            damage += np.max([_best_damage(shooting, *group, damage.shape, cell) for group in groups], 0, initial=0)
        if progress:
            progress(len(ends) / len(ids))
    rows, columns = np.indices(damage.shape)
    centres = (columns + 0.5 + 1j * (rows + 0.5)) * cell
    for squadron in (table.pieces[i] for i in squadrons):
        strike = shooting.strike(squadron)
        damage[np.abs(centres - squadron.pose.at) <= strike.reach] += strike.damage
    every = Poses(np.concatenate([[], *(e.at for e in ends)]) + 0j, np.concatenate([[], *(e.turn for e in ends)]) + 0j)
    owners = [i for i, own in enumerate(ends) for _ in range(len(own))]
    return Threats(table, ids, every, owners, damage, cell, squadrons)


def _named(table: Table, name: str) -> list[str]:
    sides: dict[str, list[str]] = {}
    for piece in table.pieces.values():
        if piece.group != "obstacles" and piece.in_play and piece.side:
            sides.setdefault(piece.side, []).append(piece.id)
    known = {**{id: [id] for id in table.pieces}, **{s: ids for s, ids in sides.items() if s not in table.pieces}}
    return known[names.exactly(name, known, "ship or side")]


def _best_damage(shooting: Shooting, ship: Piece, ends: Poses, shape: tuple[int, ...], cell: float) -> Floats:
    """The ship's guns are charted once in its own frame, then that chart is stamped down at every end."""
    half = min(math.ceil(shooting.gun_range(ship) / cell), math.ceil(math.hypot(*shape)))
    steps = np.arange(-half, half + 1)
    around: Points = (steps + 1j * steps[:, None]).astype(complex)
    obstructing, blocking, jamming = (_Shadows(places, ship, around * cell) for places in shooting.cover())
    may_be_jammed = shooting.may_be_jammed(ship, ends)

    def chart(obstructed: bool, jammed: bool) -> Floats:
        damage = shooting.damage_at(ship, around.ravel() * cell, obstructed, jammed)
        return np.pad(damage.reshape(around.shape), 1).ravel()

    charts = np.array([[chart(obstructed, jammed) for obstructed in obstructing.cases] for jammed in jamming.cases])
    # Only a few amounts of damage occur, and their ranks are far smaller and quicker to stamp. Rank 0 is none.
    amounts = np.unique(charts)
    ranks = amounts.searchsorted(charts).astype(np.min_scalar_type(len(amounts)))
    best = np.zeros((shape[0] + 2 * half + 1, shape[1] + 2 * half + 1), ranks.dtype)
    cells = np.clip(np.stack([ends.at.imag, ends.at.real]) // cell, 0, [[shape[0]], [shape[1]]]).astype(int)
    headings = np.round(ends.headings / HEADING_STEP).tolist()
    stamps = {heading: ranks.take(_turned(around, heading * HEADING_STEP), axis=-1) for heading in set(headings)}
    headings_at: dict[tuple[int, int, bool], set[float]] = defaultdict(set)
    for y, x, exposed, heading in zip(*cells.tolist(), may_be_jammed.tolist(), headings, strict=True):
        headings_at[y, x, exposed].add(heading)
    for (y, x, exposed), there in headings_at.items():
        spot, by_case = complex(x + 0.5, y + 0.5) * cell, reduce(np.maximum, (stamps[heading] for heading in there))
        by_obstruction = jamming.choose(spot, by_case[0], by_case[-1]) if exposed else by_case[0]
        stamp = blocking.choose(spot, obstructing.choose(spot, by_obstruction[0], by_obstruction[-1]), 0)
        patch = best[y : y + len(steps), x : x + len(steps)]
        np.maximum(patch, stamp, out=patch)
    return np.asarray(amounts[best[half : half + shape[0], half : half + shape[1]]])


def _turned(around: Points, heading: float) -> Indices:
    """Find where each cell around a ship on this heading is in its flattened chart, which has a border of one cell."""
    local, edge = around * clockwise(-heading), len(around) // 2 + 1
    row, column = (np.rint(axis).clip(-edge, edge).astype(int) + edge for axis in (local.imag, local.real))
    return np.asarray(row * (len(around) + 2) + column)


class _Shadows:
    """Finds which of the points `around` a ship lie behind some terrain, as seen from its centre."""

    def __init__(self, terrain: Sequence[shapely.Geometry], ship: Piece, around: Points) -> None:
        rings = [shapely.get_exterior_ring(shapely.orient_polygons(polygon)) for polygon in terrain]
        corners = [shapely.get_coordinates(ring).view(complex).ravel() for ring in rings]
        #: Starts and ends, with the terrain on their left.
        self.edges: Points = np.hstack([np.zeros((2, 0)), *(np.stack([ring[:-1], ring[1:]]) for ring in corners)])
        self.distances, self.reach = np.abs(around), float(around.real.max())
        self.rays: Indices = np.rint(np.angle(around) * RAYS / math.tau).astype(int) % RAYS
        self.backward = np.exp(-1j * math.tau * np.arange(RAYS) / RAYS)[:, None]
        # What is under the ship's own base is not in its way.
        self.nearest = float(np.abs(ship.outline.corners.real).max(initial=0))
        #: The answers that a point can have to whether it is behind the terrain.
        self.cases = (False, True) if terrain else (False,)

    def choose(self, spot: complex, in_view: Ranks, behind: Ranks | int) -> Ranks:
        """Take each point's value from `in_view` or from `behind`, for a ship at `spot`."""
        shadow = self._shadow(spot)
        return in_view if shadow is None else np.where(shadow, behind, in_view)

    def _shadow(self, spot: complex) -> Flags | None:
        """Flag the points beyond where a ray first leaves the terrain, or give None if no terrain is in range."""
        starts, ends = self.edges - spot
        far_side = (starts.conj() * ends).imag > 0
        near = far_side & (np.abs(starts) <= self.reach + np.abs(ends - starts))
        if not near.any():
            return None
        first, last = starts[near] * self.backward, ends[near] * self.backward
        ray, edge = ((first.imag <= 0) & (last.imag > 0)).nonzero()
        first, last = first[ray, edge], last[ray, edge]
        distances = (first.conj() * last).imag / (last.imag - first.imag)
        depths = np.full(RAYS, np.inf)
        np.minimum.at(depths, ray, np.where(distances > self.nearest, distances, np.inf))
        return np.asarray(self.distances > depths.take(self.rays))
