"""Cameras and fitted poses, on views and measurements whose truth is known."""

import math

import numpy as np
import pytest

from searoom.geometry.fitting.least_squares import fit_to_points, fit_with_errors, gradients, landmarks, refine_poses
from searoom.geometry.fitting.perspective import camera_misfit, homography, magnification, project
from searoom.geometry.outline import disc, rectangle
from searoom.geometry.pose import Pose, Poses

PICTURE = 4000 + 3000j


def camera(zoom):
    """Table to pixels, for a phone that looks down at 30 degrees and is turned 20 from the table's axes."""
    focal, turn = 0.62 * abs(PICTURE) * zoom, Pose(0j, 20).turn
    lens = np.array([[focal, 0, 2000], [0, focal, 1500], [0, 0, 1]])
    tilt = np.array([[1, 0, 0], [0, -0.5, 0], [0, 0.75**0.5, 1500]])
    return lens @ tilt @ np.array([[turn.real, -turn.imag, 0], [turn.imag, turn.real, 0], [0, 0, 1]])


def test_the_most_and_least_magnification():
    assert magnification(np.array([[0, 2, 7], [-5, 0, 9], [0, 0, 1.0]]), 3 + 4j) == pytest.approx((5, 2))


@pytest.mark.parametrize(("log_zoom", "deviations"), [(0, 0), (0.3, 0.5), (-0.6, 1), (1.2, 2)])
def test_a_true_view_is_only_as_unlikely_as_its_zoom(log_zoom, deviations):
    assert camera_misfit(camera(math.exp(log_zoom)), PICTURE) == pytest.approx(deviations**2, rel=0.1, abs=1e-9)


def test_a_view_from_straight_above_is_unlikely_if_one_axis_is_stretched():
    assert camera_misfit(np.diag([math.exp(0.15), 1, 1]), PICTURE) == pytest.approx((0.15 / 0.05) ** 2)


def test_the_middles_of_a_bases_sides_are_landmarks():
    found = landmarks(rectangle(2, 4))
    assert [found[name] for name in ("front", "right", "rear", "left")] == [2j, 1, -2j, -1]


def test_a_rigid_fit_recovers_the_pose():
    own, pose = np.array([0, 4, 1 + 3j]), Pose(7 + 9j, 33)
    found = fit_to_points(own, pose.place(own))
    assert (found.at, found.turn) == pytest.approx((pose.at, pose.turn))


def test_gradients_are_taken_at_the_pose_itself():
    def misses(poses):
        bow = poses.place(10j)
        return np.array([bow.real, bow.imag])

    (miss,), (slopes,) = gradients(misses, Pose(3 + 4j).array, arm=5)
    assert miss == pytest.approx([3, 14], abs=1e-9)
    assert slopes == pytest.approx(np.array([[1, 0, -2], [0, 1, 0]]), abs=1e-3)


def test_a_round_base_has_only_its_centre_and_every_base_has_that():
    assert landmarks(disc(30)) == {"centre": 0}
    assert landmarks(rectangle(2, 4))["centre"] == 0


def test_the_spread_of_a_pose_adds_independent_errors_in_quadrature():
    fit = fit_with_errors(Pose(0j), np.array([[0.6, 0.8], [7, 0], [0.03, -0.04]]))
    assert (fit.position, fit.heading) == pytest.approx((5, math.degrees(0.05)))


def bow_and_stern(bow, stern):
    def misses(poses):
        off = np.array([poses.place(10j) - bow, poses.place(-10j) - stern])
        return np.concatenate((off.real, off.imag))

    return misses


def test_descent_finds_the_best_fit_from_each_start_in_a_few_rounds():
    # The two points were read 26 apart and are 20, so each is missed by 3.
    truth, starts = Pose(30 + 40j, 70), Poses.from_rows([[0, 0, 0], [90, 10, 150], [31, 39, 60]])
    poses, costs = refine_poses(bow_and_stern(truth.place(13j), truth.place(-13j)), starts, arm=10, rounds=12)
    assert poses.at == pytest.approx([truth.at] * 3, abs=1e-3)
    assert poses.headings == pytest.approx([70] * 3, abs=1e-2)
    assert costs == pytest.approx([18] * 3)


def test_with_no_arm_the_heading_is_held():
    misses, start = bow_and_stern(15 + 7j, -5 + 7j), Pose(0j).array
    assert not gradients(misses, start, arm=0)[1][..., 2].any()
    poses, costs = refine_poses(misses, start, arm=0)
    assert (poses.at[0], poses.headings[0], costs[0]) == pytest.approx((5 + 7j, 0, 400))


def test_descent_shortens_a_step_that_overshoots():
    # From this far out, each of Newton's steps on an arctangent lands further away than the last.
    def misses(poses):
        return 50 * np.arctan([poses.at.real - 3, poses.at.imag - 4])

    assert refine_poses(misses, Pose(8 + 9j).array, arm=0)[0].at[0] == pytest.approx(3 + 4j)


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


def test_a_stretch_along_the_diagonal_is_as_unlikely_as_one_along_an_axis():
    eighth = np.array([[3, -3, 0], [3, 3, 0], [0, 0, 1]])
    assert camera_misfit(np.diag([math.exp(0.15), 1, 1]) @ eighth, PICTURE) == pytest.approx(9, rel=0.02)
