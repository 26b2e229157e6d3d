import random

import numpy as np
import pytest

import searoom
from tests.command import searoom as command
from tests.star_wars.tables import VICTORY, box, ship, table

MEAN = {"red": 0.75, "blue": 0.75, "black": 1}


def skirmish(seed):
    rng = random.Random(seed)
    x = rng.uniform(380, 520)
    return table(
        ship("a", (450, rng.uniform(150, 250)), rng.uniform(-40, 40), "Nebulon-B Escort", hull=50),
        ship("b", (x, 460), rng.uniform(0, 360), VICTORY, hull=50),
        obstacles=[box("rock", "asteroid", 540, 300, 580, 340)],
        table=[900, 640],
    )


def expected_damage(scenario, a, b):
    """From `measure`: the best two zones."""
    best = {}
    for shot in searoom.measure(scenario, a, b).shots:
        pool = sorted(MEAN[colour] for colour, count in shot.dice.items() for _ in range(count))
        best[shot.source] = max(best.get(shot.source, 0), sum(pool[shot.obstructed :]))
    return sum(sorted(best.values())[-2:])


def lines(scenario, depth):
    """Every line of play that stays on the table, by ordering it: first order, collisions, obstacles, net damage."""
    for order in searoom.legal_orders(scenario):
        if order["ship"] != "a" or "move" not in order or "navigate" in order:
            continue
        done = searoom.apply(scenario, order)
        kinds = [event.kind for event in done.events]
        if "off-table" not in kinds:
            net = expected_damage(done.scenario, "a", "b") - expected_damage(done.scenario, "b", "a")
            score = np.array([-kinds.count("overlap"), -kinds.count("obstacle"), net])
            for _, rest in lines(done.scenario, depth - 1) if depth > 1 else [(None, 0)]:
                yield order, score + rest


@pytest.mark.parametrize(("seed", "depth"), [(0, 1), (1, 1), (2, 1), (3, 2), (4, 2)])
def test_the_best_move_is_the_one_found_by_trying_every_order(seed, depth):
    scenario = skirmish(seed)
    found = searoom.plan(scenario, "a", ["avoid", "clear", "damage"], depth, still=True)
    best = {}
    for order, score in lines(scenario, depth):
        key = order["move"], order["tool"]
        best[key] = max(best.get(key, (-99,)), tuple(score))
    assert found.exhaustive
    options = {(o.order["move"], o.order["tool"]): o for o in found.options if not o.warning}
    assert {key: tuple(o.scores.values()) for key, o in options.items()} == {key: best[key] for key in options}
    top = max(best.values())
    assert tuple(found.best.scores.values())[:2] == top[:2]
    as_safe = [best[key] for key, o in options.items() if o.safe >= found.best.safe]
    assert tuple(found.best.scores.values()) == max(as_safe)


def test_it_warns_of_a_move_after_which_every_course_leaves_the_table():
    scenario = table(ship("a", (900, 640), 0, "Nebulon-B Escort"))
    found = searoom.plan(scenario, "a", ["clear"], 2)
    for option in found.options:
        after = searoom.preview(searoom.apply(scenario, option.order).scenario, "a")
        assert bool(option.warning) == all(course.outcome == "off-table" for course in after.courses)
    assert not found.best.warning and "every course leaves the table" in found.options[-1].warning


def test_a_safe_move_comes_before_one_that_only_just_works():
    # Straight ahead gets nearest, but misses the other ship by 1 mm.
    scenario = table(ship("a", (600, 200)), ship("b", (600, 421.6), 180))
    found = searoom.plan(scenario, "a", ["avoid", "reach 600,334"])
    straight = next(option for option in found.options if option.order["move"] == "0 0")
    assert found.best.safe and straight.meets_goals and not straight.safe
    assert straight.scores["reach 600,334"] > found.best.scores["reach 600,334"]


def test_a_ram_can_be_found_two_moves_off():
    scenario = table(ship("a", (600, 200)), ship("b", (600, 520), 180))
    assert "No move was found that meets the goal ram b." in searoom.plan(scenario, "a", ["ram b"]).notes
    best = searoom.plan(scenario, "a", ["ram b"], 2).best
    done = searoom.apply(searoom.apply(scenario, best.order).scenario, best.then[0])
    assert "overlap" in [event.kind for event in done.events]


def test_an_unknown_goal_suggests_the_nearest():
    done = command("plan", "tests/cases/shot-head-on.toml", "a", "doubel-arc")
    assert done.exit_code == 2 and "Did you mean 'double-arc'" in done.stderr


def test_a_threat_map_shows_each_zones_dice_by_range():
    found = searoom.threats(table(ship("a", (600, 400), 90, "Victory I", 0, faction="empire")), "a")

    def at(x, y):
        return found.damage[int(y // found.cell), int(x // found.cell)]

    # Ahead: 3 red and 3 black at close range, then 3 red. To the side, 2 red and 1 black.
    assert [at(651 + d, 400) for d in (60, 200, 340)] == [5.25, 2.25, 0]
    assert (at(600, 500), at(300, 400)) == (2.5, 1.5)


def test_a_preview_marks_the_shots_that_measure_finds_after_ordering_the_course():
    scenario = skirmish(5)
    for course in searoom.preview(scenario, "a", shots=True).courses:
        after = searoom.apply(scenario, course.order).scenario
        for word, pair in (("given", "ab"), ("taken", "ba")):
            wanted = sorted((s.source, s.target, s.range) for s in searoom.measure(after, *pair).shots if s.dice)
            assert sorted((s["from"], s["to"], s["range"]) for s in course.details[f"shots_{word}"]) == wanted
        assert bool(course.details["double_arcs"]) == (len({s["from"] for s in course.details["shots_given"]}) > 1)


def test_batch_calls_take_arrays_of_poses():
    scenario = table(ship("a", (600, 200)), ship("b", (600, 380), 180))
    assert searoom.clearances(scenario, "a", [[600, 200, 0], [600, 295, 0]])["b"] == pytest.approx([94, -1])
    assert searoom.land(scenario, "a", "0 0") == (pytest.approx((600, 267.3)), 0, 1, "b", False)
    shots = searoom.shots(scenario, "a", [[600, 200, 0], [600, 200, 180], [1500, 200, 0]])
    assert list(zip(shots["pose"], shots["from"], shots["to"], strict=True)) == [
        (0, "front", "front"),
        (1, "rear", "front"),
    ]
    assert sorted(searoom.shots(scenario)["attacker"]) == ["a", "b"]
    with pytest.raises(searoom.ScenarioError, match="finite"):
        searoom.clearances(scenario, "a", [[float("nan"), 0, 0]])
