"""The search for near pairs may offer too many, but never too few."""

import numpy as np
import pytest
import shapely

from searoom.geometry.collision.neighbours import neighbours, pair_gaps
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.pose import Poses
from tests.geometry.figures import WEDGE, scattered


def test_neighbours_hold_every_near_pair_once():
    rng = np.random.default_rng(1)
    outlines = [WEDGE, disc(40), rectangle(10, 70), Outline(rectangle(4, 4).ring, (Disc(20 - 15j, 12),))] * 30
    poses, reaches = scattered(rng, 120, 200), rng.uniform(0, 25, 120)
    shapes = np.array([outline.drawn_at(pose) for outline, pose in zip(outlines, poses, strict=True)])
    near = np.triu(shapely.dwithin(shapes[:, None], shapes, reaches[:, None] + reaches), 1)
    found = [pair for batch in neighbours(outlines, poses, reaches) for pair in batch]
    assert set(found) >= set(zip(*near.nonzero(), strict=True))
    assert len(set(found)) == len(found) < 2 * near.sum()


def test_flush_pieces_are_neighbours_of_each_other_and_not_of_themselves():
    astern = polygon([-1 - 12j, 1 - 12j, 1 - 10j, -1 - 10j])
    poses = Poses.from_rows([[0, 0, 0], [-1.5, -9, 0], [1.5, -9, 0]])
    assert list(neighbours([astern, rectangle(2, 2), rectangle(2, 2)], poses, [0] * 3)) == [[(0, 1), (0, 2)]]


def test_each_pair_of_neighbours_gets_its_own_gap():
    poses = Poses.from_rows([[0, 0, 0], [3, 4, 0], [0, -6, 0], [0, 1, 0]])
    found = dict(pair_gaps([disc(8), disc(4), disc(4), disc(8)], poses, [(0, 1), (0, 2), (0, 3)]))
    assert found == pytest.approx({(0, 1): -1, (0, 2): 0, (0, 3): -7})
