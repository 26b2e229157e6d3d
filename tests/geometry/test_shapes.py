"""Poses, outlines, clearance and witnesses, on figures that can be checked by hand."""

import cmath
import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from searoom.geometry.collision.clearance import Layout, clearance, clearances, edge_clearance, overlapping
from searoom.geometry.collision.separation import edge_separation, separation, separations
from searoom.geometry.collision.touching_positions import touching_positions
from searoom.geometry.convex import MOST_CORNERS, is_convex
from searoom.geometry.motion import jointed
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose, Poses, bearing

SQUARE = rectangle(2, 2)
CUP = polygon([-3 - 3j, 3 - 3j, 3 + 3j, 2 + 3j, 2 - 2j, -2 - 2j, -2 + 3j, -3 + 3j])
KNOB = Outline(SQUARE.ring, (Disc(1j, 0.5),))
stars = st.lists(st.floats(5, 50), min_size=3, max_size=30).map(
    lambda radii: polygon(cmath.rect(r, math.tau * i / len(radii)) for i, r in enumerate(radii))
)


def at(*points):
    return Poses.of([Pose(complex(point)) for point in points])


def test_headings_are_clockwise_from_north():
    poses = Poses.from_rows([[1, 2, 90], [0, 0, -22.5], [0, 0, 360]])
    assert poses.place(1j) == pytest.approx([2 + 2j, cmath.rect(1, math.radians(112.5)), 1j])
    assert poses.headings.tolist() == [90, 337.5, 0]
    assert poses.local(poses.place(3 + 4j)) == pytest.approx([3 + 4j] * 3)
    assert (bearing(-1), Pose(1 + 2j, 90).local(2 + 2j)) == (270, pytest.approx(1j))


def test_poses_compose_and_undo():
    first, step = Poses.from_rows([[1, 2, 90]]), Poses.from_rows([[0, 3, 45]])
    assert first.then(step).pose(0) == Pose(1 + 2j, 90).then(step).pose(0) == Pose(pytest.approx(4 + 2j), 135)
    assert first.then(step).seen_from(first).pose(0) == Pose(pytest.approx(3j), 45)


@given(stars)
def test_convex_parts_tile_the_outline(outline):
    parts = [shapely.Polygon(to_xy(part.ring)) for part in outline.parts]
    assert all(is_convex(part.ring) and len(part.ring) <= MOST_CORNERS for part in outline.parts)
    assert sum(part.area for part in parts) == pytest.approx(outline.polygon.area)
    assert shapely.union_all(parts).symmetric_difference(outline.polygon).area < 1e-6


def test_triangles_are_merged_into_few_parts():
    assert len(CUP.parts) == 3 and len(SQUARE.parts) == 1


def test_an_outline_may_run_either_way_and_be_closed():
    assert polygon([0j, 2j, 2 + 0j, 0j]).polygon.equals(polygon([0j, 2 + 0j, 2j]).polygon)
    assert clearance(polygon([0j, 2j, 2 + 0j]), Pose(0j), disc(1), Pose(-2 + 1j)) == pytest.approx(1.5)


@pytest.mark.parametrize("points", [[0, 1], [0, 1, 2], [0, 1 + 1j, 1, 1j]])
def test_a_crossed_or_empty_outline_is_refused(points):
    with pytest.raises(ValueError, match="outline"):
        polygon(map(complex, points))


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


def test_touching_is_not_overlapping():
    layout = Layout([SQUARE, disc(2)], at(0, 10))
    assert overlapping(SQUARE, at(2, 2 - 9e-7, 2 - 2e-6, 8, 8.1), layout).tolist() == [False, False, True, False, True]
    assert not overlapping(SQUARE, at(1), layout, skip=0).any()
    assert overlapping(SQUARE, at(1, 12.5), Layout([SQUARE, CUP], at(0, 10)), skip=1).tolist() == [True, False]


def test_only_pairs_within_reach_need_be_measured():
    layout = Layout([disc(2)], at(0))
    assert clearances(disc(2), at(5, 50), layout, within=3).tolist() == [[3, np.inf]]


def test_each_world_has_its_own_poses_and_its_own_swell():
    layout = Layout(
        [KNOB, disc(1)], Poses(np.array([[0, 1j], [20, 20]]), np.ones((2, 2), complex)), np.array([0.25, -0.25])
    )
    poses = Poses(np.array([[5j, 5j], [20 - 3j, 20 - 3j]]), np.array([[-1, -1], [1, 1]], complex))
    gaps = clearances(KNOB, poses, layout, within=3)
    assert (gaps[0, 0].tolist(), gaps[1, 1].tolist()) == ([1.5, 1.5], [0.75, 1.25])
    swollen = Layout([KNOB], at(0), np.array([2.0]))
    assert overlapping(KNOB, Pose(6.9j, 180).array, swollen).all()


def test_many_poses_give_the_same_as_one():
    xs = np.linspace(2.1, 2.8, 1000)
    assert clearances(SQUARE, at(*xs), Layout([SQUARE], at(0)))[0] == pytest.approx(xs - 2)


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
    apart = edge_separation(outline, Pose(where), 10 + 20j)
    assert edge_clearance(outline, at(where), 10 + 20j)[0] == apart.gap == gap
    assert abs(apart.on_second - apart.on_first) == abs(gap)
    assert (1j * apart.on_second.imag if isinstance(edge, complex) else apart.on_second.real) == edge


def test_a_jointed_tool_turns_at_the_end_of_each_link():
    joints = jointed.joints(np.array([90.0, -45.0]), 10)
    assert joints.at == pytest.approx([0, 10j, 10 + 10j]) and joints.headings.tolist() == [0, 90, 45]
    assert jointed.poses_at_joints(joints, 2 + 0j).at[1] == pytest.approx(2 + 12j)
    assert jointed.link(2, 10).polygons(joints[1:2])[0].bounds == pytest.approx((0, 9, 10, 11))


def test_a_berth_is_the_nearest_free_place_alongside():
    host, size = (rectangle(10, 10), Pose(20 + 20j)), 100 + 100j

    def nearest(wanted, *others, host=host):
        taken = Layout([o for o, _ in (host, *others)], Poses.of([pose for _, pose in (host, *others)]))
        return touching_positions(disc(2), wanted, [host], taken, size)[0]

    assert nearest(23 + 21j) == pytest.approx(26 + 21j)
    assert nearest(28 + 29j) == pytest.approx(25.6 + 25.8j)
    assert nearest(26 + 20.5j, (disc(2), Pose(26 + 20j))) == pytest.approx(26 + 22j)
    assert nearest(26 + 20.5j, (SQUARE, Pose(26.5 + 20j))) == pytest.approx(26 + 22j)
    assert nearest(-5 + 21j, host=(rectangle(10, 10), Pose(5 + 20j))) == pytest.approx(1 + 26j)
    round_host = disc(2), Pose(20 + 20j)
    assert nearest(22 + 20.1j, (disc(2), Pose(22 + 20j)), host=round_host) == pytest.approx(21 + (20 + 3**0.5) * 1j)
