"""The signed distance between convex parts, for many pairs at once. `clearance` chooses the pairs.

It is the least distance from a corner or disc of either part to an edge or disc of the other.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from searoom.geometry.outline import Disc, Outline
from searoom.geometry.part_stack import rows_needed, stack_outline
from searoom.geometry.plane import Floats, Indices, Points, stretched, unit_vectors
from searoom.geometry.pose import Poses


@dataclass(frozen=True)
class PackedParts:
    """A `PartStack` and D discs for each part, packed into two arrays so that a pair needs few look-ups."""

    corners: int
    #: V corners, D disc centres, then for each edge the factor and the offset that take a point to the edge's
    #: frame: real along the edge from its middle, imaginary outward.
    points: Points
    #: V half lengths of edges, then V + D radii, then V + D flags for the discs that grow.
    lengths: Floats


@lru_cache(maxsize=256)
def pack_parts(outlines: tuple[Outline, ...]) -> PackedParts:
    """Pack the convex parts of some outlines, a column for each, in order."""
    corner_rows, disc_rows = rows_needed(outlines), max(len(outline.discs) for outline in outlines)
    each = [_pack_outline(outline, corner_rows, disc_rows) for outline in outlines]
    return PackedParts(corner_rows, np.hstack([p.points for p in each]), np.hstack([p.lengths for p in each]))


@lru_cache(maxsize=4096)
def _pack_outline(outline: Outline, corner_rows: int, disc_rows: int) -> PackedParts:
    stack = stack_outline(outline, corner_rows)
    # A disc of no size, on a corner, pads a part that has too few.
    discs = [[*part.discs, *[Disc(part.ring[0], 0.0)] * disc_rows][:disc_rows] for part in outline.parts]
    centres = np.array([[disc.centre for disc in column] for column in discs], complex).T
    radii = np.vstack([np.zeros(stack.corners.shape), np.array([[d.radius for d in column] for column in discs]).T])
    points = np.vstack([stack.corners, centres, stack.factors, -stack.factors * stack.middles])
    return PackedParts(corner_rows, points, np.vstack([stack.half_lengths, radii, (radii > 0) & bool(outline.ring)]))


def part_gaps(
    stack: PackedParts, own: int, rows: Indices, seen: Poses, disc_growth: Floats | None, stretch: Points | None
) -> Floats:
    """Give signed distances from the part in column `own` to the parts `rows`, which stand at `seen` in its frame.

    `stretch` has a row for those parts, and then a row for this one.
    """
    n, v = len(rows), stack.corners
    k = len(stack.points) - 2 * v
    # Both directions at once: the first n columns measure their points from our edges, the rest ours from theirs.
    ours = np.full(n, own)
    back = seen.turn.conj()
    whose_points, whose_edges = np.concatenate((rows, ours)), np.concatenate((ours, rows))
    points = stack.points[:k].take(whose_points, axis=1)
    frames, halves = stack.points[k:].take(whose_edges, axis=1), stack.lengths[:v].take(whose_edges, axis=1)
    own_discs = stack.points[v:k, own, None]
    if stretch is not None:
        points, own_discs = stretched(points, stretch.ravel()), stretched(own_discs, stretch[1])
        frames, halves = _stretched_edges(frames, halves, stretch[::-1].ravel())
    points *= np.concatenate((seen.turn, back))
    points += np.concatenate((seen.at, -seen.at * back))
    radii = stack.lengths[v : v + k].take(whose_points, axis=1)
    if stretch is not None:
        # Only a lone disc is stretched: one that is joined to a polygon has its own growth.
        radii *= np.where(stack.lengths[v + k :].take(whose_points, axis=1), 1, stretch.ravel().real)
    if disc_growth is not None:
        radii += stack.lengths[v + k :].take(whose_points, axis=1) * np.concatenate((disc_growth, disc_growth))
    local = points * frames[:v, None]
    local += frames[v:, None]

    out = local.imag.copy()
    past = np.abs(local.real)
    past -= halves[:, None]
    np.maximum(past, 0, out=past)
    depth = np.maximum.reduce(out)
    axis = np.maximum.reduce(np.minimum.reduce(out[:, :v], axis=1))
    past *= past
    out *= out
    past += out
    # Inside a polygon too, the nearest edge is the one that counts; `depth` gives the sign.
    nearest = np.copysign(np.sqrt(np.minimum.reduce(past)), depth)
    nearest -= radii
    nearest = np.minimum.reduce(nearest)
    gap: Floats = np.minimum(nearest[:n], nearest[n:])
    # Polygons can cross with no corner inside; then no edge separates them, and the best one gives the depth.
    axis = np.maximum(axis[:n], axis[n:])
    np.minimum(gap, axis, out=gap, where=axis < 0)
    if k > v:
        discs = np.abs(points[v:, :n] - own_discs[:, None])
        discs -= radii[v:, :n]
        discs -= radii[v:, None, n:]
        np.minimum(gap, np.minimum.reduce(discs.reshape(-1, n)), out=gap)
    return gap


def _stretched_edges(frames: Points, halves: Floats, by: Points) -> tuple[Points, Floats]:
    """Stretch edges that are packed as in `PackedParts`."""
    backward, offsets = -frames[: len(halves)].conj(), frames[len(halves) :]
    along, growth = unit_vectors(stretched(backward, by))
    middles = stretched(offsets * backward, by)
    return np.concatenate((-along.conj(), along.conj() * middles)), halves * growth
