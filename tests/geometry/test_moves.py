"""Paths, and sweeps along them, on figures that can be checked by hand."""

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
from searoom.geometry.motion.paths import DRAWN_STEP, Leg, Legs, Paths, swept_area
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.pose import Pose, Poses
from tests.oracle import trials

SQUARE = rectangle(2, 2)
#: Ahead to (0, 10), a quarter turn to port about (-5, 10), and on from (-5, 15) to (-25, 15).
DOGLEG = Paths.one(Pose(0j), [Leg(run=10j), Leg(angle=-90, pivot=-5), Leg(run=20j)])


def runs(start, *vectors):
    return Paths(Pose(start).array, Legs.of([[Leg(run=vector)] for vector in vectors]))


@pytest.mark.parametrize(("when", "at"), [(0.25, 2.5j), (1.5, -5 + 10j + 5 * 1j**0.5), (2.75, -20 + 15j)])
def test_a_path_parts_at_any_moment_into_what_is_done_and_what_is_left(when, at):
    done, left = DOGLEG.until(when), DOGLEG.since(when)
    assert (done.ends.at[0], left.starts.at[0]) == pytest.approx((at, at))
    assert left.ends.pose(0) == Pose(pytest.approx(-25 + 15j), 270)


def test_how_far_any_point_of_a_piece_can_have_gone():
    # Within 2 of the origin, a point is at most 7 from the pivot.
    assert DOGLEG.legs.swept(2, 1.5) == pytest.approx(10 + 7 * math.pi / 4)
    assert DOGLEG.legs.swept(2) == pytest.approx(30 + 7 * math.pi / 2)


def test_a_path_is_drawn_from_end_to_end_in_small_steps():
    poses = DOGLEG.drawn(spacing=4)
    assert poses.at[[0, -1]] == pytest.approx([0, -25 + 15j])
    assert 0 < np.abs(np.diff(poses.at)).min() < np.abs(np.diff(poses.at)).max() < 4 + 1e-9
    assert np.abs(np.angle(poses.turn[1:] / poses.turn[:-1], deg=True)).max() < DRAWN_STEP + 1e-9
    assert runs(0j, 0.5j).drawn().at == pytest.approx([0, 0.5j])


def test_case_n_moves_in_world_n_modulo_their_number():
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
    assert table_exits(SQUARE, runs(0.5 + 20j, -3, 3, 5j), 50 + 40j).tolist() == [0, np.inf, np.inf]


def test_a_piece_may_run_flush_along_the_edge_or_stop_at_it():
    assert table_exits(SQUARE, runs(1 + 20j, 10j, 48, 19j, 38j), 50 + 40j) == pytest.approx([np.inf] * 3 + [0.5])


def test_the_edge_is_nearest_at_the_start_of_a_move_away_from_it():
    gap, when = edge_approaches(SQUARE, runs(4 + 20j, 10, -2), 50 + 40j)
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
    assert table_exits(SQUARE, runs(1 + 0.5e-6 + 20j, 5j - 1.2e-6), 50 + 40j).item() == np.inf


def test_a_corner_that_lifts_off_the_edge_leaves_when_it_comes_down_again():
    # It swings from 0.2 on one side of the pivot, which is 1 beyond the edge, to 0.2 on the other.
    path = Paths.one(Pose(20 + 0j), [Leg(angle=40, pivot=0.2 - 1j)])
    when = table_exits(polygon([0, 1 + 5j, -1 + 5j]), path, 50 + 40j)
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


@pytest.mark.parametrize("seed", range(12))
def test_first_contact_between_pieces_under_a_millimetre_is_the_oracles(seed):
    rng = np.random.default_rng(seed)
    other, stands = rng.choice([rectangle(0.6, 0.3), disc(0.4)]), Pose(1.2j + rng.uniform(-1, 1), rng.uniform(0, 360))
    leg = Leg(angle=rng.uniform(60, 150), pivot=rng.uniform(0.5, 2)) if seed % 3 else Leg(run=3j + rng.uniform(-2, 2))
    trials.first_contact(rectangle(0.4, 0.8), Pose(0j), leg, other, stands)


def test_only_straight_runs_count_as_distance_travelled():
    assert DOGLEG.legs.travelled([0.5, 1.5, 2.25, 9]) == pytest.approx([5, 10, 15, 30])


def test_each_of_many_paths_is_found_at_its_own_moment():
    assert runs(0j, 10, 20j, -40).at(np.array([0.5, 0.25, 0.75])).at == pytest.approx([5, 5j, -30])


def test_a_turn_is_drawn_as_whole_sectors_about_the_pivot():
    # A needle 10 long, turned a quarter about its own end.
    needle = polygon([0, 0.01 + 5j, 10j])
    assert swept_area(needle, Paths.one(Pose(0j), [Leg(angle=90)])).area == pytest.approx(25 * math.pi, rel=2e-3)


@pytest.mark.parametrize("depth", [0, 0.5e-6, 0.999e-6])
def test_a_piece_that_stopped_within_the_tolerance_cannot_press_on(depth):
    wall = Layout([rectangle(40, 2)], Pose((2 - depth) * 1j).array)
    assert first_contacts(SQUARE, runs(0j, 20j), wall).item() == 0


def test_a_mover_with_discs_is_refused_and_not_swept_without_them():
    with pytest.raises(AssertionError, match="only polygons move"):
        first_contacts(Outline(SQUARE.ring, (Disc(2j, 1),)), DOGLEG, Layout([SQUARE], Pose(12j).array))
