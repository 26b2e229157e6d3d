"""Each rule of the development diary on collisions and ramming."""

import pytest

import searoom
from searoom.scenarios.bundled import example
from tests.dystopian_wars.tables import Ruled, across, mover, ship, wall

RAM = {"move": "F6", "ram": True}
MISSES = ["blank"] * 20


def test_contact_with_a_model_or_terrain_is_a_collision_and_gives_disorder():
    for obstacle in (across(2), wall(2)):
        ruled = Ruled("diary", [mover(), obstacle], "F6")
        assert ruled["collision"]["travelled"] == 2
        assert ruled.mover["at"] == [20, 12]
        assert ruled.mover["disorder"] == 1


def test_moving_exactly_into_contact_counts():
    assert Ruled("diary", [mover(), across(3)], "F3")["ram-check"]["allowed"]
    assert Ruled("diary", [mover(), across(3.001)], "F3").kinds == ["moved"]


def test_hitting_something_larger_rolls_mass_dice_and_every_strike_is_one_damage():
    order = {"move": "F6", "dice": ["exploding", "heavy", "heavy counter"]}
    for obstacle in (across(2, "Mars"), wall(2)):
        assert Ruled("diary", [mover(), obstacle], order).mover["damage"] == 2


def test_hitting_something_no_larger_does_no_damage():
    for obstacle in (across(2, "Gladius"), across(2), wall(2, mass=3)):
        assert Ruled("diary", [mover(), obstacle], {"move": "F6", "dice": [6, 6, 6]}).mover["damage"] == 0


def test_a_friend_can_be_rear_ended_but_not_rammed():
    ruled = Ruled("diary", [mover(), ship("target", "Mars", (20, 18), side="a")], RAM | {"dice": [4, 4, 4]})
    assert ruled.kinds == ["moved", "collision", "rally"]
    assert (ruled.mover["damage"], ruled.target["damage"], ruled.target["disorder"]) == (3, 0, 0)


@pytest.mark.parametrize(
    ("gap", "allowed", "margin"), [(2.5, False, 0.5), (3, True, 0), (3.25, True, 0.25), (4, True, 1)]
)
def test_a_ram_needs_three_inches(gap, allowed, margin):
    check = Ruled("diary", [mover(), across(gap)], "F6")["ram-check"]
    assert (check["allowed"], check["run_up"]["passed"], check["arc"]["passed"]) == (allowed, allowed, True)
    assert (check["margin"], check["run_up"]["distance"]) == pytest.approx((margin, gap))


def test_the_three_inches_are_directly_forward():
    pieces = [mover(), across(5, size=[1, 6])]
    check = Ruled("diary", pieces, "F4 R10 F4")["ram-check"]
    assert not check["allowed"]
    assert "Under Rule Book 4.00, it could ram." in check["notes"]
    assert "diary_run_up" in check["assumed"]
    assert Ruled("diary", pieces, "F4 R10 F4", figures={"diary_run_up": "any run"})["ram-check"]["allowed"]
    assert not Ruled("diary", [mover(), ship("target", "Pugio", (20, 4), 90)], "B4")["ram-check"]["allowed"]


def test_the_target_must_be_in_the_fore_arc():
    # The bow clips the stern of a long ship whose centre is 3.4 inches aside and 2.5 ahead.
    pieces = [mover(), ship("target", "Pugio", (23.4, 16.5), 90, size=[1, 7])]
    check = Ruled("diary", pieces, "F6")["ram-check"]
    assert (check["allowed"], check["run_up"]["passed"], check["arc"]["passed"]) == (False, True, False)
    assert Ruled("4.00", pieces, "F6")["ram-check"]["allowed"]


def test_a_ram_is_optional_and_costs_the_actions():
    assert not Ruled("diary", [mover(), across(4)], "F6").mover["actions_lost"]
    assert not Ruled("diary", [mover(), across(2)], RAM).mover["actions_lost"]
    assert Ruled("diary", [mover(), across(4)], RAM | {"card": 1}).mover["actions_lost"]


@pytest.mark.parametrize(("card", "disorder", "passed"), [(8, 0, True), (9, 0, False), (8, 1, False)])
def test_the_crew_check_passes_on_crew_or_less(card, disorder, passed):
    assert Ruled("diary", [mover(disorder=disorder), across(4)], RAM | {"card": card})["ram"]["passed"] == passed


def test_a_card_is_drawn_from_the_deck():
    cards = {Ruled("diary", [mover(), across(4)], RAM, seed=seed)["ram"]["card"] for seed in range(60)}
    assert cards == set(range(1, 13))
    assert Ruled("diary", [mover(), across(4)], RAM, deck=[0] * 10 + [5])["ram"]["card"] == 11


def test_a_failed_ram_is_a_collision():
    ruled = Ruled("diary", [mover(), across(4, "Mars")], RAM | {"card": 12, "dice": [4, 5, 1]})
    assert (ruled.mover["damage"], ruled.mover["disorder"], ruled.mover["actions_lost"]) == (2, 1, True)
    assert (ruled.target["damage"], ruled.target["disorder"], ruled.target["at"]) == (0, 0, [20, 16.5])


def test_the_constitutions_failed_ram():
    result = searoom.run(searoom.load(example("three-inch-ram"))).to_dict()
    events = {event["kind"]: event for event in result["events"] if event["order"] == 1}
    assert events["ram-check"]["odds"]["crew_check"] == 9 / 12
    assert not events["ram"]["passed"]
    assert not events["rally"]["allowed"]
    ship = result["ships"]["constitution"]
    assert (ship["disorder"], ship["damage"], ship["actions_lost"]) == (1, 0, True)


def test_the_story_can_end_an_inch_behind_the_pugio():
    pieces = [mover("Constitution"), ship("target", "Pugio", (20, 18), 180)]
    ruled = Ruled("diary", pieces, RAM | {"card": 10}, figures={"failed_ram": "moves back"})
    assert ruled.target["at"] == [20, 19]
    assert "1.00 in from target" in ruled["rally"]["text"]


def test_both_take_damage_and_disorder_and_mass_is_the_advantage():
    ruled = Ruled("diary", [mover("Constitution"), across(4, "Columbia", mass=2)], RAM | {"card": 9, "hits": 11})
    assert (ruled.mover["damage"], ruled.target["damage"]) == (2, 5)
    assert (ruled.mover["disorder"], ruled.target["disorder"]) == (1, 1)


def test_a_ramming_ship_draws_no_card_adds_dice_and_ignores_plain_strikes():
    # Hull 9, 4 inches and X = 2 make 15 dice, and 2 more for the explosions: 4 + 10 + 3 hits.
    dice = ["exploding"] * 2 + ["heavy"] * 5 + ["standard"] * 3 + MISSES[:7]
    ruled = Ruled("diary", [mover(ramming_ship=2, crew=0), across(4, "Columbia")], RAM | {"dice": dice})
    assert (ruled["ram"]["passed"], ruled["ram"]["card"], ruled["ram"]["dice"]) == (True, None, 15)
    assert (ruled.target["damage"], ruled.mover["damage"]) == (17 // 5, 4 // 3)


def test_ablative_armour_is_no_help_against_a_ram():
    assert Ruled("diary", [mover(), across(4)], RAM | {"card": 1, "dice": [6] + [1] * 13})["ram"]["hits"] == 2
