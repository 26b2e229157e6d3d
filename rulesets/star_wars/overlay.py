"""Firing arcs and range bands as polygons. They are for drawing: no ruling is made from them."""

from functools import lru_cache

import numpy as np
import shapely

from geometry.arcs import Arc
from geometry.outline import placed
from geometry.plane import to_xy
from geometry.pose import Pose
from rulesets.core.events import Mark
from rulesets.core.figures import Figures
from rulesets.core.table import Piece
from rulesets.star_wars import ruler
from rulesets.star_wars.pieces import Battle, Ship, Squadron
from rulesets.star_wars.zones import Zone

SIDES = 48


@lru_cache(maxsize=1024)
def _within(zone: Zone, reach: float) -> shapely.Geometry:
    around = shapely.Polygon(to_xy(np.array(zone.ring))).buffer(reach, quad_segs=SIDES)
    return around.intersection(Arc.left_of(zone.bounds).polygon(reach + max(map(abs, zone.ring))))


def _ends(figures: Figures, zone: Zone) -> list[float]:
    ends: list[float] = ruler.range_ends(figures).tolist()
    return ends if zone.row == "special" else ends[:3]


def arc_region(figures: Figures, zone: Zone, pose: Pose) -> shapely.Geometry:
    """All that a zone can reach, on the table."""
    return placed(_within(zone, _ends(figures, zone)[-1]), pose)


def arcs(table: Battle, piece: Piece) -> list[Mark]:
    """In the piece's own frame."""
    if isinstance(piece, Squadron):
        reach = piece.outline.radius + table.figures["distance_1"]
        return [Mark("band", shapely.Point(0, 0).buffer(reach, quad_segs=SIDES), "distance 1")]
    marks = []
    for zone in piece.token.arcs if isinstance(piece, Ship) else ():
        regions = [_within(zone, end) for end in (0, *_ends(table.figures, zone))]
        marks.append(Mark("arc", regions[-1], zone.name))
        for name, near, far in zip(ruler.RANGES, regions, regions[1:], strict=False):
            marks.append(Mark("band", shapely.difference(far, near), name if zone.name == "front" else ""))
    return marks
