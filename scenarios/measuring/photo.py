"""Placing pieces from a photograph, through four corners of something of known size. Only points are handled here."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field

from searoom.geometry.fitting.least_squares import Fit, fit_to_points, fit_with_errors
from searoom.geometry.fitting.perspective import camera_misfit, homography, magnification, project
from searoom.geometry.plane import Floats, Points, from_xy
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import Unit
from searoom.rulesets.schema.fields import Extent, Point, Text
from searoom.rulesets.schema.spec import Spec

#: Long side + i short side.
PAPER = {"A4": 297 + 210j, "Letter": 279.4 + 215.9j}
#: The standard deviation of a careful click, in pixels along each axis.
CLICK = 2.0
SHORTEST_SIDE = 40
#: Degrees from straight overhead.
MOST_SLANT = 72
#: Sides whose ratio is wrong by about a half come to this.
MOST_CAMERA_MISFIT = 70
#: Millimetres. A piece that cannot be placed better than this is not placed.
MOST_UNCERTAINTY = 30


@dataclass(frozen=True)
class Calibration:
    """A rectangle on the table, and where it is in the upright picture. Raises ScenarioError if that fixes no view."""

    #: Pixels of its bottom-left, bottom-right, top-right and top-left corners.
    corners: tuple[complex, ...]
    #: Width + i height, and its centre on the table.
    size: complex
    at: complex

    def __post_init__(self) -> None:
        _check_shape(self.corners)
        most, least = magnification(self.to_pixels, self.at)
        if least < most * math.cos(math.radians(MOST_SLANT)):
            raise ScenarioError(
                "the view is too slanted, or this is not the shape of the thing clicked.",
                "Check its size, or take the photo from higher up.",
            )

    @classmethod
    def from_clicks(cls, clicks: Sequence[complex], size: complex, at: complex, picture: complex) -> Calibration:
        """Calibrate from corners in any order. The bottom is the lower of the sides that can be `size.real` long."""
        middle = sum(clicks) / 4
        ring = tuple(sorted(clicks, key=lambda pixel: -np.angle(pixel - middle)))
        _check_shape(ring)
        turns = [ring[i:] + ring[:i] for i in range(4)]
        turns.sort(key=lambda corners: -(corners[0] + corners[1]).imag)
        misfit = [camera_misfit(homography(_rectangle(size, at), np.array(corners)), picture) for corners in turns]
        found = cls(next(c for c, m in zip(turns, misfit, strict=True) if m < min(misfit) + 1e-6), size, at)
        if min(misfit) > MOST_CAMERA_MISFIT:
            raise ScenarioError(
                "no camera would see a rectangle of that size in this shape.",
                "Check the size, and that all four corners are its own.",
            )
        return found

    @cached_property
    def to_pixels(self) -> Floats:
        return homography(_rectangle(self.size, self.at), np.array(self.corners))

    def fit(self, clicks: Sequence[tuple[complex, complex]], heading: float = 0.0, blur: float = CLICK) -> Fit:
        """Find a piece's pose from pairs of a point in its own frame and the pixel at which it is seen.

        One pair fixes only a position, and `heading` is kept. The uncertainty is what an error of `blur` pixels in each
        of these clicks, and in each of the calibration's, does to the pose.
        """
        own, pixels = np.array(clicks).T
        exact = np.concatenate([self.corners, pixels])
        step, nudges = 0.01, np.eye(len(exact))
        tried = exact + step * np.concatenate([0 * nudges[:1], nudges, 1j * nudges])
        seen = project(homography(tried[:, :4], _rectangle(self.size, self.at)), tried[:, 4:])
        if not np.isfinite(seen).all():
            raise ScenarioError("that click is beyond the table's horizon.", "Click the base where it meets the table.")
        turn = np.full(len(seen), Pose(0j, heading).turn)
        poses = fit_to_points(own, seen) if len(own) > 1 else Poses(seen[:, 0] - turn * own[0], turn)
        shifts = poses.at[1:] - poses.at[0]
        slopes = np.array([shifts.real, shifts.imag, np.angle(poses.turn[1:] / poses.turn[0])]) * blur / step

        # Corners that sit on the base far worse than such errors explain show that the errors are larger.
        misses = seen - poses[:, None].place(own)
        miss, expected = np.linalg.norm(misses[0]), np.linalg.norm(misses[1:] - misses[0]) * blur / step
        if miss > 4 * expected + 0.1 * np.linalg.norm(own - own.mean()) + 1e-9:
            raise ScenarioError(
                "those corners are not the shape of its base.",
                "Click them in the order asked, and check the size of the thing that the photo is measured by.",
            )
        fit = fit_with_errors(poses.pose(0), slopes * max(1.0, float(miss / (2 * expected + 1e-9))))
        if fit.position > MOST_UNCERTAINTY:
            raise ScenarioError(
                "it is too far from the four corners to be placed from them.",
                "Measure the photo by something larger, or nearer to it.",
            )
        return fit._replace(heading=min(fit.heading, 45))


def _rectangle(size: complex, at: complex) -> Points:
    return np.array([at + corner / 2 for corner in (-size, size.conjugate(), size, -size.conjugate())])


def _check_shape(corners: Sequence[complex]) -> None:
    spans = [abs(a - b) for a, b in combinations(corners, 2)]
    if max(spans) < 2 * SHORTEST_SIDE:
        raise ScenarioError("the four corners are too close together in the picture.", "Use something larger.")
    if min(spans) < SHORTEST_SIDE:
        raise ScenarioError("two of the corners are almost the same point.", "Click four different corners.")
    sides = np.diff([*corners, corners[0]])
    bends = np.angle(np.roll(sides, 1) / sides, deg=True)
    if (np.abs(bends) < 10).any() or (np.abs(bends) > 170).any():
        raise ScenarioError("three of the corners are almost in a line.", "Click the four corners of a rectangle.")
    if (bends < 0).any():
        raise ScenarioError(
            "no view of a rectangle has these corners: one is inside the others, or they are out of order.",
            "They go bottom left, bottom right, top right, top left.",
        )


def _four_pixels(value: object) -> object:
    if not (isinstance(value, list) and len(value) == 4):
        raise ScenarioError("this must be four pixels, like [[90, 800], [990, 810], [870, 150], [200, 140]].")
    return value


_Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]


class _Photo(Spec):
    """A scenario's `[photo]`. Only the viewer opens the picture, and no ruling depends on it."""

    file: Text
    corners: Annotated[tuple[tuple[_Pixel, _Pixel], ...], BeforeValidator(_four_pixels)]
    size: Extent
    at: Point


def read_photo(data: Mapping[str, Any], unit: Unit) -> tuple[str, Calibration] | None:
    """Give the name of a scenario's picture and its calibration, if it has one. Raises ScenarioError."""
    if "photo" not in data:
        return None
    with located("photo"):
        photo = _Photo.read(data["photo"], unit)
        return photo.file, Calibration(tuple(from_xy(photo.corners).tolist()), photo.size, photo.at)
