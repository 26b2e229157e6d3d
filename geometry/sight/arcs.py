"""Firing arcs, and range to the part of a target that is in one. The last axis of every array runs over N cases."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from searoom.geometry.plane import TOUCH, Flags, Floats, Points, to_xy, unit_vectors
from searoom.geometry.pose import Poses
from searoom.geometry.segments import nearest_on_chain, squared_distances_to_chain

#: Cases measured at once: few enough that the arrays stay in the cache.
BATCH = 400


class Arc(NamedTuple):
    """A convex region, unbounded or not: all that is inside each of L lines. Arrays have shape (L, N) or (L, 1)."""

    factor: Points
    offset: Floats

    @classmethod
    def left_of(cls, lines: Sequence[tuple[complex, complex]], widened: float = 0) -> Arc:
        """Give the region to the left of each line, which is given as a point and a direction."""
        points, directions = np.array(lines, complex).T[..., None]
        factor = unit_vectors(directions)[0].conj()
        return cls(factor, widened - (points * factor).imag)

    def insides(self, points: Points) -> Floats:
        """Find how far inside each line each of (V, N) points is, with shape (L, V, N)."""
        return (points * self.factor[:, None]).imag + self.offset[:, None]

    def placed(self, poses: Poses) -> Arc:
        """Take the arc from the frames of N poses to the one that they stand in."""
        factor = self.factor * poses.turn.conj()
        return Arc(factor, self.offset - (poses.at * factor).imag)

    def polygon(self, reach: float) -> shapely.Geometry:
        """Give, for drawing, the first arc, out to at least `reach` from the origin."""
        far = 2 * (reach + np.abs(self.offset[:, :1]))
        halves = (far * np.array([-1, 1, 1 + 1j, -1 + 1j]) - 1j * self.offset[:, :1]) * self.factor[:, :1].conj()
        return shapely.intersection_all(shapely.polygons(to_xy(halves)))


class Range(NamedTuple):
    """The shortest line to the part of a target that is in an arc. `distance` is infinite where no part is."""

    distance: Floats
    source: Points
    target: Points


def stretch_inside(starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Give the fractions between which segments are inside all of L lines; the first exceeds the
    second if they never are.

    `starts` and `ends` say how far inside each line (axis 0) the segments' ends are.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        crossing = starts / np.abs(ends - starts)
    ends_outside = ends < 0
    enter = np.maximum.reduce(np.where(starts < 0, np.where(ends_outside, np.inf, -crossing), 0))
    leave = np.minimum.reduce(np.where(ends_outside, crossing, 1))
    return enter, leave


def range_in_arc(
    source: Points, arc: Arc, target: Points, second_best: Flags | None = None, facing: bool = False
) -> Range:
    """Measure range from a chain of (S, N) points to the part of a polygon that is in `arc`, its boundary included.

    `source` is the edge of the firer that lies in the arc. `target` is a closed ring of (V + 1, N) points, outside
    the firer. Edges flagged in `second_best`, of shape (V, N), lose a tie. With `facing`, the ring must be
    anticlockwise, and its edges that face away from all of the source are not measured, as none can be the nearest.
    """
    count = target.shape[1]
    if count > BATCH:
        parts = [slice(start, start + BATCH) for start in range(0, count, BATCH)]
        given = (source, arc.factor, arc.offset, target, np.False_ if second_best is None else second_best)
        whole: list[Any] = [np.broadcast_to(array, (*array.shape[:-1], count)) for array in given]
        batches = ([array[..., part] for array in whole] for part in parts)
        found = [range_in_arc(s, Arc(f, o), t, ties, facing) for s, f, o, t, ties in batches]
        return Range._make(map(np.concatenate, zip(*found, strict=True)))
    insides = arc.insides(target) + TOUCH
    outside = insides < 0
    spans = target[1:] - target[:-1]
    # Only the edges that may reach into the arc are measured. A ring of one point keeps its first.
    reaching = ~np.logical_or.reduce(outside[:, :-1] & outside[:, 1:])
    reaching[1:] &= spans[1:] != 0
    edges = reaching.ravel().nonzero()[0]
    starts, (along, lengths) = target.take(edges), unit_vectors(spans.take(edges))
    # In each edge's frame it lies on the real axis.
    corners = (source.take(edges % source.shape[1], axis=1) - starts) * along.conj()
    if facing:
        (kept,) = ((np.minimum.reduce(corners.imag) < TOUCH) | (lengths == 0)).nonzero()
        edges, starts, along, lengths = edges[kept], starts[kept], along[kept], lengths[kept]
        corners = corners.take(kept, axis=1)
    insides = insides.reshape(len(insides), -1)
    enter, leave = stretch_inside(insides.take(edges, axis=1), insides.take(edges + count, axis=1))
    stretch = np.array((enter, leave)) * lengths

    # Segments that do not cross are nearest at an end of one of them.
    feet = np.maximum(corners.real, stretch[0])
    feet = np.minimum(feet, stretch[1])
    squares = np.concatenate(
        ((corners.real - feet) ** 2 + corners.imag**2, squared_distances_to_chain(corners, stretch))
    )
    best = squares.argmin(axis=0), np.arange(len(edges))
    distances, points = np.full(spans.shape, np.inf), np.zeros(spans.shape, complex)
    shortest: Floats = np.sqrt(squares[best])
    distances.put(edges, np.where(enter > leave, np.inf, shortest))
    points.put(edges, starts + along * np.concatenate((feet, stretch))[best])
    nearest = (distances if second_best is None else distances + TOUCH * second_best).argmin(axis=0), np.arange(count)
    return Range(distances[nearest], nearest_on_chain(source, points[nearest]), points[nearest])


def disc_range_in_arc(source: Points, arc: Arc, centre: Points, radius: Floats) -> Range:
    """Do as `range_in_arc` does, for a disc: use its nearest point, or else where its rim meets a line of the arc."""
    facing = centre + radius * unit_vectors(nearest_on_chain(source, centre) - centre)[0]
    inside = arc.insides(centre[None])[:, 0]
    across = np.clip(inside, -radius, radius)
    half_chord = np.sqrt(radius**2 - across**2)
    rim = centre + (np.array((half_chord, -half_chord)) - 1j * across) * arc.factor.conj()
    points = np.concatenate((facing[None], *rim))
    squares = squared_distances_to_chain(source, points)
    distances = np.where(arc.insides(points).min(axis=0) >= -TOUCH, np.sqrt(squares), np.inf)
    best = distances.argmin(axis=0), np.arange(len(centre))
    return Range(distances[best], nearest_on_chain(source, points[best]), points[best])


def deepest_in_arc(arc: Arc, ring: Points) -> tuple[float, complex]:
    """Find, for one closed ring, how far its edge gets inside the arc, or minus how far short it stays, and where.

    Outside, that understates the distance if the arc's apex is the nearest part of it.
    """
    insides = arc.insides(ring[:, None])[..., 0]
    # Along an edge, the least of the lines' insides peaks at an end, or where two of them are equal.
    lead = insides[:, None] - insides
    with np.errstate(divide="ignore", invalid="ignore"):
        equal = np.clip(np.nan_to_num(lead[..., :-1] / -np.diff(lead)), 0, 1)
    points = (ring[:-1] + equal * np.diff(ring)).ravel()
    depths = arc.insides(points[:, None]).min(axis=0)[:, 0]
    return float(depths.max()), complex(points[depths.argmax()])
