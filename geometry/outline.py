"""The footprint of a piece, in its own frame."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.convex import Ring, anticlockwise, convex_parts
from searoom.geometry.plane import TOUCH, Floats, Points, from_xy, read_only, to_xy
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.segments import squared_distances_to_chain


class Disc(NamedTuple):
    centre: complex
    radius: float


class Part(NamedTuple):
    """A convex ring, and any discs that go with it."""

    ring: Ring
    discs: tuple[Disc, ...]


@dataclass(frozen=True)
class Outline:
    """A simple anticlockwise polygon, concave or not, joined with true discs. A lone disc has an empty ring."""

    ring: Ring
    discs: tuple[Disc, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.ring, self.discs))

    @cached_property
    def corners(self) -> Points:
        return read_only(np.array(self.ring, complex))

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        rings = convex_parts(self.ring) if self.ring else [(self.discs[0].centre,)]
        return tuple(Part(ring, () if i else self.discs) for i, ring in enumerate(rings))

    @cached_property
    def radius(self) -> float:
        """Find how far the outline reaches from its origin."""
        return max([abs(p) for p in self.ring] + [abs(d.centre) + d.radius for d in self.discs])

    @cached_property
    def polygon(self) -> shapely.Geometry:
        """This is for drawing only: its discs are polygons, which fall short by up to 0.2% of the radius."""
        discs = [shapely.Point(d.centre.real, d.centre.imag).buffer(d.radius) for d in self.discs]
        return shapely.union_all([self._ring_polygon, *discs])

    def drawn_at(self, pose: Pose) -> shapely.Geometry:
        return place_shape(self.polygon, pose)

    def gaps_to(self, pose: Pose, points: Points) -> Floats:
        """Measure from the outline to each of a row of points. Inside its ring or a disc, give minus the depth.

        >>> rectangle(4, 2).gaps_to(Pose(0j), np.array([5 + 5j, 1.5])).tolist()
        [5.0, -0.5]
        """
        local = pose.local(points)
        gaps = [np.abs(local - centre) - radius for centre, radius in self.discs]
        if self.ring:
            chain = np.append(self.corners, self.ring[0])[:, None]
            from_rim = np.sqrt(squared_distances_to_chain(chain, local[None])[0])
            inside = shapely.contains_xy(self._ring_polygon, local.real, local.imag)
            gaps.append(np.where(inside, -from_rim, from_rim))
        return np.asarray(np.minimum.reduce(gaps))

    @cached_property
    def _ring_polygon(self) -> shapely.Polygon:
        return shapely.Polygon(to_xy(self.corners))

    def polygons(self, poses: Poses) -> list[shapely.Polygon]:
        """Give the ring, without the discs, at each pose."""
        return list(np.asarray(shapely.polygons(to_xy(poses.ravel()[:, None].place(self.corners)))))


def place_shape(shape: shapely.Geometry, pose: Pose) -> shapely.Geometry:
    """Take a Shapely shape from a piece's frame to the table's."""
    return shapely.transform(shape, lambda xy: to_xy(pose.place(from_xy(xy))))


@lru_cache(maxsize=256)
def rectangle(width: float, length: float) -> Outline:
    """Make a rectangle centred on its origin. The corners run front right, front left, rear left, rear right."""
    x, y = width / 2, length / 2
    return Outline((complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y)))


@lru_cache(maxsize=256)
def disc(diameter: float) -> Outline:
    return Outline((), (Disc(0j, diameter / 2),))


def polygon(points: Iterable[complex]) -> Outline:
    """Give the outline through `points`, in either direction, closed or not.

    Raises ValueError if it bounds no one area.
    """
    return _polygon(tuple(points))


@lru_cache(maxsize=256)
def _polygon(given: tuple[complex, ...]) -> Outline:
    ring = tuple(p for i, p in enumerate(given) if abs(p - given[i - 1]) > TOUCH)
    if len(ring) < 3:
        raise ValueError("an outline needs at least three different points")
    if not shapely.Polygon(to_xy(ring)).is_valid:
        raise ValueError("the outline crosses itself or has no area; list its points in order around the edge")
    return Outline(anticlockwise(ring))
