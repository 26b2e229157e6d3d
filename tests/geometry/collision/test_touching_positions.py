"""Finding room for a disc alongside other pieces."""

import pytest

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.collision.touching_positions import touching_positions
from searoom.geometry.outline import disc, polygon, rectangle
from searoom.geometry.plane import Bounds
from searoom.geometry.pose import Pose, Poses
from tests.geometry.figures import SQUARE

TABLE = 200 + 200j


def positions_for(diameter, wanted, hosts, others=()):
    outlines, poses = zip(*hosts, *others, strict=True)
    return touching_positions(disc(diameter), wanted, hosts, Layout(outlines, Poses.of(poses)), Bounds(0j, TABLE))


def test_a_touching_position_is_the_nearest_free_place_alongside():
    host, size = (rectangle(10, 10), Pose(20 + 20j)), 100 + 100j

    def nearest(wanted, *others, host=host):
        taken = Layout([o for o, _ in (host, *others)], Poses.of([pose for _, pose in (host, *others)]))
        return touching_positions(disc(2), wanted, [host], taken, Bounds(0j, size))[0]

    assert nearest(23 + 21j) == pytest.approx(26 + 21j)
    assert nearest(28 + 29j) == pytest.approx(25.6 + 25.8j)
    assert nearest(26 + 20.5j, (disc(2), Pose(26 + 20j))) == pytest.approx(26 + 22j)
    assert nearest(26 + 20.5j, (SQUARE, Pose(26.5 + 20j))) == pytest.approx(26 + 22j)
    assert nearest(-5 + 21j, host=(rectangle(10, 10), Pose(5 + 20j))) == pytest.approx(1 + 26j)
    round_host = disc(2), Pose(20 + 20j)
    assert nearest(22 + 20.1j, (disc(2), Pose(22 + 20j)), host=round_host) == pytest.approx(21 + (20 + 3**0.5) * 1j)


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(
    ("host", "other", "other_at", "position"),
    [
        (disc(24), disc(34), 25, 9 + 12j),  # 15 from one centre and 20 from the other
        (disc(24), rectangle(10, 80), 20, 12 + 9j),  # 15 from the centre, and 3 short of the wall
        (rectangle(20, 80), disc(20), 25, 13 + 5j),  # 3 off the side, and 13 from the centre
    ],
)
def test_a_touching_position_is_wedged_between_the_host_and_a_neighbour(host, other, other_at, position, side):
    pose, position = Pose(100 + 100j, 25), complex(position.real, side * position.imag)
    found = positions_for(6, pose.place(14 + side * 1j), [(host, pose)], [(other, Pose(pose.place(other_at), 25))])
    assert pose.local(found[0]) == pytest.approx(position)


def test_a_touching_position_is_wedged_between_a_slanting_side_and_the_edge_of_the_table():
    # Its centre is 5 from the edge, and 5 from the side, which runs along 3x + 4y = 300.
    host = polygon([100 + 0j, 100 + 60j, 20 + 60j]), Pose(0j)
    assert positions_for(10, 95 + 0j, [host])[0] == pytest.approx(85 + 5j)


def test_a_large_disc_is_wedged_by_a_neighbour_well_clear_of_the_host():
    # The three centres are 13, 14 and 15 apart.
    found = positions_for(20, 115 + 101j, [(disc(10), Pose(100 + 100j))], [(disc(6), Pose(114 + 100j))])
    assert found[0] == pytest.approx(109 + 112j)


def test_a_touching_position_may_be_at_either_of_two_hosts():
    hosts = [(disc(10), Pose(30 + 50j)), (disc(10), Pose(150 + 50j))]
    assert positions_for(2, 170 + 50j, hosts)[0] == pytest.approx(156 + 50j)
    assert positions_for(2, 156 + 50.1j, hosts, [(disc(14), Pose(160 + 50j))])[0] == pytest.approx(153.6 + 54.8j)


@pytest.mark.parametrize(("size", "way"), [(300 + 200j, 1), (200 + 300j, 1), (300 + 200j, 1j), (200 + 300j, 1j)])
def test_a_touching_position_is_wedged_against_the_far_edges_of_an_oblong_table(size, way):
    # The host's centre is 12 from the edge. The position's is 3 from the edge and 15 from the host's, so 12 aside.
    edge = size / 2 + way * (size / 2 / way).real
    host = Pose(edge - 12 * way)
    found = touching_positions(
        disc(6), edge + 1j * way, [(disc(24), host)], Layout([disc(24)], host.array), Bounds(0j, size)
    )
    assert found[0] == pytest.approx(edge + (-3 + 12j) * way)


def test_a_position_is_outside_its_host_even_if_the_host_is_not_listed_as_taken():
    host, elsewhere = (rectangle(20, 40), Pose(100 + 100j)), Layout([SQUARE], Pose(10 + 10j).array)
    assert touching_positions(disc(6), 108 + 115j, [host], elsewhere, Bounds(0j, TABLE))[0] == pytest.approx(113 + 115j)
