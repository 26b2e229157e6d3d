"""Berths, crossings and plain shapes where they are slanted, unequal or under a millimetre."""

import numpy as np
import pytest

from searoom.geometry.collision.clearance import Layout, clearance, clearances
from searoom.geometry.collision.touching_positions import touching_positions
from searoom.geometry.convex import MOST_CORNERS, is_convex
from searoom.geometry.motion.jointed import joints
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import unit_vectors
from searoom.geometry.pose import Pose, Poses, bearing
from searoom.geometry.sight.clipping import areas, centroids, clip_rings
from searoom.geometry.sight.lines import box_stretch, crossings, disc_stretch

SQUARE = rectangle(2, 2)
TABLE = 200 + 200j


def berths_for(diameter, wanted, hosts, others=()):
    outlines, poses = zip(*hosts, *others, strict=True)
    return touching_positions(disc(diameter), wanted, hosts, Layout(outlines, Poses.of(poses)), TABLE)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("host", "other", "other_at", "berth"),
    [
        (disc(24), disc(34), 25, 9 + 12j),  # 15 from one centre and 20 from the other
        (disc(24), rectangle(10, 80), 20, 12 + 9j),  # 15 from the centre, and 3 short of the wall
        (rectangle(20, 80), disc(20), 25, 13 + 5j),  # 3 off the side, and 13 from the centre
    ],
)
def test_a_berth_is_wedged_between_the_host_and_a_neighbour(host, other, other_at, berth, side):
    pose, berth = Pose(100 + 100j, 25), complex(berth.real, side * berth.imag)
    found = berths_for(6, pose.place(14 + side * 1j), [(host, pose)], [(other, Pose(pose.place(other_at), 25))])
    assert pose.local(found[0]) == pytest.approx(berth)


def test_a_berth_is_wedged_between_a_slanting_side_and_the_edge_of_the_table():
    # Its centre is 5 from the edge, and 5 from the side, which runs along 3x + 4y = 300.
    host = polygon([100 + 0j, 100 + 60j, 20 + 60j]), Pose(0j)
    assert berths_for(10, 95 + 0j, [host])[0] == pytest.approx(85 + 5j)


def test_a_large_disc_is_wedged_by_a_neighbour_well_clear_of_the_host():
    # The three centres are 13, 14 and 15 apart.
    found = berths_for(20, 115 + 101j, [(disc(10), Pose(100 + 100j))], [(disc(6), Pose(114 + 100j))])
    assert found[0] == pytest.approx(109 + 112j)


def test_a_berth_may_be_at_either_of_two_hosts():
    hosts = [(disc(10), Pose(30 + 50j)), (disc(10), Pose(150 + 50j))]
    assert berths_for(2, 170 + 50j, hosts)[0] == pytest.approx(156 + 50j)
    assert berths_for(2, 156 + 50.1j, hosts, [(disc(14), Pose(160 + 50j))])[0] == pytest.approx(153.6 + 54.8j)


def test_one_line_crosses_round_and_square_pieces_in_its_own_world():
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


def test_a_small_gap_between_corners_is_measured_on_the_slant():
    assert clearance(SQUARE, Pose(0j), SQUARE, Pose(2.3 + 2.4j)) == pytest.approx(0.5)


def test_swell_leaves_the_corners_of_a_polygon_alone():
    knob = Outline(SQUARE.ring, (Disc(1j, 0.5),))
    layout = Layout([knob], Pose(0j).array, np.array([0.25]))
    assert clearances(SQUARE, Pose(-5 - 6j).array, layout, np.inf).item() == pytest.approx(5)


def test_a_tiny_outline_is_anticlockwise_and_convex_either_way_round():
    points = [0.1 + 0.1j, -0.1 - 0.1j, 0.1 - 0.1j]
    for ring in (polygon(points).ring, polygon(points[::-1]).ring, polygon([*points, points[0]]).ring):
        assert len(ring) == 3 and is_convex(ring)
        assert areas(np.array(ring)) == pytest.approx(0.02)


def test_one_shallow_dent_makes_a_ring_concave():
    dented = (0j, 5 + 0.1j, 10 + 0j, 10 + 10j, 10j)
    assert not any(is_convex(dented[i:] + dented[:i]) for i in range(5))


def test_a_convex_outline_of_many_corners_is_still_cut_small():
    parts = polygon(np.exp(2j * np.pi * np.arange(20) / 20).tolist()).parts
    assert max(len(part.ring) for part in parts) <= MOST_CORNERS


def test_a_unit_square_is_clipped_at_the_line():
    assert areas(clip_rings(np.array([[0], [1], [1 + 1j], [1j]]), 1, -0.25))[0] == 0.75


def test_the_centroid_of_a_trapezium():
    # A 6 by 3 rectangle about (3, 1.5), and a triangle of half its area about (8, 1).
    assert centroids(np.array([[6 + 3j], [3j], [0], [12]]))[0] == pytest.approx((2 * (3 + 1.5j) + 8 + 1j) / 3)


def test_a_ring_that_only_touches_a_line_is_clipped_to_the_side_that_touches():
    assert set(clip_rings(np.array([[0], [2], [2 + 2j], [2j]]), 1, -2).ravel()) == {2j, 2 + 2j}


def test_directions():
    assert [bearing(way) for way in (1j, 1 + 1j, -1j, -1 + 1j)] == [0, 45, 180, 315]
    assert np.ravel(unit_vectors(np.array([0j, 3 + 4j]))) == pytest.approx([1, 0.6 + 0.8j, 0, 5])


@pytest.mark.parametrize(("size", "way"), [(300 + 200j, 1), (200 + 300j, 1), (300 + 200j, 1j), (200 + 300j, 1j)])
def test_a_berth_is_wedged_against_the_far_edges_of_an_oblong_table(size, way):
    # The host's centre is 12 from the edge. The berth's is 3 from the edge and 15 from the host's, so 12 aside.
    edge = size / 2 + way * (size / 2 / way).real
    host = Pose(edge - 12 * way)
    found = touching_positions(disc(6), edge + 1j * way, [(disc(24), host)], Layout([disc(24)], host.array), size)
    assert found[0] == pytest.approx(edge + (-3 + 12j) * way)


def test_a_berth_is_outside_its_host_even_if_the_host_is_not_listed_as_taken():
    host, elsewhere = (rectangle(20, 40), Pose(100 + 100j)), Layout([SQUARE], Pose(10 + 10j).array)
    assert touching_positions(disc(6), 108 + 115j, [host], elsewhere, TABLE)[0] == pytest.approx(113 + 115j)


@pytest.mark.parametrize("way", [1, 1j, -1, -1j])
def test_a_disc_is_clear_of_what_lies_exactly_along_its_axes(way):
    spike = polygon([5 * way, (9 + 1j) * way, (9 - 1j) * way])
    assert clearance(disc(2), Pose(0j), spike, Pose(0j)) == pytest.approx(4)
    assert clearance(disc(2), Pose(0j), disc(4), Pose(5 * way + 0j)) == pytest.approx(2)


def test_many_jointed_tools_are_laid_at_once():
    found = joints(np.array([[90.0, -90, 0], [90, 0, 0]]), [10, 20, 30])
    assert found.at[-1] == pytest.approx([10 + 10j, -20 + 20j, 60j])
