"""Paths along a jointed tool: straight links, with a turn at the end of each."""

import numpy as np
from numpy.typing import ArrayLike

from searoom.geometry.outline import Outline, rectangle
from searoom.geometry.plane import Floats, Points
from searoom.geometry.pose import Poses, clockwise


def joints(turns: Floats, spacing: ArrayLike) -> Poses:
    """Give the pose of each joint, facing along the link that leaves it.

    `turns` holds degrees clockwise, one row a joint. Joint 0 is at the origin and its link runs straight ahead,
    so n rows give n + 1 poses. `spacing` broadcasts against a row.
    """
    facing = clockwise(np.cumsum(np.concatenate([np.zeros((1, *turns.shape[1:])), turns]), axis=0))
    at = 1j * (np.cumsum(facing, axis=0) - facing) * np.asarray(spacing)
    return Poses(at, np.broadcast_to(facing, at.shape))


def poses_at_joints(joint_poses: Poses, key: complex | Points) -> Poses:
    """Find where a piece stands at each joint, in its starting frame, if its point `key` sits on the joint."""
    at = joint_poses.place(-key) + key
    return Poses(at, np.broadcast_to(joint_poses.turn, at.shape))


def link(width: float, length: float) -> Outline:
    """Give one link, in the frame of the joint that it leaves."""
    return Outline(tuple(corner + 0.5j * length for corner in rectangle(width, length).ring))
