"""Cameras and fitted poses, on views and measurements whose truth is known."""

import math

import numpy as np
import pytest

from geometry.fitting import gradients, landmarks, rigid
from geometry.outline import rectangle
from geometry.perspective import stretch, unlikeliness
from geometry.pose import Pose

PICTURE = 4000 + 3000j


def camera(zoom):
    """Table to pixels, for a phone that looks down at 30 degrees and is turned 20 from the table's axes."""
    focal, turn = 0.62 * abs(PICTURE) * zoom, Pose(0j, 20).turn
    lens = np.array([[focal, 0, 2000], [0, focal, 1500], [0, 0, 1]])
    tilt = np.array([[1, 0, 0], [0, -0.5, 0], [0, 0.75**0.5, 1500]])
    return lens @ tilt @ np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])


def test_the_most_and_least_magnification():
    assert stretch(np.array([[0, 2, 7], [-5, 0, 9], [0, 0, 1.0]]), 3 + 4j) == pytest.approx((5, 2))


@pytest.mark.parametrize(("log_zoom", "deviations"), [(0, 0), (0.3, 0.5), (-0.6, 1), (1.2, 2)])
def test_a_true_view_is_only_as_unlikely_as_its_zoom(log_zoom, deviations):
    assert unlikeliness(camera(math.exp(log_zoom)), PICTURE) == pytest.approx(deviations**2, rel=0.1, abs=1e-9)


def test_a_view_from_straight_above_is_unlikely_if_one_axis_is_stretched():
    assert unlikeliness(np.diag([math.exp(0.15), 1, 1]), PICTURE) == pytest.approx((0.15 / 0.05) ** 2)


def test_the_middles_of_a_bases_sides_are_landmarks():
    found = landmarks(rectangle(2, 4))
    assert [found[name] for name in ("front", "right", "rear", "left")] == [2j, 1, -2j, -1]


def test_a_rigid_fit_recovers_the_pose():
    own, pose = np.array([0, 4, 1 + 3j]), Pose(7 + 9j, 33)
    found = rigid(own, pose.place(own))
    assert (found.at, found.turn) == pytest.approx((pose.at, pose.turn))


def test_gradients_are_taken_at_the_pose_itself():
    def misses(poses):
        bow = poses.place(10j)
        return np.array([bow.real, bow.imag])

    (miss,), (slopes,) = gradients(misses, Pose(3 + 4j).array, arm=5)
    assert miss == pytest.approx([3, 14], abs=1e-9)
    assert slopes == pytest.approx(np.array([[1, 0, -2], [0, 1, 0]]), abs=1e-3)
