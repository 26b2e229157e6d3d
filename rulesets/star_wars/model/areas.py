"""The parts of the table that the rules name: the setup area, the deployment zones and the strips along its edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.plane import TOUCH, Flags
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.questions import Line, OrderSamples, Question, answer
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable
from searoom.rulesets.star_wars.model.state import LONG_EDGES, SHORT_EDGES, Edge

#: The least width of the setup area, which lies in the middle of a wider table: four feet, which is assumed.
SETUP_WIDTH = 1219.2
_INWARD: Mapping[Edge, complex] = {"left": 1, "bottom": 1j, "right": -1, "top": -1j}
_OPPOSITE: Mapping[Edge, Edge] = {"left": "right", "bottom": "top", "right": "left", "top": "bottom"}


class Area(NamedTuple):
    """A rectangle, by its bottom-left and top-right corners."""

    name: str
    low: complex
    high: complex
    #: The lengths of the ruler that place its sides: each side, a figure, and 1 if more of it brings the side in or -1.
    ruled_by: tuple[tuple[Edge, str, int], ...] = ()

    @property
    def shape(self) -> shapely.Geometry:
        if self.low.real >= self.high.real or self.low.imag >= self.high.imag:
            return shapely.Polygon()
        return shapely.box(self.low.real, self.low.imag, self.high.real, self.high.imag)

    def spare(self, piece: Piece) -> float:
        """Measure how far inside it the whole of a piece is. That is negative if any part sticks out."""
        low, high = bounds(piece)
        below, above = low - self.low, self.high - high
        return min(below.real, below.imag, above.real, above.imag)

    def holds(self, piece: Piece) -> bool:
        return answer(self.spare(piece) >= -TOUCH, lambda: Holds(self, piece))

    def inset(self, name: str, **margins: float) -> Area:
        """Bring in the named edges."""
        left, bottom, right, top = (margins.get(edge, 0) for edge in ("left", "bottom", "right", "top"))
        return Area(name, self.low + complex(left, bottom), self.high - complex(right, top), self.ruled_by)

    def beyond(self, table: GameTable, name: str, edges: tuple[Edge, ...], *figures: str) -> Area:
        """Bring in some edges by lengths of the ruler, laid end to end."""
        margins: dict[str, float] = dict.fromkeys(edges, sum(table.parameters[figure] for figure in figures))
        ruled_by = tuple((edge, figure, 1) for edge in edges for figure in figures)
        return self.inset(name, **margins)._replace(ruled_by=self.ruled_by + ruled_by)


@dataclass
class Holds(Question):
    """Is the whole of a piece in an area? Anyone can see that it is on the table, so those edges are left out."""

    area: Area
    piece: Piece

    def answers(self, samples: OrderSamples) -> Flags:
        table, inside = samples.table, np.ones(samples.before.count, bool)
        points, radius = ruler.sampled_rim(self.piece, samples)
        for edge, corner in self._sides(table):
            spare = ((points - corner) / _INWARD[edge]).real.min(axis=0) - radius
            for side, figure, sign in self.area.ruled_by:
                if side == edge:
                    spare -= sign * (samples.length(figure) - table.parameters[figure])
            inside &= spare >= -TOUCH
        return inside

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.piece.id, f"is {'' if answer else 'not '}wholly within {self.area.name}"

    def gap(self, samples: OrderSamples) -> Line | None:
        points, radius = ruler.rim(self.piece)
        lines = []
        for edge, corner in self._sides(samples.table):
            inward = _INWARD[edge]
            for point in (self.piece.pose.place(points) - radius * inward).tolist():
                spare = ((point - corner) / inward).real
                lines.append((spare, (point - spare * inward, point)))
        return min(lines, key=itemgetter(0))[1] if lines else None

    def marks(self, samples: OrderSamples) -> Sequence[Mark]:
        return [Mark("reach", self.area.shape)]

    def _sides(self, table: Table) -> list[tuple[Edge, complex]]:
        """List the area's sides that are not on the table's edge, each with a point of it."""
        low, high = self.area.low, self.area.high
        sides: list[tuple[Edge, complex, complex]] = [("left", low, 0j), ("bottom", low, 0j)]
        sides += [("right", high, table.size), ("top", high, table.size)]
        return [(edge, corner) for edge, corner, rim in sides if ((corner - rim) / _INWARD[edge]).real > TOUCH]


def bounds(piece: Piece) -> tuple[complex, complex]:
    """Give the corners of the box round a piece. A ship's shield dials do not count."""
    outline = ruler.measured(piece)
    points = [piece.pose.place(corner) for corner in outline.ring or (0j,)]
    radius = 0 if outline.ring else outline.radius * (1 + 1j)
    xs, ys = [point.real for point in points], [point.imag for point in points]
    low, high = complex(min(xs), min(ys)), complex(max(xs), max(ys))
    return low - radius, high + radius


def gap_to_edge(table: GameTable, piece: Piece, edge: Edge) -> float:
    low, high = bounds(piece)
    far = table.size - high
    return {"left": low.real, "bottom": low.imag, "right": far.real, "top": far.imag}[edge]


def player_edges(table: GameTable) -> tuple[Edge, Edge]:
    return SHORT_EDGES if table.objective_card.short_edges else LONG_EDGES


def other_edges(table: GameTable) -> tuple[Edge, Edge]:
    return LONG_EDGES if table.objective_card.short_edges else SHORT_EDGES


def edge_of(table: GameTable, piece: Piece) -> Edge:
    """Give the edge of a piece's side. A piece with no side takes the nearer of the players' edges."""
    if player := table.players.get(piece.side):
        return player.edge
    return min(player_edges(table), key=lambda edge: gap_to_edge(table, piece, edge))


def play_area(table: GameTable) -> Area:
    return Area("the play area", 0j, table.size)


def setup_area(table: GameTable) -> Area:
    """The setup area leaves out a ruler's length at each end of the table, but is never less than four feet wide."""
    end = 0 if table.objective_card.short_edges else max(table.size.real - SETUP_WIDTH, 0) / 2
    if end > table.parameters["distance_5"] - TOUCH:
        return play_area(table).beyond(table, "the setup area", SHORT_EDGES, "distance_5")
    return play_area(table).inset("the setup area", left=end, right=end)


def zone_depth(table: GameTable) -> tuple[str, ...]:
    """Name the lengths of the ruler that make up the depth of a deployment zone."""
    return ("distance_5", "distance_5") if table.objective_card.short_edges else ("distance_3",)


def strip(table: GameTable, name: str, edge: Edge, *figures: str) -> Area:
    """Give the part of the setup area that is within some lengths of the ruler of an edge of the table."""
    area, size, depth = setup_area(table), table.size, sum(table.parameters[figure] for figure in figures)
    low, high = {
        "left": (area.low, complex(depth, area.high.imag)),
        "bottom": (area.low, complex(area.high.real, depth)),
        "right": (complex(size.real - depth, area.low.imag), area.high),
        "top": (complex(area.low.real, size.imag - depth), area.high),
    }[edge]
    inner = _OPPOSITE[edge]
    ruled_by = [each for each in area.ruled_by if each[0] != inner]
    return Area(name, low, high, (*ruled_by, *((inner, figure, -1) for figure in figures)))


def zone_at(table: GameTable, edge: Edge) -> Area:
    owner = next((player.side for player in table.players.values() if player.edge == edge), f"the {edge} edge")
    return strip(table, f"{owner}'s deployment zone", edge, *zone_depth(table))


def deployment_zone(table: GameTable, side: str) -> Area:
    return zone_at(table, table.players[side].edge)


def beyond_edges(table: GameTable, edges: tuple[Edge, ...], band: str, whose: str) -> Area:
    name = f"the part of the table beyond distance {band} of {whose}"
    return play_area(table).beyond(table, name, edges, ruler.end_figure(band))


def ambush_zone(table: GameTable) -> Area:
    name = "the area beyond distance 5 of all the setup area's edges"
    return setup_area(table).beyond(table, name, LONG_EDGES + SHORT_EDGES, "distance_5")
