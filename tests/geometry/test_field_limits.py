"""Where arcs and fields of fire end, and how they are drawn."""

import math

import numpy as np
import pytest
import shapely

from searoom.geometry.plane import to_xy
from searoom.geometry.segments import nearest_on_chain
from searoom.geometry.sight.arcs import Arc, stretch_inside
from searoom.geometry.sight.fields import Fields, depths_in_field, may_reach, run_in_field
from tests.geometry.test_fields_and_sight import field_of, ring_of, sight_of


def test_the_nearest_point_of_a_bent_chain():
    roof = np.array([[0], [3 + 4j], [6]]).repeat(5, axis=1)
    points = np.array([-3 - 1j, -2.5 + 5j, 3 + 9j, 8.5 + 5j, 9 - 1j])
    assert nearest_on_chain(roof, points) == pytest.approx([0, 1.5 + 2j, 3 + 4j, 4.5 + 2j, 6])


def test_a_segment_on_a_line_is_inside_it():
    enter, leave = stretch_inside(np.array([[0, -1, 0.5, 0.5]]), np.array([[0, 0, 0, -1.5]]))
    assert (enter.tolist(), leave.tolist()) == ([0, 1, 0, 0], [1, 1, 1, 0.25])


@pytest.mark.parametrize("height", [-500, -90, 0, 90])
def test_an_arc_is_drawn_out_to_the_reach_wherever_its_line_is(height):
    circle = 100 * np.exp(1j * (np.arange(60) + 0.5))
    drawn = Arc.left_of([(1j * height, 1)]).polygon(100)
    assert (shapely.contains_xy(drawn, circle.real, circle.imag) == (circle.imag > height)).all()


@pytest.mark.parametrize("spread", [0, 45, 70])
def test_a_field_is_drawn_as_a_rectangle_and_two_sectors(spread):
    drawn = shapely.Polygon(to_xy(field_of(20, spread, 100).rim(0)))
    side = 20 + 100 * math.sin(math.radians(spread))
    assert drawn.bounds == pytest.approx((-side, 0, side, 100))
    assert drawn.area == pytest.approx(40 * 100 + math.radians(spread) * 100**2, rel=2e-3)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_side_of_a_field_starts_at_the_end_of_its_edge(side):
    # It runs along the diagonal of this square, whose nearest corner is 20 across and 20 up from that end.
    field, target = field_of(10, 45), ring_of(20, 20, 40 * side + 30j)
    assert sight_of(field, target, []).share_in_arc[0] == pytest.approx(0.5)
    assert field.ranges(target).distance[0] == pytest.approx(20 * 2**0.5, abs=1e-4)


def test_touching_the_side_of_a_field_is_out_and_touching_its_reach_is_in():
    field, ahead, abeam = field_of(10, reach=100), np.array([1j]), np.array([1 + 0j])
    flush = ring_of(20, 20, 20 + 50j)
    opens, closes = run_in_field(field, flush, ahead)
    assert opens > closes
    assert field.ranges(flush).distance[0] == np.inf
    assert sight_of(field, flush, []).share_in_arc[0] == 0
    assert np.ravel(run_in_field(field, ring_of(20, 20, 50 + 110j), abeam)) == pytest.approx([30, 70])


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


def test_a_field_does_not_reach_behind_its_edge():
    field, arrowhead = field_of(10, reach=100), np.array([[-5j], [-3 - 9j], [3 - 9j]])
    assert np.ravel(run_in_field(field, arrowhead, np.array([1j]))) == pytest.approx([-109, -5], abs=1e-4)
    assert sight_of(field, ring_of(4, 4, 1j), []).share_in_arc[0] == pytest.approx(0.75)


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
