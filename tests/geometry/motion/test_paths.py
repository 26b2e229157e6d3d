"""Paths of runs and rotations."""

import math

import numpy as np
import pytest

from searoom.geometry.motion.paths import DRAWN_STEP, Leg, Paths, swept_area
from searoom.geometry.outline import disc, polygon, rectangle
from searoom.geometry.pose import Pose
from tests.geometry.figures import DOGLEG, runs
from tests.oracle import trials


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
