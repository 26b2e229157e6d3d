"""Finding print that should be on a base, where the photo shows bare card.

A feature that is not found may only be hidden. Bare card in its place shows that the type or the direction is wrong.
"""

from typing import NamedTuple

import numpy as np

from searoom.geometry.fitting import feature_maps as maps
from searoom.geometry.fitting.base_search import PatchReader
from searoom.geometry.fitting.base_top import BaseTop
from searoom.geometry.fitting.perspective import frame_matrix
from searoom.geometry.plane import Floats, Points

#: Pixels to a millimetre.
SCALE = 3
#: How far round its place print is looked for, in millimetres: a line may be well off its figures.
LINE_REACH, MARK_REACH = 2.4, 1.3
#: Card is bare if nothing on it is paler than this share of the way from the card's shade to white.
BARE = 0.28


class Missing(NamedTuple):
    """The shares of some print that have bare card in their place."""

    lines: float
    stern_marks: float
    #: The same for those marks, if the base were the other way round.
    stern_marks_if_turned: float


def missing_print(read: PatchReader, top: BaseTop, to_pixels: Floats) -> Missing:
    """Look for bare card where a matrix from the base's frame puts its lines and the marks of its stern."""
    if not (top.lines and top.stern_marks):
        return Missing(0, 0, 0)
    corners = top.rim.corners
    low, high = complex(corners.real.min(), corners.imag.min()), complex(corners.real.max(), corners.imag.max())
    width, height = round((high - low).real * SCALE), round((high - low).imag * SCALE)
    light, _ = maps.light_and_yellow(read(to_pixels @ frame_matrix(low, 1 / SCALE, 1j / SCALE), (width, height)))
    card, white = np.percentile(light, [30, 98])

    def bare(points: Points, reach: float) -> float:
        steps = np.arange(-round(reach * SCALE), round(reach * SCALE) + 1)
        square = (steps + 1j * steps[:, None]).ravel()
        around = (points[:, None] - low) * SCALE + square[np.abs(square) <= reach * SCALE]
        rows, columns = around.imag.astype(int).clip(0, height - 1), around.real.astype(int).clip(0, width - 1)
        palest = np.percentile(light[rows, columns], 95, axis=1)
        return float((palest - card < BARE * (white - card)).mean())

    along_lines = np.concatenate([np.linspace(start, end, round(abs(end - start) / 3) + 2) for start, end in top.lines])
    marks = np.array(top.stern_marks)
    return Missing(bare(along_lines, LINE_REACH), bare(marks, MARK_REACH), bare(low + high - marks, MARK_REACH))
