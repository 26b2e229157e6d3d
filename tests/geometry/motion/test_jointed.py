"""Paths along a jointed tool."""

import numpy as np
import pytest

from searoom.geometry.motion import jointed
from searoom.geometry.motion.jointed import joints


def test_a_jointed_tool_turns_at_the_end_of_each_link():
    joints = jointed.joints(np.array([90.0, -45.0]), 10)
    assert joints.at == pytest.approx([0, 10j, 10 + 10j]) and joints.headings.tolist() == [0, 90, 45]
    assert jointed.poses_at_joints(joints, 2 + 0j).at[1] == pytest.approx(2 + 12j)
    assert jointed.link(2, 10).polygons(joints[1:2])[0].bounds == pytest.approx((0, 9, 10, 11))


def test_many_jointed_tools_are_laid_at_once():
    found = joints(np.array([[90.0, -90, 0], [90, 0, 0]]), [10, 20, 30])
    assert found.at[-1] == pytest.approx([10 + 10j, -20 + 20j, 60j])
