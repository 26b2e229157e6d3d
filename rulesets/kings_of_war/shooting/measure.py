"""Measuring between pieces, and a ship's arcs for drawing."""

import numpy as np
import shapely

from searoom.geometry.collision.separation import separation
from searoom.geometry.plane import to_xy
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.table import Piece
from searoom.rulesets.kings_of_war.model.cards import POSITIONS, WEAPONS
from searoom.rulesets.kings_of_war.model.mounts import Mounts
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling
from searoom.rulesets.kings_of_war.turns import shot_order, shot_ruling


def measure(table: GameTable, a: Piece, b: Piece) -> Measurement:
    for piece in (a, b):
        if not piece.in_play:
            raise ScenarioError(f"{piece.id} is not on the table, so nothing can be measured to it.")
    apart = separation(a.outline, a.pose, b.outline, b.pose)
    distance, shots = max(apart.gap, 0.0), []
    if isinstance(a, Ship) and isinstance(b, Ship) and a is not b:
        shots = [_shot(shot_ruling(table, a, position, b)) for position in POSITIONS]
    return Measurement(
        table=table,
        a=a.id,
        b=b.id,
        distance=distance,
        line=(apart.on_first, apart.on_second if distance else apart.on_first),
        text=f"{b.id} is {table.unit.text(distance)} from {a.id}.",
        shots=shots,
    )


def _shot(sighting: ShotRuling) -> Shot:
    return Shot(
        source=sighting.position,
        target=None,
        allowed=sighting.allowed,
        range=sighting.range,
        distance=sighting.distance,
        obstructed=sighting.blocked or sighting.partial,
        dice=sighting.dice,
        explain=sighting.ruling,
        order=shot_order(sighting),
    )


def arcs(table: GameTable, piece: Piece) -> list[Mark]:
    """In the piece's own frame: each position's arc, cut into bands where its shorter guns give out."""
    if not isinstance(piece, Ship):
        return []
    mounts, marks = Mounts.of((piece.card,), table.parameters), []
    for p, position in enumerate(POSITIONS):
        guns = sorted(
            (reach, name)
            for name, reach, n in zip(WEAPONS.values(), mounts.reaches[:, 0], piece.card.guns[p], strict=True)
            if n
        )
        if guns:
            fields = mounts.fields.only(([p] * len(guns), 0))._replace(reach=np.array([reach for reach, _ in guns]))
            regions = [shapely.Polygon(to_xy(mounts.frames[p].place(fields.rim(i)))) for i in range(len(guns))]
            marks.append(Mark("arc", regions[-1], position))
            for (_, name), near, far in zip(guns, [shapely.Polygon(), *regions], regions, strict=False):
                marks.append(Mark("band", shapely.difference(far, near, grid_size=1e-4), name))
    return marks
