"""A shot at a station has the margin and the odds of all that decides it."""

import pytest

import searoom
from tests.play.board import ship

DOCK = {"id": "dock", "type": "station", "outline": [[600, 300], [640, 340], [560, 340]]}
ATTACK = {"ship": "us", "attack": "dock", "from": "front"}


def beside_the_sight_line(left, kind="asteroid", orders=()):
    """The sight line runs up x = 600, at a range of 65 mm. A rock's left edge is at x = `left`."""
    rock = {"id": "rock", "type": kind, "outline": [[left, 260], [left + 30, 250], [left + 30, 270]]}
    ships = [ship("us", "Gladiator I", "blue", (600, 200)), ship("them", "Victory II", "red", (600, 800), 180)]
    data = {"game": "star-wars-armada", "objective": "Station Assault", "first": "blue", "ships": ships}
    return searoom.from_dict(data | {"obstacles": [DOCK, rock], "orders": list(orders)})


def front_shot(scenario):
    return next(shot for shot in searoom.measure(scenario, "us", "dock").to_dict()["shots"] if shot["from"] == "front")


@pytest.mark.parametrize(("left", "gap", "close"), [(600.5, 0.5, True), (599.5, 0.5, True), (610, 10, False)])
def test_the_margin_covers_obstruction(left, gap, close):
    shot = front_shot(beside_the_sight_line(left))
    assert (shot["obstructed"], shot["close_call"]) == (left < 600, close)
    assert 0.75 * gap < shot["margin"] <= gap


def test_odds_count_an_obstruction_that_is_an_even_chance():
    outcomes = searoom.odds(beside_the_sight_line(600, orders=[ATTACK]), samples=2000).to_dict()["outcomes"]
    assert sum(each["chance"] for each in outcomes if "obstructed" in each["label"]) == pytest.approx(0.5, abs=0.05)


def test_a_refusal_for_dust_is_a_close_call():
    with pytest.raises(searoom.IllegalOrder, match="Close call"):
        searoom.run(beside_the_sight_line(599.7, "dust field", [ATTACK]))
