"""A flat table seen through a pinhole camera. Pixels are complex too: x right, y down."""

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


def magnification(matrix: Floats, point: complex) -> tuple[float, float]:
    """Give the most and the least that a small length is magnified at a point."""
    here, right, up = project(matrix, point + np.array([0, 1e-3, 1e-3j]))
    steps = np.array([right - here, up - here]) * 1e3
    most, least = np.linalg.svd([steps.real, steps.imag], compute_uv=False).tolist()
    return most, least


def camera_misfit(to_pixels: Floats, picture: complex) -> float:
    """Find how badly a view of the table fits any ordinary camera, with square pixels and aimed at
    the picture's middle.

    It is a sum of squared standard deviations, allowing for a cropped picture and a zoom.
    """
    zooms = np.linspace(-1, 2, 31)
    axes = to_pixels[:, :2] - np.outer([picture.real / 2, picture.imag / 2, 0], to_pixels[2, :2])
    # A phone's main camera has a focal length of about 0.62 of the picture's diagonal.
    focal = 0.62 * abs(picture) * np.exp(zooms)
    (xx, xy), (_, yy) = (axes[:2].T @ axes[:2])[..., None] + np.outer(axes[2], axes[2])[..., None] * focal**2
    return float(((np.log(xx / yy) ** 2 / 4 + xy**2 / (xx * yy)) / 0.05**2 + (zooms / 0.6) ** 2).min())


def _lifted(points: Points) -> Floats:
    return np.stack([points.real, points.imag, np.ones(points.shape)], axis=-2)


def _from_basis(points: Points) -> Floats:
    lifted = _lifted(points)
    weights = np.linalg.solve(lifted[..., :3], lifted[..., 3:])
    return np.asarray(lifted[..., :3] * np.swapaxes(weights, -1, -2))
