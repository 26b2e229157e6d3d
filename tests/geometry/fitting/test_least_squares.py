"""Fitting poses to measurements whose truth is known."""

import math

import numpy as np
import pytest

from searoom.geometry.fitting.least_squares import fit_to_points, fit_with_errors, gradients, landmarks, refine_poses
from searoom.geometry.outline import disc, rectangle
from searoom.geometry.pose import Pose, Poses


def bow_and_stern(bow, stern):
    def misses(poses):
        off = np.array([poses.place(10j) - bow, poses.place(-10j) - stern])
        return np.concatenate((off.real, off.imag))

    return misses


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
