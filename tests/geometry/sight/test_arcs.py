"""Firing arcs, and range to the part of a target that is in one."""

import numpy as np
import pytest
import shapely

from searoom.geometry.pose import Pose
from searoom.geometry.sight.arcs import Arc, deepest_in_arc, disc_range_in_arc, range_in_arc, stretch_inside

#: 45 degrees either side of +y, from a firer whose edge is the top of a square about the origin.
AHEAD = Arc.left_of([(0j, 1 + 1j), (0j, 1 - 1j)])

BOW = np.array([[1 + 1j], [-1 + 1j]])


def ring(left, bottom, right, top):
    return np.array(
        [complex(x, y) for x, y in ((left, bottom), (right, bottom), (right, top), (left, top), (left, bottom))]
    )


def test_range_is_to_the_part_in_the_arc():
    targets = np.array(
        [ring(-3, 5, 3, 6), ring(4, 1, 6, 9), ring(4, 1, 6, 4), ring(4, 1, 6, 3.99), ring(0, 3, 0.5, 4)]
    ).T
    found = range_in_arc(BOW, AHEAD, targets)
    assert found.distance == pytest.approx([4, 18**0.5, 18**0.5, np.inf, 2], abs=1e-5)
    assert (found.source[1], found.target[1]) == pytest.approx((1 + 1j, 4 + 4j), abs=1e-5)


def test_many_ranges_give_the_same_as_one():
    gaps = np.linspace(1, 9, 1001)
    assert range_in_arc(BOW, AHEAD, ring(-1, 1, 1, 2)[:, None] + 1j * gaps).distance == pytest.approx(gaps)


def test_a_second_best_edge_loses_a_tie():
    valley = np.array([-1 + 3j, 4j, 1 + 3j, 1 + 5j, -1 + 5j, -1 + 3j])[:, None]
    for flags, nearest in (([1, 0, 0, 1, 1], 1 + 3j), ([0, 1, 1, 1, 0], -1 + 3j)):
        assert range_in_arc(BOW, AHEAD, valley, np.array(flags, bool)[:, None]).target[0] == pytest.approx(nearest)


def test_range_to_a_disc():
    found = disc_range_in_arc(BOW.repeat(3, axis=1), AHEAD, np.array([6j, 5 + 4j, 6 + 4j]), np.ones(3))
    assert found.distance == pytest.approx([4, 18**0.5, np.inf])


def test_an_arc_can_be_widened_placed_and_drawn():
    assert Arc.left_of([(2j, 1)], widened=0.5).insides(np.array([[5 + 3j]])).item() == 1.5
    turned = AHEAD.placed(Pose(10 + 0j, 90).array)
    assert turned.insides(np.array([[12 + 0j]])).ravel() == pytest.approx([2**0.5] * 2)
    drawn = turned.polygon(100)
    assert shapely.contains_xy(drawn, [99, 70, 70, 9], [0, 59, 61, 0]).tolist() == [True, True, False, False]


def test_how_deep_a_ring_is_in_an_arc():
    assert deepest_in_arc(AHEAD, ring(-9, 1, 5, 2)) == pytest.approx((2**0.5, 2j))
    assert deepest_in_arc(AHEAD, ring(4, 1, 6, 2)) == pytest.approx((-(2**0.5), 4 + 2j))


def test_range_is_to_the_middle_of_a_short_side_wherever_the_ring_starts():
    corners, nose = ring(-0.5, 5, 0.5, 6)[:-1], np.array([[1 + 1j], [2j], [-1 + 1j]])
    targets = np.array([corners.take(range(first, first + 5), mode="wrap") for first in range(4)]).T
    assert range_in_arc(nose, AHEAD, targets).distance == pytest.approx([3] * 4)


def test_range_to_a_large_disc_is_to_where_its_rim_enters_the_arc():
    # Its centre is 3 outside the arc's right side and 20 along it, so that side enters it 4 sooner.
    found = disc_range_in_arc(BOW, AHEAD, np.array([(20 - 3j) * 1j**0.5]), np.array([5.0]))
    assert (found.distance[0], found.target[0]) == pytest.approx((16 - 2**0.5, 16 * 1j**0.5))


def test_a_segment_on_a_line_is_inside_it():
    enter, leave = stretch_inside(np.array([[0, -1, 0.5, 0.5]]), np.array([[0, 0, 0, -1.5]]))
    assert (enter.tolist(), leave.tolist()) == ([0, 1, 0, 0], [1, 1, 1, 0.25])


@pytest.mark.parametrize("height", [-500, -90, 0, 90])
def test_an_arc_is_drawn_out_to_the_reach_wherever_its_line_is(height):
    circle = 100 * np.exp(1j * (np.arange(60) + 0.5))
    drawn = Arc.left_of([(1j * height, 1)]).polygon(100)
    assert (shapely.contains_xy(drawn, circle.real, circle.imag) == (circle.imag > height)).all()
