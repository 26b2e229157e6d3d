"""The checks for other tools, on functions written with plain Shapely: right ones pass, and the usual slips fail."""

import math
import tomllib

import pytest
import shapely
from shapely.affinity import translate

import searoom
from searoom.testing import Broken, check_first_contact, check_move, check_overlap, check_within

PLAIN = {"discs": False, "concave": False, "examples": 80}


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
        check_overlap(lambda a, b: shapely.intersects(*polygons(a, b)), **PLAIN)


def test_a_band_decided_by_a_buffer_fails():
    with pytest.raises(Broken, match="is False"):
        check_within(lambda a, b, reach: polygons(a)[0].buffer(reach + 1e-6).intersects(*polygons(b)), **PLAIN)


def test_a_stepped_sweep_fails():
    with pytest.raises(Broken, match="it is stopped after"):
        check_first_contact(stepped, **PLAIN)


def test_left_and_right_swapped_fails_with_a_file_that_runs():
    with pytest.raises(Broken) as failure:
        check_move(lambda data: sail(data, starboard=-1), CORVETTE, alone=True)
    text = str(failure.value).split("\nFalsifying")[0]
    assert len(tomllib.loads(text)["ships"]) == 1
    assert searoom.run(searoom.loads(text)).events[0].kind == "moved"
