"""Shadows and the margins of a view, against tangents worked out by hand and dense sampling."""

import math
from itertools import pairwise

import numpy as np
import pytest
import shapely

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import disc, place_shape, polygon, rectangle
from searoom.geometry.plane import from_xy, to_xy
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.beams import Blockers
from searoom.geometry.sight.fields import run_in_field
from searoom.geometry.sight.visibility import Sight, blocked_margin, blockers_near, covers_near, share_margin
from tests.geometry.figures import arc_of, field_of, ring_of, scattered

HOOK = polygon([-30 - 20j, 30 - 20j, 30 + 20j, 15 + 20j, 15 - 5j, -15 - 5j, -15 + 20j, -30 + 20j])


def sight_of(field, target, pieces, frame=None):
    frame = frame or Pose(0j)
    layout = Layout([outline for outline, _ in pieces], frame.then(Poses.of([pose for _, pose in pieces])))
    none, first = np.array([[-1]]), np.array([0])
    return Sight(field, target, blockers_near(layout, frame.array, field.half, target, none, first, np.array([50.0])))


def covers_of(pieces):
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
    for shape, radius in covers_of(pieces):
        corners = from_xy(shapely.get_coordinates(shape))
        if radius:
            along = np.clip(((corners[0] - starts) / rays).real, 0, 1)
            clear &= np.abs(starts + along * rays - corners[0]) > radius
        for p, q in pairwise(corners):
            straddled = ((p - starts) * rays.conj()).imag * ((q - starts) * rays.conj()).imag < 0
            clear &= ~(straddled & (((starts - p) / (q - p)).imag * ((points - p) / (q - p)).imag < 0))
    return points, clear.any(axis=0) & (points.imag > 0)


#: From x = -50 to 50 and from y = 200 to 220.
TARGET = ring_of(100, 20, 210j)


def island(radius, at=100j):
    return [(disc(2 * radius), Pose(at))]


def share_past_island(radius):
    """From an edge with ends at -10 and 10, the shadow is bounded by the outer tangents from those ends."""
    lean = math.asin(radius / math.hypot(10, 100)) - math.atan2(10, 100)
    return 1 - 2 * (10 + 210 * math.tan(lean)) / 100


def close_quarters(seed):
    """A target that may reach behind the edge's line, among pieces that may lie across that line or one of its own."""
    rng = np.random.default_rng(seed)
    field, taken, pieces = field_of(30, 70), shapely.box(-30, -5, 30, 0), []
    while len(pieces) < 4:
        outline = rng.choice([disc(rng.uniform(10, 70)), disc(20), rectangle(8, 60)]) if pieces else rectangle(30, 80)
        pose = Pose(complex(rng.uniform(-70, 70), rng.uniform(-15 if pieces else 25, 70)), rng.uniform(0, 360))
        if (shape := outline.drawn_at(pose)).distance(taken) > 0.5:
            pieces.append((outline, pose))
            taken |= shape
    (outline, pose), *others = pieces
    return field, pose.place(outline.corners)[:, None], others


#: Rare cases: the edge and a side of the target see only part of each other, or a piece lies across the line of one.
AWKWARD = [615, 673, 763, 786, 852, 882, 1398, 1557, 1792, 1916, 1929, 2124]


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


def test_a_field_does_not_reach_behind_its_edge():
    field, arrowhead = field_of(10, reach=100), np.array([[-5j], [-3 - 9j], [3 - 9j]])
    assert np.ravel(run_in_field(field, arrowhead, np.array([1j]))) == pytest.approx([-109, -5], abs=1e-4)
    assert sight_of(field, ring_of(4, 4, 1j), []).share_in_arc[0] == pytest.approx(0.75)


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
    margin = blocked_margin(field, target, covers_of(pieces)) if blocked else sight.clear_margin[0]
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


@pytest.mark.parametrize(("half", "scale", "at"), [(60, 0.3, 30 + 200j), (5, 4, -50 + 30j), (5, 0.3, 20 + 150j)])
def test_everything_near_a_line_of_sight_is_a_blocker_in_its_own_sample(half, scale, at):
    target, frame = at + scale * np.array([[-20 + 0j], [20], [3j]]), Pose(300 + 100j, 70)
    between = shapely.MultiPoint(to_xy([-half, half, *target[:, 0]])).convex_hull
    local = scattered(np.random.default_rng(3), (1500, 2), 240)
    layout = Layout([disc(4)] * 1500, frame.then(local))
    near = local.at[shapely.dwithin(between, shapely.points(to_xy(local.at[:, 1])), 2 + 20), 1]
    blockers = blockers_near(
        layout, frame.array, np.array([half]), target, np.array([[-1]]), np.array([1]), np.array([20.0])
    )
    assert np.abs(near[:, None] - blockers.rings[0]).min(axis=1).max() < 1e-9


def test_covers_are_the_pieces_within_a_distance_of_the_lines_of_sight():
    # The lines fill the strip from x = -10 to 10.
    outlines = [disc(4), disc(6), rectangle(2, 2), rectangle(2, 2), disc(8)]
    poses = Poses.from_rows([[-14.9, 5, 0], [16.1, 50, 0], [13.9, 50, 0], [14.1, 70, 0], [0, 50, 0]])
    covers = covers_near(Layout(outlines, poses), Pose(0j), 10, ring_of(20, 20, 100j), [4], 3)
    assert [(round(shape.centroid.x, 6), radius) for shape, radius in covers] == [(-14.9, 2), (13.9, 0)]


@pytest.mark.parametrize("scale", [1, 0.01])
def test_blockers_are_found_beside_a_tall_target_abeam_unless_they_are_skipped(scale):
    # Each post is 2 from the top of the target.
    target, post = scale * ring_of(2, 80, 200 + 50j), Pose(scale * (200 + 93j))
    layout, skip = Layout([disc(2 * scale)] * 3, Poses.of([post] * 3)), np.array([[0], [2]])
    blockers = blockers_near(layout, Pose(0j).array, np.array([scale]), target, skip, np.array([0]), 2.1 * scale)
    assert blockers.rings[0] == pytest.approx([post.at])


@pytest.mark.parametrize("radius", [6, 10, 20])
def test_the_shadow_of_an_island(radius):
    assert sight_of(field_of(10), TARGET, island(radius)).share_seen[0] == pytest.approx(share_past_island(radius))


def test_the_light_between_two_islands_is_bounded_by_their_crossing_tangents():
    # Those cross at (0, 100), and lean by 7 in 24 because 14, 48 and 50 make a right triangle.
    sight = sight_of(field_of(40), TARGET, island(48, -50 + 100j) + island(48, 50 + 100j))
    assert sight.share_seen[0] == pytest.approx(2 * 110 * 7 / 24 / 100)


def test_only_what_is_ahead_of_the_edge_is_seen():
    assert sight_of(field_of(10, 70), ring_of(20, 40, 30 + 10j), []).share_seen[0] == pytest.approx(0.75)


@pytest.mark.parametrize("seed", [*range(40), *AWKWARD])
def test_the_share_seen_at_close_quarters_is_what_sampling_finds(seed):
    case = close_quarters(seed)
    assert sight_of(*case).share_seen[0] == pytest.approx(sampled_view(*case, 300)[1].mean(), abs=0.02)


def test_many_views_at_once_equal_one_at_a_time():
    cases = [close_quarters(seed) for seed in [*range(24), *AWKWARD]]
    alone = [sight_of(field, target, pieces if i % 5 else []) for i, (field, target, pieces) in enumerate(cases)]
    blockers = Blockers(
        np.concatenate([sight.blockers.case + i for i, sight in enumerate(alone)]),
        np.hstack([sight.blockers.rings for sight in alone]),
        np.hstack([sight.blockers.radii for sight in alone]),
    )
    together = Sight(alone[0].fields.only([0] * len(alone)), np.hstack([sight.targets for sight in alone]), blockers)
    for answer in ("blocked", "share_seen", "clear_margin"):
        assert getattr(together, answer) == pytest.approx(np.hstack([getattr(sight, answer) for sight in alone]))


@pytest.mark.parametrize("seed", [*range(6), *AWKWARD])
def test_a_view_is_the_same_at_a_hundredth_of_the_size(seed):
    full = sight_of(*close_quarters(seed))
    case, rings, radii = full.blockers
    small = Sight(field_of(0.3, 70), full.targets / 100, Blockers(case, rings / 100, radii / 100))
    assert small.share_seen == pytest.approx(full.share_seen, abs=1e-4)
    assert 100 * small.clear_margin == pytest.approx(full.clear_margin, abs=5e-3)


def test_nothing_is_seen_behind_a_wall():
    assert sight_of(field_of(10), TARGET, [(rectangle(400, 5), Pose(100j))]).share_seen[0] == pytest.approx(0, abs=1e-9)


def test_the_clear_margin_counts_a_wall_behind_the_edge():
    assert sight_of(field_of(50), TARGET, [(rectangle(200, 2), Pose(-10j))]).clear_margin[0] == pytest.approx(9)


@pytest.mark.parametrize("heading", [-30, 0, 20])
def test_the_clear_margin_counts_a_piece_behind_the_target(heading):
    # A line to the middle of the target has this much room, and no part of the target is 2.3 from its middle.
    room = 5 * math.cos(math.radians(heading)) - 1
    sight = sight_of(field_of(50), ring_of(4, 2, 210j), [(rectangle(60, 2), Pose(215j, heading))])
    assert room - 1e-4 < sight.clear_margin[0] < room + 2.3


@pytest.mark.parametrize("jamb", [rectangle(160, 20), disc(160)])
@pytest.mark.parametrize("half_width", [0.25, 1])
def test_the_clear_margin_through_a_slit_is_half_its_width(jamb, half_width):
    jambs = [(jamb, Pose(5 + side * (80 + half_width) + 100j)) for side in (-1, 1)]
    assert sight_of(field_of(50), TARGET, jambs).clear_margin[0] == pytest.approx(half_width, abs=1e-4)


def test_the_clear_margin_is_no_more_than_would_take_the_target_out_of_the_arc():
    sight = sight_of(field_of(50), TARGET + 96, island(5, 80 + 100j))
    assert 1 < sight.clear_margin[0] <= 4


@pytest.mark.parametrize(("cover", "x"), [(disc(106), 0), (rectangle(126, 40), -10), (rectangle(126, 40), 10)])
def test_the_blocked_margin_is_nearly_all_of_the_overhang(cover, x):
    assert 2.7 < blocked_margin(field_of(50), TARGET, covers_of([(cover, Pose(x + 100j))])) <= 3


def test_the_blocked_margin_stops_short_of_bringing_the_target_round_the_edge():
    # The target is 300 from the edge's left end. An arc that spreads by 60 degrees allows for a third of that.
    field, target = field_of(50, 60), ring_of(20, 20, -60 + 310j)
    assert blocked_margin(field, target, covers_of([(rectangle(4000, 280), Pose(150j))])) == pytest.approx(100)


@pytest.mark.parametrize(("radius", "to_spare", "most"), [(10, 2, 10), (11.7, 0.3, 0.5), (12.5, 0.5, 2), (15, 3, 10)])
def test_a_share_is_kept_until_the_shadow_has_grown_or_shrunk_to_it(radius, to_spare, most):
    kept = share_margin(field_of(10), TARGET, covers_of(island(radius)), share_past_island(12), most)
    assert 0.9 * to_spare < kept < to_spare + 1e-5


@pytest.mark.parametrize(
    ("target", "pieces", "kept"),
    [(TARGET, [], 30), (TARGET - 199.5j, [], 0.5), (TARGET - 205j, [], 0), (TARGET, island(5, 61 + 210j), 3)],
)
def test_a_share_is_not_promised_past_the_limit_the_edges_line_or_halfway_to_a_piece(target, pieces, kept):
    assert share_margin(field_of(10), target, covers_of(pieces), 0.1, 30) == pytest.approx(kept)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_side_that_leans_over_the_edge_and_ends_behind_its_line_is_seen(side):
    # A quarter of the height is behind the line, and so a sixteenth of the area.
    target = (np.array([[-20 + 30j], [100 - 10j], [100 + 30j]]).view(float) * [side, 1]).view(complex)[::side]
    sight = sight_of(field_of(10, 70), target, island(2, 40j))
    assert len(sight.blockers.case) == 1
    assert sight.share_seen[0] == pytest.approx(15 / 16)


@pytest.mark.parametrize("other", [disc(120), rectangle(120, 4)])
def test_no_line_slips_between_two_things_that_overlap(other):
    assert sight_of(field_of(40), TARGET, [*island(60, -55 + 100j), (other, Pose(55 + 100j))]).blocked[0]


@pytest.mark.parametrize(("gap", "blocked"), [(0, True), (3e-6, False)])
@pytest.mark.parametrize("jamb", [disc(120), rectangle(120, 4)])
def test_a_line_passes_between_two_things_as_soon_as_they_do_not_touch(jamb, gap, blocked):
    pieces = [(jamb, Pose(-60 + 100j)), (jamb, Pose(60 + gap + 100j))]
    assert sight_of(field_of(40), TARGET, pieces).blocked[0] == blocked


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize(("radius", "x", "y"), [(50, 30, -35), (50, 30, 75), (40, 45, 15)])
def test_an_island_that_lies_over_the_edge_or_the_target_casts_the_shadow_that_sampling_finds(radius, x, y, side):
    case = field_of(30, 70), ring_of(200, 10, 45j), island(radius, complex(side * x, y))
    points, _ = sampled_view(*case, 400)
    # A line stops counting blockers where it enters the target.
    starts = np.linspace(-30, 30, 200)[:, None]
    doors = starts + (points - starts) * 40 / points.imag
    feet = starts + (doors - starts) * np.clip(((complex(side * x, y) - starts) / (doors - starts)).real, 0, 1)
    seen = (np.abs(feet - complex(side * x, y)) > radius).any(axis=0)
    assert sight_of(*case).share_seen[0] == pytest.approx(seen.mean(), abs=0.015)
