"""Distances to straight segments. A chain is a run of them, given by its points along axis 0."""

import numpy as np

from searoom.geometry.plane import Floats, Points, unit_vectors


def following(rings: Points) -> Points:
    """Give the corner after each corner of open rings."""
    return np.concatenate((rings[1:], rings[:1]))


def nearest_on_segments(points: Points, starts: Points, ends: Points) -> Points:
    """Find the point of each segment that is nearest to each point. Arrays broadcast."""
    _, foot, along = _project(points, starts, ends)
    nearest: Points = starts + along * foot
    return nearest


def nearest_on_chain(chain: Points, points: Points) -> Points:
    """Find the point of each chain of (S, N) points that is nearest to each of N points."""
    feet = nearest_on_segments(points, chain[:-1], chain[1:])
    nearest: Points = feet[np.abs(feet - points).argmin(axis=0), np.arange(feet.shape[1])]
    return nearest


def squared_distances_to_chain(chain: Points, points: Points | Floats) -> Floats:
    """Measure from (K, N) points to chains of (S, N) points."""
    local, foot, _ = _project(points, chain[:-1, None], chain[1:, None])
    squares: Floats = ((local.real - foot) ** 2 + local.imag**2).min(axis=0)
    return squares


def gaps_to_rings(starts: Points, ends: Points, rings: Points) -> Floats:
    """Measure from N segments to the edges of open rings of shape (V, N). The gap is 0 where they cross."""
    tips, nexts = np.array([starts, ends])[:, None], following(rings)
    aside = ((np.array([rings, nexts]) - starts) * (ends - starts).conj()).imag
    crossed = (aside.prod(axis=0) < 0) & (((tips - rings) * (nexts - rings).conj()).imag.prod(axis=0) < 0)
    from_corners = np.abs(rings - nearest_on_segments(rings, starts, ends))
    from_tips = np.abs(tips - nearest_on_segments(tips, rings, nexts)).min(axis=0)
    gaps: Floats = np.where(crossed, 0, np.minimum(from_corners, from_tips)).min(axis=0)
    return gaps


def _project(points: Points | Floats, starts: Points, ends: Points) -> tuple[Points, Floats, Points]:
    """Give each point in its segment's frame, how far along the segment is nearest it, and the segment's direction."""
    along, lengths = unit_vectors(ends - starts)
    local = (points - starts) * along.conj()
    return local, np.minimum(np.maximum(local.real, 0), lengths), along
