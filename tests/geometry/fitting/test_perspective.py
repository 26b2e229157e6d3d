"""Camera views whose truth is known."""

import numpy as np
import pytest

from searoom.geometry.fitting.perspective import homography, project
from searoom.geometry.pose import Pose

PICTURE = 4000 + 3000j


def camera(zoom):
    """Table to pixels, for a phone that looks down at 30 degrees and is turned 20 from the table's axes."""
    focal, turn = 0.62 * abs(PICTURE) * zoom, Pose(0j, 20).turn
    lens = np.array([[focal, 0, 2000], [0, focal, 1500], [0, 0, 1]])
    tilt = np.array([[1, 0, 0], [0, -0.5, 0], [0, 0.75**0.5, 1500]])
    return lens @ tilt @ np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])


def pixels(matrix, points):
    x, y, depth = matrix @ np.array([points.real, points.imag, np.ones(len(points))])
    return (x + 1j * y) / depth


def test_four_points_give_each_cameras_view_of_all_the_others():
    corners, others = np.array([-400 - 300j, 500 - 250j, 450 + 300j, -350 + 200j]), np.array([0, 90 - 700j, 2000j])
    cameras = [camera(1), camera(2), camera(0.7)]
    found = homography(corners, np.array([[pixels(lens, corners) for lens in cameras]]))
    assert project(found, others)[0] == pytest.approx(np.array([pixels(lens, others) for lens in cameras]))


def test_a_point_behind_the_camera_has_no_pixel():
    assert np.isnan(project(camera(1), np.array([-1000j, -3000j]))).tolist() == [False, True]
