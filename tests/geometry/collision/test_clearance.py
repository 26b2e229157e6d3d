"""Signed gaps between outlines, on figures that can be checked by hand."""

import numpy as np
import pytest

from searoom.geometry.collision.clearance import Layout, clearance, clearances, overlapping, overlaps
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, Poses
from tests.geometry.figures import CUP, KNOB, SQUARE, at


def test_a_disc_is_found_in_the_sample_where_it_grows_most():
    lollipop = Outline(rectangle(0.2, 0.2).ring, (Disc(0j, 1),))
    layout = Layout([lollipop], Poses.from_rows([[[0, 0, 0]] * 2]), np.array([0.0, 3.0]))
    assert clearances(lollipop, Poses.from_rows([[7.5, 0, 0]] * 2), layout)[0, 1] == pytest.approx(-0.5)


def test_a_polygon_is_still_found_when_its_discs_shrink():
    knob = Outline(rectangle(2, 2).ring, (Disc(0j, 0.5),))
    layout = Layout([knob], Pose(0j).array, np.array([-0.25]))
    assert clearances(rectangle(2, 2), Pose(1.9 + 1.9j).array, layout).item() == pytest.approx(-0.1)


@pytest.mark.parametrize(
    "lopsided", [polygon([-10, 8 - 1j, 8 + 1j]), Outline(polygon([8 - 1j, 9, 8 + 1j]).ring, (Disc(-9, 1),))]
)
def test_the_far_tip_of_a_lopsided_piece_is_found(lopsided):
    # Each reaches to -10, on the other side of its origin from most of its corners.
    assert clearances(disc(1), Pose(-10.5 + 0j).array, Layout([lopsided], Pose(0j).array)).item() == pytest.approx(0)


def test_an_outline_may_run_either_way_and_be_closed():
    assert polygon([0j, 2j, 2 + 0j, 0j]).polygon.equals(polygon([0j, 2 + 0j, 2j]).polygon)
    assert clearance(polygon([0j, 2j, 2 + 0j]), Pose(0j), disc(1), Pose(-2 + 1j)) == pytest.approx(1.5)


def test_touching_is_not_overlapping():
    layout = Layout([SQUARE, disc(2)], at(0, 10))
    assert overlapping(SQUARE, at(2, 2 - 9e-7, 2 - 2e-6, 8, 8.1), layout).tolist() == [False, False, True, False, True]
    assert not overlapping(SQUARE, at(1), layout, skip=0).any()
    assert overlapping(SQUARE, at(1, 12.5), Layout([SQUARE, CUP], at(0, 10)), skip=1).tolist() == [True, False]


def test_only_pairs_within_reach_need_be_measured():
    layout = Layout([disc(2)], at(0))
    assert clearances(disc(2), at(5, 50), layout, within=3).tolist() == [[3, np.inf]]


def test_each_sample_has_its_own_poses_and_its_own_disc_growth():
    layout = Layout(
        [KNOB, disc(1)], Poses(np.array([[0, 1j], [20, 20]]), np.ones((2, 2), complex)), np.array([0.25, -0.25])
    )
    poses = Poses(np.array([[5j, 5j], [20 - 3j, 20 - 3j]]), np.array([[-1, -1], [1, 1]], complex))
    gaps = clearances(KNOB, poses, layout, within=3)
    assert (gaps[0, 0].tolist(), gaps[1, 1].tolist()) == ([1.5, 1.5], [0.75, 1.25])
    grown = Layout([KNOB], at(0), np.array([2.0]))
    assert overlapping(KNOB, Pose(6.9j, 180).array, grown).all()


def test_many_poses_give_the_same_as_one():
    xs = np.linspace(2.1, 2.8, 1000)
    assert clearances(SQUARE, at(*xs), Layout([SQUARE], at(0)))[0] == pytest.approx(xs - 2)


def test_a_small_gap_between_corners_is_measured_on_the_slant():
    assert clearance(SQUARE, Pose(0j), SQUARE, Pose(2.3 + 2.4j)) == pytest.approx(0.5)


def test_disc_growth_leaves_the_corners_of_a_polygon_alone():
    knob = Outline(SQUARE.ring, (Disc(1j, 0.5),))
    layout = Layout([knob], Pose(0j).array, np.array([0.25]))
    assert clearances(SQUARE, Pose(-5 - 6j).array, layout, np.inf).item() == pytest.approx(5)


@pytest.mark.parametrize("way", [1, 1j, -1, -1j])
def test_a_disc_is_clear_of_what_lies_exactly_along_its_axes(way):
    spike = polygon([5 * way, (9 + 1j) * way, (9 - 1j) * way])
    assert clearance(disc(2), Pose(0j), spike, Pose(0j)) == pytest.approx(4)
    assert clearance(disc(2), Pose(0j), disc(4), Pose(5 * way + 0j)) == pytest.approx(2)


@pytest.mark.parametrize("mover", [SQUARE, KNOB, CUP, rectangle(1, 5)])
def test_boxes_change_no_verdict(mover):
    rng = np.random.default_rng(0)
    others = [SQUARE, KNOB, CUP, rectangle(6, 1)]
    layout = Layout(others, Poses.from_rows(rng.uniform(0, [12, 12, 360], (4, 3))))
    poses = Poses.from_rows(rng.uniform([-6, -6, 0], [18, 18, 360], (3000, 3)))
    found = overlaps(mover, poses, layout)
    measured = np.argwhere(clearances(mover, poses, layout, np.inf) < -TOUCH)
    assert set(zip(found.piece.tolist(), found.pose.tolist(), strict=True)) == set(map(tuple, measured.tolist()))
    assert 300 < len(measured) < 9000
