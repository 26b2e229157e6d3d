"""Measuring a base's lines, edges, boxes and dots in a photo, once it is known about where each is."""

import math
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np

from searoom.geometry.fitting import feature_maps as maps
from searoom.geometry.fitting.base_search import PatchReader
from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.fitting.feature_maps import Image
from searoom.geometry.fitting.perspective import frame_matrix
from searoom.geometry.plane import Floats, Points

#: Pixels to a millimetre across a feature, and how many millimetres are read on each side of it.
ACROSS, SIDE = 10, 6
#: A feature is judged at stations this many millimetres apart, each from the mean of this many rows of pixels.
STATION, ROWS = 1.4, 2
#: Straight features are found in parts of up to so many millimetres, so that each counts, whatever hides the rest.
LONGEST_PARTS = frozendict(line=18, edge=30, box=30)
#: Little else looks like a dot, so it is looked for this many times as far away.
DOT_REACH = 1.4
#: A feature whose response is below this, of a possible 1, is taken to be hidden.
FAINTEST = 0.25
#: Asking for a plain inside finds a blurred edge this many millimetres too far in.
EDGE_BIAS = 0.3

type Kind = Literal["line", "edge", "box", "dot"]


class Found(NamedTuple):
    """A feature that shows in the photo. Its points are in the base's frame, as the guess has it."""

    kind: Kind
    own: complex
    seen: complex
    #: The unit across a line, edge or box. A dot has none.
    across: complex | None
    #: From 0 to 1.
    strength: float


def find_features(read: PatchReader, top: BaseTop, to_pixels: Floats, reach: float) -> list[Found]:
    """Look for each feature within `reach` millimetres of where a matrix from the base's frame puts it."""

    def box(light: Image) -> Image:
        inside, outside = top.box_width / 2 - 0.5, top.box_width / 2 + 0.5
        left, right = (_aside(light, side * inside) - _aside(light, side * outside) for side in (1, -1))
        return np.asarray(np.sqrt(np.maximum(left, 0) * np.maximum(right, 0)) / maps.LINE_CONTRAST)

    responses = {"line": _line, "edge": _edge, "box": box}
    found = [
        each
        for kind, whole in _straights(top)
        for each in _find_across(read, to_pixels, reach, kind, whole, responses[kind])
    ]
    found += [_find_dot(read, to_pixels, DOT_REACH * reach, dot) for dot in top.dots]
    return [feature for feature in found if feature.strength >= FAINTEST]


def feature_count(top: BaseTop) -> int:
    """Count the features that would be found if all of a base showed."""
    return sum(_part_count(kind, whole) for kind, whole in _straights(top)) + len(top.dots)


def _straights(top: BaseTop) -> list[tuple[Kind, Segment]]:
    return [
        *(("line", line) for line in top.lines),
        *(("edge", edge) for edge in top.edges),
        *(("box", box) for box in top.boxes),
    ]


def _part_count(kind: Kind, whole: Segment) -> int:
    return math.ceil(abs(whole[1] - whole[0]) / LONGEST_PARTS[kind])


def _line(light: Image) -> Image:
    flanks = np.maximum(_aside(light, maps.LINE_FLANK), _aside(light, -maps.LINE_FLANK))
    return (light - flanks) / maps.LINE_CONTRAST


def _edge(light: Image) -> Image:
    step = np.abs(_aside(light, 0.4) - _aside(light, -0.4)) / maps.EDGE_CONTRAST
    inside = np.array([_aside(light, depth) for depth in np.linspace(0.8, maps.EDGE_DEPTH, 5)])
    return np.asarray(step * np.maximum(1 - np.ptp(inside, axis=0) / maps.EDGE_CONTRAST / 1.5, 0))


def _aside(strip: Image, millimetres: float) -> Image:
    columns = round(millimetres * ACROSS)
    return np.concatenate([strip[:, columns:], strip[:, :columns]], axis=1)


def _find_across(
    read: PatchReader, to_pixels: Floats, reach: float, kind: Kind, whole: Segment, respond: Callable[[Image], Image]
) -> Iterator[Found]:
    start, span, parts = whole[0], whole[1] - whole[0], _part_count(kind, whole)
    across, stations = 1j * span / abs(span), parts * max(round(abs(span) / parts / STATION), 1)
    to_own = frame_matrix(start - SIDE * across, across / ACROSS, span / (ROWS * stations))
    light, _ = maps.light_and_yellow(read(to_pixels @ to_own, (2 * SIDE * ACROSS, ROWS * stations)))
    light = light.reshape(stations, ROWS, -1).mean(axis=1)
    response = np.maximum(respond((_aside(light, -0.2) + light + _aside(light, 0.2)) / 3), 0)
    profiles = (response / np.hypot(response, 1)).reshape(parts, stations // parts, -1).mean(axis=1)
    offsets = (np.arange(profiles.shape[1]) + 0.5) / ACROSS - SIDE + 0j
    for i, profile in enumerate(profiles):
        offset, strength = _peak(profile, offsets, reach)
        offset -= EDGE_BIAS if kind == "edge" else 0
        middle = start + span * (i + 0.5) / parts
        yield Found(kind, middle, middle + across * offset, across, strength)


def _find_dot(read: PatchReader, to_pixels: Floats, reach: float, dot: complex) -> Found:
    scale, half = 5, 5
    to_own = frame_matrix(dot - half * (1 + 1j), 1 / scale, 1j / scale)
    _, yellow = maps.light_and_yellow(read(to_pixels @ to_own, (2 * half * scale,) * 2))

    def ring(radius: float) -> Image:
        steps = (radius * scale * np.exp(0.25j * np.pi * np.arange(8))).round()
        shifts = (steps.imag * len(yellow) + steps.real).astype(np.intp)
        places = np.arange(yellow.size).reshape(yellow.shape) + shifts[:, None, None]
        return np.asarray(yellow.take(places, mode="wrap"))

    yellow = ring(0.3).mean(axis=0)
    response = np.maximum(yellow - ring(maps.DOT_FLANK).max(axis=0), 0) / maps.DOT_CONTRAST
    steps = (np.arange(len(yellow)) + 0.5) / scale - half
    offset, strength = _peak((response / np.hypot(response, 1)).ravel(), (steps + 1j * steps[:, None]).ravel(), reach)
    return Found("dot", dot, dot + offset, None, strength)


def _peak(responses: Image, offsets: Points, reach: float) -> tuple[complex, float]:
    """Give the middle and the height of the best peak within reach, favouring a near one."""
    best = np.argmax(responses * np.maximum(1 - 0.5 * (np.abs(offsets) / reach) ** 2, 0))
    near = np.abs(offsets - offsets[best]) < 0.75
    weights = np.maximum(responses[near] - 0.7 * responses[best], 0) + 1e-9
    middle = complex(offsets[near] @ weights / weights.sum())
    return middle, float(responses[best]) if abs(middle) <= reach else 0.0
