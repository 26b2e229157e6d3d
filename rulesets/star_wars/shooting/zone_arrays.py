"""Hull zones and squadrons packed into arrays, so that many shots can be measured at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices, Points, read_only
from searoom.geometry.sight.arcs import Arc
from searoom.rulesets.star_wars.model.zones import ShipToken, Zone

#: The most corners of a zone, corners of its outer edge, lines around its arc, and arcs on a token.
CORNERS, OUTER, BOUNDS, ARCS = 6, 4, 3, 7


class ZoneArrays(NamedTuple):
    """Zones side by side on the last axis, each in its piece's frame. A squadron is one round zone."""

    #: Closed, and padded with its first corner.
    ring: Points
    #: The corners of the part of the ring that is the token's edge, and which edges of the ring are not.
    outer: Points
    inner: Flags
    arc_factor: Points
    arc_offset: Floats
    #: The point that each line of the arc starts from.
    arc_origin: Points
    dot: Points
    #: The two sides of the wedge from which the dot can be seen, as an `Arc`'s factors; it may be over 180 degrees.
    wedge: Points
    reflex: Flags
    half_size: Points
    #: Of a squadron.
    radius: Floats
    #: How far the piece reaches from its centre, and how far the zone can shoot.
    extent: Floats
    reach: Floats

    def arc(self, zones: Indices) -> Arc:
        return Arc(self.arc_factor.take(zones, axis=1), self.arc_offset.take(zones, axis=1))


@lru_cache(maxsize=256)
def pack_zones(kinds: tuple[ShipToken | float, ...], line_width: float, reaches: tuple[float, ...]) -> ZoneArrays:
    """Pack `ARCS` columns for each ship token or squadron radius. `reaches` are long, extreme and distance 1."""
    columns = [_columns(kind, line_width, reaches) for kind in kinds]
    zones = ZoneArrays._make(np.concatenate(rows, axis=-1) for rows in zip(*columns, strict=True))
    for shared in zones:
        read_only(shared)
    return zones


@lru_cache(maxsize=1024)
def _columns(kind: ShipToken | float, line_width: float, reaches: tuple[float, ...]) -> ZoneArrays:
    long, extreme, distance_1 = reaches
    if isinstance(kind, ShipToken):
        columns = [_ship_column(z, kind.size, line_width, extreme if z.row == "special" else long) for z in kind.arcs]
    else:
        # A squadron is a point with a radius, and everything is inside its arc.
        shape = [0j] * (CORNERS + 1), [0j] * OUTER, [False] * CORNERS
        columns = [
            (*shape, [0j] * BOUNDS, [1e9] * BOUNDS, [0j] * BOUNDS, 0j, [0j, 0j], False, 0j, kind, kind, distance_1)
        ]
    reaching_nothing = (*columns[0][:-1], -np.inf)
    columns += [reaching_nothing] * (ARCS - len(columns))
    return ZoneArrays._make(np.array(rows).T.copy() for rows in zip(*columns, strict=True))


def _ship_column(zone: Zone, size: complex, line_width: float, reach: float) -> tuple[object, ...]:
    """Give one hull zone's values, in the order of the fields of `ZoneArrays`."""
    ring = [*zone.ring, *[zone.ring[0]] * CORNERS][: CORNERS + 1]
    outer = [*zone.ring[: zone.outer], *[zone.ring[zone.outer]] * OUTER][:OUTER]
    inner = [i >= zone.outer for i in range(CORNERS)]
    bounds = (zone.bounds * BOUNDS)[:BOUNDS]
    arc = Arc.left_of(bounds, line_width / 2)
    lines = arc.factor[:, 0], arc.offset[:, 0], [origin for origin, _ in bounds]
    first, last = ((end - zone.dot) / abs(end - zone.dot) for end in (outer[0], outer[-1]))
    sight = zone.dot, [first.conjugate(), -last.conjugate()], (last * first.conjugate()).imag < 0
    return ring, outer, inner, *lines, *sight, size / 2, 0.0, abs(size) / 2, reach
