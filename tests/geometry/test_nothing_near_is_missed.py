"""The quick searches may offer too much, but never too little. Shapely, or the unlimited search, says what is near."""

import numpy as np
import pytest
import shapely

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.collision.neighbours import neighbours, pair_gaps
from searoom.geometry.collision.sweep import closest_approaches, first_contacts
from searoom.geometry.motion.paths import Leg, Legs, Paths
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose, Poses, clockwise
from searoom.geometry.sight.fields import may_reach
from searoom.geometry.sight.visibility import blockers_near, covers_near
from tests.geometry.test_fields_and_sight import arc_of, field_of, ring_of

#: Well away from its own origin, so that a bound taken about the wrong point shows.
WEDGE = polygon([-30 + 10j, -8 + 14j, -25 + 40j])


def scattered(rng, shape, spread):
    x, y = rng.uniform(-spread, spread, (2, *np.atleast_1d(shape)))
    return Poses(x + 1j * y, clockwise(rng.uniform(0, 360, shape)))


def test_neighbours_hold_every_near_pair_once():
    rng = np.random.default_rng(1)
    outlines = [WEDGE, disc(40), rectangle(10, 70), Outline(rectangle(4, 4).ring, (Disc(20 - 15j, 12),))] * 30
    poses, reaches = scattered(rng, 120, 200), rng.uniform(0, 25, 120)
    shapes = np.array([outline.drawn_at(pose) for outline, pose in zip(outlines, poses, strict=True)])
    near = np.triu(shapely.dwithin(shapes[:, None], shapes, reaches[:, None] + reaches), 1)
    found = [pair for batch in neighbours(outlines, poses, reaches) for pair in batch]
    assert set(found) >= set(zip(*near.nonzero(), strict=True))
    assert len(set(found)) == len(found) < 2 * near.sum()


def test_a_disc_is_found_in_the_world_where_it_swells_most():
    lollipop = Outline(rectangle(0.2, 0.2).ring, (Disc(0j, 1),))
    layout = Layout([lollipop], Poses.from_rows([[[0, 0, 0]] * 2]), np.array([0.0, 3.0]))
    assert clearances(lollipop, Poses.from_rows([[7.5, 0, 0]] * 2), layout)[0, 1] == pytest.approx(-0.5)


@pytest.mark.parametrize("spread", [0, 45, 70])
def test_a_circle_that_meets_a_field_may_be_reached_and_a_distant_one_may_not(spread):
    field, centres = field_of(40, spread, 100), scattered(np.random.default_rng(2), 600, 200).at
    covered = arc_of(field) & shapely.LineString([(-40, 0), (40, 0)]).buffer(100)
    gaps = shapely.distance(covered, shapely.points(to_xy(centres)))
    may = may_reach(field, centres, np.full(600, 15.0))
    assert may[gaps < 15].all() and not may[gaps > 30].any()


@pytest.mark.parametrize(("half", "scale", "at"), [(60, 0.3, 30 + 200j), (5, 4, -50 + 30j), (5, 0.3, 20 + 150j)])
def test_everything_near_a_line_of_sight_is_a_screen_in_its_own_world(half, scale, at):
    target, frame = at + scale * np.array([[-20 + 0j], [20], [3j]]), Pose(300 + 100j, 70)
    between = shapely.MultiPoint(to_xy([-half, half, *target[:, 0]])).convex_hull
    local = scattered(np.random.default_rng(3), (1500, 2), 240)
    layout = Layout([disc(4)] * 1500, frame.then(local))
    near = local.at[shapely.dwithin(between, shapely.points(to_xy(local.at[:, 1])), 2 + 20), 1]
    screens = blockers_near(
        layout, frame.array, np.array([half]), target, np.array([[-1]]), np.array([1]), np.array([20.0])
    )
    assert np.abs(near[:, None] - screens.rings[0]).min(axis=1).max() < 1e-9


def test_covers_are_the_pieces_within_a_distance_of_the_lines_of_sight():
    # The lines fill the strip from x = -10 to 10.
    outlines = [disc(4), disc(6), rectangle(2, 2), rectangle(2, 2), disc(8)]
    poses = Poses.from_rows([[-14.9, 5, 0], [16.1, 50, 0], [13.9, 50, 0], [14.1, 70, 0], [0, 50, 0]])
    covers = covers_near(Layout(outlines, poses), Pose(0j), 10, ring_of(20, 20, 100j), [4], 3)
    assert [(round(shape.centroid.x, 6), radius) for shape, radius in covers] == [(-14.9, 2), (13.9, 0)]


@pytest.mark.parametrize("mover", [WEDGE, rectangle(4, 60), rectangle(60, 4), rectangle(2, 2)])
@pytest.mark.parametrize("count", [1, 3])
def test_limiting_a_sweep_to_a_distance_loses_no_pass_within_it(mover, count):
    rng = np.random.default_rng(count)

    def leg():
        point = complex(*rng.uniform(-60, 60, 2))
        return Leg(run=point) if rng.random() < 0.3 else Leg(angle=rng.uniform(-130, 130), pivot=point * rng.random())

    paths = Paths(scattered(rng, 60, 20), Legs.of([[leg() for _ in range(count)] for _ in range(60)]))
    layout = Layout([disc(2), disc(12), WEDGE] * 10, scattered(rng, 30, 90))
    gaps = closest_approaches(mover, paths, layout, np.inf).gap
    assert (gaps < 3).sum() > 20
    assert np.allclose(closest_approaches(mover, paths, layout, 3).gap[gaps < 3], gaps[gaps < 3])


def test_each_of_very_many_paths_meets_the_post_in_its_own_lane():
    lanes = np.arange(700)
    posts = Poses(10 * lanes + 52j, np.ones(700, complex))
    paths = Paths(Poses(posts.at - 52j, posts.turn), Legs.of([[Leg(run=100j)]]))
    when = first_contacts(rectangle(2, 2), paths, Layout([disc(2)] * 700, posts))
    assert np.allclose(when.diagonal(), 0.5) and np.isfinite(when).sum() == 700


def test_a_swing_is_followed_beyond_both_its_ends():
    path = Paths.one(Pose(0j), [Leg(run=200j), Leg(angle=170, pivot=50)])
    gap = closest_approaches(rectangle(2, 2), path, Layout([disc(2)], Pose(50 + 255j).array), 4).gap
    assert gap.item() == pytest.approx(55 - 1 - np.hypot(51, 1))


def test_a_polygon_is_still_found_when_its_discs_shrink():
    knob = Outline(rectangle(2, 2).ring, (Disc(0j, 0.5),))
    layout = Layout([knob], Pose(0j).array, np.array([-0.25]))
    assert clearances(rectangle(2, 2), Pose(1.9 + 1.9j).array, layout).item() == pytest.approx(-0.1)


def test_flush_pieces_are_neighbours_of_each_other_and_not_of_themselves():
    astern = polygon([-1 - 12j, 1 - 12j, 1 - 10j, -1 - 10j])
    poses = Poses.from_rows([[0, 0, 0], [-1.5, -9, 0], [1.5, -9, 0]])
    assert list(neighbours([astern, rectangle(2, 2), rectangle(2, 2)], poses, [0] * 3)) == [[(0, 1), (0, 2)]]


def test_each_pair_of_neighbours_gets_its_own_gap():
    poses = Poses.from_rows([[0, 0, 0], [3, 4, 0], [0, -6, 0], [0, 1, 0]])
    found = dict(pair_gaps([disc(8), disc(4), disc(4), disc(8)], poses, [(0, 1), (0, 2), (0, 3)]))
    assert found == pytest.approx({(0, 1): -1, (0, 2): 0, (0, 3): -7})


@pytest.mark.parametrize("scale", [1, 0.01])
def test_screens_are_found_beside_a_tall_target_abeam_unless_they_are_skipped(scale):
    # Each post is 2 from the top of the target.
    target, post = scale * ring_of(2, 80, 200 + 50j), Pose(scale * (200 + 93j))
    layout, skip = Layout([disc(2 * scale)] * 3, Poses.of([post] * 3)), np.array([[0], [2]])
    screens = blockers_near(layout, Pose(0j).array, np.array([scale]), target, skip, np.array([0]), 2.1 * scale)
    assert screens.rings[0] == pytest.approx([post.at])


@pytest.mark.parametrize("leg", [Leg(run=2), Leg(angle=np.degrees(1), pivot=-2j)])
def test_a_small_second_leg_is_not_taken_for_padding(leg):
    path, wall = Paths.one(Pose(0j), [Leg(run=5j), leg]), Layout([rectangle(2, 40)], Pose(3 + 0j).array)
    assert 1 < first_contacts(rectangle(2, 2), path, wall).item() < 2


@pytest.mark.parametrize(
    "lopsided", [polygon([-10, 8 - 1j, 8 + 1j]), Outline(polygon([8 - 1j, 9, 8 + 1j]).ring, (Disc(-9, 1),))]
)
def test_the_far_tip_of_a_lopsided_piece_is_found(lopsided):
    # Each reaches to -10, on the other side of its origin from most of its corners.
    assert clearances(disc(1), Pose(-10.5 + 0j).array, Layout([lopsided], Pose(0j).array)).item() == pytest.approx(0)


def test_the_far_tip_of_a_lopsided_piece_is_met():
    dart = Layout([polygon([-9 - 9j, 11 + 1j, 1 + 11j])], Pose(0j, 45).array)
    path = Paths.one(Pose(-9 * 2**0.5 - 2 + 0j), [Leg(run=1.25)])
    assert first_contacts(rectangle(2, 2), path, dart).item() == pytest.approx(0.8)


@pytest.mark.parametrize("pivot", [500, 500j])
def test_a_wide_swing_meets_a_post_near_its_end(pivot):
    # The post is on the track of the mover's middle, 29 degrees round, and contact is less than 2 short of that.
    post = Layout([disc(1)], Pose(pivot * (1 - Pose(0j, 29).turn)).array)
    when = first_contacts(rectangle(2, 2), Paths.one(Pose(0j), [Leg(angle=30, pivot=pivot)]), post).item()
    assert 29 - np.degrees(2 / 500) < 30 * when < 29
