"""Previews, plans, odds and margins say what a ruling then says."""

import cmath
import random
from dataclasses import replace

import numpy as np
import pytest

import searoom
from searoom.geometry.pose import Poses
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.kings_of_war.movement.move_shots import expected_damage
from searoom.scenarios.bundled import example
from tests.kings_of_war.tables import abeam, events, melee, mover, run, scenario, ship, shot


def ruled(start, order):
    return start.game.apply(start.table, start.game.parse_order(order))


@pytest.mark.parametrize("seed", range(6))
def test_a_preview_agrees_with_the_rulings(seed):
    ships, obstacles = melee(seed)
    parameters = [{}, {"shot_timing": "after-turn", "targets": "any"}, {"contact": "passes-if-clear"}][seed % 3]
    start = scenario(ships, obstacles=obstacles, figures=parameters)
    for course in random.Random(seed).sample(list(searoom.preview(start, "mover").courses), 6):
        told = course.details
        table, found = ruled(start, {**course.order, "fire": told["best_shots"], "react_all": True})
        assert table.pieces["mover"].pose.at == pytest.approx(course.end.at)
        bears = {(e.fact.position, e.fact.other) for e in found if e.kind == "bears"}
        assert bears == {(position, other) for position, others in told["bears"].items() for other in others}
        given = [e.to_dict(INCHES)["odds"]["mean"] for e in found if e.kind == "shot" and e.ship == "mover"]
        assert sum(given) == pytest.approx(told["given"], abs=1e-5)
        reactions = [e for e in ruled(start, course.order)[1] if e.kind == "reaction"]
        assert sorted((e.ship, e.fact.step) for e in reactions) == sorted(
            (r["ship"], r["step"]) for r in told["reactions"]
        )


def test_the_best_shot_may_be_in_passing():
    courses = searoom.preview(scenario([mover(front={}, rear={}), ship("orc", 18, 9, 90)]), "mover").courses
    (straight,) = [course.details for course in courses if course.order["move"] == "F F"]
    assert straight["best_shots"] == [{"position": "right", "target": "orc", "step": 1, "after": 3}]
    assert straight["given"] == pytest.approx(0.3 * (2 + 2 + 1 + 3))


def verdicts(result):
    keys = ("kind", "ship", "other", "position", "step", "dice", "needs")
    return {repr([e.get(key) for key in keys]): e.get("margin") for e in result["events"] if e["kind"] != "moved"}


@pytest.mark.parametrize("seed", range(10))
def test_no_shift_within_a_margin_changes_its_verdict(seed):
    ships, obstacles = melee(seed)
    rng, top = random.Random(seed), {"figures": {"targets": "any"}}
    order = {"move": f"F {rng.choice('LR')}{rng.randrange(45)} F", "react_all": True}
    margins = verdicts(run(ships, order, obstacles=obstacles, **top))
    assert max(margins.values()) > 0.05
    for size in rng.sample(sorted(margins.values()), min(4, len(margins))):
        for piece in (ships[0], rng.choice(ships[1:] + obstacles)):
            was, shift = piece["at"], cmath.rect(0.999 * min(size, 0.15 + 2 * (piece is ships[0])), rng.uniform(0, 7))
            piece["at"] = [was[0] + shift.real, was[1] + shift.imag]
            try:
                after = verdicts(run(ships, {"move": order["move"]}, obstacles=obstacles, **top))
            except searoom.ScenarioError:  # the shift stacked two pieces
                continue
            finally:
                piece["at"] = was
            assert all(key in after for key, margin in margins.items() if margin > abs(shift) and "'shot'" not in key)


@pytest.mark.parametrize("seed", range(6))
def test_no_shift_within_a_shots_margin_changes_its_dice(seed):
    ships, obstacles = melee(seed)
    rng, start = random.Random(seed), scenario(ships, obstacles=obstacles)
    shots = [
        (s["id"], each) for s in ships[1:] for each in searoom.measure(start, "mover", s["id"]).shots if each.range
    ]
    assert shots
    for name, found in shots[:4]:
        for moved in ("mover", name, rng.choice(list(start.table.pieces))):
            piece, shift = start.table.pieces[moved], cmath.rect(0.999 * found.ruling.margin, rng.uniform(0, 7))
            table = start.table.with_pieces(replace(piece, pose=piece.pose.shifted(shift)))
            (again,) = [each for each in start.game.measure(table, "mover", name).shots if each.source == found.source]
            assert (again.allowed, again.dice) == (found.allowed, found.dice)
            assert not found.allowed or (again.range, again.obstructed) == (found.range, found.obstructed)


def test_a_margin_is_the_room_to_the_nearest_limit():
    assert shot([mover(), abeam(8.7)])["margin"] == pytest.approx(0.7)
    assert shot([mover(), abeam(21)])["margin"] == pytest.approx(1)
    assert shot([mover(), abeam(6, 7.7)])["margin"] == pytest.approx(0.3, rel=0.75)
    assert events(run([mover(), abeam(19.5, 12)], {"move": "F"}), "reaction")[0]["margin"] == pytest.approx(0.5)


def test_the_odds_of_a_window_a_reaction_and_a_gun_at_their_limits():
    loose = {"tolerance": {"position": "1 mm", "heading": 0}}
    inside = 1 / 25.4
    chances = searoom.odds(scenario([mover(), abeam(20 - inside, 12)], {"move": "F"}, **loose)).chances
    # One millimetre inside, where the gap is known to the root of two.
    assert chances["mover bears on orc with its right broadside"] == pytest.approx(0.760, abs=0.015)
    assert chances["orc may react to mover at step 1 with its left broadside"] == pytest.approx(0.760, abs=0.015)
    chances = searoom.odds(scenario([mover(), abeam(8)], {"fire": "right"}, **loose)).chances
    assert chances["mover can fire 2 Heavy and 1 Light from its right broadside at orc"] == pytest.approx(0.5, abs=0.02)


def test_measure_offers_orders_that_can_be_committed():
    start = scenario([mover(), abeam(5, 12)], {"move": "F"}, play="game", wind="south")
    for a, b, needs in (("mover", "orc", 6), ("orc", "mover", 8)):
        (order,) = [each.order for each in searoom.measure(start, a, b).shots if each.order]
        assert ruled(start, order)[1][0].to_dict(INCHES)["needs"]["heavy"] == needs


@pytest.mark.parametrize("speed", ["anchored", "steady", "full"])
def test_every_order_of_the_movement_is_legal_and_can_be_drawn(speed):
    start = scenario([mover(speed=speed), abeam(5, 9)])
    movement = start.game.ship_movement(start.table, "mover")
    dragged = movement.toward(movement.start(), (14 + 17j) * 25.4)
    assert "R" in dragged["move"]
    for order in [choice.order for choice in movement.choices(dragged)] + [movement.fan(dragged).courses[0].order]:
        assert all(mark.shape.is_valid for event in ruled(start, order)[1] for mark in event.explanation.marks())
    areas = [mark.shape.area / 25.4**2 for mark in start.game.arcs(start.table, "mover") if mark.label == "right"]
    assert areas == [pytest.approx(4 * 20)]


def test_the_best_plan_is_the_best_of_every_order():
    start = scenario([mover(speed="anchored"), abeam(6, 14, heading=60)])
    best = searoom.plan(start, "mover", ["no-reaction", "attack"]).best

    def worth(order):
        found = ruled(start, order)[1]
        given = sum(e.to_dict(INCHES)["odds"]["mean"] for e in found if e.kind == "shot")
        return not any(e.kind == "reaction" for e in found), round(given, 6)

    every = [worth({**course.order, "fire_best": True}) for course in searoom.preview(start, "mover").courses]
    assert worth(best.order) == max(every) != min(every)


def test_expected_damage_for_arrays_of_poses():
    table = scenario([mover(), abeam(9)]).table
    firer, target = table.pieces["mover"], table.pieces["orc"]
    lying = Poses.from_rows([[(11.2 + gap) * 25.4, 6 * 25.4, 0] for gap in (2, 9, 15, 21)])
    damage = expected_damage(table, firer, firer.pose.array, target, lying)
    assert damage == pytest.approx(np.outer([0, 1, 0, 0], [0.7 * 8, 0.5 * 5, 0.4 * 4, 0]))


def test_the_bundled_example_fires_in_passing_and_draws_a_reaction():
    result = searoom.run(searoom.load(example("fire-as-she-bears"))).to_dict()
    assert [(e["ship"], e["as_she_bears"], e["damage"]) for e in events(result, "shot")] == [
        ("elohi", True, 5),
        ("elohi", False, 4),
        ("smasha", True, 3),
    ]
