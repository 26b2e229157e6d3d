"""Speed, steps, turns, contact, firing windows, and the order of a whole game."""

import math
import random
from pathlib import Path

import pytest

import searoom
from searoom import IllegalOrder
from searoom.rulesets.kings_of_war.model.cards import PARAMETERS
from tests.kings_of_war.tables import abeam, events, mover, run, scenario, ship, shot


@pytest.mark.parametrize(
    ("state", "legal"),
    [
        ({"speed": "anchored"}, [0, 1]),
        ({"speed": "steady"}, [1, 2]),
        ({"speed": "battle"}, [1, 2, 3]),
        ({"speed": "full"}, [2, 3]),
        ({"speed": "battle", "crippled": True}, [1, 2]),
        ({"grounded": True}, [0]),
    ],
)
def test_speed_changes_by_one_level_and_each_step_is_whole(state, legal):
    for steps in range(5):
        if steps in legal:
            assert run([mover(**state)], {"move": "F" * steps})["ships"]["mover"]["at"] == [10, 6 + 6 * steps]
        else:
            with pytest.raises(IllegalOrder):
                run([mover(**state)], {"move": "F" * steps})


def test_a_ship_anchors_after_one_step_and_may_then_turn_and_shoot():
    orders = {"move": "F", "speed": "anchored"}, {"move": "R10", "fire": "right"}
    result = run([mover(speed="steady"), abeam(5, 11)], *orders)
    assert (result["ships"]["mover"]["speed"], result["ships"]["mover"]["heading"]) == ("anchored", 10)
    assert events(result, "shot")[0]["modifiers"] == {"firer stopped": 1}
    assert [e["order"] for e in events(result, "reaction")] == [1]


@pytest.mark.parametrize("move", ["R30 F", "F R31", "F R10 R10", "F3", "F B", "F L", "F PR10"])
def test_illegal_moves(move):
    with pytest.raises(IllegalOrder):
        run([mover(turn="yellow")], {"move": move})


def test_an_elf_has_an_extra_yellow_turn_after_its_first_step_only():
    assert run([mover(elf=True)], {"move": "F R45 R30 F"})["ships"]["mover"]["heading"] == 75
    with pytest.raises(IllegalOrder):
        run([mover(elf=True)], {"move": "F F R75"})


@pytest.mark.parametrize(
    ("pivot", "x", "y"), [("rear-corner", 0.6, -2), ("front-corner", 0.6, 2), ("stern", 0, -2), ("centre", 0, 0)]
)
def test_a_turn_is_about_the_pivot_and_says_that_it_is_assumed(pivot, x, y):
    cos, sin = math.cos(math.radians(30)), 0.5
    result = run([mover()], {"move": "F R30"}, figures={"turn_pivot": pivot} if pivot != "rear-corner" else {})
    assert result["ships"]["mover"]["at"] == pytest.approx([10 + x - x * cos - y * sin, 12 + y + x * sin - y * cos])
    assert ("turn_pivot" in result["events"][0]["assumed"]) == (pivot == "rear-corner")


def test_a_stated_reaction_or_shot_is_legal_however_the_dice_fall():
    enemy = ship("enemy", 18, 12, 0, "orcs", structure=5)
    order, sunk = {"move": "F", "fire": ["right"], "react": ["enemy"]}, set()
    for seed in range(12):
        result = run([mover(), enemy], order, seed=seed)
        sunk.add(gone := result["ships"]["enemy"]["destroyed"])
        assert len(events(result, "no-shot", ship="enemy", position="left")) == gone
        assert len(events(result, "shot", ship="enemy")) == (not gone)
    assert sunk == {True, False}


def test_a_shot_at_the_closest_enemy_is_lost_if_an_earlier_one_sank_it():
    enemy = ship("enemy", 13, 19, 0, "orcs", structure=1)
    result = run([mover(), enemy], {"move": "F F", "fire": [{"position": "front", "step": 1}, "right"]}, seed=1)
    assert result["ships"]["enemy"]["destroyed"]
    assert events(result, "no-shot", position="right")


def test_contact_stops_the_ship_and_spoils_its_aim():
    ships = [mover(), ship("wall", 10, 13, 90, "basilea"), abeam(5, 10)]
    result = run(
        ships,
        {
            "move": "F F",
            "evade": {"wall": [4, 6]},
            "fire": [{"position": "right", "step": 1}, {"position": "left", "step": 2}],
        },
    )
    assert events(result, "collision")[0]["travelled"] == pytest.approx(4.4)
    assert "mover rolls 4 (needing 5+)" in events(result, "collision")[0]["effects"][0]
    assert events(result, "shot")[0]["modifiers"] == {"evaded": -1}
    assert events(result, "no-shot", position="left")
    passing = {"move": "F F", "fire": {"position": "right", "after": 4}}
    with pytest.raises(IllegalOrder, match="must evade in step 1"):
        run(ships, passing)
    assert events(run(ships, passing | {"ram": True}), "shot")[0]["modifiers"] == {"Fire as She Bears": -2}


def test_a_blocked_turn_comes_after_the_steps_shots():
    ships = [mover(), abeam(0, 12)]
    result = run(ships, {"move": "F R30 F", "evade": False, "fire": {"position": "right", "step": 1}})
    assert [e["kind"] for e in result["events"][-3:]] == ["shot", "reaction", "collision"]
    assert "evaded" not in events(result, "shot")[0]["modifiers"]


def test_fog_hides_without_stopping_and_the_edge_takes_a_ship():
    fog = [{"id": "bank", "type": "Fog bank", "at": [10, 14], "diameter": 9}]
    assert run([mover()], {"move": "F F"}, obstacles=fog)["ships"]["mover"]["at"] == [10, 18]
    assert shot([mover(), ship("orc", 10, 21)], position="front", obstacles=fog)["visibility"] == "blocked"
    result = run([mover(y=30)], {"move": "F"})
    assert (events(result, "off-table")[0]["travelled"], result["ships"]["mover"]["destroyed"]) == (4, True)


def test_a_window_is_one_event_across_steps_however_the_run_is_split():
    for movement, move in ((12, "F"), (6, "F F"), (4, "F F F")):
        (window,) = events(run([mover(movement=movement), abeam(9, 12)], {"move": move}), "bears", position="right")
        assert (window["from"], window["to"], window["margin"]) == pytest.approx((2, 10, 4), abs=1e-6)


def test_a_turn_that_loses_the_target_ends_its_window():
    (window,) = events(run([mover(), abeam(15, 12)], {"move": "F R45 F"}), "bears", position="right")
    assert (window["from"], window["to"]) == pytest.approx((2, 6), abs=1e-6)


def test_a_bow_window_opens_on_a_true_circle():
    (window,) = events(run([mover(), ship("orc", 17.2, 28)], {"move": "F F"}), "bears")
    assert window["from"] == pytest.approx(18 - math.sqrt(14**2 - 6**2), abs=1e-6)


def test_the_other_readings_of_assumed_rules():
    assert run([mover()], {"move": "R30 F"}, figures={"turn_timing": "before-step"})["ships"]["mover"]["heading"] == 30
    assert not events(
        run([mover(), abeam(9, 12)], {"move": "F"}, figures={"heavy_range": 5, "light_range": 5}), "reaction"
    )
    late = {"shot_timing": "after-turn"}
    assert events(run([mover(), ship("orc", 18, 5)], {"move": "F R45", "fire": "right"}, figures=late), "shot")
    slip = run(
        [mover(), ship("orc", 10, 12, 90)], {"move": "F F", "evade": True}, figures={"contact": "passes-if-clear"}
    )
    assert (slip["ships"]["mover"]["at"], len(events(slip, "evade"))) == ([10, 18], 1)
    assert not run([mover(y=30)], {"move": "F"}, figures={"table_edge": "stops"})["ships"]["mover"]["destroyed"]
    assert shot([mover(), abeam(9, 12)], figures={"broadside_spread": 30})["allowed"]
    slanted = [mover(), ship("orc", 20, 9, 315)]
    apart = searoom.measure(scenario(slanted), "mover", "orc").to_dict()["distance"]
    assert shot(slanted, figures={"range_to": "nearest-part"})["distance"] == pytest.approx(apart)
    assert shot(slanted)["distance"] > apart + 0.5
    bow_on = [mover(), ship("orc", 18, 7.9, 90)]
    assert [shot(bow_on, figures={"half_of": half})["in_arc"] for half in ("area", "length")] == [0.58333, 1]
    mortar = [mover(broadside={"heavy": 1, "indirect": 1}), abeam(5, 9)]
    assert shot(mortar, figures={"indirect_minimum": 6})["dice"] == {"heavy": 1}
    passing = {"move": "F", "fire": {"position": "right", "after": 3}}
    assert events(run(mortar, passing, figures={"as_she_bears_indirect": "barred"}), "shot")[0]["dice"] == {"heavy": 1}
    with pytest.raises(IllegalOrder, match="only a broadside"):
        run(
            mortar,
            {"move": "F", "fire": {"position": "front", "after": 1}},
            figures={"as_she_bears_from": "broadsides"},
        )
    for sinking in ("at-zero", "never"):
        wreck = run([mover()], {"record": {"damage": 40}}, figures={"sinking": sinking})["ships"]["mover"]
        assert wreck["destroyed"] == (sinking == "at-zero")


def test_the_manual_lists_each_assumed_figure_once():
    manual = (Path(__file__).parents[2] / "docs/reference/kings-of-war.md").read_text("utf-8")
    rows = [line.split("|")[1] for line in manual.split("## Figures")[1].splitlines() if line.startswith("| `")]
    assert all("".join(rows).count(f"`{figure.name}`") == 1 for figure in PARAMETERS)


@pytest.mark.parametrize(
    ("wind", "reaches", "first"),
    [
        ("W", "nearest-point", "orc"),
        ("west", "centre", "mover"),
        ("S", "centre", "mover"),
        ("North East", "centre", "orc"),
    ],
)
def test_ships_activate_as_the_wind_reaches_them(wind, reaches, first):
    ships, top = (
        [mover(), ship("orc", 11, 30, 90)],
        {"play": "game", "wind": wind, "figures": {"wind_reaches": reaches}},
    )
    second = {"orc": "mover", "mover": "orc"}[first]
    assert run(ships, {"ship": first, "move": "F"}, **top)["play"]["waiting"] == [second]
    with pytest.raises(IllegalOrder, match=f"wind reaches {first}"):
        run(ships, {"ship": second, "move": "F"}, **top)


def test_a_turn_ends_when_all_have_activated_and_the_wind_shifts_one_step():
    ships, both = [mover(), abeam(25, 10)], [{"ship": "orc", "move": "F"}, {"move": "F"}]
    assert run(ships, *both, {"end_turn": True, "wind": "NW"}, play="game")["play"]["round"] == 2
    for orders, message in (
        ([both[0], {"end_turn": True}], "before mover has activated"),
        ([*both, both[0]], "already activated"),
        ([*both, {"end_turn": True, "wind": "west"}], "one step at most"),
    ):
        with pytest.raises(IllegalOrder, match=message):
            run(ships, *orders, play="game")


@pytest.mark.parametrize("seed", range(3))
def test_random_legal_orders_finish_a_game(seed):
    ships = [mover(20, 8), abeam(15, 12, structure=6), abeam(3, 20, "aft", heading=90, speed="steady")]
    start, rng = scenario(ships, play="game", turns=4, seed=seed), random.Random(seed)
    game, table = start.game, start.table
    while orders := game.legal_orders(table):
        order = rng.choice([order for order in orders if "fire" in order] or orders)
        table, ruled = game.apply(table, game.parse_order(order))
    assert ruled[-1].kind == "game-over"
