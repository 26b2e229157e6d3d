"""Geometry against the oracle. A trial makes a batch of cases, counts them by kind and asserts that the two agree."""

import cmath
import math
from collections import Counter

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances, edge_clearance, overlapping
from searoom.geometry.collision.separation import separation
from searoom.geometry.collision.sweep import first_contacts
from searoom.geometry.motion.paths import Leg, Paths
from searoom.geometry.outline import rectangle
from searoom.geometry.plane import Bounds
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.arcs import Arc, range_in_arc
from tests.oracle import cases, exact, reach

#: The promise, in millimetres, written here again so that a change to it fails.
TOLERANCE = 1e-6
#: How far a length may be from the truth.
ROUNDING = 1e-9
NEAR = exact.REACH / exact.ONE


def overlaps(rng, size=60):
    """Verdict and distance for one pair of outlines, stood against each other in many ways."""
    a, b = rng.choice(cases.SHAPES)(rng), rng.choice(cases.SHAPES)(rng)
    hosts = [cases.somewhere(rng) for _ in range(size)]
    guests = [cases.against(rng, b, pose, a) for pose in hosts]
    layout, poses = Layout([b], Poses.of(hosts)[None]), Poses.of(guests)
    rulings = zip(overlapping(a, poses, layout).tolist(), clearances(a, poses, layout, np.inf)[0].tolist(), strict=True)
    tally = Counter()
    for p, q, (ruled, measured) in zip(guests, hosts, rulings, strict=True):
        truth, gap = exact.must_overlap(exact.standing(a, p), exact.standing(b, q), TOLERANCE)
        case = f"{a} at {p} and {b} at {q}: the oracle has {truth}, {gap}; geometry has {ruled}, {measured}"
        assert ruled == (measured < -TOLERANCE), case
        assert abs(measured - gap) <= ROUNDING if gap >= 0 else gap - ROUNDING <= measured <= ROUNDING, case
        if truth is None and not ruled:
            tally["overlap: wedged within the tolerance, ruled as touching"] += 1
        elif abs(gap + TOLERANCE) <= ROUNDING:
            tally["overlap: at the tolerance itself, so either verdict"] += 1
        else:
            assert truth in (ruled, None), case
            near = "near-degenerate" if abs(gap) <= NEAR or (gap < 0 and not truth) else "plain"
            tally[f"overlap: {near}, {'yes' if ruled else 'no'}"] += 1
    return tally


def separations(rng, size=5):
    """The witness line is as long as the gap, ends on both outlines, and no shorter shift ends an overlap."""
    a, b = rng.choice(cases.SHAPES)(rng), rng.choice(cases.SHAPES)(rng)
    for _ in range(size):
        q = cases.somewhere(rng)
        p = cases.against(rng, b, q, a, rng.choice([0, rng.uniform(-30, 30)]))
        found, host = separation(a, p, b, q), exact.standing(b, q)
        case, way = f"{a} at {p} and {b} at {q}: {found}", found.on_second - found.on_first
        # A depth that involves a disc is promised only to 0.01% of the radii.
        radii = sum(max((d.radius for d in outline.discs), default=0) for outline in (a, b))
        slack = TOLERANCE + ROUNDING + 1e-4 * radii * (found.gap < -TOLERANCE)
        assert abs(abs(way) - abs(found.gap)) <= slack, case
        for end, bodies in ((found.on_first, exact.standing(a, p)), (found.on_second, host)):
            assert abs(exact.gap([exact.Body([exact.point(end)], 1)], bodies)) <= 2 * slack, case
        assert not exact.must_overlap(exact.standing(a, p.shifted(way)), host, slack)[0], case
        if found.gap < -2 * slack:
            for turn in range(12):
                short = way * (1 - 2 * slack / abs(way)) * cmath.rect(1, turn * math.tau / 12)
                assert exact.gap(exact.standing(a, p.shifted(short)), host) < ROUNDING, case
    return Counter({"witness lines": size})


def table_edges(rng, size=20):
    """The oracle's table is what lies between four walls."""
    outline, width, height = rng.choice(cases.SHAPES)(rng), 1828.8, 914.4
    walls = [
        (rectangle(100, 4000), Pose(complex(-50, 0))),
        (rectangle(100, 4000), Pose(complex(width + 50, 0))),
        (rectangle(4000, 100), Pose(complex(0, -50))),
        (rectangle(4000, 100), Pose(complex(0, height + 50))),
    ]
    bodies = [body for wall in walls for body in exact.standing(*wall)]
    for _ in range(size):
        pose = Pose(complex(rng.uniform(400, 1400), rng.uniform(400, 500)), cases.somewhere(rng).heading)
        index = rng.randrange(4)
        room = exact.gap(exact.standing(outline, pose), [bodies[index]])
        pose = pose.shifted((-1, 1, -1j, 1j)[index] * (room - cases.hair(rng)))
        measured = edge_clearance(outline, pose.array, Bounds(0j, complex(width, height)))[0]
        assert abs(measured - exact.gap(exact.standing(outline, pose), bodies)) <= ROUNDING, f"{outline} at {pose}"
    return Counter({"table edges": size})


def arcs(rng, size=20):
    """Range to a target that lies along, or has a corner on, a line of a wedge or a corridor."""
    outline, tally = rng.choice(cases.POLYGONS)(rng), Counter()
    for _ in range(size):
        firer, spread, half = cases.somewhere(rng), rng.choice([0, 45, rng.uniform(5, 80)]), rng.uniform(10, 60)
        right, left = cmath.rect(1, math.radians(90 - spread)), cmath.rect(1, math.radians(90 + spread))
        chain = [firer.place(p) for p in (half, half + 9j, -half + 9j, -half)]
        lines = [(chain[0], firer.turn * right), (chain[-1], -firer.turn * left), (chain[-1], firer.turn)]
        # The target leans on a line as if that were the side of a long, thin base.
        origin, outward = rng.choice([(half, right), (-half, left)])
        middle = firer.place(origin + outward * rng.uniform(700, 900))
        line = Pose(middle, firer.heading + 90 - math.degrees(cmath.phase(outward)))
        pose = cases.against(rng, rectangle(1e-12, 600), line, outline, rng.choice([0, 0, rng.uniform(-30, 30)]))
        ring = pose.place(np.array([*outline.ring, outline.ring[0]]))
        found = range_in_arc(np.array(chain)[:, None], Arc.left_of(lines), ring[:, None])
        target, links = exact.standing(outline, pose)[0], [exact.point(p) for p in chain]
        least, most = (
            reach.range_within(links, _widened(lines, TOLERANCE + by), target) for by in (ROUNDING, -ROUNDING)
        )
        case = f"{outline} at {pose}, from {chain} within {lines}: {found}, not {least} to {most}"
        assert least - ROUNDING <= found.distance[0] <= most + ROUNDING, case
        if math.isfinite(most):
            assert abs(abs(found.target[0] - found.source[0]) - found.distance[0]) <= ROUNDING, case
        tally[f"range in an arc: {'in' if math.isfinite(most) else 'out'}"] += 1
    return tally


def first_contact_trials(rng, size=6):
    """A run or a swing that slides along, grazes or strikes a piece, at its start, at its end or on the way."""
    a, b, tally = rng.choice(cases.POLYGONS)(rng), rng.choice(cases.SHAPES)(rng), Counter()
    for _ in range(size):
        q = cases.somewhere(rng)
        start, leg = cases.passing(rng, b, q, a)
        if exact.gap(exact.standing(a, start), exact.standing(b, q)) >= -0.9 * TOLERANCE:
            met = first_contact(a, start, leg, b, q, rng.choice([0.5, rng.random(), None]))
            tally[f"first contact: {'swing' if leg.angle else 'run'}, {'met' if met else 'clear'}"] += 1
    return tally


def first_contact(a, start, leg, b, q, cut=None):
    """Whether they meet. The leg is also tried cut in two: at a share of it, or else at the contact."""
    mover, host = exact.standing(a, start), exact.standing(b, q)
    motion = reach.Motion(
        exact.point(start.turn * leg.run), exact.count(leg.angle), exact.point(start.place(leg.pivot))
    )
    when = first_contacts(a, Paths.one(start, [leg]), Layout([b], q.array), arriving=False).item()
    case = f"{a} from {start} by {leg}, and {b} at {q}: contact at {when}"
    cut = min(when, 1) if cut is None else cut
    halves = [Leg(leg.run * share, leg.angle * share, leg.pivot) for share in (cut, 1 - cut)]
    split = first_contacts(a, Paths.one(start, halves), Layout([b], q.array), arriving=False).item()
    assert math.isfinite(split) == math.isfinite(when), f"{case}, but at {split} if it is cut at {cut}"
    latest = reach.first_meeting(_pared(mover, TOLERANCE), _pared(host, TOLERANCE), motion)
    assert when <= latest + 1e-12, f"{case}, but they overlap at {latest}"
    if math.isfinite(when):
        there = [exact.Body([motion.carry(p, exact.count(when)) for p in mover[0].points])]
        overlap, gap = exact.must_overlap(there, host, TOLERANCE + ROUNDING)
        assert not overlap and gap <= TOLERANCE + ROUNDING, f"{case}, where the gap is {gap}"
        skin = TOLERANCE / 10
        pairs = (mover, _pared(host, skin)), (_pared(mover, skin), host)
        assert latest < math.inf or any(reach.first_meeting(*pair, motion) < math.inf for pair in pairs), (
            f"{case}, but they only touch"
        )
    return math.isfinite(when)


def _pared(bodies, by):
    return [body.pared(exact.count(by)) for body in bodies]


def _widened(lines, by):
    moved = []
    for origin, direction in lines:
        (x, y), (dx, dy), (ox, oy) = exact.point(origin), exact.point(direction), exact.point(-1j * direction * by)
        moved.append(((x + ox, y + oy), (x + ox + dx, y + oy + dy)))
    return moved


#: Each trial, and how many batches of it make a round.
ROUND = {overlaps: 10, separations: 2, table_edges: 1, arcs: 3, first_contact_trials: 5}
