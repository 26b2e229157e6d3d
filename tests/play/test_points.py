"""What a ship is worth."""

import pytest

import searoom
from tests.play.board import NAV, ship

UPGRADES = ["Admiral Motti", "Gunnery Team", "Ion Sprayer [own]"]  # 24, 7 and unknown


def score_for_a_victory(top=(), **keys):
    """A Victory II, which costs 80, flies off the table."""
    victory = ship("victory", "Victory II", "empire", (900, 850), dials=[NAV] * 3, upgrades=UPGRADES, **keys)
    ships = [ship("cr90", "CR90 A", "rebel", (300, 300), dials=[NAV]), victory]
    game = {"play": "game", "first": "empire", "ships": ships, "orders": [{"ship": "victory", "move": "0"}]}
    return searoom.from_dict({"game": "star-wars-armada", **game, **dict(top)}).table.score["rebel"]


def test_a_ship_scores_with_its_upgrades_unless_its_points_are_given():
    assert (score_for_a_victory(), score_for_a_victory(points=120)) == (80 + 24 + 7, 120)


@pytest.mark.parametrize(("keys", "score"), [({}, 80), ({"points": 120}, 120)])
def test_a_game_in_the_first_format_keeps_its_score(keys, score):
    assert score_for_a_victory({"format": 1}, **keys) == score
