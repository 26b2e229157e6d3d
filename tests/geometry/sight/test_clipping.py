"""Cutting convex rings, and their areas and centroids."""

import numpy as np
import pytest

from searoom.geometry.convex import is_convex
from searoom.geometry.outline import polygon
from searoom.geometry.sight.clipping import areas, centroids, clip_rings


def test_a_tiny_outline_is_anticlockwise_and_convex_either_way_round():
    points = [0.1 + 0.1j, -0.1 - 0.1j, 0.1 - 0.1j]
    for ring in (polygon(points).ring, polygon(points[::-1]).ring, polygon([*points, points[0]]).ring):
        assert len(ring) == 3 and is_convex(ring)
        assert areas(np.array(ring)) == pytest.approx(0.02)


def test_a_unit_square_is_clipped_at_the_line():
    assert areas(clip_rings(np.array([[0], [1], [1 + 1j], [1j]]), 1, -0.25))[0] == 0.75


def test_the_centroid_of_a_trapezium():
    # A 6 by 3 rectangle about (3, 1.5), and a triangle of half its area about (8, 1).
    assert centroids(np.array([[6 + 3j], [3j], [0], [12]]))[0] == pytest.approx((2 * (3 + 1.5j) + 8 + 1j) / 3)


def test_a_ring_that_only_touches_a_line_is_clipped_to_the_side_that_touches():
    assert set(clip_rings(np.array([[0], [2], [2 + 2j], [2j]]), 1, -2).ravel()) == {2j, 2 + 2j}
