"""What a photo shows of a ship or a squadron."""

import math
from functools import lru_cache

import numpy as np
import shapely

from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.outline import Outline, disc, rectangle
from searoom.geometry.plane import from_xy, to_xy
from searoom.rulesets.star_wars.model.zones import ShipToken

#: Millimetres over the table, each with its standard deviation. A ship's is measured from photos; the other is assumed.
SHIP_HEIGHT, SQUADRON_HEIGHT = (17.0, 1.0), (6.0, 1.5)
#: The rest is measured from photos, in millimetres. The stand covers the middle of a token.
STAND = 12 + 38j
#: A hull zone's white box lies along the token's edge.
BOX_LENGTH, BOX_WIDTH = 12.0, 5.0
#: For a small, a medium and a large token: its width, and how far in from its edge the middle of a box and the yellow
#: dot usually are, at the sides and at the ends. That places a dot better than a chassis's own figures do.
TOKEN_WIDTHS = (38.5, 58.5, 73.0)
SIDE_INSETS = (3.5, 4.4, 4.9), (7.95, 9.3, 9.7)
END_INSETS = (3.45, 4.0, 5.4), (7.7, 11.4, 11.0)
#: How far in from the stern the plate with the ship's name is.
NAME_INSETS = (12.0, 15.0, 16.8)
#: How far from the centreline that plate still shows, and the anti-squadron box, which is left of the rear zone's box.
NAME_REACH, ANTI_SQUADRON_BOX = (6.5, 8.5), (9.5, 11.5)
#: A dot that a chassis puts further than this from the usual place is really printed elsewhere.
DOT_REACH = 2.2
#: How much wider a squadron's base is than the dial on it.
SQUADRON_LIP = 2.0


@lru_cache(maxsize=256)
def ship_top(base: Outline, token: ShipToken) -> BaseTop:
    """Give a ship's token: its arc lines, its targeting points and the boxes that hold its armament."""
    stand = rectangle(STAND.real, STAND.imag).polygon
    parts = shapely.get_parts(shapely.difference([shapely.LineString(to_xy(line)) for line in token.lines], stand))
    shown: list[shapely.LineString] = []
    for part in parts:
        # Two zones share each line.
        if part.length > 3 and all(part.hausdorff_distance(other) > 0.5 for other in shown):
            shown.append(part)
    ends = [from_xy(shapely.get_coordinates(part)).tolist() for part in shown]
    boxes, dots = zip(*(_box_and_dot(token.size, zone.dot) for zone in token.zones), strict=True)
    return BaseTop(
        outline=base,
        rim=rectangle(token.size.real, token.size.imag),
        height=SHIP_HEIGHT[0],
        height_error=SHIP_HEIGHT[1],
        lines=tuple((points[0], points[-1]) for points in ends),
        dots=dots,
        boxes=boxes,
        box_width=BOX_WIDTH,
        stern_marks=_stern_marks(token.size),
    )


def squadron_top(base: Outline) -> BaseTop:
    """Give the dial on a squadron's base."""
    dial = disc(max(2 * base.radius - SQUADRON_LIP, base.radius))
    return BaseTop(outline=base, rim=dial, height=SQUADRON_HEIGHT[0], height_error=SQUADRON_HEIGHT[1])


def _stern_marks(size: complex) -> tuple[complex, ...]:
    name, row = (
        float(np.interp(size.real, TOKEN_WIDTHS, each)) - size.imag / 2 for each in (NAME_INSETS, END_INSETS[0])
    )
    plate = [complex(side * reach, name) for reach in NAME_REACH for side in (1, -1)]
    return (*plate, *(complex(-reach, row) for reach in ANTI_SQUADRON_BOX))


def _box_and_dot(size: complex, dot: complex) -> tuple[Segment, complex]:
    if dot.real:
        outward = complex(math.copysign(1, dot.real))
        edge = outward * size.real / 2 + 1j * dot.imag
    else:
        outward = 1j * math.copysign(1, dot.imag)
        edge = outward * size.imag / 2
    insets = SIDE_INSETS if dot.real else END_INSETS
    middle, usual = (edge - outward * float(np.interp(size.real, TOKEN_WIDTHS, each)) for each in insets)
    half = 1j * outward * BOX_LENGTH / 2
    return (middle - half, middle + half), usual if abs(usual - dot) < DOT_REACH else dot
