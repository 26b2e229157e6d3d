"""Limits on where a piece may be set down. Each can rule on a place, and draw the places that it allows.

A band is a span of the range ruler, such as "1-3". A piece is "at" one if any part of it is in it, "within" it if all
of it is, and "beyond" it if no part is in it or nearer.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import shapely

from searoom.geometry.collision.clearance import clearance
from searoom.geometry.plane import TOUCH, from_xy, to_xy
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.frozen import Frozen
from searoom.rulesets.core.questions import Overlaps, answer, heard_by
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import areas, ruler
from searoom.rulesets.star_wars.model.pieces import GameTable
from searoom.rulesets.star_wars.model.state import Edge

#: In millimetres: how nearly a piece that is set down by hand must touch something, or lie on a spot.
BY_HAND = 0.5
#: A suggested place keeps this clear of each limit, since the curves that it is found from are polygons.
_ROOM = 1.0
#: Sides to a quarter circle.
_SIDES = 32


class Limit(Frozen, ABC):
    """One condition on where a piece may stand."""

    #: Whether so few places meet it that a dragged piece should jump to the nearest.
    snaps = False

    @abstractmethod
    def fault(self, table: GameTable, piece: Piece) -> str:
        """Say what is wrong with where a piece is, in words that follow its name. That is empty if nothing is."""

    @abstractmethod
    def region(self, table: GameTable) -> shapely.Geometry:
        """Draw the part of the table that it allows."""

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        """Draw places for a piece's centre that surely meet it."""
        return shapely.buffer(self.region(table), -piece.outline.radius - _ROOM)


class Inside(Limit):
    """The whole piece is in an area."""

    area: areas.Area

    def fault(self, table: GameTable, piece: Piece) -> str:
        if self.area.holds(piece):
            return ""
        return f"must be within {self.area.name}, and sticks out by {table.unit.text(-self.area.spare(piece))}"

    def region(self, table: GameTable) -> shapely.Geometry:
        return self.area.shape

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        low, high = (corner - piece.pose.at for corner in areas.bounds(piece))
        room = (1 + 1j) * BY_HAND / 10
        return areas.Area("", self.area.low - low + room, self.area.high - high - room).shape


class Distance(Limit):
    """The piece is at or within a band of any one of some others, or beyond a band of them all."""

    relation: Literal["at", "within", "beyond"]
    band: str
    others: Sequence[Piece]
    #: The others, in words.
    what: str

    def fault(self, table: GameTable, piece: Piece) -> str:
        end = ruler.reach(table, self.band)[1]
        wanted = f"must be {self.relation} {ruler.band_text(self.band)} of {self.what}"
        if self.relation == "beyond":
            near = [other for other in self.others if not ruler.beyond(table, other, piece, self.band)]
            gap, name = min(((ruler.distance(other, piece), other.id) for other in near), default=(end, ""))
            return f"{wanted}, and is {table.unit.text(max(end - gap, 0))} too near {name}" if near else ""
        test, measure = (ruler.at, ruler.distance) if self.relation == "at" else (ruler.within, ruler.farthest)
        if any(test(table, other, piece, self.band) for other in self.others):
            return ""
        over = min((measure(other, piece) for other in self.others), default=0) - end
        return f"{wanted}, and is {table.unit.text(over)} too far" if over > 0 else wanted

    def region(self, table: GameTable) -> shapely.Geometry:
        near, far = ruler.reach(table, self.band)
        if self.relation == "beyond":
            return _outside(table, _around(self.others, far))
        return shapely.difference(_around(self.others, far), _around(self.others if near > 0 else (), near))

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        return shapely.buffer(self.region(table), -_ROOM) if self.relation == "at" else super().centres(table, piece)


class ClearOf(Limit):
    """The piece overlaps none of some others. Shield dials count."""

    others: Sequence[Piece]
    #: Whether the piece is set down against one of them, so that the players can see it to be clear.
    by_eye: bool = False

    def fault(self, table: GameTable, piece: Piece) -> str:
        under = [other for other in self.others if (overlap_as_measured if self.by_eye else overlap)(piece, other)]
        gap, name = min(((gap_between(piece, other), other.id) for other in under), default=(0, ""))
        return f"must not overlap {name}, and does by {table.unit.text(-gap)}" if under else ""

    def region(self, table: GameTable) -> shapely.Geometry:
        return _outside(table, _around(self.others, 0))

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        taken = [
            shapely.buffer(p.outline.drawn_at(p.pose), piece.outline.radius + BY_HAND / 4, quad_segs=_SIDES)
            for p in self.others
        ]
        return _outside(table, shapely.union_all([shapely.Polygon(), *taken]))


class Overlapping(Limit):
    """The piece overlaps one of some others."""

    others: Sequence[Piece]
    what: str

    def fault(self, table: GameTable, piece: Piece) -> str:
        return "" if any(overlap(piece, other) for other in self.others) else f"must overlap {self.what}"

    def region(self, table: GameTable) -> shapely.Geometry:
        return _around(self.others, 0)

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        return self.region(table)


class Touching(Limit):
    """The piece touches one of some others."""

    snaps = True
    others: Sequence[Piece]
    what: str

    def fault(self, table: GameTable, piece: Piece) -> str:
        return "" if any(gap_between(piece, other) <= BY_HAND for other in self.others) else f"must touch {self.what}"

    def region(self, table: GameTable) -> shapely.Geometry:
        return areas.play_area(table).shape

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        far, near = (_around(self.others, piece.outline.radius + share * BY_HAND) for share in (0.8, 0.4))
        return shapely.difference(far, near)


class AtEdge(Limit):
    """Some part of the piece is at a band of one of some edges. With no band, it touches one."""

    edges: tuple[Edge, ...]
    band: str
    what: str

    def _depth(self, table: GameTable) -> float:
        return ruler.reach(table, self.band)[1] if self.band else BY_HAND

    def fault(self, table: GameTable, piece: Piece) -> str:
        gap = min(areas.gap_to_edge(table, piece, edge) for edge in self.edges)
        wanted = f"be at distance {self.band} of" if self.band else "touch"
        far = gap > self._depth(table) + TOUCH
        if self.band:
            far = answer(far, lambda: areas.Holds(areas.beyond_edges(table, self.edges, self.band, self.what), piece))
        return f"must {wanted} {self.what}, and is {table.unit.text(gap)} from it" if far else ""

    def _strips(self, table: GameTable, depths: dict[str, float]) -> shapely.Geometry:
        return _outside(table, areas.play_area(table).inset("", **depths).shape)

    def region(self, table: GameTable) -> shapely.Geometry:
        depth = self._depth(table) if self.band else sum(table.parameters[name] for name in areas.zone_depth(table))
        return self._strips(table, dict.fromkeys(self.edges, depth))

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        low, high = (corner - piece.pose.at for corner in areas.bounds(piece))
        reach = {"left": -low.real, "bottom": -low.imag, "right": high.real, "top": high.imag}
        far = self._strips(table, {edge: reach[edge] + self._depth(table) - BY_HAND / 4 for edge in self.edges})
        return shapely.difference(far, self._strips(table, {edge: reach[edge] + BY_HAND / 4 for edge in self.edges}))


class TouchingEdge(AtEdge):
    """An `AtEdge` with no band, to which a dragged piece jumps."""

    snaps = True


class AtCentre(Limit):
    """The piece is in the centre of the table."""

    snaps = True

    def fault(self, table: GameTable, piece: Piece) -> str:
        off = abs(piece.pose.at - table.size / 2) > BY_HAND
        return "must be in the centre of the table" if off else ""

    def region(self, table: GameTable) -> shapely.Geometry:
        return shapely.Point(to_xy(table.size / 2)).buffer(table.parameters["distance_1"])

    def centres(self, table: GameTable, piece: Piece) -> shapely.Geometry:
        return shapely.Point(to_xy(table.size / 2))


def gap_between(a: Piece, b: Piece) -> float:
    return clearance(a.outline, a.pose, b.outline, b.pose)


def overlap(a: Piece, b: Piece) -> bool:
    return answer(overlap_as_measured(a, b), lambda: Overlaps(a, b))


def overlap_as_measured(a: Piece, b: Piece) -> bool:
    return not ruler.plainly_beyond(a, b, 0) and gap_between(a, b) < -TOUCH


def _around(pieces: Sequence[Piece], reach: float) -> shapely.Geometry:
    shapes = [shapely.buffer(ruler.measured(piece).drawn_at(piece.pose), reach, quad_segs=_SIDES) for piece in pieces]
    return shapely.union_all([shapely.Polygon(), *shapes])


def _outside(table: GameTable, shape: shapely.Geometry) -> shapely.Geometry:
    return shapely.difference(areas.play_area(table).shape, shape)


def first_fault(table: GameTable, piece: Piece, limits: Sequence[Limit]) -> str:
    return next(filter(None, (limit.fault(table, piece) for limit in limits)), "")


def nearest_place[P: Piece](table: GameTable, piece: P, limits: Sequence[Limit]) -> P | None:
    """Shift a piece to a near place that meets some limits, or give None if none is found."""
    centres = shapely.intersection_all([areas.play_area(table).shape, *(one.centres(table, piece) for one in limits)])
    if centres.is_empty:
        return None
    line = shapely.shortest_line(centres, shapely.Point(to_xy(piece.pose.at)))
    at = complex(from_xy(shapely.get_coordinates(line))[0])
    placed = replace(piece, pose=Pose(complex(round(at.real, 2), round(at.imag, 2)), piece.pose.heading))
    # It is only a suggestion, so how nearly it meets them puts no ruling in doubt.
    return None if heard_by(None, lambda: first_fault(table, placed, limits)) else placed


def allowed_region(table: GameTable, limits: Sequence[Limit], label: str) -> Mark:
    regions = [areas.play_area(table).shape, *(limit.region(table) for limit in limits)]
    parts = shapely.get_parts(shapely.intersection_all(regions))
    return Mark("zone", shapely.union_all([shapely.Polygon(), *parts[shapely.area(parts) > 0]]), label)
