"""How near a maneuver came to another verdict."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import clearance, clearances
from searoom.geometry.collision.separation import Separation, edge_separation, separation
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.events import Evidence, Witness
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron


class NearPiece(NamedTuple):
    """A ship, set down at some speed, and a piece that it overlaps or misses. With no piece, the table edge."""

    ship: Ship
    pose: Pose
    speed: int
    other: Piece | None
    apart: Separation

    @classmethod
    def to(cls, other: Piece | None, table: GameTable, ship: Ship, pose: Pose, speed: int) -> NearPiece:
        if other is None:
            return cls(ship, pose, speed, None, edge_separation(ship.base, pose, table.bounds))
        return cls(ship, pose, speed, other, separation(ship.outline, pose, other.outline, other.pose))

    @property
    def margin(self) -> float:
        return abs(self.apart.gap)

    @property
    def name(self) -> str:
        return self.other.id if self.other else "the table edge"

    def evidence(self, *tried: Pose) -> Evidence:
        """Give the evidence for an event that this decided. `tried` are poses at which the ship could not stay."""
        return Evidence(self.margin, Witness((self.apart.on_first, self.apart.on_second), tried=tried))


def narrowest(*approaches: NearPiece) -> NearPiece:
    return min(approaches, key=lambda approach: approach.margin)


def nearest_miss(table: GameTable, ship: Ship, pose: Pose, speed: int) -> NearPiece:
    """Find the nearest of the table edge and the pieces that the ship does not overlap."""
    edge = NearPiece.to(None, table, ship, pose, speed)

    def misses() -> Iterator[tuple[float, Piece | None]]:
        yield edge.margin, None
        for kind in (Ship, Obstacle, Squadron):
            others = table.piece_set(kind)
            gaps = clearances(ship.outline, pose.array, others.layout, edge.margin, others.index.get(ship.id))[:, 0]
            yield from ((gap, piece) for gap, piece in zip(gaps.tolist(), others.pieces, strict=True) if gap >= -TOUCH)

    other = min(misses(), key=lambda miss: round(miss[0], 7))[1]
    return NearPiece.to(other, table, ship, pose, speed) if other else edge


def nearest_ships(table: GameTable, ship: Ship, pose: Pose, speed: int, limit: float) -> list[NearPiece]:
    """List the other ships that are within `limit` of the ship at a pose."""
    others = table.piece_set(Ship)
    gaps = clearances(ship.outline, pose.array, others.layout, limit, others.index[ship.id])[:, 0]
    return [NearPiece.to(others.pieces[i], table, ship, pose, speed) for i in np.flatnonzero(gaps < limit)]


def nearest_rival(
    table: GameTable, ship: Ship, stops: Sequence[Pose], speed: int, struck: Ship, limit: float
) -> list[NearPiece]:
    """Find the least shift, if one is under `limit`, that could give an overlap's card to a ship other than `struck`.

    `stops` are the ship's poses by speed from 0, and it came to rest at `speed`.
    """
    others, poses = table.piece_set(Ship), Poses.of(stops)
    gaps = clearances(ship.outline, poses, others.layout, limit, others.index[ship.id])
    rivals = [i for i in np.flatnonzero(gaps[:, 1:].min(axis=1) < limit).tolist() if others.pieces[i].id != struck.id]
    if not rivals:
        return []
    measured = stops[speed if table.parameters.rule("closest_ship") == "from-final-position" else -1]
    # A smaller shift than this leaves the ship at rest where it is, so that the ranges can be compared.
    least_to_move = np.abs(gaps[:, max(speed, 1) :].min(axis=0)).min()
    found = []
    for i in rivals:
        rival = others.pieces[i]
        theirs, ours = (max(clearance(ship.base, measured, s.base, s.pose), 0) for s in (rival, struck))
        shift = float(
            min(max(gaps[i, speed + 1 :].min(), (theirs - ours) / 2, 0), max(gaps[i, 1:].min(), least_to_move))
        )
        at = speed + 1 + int(gaps[i, speed + 1 :].argmin())
        apart = separation(ship.outline, stops[at], rival.outline, rival.pose)
        way = (apart.on_second - apart.on_first) / (abs(apart.on_second - apart.on_first) or 1)
        found.append(
            NearPiece(ship, stops[at], at, rival, Separation(shift, apart.on_second - shift * way, apart.on_second))
        )
    return [narrowest(*found)]
