"""The stretches of straight lines that lie over pieces."""

import numpy as np
import pytest

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import disc, polygon, rectangle
from searoom.geometry.pose import Pose, Poses, bearing
from searoom.geometry.sight.lines import box_stretch, crossings, disc_stretch
from tests.geometry.figures import SQUARE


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


def test_one_line_crosses_round_and_square_pieces_in_its_own_sample():
    poses = Poses.from_rows([[[0, 90, 0], [3, 4, 0]], [[0, 90, 0], [12, 16, bearing(3 + 4j)]]])
    found = crossings(np.zeros(2, complex), np.full(2, 15 + 20j), Layout([disc(1), SQUARE], poses))
    assert (found.piece.tolist(), found.line.tolist()) == ([0, 1], [1, 1])
    assert 25 * np.array([found.enter, found.leave]) == pytest.approx(np.array([[4.5, 19], [5.5, 21]]), abs=1e-4)


def test_a_long_line_crosses_a_thin_piece():
    found = crossings(np.array([-900 + 0j]), np.array([900 + 0j]), Layout([rectangle(0.01, 9)], Pose(0j).array))
    assert found.piece.tolist() == [0]


def test_a_line_far_from_everything_has_no_crossings():
    found = crossings(np.array([50j]), np.array([60j]), Layout([SQUARE], Pose(0j).array))
    assert [len(column) for column in found] == [0] * 4


def test_a_stretch_stays_on_its_line_and_a_tangent_has_none():
    enter, leave = disc_stretch(np.array([-4, -9, -4 + 2j]), np.array([0j, -5, 4 + 2j]), np.array(2.0))
    assert (enter[0], leave[0]) == pytest.approx((0.5, 1))
    assert (enter[1:] == leave[1:]).all()
    assert np.ravel(box_stretch(np.array([-4j]), np.array([4j]), np.array(2 + 1j))) == pytest.approx(
        [3 / 8, 5 / 8], 1e-5
    )
