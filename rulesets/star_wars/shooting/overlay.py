"""Firing arcs and range bands as polygons. They are for drawing: no ruling is made from them."""

from functools import lru_cache

import numpy as np
import shapely

from searoom.geometry.outline import place_shape
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.sight.arcs import Arc
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.shooting import FiringArc
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.zones import Zone

QUARTER_CIRCLE_SIDES = 48


@lru_cache(maxsize=1024)
def _within(zone: Zone, reach: float) -> shapely.Geometry:
    around = shapely.Polygon(to_xy(np.array(zone.ring))).buffer(reach, quad_segs=QUARTER_CIRCLE_SIDES)
    return around.intersection(Arc.left_of(zone.bounds).polygon(reach + max(map(abs, zone.ring))))


def _ends(parameters: Parameters, zone: Zone) -> list[float]:
    ends: list[float] = ruler.range_ends(parameters).tolist()
    return ends if zone.row == "special" else ends[:3]


def arc_region(parameters: Parameters, zone: Zone, pose: Pose) -> shapely.Geometry:
    """Give all that a zone can reach, on the table."""
    return place_shape(_within(zone, _ends(parameters, zone)[-1]), pose)


def arcs(table: GameTable, piece: Piece) -> list[FiringArc]:
    """Draw a piece's arcs in its own frame. A squadron has one, all round."""
    if isinstance(piece, Squadron):
        bands = ("1", "2") if card_rules.keyword(table, piece, "snipe") else ("1",)
        radii = {f"distance {band}": piece.outline.radius + ruler.reach(table, band)[1] for band in bands}
        discs = {name: shapely.Point(0, 0).buffer(r, quad_segs=QUARTER_CIRCLE_SIDES) for name, r in radii.items()}
        return [FiringArc.from_regions("squadron", "", discs)]
    found = []
    for zone in piece.token.arcs if isinstance(piece, Ship) else ():
        regions = [shapely.difference(_within(zone, end), _within(zone, 0)) for end in _ends(table.parameters, zone)]
        found.append(FiringArc.from_regions(zone.name, zone.name, dict(zip(ruler.RANGES, regions, strict=False))))
    return found
