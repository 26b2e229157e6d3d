"""The checks for other tools, on functions written with plain Shapely: right ones pass, and the usual slips fail."""

import math
import tomllib
from functools import partial

import pytest
import shapely
from shapely.affinity import translate

import searoom
from searoom.testing import Broken, check_first_contact, check_move, check_overlap, check_within

# A planted fault gets the default number of examples, as a few may miss it. A sound tool gets fewer, to be quick.
CONVEX = {"discs": False, "concave": False}
PLAIN = CONVEX | {"examples": 80}


def polygons(*shapes):
    return [shapely.Polygon(shape.points) for shape in shapes]


def overlaps(a, b):
    a, b = polygons(a, b)
    return a.buffer(-1e-6, join_style="mitre").intersects(b)


def within(a, b, reach):
    return shapely.distance(*polygons(a, b)) <= reach + 1e-6


def stepped(a, b, run):
    a, b = polygons(a, b)
    hits = (i for i in range(101) if translate(a, run[0] * i / 100, run[1] * i / 100).buffer(-1e-6).intersects(b))
    return next((i / 100 * math.hypot(*run) for i in hits), None)


def swept(a, b, run):
    """The run, as a line, against all the shifts at which two convex shapes overlap."""
    shifts = shapely.MultiPoint([(q[0] - p[0], q[1] - p[1]) for p in a.points for q in b.points]).convex_hull
    inside = shifts.buffer(-1e-6, join_style="mitre").intersection(shapely.LineString([(0, 0), run]))
    return None if inside.is_empty else inside.distance(shapely.Point(0, 0))


def sail(data, starboard=1):
    """Straight from the definition of the maneuver tool, for a ship that is not huge."""
    (ship,), (order,) = data["ships"], data["orders"]
    key = complex((43 / 2 + 8) * (1 if order["tool"] == "right" else -1), 71 / 2 - 21)
    joint, facing = key, 0.0

    def clockwise(point, degrees):
        return point * complex(math.cos(math.radians(degrees)), -math.sin(math.radians(degrees)))

    for click in order["move"].split():
        joint += clockwise(67.3j, facing)
        facing += 22.5 * starboard * int(click.replace("L", "-").replace("R", ""))
    end = complex(*ship["at"]) + clockwise(joint - clockwise(key, facing), ship["heading"])
    return end.real, end.imag, ship["heading"] + facing


CORVETTE = searoom.from_dict(
    {"game": "star-wars-armada", "ships": [{"id": "a", "type": "CR90 Corvette A", "at": [99, 99], "speed": 3}]}
)


def test_right_functions_pass():
    check_overlap(overlaps, **PLAIN)
    check_within(within, **PLAIN)
    check_first_contact(swept, **PLAIN)
    check_move(sail, CORVETTE, alone=True, examples=25)


def test_touching_counted_as_overlap_fails():
    with pytest.raises(Broken, match="but overlap is True"):
        check_overlap(lambda a, b: shapely.intersects(*polygons(a, b)), **CONVEX)


def test_a_band_decided_by_a_buffer_fails():
    with pytest.raises(Broken, match="is False"):
        check_within(lambda a, b, reach: polygons(a)[0].buffer(reach + 1e-6).intersects(*polygons(b)), **CONVEX)


def test_a_stepped_sweep_fails():
    with pytest.raises(Broken, match="it is stopped after"):
        check_first_contact(stepped, **CONVEX)


def test_left_and_right_swapped_fails_with_a_file_that_runs():
    with pytest.raises(Broken) as failure:
        check_move(lambda data: sail(data, starboard=-1), CORVETTE, alone=True)
    text = str(failure.value).split("\nFalsifying")[0]
    assert len(tomllib.loads(text)["ships"]) == 1
    assert searoom.run(searoom.loads(text)).events[0].kind == "moved"


def edges_cross(a, b):
    a, b = (polygon.buffer(-5e-7, join_style="mitre") for polygon in polygons(a, b))
    return a.exterior.intersects(b.exterior)


def nested(a, b):
    a, b = polygons(a, b)
    return (a.contains(b) or b.contains(a)) and not a.equals(b)


def only_crossing(a, b):
    """They overlap deeply, but no corner of either is in the other."""
    first, second = polygons(a, b)
    corners_inside = (
        shapely.MultiPoint(a.points).distance(second) < 1 or shapely.MultiPoint(b.points).distance(first) < 1
    )
    return first.intersects(second) and not corners_inside


def clockwise(*shapes):
    return not all(polygon.exterior.is_ccw for polygon in polygons(*shapes))


@pytest.mark.parametrize("blind_spot", [nested, only_crossing, clockwise])
def test_a_function_that_is_right_but_for_one_classic_blind_spot_fails(blind_spot):
    with pytest.raises(Broken, match="but overlap is False"):
        check_overlap(lambda a, b: overlaps(a, b) and not blind_spot(a, b), **CONVEX)
    with pytest.raises(Broken, match="is False"):
        check_within(lambda a, b, reach: within(a, b, reach) and not blind_spot(a, b), **CONVEX)


def test_looking_only_for_crossed_edges_fails_with_any_shapes_and_a_loose_tolerance():
    with pytest.raises(Broken, match="but overlap is False"):
        check_overlap(edges_cross, discs=False, tolerance=0.5)


def coarse_then_exact(a, b, run):
    """Look for an overlap at four places on the way, and find the exact contact only if there is one."""
    mover, other = polygons(a, b)
    seen = any(translate(mover, run[0] * i / 4, run[1] * i / 4).intersects(other) for i in range(1, 5))
    return swept(a, b, run) if seen else None


def own_corners_only(a, b, run):
    """Cast a ray from each of the mover's corners, which misses a corner that pokes into one of its edges."""
    rays = [swept(a._replace(points=(point,)), b, run) for point in a.points]
    return min((ray for ray in rays if ray is not None), default=None)


@pytest.mark.parametrize(
    "faulty", [coarse_then_exact, own_corners_only, lambda a, b, run: None if clockwise(a, b) else swept(a, b, run)]
)
def test_a_sweep_with_a_classic_fault_fails_even_with_a_tolerance(faulty):
    with pytest.raises(Broken, match="it is stopped after"):
        check_first_contact(faulty, discs=False, concave=False, tolerance=0.5)


def wrapping(wrap):
    def move(data):
        x, y, heading = sail(data)
        return x, y, wrap(heading)

    return move


@pytest.mark.parametrize("wrap", [lambda h: min(h, 360), abs, lambda h: h % 359], ids=["clamped", "unsigned", "359"])
def test_a_heading_that_wraps_wrongly_fails(wrap):
    with pytest.raises(Broken):
        check_move(wrapping(wrap), CORVETTE, alone=True)


def test_a_move_that_is_checked_only_at_its_end_fails():
    def end_only(data):
        def end(data):
            ship = searoom.run(searoom.from_dict(data)).to_dict()["ships"][name]
            return *ship["at"], ship["heading"]

        name = data["orders"][0]["ship"]
        free = end(data | {"ships": [ship for ship in data["ships"] if ship["id"] == name], "obstacles": []})
        clear = all(
            gaps[0] > 0 for gaps in searoom.clearances(searoom.from_dict(data | {"orders": []}), name, free).values()
        )
        return free if clear else end(data)

    with pytest.raises(Broken):
        check_move(end_only, "kings-of-war-armada")


def test_a_tolerance_passes_a_tool_that_is_near_enough():
    def stopping_short(a, b, run):
        exact = swept(a, b, run)
        return exact and max(exact - 0.3, 0)

    checks = [
        partial(check_overlap, lambda a, b: shapely.distance(*polygons(a, b)) < 0.3, **PLAIN),
        partial(check_within, lambda a, b, reach: within(a, b, reach - 0.3), **PLAIN),
        partial(check_first_contact, stopping_short, **PLAIN),
        partial(check_move, lambda data: [round(x, 1) for x in sail(data)], CORVETTE, alone=True, examples=15),
    ]
    for check in checks:
        check(tolerance=0.35)
        with pytest.raises(Broken):
            check()
    # Steps of up to 4 mm may pass a graze, or stop late.
    check_first_contact(stepped, **PLAIN, tolerance=4)
