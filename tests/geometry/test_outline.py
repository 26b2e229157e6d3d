"""Outlines and their convex parts."""

import cmath
import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from searoom.geometry.convex import MOST_CORNERS, is_convex
from searoom.geometry.outline import polygon
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose
from tests.geometry.figures import CUP, SQUARE

stars = st.lists(st.floats(5, 50), min_size=3, max_size=30).map(
    lambda radii: polygon(cmath.rect(r, math.tau * i / len(radii)) for i, r in enumerate(radii))
)


@given(stars)
def test_convex_parts_tile_the_outline(outline):
    parts = [shapely.Polygon(to_xy(part.ring)) for part in outline.parts]
    assert all(is_convex(part.ring) and len(part.ring) <= MOST_CORNERS for part in outline.parts)
    assert sum(part.area for part in parts) == pytest.approx(outline.polygon.area)
    assert shapely.union_all(parts).symmetric_difference(outline.polygon).area < 1e-6


def test_triangles_are_merged_into_few_parts():
    assert len(CUP.parts) == 3 and len(SQUARE.parts) == 1


@pytest.mark.parametrize("points", [[0, 1], [0, 1, 2], [0, 1 + 1j, 1, 1j]])
def test_a_crossed_or_empty_outline_is_refused(points):
    with pytest.raises(ValueError, match="outline"):
        polygon(map(complex, points))


def test_one_shallow_dent_makes_a_ring_concave():
    dented = (0j, 5 + 0.1j, 10 + 0j, 10 + 10j, 10j)
    assert not any(is_convex(dented[i:] + dented[:i]) for i in range(5))


def test_a_convex_outline_of_many_corners_is_still_cut_small():
    parts = polygon(np.exp(2j * np.pi * np.arange(20) / 20).tolist()).parts
    assert max(len(part.ring) for part in parts) <= MOST_CORNERS


@given(stars, st.complex_numbers(max_magnitude=60), st.floats(0, 360))
def test_a_point_is_as_deep_in_an_outline_as_it_is_far_from_the_rim(outline, point, heading):
    pose = Pose(3 - 2j, heading)
    shape, spot = outline.drawn_at(pose), shapely.Point(to_xy(point))
    expected = shape.exterior.distance(spot) * (-1 if shape.contains(spot) else 1)
    assert outline.gaps_to(pose, np.array([point])) == pytest.approx([expected], abs=1e-6)
