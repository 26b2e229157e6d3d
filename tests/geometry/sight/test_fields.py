"""Fields of fire, against worked figures and dense sampling with Shapely."""

import math

import numpy as np
import pytest
import shapely

from searoom.geometry.plane import to_xy
from searoom.geometry.sight.fields import Fields, depths_in_field, may_reach, run_in_field
from tests.geometry.figures import arc_of, field_of, ring_of, scattered


def in_field(field, rings):
    parts = shapely.intersection(shapely.polygons(to_xy(rings.T)), arc_of(field))
    edge = shapely.LineString([(-field.half[0], 0), (field.half[0], 0)])
    return (shapely.area(parts) > 0) & (np.nan_to_num(shapely.distance(parts, edge), nan=1e9) <= field.reach[0])


def random_case(seed):
    rng = np.random.default_rng(seed)
    field = field_of(rng.uniform(10, 60), rng.choice([0, 45, 70]), rng.uniform(100, 300))
    at = complex(rng.uniform(-300, 300), rng.uniform(-50, 350))
    return rng, field, ring_of(30, rng.uniform(30, 125), at, rng.choice([0, 90, rng.uniform(0, 360)]))


@pytest.mark.parametrize("spread", [0, 45, 70])
def test_a_field_is_drawn_as_a_rectangle_and_two_sectors(spread):
    drawn = shapely.Polygon(to_xy(field_of(20, spread, 100).rim(0)))
    side = 20 + 100 * math.sin(math.radians(spread))
    assert drawn.bounds == pytest.approx((-side, 0, side, 100))
    assert drawn.area == pytest.approx(40 * 100 + math.radians(spread) * 100**2, rel=2e-3)


def test_corridors_and_arcs_get_their_own_windows_in_one_call():
    # The target's near side is 80 ahead, so a reach of 100 gets to it from 60 beyond the end of the edge.
    fields = Fields(np.full(2, 10.0), np.array([1j, 1j**0.5]), np.full(2, 100.0))
    opens, closes = run_in_field(fields, ring_of(20, 20, 90j).repeat(2, axis=1), np.ones(2, complex))
    assert (*opens, *closes) == pytest.approx((-20, -80, 20, 80))


@pytest.mark.parametrize(("at", "depth"), [(55 + 25j, -14), (-5 + 145j, -16), (40 + 200j, -35)])
def test_depth_over_a_slanting_run(at, depth):
    # The corridor's rear right corner runs from (10, 0) along (3, 4), and its front left from (-10, 100).
    field, run = field_of(10, reach=100), np.array([45 + 60j])
    assert depths_in_field(field, ring_of(10, 10, at), run)[0] == pytest.approx(depth)


def test_a_circle_that_just_touches_the_reach_may_be_reached():
    assert may_reach(field_of(10, reach=100), np.array([105j]), np.array([5.0]))[0]


def test_a_window_opens_on_the_slanting_side_of_a_triangle():
    # The corridor's front right corner, at a height of 100, meets the middle of the side from (60, 90) to (40, 110).
    triangle = np.array([[60 + 90j], [60 + 110j], [40 + 110j]])
    assert np.ravel(run_in_field(field_of(10, reach=100), triangle, np.array([1 + 0j]))) == pytest.approx([40, 70])


def test_many_depths_are_found_at_once():
    targets = np.hstack([ring_of(10, 10, at) for at in (12 + 50j, 18 + 109j, 120j)])
    assert depths_in_field(field_of(10, reach=100).only([0] * 3), targets) == pytest.approx([3, -5, -15])


@pytest.mark.parametrize(("inside", "bears"), [(0.9e-6, False), (1.1e-6, True)])
def test_the_tolerance_is_measured_square_to_a_slanting_side(inside, bears):
    field = field_of(10, 60)
    target = 10 + field.flare * (np.array([[50], [45 - 5j], [55 - 5j]]) + 1j * inside)
    opens, closes = run_in_field(field, target, field.flare)
    assert (opens < 0 < closes) == bears


@pytest.mark.parametrize("seed", range(40))
def test_a_window_holds_exactly_the_places_from_which_the_target_bears(seed):
    rng, field, target = random_case(seed)
    course = rng.choice([1, -1, 1j, -1j, np.exp(1j * rng.uniform(0, 7))])
    (opens,), (closes,) = run_in_field(field, target, np.array([course]))
    ends = np.clip([opens, closes], -1e4, 1e4)
    along = np.concatenate((np.linspace(-700, 700, 120), ends - 1e-3, ends + 1e-3))
    assert (in_field(field, target - along * course) == ((opens < along) & (along < closes))).all()
    later = run_in_field(field, target - 77 * course, np.array([course]))
    if opens < closes:
        assert np.ravel(later) + 77 == pytest.approx([opens, closes], abs=1e-7)


@pytest.mark.parametrize("seed", range(30))
def test_depth_is_the_least_shift_that_changes_the_verdict(seed):
    _, field, target = random_case(seed)
    (depth,), ways = depths_in_field(field, target), np.exp(1j * np.radians(np.arange(0, 360, 4)))
    assert (in_field(field, target + 0.999 * abs(depth) * ways) == (depth > 0)).all()
    assert (in_field(field, target + 1.03 * abs(depth) * ways) != (depth > 0)).any()
    middle = target.mean(axis=0)
    assert may_reach(field, middle, np.abs(target[0] - middle))[0] or depth < 0


@pytest.mark.parametrize("seed", range(30))
def test_depth_over_a_run_is_the_least_shift_that_opens_or_shuts_a_window(seed):
    _, field, target = random_case(seed)
    (depth,), ways = depths_in_field(field, target, np.array([150 + 0j])), np.exp(1j * np.radians(np.arange(0, 360, 2)))

    def bears(shift):
        opens, closes = run_in_field(field.only([0] * len(ways)), target + shift * ways, np.ones_like(ways))
        return np.maximum(opens, 0) < np.minimum(closes, 150)

    assert (bears(0.999 * abs(depth)) == (depth > 0)).all()
    assert (bears(1.01 * abs(depth)) != (depth > 0)).any()


@pytest.mark.parametrize("spread", [0, 45, 70])
def test_a_circle_that_meets_a_field_may_be_reached_and_a_distant_one_may_not(spread):
    field, centres = field_of(40, spread, 100), scattered(np.random.default_rng(2), 600, 200).at
    covered = arc_of(field) & shapely.LineString([(-40, 0), (40, 0)]).buffer(100)
    gaps = shapely.distance(covered, shapely.points(to_xy(centres)))
    may = may_reach(field, centres, np.full(600, 15.0))
    assert may[gaps < 15].all() and not may[gaps > 30].any()


@pytest.mark.parametrize("degrees", [30, 45, 60, 90])
@pytest.mark.parametrize(("beyond", "bears"), [(0, True), (0.5e-6, True), (1.3e-6, False)])
@pytest.mark.parametrize("along_the_side", [True, False])
def test_a_run_has_one_tolerance_at_the_end_of_the_reach(degrees, beyond, bears, along_the_side):
    flare = np.exp(1j * np.radians([degrees]))
    field, outward = Fields(np.array([15.0]), flare, np.array([355.6])), flare if along_the_side else 1j
    # A square's near side lies square across the arc's side, or across the middle, so far beyond the reach.
    near = 15 * along_the_side + (355.6 + beyond) * outward
    square = near + outward * np.array([[-10j], [20 - 10j], [20 + 10j], [10j]])
    if along_the_side:
        square = near + (square - near) * np.exp(-0.2j)  # so that its part in the arc is nearest on that side
    opens, closes = run_in_field(field, square, np.array([1j]))
    assert (opens <= 0 <= closes) == bears
