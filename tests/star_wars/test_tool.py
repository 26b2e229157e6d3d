import math
from itertools import product

import pytest

import searoom
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.model.course import read_move
from tests.star_wars.tables import ship, table

FREE = {"speed_chart": [[2], [2, 2], [2, 2, 2]]}


def courses(type, speed, navigate=None, **more):
    found = searoom.preview(table(ship("a", (900, 300), 0, type, speed, **more)), "a", navigate).to_dict()["courses"]
    return {(read_move(course["move"]), course["tool"]): course for course in found}


@pytest.mark.parametrize(
    ("type", "speed", "count"),
    [("CR90 A", 3, 336), ("Nebulon-B Escort", 3, 98), ("Gladiator I", 3, 82), ("Victory II", 2, 18)],
)
def test_course_counts_with_a_navigate_dial(type, speed, count):
    assert sum(bool(clicks) for clicks, _ in courses(type, speed, "both")) == count


@pytest.mark.parametrize(("type", "small"), [("CR90 A", True), ("Victory II", False), ("ISD II", False)])
def test_which_side_the_tool_may_be_on(type, small):
    legal = courses(type, 3, **FREE)
    for clicks in product(range(-2, 3), repeat=3):
        forcing = clicks[-1] or (0 if small else clicks[-2])
        sides = {"right", "left"} if not forcing else {"right" if forcing > 0 else "left"}
        assert {side for side in ("right", "left") if (clicks, side) in legal} == sides


def test_a_huge_ship_cannot_click_opposite_ways():
    legal = {clicks for clicks, _ in courses("Executor I", 2, **FREE)}
    assert set(product(range(-2, 3), repeat=2)) - legal == {
        (a, b) for a in range(-2, 3) for b in range(-2, 3) if a * b < 0
    }


@pytest.mark.parametrize("card", data("ships"), ids=lambda card: card["name"])
def test_every_card_lands_where_the_tools_formula_says(card):
    size = data("chassis")[card["chassis"]]["size"]
    width, length = data("bases")["large" if size == "huge" else size]["base"]
    found = courses(card["name"], len(card["speed_chart"]), "both", faction=card["faction"])
    assert {len(clicks) for clicks, _ in found} == set(
        range(max(len(card["speed_chart"]) - 2, 0), len(card["speed_chart"]) + 1)
    )
    for (clicks, side), course in found.items():
        kx, ky = (1 if side == "right" else -1) * (width / 2 + 8), length / 2 - 21 - (111.25 if size == "huge" else 0)
        x, y, turn = kx, ky, 0
        for click in clicks:
            x, y, turn = x + 67.3 * math.sin(turn), y + 67.3 * math.cos(turn), turn + math.radians(22.5 * click)
        x, y = x - kx * math.cos(turn) - ky * math.sin(turn), y + kx * math.sin(turn) - ky * math.cos(turn)
        assert course["at"] == pytest.approx([900 + x, 300 + y])
        assert course["heading"] == 22.5 * sum(clicks) % 360


def test_a_token_changes_speed_and_a_dial_adds_yaw_too():
    assert {c for c, _ in courses("Victory II", 1, "token")} == {(), (-1,), (0,), (1,), (0, -1), (0, 0), (0, 1)}
    dial = {c for c, _ in courses("Victory II", 1, "dial")}
    assert {(2,), (1, 1), (0, 2)} <= dial and (1, 2) not in dial


def test_a_narrow_measured_gap_does_not_make_a_straight_course_cover_the_tool():
    scenario = table(ship("a", (900, 300), speed=1), figures={"base_side_to_centreline": 7.1})
    assert len(searoom.preview(scenario, "a")) == 6


@pytest.mark.parametrize(
    "text", ["0 R1 L2", "0,r1,l2", " 0-R1-L2 ", "0 \N{EN DASH} R1 \N{EN DASH} L2", "straight, right 1, 2L"]
)
def test_moves_as_people_type_them(text):
    assert read_move(text) == (0, 1, -2)


@pytest.mark.parametrize("text", ["R1 - R2", "0 -1 2", "0 R1-", "0 1 2", "R", ",", 3])
def test_an_ambiguous_move_is_refused(text):
    with pytest.raises(searoom.ScenarioError):
        read_move(text)
