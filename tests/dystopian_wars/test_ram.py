"""Collisions and rams under Rule Book 4.00."""

import random

import numpy as np
import pytest

import searoom
from tests.dystopian_wars.tables import Ruled, across, mover, ship, wall

RAM = {"move": "F6", "ram": True, "card": 1}


def test_the_defiant_and_the_kutsov():
    defiant = mover("Defiant", like="Pugio", hull=6, mass=2)
    kutsov = ship("target", "Kutsov", (20, 22), 180, like="Chevalier", mass=3, stoic=False)
    ruled = Ruled("4.00", [defiant, kutsov], RAM | {"move": "F8", "hits": 8})
    assert (ruled["ram"]["dice"], ruled.target["damage"], ruled.mover["damage"]) == (11, 2, 4)
    assert ruled.target["at"] == [20, 23]


@pytest.mark.parametrize(("kind", "disorder"), [("Pugio", 1), ("Gladius", 1), ("Mars", 0)])
def test_the_struck_model_gains_disorder_unless_heavier(kind, disorder):
    assert Ruled("4.00", [mover(), across(2, kind)], "F6").target["disorder"] == disorder


def test_terrain_always_does_damage():
    assert Ruled("4.00", [mover(), wall(2, mass=1)], {"move": "F6", "dice": [4, 4, 1]}).mover["damage"] == 2


def test_a_pivot_restarts_the_run_up_and_cannot_itself_ram():
    pieces = [mover("Constitution"), across(4, size=[1, 12])]
    check = Ruled("4.00", pieces, "F2 PR5 F2")["ram-check"]
    assert not check["allowed"]
    assert check["run_up"]["distance"] < 2
    beside = [mover("Constitution"), ship("target", "Pugio", (21.5, 16))]
    assert not Ruled("4.00", beside, "F4 PR90", figures={"ram_run_up": 0})["ram-check"]["allowed"]


def test_a_swinging_stern_collides_outside_the_fore_arc():
    pieces = [mover(), ship("target", "Pugio", (18.8, 12))]
    ruled = Ruled("4.00", pieces, "F4 R22 F2")
    assert (ruled["collision"]["travelled"], ruled["collision"]["turning"]) == (4, True)
    assert (ruled["ram-check"]["run_up"]["passed"], ruled["ram-check"]["arc"]["passed"]) == (True, False)
    assert "swinging" in ruled["collision"]["assumed"]
    assert Ruled("4.00", pieces, "F4 R22 F2", figures={"swinging": "stops harmlessly"}).mover["disorder"] == 0


def test_contact_along_a_broad_bow_is_in_the_fore_arc_if_any_of_it_is():
    pieces = [mover(size=[6, 4]), across(4, size=[1, 8])]
    check = Ruled("4.00", pieces, "F6")["ram-check"]
    assert check["allowed"]
    assert "edge_contact" in check["assumed"]
    assert not Ruled("4.00", pieces, "F6", figures={"edge_contact": "all of it"})["ram-check"]["allowed"]


def test_heavy_prow_and_daredevil_crew():
    ruled = Ruled("4.00", [mover("Gladius"), across(5.5, "Columbia")], {"move": "F6", "ram": True, "hits": 15})
    assert ruled["ram"]["dice"] == 9 + 5 + 3
    assert (ruled.mover["damage"], ruled.mover["disorder"], ruled.target["damage"]) == (5 - 3, 0, 3)
    assert Ruled("4.00", [mover("Gladius"), wall(2)], {"move": "F6", "dice": [4, 5, 6]}).mover["damage"] == 3
    heavier = Ruled("4.00", [mover("Gladius"), across(2, "Mars")], {"move": "F6", "dice": [4, 5, 6]})
    assert heavier.mover["damage"] == 0


@pytest.mark.parametrize(("heading", "damage"), [(180, 1), (0, 4)])
def test_heavy_prow_guards_only_the_fore_arc(heading, damage):
    pieces = [mover(), ship("target", "Gladius", (20, 18), heading)]
    assert Ruled("4.00", pieces, RAM | {"hits": 12}).target["damage"] == damage


def test_a_breaching_drill_rolls_against_armour_and_takes_nothing():
    order = {"move": "F6", "ram": True, "hits": 9, "breaches": 2}
    ruled = Ruled("4.00", [mover(breaching_drill=6), across(4)], order)
    assert (ruled["ram"]["dice"], ruled.target["damage"], ruled.target["breaches"]) == (10, 3, 2)
    assert ruled.mover["damage"] == 0


@pytest.mark.parametrize(("disorder", "hits"), [(0, 5), (1, 4), (2, 3)])
def test_disorder_gained_in_the_ram_weakens_its_roll(disorder, hits):
    order = RAM | {"dice": [6, 5, 4] + [1] * 11}
    assert Ruled("4.00", [mover(disorder=disorder), across(4)], order)["ram"]["hits"] == hits


def test_the_target_moves_back_until_it_meets_something():
    rock = {"id": "rock", "type": "rock", "size": [1, 1], "at": [17.1, 16.5]}
    ruled = Ruled("4.00", [mover(), across(4), rock], RAM | {"hits": 0})
    assert (ruled.target["at"], ruled.target["damage"], ruled.target["disorder"]) == ([19.6, 16.5], 0, 1)
    along = Ruled("4.00", [mover(), across(4)], RAM | {"hits": 0}, figures={"pushed_along": "rammer's keel"})
    assert along.target["at"] == [20, 17.5]


@pytest.mark.parametrize(("reading", "abandoned"), [("abandoned", True), ("stops", False)])
def test_a_target_pushed_over_the_edge(reading, abandoned):
    pieces = [mover(), ship("target", "Pugio", (20, 18), 180)]
    ruled = Ruled("4.00", pieces, RAM | {"hits": 0}, table=[48, 20.5], figures={"pushed_off_table": reading})
    assert ruled.target["abandoned"] == abandoned


def test_damage_cripples_and_sinks_a_light_vessel():
    assert Ruled("4.00", [mover(), across(4)], RAM | {"hits": 14}).target["crippled"]
    ruled = Ruled("4.00", [mover(), across(4, "Ecuyere")], RAM | {"hits": 4})
    assert ruled.target["destroyed"]
    assert "pushed" not in ruled.kinds
    assert ruled["rally"]["allowed"]


def test_stoic_and_a_fourth_level_of_disorder():
    stoic = Ruled("4.00", [mover(stoic=True), wall(2)], "F6").mover
    assert (stoic["disorder"], stoic["stoic_token"]) == (0, True)
    friend = ship("friend", "Pugio", (24, 10), side="a")
    assert Ruled("4.00", [mover(disorder=3), wall(2), friend], "F6").ships["friend"]["disorder"] == 1


def test_all_that_is_touched_at_one_instant_is_reported():
    pieces = [mover(), ship("target", "Pugio", (17.8, 16.5), 90), ship("second", "Pugio", (22.2, 16.5), 90)]
    ruled = Ruled("4.00", pieces, RAM | {"ram": "second", "hits": 2})
    assert [e["other"] for e in ruled.events if e["kind"] == "collision"] == ["target", "second"]
    assert (ruled.target["damage"], ruled.ships["second"]["damage"]) == (0, 1)
    assert Ruled("4.00", pieces, "F6", figures={"same_instant": "first listed"}).kinds.count("collision") == 1


@pytest.mark.parametrize(("gap", "allowed"), [(2, False), (2.01, True)])
def test_rally_needs_two_inches(gap, allowed):
    ruled = Ruled("4.00", [mover(disorder=2), across(3 + gap)], {"move": "F3", "rally": True})
    assert (ruled["rally"]["allowed"], ruled.mover["disorder"]) == (allowed, 2 - allowed)


@pytest.mark.parametrize(
    ("keys", "mate", "reason"),
    [({"hazard": True}, {}, "Hazard"), ({}, {"damage": 5}, "Crippled"), ({}, {"at": [30, 10]}, "coherency")],
)
def test_what_else_bars_a_rally(keys, mate, reason):
    mates = [
        ship(f"m{i}", "Pugio", (0, 0), side="a", unit="mover", activated=True) | {"at": [22, 13]} | mate
        for i in range(2)
    ]
    mates[1]["at"] = [mates[0]["at"][0] + 2, 13]
    assert reason in Ruled("4.00", [mover(disorder=1, **keys), *mates], "F3")["rally"]["text"]


@pytest.mark.parametrize("edition", ["diary", "4.00"])
def test_the_odds_agree_with_rolling(edition):
    keys = {"ramming_ship": 2} if edition == "diary" else {"disorder": 1}
    odds = Ruled(edition, [mover(**keys), across(4, "Columbia")], "F6")["ram-check"]["odds"]
    rng, given, taken = random.Random(1), [], []
    for _ in range(20_000):
        if edition == "4.00" and rng.randint(1, 12) > 7:
            given.append(0)
            taken.append(sum(rng.random() < 0.5 for _ in range(3)))
            continue
        left, faces = (15 if edition == "diary" else 13), [0] * 6
        while left:
            face = rng.randrange(6)
            faces[face] += 1
            left -= face != 5
        hits = faces[3] + faces[4] * (2 if edition == "diary" else 1) + 2 * faces[5]
        given.append(hits // 5)
        taken.append((2 * faces[5] if edition == "diary" else hits) // 3)
    for whose, rolled in (("target", given), ("rammer", taken)):
        assert odds[whose]["chances"][:5] == pytest.approx(np.bincount(rolled, minlength=5)[:5] / 20_000, abs=0.012)
        assert sum(odds[whose]["chances"]) == pytest.approx(1, abs=1e-7)


def test_a_die_averages_one_hit():
    odds = Ruled("4.00", [mover("Gladius"), across(4, mass=1)], "F6")["ram-check"]["odds"]
    assert odds["target"]["mean"] == pytest.approx(9 + 4 + 3)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (RAM | {"dice": [1, 2]}, "this roll is 13 dice"),
        ({"move": "F6", "ram": True, "hits": 3}, "Add card"),
        (RAM | {"ram": "mover"}, "only an enemy"),
    ],
)
def test_a_ram_order_that_cannot_be_right(order, message):
    with pytest.raises(searoom.IllegalOrder, match=message):
        Ruled("4.00", [mover(), across(4)], order)
