"""A box around an outline and a box inside it. Between them they settle most questions of overlap, cheaply."""

from functools import lru_cache

import numpy as np

from searoom.geometry.outline import Outline, rectangle
from searoom.geometry.plane import Flags, Floats, Indices, read_only
from searoom.geometry.pose import Poses

#: Millimetres by which boxes must be apart, or must overlap, to settle it. This is far above the tolerance.
_PLAINLY = 1e-3
#: Half the size of a box that overlaps nothing.
_NO_BOX = -1e9


def boxes_meet(ours: Outline, others: tuple[Outline, ...], other: Indices, seen: Poses) -> Flags:
    """Say, for N pairs, whether the outer boxes meet and whether the inner boxes overlap, with shape (2, N).

    Each pair is `ours` and one of `others`, which stands at `seen` in our frame.
    """
    fixed, by_cosine, by_sine = _reaches(ours, others).take(other, axis=-1)
    reach = by_cosine * np.abs(seen.turn.real)
    reach += by_sine * np.abs(seen.turn.imag)
    reach += fixed
    back = seen.at * seen.turn.conj()
    apart = np.abs(np.array((seen.at.real, seen.at.imag, back.real, back.imag)))
    meet: Flags = np.logical_and.reduce(apart < reach, axis=1)
    return meet


@lru_cache(maxsize=256)
def _reaches(ours: Outline, others: tuple[Outline, ...]) -> Floats:
    """Give how far apart two boxes' centres can be, along each of their four axes, and the boxes still meet.

    That is a constant, plus multiples of the cosine and the sine of the angle between them: shape (3, 2, 4, others).
    """
    return read_only(np.stack([_pair_reaches(ours, other) for other in others], axis=-1))


@lru_cache(maxsize=4096)
def _pair_reaches(ours: Outline, other: Outline) -> Floats:
    boxes = zip(_half_sizes(ours), _half_sizes(other), strict=True)
    terms = [[(x, y, u, v), (u, v, x, y), (v, u, y, x)] for (x, y), (u, v) in boxes]
    return np.array(terms).swapaxes(0, 1)


def _half_sizes(outline: Outline) -> list[tuple[float, float]]:
    """Give the outer and the inner box, both centred on the origin. Only a rectangle has an inner one."""
    rim = [*((corner, 0.0) for corner in outline.ring), *outline.discs]
    outer = max(abs(at.real) + radius for at, radius in rim), max(abs(at.imag) + radius for at, radius in rim)
    x, y = (abs(outline.ring[0].real), abs(outline.ring[0].imag)) if outline.ring else (0, 0)
    is_box = len(outline.ring) == 4 and set(outline.ring) == set(rectangle(2 * x, 2 * y).ring)
    inner = (x - _PLAINLY, y - _PLAINLY) if is_box and min(x, y) > _PLAINLY else (_NO_BOX, _NO_BOX)
    return [(outer[0] + _PLAINLY, outer[1] + _PLAINLY), inner]
