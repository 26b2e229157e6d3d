"""Searching a photo for a base, to about a millimetre.

Thousands of guesses are scored by how much the photo looks like the base's print where each says that it should. The
best are varied and scored again, on ever finer maps.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from searoom.geometry.fitting import feature_maps as maps
from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.fitting.guesses import HALF_TURN, Guesses, is_backwards
from searoom.geometry.fitting.perspective import homography, project
from searoom.geometry.plane import Floats, Indices, Points, from_xy, to_xy

#: Gives an RGB patch of some width and height, from the matrix that takes its pixels to the photo's.
type PatchReader = Callable[[Floats, tuple[int, int]], NDArray[np.uint8]]

#: A patch has at most this many pixels, and this many to a millimetre.
PATCH_PIXELS, PATCH_SCALE = 110_000, 3.2
#: What a millimetre of line, edge or box counts for, and a dot, and all the plain parts together.
LINE_WEIGHT, EDGE_WEIGHT, BOX_WEIGHT, DOT_WEIGHT, PLAIN_WEIGHT = 1.0, 0.4, 1.6, 6.0, 40.0
#: What a guess loses for each squared standard deviation that it strays, as a share of a perfect score.
STRAY_COST = 0.003
#: What it loses for having the bow where the stroke began.
BACKWARDS_COST = 0.02
#: Each round: how many times its maps are halved, and by how many millimetres it varies the guesses.
ROUNDS = ((3, 2.5), (3, 2.0), (2, 1.5), (2, 1.0), (1, 0.8), (1, 0.5), (0, 0.4), (0, 0.25))
#: How many guesses the first round tries, and how many each later one does.
FIRST_GUESSES, GUESSES = 5000, 1200


@dataclass(frozen=True)
class _Probes:
    """The points of a base at which a guess is scored. Those of one line, edge or dot are one feature."""

    points: Points
    weights: Floats
    feature: Indices
    #: By feature: its first map, and its direction.
    kinds: Indices
    directions: Points

    def maps(self, to_patch: Floats) -> Indices:
        """Give each feature's map under each of some matrices to the patch."""
        x, y = np.moveaxis(to_patch[:, :2, :2] - to_patch[:, :2, 2:] * to_patch[:, 2:, :2] / to_patch[:, 2:, 2:], 1, 0)
        found, ways = np.tile(self.kinds, (len(to_patch), 1)), np.array([self.directions.real, self.directions.imag])
        lines, edges = self.kinds == maps.LINE, self.kinds == maps.EDGE
        found[:, lines] = maps.line_maps((x + 1j * y) @ ways[:, lines])
        # The patch's y runs down, which puts the inside of an edge on its other hand.
        found[:, edges] = maps.edge_maps(-(x + 1j * y) @ ways[:, edges])
        return found


@lru_cache(maxsize=64)
def _probes(top: BaseTop, spacing: float) -> _Probes:
    found: list[tuple[int, complex, Points, float]] = []

    def add(kind: int, segment: Segment, weight: float, aside: float = 0.0) -> None:
        start, span = segment[0], segment[1] - segment[0]
        count, direction = math.ceil(abs(span) / spacing), span / abs(span)
        points = start + span * (np.arange(count) + 0.5) / count + 1j * direction * aside
        found.append((kind, direction, points, weight * abs(span)))

    for line in top.lines:
        add(maps.LINE, line, LINE_WEIGHT)
    for edge in top.edges:
        add(maps.EDGE, edge, EDGE_WEIGHT)
    for box in top.boxes:
        for side in (1, -1):
            add(maps.PALE, box, BOX_WEIGHT / 3, side * (top.box_width / 2 - 0.7))
            add(maps.DARK, box, BOX_WEIGHT / 6, side * (top.box_width / 2 + 0.7))
    found += [(maps.DOT, 1, np.array([dot]), DOT_WEIGHT) for dot in top.dots]
    if top.lines:
        found.append((maps.PLAIN, 1, _plain_points(top, 2 * spacing), PLAIN_WEIGHT))
    kinds, directions, points, weights = zip(*found, strict=True)
    counts = np.array([len(each) for each in points])
    shares = np.repeat(np.array(weights) / counts / sum(weights), counts)
    feature = np.repeat(np.arange(len(found)), counts)
    return _Probes(np.concatenate(points), shares, feature, np.array(kinds), np.array(directions))


def _plain_points(top: BaseTop, spacing: float) -> Points:
    """Spread points just inside the rim, clear of all that is printed."""
    ring = shapely.buffer(top.rim.polygon, -2.5).boundary
    points = shapely.line_interpolate_point(ring, np.arange(0, ring.length, spacing))
    printed = shapely.MultiLineString([to_xy(segment).tolist() for segment in (*top.lines, *top.boxes)])
    return from_xy(shapely.get_coordinates(points[shapely.distance(points, printed) > 4.5]))


class _Patch:
    """The photo round a base, straightened as the expected guess would have it."""

    def __init__(self, read: PatchReader, space: Guesses) -> None:
        unsure_tilt = math.sqrt(np.linalg.inv(space.precision)[:2, :2].trace())
        extent = complex(space.width * (1.2 + unsure_tilt) + 28, space.length + 24)
        scale = min(PATCH_SCALE, math.sqrt(PATCH_PIXELS / (extent.real * extent.imag)))
        width, height = (8 * math.ceil(side * scale / 8) for side in (extent.real, extent.imag))
        square = complex(width, height) / 2 + (space.square - space.middle).conj() * scale
        corners, border = space.pixels(space.expected[None], space.square)[0], maps.BORDER
        self.space, self.from_photo = space, homography(corners, square)
        pixels = read(homography(square + border * (1 + 1j), corners), (width + 2 * border, height + 2 * border))
        self.levels = [maps.feature_maps(pixels, scale)]
        for _ in range(ROUNDS[0][0]):
            self.levels.append(maps.coarser(self.levels[-1]))

    def scores(self, guesses: Floats, probes: _Probes, level: int) -> Floats:
        """Score guesses from 0 to 1. One that no camera could see has 0."""
        corners = project(self.from_photo, self.space.pixels(guesses, self.space.square))
        seen = np.isfinite(corners).all(axis=1)
        matrices = homography(self.space.square, corners[seen])
        lifted = np.array([probes.points.real, probes.points.imag, np.ones(len(probes.points))], np.float32)
        x, y, depth = np.moveaxis(matrices.astype(np.float32), 1, 0) @ lifted
        depth = np.maximum(depth, 1e-9) * 2**level
        _, height, width = self.levels[level].shape
        index = np.clip(y / depth, 0, height - 1).astype(np.int32) * width
        index += np.clip(x / depth, 0, width - 1).astype(np.int32)
        index += (probes.maps(matrices) * (height * width)).astype(np.int32)[:, probes.feature]
        scores = np.zeros(len(guesses))
        scores[seen] = self.levels[level].take(index) @ probes.weights
        return scores


def search(read: PatchReader, top: BaseTop, space: Guesses) -> Floats:
    """Give the guesses that look most like the base, the best first."""
    patch, guesses = _Patch(read, space), space.draw(FIRST_GUESSES)
    if top.stern_marks:
        guesses = np.concatenate([guesses, guesses[: FIRST_GUESSES // 2] + HALF_TURN])
    for i, (level, step) in enumerate(ROUNDS):
        if i:
            guesses = np.concatenate([guesses, space.vary(guesses, GUESSES, step)])
        probes = _probes(top, max(space.length / (16 if level > 1 else 32), 2))
        costs = STRAY_COST * space.strays(guesses) + BACKWARDS_COST * is_backwards(guesses)
        ranked = guesses[np.argsort(costs - patch.scores(guesses, probes, level))]
        # Only the best of each cell goes on, so that one likely place cannot crowd out the others.
        cells = np.floor(ranked * space.reach / (2 * step)).astype(np.int64) @ 997 ** np.arange(6)
        firsts = np.sort(np.unique(cells, return_index=True)[1])
        guesses = ranked[firsts[: round(150 * step)]]
    return guesses
