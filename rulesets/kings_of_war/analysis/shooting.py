"""A ship's arcs, its shots at one target, and the damage that it threatens."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from searoom.geometry.plane import Floats, Points, to_xy
from searoom.geometry.sight.fields import may_reach
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.shooting import Cover, FiringArc, Shooting
from searoom.rulesets.core.table import Piece
from searoom.rulesets.kings_of_war.analysis.legal_orders import shot_order, shot_ruling
from searoom.rulesets.kings_of_war.analysis.sampled_shots import open_shots, shot_verdicts
from searoom.rulesets.kings_of_war.model.cards import POSITIONS, WEAPONS
from searoom.rulesets.kings_of_war.model.mounts import Mounts
from searoom.rulesets.kings_of_war.model.pieces import BATTLE, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.move_ruling import reset_for_move
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OpenShots
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


class ShipShooting(Shooting[GameTable]):
    """The guns of the ships on one table."""

    def shots(self, attacker: Piece, target: Piece) -> Sequence[Shot]:
        if not (isinstance(attacker, Ship) and isinstance(target, Ship)):
            return ()
        return [_shot(shot_ruling(self.table, attacker, position, target)) for position in POSITIONS]

    def shot(self, attacker: Piece, target: Piece, index: int) -> Shot:
        assert isinstance(attacker, Ship) and isinstance(target, Ship)
        return _shot(shot_ruling(self.table, attacker, POSITIONS[index], target))

    def sample_shots(self, attacker: Piece, target: Piece, samples: TableSamples) -> Sequence[Verdicts]:
        assert isinstance(attacker, Ship) and isinstance(target, Ship)
        shots = open_shots(self.table, attacker, POSITIONS, [target], samples)
        return [
            shot_verdicts(self.table, attacker, position, shots.only(shots.position == i), samples)
            for i, position in enumerate(POSITIONS)
        ]

    def arcs(self, piece: Piece) -> Sequence[FiringArc]:
        """Draw each position's arc, cut into bands where its shorter guns give out."""
        if not isinstance(piece, Ship):
            return ()
        mounts, arcs = Mounts.of((piece.card,), self.table.parameters), []
        for index, position in enumerate(POSITIONS):
            weapons = zip(mounts.reaches[:, 0], WEAPONS.values(), piece.card.guns[index], strict=True)
            reaches = {name: reach for reach, name, count in sorted(weapons) if count}
            if reaches:
                fields = mounts.fields.only(([index] * len(reaches), 0))._replace(reach=np.array([*reaches.values()]))
                rims = [to_xy(mounts.frames[index].place(fields.rim(i))) for i in range(len(reaches))]
                arcs.append(
                    FiringArc.from_regions(
                        position, position, dict(zip(reaches, map(shapely.Polygon, rims), strict=True))
                    )
                )
        return arcs

    def gun_range(self, ship: Piece) -> float:
        own = self.table.sight_blockers.index[ship.id]
        return float(self.table.mounts.fields.reach[:, own].max()) + ship.outline.radius

    def cover(self) -> Cover:
        terrain = self.table.sight_blockers.pieces[len(self.table.ships) :]
        return Cover(blocking=[piece.outline.drawn_at(piece.pose) for piece in terrain])

    def damage_at(self, ship: Piece, points: Points, obstructed: bool = False, jammed: bool = False) -> Floats:
        """Give the expected damage against a Medium ship at Battle Speed."""
        firer, index = reset_for_move(self.table.get(ship.id, Ship)), self.table.sight_blockers.index[ship.id]
        firer.card.require(*POSITIONS)
        mounts = self.table.mounts
        fields, local = mounts.fields.only((slice(None), [index])), mounts.frames[:, [index]].local(points)
        position, spot = may_reach(fields, local, np.zeros(1)).nonzero()
        local, own = local[position, spot], np.full(len(spot), index)
        aside = np.abs(local.real) - fields.half[position, 0]
        shots = OpenShots(spot, own, position, own, np.hypot(aside.clip(0), local.imag), own < 0)
        # The ship stands in for its own target.
        medium = replace(firer.card, figures=firer.card.figures | {"class": "medium"})
        table = self.table.with_pieces(replace(firer, card=medium))
        best = np.zeros(len(points))
        np.maximum.at(best, spot, ShotDice(table, shots, ShotConditions(target_speed=BATTLE)).expected_damage)
        return best


def _shot(ruled: ShotRuling) -> Shot:
    return Shot(
        source=ruled.position,
        target=None,
        allowed=ruled.allowed,
        range=ruled.range,
        distance=ruled.distance,
        obstructed=ruled.blocked or ruled.partial,
        dice=ruled.dice,
        explain=ruled.ruling,
        order=shot_order(ruled),
    )
