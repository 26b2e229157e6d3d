import os
import random
from itertools import permutations

import numpy as np
import pytest

import searoom
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.shooting.shot_geometry import ShotGeometry
from tests.star_wars import shot_oracle
from tests.star_wars.tables import VICTORY, box, ship, squadron, table

TABLES = 150 if os.environ.get("HYPOTHESIS_PROFILE") == "thorough" else 6


def shot(scenario, a, zone, b, target):
    return next(s for s in searoom.measure(scenario, a, b).to_dict()["shots"] if (s["from"], s["to"]) == (zone, target))


@pytest.mark.parametrize("seed", range(TABLES))
def test_shots_agree_with_plain_shapely(seed):
    entries, models, obstacles = shot_oracle.random_table(random.Random(seed), spread=(520, 330)[seed % 3 == 0])
    edition = ("1.6", "1.5")[seed % 2]
    scenario = table(*entries.pop("ships"), edition=edition, **entries)
    ships = [model for model in models if model.is_ship]
    sights = ShotGeometry(scenario.table, [scenario.table.pieces[model.id] for model in models])
    pairs = list(permutations(range(len(models)), 2))
    attackers, defenders = np.array(pairs).T
    fire = sights.fire(sights.standing(attackers, defenders))
    for number, (i, j) in enumerate(pairs):
        a, b = models[i], models[j]
        shots = searoom.measure(scenario, a.id, b.id).shots
        assert len(shots) == len(a.arcs) * len(b.zones.keys() - {"special"})
        for found in shots:
            allowed, distance, band, obstructed = shot_oracle.shot(
                a, found.source, b, found.target, ships, obstacles, edition
            )
            assert (found.allowed, found.range, found.obstructed) == (allowed, band, obstructed), found.ruling.text
            assert found.distance == pytest.approx(distance, abs=0.01)
        allowed = [s for s in shots if s.allowed]
        assert sorted(fire.distance[fire.pair == number]) == pytest.approx(sorted(s.distance for s in allowed))
        assert fire.obstructed[fire.pair == number].sum() == sum(s.obstructed for s in allowed)


@pytest.mark.parametrize("chassis", data("chassis"))
def test_every_chassis_is_tiled_by_its_zones(chassis):
    card = next(card for card in data("ships") if card["chassis"] == chassis)
    entry = ship("a", (600, 450), 0, card["name"], 1, faction=card["faction"])
    token, model = table(entry).table.pieces["a"].token, shot_oracle.Model(entry)
    assert {zone.name for zone in token.arcs} == set(model.zones)
    areas = {z.name: shot_oracle.Polygon([(p.real, p.imag) for p in z.ring]).area for z in token.arcs}
    assert areas == pytest.approx({name: zone.area for name, zone in model.zones.items()})
    assert sum(areas[zone.name] for zone in token.zones) == pytest.approx(model.token.area, rel=0.015)


@pytest.mark.parametrize(
    ("gap", "band", "dice"),
    [
        (123.3, "close", {"red": 3, "black": 3}),
        (123.301, "medium", {"red": 3}),
        (304.8, "long", {"red": 3}),
        (304.801, "extreme", {}),
    ],
)
@pytest.mark.parametrize("heading", [0, 37, 90])
def test_a_dividing_line_belongs_to_the_nearer_band(gap, band, dice, heading):
    apart = (gap + 101.5 / 2 + 70.25 / 2) * 1j * np.exp(-1j * np.radians(heading))
    a = ship("a", (300, 200), heading, "Victory I", faction="empire")
    found = shot(table(a, ship("b", (300 + apart.real, 200 + apart.imag), heading + 180)), "a", "front", "b", "front")
    assert (found["range"], found["dice"], found["allowed"]) == (band, dice, bool(dice))
    assert found["margin"] < 0.002 and found["close_call"]


def test_a_refused_shot_says_which_test_failed_and_by_how_much():
    found = shot(table(ship("a", (600, 100), 0, VICTORY), ship("b", (600, 500.675), 180)), "a", "front", "b", "front")
    assert (found["failed"], found["margin"]) == ("range", pytest.approx(10))
    assert "out of range by 10.0 mm" in found["text"]


def test_a_sight_line_that_grazes_a_base_or_an_obstacle_is_not_obstructed():
    pair = ship("a", (600, 200)), ship("b", (600, 500), 180)
    for shift, obstructed in ((0, False), (-0.01, True)):
        beside = table(*pair, ship("c", (621.5 + shift, 350)))
        rock = table(*pair, obstacles=[box("rock", "asteroid", 600 + shift, 340, 650, 360)])
        for scenario in (beside, rock):
            found = shot(scenario, "a", "front", "b", "front")
            assert (found["obstructed"], found["margin"]) == (obstructed, pytest.approx(-shift, abs=1e-5))


def test_an_obstacle_hidden_under_a_ship_does_not_obstruct_but_a_dial_hides_nothing():
    pair = ship("a", (600, 200)), ship("b", (600, 500), 180)
    for top, edition, obstructed in ((235, "1.5", False), (240, "1.5", True), (235, "1.6", False), (240, "1.6", True)):
        scenario = table(*pair, edition=edition, obstacles=[box("rock", "asteroid", 580, 190, 620, top)])
        assert shot(scenario, "a", "front", "b", "front")["obstructed"] == obstructed


def test_ships_cannot_attack_across_dust_but_squadrons_are_only_obstructed():
    dust = [box("dust", "dust field", 500, 340, 700, 350)]
    squadrons = [squadron("x", (520, 310)), squadron("y", (520, 380))]
    scenario = table(ship("a", (600, 200)), ship("b", (600, 500), 180), obstacles=dust, squadrons=squadrons)
    assert shot(scenario, "a", "front", "b", "front")["failed"] == "dust"
    found = shot(scenario, "x", "squadron", "y", "squadron")
    assert found["allowed"] and found["obstructed"]
    assert not searoom.measure(scenario, "x", "y").to_dict()["engaged"]


@pytest.mark.parametrize(("gap", "engaged"), [(76.5, True), (76.501, False)])
def test_squadrons_engage_at_distance_1(gap, engaged):
    scenario = table(squadrons=[squadron("x", (500, 300)), squadron("y", (534.2 + gap, 300))])
    assert searoom.measure(scenario, "x", "y").to_dict()["engaged"] == engaged


def test_at_within_and_beyond():
    # The squadron spans 100 to 134.2 mm from the base: distance 2 ends at 124.5.
    scenario = table(ship("a", (600, 200)), squadrons=[squadron("x", (600, 235.5 + 117.1))])
    found, now = searoom.measure(scenario, "a", "x").to_dict(), scenario.table
    assert (found["distance"], found["at"], found["within"], found["beyond"]) == (100, [2, 3], 3, 1)
    pair = now, now.pieces["a"], now.pieces["x"]
    assert [ruler.at(*pair, band) for band in "1234"] == [False, True, True, False]
    assert ruler.within(*pair, "2-3") and not ruler.within(*pair, "1-2") and not ruler.within(*pair, "3")
    assert ruler.beyond(*pair, "1") and not ruler.beyond(*pair, "2")


def test_the_onagers_special_arc_reaches_past_the_ruler():
    scenario = table(ship("a", (600, 100), 0, "Onager Testbed"), ship("b", (600, 700), 180))
    assert not shot(scenario, "a", "front", "b", "front")["allowed"]
    found = shot(scenario, "a", "special", "b", "front")
    assert (found["allowed"], found["range"], found["dice"]) == (True, "extreme", {"red": 4})
