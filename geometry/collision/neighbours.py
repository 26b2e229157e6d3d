"""Finding the near pairs among many outlines, in time that grows with their number and not its square."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Points, to_xy
from searoom.geometry.pose import Poses

Pair = tuple[int, int]

_OUTWARD = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])


def neighbours(outlines: Sequence[Outline], poses: Poses, reaches: Sequence[float]) -> Iterator[list[Pair]]:
    """Give every pair of indices, lower first, whose outlines are within the sum of their reaches,
    and some that are not.

    They come in batches that double in size, so that a caller can stop early at a heap of pieces.
    """
    corners = np.array([_box(outline) for outline in outlines]).reshape(-1, 4)
    corners = corners + (np.array(reaches)[:, None] + TOUCH) * _OUTWARD
    boxes = np.asarray(shapely.polygons(to_xy(poses[:, None].place(corners))))
    tree, start = shapely.STRtree(boxes), 0
    while start < len(boxes):
        ours, theirs = tree.query(boxes[start : 2 * start + 8], predicate="intersects")
        yield sorted((i, j) for i, j in zip((ours + start).tolist(), theirs.tolist(), strict=True) if i < j)
        start = 2 * start + 8


def pair_gaps(outlines: Sequence[Outline], poses: Poses, pairs: Sequence[Pair]) -> Iterator[tuple[Pair, float]]:
    """Give the clearance of each pair that touches or overlaps; infinite, or a true clearance, for the rest."""
    alike: dict[tuple[Outline, Outline], list[Pair]] = defaultdict(list)
    for i, j in pairs:
        alike[outlines[i], outlines[j]].append((i, j))
    for (a, b), group in alike.items():
        ours, theirs = np.array(group).T
        gaps = clearances(a, poses[ours], Layout([b], poses[theirs][None]))[0]
        yield from zip(group, gaps.tolist(), strict=True)


@lru_cache(maxsize=1024)
def _box(outline: Outline) -> Points:
    rim = to_xy([*outline.ring, *(d.centre + d.radius * way for d in outline.discs for way in (1 + 1j, -1 - 1j))])
    (left, back), (right, front) = rim.min(axis=0), rim.max(axis=0)
    return np.array([right + 1j * front, left + 1j * front, left + 1j * back, right + 1j * back])
