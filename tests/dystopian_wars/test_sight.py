"""Visibility by Mass. The viewer is at (20, 10), and the target lies along y = 20, from x = 18 to 22."""

import random

import numpy as np
import pytest
import shapely

import searoom
from searoom.geometry.sight.point_sight import PlacedShape, clearest_line
from tests.dystopian_wars.tables import mover, scenario, ship


def seen(*between, viewer=(), target=(), kind="Gladius"):
    pieces = [mover(**dict(viewer)), ship("target", kind, (20, 20), 90, **dict(target)), *between]
    found = searoom.measure(scenario("4.01", pieces), "mover", "target").to_dict()
    return found | {"shot": found["shots"][0]}


def screen(kind="Gladius", x=20, **keys):
    return ship(f"screen{x}", kind, (x, 15), 90, **keys)


def patch(kind, **keys):
    return {"id": "patch", "type": kind, "at": [20, 15], "diameter": 4, **keys}


@pytest.mark.parametrize(
    ("between", "visibility", "dice"),
    [
        ([], "visible", 0),
        ([screen()], "hidden", 0),
        ([screen("Pugio")], "obscured", 2),
        ([screen("Mars", 22)], "obscured", 5),
        ([screen("Pugio", 18), screen("Ecuyere", 22)], "obscured", 2),
        ([screen(x=18), screen(x=22)], "hidden", 0),
        ([screen(x=17.9), screen(x=22)], "obscured", 3),
        ([screen(x=23.2)], "visible", 0),
        ([screen(layer="Airborne")], "visible", 0),
        ([screen(wavelurker=True, side="a")], "visible", 0),
        ([screen(wavelurker=True)], "hidden", 0),
        ([screen("Pugio", shroud_generator=True)], "obscured", 4),
        ([patch("island", mass=3)], "hidden", 0),
        ([patch("island", mass=2)], "obscured", 2),
        ([patch("grounding hazard", mass=8)], "visible", 0),
        ([patch("wreck")], "visible", 0),
        ([patch("portal")], "hidden", 0),
        ([patch("fog")], "visible", 2),
        ([screen("Pugio"), ship("relay", "Pugio", (30, 20), side="a", hydrophone_relay=True)], "visible", 0),
    ],
)
def test_mass_decides_what_blocks_and_what_obscures(between, visibility, dice):
    found = seen(*between)
    assert (found["visibility"], found["bonus_dice"]) == (visibility, dice)
    assert (found["shot"]["allowed"], found["shot"]["obstructed"]) == (visibility != "hidden", visibility != "visible")


@pytest.mark.parametrize("who", ["viewer", "target"])
def test_layers_see_past_models_and_only_fliers_past_terrain(who):
    flying, diving = {who: {"layer": "Airborne"}}, {who: {"layer": "Underwater"}}
    assert [seen(screen(), **keys)["visibility"] for keys in (flying, diving)] == ["visible", "visible"]
    assert [seen(patch("island"), **keys)["visibility"] for keys in (flying, diving)] == ["visible", "hidden"]
    assert seen(patch("fog"), **flying)["hampered"]


def test_a_walker_ashore_adds_the_islands_mass():
    island = {"id": "isle", "type": "island", "mass": 4, "at": [20, 20], "diameter": 6}
    assert seen(screen("Mars"), island, target={"amphibious": True})["visibility"] == "obscured"


def test_the_margins_are_those_of_the_deciding_line():
    # The line to the target's near right corner (22, 19.5) passes the screen's far left corner (21.5, 15.5).
    miss = abs(1.5 * 9.5 - 5.5 * 2) / np.hypot(2, 9.5)
    assert seen(screen(x=23.5))["shot"]["margin"] == pytest.approx(miss)
    # Pared by half an inch, the screen is gone.
    assert seen(screen())["shot"]["margin"] == pytest.approx(0.5, abs=0.01)
    assert "terrain_mass" in seen(patch("island"))["shot"]["assumed"]


def test_a_slit_between_two_screens_is_a_close_call():
    assert seen(screen(x=17.98), screen(x=22))["shot"]["close_call"]
    assert not seen(screen())["shot"]["close_call"]


def test_a_line_is_found_whenever_one_of_many_tried_is_clear():
    rng, outcomes = random.Random(0), set()
    for _ in range(60):
        target, *others = (
            shapely.affinity.rotate(shapely.box(x - w, y - 0.3, x + w, y + 0.3), rng.uniform(-50, 50))
            for x, y, w in [
                (0, 10, 2),
                *((rng.uniform(-2, 2), rng.uniform(3, 10), rng.uniform(0.3, 1.5)) for _ in range(4)),
            ]
        )
        blockers = shapely.union_all(others)
        ends = shapely.get_coordinates(
            shapely.line_interpolate_point(target.exterior, np.linspace(0, 1, 400), normalized=True)
        )
        some_clear = not shapely.intersects(shapely.linestrings(np.stack([0 * ends, ends], axis=1)), blockers).all()
        line = clearest_line(0j, PlacedShape(target, 0), [PlacedShape(other, 0) for other in others])
        assert line or not some_clear
        if line:
            end = shapely.Point(line.end.real, line.end.imag)
            assert target.distance(end) < 1e-9 and not blockers.crosses(shapely.LineString([(0, 0), end]))
        outcomes.add(bool(line))
    assert outcomes == {True, False}
