"""`searoom.shapes` gives Shapely geometry that agrees with the rules' figures."""

import math

import pytest
import shapely

import searoom


def table(game, *ships, **keys):
    ships = [{"id": name, "side": name, **ship} for name, ship in zip("ab", ships, strict=False)]
    return searoom.from_dict({"game": game, "ships": ships, **keys})


CORVETTE = table("star-wars-armada", {"type": "CR90 A", "at": [600, 200], "heading": 90, "speed": 2})
HULL = {"type": "Pugio", "size": [1, 4], "at": [20, 10]}


def test_a_base_is_on_the_table_and_turned():
    # A small base is 43 mm by 71 mm, and this one faces along +x.
    assert searoom.shapes(CORVETTE, "a")["base"].bounds == pytest.approx((564.5, 178.5, 635.5, 221.5))


def test_bands_divide_their_arc():
    found = searoom.shapes(CORVETTE, "a")
    assert set(found["arcs"]) == {"front", "left", "right", "rear"}
    assert list(found["bands"]["front"]) == ["close", "medium", "long"]
    for zone, bands in found["bands"].items():
        assert sum(band.area for band in bands.values()) == pytest.approx(found["arcs"][zone].area, rel=1e-4)
    assert found["bands"]["front"]["long"].bounds[2] == pytest.approx(635.5 + 304.8, abs=0.5)
    assert "path" not in found


def test_the_tool_lies_on_the_side_that_is_asked_for():
    left, right = (searoom.shapes(CORVETTE, "a", {"move": "0 0", "tool": side})["path"] for side in ("left", "right"))
    assert right.bounds[3] < 200 < left.bounds[1]
    assert searoom.shapes(CORVETTE, "a", "0 R1")["path"].area > 0


def test_a_swept_area_is_in_inches():
    scenario = table("dystopian-wars", HULL, edition="4.00")
    found = searoom.shapes(scenario, "a", "F5")
    assert found["path"].bounds == pytest.approx((19.5, 8, 20.5, 17))
    assert found["path"].area == pytest.approx(found["base"].area + 5)


def test_a_squadron_reaches_distance_one_all_round():
    squadron = {"id": "x", "type": "X-wing", "side": "a", "at": [300, 300]}
    found = searoom.shapes(table("star-wars-armada", squadrons=[squadron]), "x")
    radius = math.sqrt(found["base"].area / math.pi)
    assert shapely.minimum_bounding_radius(found["bands"]["squadron"]["distance 1"]) == pytest.approx(
        radius + 76.5, abs=1
    )


def test_a_dystopian_wars_preview_with_shots_names_the_enemies_in_each_arc():
    scenario = table("dystopian-wars", HULL, {**HULL, "at": [30, 15]}, edition="4.00")
    courses = searoom.preview(scenario, "a", shots=True).to_dict()["courses"]
    assert next(course for course in courses if course["move"] == "F5")["bears"] == {"right": ["b"]}


@pytest.mark.parametrize("scenario", [CORVETTE, table("dystopian-wars", HULL, edition="4.00")])
def test_a_piece_is_no_distance_from_itself_and_has_no_shot_at_itself(scenario):
    found = searoom.measure(scenario, "a", "a")
    assert (found.distance, list(found.shots)) == (0, [])
