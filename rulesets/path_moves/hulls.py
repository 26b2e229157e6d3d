"""The shape of a hull, and its quarters: four arcs of 90 degrees about its centre."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.outline import Outline, polygon
from searoom.geometry.plane import TOUCH, Floats, Points, from_xy, to_xy
from searoom.geometry.pose import Poses
from searoom.geometry.sight.arcs import Arc
from searoom.rulesets.core.errors import ScenarioError

#: The middle of each quarter, in the ship's frame.
QUARTERS = {"front": 1j, "right": 1 + 0j, "rear": -1j, "left": -1 + 0j}
MOST_POINTS = 64
#: Millimetres by which a part of a hull keeps back from a line that is not its own.
_SETBACK = 1e-4


@lru_cache(maxsize=256)
def pointed_hull(beam: float, length: float) -> Outline:
    """Give a hull centred on its origin, with a square stern and a bow that tapers over a quarter of its length."""
    x, y = beam / 2, length / 2
    return Outline((complex(0, y), complex(-x, y / 2), complex(-x, -y), complex(x, -y), complex(x, y / 2)))


def check_hull(outline: Outline) -> Outline:
    """Give back an outline from a file, if it can be a hull. Raises ScenarioError."""
    if len(outline.ring) > MOST_POINTS:
        raise ScenarioError(f"a ship's outline has at most {MOST_POINTS} points.", "Leave out the finer details.")
    x, y = outline.corners.real, outline.corners.imag
    if not (x.min() < 0 < x.max() and y.min() < 0 < y.max()):
        raise ScenarioError(
            "a ship's outline goes around its own centre, [0, 0].",
            "Measure each point from there: x to starboard, y toward the bow.",
        )
    return outline


@lru_cache(maxsize=256)
def amidships(outline: Outline) -> tuple[complex, complex]:
    """Give the points of the port and the starboard side that are level with the centre."""
    across = shapely.LineString([(-outline.radius, 0), (outline.radius, 0)])
    port, _, starboard, _ = shapely.bounds(shapely.intersection(outline.polygon, across))
    return complex(port), complex(starboard)


def inside_quarter(name: str, points: Points) -> Floats:
    """Give how far inside a quarter each point of the ship's frame is. Outside, it is at least that far out."""
    seen = points * QUARTERS[name].conjugate()
    room: Floats = (seen.real - np.abs(seen.imag)) / np.sqrt(2)
    return room


def room_aside(outline: Outline, other: Outline, seen: Poses) -> float:
    """Give how far to one side a hull could shift before its centre, when struck, would be in another quarter.

    Both hulls are convex, and the mover goes straight ahead. `seen` is the other's one pose in the mover's frame.
    """
    # Where its centre can be at contact: the forward side of the hull of all differences between corners.
    differences = (outline.corners[:, None] - seen.turn * other.corners).ravel()
    ring = from_xy(shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(to_xy(differences)))))
    forward = (ring[1:] - ring[:-1]).real > TOUCH  # Shapely's hulls run clockwise
    starts, ends = ring[:-1][forward], ring[1:][forward]
    room = np.inf
    for side in (1, -1):
        before, after = starts.imag - side * starts.real, ends.imag - side * ends.real
        crosses = (before < -TOUCH) != (after < -TOUCH)
        share = before[crosses] / (before - after)[crosses]
        x = (starts[crosses] + share * (ends - starts)[crosses]).real
        room = min(room, np.abs(x - seen.at.real).min(initial=np.inf))
    return float(room)


def quarter(name: str, reach: float, widened: float = 0) -> shapely.Geometry:
    """Give a polygon that covers a quarter out to `reach`."""
    return Arc.left_of([(0j, QUARTERS[name] * (-1 - 1j)), (0j, QUARTERS[name] * (1 - 1j))], widened).polygon(reach)


class HullSection(NamedTuple):
    """The part of a hull that is in its front quarter, or the rest."""

    outlines: tuple[Outline, ...]
    #: The stretches of the hull's edge in it that could run into something: going ahead, going astern, and turning.
    edges: tuple[shapely.Geometry, ...]


@lru_cache(maxsize=256)
def hull_section(outline: Outline, front: bool) -> HullSection:
    """Cut a hull along the lines of its front quarter, and give what is in that quarter, or else the rest."""
    wedge = quarter("front", 2 * outline.radius, 0 if front else _SETBACK)
    cut = shapely.intersection if front else shapely.difference
    pieces = [part for part in shapely.get_parts(cut(outline.polygon, wedge)) if part.area > TOUCH]
    starts, ends = outline.corners, np.roll(outline.corners, -1)
    sides = np.asarray(shapely.linestrings(to_xy(np.stack([starts, ends], axis=1))))
    # The ring runs anticlockwise, so an edge that runs to port faces ahead.
    facing = (sides[(ends - starts).real < 0], sides[(ends - starts).real > 0], sides)
    return HullSection(
        tuple(polygon(from_xy(shapely.get_coordinates(part.exterior)).tolist()) for part in pieces),
        tuple(cut(shapely.MultiLineString(list(lines)), wedge) for lines in facing),
    )
