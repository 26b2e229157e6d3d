"""A piece's arcs, its shots at one target, what the ruler reads, and the damage that a ship threatens."""

from collections.abc import Sequence
from copy import replace
from itertools import product

import numpy as np

from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats, Points
from searoom.geometry.pose import Poses
from searoom.geometry.segments import nearest_on_chain
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.samples import TableSamples, Verdicts, distinct, sorted_alike
from searoom.rulesets.core.shooting import Cover, FiringArc, RangeReading, Shooting, Strike
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.analysis import squadron_threat
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.objectives import MINE
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.shooting import overlay, station_shots, targeting_token
from searoom.rulesets.star_wars.shooting.engaged import engaged_with
from searoom.rulesets.star_wars.shooting.expected_damage import ExpectedDamage
from searoom.rulesets.star_wars.shooting.objective_lines import barrier_layout, barrier_polygons, on_barrier_token
from searoom.rulesets.star_wars.shooting.sampled_shots import SampledShots, zone_pairs
from searoom.rulesets.star_wars.shooting.shot_ruling import shot, shots_between, zone_names
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron


class ShipShooting(Shooting[GameTable]):
    """The ruler and the guns on one table."""

    def arcs(self, piece: Piece) -> Sequence[FiringArc]:
        return overlay.arcs(self.table, piece)

    def shots(self, attacker: Piece, target: Piece) -> Sequence[Shot]:
        if isinstance(attacker, Ship | Squadron) and isinstance(target, Ship | Squadron):
            return shots_between(self.table, attacker, target)
        if isinstance(attacker, Ship) and isinstance(target, Marker) and target.type == MINE:
            return shots_between(self.table, attacker, as_squadron(target))
        if isinstance(attacker, Ship | Squadron) and isinstance(target, Obstacle) and target.hull:
            return station_shots.shots_at(self.table, attacker, target)
        return ()

    def shot(self, attacker: Piece, target: Piece, index: int) -> Shot:
        if not (isinstance(attacker, Ship | Squadron) and isinstance(target, Ship | Squadron)):
            return super().shot(attacker, target, index)
        zones = list(product(zone_names(attacker, True), zone_names(target, False)))[index]
        return shot(self.table, attacker, zones[0], target, zones[1])

    def sample_shots(self, attacker: Piece, target: Piece, samples: TableSamples) -> Sequence[Verdicts]:
        target = as_squadron(target) if isinstance(target, Marker) else target
        assert isinstance(attacker, Ship | Squadron) and isinstance(target, Ship | Squadron | Obstacle)
        zones = zone_pairs(attacker, None, target, None)
        return list(map(SampledShots.of(self.table, attacker, target, zones, samples).verdicts, range(len(zones))))

    def measured_outline(self, piece: Piece) -> Outline:
        return ruler.measured(piece)

    def read_range(self, a: Piece, b: Piece, distance: float, shots: Sequence[Shot]) -> RangeReading:
        table = self.table
        band, near = (ruler.band_reached(table, a, b, distance, scale) for scale in (ruler.RANGES[:3], ruler.DISTANCES))
        far = ruler.band_covering(table, a, b, ruler.DISTANCES)
        bands_passed = ruler.DISTANCES.index(near) if near else len(ruler.DISTANCES)
        within = int(far) if far else None
        at = [int(number) for number in ruler.DISTANCES[bands_passed:within]]
        fields: dict[str, object] = {"range": band, "at": at, "within": within, "beyond": bands_passed or None}
        text = f": at distance {near}" if near else ": beyond distance 5"
        if within and within > 1:
            text += f", within 1-{within}"
        text += f", and at {band} range." if band else ", and beyond long range."
        if isinstance(a, Squadron) and isinstance(b, Squadron):
            fields["engaged"] = b in engaged_with(table, a)
            text += " They are engaged." if fields["engaged"] else " They are not engaged."
        return RangeReading(text, fields)

    def gun_range(self, ship: Piece) -> float:
        ship = self.table.get(ship.id, Ship)
        return float(ruler.range_ends(self.table.parameters)[3 if ship.token.special else 2]) + ship.base.radius

    def damage_at(self, ship: Piece, points: Points, obstructed: bool = False, jammed: bool = False) -> Floats:
        assert isinstance(ship, Ship)
        aims = targeting_token.special_arcs(ship) if ship.targeting_token is None else [ship]
        return np.max([self._damage_at(each, points, obstructed, jammed) for each in aims], axis=0)

    def armed_alike(self, ship: Piece, poses: Poses) -> list[tuple[Piece, Poses]]:
        own = self.table.piece_set(Ship).index[ship.id]
        readings = ExpectedDamage(self.table).readings(own, poses, np.zeros(len(poses), np.intp))
        groups, armed = sorted_alike(list(readings)), dict[bytes, list[int]]()
        if not groups.any():
            return [(replace(ship, pose=poses.pose(0)), poses)] if len(poses) else []
        # Most of what the cards read makes no difference to the dice, and each group costs a whole map.
        for group in distinct(groups):
            there = ExpectedDamage(self.table.with_pieces(replace(ship, pose=poses[groups == group].pose(0))))
            cases = product(range(len(there.ships[own].token.arcs)), (False, True), (False, True))
            armed.setdefault(np.array([there.threat(own, *case) for case in cases]).tobytes(), []).append(group)
        merged = [poses[np.isin(groups, alike)] for alike in armed.values()]
        return [(replace(ship, pose=alike.pose(0)), alike) for alike in merged]

    def cover(self) -> Cover:
        obstacles = [obstacle for obstacle in self.table.all(Obstacle) if obstacle.obstructs]
        shapes = [obstacle.outline.drawn_at(obstacle.pose) for obstacle in obstacles]
        dust = [shape for shape, obstacle in zip(shapes, obstacles, strict=True) if obstacle.type == "dust field"]
        return Cover(shapes, dust, barrier_polygons(self.table))

    def may_be_jammed(self, ship: Piece, poses: Poses) -> Flags:
        barrier = barrier_layout(self.table)
        return super().may_be_jammed(ship, poses) if barrier is None else ~on_barrier_token(barrier, ship, poses)

    def strike(self, squadron: Piece) -> Strike:
        return squadron_threat.strike(self.table, self.table.get(squadron.id, Squadron))

    def _damage_at(self, ship: Ship, points: Points, obstructed: bool, jammed: bool) -> Floats:
        expected, own = ExpectedDamage(self.table.with_pieces(ship)), self.table.piece_set(Ship).index[ship.id]
        shot_geometry, ends = expected.shot_geometry, ruler.range_ends(self.table.parameters)
        best = np.zeros(len(points))
        for zone in range(len(ship.token.arcs)):
            column = shot_geometry.first[[own]] + zone
            depths = shot_geometry.zones.arc(column).insides(points[None]).min(axis=0)[0]
            inside = np.flatnonzero(depths >= -TOUCH)
            nearest = nearest_on_chain(shot_geometry.zones.outer[:, column], points[inside])
            distances = np.abs(nearest - points[inside])
            near = distances <= shot_geometry.zones.reach[column]
            means = expected.threat(own, zone, obstructed, jammed)[band_indices(distances[near], ends[:3])]
            best[inside[near]] = np.maximum(best[inside[near]], means)
        return best
