"""The evidence for a clearance: the two points that decide it."""

from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Bounds, Floats, Points, from_xy, to_xy
from searoom.geometry.pose import Pose, Poses

#: Sides to a quarter circle when finding a depth. The depth falls short by under 0.01% of the discs' radii.
DEPTH_SIDES = 64


class Separation(NamedTuple):
    """Moving the first outline by `on_second - on_first` brings the two just into contact.

    `gap` is the length of that move: the distance between them, or minus the depth of their overlap.
    """

    gap: float
    on_first: complex
    on_second: complex


def separations(a: Outline, at_a: Poses, b: Outline, at_b: Poses) -> list[Separation]:
    """Give the separation of `a` at each of N poses from `b` at one pose, or at each of N."""
    gaps = clearances(a, at_a, Layout([b], at_b[None]), np.inf)[0]
    pairs = zip(at_a, list(at_b) * (len(at_a) // len(at_b)), gaps.tolist(), strict=True)
    return [
        _overlap(a, p, b, q, gap) if gap < -TOUCH else Separation(gap, *_nearest(a, p, b, q)) for p, q, gap in pairs
    ]


def separation(a: Outline, at_a: Pose, b: Outline, at_b: Pose) -> Separation:
    """Give the separation of one pair.

    >>> from searoom.geometry.outline import disc
    >>> separation(disc(2), Pose(0j), disc(2), Pose(5 + 0j))
    Separation(gap=3.0, on_first=(1+0j), on_second=(4+0j))
    """
    return separations(a, at_a.array, b, at_b.array)[0]


def edge_separation(outline: Outline, pose: Pose, bounds: Bounds) -> Separation:
    """Measure from the outline to the edge of a table that it is nearest to or furthest over."""
    rim = [(pose.place(p), 0.0) for p in outline.ring] + [(pose.place(d.centre), d.radius) for d in outline.discs]
    found = []
    for p, radius in rim:
        near, far = p - bounds.low, bounds.high - p
        for inside, outward in ((near.real, -1), (near.imag, -1j), (far.real, 1), (far.imag, 1j)):
            found.append(Separation(inside - radius, p + radius * outward, p + inside * outward))
    return min(found, key=lambda s: s.gap)


def _cores(outline: Outline, pose: Pose) -> tuple[NDArray[np.object_], Floats]:
    """Give shapes and radii such that the outline is everything within each radius of its shape."""
    points = to_xy(pose.place(np.array([*outline.ring, *(d.centre for d in outline.discs)])))
    corners = len(outline.ring)
    centres = np.asarray(shapely.points(points[corners:]))
    cores = np.append(centres, [shapely.polygons(points[:corners])] if corners else [])
    return cores, np.array([d.radius for d in outline.discs] + ([0.0] if corners else []))


def _nearest(a: Outline, at_a: Pose, b: Outline, at_b: Pose) -> tuple[complex, complex]:
    (ours, our_radii), (theirs, their_radii) = _cores(a, at_a), _cores(b, at_b)
    lines = shapely.shortest_line(ours[:, None], theirs)
    ends = from_xy(shapely.get_coordinates(lines)).reshape(len(ours), len(theirs), 2)
    spans = ends[..., 1] - ends[..., 0]
    i, j = np.unravel_index((np.abs(spans) - our_radii[:, None] - their_radii).argmin(), spans.shape)
    toward = spans[i, j] / (abs(spans[i, j]) or 1)
    return complex(ends[i, j, 0] + our_radii[i] * toward), complex(ends[i, j, 1] - their_radii[j] * toward)


def _convex_cores(outline: Outline, pose: Pose) -> list[tuple[Points, float]]:
    rings = [(pose.place(np.array(part.ring)), 0.0) for part in outline.parts if outline.ring]
    return rings + [(np.array([pose.place(d.centre)]), d.radius) for d in outline.discs]


def _overlap(a: Outline, at_a: Pose, b: Outline, at_b: Pose, deepest_part: float) -> Separation:
    """Give the shortest move that frees `a`: to the edge of the set of all moves that leave it overlapping."""
    pairs = [(p, q, r + s) for (p, r), (q, s) in product(_convex_cores(a, at_a), _convex_cores(b, at_b))]
    differences = [(q[:, None] - p).ravel() for p, q, _ in pairs]
    groups = np.repeat(np.arange(len(pairs)), [len(d) for d in differences])
    # Lines are far quicker to make than sets of points. Each point comes twice, as a line needs two.
    lines = shapely.linestrings(to_xy(np.concatenate(differences).repeat(2)), indices=groups.repeat(2))
    hulls = shapely.convex_hull(lines)
    radii, origin = np.array([r for *_, r in pairs]), shapely.Point(0, 0)
    # Few of the sets bear on it, so each is added only when the best move so far ends inside it.
    blocked: shapely.Geometry = shapely.Polygon()
    way, added = 0j, np.zeros(len(pairs), bool)
    while (entered := ~added & (shapely.distance(hulls, shapely.points(way.real, way.imag)) <= radii + TOUCH)).any():
        added |= entered
        grown = shapely.buffer(np.asarray(hulls)[entered], radii[entered], quad_segs=DEPTH_SIDES)
        blocked = shapely.union_all([blocked, *grown])
        way = complex(from_xy(shapely.get_coordinates(shapely.shortest_line(shapely.boundary(blocked), origin)))[0])
    if not shapely.intersects_xy(blocked, 0, 0):
        way = -way  # so shallow that it falls between a disc and the polygon inside it
        depth = -deepest_part
    else:
        depth = max(abs(way), -deepest_part)
    way *= depth / (abs(way) or 1)
    contact = _nearest(a, at_a.shifted(way), b, at_b)[1]
    return Separation(-depth, contact - way, contact)
