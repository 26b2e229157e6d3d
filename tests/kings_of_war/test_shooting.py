"""Each rule of Mantic's article on shooting, then the other modifiers, visibility and the odds."""

from collections import Counter
from itertools import product

import pytest

from searoom import IllegalOrder, ScenarioError
from tests.kings_of_war.tables import abeam, events, mover, run, scenario, ship, shot

EVERY_GUN = {"heavy": 1, "light": 1, "close": 1, "indirect": 1}
TABLE = {
    "critical_dice": "2D6",
    "criticals": [
        {"roll": [2, 3], "name": "sails", "damage": "D6+2", "slows": 1, "if_stopped": "D3"},
        {"roll": 7, "name": "fire", "damage": 1, "fire": True},
    ],
}


def volley(ships, fire, **top):
    result = run(ships, {"fire": {"position": "right", **fire}}, **top)
    return events(result, "shot")[0], result["ships"]["orc"]


def test_an_elohi_rolls_two_heavy_and_one_light_at_nine_inches():
    found = shot([mover(), abeam(9, type="Orc Hammerfist")])
    assert (found["distance"], found["dice"], found["needs"]) == (9, {"heavy": 2, "light": 1}, {"heavy": 6, "light": 6})


@pytest.mark.parametrize(("weapon", "reach"), [("indirect", 22), ("heavy", 20), ("light", 14), ("close", 8)])
def test_each_weapon_reaches_exactly_its_range(weapon, reach):
    assert weapon in shot([mover(broadside=EVERY_GUN), abeam(reach)])["dice"]
    assert weapon not in shot([mover(broadside=EVERY_GUN), abeam(reach + 0.001)])["dice"]


@pytest.mark.parametrize(
    ("position", "x", "y"), [("front", 20, 25), ("right", 26, 18), ("rear", 20, 9), ("left", 14, 18)]
)
def test_there_are_four_positions(position, x, y):
    ships = [mover(20, 18), ship("orc", x, y)]
    assert [p for p in ("front", "right", "rear", "left") if shot(ships, position=p)["allowed"]] == [position]


def test_a_ship_may_move_shoot_move_and_shoot():
    fire = [{"position": "right", "step": 1}, {"position": "left", "step": 2}]
    result = run([mover(), abeam(5, 12), ship("port", 4, 18)], {"move": "F F", "fire": fire})
    assert [(e["other"], e["after"], e["needs"]["heavy"]) for e in events(result, "shot")] == [
        ("orc", 6, 6),
        ("port", 12, 6),
    ]


def test_a_position_fires_once_a_turn():
    ships, fire = [mover(), abeam(5)], {"fire": "right"}
    with pytest.raises(IllegalOrder, match="already fired its right broadside"):
        run(ships, fire, fire)
    assert len(events(run(ships, fire, {"end_turn": True}, fire), "shot")) == 2


def test_six_hits_and_each_weapon_does_its_damage():
    ships = [mover(broadside={"H": 2, "L": 1, "C": 1, "IDW": 1}), abeam(5)]
    roll = {"heavy": [6, 5], "light": [6], "close": [9], "indirect": [8]}
    event, orc = volley(ships, {"roll": roll, "damage_dice": [4]})
    assert (event["hits"], orc["damage"]) == (4, 2 + 1 + 3 + 4)


@pytest.mark.parametrize(("distance", "needs"), [(0, 4), (3, 4), (3.001, 6), (10, 6), (10.001, 7)])
def test_range_modifiers_spare_indirect_weapons(distance, needs):
    found = shot([mover(broadside=EVERY_GUN), abeam(distance)])["needs"]
    assert (found["heavy"], found["indirect"]) == (needs, 8)


@pytest.mark.parametrize(
    ("firer", "target", "needs"),
    [
        ({"crew": "Veteran"}, {}, 6),
        ({"crew": "inexperienced"}, {}, 8),
        ({"speed": "anchored"}, {}, 6),
        ({"grounded": True}, {}, 6),
        ({"speed": "Full Speed"}, {}, 8),
        ({"elf": True}, {}, 6),
        ({}, {"speed": "anchored"}, 6),
        ({}, {"grounded": True}, 6),
        ({}, {"speed": "full"}, 8),
        ({}, {"class": "tiny"}, 9),
        ({}, {"class": "small"}, 8),
        ({}, {"type": "Smasher"}, 6),
        ({}, {"class": "XL"}, 6),
        ({}, {"y": 8.5}, 8),
    ],
)
def test_each_modifier_at_long_range(firer, target, needs):
    assert shot([mover(**firer), abeam(11, **target)])["needs"]["heavy"] == needs


def test_a_one_always_misses_and_at_minus_five_nothing_hits():
    easy = [mover(crew="veteran", speed="anchored"), abeam(1, speed="anchored", **{"class": "large"})]
    assert volley(easy, {"roll": {"heavy": [1, 2], "light": [1], "close": [1]}})[1]["damage"] == 2
    hard = [mover(crew="inexperienced", speed="full"), abeam(11, **{"class": "tiny"})]
    event, _ = volley(hard, {"roll": {"heavy": [10, 10], "light": [10]}})
    assert (event["hits"], event["odds"]["chances"]) == (0, [1])


def test_a_ten_rolls_on_the_table_instead_and_may_slow_or_burn():
    fire = {"roll": {"heavy": [10, 10], "light": [1]}, "criticals": [3, 7], "damage_dice": [5]}
    _, orc = volley([mover(), abeam(9)], fire, **TABLE)
    assert (orc["damage"], orc["speed"], orc["fires"]) == (5 + 2 + 1, "steady", 1)
    assert volley([mover(), abeam(9)], fire, **TABLE, figures={"critical_damage": "added"})[1]["damage"] == 8 + 4
    assert volley([mover(), abeam(9, speed="anchored")], fire | {"damage_dice": [5, 3]}, **TABLE)[1]["damage"] == 11


def test_a_critical_with_no_table_is_reported_and_not_invented():
    event, orc = volley([mover(), abeam(9)], {"roll": {"heavy": [10, 1], "light": [1]}})
    assert any("roll on the Critical Hit Table" in effect for effect in event["effects"])
    assert (orc["damage"], orc["speed"], orc["fires"]) == (2, "battle", 0)


def test_a_mover_fires_as_she_bears_at_minus_two_at_any_point():
    ships = [mover(), abeam(5, 14)]
    for place in ({"after": 8.5}, {"step": 2, "after": 2.5}):
        (event,) = events(run(ships, {"move": "F F", "fire": {"position": "starboard", **place}}), "shot")
        assert (event["step"], event["after"], event["needs"]["heavy"]) == (2, 8.5, 8)
    with pytest.raises(IllegalOrder, match="outside the arc"):
        run(ships, {"move": "F F", "fire": {"position": "right", "target": "orc", "after": 1}})


def test_a_reaction_comes_after_the_movers_shots_at_minus_two_and_spends_the_position():
    ships, order = [mover(), abeam(5, 12)], {"move": "F", "fire": "right", "react": "orc"}
    result = run(ships, order)
    assert [(e["ship"], e["needs"]["heavy"]) for e in events(result, "shot")] == [("mover", 6), ("orc", 8)]
    assert (result["ships"]["orc"]["fired"], result["ships"]["orc"]["activated"]) == (["left"], False)
    with pytest.raises(IllegalOrder, match="already fired its left"):
        run(ships, order, {"ship": "orc", "move": "F", "fire": {"position": "left", "after": 0.5}})


@pytest.mark.parametrize(
    ("orc", "steps"),
    [
        (abeam(5, 12), [1]),
        (abeam(20, 18), [2]),
        (abeam(5, 15), [1, 2]),
        (abeam(20.01, 12), []),
        (abeam(5, 12, activated=True), []),
        (abeam(5, 12, fired=["left"]), []),
        (abeam(5, 12, side="basilea"), []),
        (abeam(5, 12, heading=270), []),
    ],
)
def test_only_an_unactivated_enemys_unspent_broadside_reacts(orc, steps):
    assert [e["step"] for e in events(run([mover(), orc], {"move": "F F"}), "reaction")] == steps


def test_a_ship_that_has_had_an_order_or_cannot_see_does_not_react():
    assert not events(run([mover(), abeam(5, 6)], {"ship": "orc", "move": "F"}, {"move": "F"}), "reaction", ship="orc")
    wall = [{"id": "wall", "at": [13, 12], "size": [0.01, 5]}]
    assert not events(run([mover(), abeam(5, 12)], {"move": "F"}, obstacles=wall), "reaction")


def test_a_ship_sunk_by_the_mover_neither_reacts_nor_stops_it():
    fire = {"position": "right", "roll": {"heavy": [9, 9], "light": [1], "close": [1]}}
    result = run([mover(), abeam(5, 12, structure=4)], {"move": "F", "fire": fire, "react_all": True})
    assert result["ships"]["orc"]["destroyed"]
    assert not events(result, "reaction")
    fire = {"position": "front", "step": 1, "roll": {"light": 9}}
    result = run([mover(), ship("orc", 10, 19, structure=1)], {"move": "F F", "fire": fire})
    assert (result["ships"]["mover"]["at"], events(result, "collision")) == ([10, 18], [])
    assert events(result, "bears", position="front")[0]["to"] == 6


def test_a_mover_sunk_by_a_reaction_goes_no_further():
    react = {"ship": "orc", "roll": {"heavy": [9, 9], "light": [1], "close": [1]}}
    result = run(
        [mover(structure=3), abeam(5, 12), ship("port", 4, 18)], {"move": "F F", "react": react, "fire": "left"}
    )
    assert (result["ships"]["mover"]["at"], result["ships"]["mover"]["destroyed"]) == ([10, 12], True)
    assert [e["ship"] for e in events(result, "shot") + events(result, "reaction")] == ["orc", "orc"]


@pytest.mark.parametrize(("y", "visibility"), [(8, "full"), (8.001, "partial"), (9.999, "partial"), (10, None)])
def test_under_half_in_the_arc_is_partial_and_touching_it_is_out(y, visibility):
    assert shot([mover(), abeam(5, y)]).get("visibility") == visibility


@pytest.mark.parametrize(("top", "visibility"), [(6, "full"), (7.5, "partial"), (8, "blocked")])
def test_a_wall_hides_what_is_behind_it(top, visibility):
    wall = [{"id": "wall", "outline": [[15.5, 0], [15.55, 0], [15.55, top], [15.5, top]]}]
    found = shot([mover(), abeam(5)], obstacles=wall)
    assert (found["visibility"], found["allowed"]) == (visibility, visibility != "blocked")


@pytest.mark.parametrize(("diameter", "visibility"), [(1, "full"), (3.9, "partial"), (4.5, "blocked")])
def test_a_round_rock_hides_what_is_behind_it(diameter, visibility):
    found = shot([mover(), abeam(9)], obstacles=[{"id": "rock", "at": [15, 6], "diameter": diameter}])
    assert found["visibility"] == visibility
    assert 0 < found["margin"] <= abs(diameter - 4) / 2


def test_only_veterans_may_test_to_pass_over_the_closest():
    foes = [abeam(4, 9, "near"), abeam(9, 4)]
    with pytest.raises(IllegalOrder, match="closest enemy in the arc, near"):
        volley([mover(), *foes], {"target": "orc"})
    assert volley([mover(), *foes], {"target": "orc"}, figures={"targets": "any"})[0]["other"] == "orc"
    chosen = [volley([mover(crew="veteran"), *foes], {"target": "orc", "skill": face})[0]["other"] for face in (3, 4)]
    assert chosen == ["near", "orc"]


def test_an_indirect_miss_scatters():
    ships = [mover(broadside={"indirect": 1}), abeam(9), abeam(9, 11, "by")]
    fire = {"position": "right", "roll": {"indirect": 2}, "scatter": [[3, 0]], "damage_dice": 6}
    assert [each["damage"] for each in run(ships, {"fire": fire})["ships"].values()] == [0, 0, 6]


def test_the_odds_of_a_volley_are_those_of_every_roll():
    totals = Counter(2 * (a > 5) + 2 * (b > 5) + (c > 5) for a, b, c in product(range(1, 11), repeat=3))
    assert shot([mover(), abeam(9)])["odds"]["chances"] == pytest.approx([totals[n] / 1000 for n in range(6)])
    critical = 3 / 36 * 5.5 + 6 / 36 * 1 + 27 / 36 * 2
    found = shot([mover(broadside={"heavy": 1}), abeam(9)], **TABLE)
    assert found["odds"]["mean"] == pytest.approx(0.4 * 2 + 0.1 * critical)


def test_the_seed_fixes_the_dice():
    rolls = [volley([mover(), abeam(5)], {}, seed=seed)[0]["rolled"] for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"fire": {"position": "right", "roll": {"heavy": [6]}}}, "this volley is 2 Heavy and 1 Light"),
        ({"fire": "left"}, "no enemy"),
        ({"fire": {"position": "right", "roll": {"heavy": [1, 1], "light": [1]}, "criticals": 4}}, "1 more than"),
        ({"move": "F", "fire": {"position": "right", "step": 2}}, "no step 2"),
        ({"move": "F", "fire": {"position": "right", "after": 7}}, "beyond this move"),
        ({"move": "F F", "react": "orc"}, "no reaction"),
    ],
)
def test_an_illegal_shot_says_why(order, message):
    with pytest.raises(IllegalOrder, match=message):
        run([mover(), abeam(9)], order)


@pytest.mark.parametrize(
    ("ships", "top", "message"),
    [
        ([{"id": "a", "type": "Elhoi", "at": [9, 9]}], {}, "Did you mean 'Elohi'"),
        ([mover(broadside={"heavey": 1})], {}, "Did you mean 'heavy'"),
        ([mover()], {"criticals": [{"roll": 2}]}, "critical_dice is missing"),
        ([mover()], {"critical_dice": "d6", "criticals": [{"roll": [1, 4]}, {"roll": 2}]}, "overlaps"),
    ],
)
def test_a_malformed_card_or_table_says_why(ships, top, message):
    with pytest.raises(ScenarioError, match=message):
        scenario(ships, **top)
