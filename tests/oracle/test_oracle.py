"""The oracle against answers worked by hand, then a seeded share of geometry against the oracle."""

import math
from collections import Counter
from random import Random

import pytest

from searoom.geometry.collision import clearance
from searoom.geometry.motion.paths import Leg
from searoom.geometry.outline import disc, polygon, rectangle
from searoom.geometry.pose import Pose
from tests.oracle import trials
from tests.oracle.evading import evasions
from tests.oracle.exact import ONE, cos_sin, count, gap, must_overlap, point, standing
from tests.oracle.reach import Motion, first_meeting, range_within

SQUARE = rectangle(2, 2)
HOME = standing(SQUARE, Pose(0j))
SLOT = standing(polygon([-3 - 3j, 3 - 3j, 3 + 3j, 1 + 3j, 1 - 1j, -1 - 1j, -1 + 3j, -3 + 3j]), Pose(0j))


def test_the_sine_of_thirty_degrees_is_a_half_to_twenty_places():
    assert abs(cos_sin(count(30))[1] - ONE // 2) < ONE // 10**20


@pytest.mark.parametrize(
    ("outline", "pose", "expected"),
    [
        (SQUARE, Pose(5 + 6j), 5),
        (SQUARE, Pose(4 + 0j, 45), 3 - math.sqrt(2)),
        (SQUARE, Pose(1.999 + 1j), -0.001),
        (disc(4), Pose(4 + 5j), 3),
        (disc(1), Pose(0.5 + 0j), -1),
        (rectangle(1, 1), Pose(0j), -math.inf),
        (rectangle(9, 1), Pose(0j), -math.inf),
    ],
)
def test_the_oracle_measures(outline, pose, expected):
    assert gap(standing(outline, pose), HOME) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("width", "verdict"), [(2, False), (2 + 1e-6, None), (2 + 5e-6, True)])
def test_the_oracle_judges_a_base_in_a_slot(width, verdict):
    assert must_overlap(standing(rectangle(width, 2), Pose(1j)), SLOT, 1e-6)[0] is verdict


def test_the_oracle_finds_first_contact():
    wall = standing(rectangle(0.01, 50), Pose(6.005 + 0j))
    assert first_meeting(HOME, wall, Motion(shift=point(20 + 0j))) == pytest.approx(0.25)
    assert first_meeting(HOME, wall, Motion(shift=point(20j))) == math.inf
    # The bow's right corner swings about the stern's, 2 away, until it has come 1 to the right.
    near = standing(rectangle(2, 50), Pose(3 + 0j))
    assert first_meeting(HOME, near, Motion(degrees=count(90), pivot=point(1 - 1j))) == pytest.approx(30 / 90)


def test_the_oracle_measures_only_to_what_is_in_the_arc():
    bar, left_half = standing(rectangle(20, 2), Pose(5j))[0], [(point(0j), point(1j))]
    assert range_within([point(3 + 0j), point(4 + 0j)], left_half, bar) == pytest.approx(5)


@pytest.mark.parametrize("trial", trials.ROUND)
def test_geometry_agrees_with_the_oracle(trial):
    tally = sum((trial(Random(seed)) for seed in range(12 * trials.ROUND[trial])), Counter())
    assert tally.total() > 100


def test_evading_agrees_with_the_oracle():
    tally = sum((evasions(Random(seed)) for seed in range(25)), Counter())
    assert (
        min(tally[f"evading: {kind}"] for kind in ("evade, stops", "evade, sails on", "collision, stops", "clear")) > 2
    )


@pytest.mark.parametrize("tolerance", [0, 0.98e-6, 1.02e-6])
def test_the_trials_notice_a_tolerance_that_is_slightly_wrong(tolerance, monkeypatch):
    monkeypatch.setattr(clearance, "TOUCH", tolerance)
    with pytest.raises(AssertionError):
        for seed in range(50):
            trials.overlaps(Random(seed))


def test_a_corner_that_rises_from_behind_an_edge_and_grazes_its_line_is_not_met_at_the_start():
    dock = polygon([-30j, 60 - 30j, 60 + 50j, 40.5 + 50j, 40.5, -40.5, -40.5 + 50j, -60 + 50j, -60 - 30j])
    x, y, shoulder = 17.046738391986104, 71.34279446666103, 8.939871518465033
    starboard = [complex(x / 2, -y), complex(x, -shoulder), complex(x, shoulder)]
    hull = polygon([*starboard, y * 1j, *(-p.conjugate() for p in reversed(starboard))])
    start = Pose(768.1258663847807 + 850.1254592674647j, 355.47555544176043)
    stands = Pose(715.2457539523771 + 930.7167791877268j, 87.52684562315784)
    trials.first_contact(dock, start, Leg(angle=-164.52784475506385, pivot=-40.5 + 50j), hull, stands)
