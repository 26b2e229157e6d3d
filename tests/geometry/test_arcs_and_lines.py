import numpy as np
import pytest
import shapely

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import disc, polygon, rectangle
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.arcs import Arc, deepest_in_arc, disc_range_in_arc, range_in_arc
from searoom.geometry.sight.lines import box_stretch, crossings, disc_stretch, uncovered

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


def crossed(start, end, outline, ignored=None):
    found = crossings(np.array([start]), np.array([end]), Layout([outline], Pose(10 + 10j).array), ignored)
    return pytest.approx([found.enter.min(), found.leave.max()], abs=1e-5) if len(found.line) else None


def test_a_line_crosses_what_it_does_not_just_graze():
    square = rectangle(2, 2)
    assert crossed(10j, 20 + 10j, square) == [0.45, 0.55]
    assert crossed(10j, 10 + 10j, square) == [0.9, 1]
    assert crossed(10j, 20 + 10j, disc(4)) == [0.4, 0.6]
    assert crossed(10.99j, 20 + 10.99j, square) == [0.45, 0.55]
    for start, end, outline in (
        (11j, 20 + 11j, square),
        (2j, 20 + 22j, square),
        (10j, 9 + 10j, square),
        (12j, 20 + 12j, disc(4)),
    ):
        assert crossed(start, end, outline) is None
    assert crossed(10j, 20 + 10j, square, np.array([[0]])) is None


def test_a_line_along_the_cut_between_two_convex_parts_crosses():
    ell = polygon([0j, 4 + 0j, 4 + 1j, 1 + 1j, 1 + 4j, 4j])
    assert crossed(9 + 9j, 13 + 13j, ell) == [0.25, 0.5]


def test_stretches():
    start, end = np.array([-4 + 0.5j, -4 + 2j]), np.array([4 + 0.5j, 4 + 2j])
    enter, leave = box_stretch(start, end, np.array(2 + 1j))
    assert (enter[0], leave[0]) == pytest.approx((0.25, 0.75), abs=1e-5) and enter[1] > leave[1]
    enter, leave = disc_stretch(start, end, np.array(1.3))
    assert (enter[0], leave[0]) == pytest.approx((0.35, 0.65), abs=1e-5) and enter[1] == leave[1]


def test_what_is_left_uncovered():
    starts, ends = np.array([[0.3, 0.35, 0.3], [0.0, 0.0, 0.0]]), np.array([[0.7, 0.7, 0.5], [0.3, 0.3, 0.3]])
    assert uncovered(np.full(3, 0.2), np.full(3, 0.6), starts, ends, np.full(3, 1e-9)).tolist() == [False, True, True]


def test_range_is_to_the_middle_of_a_short_side_wherever_the_ring_starts():
    corners, nose = ring(-0.5, 5, 0.5, 6)[:-1], np.array([[1 + 1j], [2j], [-1 + 1j]])
    targets = np.array([corners.take(range(first, first + 5), mode="wrap") for first in range(4)]).T
    assert range_in_arc(nose, AHEAD, targets).distance == pytest.approx([3] * 4)


def test_range_to_a_large_disc_is_to_where_its_rim_enters_the_arc():
    # Its centre is 3 outside the arc's right side and 20 along it, so that side enters it 4 sooner.
    found = disc_range_in_arc(BOW, AHEAD, np.array([(20 - 3j) * 1j**0.5]), np.array([5.0]))
    assert (found.distance[0], found.target[0]) == pytest.approx((16 - 2**0.5, 16 * 1j**0.5))


def test_each_line_ignores_all_of_its_own_list_of_pieces():
    row = Layout([rectangle(2, 2)] * 3, Poses.from_rows([[0, 0, 0], [5, 0, 0], [10, 0, 0]]))
    found = crossings(np.full(2, -9 + 0j), np.full(2, 19 + 0j), row, np.array([[0, 1], [1, 2]]))
    assert sorted(zip(found.line, found.piece, strict=True)) == [(0, 2), (1, 0)]


def test_the_stretches_over_the_parts_of_a_concave_piece_add_up_to_the_whole():
    ell = Layout([polygon([0, 10, 10 + 2j, 2 + 2j, 2 + 10j, 10j])], Pose(0j).array)
    found = crossings(np.array([-1 + 1j, 1 - 1j]), np.array([19 + 1j, 1 + 19j]), ell)
    assert np.bincount(found.line, 20 * (found.leave - found.enter)) == pytest.approx([10, 10], abs=1e-5)


@pytest.mark.parametrize(("start", "end"), [(2 - 9j, 2 + 9j), (-9 - 3j, 9 - 3j)])
def test_a_line_along_the_side_of_a_box_is_never_inside_it(start, end):
    enter, leave = box_stretch(np.array([start]), np.array([end]), np.array([2 + 3j]))
    assert enter > leave


def test_a_remnant_shorter_than_the_slack_is_not_left_uncovered():
    enter, leave, slack = np.full(2, 0.2), np.array([0.505, 0.52]), np.full(2, 0.01)
    assert uncovered(enter, leave, np.zeros((1, 2)), np.full((1, 2), 0.5), slack).tolist() == [False, True]
