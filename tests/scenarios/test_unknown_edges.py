"""Nothing is ruled at an edge whose place is not known."""

import pytest

import searoom
from searoom.testing import LAWS

EDGES = {"top": 0, "right": 90, "bottom": 180, "left": 270}
#: A ship on a square table that its move overshoots, and that move.
GAMES = {
    "star-wars-armada": ({"type": "CR90 A", "speed": 3}, 300, "0 0 0", {}),
    "kings-of-war-armada": ({"type": "Elohi", "class": "large", "movement": 6, "turn": 30}, 12, "F F", {}),
    "dystopian-wars": ({"type": "Gladius"}, 12, "F7", {"edition": "4.01"}),
}


def heading_out(game, heading, unknown, **more):
    keys, side, move, top = GAMES[game]
    ships = [{"id": "us", "at": [side / 2, side / 2], "heading": heading, **keys}]
    data = {"game": game, "table": [side, side], "ships": ships, "orders": [{"ship": "us", "move": move}]}
    return searoom.from_dict(data | top | more | ({"unknown_edges": unknown} if unknown else {}))


def leaves(scenario):
    return any(event.kind == "off-table" for event in searoom.run(scenario).events)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("edge", EDGES)
def test_a_ship_leaves_the_table_only_at_an_edge_that_is_known(game, edge):
    assert leaves(heading_out(game, EDGES[edge], [other for other in EDGES if other != edge]))
    assert not leaves(heading_out(game, EDGES[edge], [edge]))


@pytest.mark.parametrize("game", GAMES)
def test_every_answer_says_that_the_edges_are_unknown_and_none_measures_to_them(game, tmp_path):
    scenario = heading_out(game, 0, list(EDGES))
    ruled, odds = searoom.run(scenario).to_dict(), searoom.odds(scenario, 200).to_dict()
    preview = searoom.preview(scenario.before(1), "us").to_dict()
    assert all("edges are unknown" in " ".join(found["notes"]) for found in (ruled, odds, preview))
    assert "margin" not in ruled["events"][0] and "edge" not in ruled["events"][0]["text"]
    assert [outcome["chance"] for outcome in odds["outcomes"]] == [1]
    assert "off-table" not in {course["outcome"] for course in preview["courses"]}
    searoom.draw(searoom.run(scenario), tmp_path / "ruling.svg")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("unknown", [["top", "left"], list(EDGES)])
def test_the_laws_hold(game, unknown):
    for law in LAWS:
        law(heading_out(game, 0, unknown))


@pytest.mark.parametrize(("size", "known"), [([300, 300], True), ([297, 210], False)])
def test_a_photo_of_the_first_format_knows_the_edges_only_from_the_mat(size, known):
    photo = {"file": "a.jpg", "corners": [[0, 90], [90, 90], [90, 0], [0, 0]], "size": size, "at": [150, 150]}
    assert leaves(heading_out("star-wars-armada", 0, [], format=1, photo=photo)) == known
