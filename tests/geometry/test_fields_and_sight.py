"""Firing windows and visibility, against dense sampling with Shapely."""

from itertools import pairwise

import numpy as np
import pytest
import shapely

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import disc, place_shape, polygon, rectangle
from searoom.geometry.plane import from_xy, to_xy
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.fields import Fields, depths_in_field, may_reach, run_in_field
from searoom.geometry.sight.visibility import Sight, blocked_margin, blockers_near

HOOK = polygon([-30 - 20j, 30 - 20j, 30 + 20j, 15 + 20j, 15 - 5j, -15 - 5j, -15 + 20j, -30 + 20j])


def field_of(half, spread=0, reach=500):
    return Fields(np.array([float(half)]), np.array([np.exp(1j * np.radians(90 - spread))]), np.array([float(reach)]))


def ring_of(width, length, at, heading=0):
    return Pose(at, heading).place(rectangle(width, length).corners)[:, None]


def arc_of(field):
    half, far = field.half[0], 1e4 * field.flare[0]
    return shapely.Polygon(to_xy([-half, half, half + far, -half - far.conjugate()]))


def in_field(field, rings):
    parts = shapely.intersection(shapely.polygons(to_xy(rings.T)), arc_of(field))
    edge = shapely.LineString([(-field.half[0], 0), (field.half[0], 0)])
    return (shapely.area(parts) > 0) & (np.nan_to_num(shapely.distance(parts, edge), nan=1e9) <= field.reach[0])


def random_case(seed):
    rng = np.random.default_rng(seed)
    field = field_of(rng.uniform(10, 60), rng.choice([0, 45, 70]), rng.uniform(100, 300))
    at = complex(rng.uniform(-300, 300), rng.uniform(-50, 350))
    return rng, field, ring_of(30, rng.uniform(30, 125), at, rng.choice([0, 90, rng.uniform(0, 360)]))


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


def sight_of(field, target, pieces, frame=None):
    frame = frame or Pose(0j)
    layout = Layout([outline for outline, _ in pieces], frame.then(Poses.of([pose for _, pose in pieces])))
    none, first = np.array([[-1]]), np.array([0])
    return Sight(field, target, blockers_near(layout, frame.array, field.half, target, none, first, np.array([50.0])))


def cores(pieces):
    return [
        (place_shape(outline.polygon, pose), 0) if outline.ring else (shapely.Point(to_xy(pose.at)), outline.radius)
        for outline, pose in pieces
    ]


def crowded(seed):
    rng = np.random.default_rng(seed)
    field = field_of(rng.uniform(15, 60), rng.choice([0, 45]))
    target = ring_of(30, 110, complex(rng.uniform(-25, 25), rng.uniform(70, 250)), rng.uniform(0, 360))
    taken = shapely.union(shapely.Polygon(to_xy(target[:, 0])), shapely.box(-field.half[0], -30, field.half[0], 0))
    pieces = []
    while len(pieces) < 1 + seed % 5:
        outline = [rectangle(12, 50), disc(rng.uniform(10, 70)), HOOK][rng.integers(3)]
        pose = Pose(complex(rng.uniform(-70, 70), rng.uniform(-20, target.imag.max())), rng.uniform(0, 360))
        if outline.drawn_at(pose).distance(taken) > 0.5:
            pieces.append((outline, pose))
    return field, target, pieces


def sampled_view(field, target, pieces, count):
    """Evenly spread points of the target, and whether each can be seen from any of many points of the edge."""
    steps = np.arange(count) + 0.5
    a, b, _, d = target[:, 0]
    points = a + (b - a) * (steps * 0.6180339887 % 1) + (d - a) * steps / count
    starts = np.linspace(-1, 1, 150)[:, None] * field.half[0]
    rays, clear = points - starts, np.ones((150, count), bool)
    for shape, radius in cores(pieces):
        corners = from_xy(shapely.get_coordinates(shape))
        if radius:
            along = np.clip(((corners[0] - starts) / rays).real, 0, 1)
            clear &= np.abs(starts + along * rays - corners[0]) > radius
        for p, q in pairwise(corners):
            straddled = ((p - starts) * rays.conj()).imag * ((q - starts) * rays.conj()).imag < 0
            clear &= ~(straddled & (((starts - p) / (q - p)).imag * ((points - p) / (q - p)).imag < 0))
    return points, clear.any(axis=0) & (points.imag > 0)


@pytest.mark.parametrize("seed", range(40))
def test_the_share_seen_is_what_dense_sampling_finds(seed):
    field, target, pieces = crowded(seed)
    sight = sight_of(field, target, pieces, Pose(300 + 100j, seed * 37))
    points, seen = sampled_view(field, target, pieces, 400)
    in_arc = shapely.contains_xy(arc_of(field), points.real, points.imag)
    assert sight.share_seen[0] == pytest.approx(seen.mean(), abs=0.025)
    assert sight.share_in_arc[0] == pytest.approx(in_arc.mean(), abs=0.02)
    assert sight.seen(0).area / (30 * 110) == pytest.approx((seen & in_arc).mean(), abs=0.025)
    assert sight.blocked[0] == sight.seen(0).is_empty
    assert not (sight.blocked[0] and (seen & in_arc).any())


@pytest.mark.parametrize("seed", [*range(20), 53])
def test_a_shift_within_the_clear_margin_or_the_cover_changes_nothing(seed):
    field, target, pieces = crowded(5 * seed + 4)
    sight = sight_of(field, target, pieces)
    blocked = sight.blocked[0]
    margin = blocked_margin(field, target, cores(pieces)) if blocked else sight.clear_margin[0]
    assert blocked or margin > 0
    for turn, shift in enumerate(0.999 * min(margin, 50) * np.exp(1j * (seed + np.arange(5) * 1.257))):
        moved = [(outline, pose.shifted(shift * (i == turn))) for i, (outline, pose) in enumerate(pieces)]
        assert sight_of(field, target + shift, pieces).blocked[0] == blocked
        assert sight_of(field, target, moved).blocked[0] == blocked


@pytest.mark.parametrize("heading", [0, 17, 90, 211.3])
@pytest.mark.parametrize(("gap", "blocked"), [(0, True), (0.01, False)])
def test_no_line_slips_between_two_things_that_touch(heading, gap, blocked):
    wall = [(rectangle(100, 30), Pose(x + 100j)) for x in (-50, 50 + gap)]
    assert sight_of(field_of(50), ring_of(100, 30, 200j), wall, Pose(40 + 9j, heading)).blocked[0] == blocked


@pytest.mark.parametrize("heading", [0, 17, 211.3])
def test_a_twin_in_between_blocks_and_a_thing_behind_a_touching_target_does_not(heading):
    twin, frame = [(rectangle(100, 30), Pose(45j))], Pose(40 + 9j, heading)
    assert sight_of(field_of(50), ring_of(100, 30, 200j), twin, frame).blocked[0]
    alongside = sight_of(field_of(50), ring_of(100, 30, 15j), twin, frame)
    assert not alongside.blocked[0]
    assert alongside.share_seen[0] == pytest.approx(1)


@pytest.mark.parametrize(("diameter", "blocked"), [(100.001, True), (99.999, False)])
def test_a_round_island_is_a_true_circle(diameter, blocked):
    island = [(disc(diameter), Pose(100j, 7))]
    assert sight_of(field_of(50), ring_of(100, 30, 200j), island).blocked[0] == blocked
