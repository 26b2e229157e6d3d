"""First contact and closest approach along a path. A limited search must miss nothing near."""

import math

import numpy as np
import pytest

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.collision.sweep import (
    closest_approaches,
    edge_approaches,
    first_contacts,
    nearest_points,
    table_exits,
)
from searoom.geometry.motion.paths import Leg, Legs, Paths
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import Bounds
from searoom.geometry.pose import Pose, Poses
from tests.geometry.figures import DOGLEG, SQUARE, WEDGE, runs, scattered


def test_case_n_moves_in_sample_n_modulo_their_number():
    post = Layout([disc(2)], Poses.from_rows([[[0, 12, 0], [502, 0, 0]]]))
    when = first_contacts(SQUARE, runs(0j, 20j, 1000, 40j, 2000, 1000, 20j), post)
    assert when[0] == pytest.approx([0.5, 0.5, 0.25, 0.25, np.inf, np.inf])


def test_a_skipped_piece_is_not_met():
    posts = Layout([disc(2)] * 2, Poses.from_rows([[0, 7, 0], [0, 12, 0]]))
    assert first_contacts(SQUARE, runs(0j, 20j), posts, skip=[0])[:, 0] == pytest.approx([np.inf, 0.5])


def test_a_contact_at_the_end_of_a_leg_belongs_to_that_leg():
    when = first_contacts(SQUARE, DOGLEG, Layout([SQUARE], Pose(12j).array)).item()
    assert 1 - 1e-9 < when < 1


@pytest.mark.parametrize(("where", "when"), [(2 + 2j, 0.5), (2 - 2j, np.inf), (-2 + 2j, np.inf)])
def test_corner_to_corner_in_a_turn_is_a_contact_only_head_on(where, when):
    # The front right corner leads, and the two beside it only brush past.
    path = Paths.one(Pose(5 + 7j, 20), [Leg(angle=40, pivot=20 - 20j)])
    other = path.at(np.array([0.5])).then(Pose(where).array)
    assert first_contacts(SQUARE, path, Layout([SQUARE], other)).item() == pytest.approx(when)


def test_each_path_passes_each_piece_at_its_own_gap_and_first_such_moment():
    pieces = Layout([disc(2), SQUARE], Poses.from_rows([[5, 11, 0], [-4, 12, 0]]))
    gap, when = closest_approaches(SQUARE, runs(0j, 20j, 40j, -20j), pieces, np.inf)
    assert gap == pytest.approx(np.array([[3, 3, math.hypot(4, 10) - 1], [2, 2, math.hypot(2, 10)]]))
    assert when == pytest.approx(np.array([[0.5, 0.25, 0], [0.5, 0.25, 0]]))


def test_a_turning_corner_meets_a_disc_where_the_two_circles_cross():
    # The tip is 5 from the pivot and the disc's centre 8: they are 7 apart when 60 degrees are left of the 100.
    spike, path = polygon([5j, -9 + 0j, -8 + 0j]), Paths.one(Pose(0j), [Leg(angle=90)])
    island = Layout([disc(14)], Pose(Pose(0j, 100).place(8j)).array)
    assert first_contacts(spike, path, island).item() == pytest.approx(40 / 90)


def test_a_piece_over_the_edge_leaves_only_by_going_further_out():
    assert table_exits(SQUARE, runs(0.5 + 20j, -3, 3, 5j), Bounds(0j, 50 + 40j)).tolist() == [0, np.inf, np.inf]


def test_a_piece_may_run_flush_along_the_edge_or_stop_at_it():
    assert table_exits(SQUARE, runs(1 + 20j, 10j, 48, 19j, 38j), Bounds(0j, 50 + 40j)) == pytest.approx(
        [np.inf] * 3 + [0.5]
    )


def test_the_edge_is_nearest_at_the_start_of_a_move_away_from_it():
    gap, when = edge_approaches(SQUARE, runs(4 + 20j, 10, -2), Bounds(0j, 50 + 40j))
    assert (gap.tolist(), when.tolist()) == ([3, 1], [0, 1])


@pytest.mark.parametrize(
    ("other", "where", "ours", "theirs"),
    [
        (disc(4), 0.5 + 6j, 0.5 + 1j, 0.5 + 4j),
        (disc(4), 4 + 5j, 1 + 1j, 2.8 + 3.4j),
        (SQUARE, -4 + 5j, -1 + 1j, -3 + 4j),
    ],
)
def test_the_nearest_points_are_given_once(other, where, ours, theirs):
    pose = Pose(7 + 9j, 33)
    (found,) = nearest_points(SQUARE, pose, other, Pose(pose.place(where), 33))
    assert found == pytest.approx((pose.place(ours), pose.place(theirs)))


def test_a_corner_against_an_edge_is_the_only_nearest_point():
    (found,) = nearest_points(SQUARE, Pose(0j), SQUARE, Pose(-0.5 + 5j, 45))
    assert found == pytest.approx((-0.5 + 1j, -0.5 + (5 - 2**0.5) * 1j))


def test_a_piece_may_drift_over_the_edge_by_less_than_the_tolerance():
    assert table_exits(SQUARE, runs(1 + 0.5e-6 + 20j, 5j - 1.2e-6), Bounds(0j, 50 + 40j)).item() == np.inf


def test_a_corner_that_lifts_off_the_edge_leaves_when_it_comes_down_again():
    # It swings from 0.2 on one side of the pivot, which is 1 beyond the edge, to 0.2 on the other.
    path = Paths.one(Pose(20 + 0j), [Leg(angle=40, pivot=0.2 - 1j)])
    when = table_exits(polygon([0, 1 + 5j, -1 + 5j]), path, Bounds(0j, 50 + 40j))
    assert when.item() == pytest.approx(2 * math.degrees(math.atan(0.2)) / 40)


def test_a_very_short_run_arrives_too():
    assert first_contacts(SQUARE, runs(0j, 0.001j), Layout([SQUARE], Pose(2.001j).array)).item() == pytest.approx(1)


@pytest.mark.parametrize("way", [-1, 1])
@pytest.mark.parametrize("scale", [1, 0.005])
def test_a_piece_that_closes_very_slowly_stops_alongside_and_short_of_overlapping(way, scale):
    # It is over the wall's line from the start, reaches the wall at 0.19, and is the whole tolerance deep at 0.5.
    wall = Layout([rectangle(180 * scale, 10 * scale)], Pose((110 * way - 6j) * scale).array)
    when = first_contacts(rectangle(2 * scale, 2 * scale), runs(-0.2e-6j, 100 * way * scale - 1.6e-6j), wall)
    assert 0.19 <= when.item() < 0.4999


@pytest.mark.parametrize("depth", [0, 0.5e-6, 0.999e-6])
def test_a_piece_that_stopped_within_the_tolerance_cannot_press_on(depth):
    wall = Layout([rectangle(40, 2)], Pose((2 - depth) * 1j).array)
    assert first_contacts(SQUARE, runs(0j, 20j), wall).item() == 0


def test_a_mover_with_discs_is_refused_and_not_swept_without_them():
    with pytest.raises(AssertionError, match="only polygons move"):
        first_contacts(Outline(SQUARE.ring, (Disc(2j, 1),)), DOGLEG, Layout([SQUARE], Pose(12j).array))


@pytest.mark.parametrize("mover", [WEDGE, rectangle(4, 60), rectangle(60, 4), rectangle(2, 2)])
@pytest.mark.parametrize("count", [1, 3])
def test_limiting_a_sweep_to_a_distance_loses_no_pass_within_it(mover, count):
    rng = np.random.default_rng(count)

    def leg():
        point = complex(*rng.uniform(-60, 60, 2))
        return Leg(run=point) if rng.random() < 0.3 else Leg(angle=rng.uniform(-130, 130), pivot=point * rng.random())

    paths = Paths(scattered(rng, 60, 20), Legs.of([[leg() for _ in range(count)] for _ in range(60)]))
    layout = Layout([disc(2), disc(12), WEDGE] * 10, scattered(rng, 30, 90))
    gaps = closest_approaches(mover, paths, layout, np.inf).gap
    assert (gaps < 3).sum() > 20
    assert np.allclose(closest_approaches(mover, paths, layout, 3).gap[gaps < 3], gaps[gaps < 3])


def test_each_of_very_many_paths_meets_the_post_in_its_own_lane():
    lanes = np.arange(700)
    posts = Poses(10 * lanes + 52j, np.ones(700, complex))
    paths = Paths(Poses(posts.at - 52j, posts.turn), Legs.of([[Leg(run=100j)]]))
    when = first_contacts(rectangle(2, 2), paths, Layout([disc(2)] * 700, posts))
    assert np.allclose(when.diagonal(), 0.5) and np.isfinite(when).sum() == 700


def test_a_swing_is_followed_beyond_both_its_ends():
    path = Paths.one(Pose(0j), [Leg(run=200j), Leg(angle=170, pivot=50)])
    gap = closest_approaches(rectangle(2, 2), path, Layout([disc(2)], Pose(50 + 255j).array), 4).gap
    assert gap.item() == pytest.approx(55 - 1 - np.hypot(51, 1))


@pytest.mark.parametrize("leg", [Leg(run=2), Leg(angle=np.degrees(1), pivot=-2j)])
def test_a_small_second_leg_is_not_taken_for_padding(leg):
    path, wall = Paths.one(Pose(0j), [Leg(run=5j), leg]), Layout([rectangle(2, 40)], Pose(3 + 0j).array)
    assert 1 < first_contacts(rectangle(2, 2), path, wall).item() < 2


def test_the_far_tip_of_a_lopsided_piece_is_met():
    dart = Layout([polygon([-9 - 9j, 11 + 1j, 1 + 11j])], Pose(0j, 45).array)
    path = Paths.one(Pose(-9 * 2**0.5 - 2 + 0j), [Leg(run=1.25)])
    assert first_contacts(rectangle(2, 2), path, dart).item() == pytest.approx(0.8)


@pytest.mark.parametrize("pivot", [500, 500j])
def test_a_wide_swing_meets_a_post_near_its_end(pivot):
    # The post is on the track of the mover's middle, 29 degrees round, and contact is less than 2 short of that.
    post = Layout([disc(1)], Pose(pivot * (1 - Pose(0j, 29).turn)).array)
    when = first_contacts(rectangle(2, 2), Paths.one(Pose(0j), [Leg(angle=30, pivot=pivot)]), post).item()
    assert 29 - np.degrees(2 / 500) < 30 * when < 29
