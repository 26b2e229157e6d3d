"""How near a maneuver came to another verdict."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import clearance, clearances
from searoom.geometry.collision.separation import Separation, edge_separation, separation
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core import doubt
from searoom.rulesets.core.events import Witness
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron


class Approach(NamedTuple):
    """A ship, set down at some speed, and a piece that it overlaps or misses. With no piece, the table edge."""

    ship: Ship
    pose: Pose
    speed: int
    other: Piece | None
    apart: Separation

    @classmethod
    def to(cls, other: Piece | None, table: GameTable, ship: Ship, pose: Pose, speed: int) -> Approach:
        if other is None:
            return cls(ship, pose, speed, None, edge_separation(ship.base, pose, table.size))
        return cls(ship, pose, speed, other, separation(ship.outline, pose, other.outline, other.pose))

    @property
    def margin(self) -> float:
        return abs(self.apart.gap)

    @property
    def name(self) -> str:
        return self.other.id if self.other else "the table edge"

    def evidence(self, table: GameTable, *tried: Pose) -> dict[str, Any]:
        """The fields of an event that this decided."""
        line = self.apart.on_first, self.apart.on_second
        pieces: list[tuple[Piece, Pose]] = [(self.ship, self.pose)] + (
            [(self.other, self.other.pose)] if self.other else []
        )
        spread = {name: figure.uncertainty for name, figure in table.parameters.named.items()}
        ships = [(p, pose, end) for (p, pose), end in zip(pieces, line, strict=False) if isinstance(p, Ship)]
        dials = sum(_off_base(ship, pose.local(end)) for ship, pose, end in ships)
        components = {
            "the tool's length at this speed": self.speed * spread["joint_spacing"],
            "how far the shield dials stand out": dials * spread["dial_stands_out"],
            "the length of a huge ship": any(s.card.size == "huge" for s, *_ in ships) * spread["huge_length"] / 2,
            # Turning about the key swings the centre, so an error in the key shows in proportion to the turn.
            "where the tool keys in": abs(self.pose.turn - self.ship.pose.turn)
            * math.hypot(spread["pivot_behind_bow"], spread["base_side_to_centreline"]),
        }
        weighed = doubt.weigh(table, self.margin, line, pieces, components)
        return {"margin": self.margin, "witness": Witness(line, tried=tried), **weighed._asdict()}


def _off_base(ship: Ship, point: complex) -> bool:
    return max(abs(point.real) - ship.card.base.real / 2, abs(point.imag) - ship.card.base.imag / 2) > TOUCH


def nearest_miss(table: GameTable, ship: Ship, pose: Pose, speed: int) -> Approach:
    """Of the table edge and all that the ship does not overlap, the nearest."""
    edge = Approach.to(None, table, ship, pose, speed)

    def misses() -> Iterator[tuple[float, Piece | None]]:
        yield edge.margin, None
        for kind in (Ship, Obstacle, Squadron):
            fleet = table.piece_set(kind)
            gaps = clearances(ship.outline, pose.array, fleet.layout, edge.margin, fleet.index.get(ship.id))[:, 0]
            yield from ((gap, piece) for gap, piece in zip(gaps.tolist(), fleet.pieces, strict=True) if gap >= -TOUCH)

    other = min(misses(), key=lambda miss: round(miss[0], 7))[1]
    return Approach.to(other, table, ship, pose, speed) if other else edge


def nearest_rival(
    table: GameTable, ship: Ship, stops: list[Pose], speed: int, struck: Ship, limit: float
) -> list[Approach]:
    """The least shift, if under `limit`, that could give the card for an overlap to a ship other than `struck`.

    `stops` are the ship's, by speed from 0, and it came to rest at `speed`.
    """
    fleet, poses = table.piece_set(Ship), Poses.of(stops)
    gaps = clearances(ship.outline, poses, fleet.layout, limit, fleet.index[ship.id])
    rivals = [i for i in np.flatnonzero(gaps[:, 1:].min(axis=1) < limit).tolist() if fleet.pieces[i].id != struck.id]
    if not rivals:
        return []
    measured = stops[speed if table.parameters.rule("closest_ship") == "from-final-position" else -1]
    # A smaller shift than this leaves the ship at rest where it is, so that the ranges can be compared.
    settled = np.abs(gaps[:, max(speed, 1) :].min(axis=0)).min()
    found = []
    for i in rivals:
        rival = fleet.pieces[i]
        theirs, ours = (max(clearance(ship.base, measured, s.base, s.pose), 0) for s in (rival, struck))
        shift = float(min(max(gaps[i, speed + 1 :].min(), (theirs - ours) / 2, 0), max(gaps[i, 1:].min(), settled)))
        at = speed + 1 + int(gaps[i, speed + 1 :].argmin())
        apart = separation(ship.outline, stops[at], rival.outline, rival.pose)
        way = (apart.on_second - apart.on_first) / (abs(apart.on_second - apart.on_first) or 1)
        found.append(
            Approach(ship, stops[at], at, rival, Separation(shift, apart.on_second - shift * way, apart.on_second))
        )
    return [min(found, key=lambda approach: approach.margin)]


def covered(table: GameTable, ship: Ship, pose: Pose, kind: type[Piece]) -> list[Any]:
    """The pieces of a kind that the ship, dials and all, overlaps at a pose."""
    fleet = table.piece_set(kind)
    gaps = clearances(ship.outline, pose.array, fleet.layout, 0, fleet.index.get(ship.id))[:, 0]
    return [fleet.pieces[i] for i in (gaps < -TOUCH).nonzero()[0]]
