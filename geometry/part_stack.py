"""The convex parts of many outlines, side by side in arrays, so that NumPy can work on all of them at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.convex import Ring, edges
from searoom.geometry.outline import Outline
from searoom.geometry.plane import Flags, Floats, Indices, Points, read_only, stretched, unit_vectors


class PartStack(NamedTuple):
    """P convex parts, a column each. A part of under V corners repeats its last corner and its last edge."""

    #: These have shape (V, P), with a row for each corner and the edge that leaves it.
    corners: Points
    middles: Points
    half_lengths: Floats
    #: A factor turns its edge to lie along x, with its outside toward +y.
    factors: Points
    #: An edge is on the outline's rim, or else is a cut between two parts.
    on_rim: Flags
    #: The rest have shape (P,). A lone disc is one corner with a `radius`, and a polygon has a radius of 0.
    corner_counts: Indices
    radius: Floats
    #: A circle around each part, its discs included.
    centre: Points
    reach: Floats
    #: The index of each part's outline.
    owner: Indices

    def only(self, kept: Indices) -> PartStack:
        """Pick some of the parts."""
        return PartStack._make(values.take(kept, axis=-1) for values in self)

    def stretched(self, by: Points) -> PartStack:
        """Stretch each part, or of one part in many ways. `centre` and `reach` are left as they were."""
        along, growth = unit_vectors(stretched(-self.factors.conj(), by))
        corners, middles = stretched(self.corners, by), stretched(self.middles, by)
        half_lengths = self.half_lengths * growth
        return self._replace(
            corners=corners,
            middles=middles,
            half_lengths=half_lengths,
            factors=-along.conj(),
            radius=self.radius * by.real,
        )


def pad_rings(rings: Sequence[Ring], rows: int = 4) -> Points:
    """Make a column of each ring, with at least `rows` rows, by repeating its last corner."""
    rows = max([rows, *map(len, rings)])
    return np.array([[ring[min(i, len(ring) - 1)] for ring in rings] for i in range(rows)], complex)


def rows_needed(outlines: Sequence[Outline]) -> int:
    """Give V for a stack of these outlines."""
    return max([4, *(len(part.ring) for outline in outlines for part in outline.parts)])


@lru_cache(maxsize=256)
def stack_parts(outlines: tuple[Outline, ...]) -> PartStack:
    """Stack the parts of one or more outlines, in order."""
    rows = rows_needed(outlines)
    stacks = [stack_outline(outline, rows) for outline in outlines]
    joined = PartStack._make(read_only(np.concatenate(field, axis=-1)) for field in zip(*stacks, strict=True))
    return joined._replace(owner=read_only(np.repeat(np.arange(len(stacks)), [len(s.owner) for s in stacks])))


@lru_cache(maxsize=4096)
def stack_outline(outline: Outline, rows: int) -> PartStack:
    """Stack the parts of one outline, with V = `rows`."""
    rings = [part.ring for part in outline.parts]
    starts, ends = pad_rings(rings, rows), pad_rings([ring[1:] + ring[:1] for ring in rings], rows)
    along, lengths = unit_vectors(ends - starts)
    if not outline.ring:
        along = np.resize([1, 1j, -1, -1j], along.shape)  # a lone disc's centre is a square of no size
    rim = set(edges(outline.ring))
    on_rim = [edge in rim for edge in zip(starts.ravel().tolist(), ends.ravel().tolist(), strict=True)]
    centre = np.array([sum(ring) / len(ring) for ring in rings], complex)
    reach = np.abs(starts - centre).max(axis=0)
    # All of an outline's discs go with its first part.
    reach[0] = max([reach[0], *(abs(disc.centre - centre[0]) + disc.radius for disc in outline.discs)])
    stack = PartStack(
        corners=starts,
        middles=(starts + ends) / 2,
        half_lengths=lengths / 2,
        factors=-along.conj(),
        on_rim=np.reshape(on_rim, starts.shape),
        corner_counts=np.array([len(ring) for ring in rings]),
        radius=np.full(len(rings), 0.0 if outline.ring else outline.discs[0].radius, float),
        centre=centre,
        reach=reach,
        owner=np.zeros(len(rings), np.intp),
    )
    return PartStack._make(map(read_only, stack))
