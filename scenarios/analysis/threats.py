"""Where ships can be after their next move, and how hard they can hit each spot from there."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from searoom.geometry.plane import Floats, Points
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


@dataclass(frozen=True, eq=False)
class Threats(Drawn):
    """A threat map, true to about a cell. It takes no account of what is in the way of a shot."""

    table: Table = field(repr=False)
    ships: Sequence[str]
    #: Everywhere that they can end, and for each end the index of its ship.
    ends: Poses = field(repr=False)
    owners: Sequence[int] = field(repr=False)
    #: For each cell, with row 0 at y = 0: each ship's best expected damage there, added up.
    damage: Floats = field(repr=False)
    cell: float

    def to_dict(self) -> dict[str, Any]:
        unit = self.table.unit
        ends: dict[str, list[Any]] = {ship: [] for ship in self.ships}
        for owner, end in zip(self.owners, self.ends, strict=True):
            ends[self.ships[owner]].append(unit.export(end))
        return {
            "unit": unit.name,
            "ends": ends,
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
    """Map the threat of some ships, named by id or by side. `navigate` is the command that they are allowed."""
    game, table = scenario.game, scenario.table
    ids = list(
        dict.fromkeys(i for name in ([ships] if isinstance(ships, str) else ships) for i in _ships_named(table, name))
    )
    cell = max(table.size.real / CELLS, table.size.imag / CELLS, SMALLEST)
    damage = np.zeros((math.ceil(table.size.imag / cell), math.ceil(table.size.real / cell)))
    ends: list[Poses] = []
    for ship in ids:
        movement = game.ship_movement(table, ship)
        ends.append(movement.reachable(MoveOptions(game.move_command(navigate))))
        damage += _best_damage(game.shooting(table), movement.piece, ends[-1], damage.shape, cell)
        if progress:
            progress(len(ends) / len(ids))
    every = Poses(np.concatenate([[], *(e.at for e in ends)]) + 0j, np.concatenate([[], *(e.turn for e in ends)]) + 0j)
    return Threats(table, ids, every, [i for i, own in enumerate(ends) for _ in range(len(own))], damage, cell)


def _ships_named(table: Table, name: str) -> list[str]:
    sides: dict[str, list[str]] = {}
    for piece in table.pieces.values():
        if piece.group == "ships" and piece.in_play and piece.side:
            sides.setdefault(piece.side, []).append(piece.id)
    known = {**{id: [id] for id in table.pieces}, **{s: ids for s, ids in sides.items() if s not in table.pieces}}
    return known[names.exactly(name, known, "ship or side")]


def _best_damage(shooting: Shooting, ship: Piece, ends: Poses, shape: tuple[int, ...], cell: float) -> Floats:
    """The ship's guns are charted once in its own frame, then that chart is stamped down at every end."""
    half = min(math.ceil(shooting.gun_range(ship) / cell), 2 * CELLS)
    steps = np.arange(-half, half + 1)
    around: Points = (steps + 1j * steps[:, None]).ravel().astype(complex)
    chart = np.pad(shooting.damage_at(ship, around * cell).reshape(len(steps), -1), 1)
    best = np.zeros((shape[0] + 2 * half + 1, shape[1] + 2 * half + 1))
    cells = np.clip(np.stack([ends.at.imag, ends.at.real]) // cell, 0, [[shape[0]], [shape[1]]]).astype(int)
    headings = np.round(ends.headings / HEADING_STEP)
    for heading in np.unique(headings) if chart.any() else ():
        local = around * clockwise(-heading * HEADING_STEP)
        row, column = (
            np.clip(np.rint(axis), -half - 1, half + 1).astype(int) + half + 1 for axis in (local.imag, local.real)
        )
        stamp = chart[row, column].reshape(len(steps), -1)
        for y, x in set(zip(*cells[:, headings == heading].tolist(), strict=True)):
            patch = best[y : y + len(steps), x : x + len(steps)]
            np.maximum(patch, stamp, out=patch)
    return best[half : half + shape[0], half : half + shape[1]]
