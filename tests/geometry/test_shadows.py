"""Shadows and the margins of a view, from tangents worked out by hand and at close quarters by sampling."""

import math

import numpy as np
import pytest
import shapely

from searoom.geometry.outline import disc, rectangle
from searoom.geometry.plane import from_xy, to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.segments import gaps_to_rings
from searoom.geometry.sight.beams import Blockers
from searoom.geometry.sight.visibility import Sight, blocked_margin, share_margin
from tests.geometry.test_fields_and_sight import cores, field_of, ring_of, sampled_view, sight_of

#: From x = -50 to 50 and from y = 200 to 220.
TARGET = ring_of(100, 20, 210j)


def island(radius, at=100j):
    return [(disc(2 * radius), Pose(at))]


def share_past_island(radius):
    """From an edge with ends at -10 and 10, the shadow is bounded by the outer tangents from those ends."""
    lean = math.asin(radius / math.hypot(10, 100)) - math.atan2(10, 100)
    return 1 - 2 * (10 + 210 * math.tan(lean)) / 100


@pytest.mark.parametrize("radius", [6, 10, 20])
def test_the_shadow_of_an_island(radius):
    assert sight_of(field_of(10), TARGET, island(radius)).share_seen[0] == pytest.approx(share_past_island(radius))


def test_the_light_between_two_islands_is_bounded_by_their_crossing_tangents():
    # Those cross at (0, 100), and lean by 7 in 24 because 14, 48 and 50 make a right triangle.
    sight = sight_of(field_of(40), TARGET, island(48, -50 + 100j) + island(48, 50 + 100j))
    assert sight.share_seen[0] == pytest.approx(2 * 110 * 7 / 24 / 100)


def test_only_what_is_ahead_of_the_edge_is_seen():
    assert sight_of(field_of(10, 70), ring_of(20, 40, 30 + 10j), []).share_seen[0] == pytest.approx(0.75)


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


@pytest.mark.parametrize("seed", [*range(40), *AWKWARD])
def test_the_share_seen_at_close_quarters_is_what_sampling_finds(seed):
    case = close_quarters(seed)
    assert sight_of(*case).share_seen[0] == pytest.approx(sampled_view(*case, 300)[1].mean(), abs=0.02)


def test_many_views_at_once_equal_one_at_a_time():
    cases = [close_quarters(seed) for seed in [*range(24), *AWKWARD]]
    alone = [sight_of(field, target, pieces if i % 5 else []) for i, (field, target, pieces) in enumerate(cases)]
    screens = Blockers(
        np.concatenate([sight.blockers.case + i for i, sight in enumerate(alone)]),
        np.hstack([sight.blockers.rings for sight in alone]),
        np.hstack([sight.blockers.radii for sight in alone]),
    )
    together = Sight(alone[0].fields.only([0] * len(alone)), np.hstack([sight.targets for sight in alone]), screens)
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
def test_the_depth_of_cover_is_nearly_all_of_the_overhang(cover, x):
    assert 2.7 < blocked_margin(field_of(50), TARGET, cores([(cover, Pose(x + 100j))])) <= 3


def test_the_depth_of_cover_stops_short_of_bringing_the_target_round_the_edge():
    # The target is 300 from the edge's left end. An arc that spreads by 60 degrees allows for a third of that.
    field, target = field_of(50, 60), ring_of(20, 20, -60 + 310j)
    assert blocked_margin(field, target, cores([(rectangle(4000, 280), Pose(150j))])) == pytest.approx(100)


@pytest.mark.parametrize(("radius", "to_spare", "most"), [(10, 2, 10), (11.7, 0.3, 0.5), (12.5, 0.5, 2), (15, 3, 10)])
def test_a_share_is_kept_until_the_shadow_has_grown_or_shrunk_to_it(radius, to_spare, most):
    kept = share_margin(field_of(10), TARGET, cores(island(radius)), share_past_island(12), most)
    assert 0.9 * to_spare < kept < to_spare + 1e-5


@pytest.mark.parametrize(
    ("target", "pieces", "kept"),
    [(TARGET, [], 30), (TARGET - 199.5j, [], 0.5), (TARGET - 205j, [], 0), (TARGET, island(5, 61 + 210j), 3)],
)
def test_a_share_is_not_promised_past_the_limit_the_edges_line_or_halfway_to_a_piece(target, pieces, kept):
    assert share_margin(field_of(10), target, cores(pieces), 0.1, 30) == pytest.approx(kept)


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
    # A line stops counting screens where it enters the target.
    starts = np.linspace(-30, 30, 200)[:, None]
    doors = starts + (points - starts) * 40 / points.imag
    feet = starts + (doors - starts) * np.clip(((complex(side * x, y) - starts) / (doors - starts)).real, 0, 1)
    seen = (np.abs(feet - complex(side * x, y)) > radius).any(axis=0)
    assert sight_of(*case).share_seen[0] == pytest.approx(seen.mean(), abs=0.015)


def test_the_room_about_a_line_is_its_distance_from_a_screen_and_none_if_it_crosses():
    starts, ends = from_xy(np.random.default_rng(4).uniform(-1, 1, (2, 200, 2)))
    ring = ring_of(0.5, 0.8, 0.1j, 25)
    expected = shapely.distance(
        shapely.linestrings(to_xy(np.array([starts, ends]).T)), shapely.LinearRing(to_xy(ring[:, 0]))
    )
    assert gaps_to_rings(starts, ends, ring.repeat(200, axis=1)) == pytest.approx(expected)
