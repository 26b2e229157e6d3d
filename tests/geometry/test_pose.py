"""Poses, headings and directions."""

import cmath
import math

import numpy as np
import pytest

from searoom.geometry.plane import unit_vectors
from searoom.geometry.pose import Pose, Poses, bearing


def test_headings_are_clockwise_from_north():
    poses = Poses.from_rows([[1, 2, 90], [0, 0, -22.5], [0, 0, 360]])
    assert poses.place(1j) == pytest.approx([2 + 2j, cmath.rect(1, math.radians(112.5)), 1j])
    assert poses.headings.tolist() == [90, 337.5, 0]
    assert poses.local(poses.place(3 + 4j)) == pytest.approx([3 + 4j] * 3)
    assert (bearing(-1), Pose(1 + 2j, 90).local(2 + 2j)) == (270, pytest.approx(1j))


def test_poses_compose_and_undo():
    first, step = Poses.from_rows([[1, 2, 90]]), Poses.from_rows([[0, 3, 45]])
    assert first.then(step).pose(0) == Pose(1 + 2j, 90).then(step).pose(0) == Pose(pytest.approx(4 + 2j), 135)
    assert first.then(step).seen_from(first).pose(0) == Pose(pytest.approx(3j), 45)


def test_directions():
    assert [bearing(way) for way in (1j, 1 + 1j, -1j, -1 + 1j)] == [0, 45, 180, 315]
    assert np.ravel(unit_vectors(np.array([0j, 3 + 4j]))) == pytest.approx([1, 0.6 + 0.8j, 0, 5])
