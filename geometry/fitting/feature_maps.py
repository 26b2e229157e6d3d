"""How much each point of a straightened patch of a photo looks like each thing that is printed on a base."""

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.plane import Indices, Points

type Image = NDArray[np.float32]

#: Lines and edges have a map for each of this many directions.
DIRECTIONS = 12
#: The index of each kind's first map. An edge's directions run through a whole turn, as it has an inside.
LINE, EDGE = 0, DIRECTIONS
DOT, PALE, DARK, PLAIN = range(3 * DIRECTIONS, 3 * DIRECTIONS + 4)
#: In millimetres: from the middle of a line to the dark beside it, and from an edge to either side.
LINE_FLANK, EDGE_FLANK, DOT_FLANK = 1.3, 0.6, 1.4
#: A card is of one shade this far in from its edge, which tells that edge from the outer one of the base.
EDGE_DEPTH = 3.0
#: The contrasts, in the logarithm of brightness, that count in full.
LINE_CONTRAST, EDGE_CONTRAST, DOT_CONTRAST, PLAIN_CONTRAST = 0.3, 0.15, 0.2, 0.24
#: Pixels at the border of a patch that only serve as neighbours.
BORDER = 12


def line_maps(directions: Points) -> Indices:
    """Give the map for a line along each direction of the patch."""
    return np.asarray(LINE + np.rint(np.angle(directions) * (DIRECTIONS / np.pi)).astype(np.intp) % DIRECTIONS)


def edge_maps(directions: Points) -> Indices:
    """Give the map for an edge along each direction, whose inside is toward i times that direction."""
    return np.asarray(EDGE + np.rint(np.angle(directions) * (DIRECTIONS / np.pi)).astype(np.intp) % (2 * DIRECTIONS))


def light_and_yellow(patch: NDArray[np.uint8]) -> tuple[Image, Image]:
    """Give how bright and how yellow an RGB patch is. Both are logarithms, so contrast is the same in any light."""
    red, green, blue = np.log(np.moveaxis(patch, -1, 0).astype(np.float32, order="C") + 20)
    return (red + green) / 2, red / 4 + 1.25 * green - blue


def feature_maps(patch: NDArray[np.uint8], scale: float) -> Image:
    """Give maps from 0 to 1 for an RGB patch with `scale` pixels to a millimetre, less its border."""
    light, yellow = map(_blurred, light_and_yellow(patch))
    maps = np.zeros((PLAIN + 1, *_inner(light).shape), np.float32)
    for k in range(DIRECTIONS):
        along = complex(np.exp(1j * np.pi * k / DIRECTIONS)) * scale
        smooth = (_shifted(light, -0.7 * along) + light + _shifted(light, 0.7 * along)) / 3
        left, right = _shifted(smooth, 1j * along * LINE_FLANK), _shifted(smooth, -1j * along * LINE_FLANK)
        maps[LINE + k] = _steady((smooth - np.maximum(left, right)) / LINE_CONTRAST, along)
        step = np.abs(_shifted(smooth, 1j * along * EDGE_FLANK) - _shifted(smooth, -1j * along * EDGE_FLANK))
        edge = _steady(step / EDGE_CONTRAST, along)
        for inward, index in ((1j * along, k), (-1j * along, k + DIRECTIONS)):
            uneven = np.abs(_inner(smooth, inward * EDGE_FLANK) - _inner(smooth, inward * EDGE_DEPTH))
            maps[EDGE + index] = edge * np.maximum(1 - uneven / EDGE_CONTRAST / 1.5, 0)
    around = [_inner(yellow, DOT_FLANK * scale * 1j**quarter) for quarter in np.arange(0, 4, 0.5)]
    maps[DOT] = np.clip((_inner(yellow) - np.maximum.reduce(around)) / DOT_CONTRAST, 0, 1)
    dark, white = np.percentile(light[::4, ::4], [25, 99])
    pale = _inner(np.clip((light - dark) / max(white - dark, 0.2), 0, 1)) ** 2
    rough = np.maximum(np.abs(_shifted(light, 1) - light), np.abs(_shifted(light, 1j) - light)) * scale
    maps[PALE], maps[DARK] = pale, 1 - pale
    maps[PLAIN] = (1 - pale) * np.maximum(1 - _inner(_blurred(_blurred(rough))) / PLAIN_CONTRAST, 0)
    return maps


def coarser(maps: Image) -> Image:
    """Halve the maps, so that a feature is found from twice as far."""
    rows, columns = maps.shape[1] // 2 * 2, maps.shape[2] // 2 * 2
    tall = np.maximum(maps[:, 0:rows:2, :columns], maps[:, 1:rows:2, :columns])
    left, right = tall[..., ::2], tall[..., 1::2]
    return np.asarray(0.75 * np.maximum(left, right) + 0.25 * np.minimum(left, right))


def _steady(response: Image, along: complex) -> Image:
    """Keep a response only as far as it goes on both ways."""
    least = np.minimum(_inner(response, 1.4 * along), _inner(response, -1.4 * along))
    return np.asarray(np.clip(np.minimum(least, _inner(response)), 0, 1))


def _inner(image: Image, offset: complex = 0j) -> Image:
    top, left = BORDER + round(offset.imag), BORDER + round(offset.real)
    return image[top : top + image.shape[0] - 2 * BORDER, left : left + image.shape[1] - 2 * BORDER]


def _shifted(image: Image, offset: complex) -> Image:
    """Give each pixel the value at an offset from it. What wraps round stays in the border."""
    return np.roll(image, -(round(offset.imag) * image.shape[1] + round(offset.real)))


def _blurred(image: Image) -> Image:
    for step in (1, 1j):
        image = (_shifted(image, step) + _shifted(image, -step)) / 4 + image / 2
    return image
