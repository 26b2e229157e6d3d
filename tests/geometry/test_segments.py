"""Distances to segments and chains."""

import numpy as np
import pytest
import shapely

from searoom.geometry.plane import from_xy, to_xy
from searoom.geometry.segments import gaps_to_rings, nearest_on_chain
from tests.geometry.figures import ring_of


def test_the_nearest_point_of_a_bent_chain():
    roof = np.array([[0], [3 + 4j], [6]]).repeat(5, axis=1)
    points = np.array([-3 - 1j, -2.5 + 5j, 3 + 9j, 8.5 + 5j, 9 - 1j])
    assert nearest_on_chain(roof, points) == pytest.approx([0, 1.5 + 2j, 3 + 4j, 4.5 + 2j, 6])


def test_the_room_about_a_line_is_its_distance_from_a_blocker_and_none_if_it_crosses():
    starts, ends = from_xy(np.random.default_rng(4).uniform(-1, 1, (2, 200, 2)))
    ring = ring_of(0.5, 0.8, 0.1j, 25)
    expected = shapely.distance(
        shapely.linestrings(to_xy(np.array([starts, ends]).T)), shapely.LinearRing(to_xy(ring[:, 0]))
    )
    assert gaps_to_rings(starts, ends, ring.repeat(200, axis=1)) == pytest.approx(expected)
