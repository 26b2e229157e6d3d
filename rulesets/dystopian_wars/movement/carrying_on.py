"""The geometry of a move that ends on a model: how much further the ship goes before it is clear."""

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.collision.sweep import first_contacts
from searoom.geometry.motion.paths import Leg, Legs, Paths
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats
from searoom.geometry.pose import Poses


def ahead(poses: Poses, distance: Floats | float) -> Poses:
    """Move each pose directly forwards."""
    return Poses(poses.at + 1j * poses.turn * distance, poses.turn)


def distance_to_clear(outline: Outline, ends: Poses, models: Layout, wanted: Flags) -> Floats:
    """Find how far forwards a hull must go from each of N poses to overlap no model. It is 0 where not `wanted`.

    It goes wholly past each model that it overlaps, and so does not stop in a hollow of one.

    >>> from searoom.geometry.outline import rectangle
    >>> from searoom.geometry.pose import Pose
    >>> box = rectangle(2, 2)
    >>> line = Layout([box, box], Poses.of([Pose(1j), Pose(4j)]))
    >>> distance_to_clear(box, Pose(0j).array, line, np.array([True])).round(9).tolist()
    [6.0]
    """
    distance = np.zeros(len(ends))
    beyond = 3 * (outline.radius + max(model.radius for model in models.outlines))
    backwards = Legs.of([[Leg(run=-1j * beyond)]])
    for _ in range(len(models)):
        overlaps = (clearances(outline, ahead(ends, distance), models) < -TOUCH) & wanted
        if not overlaps.any():
            break
        # It is clear of a model just where, backing up from beyond it, it would first touch it.
        apart = np.flatnonzero(~overlaps.any(axis=1)).tolist()
        met = first_contacts(outline, Paths(ahead(ends, distance + beyond), backwards), models, apart, arriving=False)
        further = np.where(overlaps, beyond * (1 - np.minimum(met, 1)), 0)
        distance = distance + further.max(axis=0)
    return distance
