"""Range bands. In every game, a distance exactly on a dividing line belongs to the nearer band."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from searoom.geometry.plane import TOUCH, Floats, Indices


def band_indices(distances: Floats | float, ends: Sequence[float] | Sequence[Floats] | Floats) -> Indices:
    """Give the band of each distance, counted from 0, or `len(ends)` for a distance beyond the last band.

    `ends` are where the bands end, nearest first. Each is one length, or an array with a length for each distance.

    >>> band_indices(np.array([0, 100, 100.01, 250]), [100, 200]).tolist()
    [0, 0, 1, 2]
    """
    beyond: list[Any] = [distances > end + TOUCH for end in ends]
    return np.asarray(sum(beyond), np.intp)


def band_name(distance: float, ends: Mapping[str, float]) -> str | None:
    """Name the band that holds a distance, or give None if it is beyond them all.

    >>> band_name(100, {"close": 100, "long": 200}), band_name(201, {"close": 100, "long": 200})
    ('close', None)
    """
    return (*ends, None)[band_indices(distance, list(ends.values()))]
