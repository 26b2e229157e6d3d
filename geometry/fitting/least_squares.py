"""Finding a pose from measurements that have errors."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Floats, Points, to_xy, unit_vectors
from searoom.geometry.pose import Pose, Poses

CORNERS = ("front left", "front right", "rear right", "rear left")
#: For N poses, how far each of K measurements is from what was read: shape (K, N).
Misses = Callable[[Poses], Floats]


class Fit(NamedTuple):
    pose: Pose
    #: Standard deviations: of each axis of the position, as a root mean square, and of the heading in degrees.
    position: float
    heading: float


@lru_cache(maxsize=256)
def landmarks(outline: Outline) -> frozendict[str, complex]:
    """Give the points of a base that a person can find, by name.

    >>> from searoom.geometry.outline import rectangle
    >>> landmarks(rectangle(2, 4))["rear left"]
    (-1-2j)
    """
    if not outline.ring:
        return frozendict(centre=0j)
    rim = shapely.LinearRing(to_xy(outline.corners))
    left, rear, right, front = rim.bounds
    corners = [complex(left, front), complex(right, front), complex(right, rear), complex(left, rear)]
    middles = [(corners[i] + corners[i - 3]) / 2 for i in range(4)]
    named = zip((*CORNERS, "front", "right", "rear", "left"), corners + middles, strict=True)
    on_rim = {name: p for name, p in named if rim.distance(shapely.Point(p.real, p.imag)) <= TOUCH}
    return frozendict(on_rim, centre=0j)


def fit_to_points(own: Points, seen: Points) -> Poses:
    """Give the poses that put a piece's `own` points nearest to where they were `seen`, along its last axis."""
    turn = unit_vectors((seen * (own - own.mean()).conj()).sum(axis=-1))[0]
    return Poses(seen.mean(axis=-1) - turn * own.mean(), turn)


def fit_with_errors(pose: Pose, slopes: Floats) -> Fit:
    """Give a pose with the standard deviations that independent errors cause in it.

    `slopes` has rows for x, y and the turn in radians, and a column for what each error does to them.
    """
    x, y, turn = np.linalg.norm(slopes, axis=1).tolist()
    return Fit(pose, math.hypot(x, y) / math.sqrt(2), math.degrees(turn))


def gradients(misses: Misses, poses: Poses, arm: float) -> tuple[Floats, Floats]:
    """Give the misses, with shape (N, K), and their slopes (N, K, 3) along x, y and a turn at the end of `arm`.

    With an `arm` of 0, the heading is held.
    """
    step = 1e-4
    nudges = Poses(np.array([0, step, 1j * step, 0]), np.exp([0, 0, 0, 1j * step / arm if arm else 0]))
    nudged = Poses(poses.at[:, None] + nudges.at, poses.turn[:, None] * nudges.turn)
    found = misses(nudged.ravel()).reshape(-1, len(poses), 4).transpose(1, 0, 2)
    return found[..., 0], (found[..., 1:] - found[..., :1]) / step


def refine_poses(misses: Misses, starts: Poses, arm: float, rounds: int = 40) -> tuple[Poses, Floats]:
    """Find the best pose near each start (Levenberg and Marquardt), and its sum of squared misses."""
    poses, damping = starts, np.full(len(starts), 0.1)
    miss, slopes = gradients(misses, poses, arm)
    for _ in range(rounds):
        across = slopes.transpose(0, 2, 1)
        damped = across @ slopes + damping[:, None, None] * np.eye(3)
        x, y, turn = -np.linalg.solve(damped, across @ miss[..., None]).T[0]
        tried = Poses(poses.at + x + 1j * y, poses.turn * np.exp(1j * turn / (arm or 1)))
        new_miss, new_slopes = gradients(misses, tried, arm)
        better = (new_miss**2).sum(axis=1) < (miss**2).sum(axis=1)
        poses = Poses(np.where(better, tried.at, poses.at), np.where(better, tried.turn, poses.turn))
        miss[better], slopes[better] = new_miss[better], new_slopes[better]
        factors = np.where(better, 0.2, 4)
        damping = (damping * factors).clip(1e-9)
    return poses, (miss**2).sum(axis=1)
