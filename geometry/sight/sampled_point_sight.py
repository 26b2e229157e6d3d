"""What lies across the lines from a point to a target, and whether it hides the target, on N samples at once.

A target is given as its convex parts: anticlockwise open rings of shape (V, N), on the table.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.plane import Flags, Floats, Points, stretched, to_xy, unit_vectors
from searoom.geometry.pose import Poses
from searoom.geometry.sight.fields import Fields
from searoom.geometry.sight.visibility import Sight, blockers_near

#: Half the length, in millimetres, of the edge that stands for an eye.
_PUPIL = 1e-3


def across_lines(eyes: Points, target: Sequence[Points], layout: Layout) -> Flags:
    """Say whether each of M pieces lies across some line from the eye to the target, with shape (M, N)."""
    covers = _covers(layout)
    across = np.zeros((len(layout), len(eyes)), bool)
    for ring in target:
        lines = shapely.convex_hull(shapely.linestrings(to_xy(np.vstack([eyes, ring]).T)))
        across |= _meet(covers, lines)
    return across


def under_eye(eyes: Points, layout: Layout) -> Flags:
    """Say whether the eye is over each of M pieces, with shape (M, N)."""
    return _meet(_covers(layout), shapely.points(to_xy(eyes)))


def hidden(eyes: Points, target: Sequence[Points], layout: Layout, blocking: Flags) -> Flags:
    """Say whether every line to the target crosses a piece that is flagged in `blocking`, which has shape (M, N)."""
    skipped = np.where(blocking, -1, np.arange(len(layout))[:, None])
    (left,) = blocking.any(axis=0).nonzero()
    for ring in target:
        if not len(left):
            break
        corners = ring[:, left] - eyes[left]
        toward = unit_vectors(corners.mean(axis=0))[0]
        angles = np.angle(corners * toward.conj())
        # The eye faces midway between the outermost corners, so that all of them are in front of it.
        frames = Poses(eyes[left], -1j * toward * np.exp(0.5j * (angles.min(axis=0) + angles.max(axis=0))))
        seen, half = frames.local(ring[:, left]), np.full(len(left), _PUPIL)
        blockers = blockers_near(layout, frames, half, seen, skipped[:, left], left, 0)
        wide_open = Fields(half, np.full(len(left), np.exp(1e-4j)), np.full(len(left), np.inf))
        left = left[Sight(wide_open, seen, blockers).blocked]
    return np.bincount(left, minlength=len(eyes)) > 0


def _covers(layout: Layout) -> list[tuple[NDArray[np.object_], Floats | float]]:
    """Give each piece on each sample as a polygon and 0, or as the centre and the radius of a disc."""
    covers: list[tuple[NDArray[np.object_], Floats | float]] = []
    for i, outline in enumerate(layout.outlines):
        poses, by = layout.poses[i], layout.stretches.get(outline, np.array([1 + 1j]))
        if outline.ring:
            corners = poses.place(stretched(outline.corners[:, None], by))
            covers.append((np.asarray(shapely.polygons(to_xy(corners.T))), 0.0))
        else:
            covers.append((np.asarray(shapely.points(to_xy(poses.at))), outline.radius * by.real))
    return covers


def _meet(covers: Sequence[tuple[NDArray[np.object_], Floats | float]], shapes: Any) -> Flags:
    return np.array([shapely.distance(cover, shapes) <= radius for cover, radius in covers], bool)
