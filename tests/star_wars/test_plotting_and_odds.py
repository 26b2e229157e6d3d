import math

import pytest

import searoom
from tests.star_wars.tables import box, ship, squadron, table

SHAKY = {"position": 1, "heading": 0, "components": 0}
ATTACK = {"ship": "a", "attack": "b", "from": "front", "to": "front"}


def normal(x):
    return (1 + math.erf(x / 2**0.5)) / 2


def test_the_odds_of_a_range_band():
    # 1 mm inside close range, and each ship is known to 1 mm.
    scenario = table(
        ship("a", (600, 200)), ship("b", (600, 200 + 70.25 + 122.3), 180), tolerance=SHAKY, orders=[ATTACK]
    )
    chances = searoom.odds(scenario).chances
    assert chances["a attacks b at close range"] == pytest.approx(normal(1 / 2**0.5), abs=0.015)
    assert chances["a attacks b at close range"] + chances["a attacks b at medium range"] == 1


def test_the_odds_of_obstruction_allow_for_where_the_obstacle_is():
    # Midway, the line is off by the mean of two errors, and the obstacle by a third.
    rock = box("rock", "asteroid", 601, 349.9, 650, 350.1)
    scenario = table(
        ship("a", (600, 200)), ship("b", (600, 500), 180), obstacles=[rock], tolerance=SHAKY, orders=[ATTACK]
    )
    assert searoom.odds(scenario).chances["a is obstructed"] == pytest.approx(normal(-1 / 1.5**0.5), abs=0.015)


def test_a_squadron_is_where_it_flew_to_in_the_odds_of_a_later_maneuver():
    orders = [{"ship": "x", "to": [600, 335]}, {"ship": "a", "move": "0 0"}]
    assert (
        searoom.odds(table(ship("a", (600, 200)), squadrons=[squadron("x", (750, 335))], orders=orders)).chances[
            "a displaces x"
        ]
        == 1
    )


def test_every_order_that_the_movement_offers_is_legal():
    scenario = table(ship("a", (600, 200), speed=3))
    movement = scenario.game.movement(scenario.table, scenario.table.pieces["a"])
    for choice in movement.choices(movement.start()):
        offered = [*movement.handles(choice.order), *movement.choices(choice.order)]
        for order in [each.order for each in offered] + [movement.toward(choice.order, 700 + 400j)]:
            assert searoom.apply(scenario, order).events[0].kind == "moved"


def test_a_squadron_dragged_too_far_stops_at_its_speed():
    scenario = table(squadrons=[squadron("x", (600, 200))])
    movement = scenario.game.movement(scenario.table, scenario.table.pieces["x"])
    flown = searoom.apply(scenario, movement.toward(movement.start(), 900 + 600j)).to_dict()
    assert flown["squadrons"]["x"]["at"] == pytest.approx([600 + 185 * 0.6, 200 + 185 * 0.8], abs=0.02)


def test_a_preview_warns_of_mines():
    scenario = table(ship("a", (600, 200)), obstacles=[{"id": "m", "type": "proximity mine", "at": [690, 400]}])
    courses = searoom.preview(scenario, "a").courses
    exploded = ["mine" in [event.kind for event in searoom.apply(scenario, c.order).events] for c in courses]
    assert [course.summary == "sets off m" for course in courses] == exploded and len(set(exploded)) == 2
