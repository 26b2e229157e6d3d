"""Swept contact against dense sampling with Shapely, which shares no code with the sweep."""

import cmath
import math
import random

import numpy as np
import pytest
import shapely

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.collision.sweep import (
    closest_approaches,
    edge_approaches,
    first_contacts,
    nearest_points,
    table_exits,
)
from searoom.geometry.motion.paths import Leg, Legs, Paths, swept_area
from searoom.geometry.outline import Outline, disc, polygon, rectangle
from searoom.geometry.plane import Bounds
from searoom.geometry.pose import Pose, Poses

HULL = polygon([50j, -10 + 25j, -10 - 50j, 10 - 50j, 10 + 25j])
FORKED = polygon([-15 + 40j, -15 - 40j, 15 - 40j, 15 + 40j, 10j])
BOX = rectangle(20, 80)
SEEDS = range(60)


def island(rng):
    count = rng.randint(3, 12)
    return polygon(cmath.rect(rng.uniform(10, 70), (i + rng.random() * 0.4) * math.tau / count) for i in range(count))


def ring_at(outline, start, legs, moments):
    """The corners at each moment, by turning and shifting them one leg after another."""
    rings = []
    for when in moments:
        at, turn = start.at, cmath.rect(1, -math.radians(start.heading))
        for i, leg in enumerate(legs):
            share = min(max(when - i, 0), 1)
            spin, pivot = cmath.rect(1, -math.radians(leg.angle * share)), at + turn * leg.pivot
            at, turn = pivot + (at - pivot) * spin + turn * leg.run * share, turn * spin
        rings.append([at + turn * p for p in outline.ring])
    return np.array(rings)


def sampled(outline, start, legs, other, pose, moments):
    """The gap and whether they overlap, at each moment."""
    rings = ring_at(outline, start, legs, moments)
    hulls = shapely.polygons(np.stack([rings.real, rings.imag], axis=-1))
    if other.discs:
        gaps = shapely.distance(hulls, shapely.Point(pose.at.real, pose.at.imag)) - other.radius
        return gaps, gaps < -1e-5
    shape = shapely.Polygon([(p.real, p.imag) for p in (pose.place(q) for q in other.ring)])
    return shapely.distance(hulls, shape), shapely.intersects(hulls, shape.buffer(-1e-5))


def encounter(seed):
    rng = random.Random(seed)
    while True:
        outline, start = rng.choice([HULL, BOX, FORKED]), Pose(complex(500, 500), rng.uniform(0, 360))
        legs = [
            Leg(run=1j * rng.uniform(-30, 90))
            if rng.random() < 0.5
            else Leg(angle=rng.uniform(-90, 90), pivot=rng.choice([0j, 10, -10 - 40j]))
            for _ in range(rng.randint(1, 4))
        ]
        other = rng.choice([island(rng), HULL, disc(rng.uniform(1, 80)), rectangle(0.01, 90)])
        pose = Pose(start.place(complex(rng.uniform(-70, 70), rng.uniform(-60, 130))), rng.uniform(0, 360))
        if sampled(outline, start, legs, other, pose, [0])[0][0] > 0:
            return outline, start, legs, other, pose


def first(outline, start, legs, other, pose, **options):
    return first_contacts(outline, Paths.one(start, legs), Layout([other], pose.array), **options).item()


@pytest.mark.parametrize("seed", range(200))
def test_contact_and_least_gap_agree_with_dense_sampling(seed):
    outline, start, legs, other, pose = case = encounter(seed)
    when = first(*case)
    gaps, overlaps = sampled(*case, np.linspace(0, min(when, len(legs)), 200))
    assert not overlaps.any()
    if math.isfinite(when):
        assert abs(gaps[-1]) < 1e-6
        assert sampled(*case, [when + 1e-5])[0][0] <= 0
    else:
        gap, moment = closest_approaches(outline, Paths.one(start, legs), Layout([other], pose.array), np.inf)
        assert gap.item() <= gaps.min() + 1e-9
        assert sampled(*case, [moment.item()])[0][0] == pytest.approx(gap.item(), abs=1e-6)
        near = closest_approaches(outline, Paths.one(start, legs), Layout([other], pose.array), gap.item())
        assert near.gap.item() == pytest.approx(gap.item())


@pytest.mark.parametrize("seed", SEEDS)
def test_splitting_every_leg_changes_no_contact(seed):
    outline, start, legs, other, pose = encounter(seed)
    halves = [Leg(leg.run / 2, leg.angle / 2, leg.pivot) for leg in legs for _ in range(2)]
    assert first(outline, start, halves, other, pose) / 2 == pytest.approx(first(outline, start, legs, other, pose))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_moved_turned_and_mirrored_table_gets_the_same_contact(seed):
    outline, start, legs, other, pose = case = encounter(seed)
    frame = Pose(3000 - 700j, seed * 7.3)

    def image(p):
        return Pose(frame.place(-p.at.conjugate()), frame.heading - p.heading)

    def flipped(shape):
        return Outline(tuple(-p.conjugate() for p in reversed(shape.ring)), shape.discs)

    mirrored = [Leg(leg.run, -leg.angle, -complex(leg.pivot).conjugate()) for leg in legs]
    assert first(flipped(outline), image(start), mirrored, flipped(other), image(pose)) == pytest.approx(first(*case))


@pytest.mark.parametrize("seed", SEEDS)
def test_after_a_contact_it_can_go_back_but_not_on(seed):
    outline, start, legs, other, pose = case = encounter(seed)
    when = min(first(*case), len(legs))
    end, leg = Paths.one(start, legs).at(np.array([when])).pose(0), legs[min(int(when), len(legs) - 1)]
    done = when - min(int(when), len(legs) - 1)
    assert first(outline, end, [Leg(-leg.run * done, -leg.angle * done, leg.pivot)], other, pose) == math.inf
    if when < len(legs):
        assert first(outline, end, [leg], other, pose) == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("heading", np.linspace(0, 360, 23))
def test_flush_cases_at_any_heading(heading):
    start = Pose(700 + 300j, heading)
    notched = polygon([10 - 200j, 90 - 200j, 40, 90 + 200j, 10 + 200j, 10 + 70j, 10 + 60j])

    def against(other, at, *legs, **options):
        return first(BOX, start, legs, other, Pose(start.place(complex(at)), heading), **options)

    assert against(BOX, 20, Leg(run=100j)) == math.inf  # slides
    assert against(notched, 0, Leg(run=150j)) == math.inf
    assert against(BOX, 20 + 100j, Leg(run=300j)) == math.inf  # passes flush
    assert against(disc(10), 15 + 100j, Leg(run=300j)) == math.inf
    assert against(BOX, 80j, Leg(run=-50j)) == math.inf  # leaves
    assert against(BOX, 80j, Leg(run=50j)) == pytest.approx(0, abs=1e-9)
    assert against(BOX, 130j, Leg(run=100j)) == pytest.approx(0.5)  # corner to corner
    assert against(BOX, 19.9999 + 130j, Leg(run=100j)) == pytest.approx(0.5)
    assert against(BOX, 130j, Leg(run=50j)) == pytest.approx(1)
    assert against(BOX, 130j, Leg(run=50j), arriving=False) == math.inf
    assert against(BOX, 130.00001j, Leg(run=50j)) == math.inf
    assert against(BOX, -20, Leg(angle=20, pivot=10)) == pytest.approx(0, abs=1e-7)  # the stern swings out
    assert against(BOX, -20, Leg(angle=20, pivot=-10 - 40j)) == math.inf


@pytest.mark.parametrize("thickness", [1, 1e-2, 1e-4])
def test_nothing_tunnels_however_thin(thickness):
    wire = rectangle(500, thickness)
    assert first(HULL, Pose(0j), [Leg(run=1000j)], wire, Pose(550j)) == pytest.approx((500 - thickness / 2) / 1000)
    assert first(BOX, Pose(0j), [Leg(angle=90)], disc(thickness), Pose(25 + 25j)) < 0.5


def test_a_swinging_stern_is_caught_though_both_ends_of_the_turn_are_clear():
    # The port quarter, 41.23 from the centre, passes a wall 41 to port.
    case = BOX, Pose(0j), [Leg(angle=90)], rectangle(2, 400), Pose(-42 + 0j)
    assert not sampled(*case, [0, 1])[1].any()
    expected = math.degrees(math.asin(41 / math.hypot(10, 40)) - math.atan2(10, 40))
    assert first(*case) * 90 == pytest.approx(expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_edge_counts_at_any_point(seed):
    outline, start, legs, *_ = encounter(seed)
    start, size = Pose(70 + 80j, start.heading), 170 + 190j
    path = Paths.one(start, legs)

    def inside(moments):
        rings = ring_at(outline, start, legs, moments)
        return np.min([rings.real, rings.imag, size.real - rings.real, size.imag - rings.imag], axis=(0, 2))

    when, (gap, moment) = (
        table_exits(outline, path, Bounds(0j, size)).item(),
        edge_approaches(outline, path, Bounds(0j, size)),
    )
    assert inside(np.linspace(0, min(when, len(legs)), 200)).min() > -1e-6
    assert math.isfinite(when) == (gap.item() < 0)
    assert inside([moment.item()])[0] == pytest.approx(gap.item())
    assert inside(np.linspace(0, len(legs), 200)).min() >= gap.item() - 1e-9
    if math.isfinite(when):
        assert inside([when])[0] == pytest.approx(0, abs=1e-6)


def test_many_moves_in_many_worlds_equal_one_at_a_time():
    cases = [encounter(seed) for seed in SEEDS]
    shapes = [HULL, island(random.Random(1)), disc(30)]
    poses = [[Pose(pose.at + 60 * i, pose.heading) for *_, pose in cases] for i in range(3)]
    layout = Layout(shapes, Poses(*(np.array([[getattr(p, k) for p in row] for row in poses]) for k in ("at", "turn"))))
    together = first_contacts(BOX, Paths(Poses.of([c[1] for c in cases]), Legs.of([c[2] for c in cases])), layout)
    alone = [[first(BOX, c[1], c[2], s, p) for c, p in zip(cases, row)] for s, row in zip(shapes, poses)]  # noqa: B905
    assert together == pytest.approx(np.array(alone))
    assert np.isfinite(together).sum() > 20


def test_flush_edges_give_both_ends_of_the_contact():
    points = {point for point, _ in nearest_points(BOX, Pose(0j), BOX, Pose(5 + 80j))}
    assert points == {10 + 40j, -5 + 40j}


@pytest.mark.parametrize("seed", range(10))
def test_the_swept_area_is_all_that_the_hull_covers(seed):
    _, start, legs, *_ = encounter(seed)
    legs = [leg._replace(pivot=leg.pivot.real) for leg in legs]
    rings = ring_at(HULL, start, legs, np.linspace(0, len(legs), 150 * len(legs) + 1))
    covered = shapely.union_all(shapely.polygons(np.stack([rings.real, rings.imag], axis=-1)))
    area = swept_area(HULL, Paths.one(start, legs))
    assert shapely.symmetric_difference(area, covered).area < 0.01 * area.area


def test_the_swept_area_of_a_run():
    assert swept_area(BOX, Paths.one(Pose(0j, 30), [Leg(run=100j)])).area == pytest.approx(20 * 180, rel=1e-4)
