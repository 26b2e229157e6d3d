"""The two points that decide a clearance."""

import cmath

import pytest

from searoom.geometry.collision.clearance import clearance, edge_clearance
from searoom.geometry.collision.separation import edge_separation, separation, separations
from searoom.geometry.outline import disc, rectangle
from searoom.geometry.plane import Bounds
from searoom.geometry.pose import Pose
from tests.geometry.figures import CUP, KNOB, SQUARE, at


@pytest.mark.parametrize(
    ("a", "b", "where", "gap"),
    [
        (SQUARE, SQUARE, 5 + 6j, 5),
        (SQUARE, SQUARE, 1.5 + 0.2j, -0.5),
        (rectangle(10, 1), rectangle(1, 12), 0j, -5.5),
        (rectangle(10, 10), SQUARE, 1 + 0j, -5),
        (SQUARE, disc(2), 4 + 5j, 4),
        (disc(2), SQUARE, 0.5 + 0j, -1.5),
        (disc(2), disc(4), 3 + 4j, 2),
        (KNOB, SQUARE, 3j, 0.5),
        (KNOB, KNOB, -3j, 0.5),
        (CUP, SQUARE, 0.25 + 1j, 0.75),
        (SQUARE, CUP, 1.5 + 0j, -0.5),
    ],
)
@pytest.mark.parametrize("heading", [0, 33])
def test_clearance_and_its_witness(a, b, where, gap, heading):
    first = Pose(7 + 9j, heading)
    second = Pose(first.place(where), heading)
    apart = separation(a, first, b, second)
    assert clearance(a, first, b, second) == pytest.approx(gap)
    assert (apart.gap, abs(apart.on_second - apart.on_first)) == pytest.approx((gap, abs(gap)))
    assert clearance(a, first.shifted(apart.on_second - apart.on_first), b, second) == pytest.approx(0, abs=1e-3)
    assert clearance(disc(0), Pose(apart.on_second), b, second) == pytest.approx(0, abs=1e-3)


def test_the_depth_of_an_overlap_is_that_of_the_whole_outlines():
    # The square is wider than the cup's mouth, so it must leave by the top: further than from either wall alone.
    wide = rectangle(4.4, 2)
    assert clearance(wide, Pose(2.5j), CUP, Pose(0j)) == pytest.approx(-0.2)
    assert separation(wide, Pose(2.5j), CUP, Pose(0j)).gap == pytest.approx(-1.5)


@pytest.mark.parametrize("depth", [5e-4, 0.3])
def test_the_way_out_of_a_disc_points_outward_and_is_within_its_bound(depth):
    away = cmath.rect(1, 0.405)
    apart = separation(disc(34.2), Pose(1 + 1j + away * (17.1 - depth)), SQUARE, Pose(0j))
    assert apart.gap == pytest.approx(-depth)
    assert apart.on_second - apart.on_first == pytest.approx(away * depth, abs=depth / 50)


def test_witnesses_for_arrays_of_poses():
    assert [s.gap for s in separations(SQUARE, at(0, 1), SQUARE, at(5))] == [3, 2]
    assert [s.gap for s in separations(SQUARE, at(0, 1), SQUARE, at(5, 9))] == [3, 6]


@pytest.mark.parametrize(
    ("outline", "where", "gap", "edge"),
    [
        (KNOB, 5 + 18j, 0.5, 20j),
        (KNOB, 5 + 0.5j, -0.5, 0j),
        (disc(2), 8.5 + 9j, 0.5, 10),
        (disc(2), 0.25 + 9j, -0.75, 0),
    ],
)
def test_the_table_edge(outline, where, gap, edge):
    apart = edge_separation(outline, Pose(where), Bounds(0j, 10 + 20j))
    assert edge_clearance(outline, at(where), Bounds(0j, 10 + 20j))[0] == apart.gap == gap
    assert abs(apart.on_second - apart.on_first) == abs(gap)
    assert (1j * apart.on_second.imag if isinstance(edge, complex) else apart.on_second.real) == edge
