"""No ruling rests on a placeholder unless the file asks, and a ruling asks for just the figure that it needs."""

import pytest

import searoom
from searoom import ScenarioError
from tests.kings_of_war.tables import events

WHOLE = {
    "class": "medium",
    "movement": 6,
    "turn": 30,
    "structure": 30,
    "broadside": {"heavy": 1},
    "front": {},
    "rear": {},
}


def table(*orders, mine=(), theirs=(), **top):
    """Two ships abeam, 5 inches apart, whose cards lack the figures named."""
    ships = [
        {"id": name, "type": "Cutter", "side": name, "at": [x, 12], "size": [1, 4]}
        | {key: value for key, value in WHOLE.items() if key not in lacking}
        for name, x, lacking in (("a", 10, mine), ("b", 16, theirs))
    ]
    ships[0]["at"][1] = 12 if not orders or "move" not in orders[0] else 6
    orders = [{"ship": "a", **order} for order in orders]
    return searoom.from_dict({"game": "kings-of-war-armada", "ships": ships, "orders": orders, **top})


@pytest.mark.parametrize(
    ("order", "mine", "theirs"),
    [
        ({"move": "F"}, {"movement": "a's Movement"}, {}),
        ({"move": "F R10"}, {"movement": "a's Movement", "turn": "a's turning angle"}, {}),
        ({"fire": "right"}, {"broadside": "a's broadside"}, {"class": "b's size class", "structure": "b's Structure"}),
        ({"record": {"damage": 2}}, {"structure": "a's Structure"}, {}),
        ({"record": {"fires": 1}}, {}, {}),
        (
            {"move": "F", "react_all": True},
            {"movement": "a's Movement", "class": "a's size class", "structure": "a's Structure"},
            {"broadside": "b's broadside"},
        ),
    ],
)
def test_an_order_needs_these_figures_and_no_others(order, mine, theirs):
    least = table(order, mine=WHOLE.keys() - mine.keys(), theirs=WHOLE.keys() - theirs.keys())
    assert searoom.run(least).to_dict()["ships"] == searoom.run(table(order)).to_dict()["ships"]
    for whose, needed in (("mine", mine), ("theirs", theirs)):
        for key, asked in needed.items():
            with pytest.raises(ScenarioError, match=f"this needs {asked}"):
                searoom.run(table(order, **{whose: [key]}))


def test_a_move_says_which_guns_it_could_not_rule_on():
    result = searoom.run(table({"move": "F"}, theirs=["broadside"])).to_dict()
    assert not events(result, "reaction")
    assert "does not give b's right broadside or left broadside" in " ".join(result["events"][0]["notes"])


def test_looking_ahead_asks_too():
    with pytest.raises(ScenarioError, match="a's Movement and turning angle"):
        searoom.preview(table(mine=["movement", "turn"]), "a")
    with pytest.raises(ScenarioError, match="b's broadside"):
        searoom.preview(table(theirs=["broadside"]), "a").to_dict()
    shots = {shot["from"]: shot for shot in searoom.measure(table(mine=["broadside"]), "a", "b").to_dict()["shots"]}
    assert "this needs a's broadside" in shots["right"]["text"]
    assert "outside the arc" in shots["left"]["text"]


def test_a_base_needs_a_size_or_a_class():
    with pytest.raises(ScenarioError, match="a's size class"):
        searoom.from_dict({"game": "kings-of-war-armada", "ships": [{"id": "a", "type": "Elohi", "at": [9, 9]}]})


@pytest.mark.parametrize("top", [{"format": 1}, {"figures": {"placeholder_cards": "used"}}])
def test_placeholders_are_used_if_the_file_asks_and_each_ruling_says_so(top):
    moved = searoom.run(table({"move": "F"}, mine=["movement"], **top)).to_dict()["events"][0]
    assert moved["at"] == [10, 11]
    assert "placeholder_cards" in moved["assumed"]


@pytest.mark.parametrize("seed", range(20))
def test_a_ship_in_a_format_1_file_still_stops_at_contact(seed):
    ships = [{"id": "a", "type": "Elohi", "at": [10, 5]}, {"id": "b", "type": "Rabble", "at": [10, 7.2]}]
    data = {"format": 1, "game": "kings-of-war-armada", "seed": seed, "ships": ships}
    assert events(
        searoom.run(searoom.from_dict(data | {"orders": [{"ship": "a", "move": "F"}]})).to_dict(), "collision"
    )
