"""The tolerance, and the array types that all geometry shares."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

#: Millimetres. Shapes nearer than this touch, and touching is not overlapping.
TOUCH = 1e-6

type Points = NDArray[np.complex128]
type Floats = NDArray[np.float64]
type Flags = NDArray[np.bool_]
type Indices = NDArray[np.intp]


class Bounds(NamedTuple):
    """The edges of a table, by its bottom-left and top-right corners."""

    low: complex
    high: complex


def to_xy(points: ArrayLike) -> Floats:
    """Give points as Shapely takes them, with x and y on a new last axis."""
    return np.array(points, np.complex128, order="C")[..., None].view(np.float64)


def from_xy(xy: ArrayLike) -> Points:
    """Make points from pairs of x and y on the last axis."""
    pairs = np.asarray(xy, dtype=np.float64)
    return pairs[..., 0] + 1j * pairs[..., 1]


def unit_vectors(vectors: Points) -> tuple[Points, Floats]:
    """Give directions and lengths. A vector of no length points along +x."""
    lengths = np.abs(vectors)
    empty = lengths == 0
    return (vectors + empty) * (1 / (lengths + empty)), lengths


def read_only[T: np.generic](array: NDArray[T]) -> NDArray[T]:
    """Lock an array that a cache will share."""
    array.flags.writeable = False
    return array


def stretched(points: Points, by: Points) -> Points:
    """Multiply each x by the real part of `by`, and each y by its imaginary part. Arrays broadcast.

    >>> stretched(np.array([1 + 1j]), np.array([2 + 3j])).tolist()
    [(2+3j)]
    """
    return points.real * by.real + 1j * (points.imag * by.imag)
