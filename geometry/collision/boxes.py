"""A box around an outline and a box inside it. Between them they settle most questions of overlap, cheaply."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.outline import Disc, Outline, rectangle
from searoom.geometry.plane import Flags, Floats, Indices, Points, read_only
from searoom.geometry.pose import Poses

#: Millimetres by which boxes must be apart, or must overlap, to settle it. This is far above the tolerance.
_PLAINLY = 1e-3
#: Half the size of a box that overlaps nothing.
_NO_BOX = -1e9


class Resizing(NamedTuple):
    """How the outlines of N pairs differ from their usual sizes."""

    #: A row of factors for `stretched` for the others, and then a row for ours.
    stretch: Points
    #: How much to add to the outer boxes all round, between the two of them.
    room: Floats


def boxes_meet(
    ours: Outline, others: tuple[Outline, ...], other: Indices, seen: Poses, resizing: Resizing | None = None
) -> Flags:
    """Say, for N pairs, whether the outer boxes meet and whether the inner boxes overlap, with shape (2, N).

    Each pair is `ours` and one of `others`, which stands at `seen` in our frame.
    """
    fixed, by_cosine, by_sine = (
        _resized_reaches(ours, others, other, resizing) if resizing else _reaches(ours, others).take(other, axis=-1)
    )
    reach = by_cosine * np.abs(seen.turn.real)
    reach += by_sine * np.abs(seen.turn.imag)
    reach += fixed
    back = seen.at * seen.turn.conj()
    apart = np.abs(np.array((seen.at.real, seen.at.imag, back.real, back.imag)))
    meet: Flags = np.logical_and.reduce(apart < reach, axis=1)
    return meet


@lru_cache(maxsize=256)
def centred_parts(outlines: tuple[Outline, ...]) -> tuple[tuple[Outline, ...], Points]:
    """Give each convex part of the outlines as an outline about the middle of its corners' box, and those middles."""
    parts, middles = [], []
    for ring, discs in (part for outline in outlines for part in outline.parts):
        xs, ys = [corner.real for corner in ring], [corner.imag for corner in ring]
        middles.append(middle := complex(min(xs) + max(xs), min(ys) + max(ys)) / 2)
        shifted = tuple(Disc(centre - middle, radius) for centre, radius in discs)
        parts.append(Outline(tuple(corner - middle for corner in ring), shifted))
    return tuple(parts), read_only(np.array(middles))


@lru_cache(maxsize=256)
def _reaches(ours: Outline, others: tuple[Outline, ...]) -> Floats:
    """Give how far apart two boxes' centres can be, along each of their four axes, and the boxes still meet.

    That is a constant, plus multiples of the cosine and the sine of the angle between them: shape (3, 2, 4, others).
    """
    return read_only(np.stack([_pair_reaches(ours, other) for other in others], axis=-1))


@lru_cache(maxsize=4096)
def _pair_reaches(ours: Outline, other: Outline) -> Floats:
    return _terms(zip(_half_sizes(ours), _half_sizes(other), strict=True))


def _resized_reaches(ours: Outline, others: tuple[Outline, ...], other: Indices, resizing: Resizing) -> Floats:
    """Do as `_reaches` does, with a column for each pair."""
    halves = _all_half_sizes((*others, ours)).take(np.array([other, np.full(len(other), -1)]), axis=-1)
    factors = np.array([resizing.stretch.real, resizing.stretch.imag])
    # An outer box never shrinks, as a disc that is joined to a polygon does not.
    halves[0] *= np.maximum(factors, 1)
    halves[0] += resizing.room / 2
    halves[1] *= factors
    return _terms((box[:, 1], box[:, 0]) for box in halves)


def _terms(boxes: Iterable[tuple[Any, Any]]) -> Floats:
    terms = [[(x, y, u, v), (u, v, x, y), (v, u, y, x)] for (x, y), (u, v) in boxes]
    return np.array(terms).swapaxes(0, 1)


@lru_cache(maxsize=256)
def _all_half_sizes(outlines: tuple[Outline, ...]) -> Floats:
    return read_only(np.stack([_half_sizes(outline) for outline in outlines], axis=-1))


def _half_sizes(outline: Outline) -> list[tuple[float, float]]:
    """Give the outer and the inner box, both centred on the origin. Only a rectangle has an inner one."""
    rim = [*((corner, 0.0) for corner in outline.ring), *outline.discs]
    outer = max(abs(at.real) + radius for at, radius in rim), max(abs(at.imag) + radius for at, radius in rim)
    x, y = (abs(outline.ring[0].real), abs(outline.ring[0].imag)) if outline.ring else (0, 0)
    is_box = len(outline.ring) == 4 and set(outline.ring) == set(rectangle(2 * x, 2 * y).ring)
    inner = (x - _PLAINLY, y - _PLAINLY) if is_box and min(x, y) > _PLAINLY else (_NO_BOX, _NO_BOX)
    return [(outer[0] + _PLAINLY, outer[1] + _PLAINLY), inner]
