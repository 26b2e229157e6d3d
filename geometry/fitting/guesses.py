"""Where a base may be in a photo, given a rough stroke along it and what is known of the camera.

A guess is six numbers: the camera's tilt (two), and how the base differs from the stroke in the logarithm of its size,
in its turn, and in its place (two). So a change of tilt leaves the base on the stroke. A turn of about half a circle
stands for a stroke that was drawn from bow to stern.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.perspective import homography
from searoom.geometry.plane import Floats, Points

#: Standard deviations of a stroke: in the place of its middle and in its length, in millimetres, and in radians.
STROKE_PLACE, STROKE_LENGTH, STROKE_TURN = 3.5, 5.0, 0.12
#: A base may stand on an obstacle, so it differs from what the other bases say by this tilt and share of its size.
OWN_TILT, OWN_SIZE = 0.035, 0.02
#: Added to a guess, this turns its base round.
HALF_TURN = np.array([0, 0, 0, np.pi, 0, 0])


def is_backwards(guesses: Floats) -> NDArray[np.bool_]:
    """Tell whether each guess has the bow where the stroke began."""
    return np.asarray(guesses[..., 3] > np.pi / 2)


def turned_round(guess: Floats) -> Floats:
    """Give the guess with its bow where this one has its stern."""
    return guess - HALF_TURN if is_backwards(guess) else guess + HALF_TURN


class Guesses:
    """The guesses that one stroke allows. Raises ValueError if the stroke is above the horizon."""

    def __init__(self, top: BaseTop, stroke: Segment, cameras: PhotoCamera, scale_known: bool) -> None:
        """`cameras` is a camera of arrays, with many that may have taken the photo."""
        self._stroke, (stern, bow) = np.array(stroke), top.ends
        self.length, self.middle = abs(bow - stern), (bow + stern) / 2
        self.width = 2 * float(np.abs(top.outline.corners.real).max()) if top.outline.ring else self.length
        #: The corners of a square round the base, in its own frame.
        self.square = self.middle + np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * self.length / 2
        #: Those of the box round it.
        self.corners = np.array(top.corners)
        self._camera = replace(cameras, focal=float(np.median(cameras.focal)), distance=1.0)
        self._random = np.random.default_rng(0)

        seen = cameras.to_table(self._stroke[:, None], top.height)
        sizes = np.log(self.length / np.abs(seen[1] - seen[0]))
        samples = np.array([cameras.tilt.real, cameras.tilt.imag, sizes * scale_known])[:, np.isfinite(sizes)]
        if samples.shape[1] < len(sizes) / 2:
            raise ValueError("the stroke is above the horizon")
        own_size = max(OWN_SIZE, top.size_error.imag) if scale_known else 10.0
        by_cameras = np.zeros((6, 6))
        by_cameras[:3, :3] = np.linalg.inv(np.cov(samples) + np.diag([OWN_TILT, OWN_TILT, own_size]) ** 2)
        turn = STROKE_TURN if top.outline.ring else 1e-3
        by_stroke = np.array([0, 0, self.length / STROKE_LENGTH, 1 / turn, 1 / STROKE_PLACE, 1 / STROKE_PLACE])
        #: The guess that is expected, and the inverse of its covariance.
        self.precision = by_cameras + np.diag(by_stroke**2)
        self.expected = np.linalg.solve(self.precision, by_cameras[:, :3] @ samples.mean(axis=1))
        #: About how many millimetres the base's corners move for a change of 1 in each number.
        self.reach = np.array([self.width / 3, self.width / 3, self.length / 2, self.length / 2, 1, 1])

    def pixels(self, guesses: Floats, points: Points) -> Points:
        """Give the pixels of points of the base under each guess: shape (N, P)."""
        sideways, forward, size, turn, across, ahead = guesses.T[..., None]
        camera = replace(self._camera, tilt=sideways + 1j * forward)
        ends = camera.to_table(self._stroke)
        stern, bow = ends[:, :1], ends[:, 1:]
        own = (points - self.middle) * np.exp(size + 1j * turn) + across + 1j * ahead
        return camera.to_pixels((stern + bow) / 2 + own * (bow - stern) / (1j * self.length))

    def to_pixels(self, guess: Floats) -> Floats:
        """Give the matrix from the base's own frame to the photo under one guess."""
        return homography(self.square, self.pixels(guess[None], self.square)[0])

    def draw(self, count: int) -> Floats:
        """Draw guesses at random, the same ones each time."""
        return self.expected + self._normal(count, self.precision)

    def vary(self, guesses: Floats, count: int, millimetres: float) -> Floats:
        """Make new guesses, each of which moves the base by up to about so much from one of these."""
        steps = self._normal(count, np.diag(self.reach / millimetres) ** 2 + 2 * self.precision)
        return np.asarray(self._random.choice(guesses, count) + steps * self._random.uniform(0.2, 1, (count, 1)))

    def offsets(self, guesses: Floats) -> Floats:
        """Give how each guess differs from the expected one, whichever way round it is."""
        return np.asarray(guesses - is_backwards(guesses)[..., None] * HALF_TURN - self.expected)

    def apart(self, guesses: Floats, other: Floats) -> Floats:
        """Give about how many millimetres each number of each guess moves the base from another, either way round."""
        return np.asarray(np.abs(self.offsets(guesses) - self.offsets(other)) * self.reach)

    def strays(self, guesses: Floats) -> Floats:
        """Give each guess's squared distance from the expected one, in standard deviations."""
        off = self.offsets(guesses)
        return np.asarray((off @ self.precision * off).sum(axis=-1))

    def _normal(self, count: int, precision: Floats) -> Floats:
        return np.asarray(self._random.normal(size=(count, 6)) @ np.linalg.inv(np.linalg.cholesky(precision)))
