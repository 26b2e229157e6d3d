"""Maps from one plane to another, as a pinhole camera makes them. Pixels are complex too: x right, y down."""

import numpy as np

from searoom.geometry.plane import Floats, Points


def homography(sources: Points, targets: Points) -> Floats:
    """Give the matrices, shape (..., 3, 3), that take four points on the last axis to four others.

    No three are in line.

    >>> square = np.array([0, 1, 1 + 1j, 1j])
    >>> complex(project(homography(square, 2 * square), np.array([0.5 + 0.25j]))[0])
    (1+0.5j)
    """
    return np.asarray(_from_basis(targets) @ np.linalg.inv(_from_basis(sources)))


def project(matrix: Floats, points: Points) -> Points:
    """Take points through a homography.

    The result is NaN for a point on the far side of the horizon from those that the matrix was made from.
    """
    x, y, depth = np.moveaxis(matrix @ _lifted(points), -2, 0)
    return np.asarray((x + 1j * y) * np.where(depth > 0, 1 / np.maximum(depth, 1e-300), np.nan))


def _lifted(points: Points) -> Floats:
    return np.stack([points.real, points.imag, np.ones(points.shape)], axis=-2)


def _from_basis(points: Points) -> Floats:
    lifted = _lifted(points)
    weights = np.linalg.solve(lifted[..., :3], lifted[..., 3:])
    return np.asarray(lifted[..., :3] * np.swapaxes(weights, -1, -2))


def frame_matrix(origin: complex, right: complex, down: complex) -> Floats:
    """Give the matrix that takes 0 to `origin`, and steps of 1 and i to steps of `right` and `down`."""
    return np.array([[right.real, down.real, origin.real], [right.imag, down.imag, origin.imag], [0, 0, 1]])
