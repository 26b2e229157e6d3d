"""What must hold on any table: previews, samples and plans agree with rulings, and margins are true."""

import cmath
import copy
import math
import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

import searoom
from searoom.geometry.pose import Poses
from searoom.rulesets.core.movement import MoveOptions
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.dystopian_wars.game import GAME
from searoom.rulesets.path_moves.approach import Approach
from searoom.rulesets.path_moves.margins import MoveMargins
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from tests.dystopian_wars.tables import across, mover, scenario

TYPES = ["Constitution", "Pugio", "Gladius", "Mars", "Chevalier", "Ecuyere"]


def crowded(seed):
    rng = random.Random(seed)
    while True:
        pieces = [
            {"id": "mover", "type": rng.choice(TYPES), "side": "a", "at": [7, 6], "heading": rng.uniform(-40, 40)}
        ]
        pieces[0] |= rng.choice([{}, {}, {"size": [1, 4]}, {"size": [3, 2]}])
        for i in range(5):
            place = {"id": f"p{i}", "at": [rng.uniform(2, 13), rng.uniform(2, 15)], "heading": rng.uniform(0, 360)}
            if i < 4:
                friend = {"side": "a", "unit": "mover"} if i == 3 else {"side": "b"}
                pieces.append(place | friend | {"type": rng.choice(TYPES[1:])})
            else:
                shape = rng.choice([{"diameter": 1.5}, {"outline": [[-1, -1], [0, 0], [1, -1], [0, 1.5]]}])
                pieces.append(place | shape | {"type": rng.choice(["island", "rock", "fog"])})
        try:
            loaded = scenario(["diary", "4.00"][seed % 2], pieces, table=[15, 16])
        except searoom.ScenarioError:
            continue
        if not any(overlaps(loaded.table, piece) for piece in loaded.table.pieces.values()):
            return loaded.table


def overlaps(table, piece):
    hull = shapely.buffer(piece.outline.drawn_at(piece.pose), -1e-5)
    others = [p for p in table.pieces.values() if p.id != piece.id and p.solid and p.in_play]
    return piece.solid and any(hull.intersects(p.outline.drawn_at(p.pose)) for p in others)


def some_courses(table, seed, count):
    """Spread over the outcomes."""
    by_outcome = {}
    for course in GAME.preview(table, "mover").courses:
        by_outcome.setdefault((course.outcome, course.overlaps), []).append(course)
    rng = random.Random(seed)
    return [course for courses in by_outcome.values() for course in rng.sample(courses, min(count, len(courses)))]


def verdict(event):
    return event.kind, event.fact.pieces, getattr(event.fact, "allowed", None)


@pytest.mark.parametrize("seed", range(10))
def test_each_previewed_move_is_ruled_the_same_way_and_ends_overlapping_nothing(seed):
    table = crowded(seed)
    for course in some_courses(table, seed, 3):
        after, events = GAME.apply(table, GAME.parse_order(course.order))
        kinds = [event.kind for event in events]
        assert abs(after.pieces["mover"].pose.at - course.end.at) < 1e-6
        assert ("ram" in kinds) == (course.outcome == "ram")
        assert ("collision" in kinds) == (course.outcome in ("ram", "collision"))
        assert ("off-table" in kinds) == (course.outcome == "off-table")
        assert not any(overlaps(after, piece) for piece in after.pieces.values() if piece.in_play)
        for event in events:
            assert all(shapely.is_valid(mark.shape) for mark in event.explanation.marks())
            assert set(event.explanation.assumed) <= set(GAME.info.parameters.assumed(*GAME.info.parameters.named))


@pytest.mark.parametrize("seed", range(10))
def test_a_shift_under_the_margin_changes_no_verdict(seed):
    table, rng = crowded(seed), random.Random(seed)
    for course in some_courses(table, seed, 1):
        order = GAME.parse_order({key: value for key, value in course.order.items() if key != "ram"})
        for event in GAME.apply(table, order)[1]:
            for name in {"mover", getattr(event.fact, "other", "p0")} if event.margin else ():
                piece, by = table.pieces[name], cmath.rect(0.999 * event.margin, rng.uniform(0, math.tau))
                shifted = table.with_pieces(replace(piece, pose=piece.pose.shifted(by)))
                if not overlaps(shifted, shifted.pieces[name]):
                    assert verdict(event) in map(verdict, GAME.apply(shifted, order)[1])


@pytest.mark.parametrize("seed", range(8))
def test_each_sample_is_ruled_as_a_table_of_its_own(seed):
    table, rng = crowded(seed), np.random.default_rng(seed)
    shifts = {name: rng.normal(0, 8, (6, 2)) @ [1, 1j] for name in table.pieces}
    tables = [
        table.with_pieces(*(replace(p, pose=p.pose.shifted(shifts[p.id][i])) for p in table.pieces.values()))
        for i in range(6)
    ]
    samples = TableSamples(
        6,
        {name: Poses.of([t.pieces[name].pose for t in tables]) for name in table.pieces},
        {},
        np.full(6, table.size),
        {},
        None,
    )
    for course in some_courses(table, seed, 1):
        order = GAME.parse_order({key: value for key, value in course.order.items() if key != "ram"})
        after, verdicts = GAME.sample(table, order, samples, ())
        for i, own in enumerate(tables):
            ruled, events = GAME.apply(own, order)
            assert after.poses["mover"].at[i] == pytest.approx(ruled.pieces["mover"].pose.at)
            rams = {e.fact.other for e in events if e.kind == "ram-check" and e.fact.allowed}
            assert rams == {
                fact.other for fact, holds in verdicts().items() if getattr(fact, "allowed", False) and holds[i]
            }


@pytest.mark.parametrize("seed", range(4))
def test_the_lookout_sees_what_the_preview_does(seed):
    table = crowded(seed)
    moves, courses = GAME.ship_movement(table, "mover").candidates(MoveOptions()), GAME.preview(table, "mover").courses
    pose = table.pieces["mover"].pose
    reach = moves.resolve(Poses.of([pose.shifted(5), pose]))
    assert moves.planned_orders() == [course.order for course in courses]
    assert reach.rams[:, 1].tolist() == [course.outcome == "ram" for course in courses]
    assert [moves.movement.ships[i].id if i >= 0 else None for i in reach.struck[:, 1]] == [c.overlaps for c in courses]


@pytest.mark.parametrize(
    "keys",
    [
        {},
        {"damage": 12},
        {"navigation_lock": True},
        {"min_speed": 0, "max_speed": 0},
        {"turn_limit": 0, "pivot": False},
    ],
)
def test_every_order_from_the_movement_is_legal(keys):
    table = scenario("4.00", [mover("Constitution", **keys), across(4)]).table
    movement, rng = GAME.movement(table, table.pieces["mover"]), random.Random(0)
    order = movement.start()
    for _ in range(15):
        GAME.apply(table, GAME.parse_order(order))
        order = movement.toward(order, complex(rng.uniform(400, 600), rng.uniform(100, 500)))
        GAME.apply(table, GAME.parse_order(order))
        order = rng.choice(movement.choices(order)).order
    assert len(movement.fan(order))
    for order in GAME.legal_orders(table)[::7]:
        GAME.apply(table, GAME.parse_order(order))


def test_the_movement_follows_the_pointer():
    table = scenario("4.00", [mover()]).table
    movement, point = GAME.movement(table, table.pieces["mover"]), (22 + 16j) * 25.4
    after, _ = GAME.apply(table, GAME.parse_order(movement.toward(movement.start(), point)))
    assert abs(after.pieces["mover"].pose.at - point) < 2.54


def test_the_planner_finds_a_ram_just_when_some_order_makes_one():
    for gap, possible in ((4, True), (9, False)):
        loaded = scenario("diary", [mover("Gladius", turn_limit=1, max_speed=5), across(gap)])
        rams = []
        for course in searoom.preview(loaded, "mover").courses:
            events = searoom.apply(loaded, {"ship": "mover", "move": course.order["move"]}).events
            rams += [course.order["move"] for e in events if e.kind == "ram-check" and e.fact.allowed]
        best = searoom.plan(loaded, "mover", ["ram target"]).best
        assert (bool(rams), best.meets_goals, best.order["move"] in rams) == (possible,) * 3
        assert best.order.get("ram") == ("target" if possible else None)


def test_applying_an_order_measures_no_margin(monkeypatch):
    def refuse(*args):
        pytest.fail("a margin was measured")

    monkeypatch.setattr(Approach, "__init__", refuse)
    monkeypatch.setattr(MoveMargins, "_nearest_miss", refuse)
    monkeypatch.setattr(MoveEvidence, "evidence", refuse)
    kinds = set()
    for seed in range(4):
        table = crowded(seed)
        for course in some_courses(table, seed, 2):
            kinds |= {event.kind for event in GAME.apply(table, GAME.parse_order(course.order))[1]}
    assert kinds >= {"moved", "collision", "ram-check", "ram", "obstacle"}


def test_editing_one_results_ram_odds_changes_no_later_run():
    def odds():
        events = searoom.run(scenario("4.00", [mover(), across(4)], "F5")).events
        return next(event for event in events if event.kind == "ram-check").explanation.measured.json_fields()["odds"]

    first = odds()
    before = copy.deepcopy(first)
    first["dice"] = first["target"]["mean"] = -1
    assert odds() == before
