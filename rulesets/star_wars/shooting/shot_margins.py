"""How near one shot is to another verdict, and the line that decides it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.plane import TOUCH, Floats, Indices, Points, from_xy, to_xy, unit_vectors
from searoom.geometry.pose import Poses
from searoom.geometry.segments import nearest_on_segments
from searoom.geometry.sight.arcs import Arc, deepest_in_arc
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import Obstacle, Ship
from searoom.rulesets.star_wars.model.zones import Zone
from searoom.rulesets.star_wars.shooting.shot_geometry import ShotGeometry, ShotLines, discs_hide_obstacles

#: Directions in which the defender is nudged, and sizes of nudge in each round of the search.
DIRECTIONS, NUDGES = 24, 8
#: The largest margin looked for when the range line is what fails.
LARGEST_NUDGE = 40.0


class ShotTest(NamedTuple):
    """One of the things that a shot depends on, and how far a piece must shift to change it."""

    name: str
    margin: float
    line: tuple[complex, complex]


class ShotMargins:
    """One shot, from the first of `shot_geometry.fighters` at the second. `lines` holds just that shot."""

    def __init__(self, shot_geometry: ShotGeometry, lines: ShotLines) -> None:
        self.shot_geometry, self.lines, self.table = shot_geometry, lines, shot_geometry.table
        self.attacker, self.defender = shot_geometry.fighters
        self.distance = float(lines.distance[0])
        self.range_line: tuple[complex, complex] = tuple(lines.range_line[:, 0].tolist())
        self.sight_line: tuple[complex, complex] = tuple(lines.sight_line[:, 0].tolist())
        self.ours: Indices = shot_geometry.first[0] + lines.zone
        self.theirs: Indices = shot_geometry.first[1] + lines.target

    @property
    def zone(self) -> Zone | None:
        return self.attacker.token.arcs[self.lines.zone[0]] if isinstance(self.attacker, Ship) else None

    @property
    def target(self) -> Zone | None:
        return self.defender.token.arcs[self.lines.target[0]] if isinstance(self.defender, Ship) else None

    @cached_property
    def arc(self) -> Arc:
        return self.shot_geometry.zones.arc(self.ours).placed(self.attacker.pose.array)

    def arc_test(self) -> ShotTest:
        """Measure how far the defending zone reaches into the arc, or falls short of it."""
        ring, radius = self.defender.pose.place(self.shot_geometry.zones.ring[:, self.theirs[0]]), 0.0
        if not self.target:
            radius = self.defender.outline.radius
        depth, point = deepest_in_arc(self.arc, ring)
        if depth < 0:
            region = self.arc.polygon(abs(point) + abs(self.attacker.pose.at))
            line = shapely.shortest_line(shapely.MultiPoint(to_xy(ring)).convex_hull, region)
            point, on_arc = from_xy(shapely.get_coordinates(line)).tolist()
            inward = (on_arc - point) / (abs(on_arc - point) or 1)
            return ShotTest("arc", abs(abs(on_arc - point) - radius), (point + radius * inward, on_arc))
        inward = 1j * complex(self.arc.factor[self.arc.insides(np.array([[point]])).argmin(), 0]).conjugate()
        return ShotTest("arc", depth + radius, (point + radius * inward, point - depth * inward))

    def sight_test(self) -> ShotTest:
        """Measure how far the attacker is from where its sight line would just graze a corner of the defending zone."""
        eye, lead = self.sight_line[0], float(self.lines.sight[0])
        wedge = self.shot_geometry.zones.wedge[:, self.theirs[0]] * self.defender.pose.turn.conjugate()
        side = np.abs(((eye - self.sight_line[1]) * wedge).imag - lead).argmin()
        return ShotTest("sight", abs(lead), (eye, eye - 1j * lead * complex(wedge[side]).conjugate()))

    def range_test(self) -> ShotTest:
        """Measure how far the range is from the nearest end of a band that matters."""
        reach = float(self.shot_geometry.zones.reach[self.ours[0]])
        ends = [end for end in ruler.range_ends(self.table.parameters).tolist() if self.zone and end < reach] + [reach]
        end = min(ends, key=lambda end: abs(end - self.distance))
        source, target = self.range_line
        mark = source + end * (target - source) / (abs(target - source) or 1)
        return ShotTest("range", abs(end - self.distance), (target, mark))

    def obstruction_test(self, limit: float, only: str | None = None) -> ShotTest | None:
        """Measure how deep the sight line runs in a piece, or how near it passes, if that is within `limit`."""
        start, end = self.sight_line
        along, length = unit_vectors(np.array(end - start))
        near = [
            piece
            for piece in self.shot_geometry.blockers
            if piece.id not in (self.attacker.id, self.defender.id)
            and only in (None, piece.type)
            and (not isinstance(piece, Obstacle) or piece.obstructs)
            and abs(piece.pose.at - (start + end) / 2) < length / 2 + piece.outline.radius + limit
            and abs(((piece.pose.at - start) * along.conj()).imag) < piece.outline.radius + limit
        ]
        if not near:
            return None
        # A line comes nearest to a polygon abreast of a corner, so those places are among the ones measured.
        corners = np.concatenate([piece.pose.place(np.append(piece.outline.corners, 0)) for piece in near])
        spots = np.append(nearest_on_segments(corners, np.array(start), np.array(end)), np.linspace(start, end, 97))
        depths, partly_hidden = self._obstruction_depths(spots, near, only)
        # Where an obstacle comes out from under a base, the deepest place is between two spots, so close in on it.
        step = (end - start) / 96
        for _ in range(3 if partly_hidden else 0):
            deepest = spots[np.argsort(depths.max(axis=0))[-4:], None]
            around = nearest_on_segments(
                (deepest + step * np.linspace(-1, 1, 33)).ravel(), np.array(start), np.array(end)
            )
            spots, step = np.append(spots, around), step / 16
            depths = self._obstruction_depths(spots, near, only)[0]
        i, j = divmod(int(depths.argmax()), len(spots))
        if depths[i, j] < -limit:
            return None
        point, piece = complex(spots[j]), near[i]
        rim = shapely.boundary(ruler.measured(piece).drawn_at(piece.pose))
        nearest = from_xy(shapely.get_coordinates(shapely.shortest_line(rim, shapely.Point(to_xy(point)))))[0]
        return ShotTest("obstruction", abs(float(depths[i, j])), (point, complex(nearest)))

    def _obstruction_depths(self, spots: Points, pieces: Sequence[Piece], only: str | None) -> tuple[Floats, bool]:
        """Measure how deep each spot is in the part of each piece that shows, and say whether any part is hidden."""
        depths = -np.array([ruler.measured(piece).gaps_to(piece.pose, spots) for piece in pieces])
        if not (obstacles := [i for i, piece in enumerate(pieces) if isinstance(piece, Obstacle)]):
            return depths, False
        # What a party hides shifts with it, as the line does, so that distance closes twice as fast.
        parties, discs = [self.attacker, self.defender], discs_hide_obstacles(self.table) and not only
        gaps = np.array([(p.outline if discs else ruler.measured(p)).gaps_to(p.pose, spots) for p in parties])
        hides = np.array([[discs or isinstance(party, Ship)] for party in parties])
        # Nothing is hidden midway between the bases, however close they are.
        uncovered = np.where(hides, gaps, np.inf).min(axis=0) / 2
        uncovered[np.abs(gaps[0] - gaps[1]).argmin()] = np.inf
        deepest_of_all = depths.max()
        depths[obstacles] = np.minimum(depths[obstacles], uncovered)
        return depths, bool(depths.max() < deepest_of_all)

    def search_nearby(self, test: ShotTest) -> ShotTest:
        """Give `test`, or a smaller margin if a smaller nudge of the defender changes the verdict.

        Where an arc line cuts a zone at a shallow angle, the range moves much faster than the ship does, and the range
        line can swing across another zone. Neither has a closed form, so both are searched for.
        """
        steady, changed, way = 0.0, test.margin * (1 - 1e-6) - 4 * TOUCH, None
        if changed <= 0:
            return test
        ring = self.attacker.pose.turn * np.exp(2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)
        zero = np.zeros(DIRECTIONS * NUDGES, np.intp)
        standing = self.shot_geometry.standing(zero, zero + 1)
        zone, target, now = zero + self.lines.zone, zero + self.lines.target, self._verdicts(self.lines)
        for _ in range(3):
            sizes = np.linspace(steady, changed, NUDGES + 1)
            shifts = (sizes[1:, None] * ring).ravel()
            pairs = standing._replace(on=Poses(standing.on.at + shifts, standing.on.turn))
            nudged = self.shot_geometry.lines(pairs, np.arange(len(zero)), zone, target)
            differs = (self._verdicts(nudged) != now).nonzero()[0]
            if not len(differs):
                return test
            first = differs[0] // DIRECTIONS
            steady, changed, way = sizes[first], sizes[first + 1], complex(ring[differs[0] % DIRECTIONS])
            name = "range line" if nudged.range_blocked[differs[0]] != self.lines.range_blocked[0] else "range"
        assert way
        # The worst direction may lie between two of those tried.
        margin = float(steady * np.cos(2 * np.pi / DIRECTIONS))
        return ShotTest(name, margin, (self.range_line[1], self.range_line[1] + margin * way))

    def _verdicts(self, lines: ShotLines) -> Indices:
        """Give each shot's range band, or -1 if it is not allowed."""
        return np.where(lines.clear, band_indices(lines.distance, ruler.range_ends(self.table.parameters)), -1)
