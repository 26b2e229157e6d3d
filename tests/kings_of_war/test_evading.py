"""Evading, what a collision reports, raking positions, automatic reactions, and orders that the players allow.

The mover's bow starts at y = 8 and its step is 6. A ship across its way at y covers from y - 0.6 to y + 0.6.
"""

from collections import Counter
from random import Random

import pytest

import searoom
from searoom import IllegalOrder, ScenarioError
from searoom.testing.laws import LAWS, check
from tests.kings_of_war.tables import abeam, events, mover, run, scenario, ship, shot

MOVE_LAWS = ("no_move_ends_in_an_overlap", "collisions_end_in_contact", "nothing_tunnels", "move_margins_are_true")


def across(y, name="orc", **more):
    return ship(name, 10, y, 90, **more)


def ending(result):
    met = [(e["kind"], e.get("stops")) for e in result["events"] if e["kind"] in ("evade", "collision")]
    return pytest.approx(result["ships"]["mover"]["at"][1]), met


@pytest.mark.parametrize(
    ("y", "evade", "reading", "end", "met"),
    [
        (9, True, "clears-in-step", 18, ("evade", False)),
        (9, False, "clears-in-step", 6.4, ("collision", None)),
        (9, {"orc": [5, 6]}, "clears-in-step", 18, ("evade", False)),
        (9, {"orc": [6, 4]}, "clears-in-step", 6.4, ("collision", None)),
        # The first step leaves the mover's stern at y = 10, which is not past a ship at 9.5.
        (9.5, True, "clears-in-step", 6.9, ("evade", True)),
        (9.5, True, "passes-if-clear", 18, ("evade", False)),
        (9, True, "stops", 6.4, ("evade", True)),
    ],
)
def test_a_ship_that_evades_goes_on_if_it_can_get_clear(y, evade, reading, end, met):
    result = run([mover(), across(y)], {"move": "F F", "evade": evade}, figures={"contact": reading})
    assert ending(result) == (end, [met])


def test_each_ship_in_the_way_has_its_own_result():
    order = {"move": "F F", "evade": {"orc": True, "far": False}}
    assert ending(run([mover(), across(9), across(18, "far")], order)) == (
        15.4,
        [("evade", False), ("collision", None)],
    )
    # Stopped by a second ship while still over the first, it stays short of the first.
    assert ending(run([mover(), across(9), across(11, "far")], order)) == (6.4, [("evade", True)])


def test_terrain_cannot_be_evaded():
    rock = [{"id": "rock", "at": [10, 9], "diameter": 1}]
    assert ending(run([mover()], {"move": "F", "evade": True}, obstacles=rock)) == (6.5, [("collision", None)])


@pytest.mark.parametrize(("reading", "chance"), [("both", 3 / 6 * 2 / 6), ("mover", 3 / 6)])
def test_rolled_evasions_pass_as_often_as_the_skill_tests_do(reading, chance):
    start = scenario([mover(crew="veteran"), across(9, side="basilea")], figures={"evade_test": reading})
    order, passed = start.game.parse_order({"ship": "mover", "move": "F"}), 0
    table = start.table
    for _ in range(300):
        table = table.chance()[0]
        passed += any(event.kind == "evade" for event in start.game.apply(table, order)[1])
    assert passed / 300 == pytest.approx(chance, abs=0.07)


def test_having_evaded_spoils_the_aim():
    result = run([mover(), across(9), abeam(5, 12, "prey")], {"move": "F", "evade": True, "fire": "right"})
    assert events(result, "shot")[0]["modifiers"] == {"evaded": -1}


def test_a_ship_that_is_sunk_before_it_is_met_needs_no_evading():
    front = {"position": "front", "step": 1, "roll": {"light": [9]}}
    result = run([mover(), across(15, structure=1)], {"move": "F F", "evade": True, "fire": front})
    assert ending(result) == (18, [])


@pytest.mark.parametrize("seed", range(6))
def test_an_order_with_searooms_dice_written_in_needs_no_seed(seed):
    ships = [mover(broadside={"heavy": 3, "indirect": 2}), across(9, activated=True), abeam(5, 12, "prey")]
    top = {"critical_dice": "D6", "criticals": [{"roll": [1, 6], "damage": "D6"}]}
    order = {"ship": "mover", "move": "F F", "fire_best": True, "react_all": True}
    first = scenario([*ships, abeam(4, 6, "near")], order, seed=seed, **top)
    stated = first.game.with_draws(order, first.steps[0].events)
    again = scenario([*ships, abeam(4, 6, "near")], stated, seed=seed + 100, **top)
    assert "Searoom rolled" in next(e for e in first.steps[0].events if e.kind in ("evade", "collision")).text
    assert searoom.run(again).to_dict()["ships"] == searoom.run(first).to_dict()["ships"]
    assert not again.table.draws or not any(event.drawn for event in again.steps[0].events)


@pytest.mark.parametrize(
    ("keys", "error", "message"),
    [
        ({"evade": "maybe"}, ScenarioError, "not a result of evading"),
        ({"evade": {"orc": 7}}, ScenarioError, "faces of a D6"),
        ({"evade": {"ork": True}}, searoom.SearoomError, "orc"),
        ({"evade": {"orc": 5}}, IllegalOrder, "a D6 for mover and one for orc"),
        ({"evade": True, "ram": True}, IllegalOrder, "does not evade"),
    ],
)
def test_a_mistaken_evade_says_why(keys, error, message):
    with pytest.raises(error, match=message):
        run([mover(), across(9)], {"move": "F", **keys})


@pytest.mark.parametrize(
    ("x", "heading", "side", "other_side", "angle"),
    [
        (10, 90, "front", "right", 90),
        (10, 270, "front", "left", 90),
        (10.3, 180, "front", "front", 180),
        (10, 0, "front", "rear", 0),
        (10, 60, "front-left", "right", 60),
        (11.2, 45, "front", "rear-right", 45),
    ],
)
def test_a_collision_gives_the_sides_the_angle_and_the_speeds(x, heading, side, other_side, angle):
    result = run([mover(), ship("orc", x, 14, heading, speed="steady")], {"move": "F F F", "ram": True})
    keys = ("side", "other_side", "angle", "speed", "other_speed")
    assert [events(result, "collision")[0][key] for key in keys] == [side, other_side, angle, "full", "steady"]


def test_fire_as_she_bears_in_a_ramming_step_is_an_assumed_reading():
    ships, order = [mover(), across(13), abeam(5, 9, "prey")], {"move": "F", "ram": True}
    order["fire"] = {"position": "right", "after": 3}
    assert "as_she_bears_ramming" in events(run(ships, order), "shot")[0]["assumed"]
    with pytest.raises(IllegalOrder, match="rams in step 1"):
        run(ships, order, figures={"as_she_bears_ramming": "barred"})


def test_a_raking_position_is_on_the_targets_centre_line():
    # The mover's right side runs from y = 4 to 8.
    assert shot([mover(), ship("orc", 18, 6.5, 90)])["raking"] == {"end": "stern", "angle": 0, "margin": 1.5}
    assert shot([mover(), ship("orc", 18, 6, 280)])["raking"]["end"] == "bow"
    assert "raking" not in shot([mover(), ship("orc", 18, 6, 60)])
    assert "raking" not in shot([mover(), ship("orc", 10, 16)], position="front")


def test_an_automatic_reaction_waits_for_a_shot_that_can_hit():
    # 6, and 2 for Fire as She Bears, 1 for Full Speed, 1 for long range and 1 for a base that is partly in the arc.
    order = {"move": "F F F", "react_all": True}
    hopeless = run([mover(speed="full"), abeam(12, 9)], order)
    assert events(hopeless, "reaction")
    assert (events(hopeless, "shot"), hopeless["ships"]["orc"]["fired"]) == ([], [])
    later = run([mover(speed="full"), abeam(12, 17.5, size=[1.2, 8])], order)
    assert [e["step"] for e in events(later, "reaction")] == [1, 2]
    assert [(e["step"], e["needs"]["heavy"]) for e in events(later, "shot")] == [(2, 10)]


@pytest.mark.parametrize(
    ("state", "order", "top"),
    [
        ({"speed": "anchored"}, {"move": "F F"}, {}),
        ({"grounded": True}, {"move": "F R10"}, {}),
        ({}, {"move": "F L60"}, {}),
        ({}, {"move": "L10 F"}, {}),
        ({"fired": ["right"]}, {"fire": "right"}, {}),
        ({}, {"fire": {"position": "right", "target": "far"}}, {}),
        ({"activated": True}, {"fire": {"position": "right", "target": "orc"}, "reaction": True}, {}),
        ({}, {"move": "F"}, {"play": "game"}),
        ({}, {"fire": "right"}, {"play": "game"}),
        ({}, {"end_turn": True}, {"play": "game"}),
    ],
)
def test_the_players_may_set_aside_any_rule_of_play(state, order, top):
    ships = [mover(**state), abeam(3, 9), abeam(7, 4, "far")]
    with pytest.raises(IllegalOrder) as refusal:
        run(ships, order, **top)
    assert refusal.value.allowable
    said = run(ships, order | {"allow": "house rule"}, **top)["events"][0]["effects"]
    assert said[0] == "Allowed by the players: house rule."
    assert said[1].startswith("By the rules")


def test_the_laws_hold_where_ships_evade():
    seen, laws = Counter(), [law for law in LAWS if law.__name__ in MOVE_LAWS]
    for seed in range(14):
        rng = Random(seed)
        rafts = [
            ship(f"raft{i}", 10 + rng.uniform(-1, 1), y + rng.uniform(0, 2), rng.uniform(0, 360), size=[1, 1.5])
            for i, y in enumerate((9, 14))
        ]
        order = {"move": f"F R{rng.randint(1, 12)} F", **({"evade": True} if seed % 4 else {})}
        case = scenario([mover(size=[1, 2], crew="veteran"), *rafts], order, seed=seed)
        assert check(case, laws) is None
        seen.update((event.kind, getattr(event.fact, "stops", None)) for event in case.steps[0].events)
    assert all(seen[kind] >= 2 for kind in (("evade", True), ("evade", False), ("collision", None)))
