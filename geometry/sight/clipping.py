"""Cutting many convex rings at once. Rings are anticlockwise and open, with shape (V, N); corners may repeat."""

import numpy as np

from searoom.geometry.plane import Floats, Points


def clip_rings(rings: Points, factor: Points | complex, offset: Floats | float) -> Points:
    """Keep what is inside one line of an `Arc`, with one more corner if any ring is cut.

    A ring outside becomes a point.

    >>> square = np.array([[0], [2], [2 + 2j], [2j]])
    >>> areas(clip_rings(square, 1, -1.5))
    array([1.])
    """
    inside = (rings * factor).imag + offset
    if inside.min(initial=0) >= 0:
        return rings
    corners, count = rings.shape
    slots, case = np.arange(corners + 1)[:, None], np.arange(count)
    # Starting from the corner furthest out, those that stay are one unbroken run, whatever the rounding.
    order = (slots + inside.argmin(axis=0)) % corners * count + case
    left: Points = rings.take(order)
    inside = inside.take(order)
    stays = inside >= 0
    first, last = stays.argmax(axis=0), corners - stays[::-1].argmax(axis=0)
    ends = np.array([first, last, np.maximum(first - 1, 0), np.minimum(last + 1, corners)]) * count + case
    depths, points = inside.take(ends), left.take(ends)
    drop = depths[:2] - depths[2:]
    cuts = points[:2] + (points[2:] - points[:2]) * (depths[:2] / (drop + (drop == 0)))
    np.copyto(left, cuts[0], where=slots < first)
    np.copyto(left, cuts[1], where=slots > last)
    np.copyto(left, left[0], where=depths[0] < 0)
    return left


def areas(rings: Points) -> Floats:
    spokes = rings[1:] - rings[0]
    found: Floats = (spokes[:-1].conj() * spokes[1:]).imag.sum(axis=0) / 2
    return found


def centroids(rings: Points) -> Points:
    spokes = rings[1:] - rings[0]
    weights = np.abs((spokes[:-1].conj() * spokes[1:]).imag) + 1e-300
    found: Points = rings[0] + (weights * (spokes[:-1] + spokes[1:])).sum(axis=0) / (3 * weights.sum(axis=0))
    return found
