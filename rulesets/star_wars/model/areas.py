"""The parts of the table that the rules name: the setup area, the deployment zones and the strips along its edges."""

from typing import NamedTuple

import shapely

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable
from searoom.rulesets.star_wars.model.state import LONG_EDGES, SHORT_EDGES, Edge

#: The least width of the setup area, which lies in the middle of a wider table: four feet, which is assumed.
SETUP_WIDTH = 1219.2


class Area(NamedTuple):
    """A rectangle, by its bottom-left and top-right corners."""

    name: str
    low: complex
    high: complex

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
        return self.spare(piece) >= -TOUCH

    def inset(self, name: str, **margins: float) -> Area:
        """Bring in the named edges."""
        left, bottom, right, top = (margins.get(edge, 0) for edge in ("left", "bottom", "right", "top"))
        return Area(name, self.low + complex(left, bottom), self.high - complex(right, top))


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
    end = min(table.parameters["distance_5"], max(table.size.real - SETUP_WIDTH, 0) / 2)
    if table.objective_card.short_edges:
        end = 0
    return play_area(table).inset("the setup area", left=end, right=end)


def zone_depth(table: GameTable) -> float:
    return 2 * table.parameters["distance_5"] if table.objective_card.short_edges else table.parameters["distance_3"]


def strip(table: GameTable, name: str, edge: Edge, depth: float) -> Area:
    """Give the part of the setup area that is within `depth` of an edge of the table."""
    area, size = setup_area(table), table.size
    low, high = {
        "left": (area.low, complex(depth, area.high.imag)),
        "bottom": (area.low, complex(area.high.real, depth)),
        "right": (complex(size.real - depth, area.low.imag), area.high),
        "top": (complex(area.low.real, size.imag - depth), area.high),
    }[edge]
    return Area(name, low, high)


def zone_at(table: GameTable, edge: Edge) -> Area:
    owner = next((player.side for player in table.players.values() if player.edge == edge), f"the {edge} edge")
    return strip(table, f"{owner}'s deployment zone", edge, zone_depth(table))


def deployment_zone(table: GameTable, side: str) -> Area:
    return zone_at(table, table.players[side].edge)


def beyond_edges(table: GameTable, edges: tuple[Edge, ...], band: str, whose: str) -> Area:
    margins: dict[str, float] = dict.fromkeys(edges, ruler.reach(table, band)[1])
    return play_area(table).inset(f"the part of the table beyond distance {band} of {whose}", **margins)


def ambush_zone(table: GameTable) -> Area:
    margins: dict[str, float] = dict.fromkeys(LONG_EDGES + SHORT_EDGES, table.parameters["distance_5"])
    return setup_area(table).inset("the area beyond distance 5 of all the setup area's edges", **margins)
