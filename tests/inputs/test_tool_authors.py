"""What a program needs to get data in and out."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import searoom
from searoom.scenarios.bundled import example, examples

FORMATS = Path(__file__).parents[1] / "formats"


def duel(number=float, whole=int, pair=list, word=str):
    ships = [
        {"id": word("a"), "type": "CR90 A", "side": "x", "at": pair([600, 200]), "speed": whole(2)},
        {"id": "b", "type": "CR90 A", "side": "y", "at": [number(600), whole(450)], "heading": number(180), "speed": 1},
    ]
    return searoom.from_dict({"game": "star-wars-armada", "seed": whole(3), "ships": ships, "obstacles": pair([])})


@pytest.mark.parametrize("name", examples())
def test_a_scenario_comes_back_from_its_data_and_its_text(name):
    scenario = searoom.load(example(name))
    assert searoom.from_dict(scenario.to_dict()).start == scenario.start
    assert searoom.loads(searoom.dumps(scenario)).to_dict() == scenario.to_dict()


def test_a_game_is_saved_with_its_new_orders_and_its_links(tmp_path):
    shutil.copytree(FORMATS / "1", tmp_path / "club")
    scenario = searoom.load(tmp_path / "club/star-wars.toml")
    longer = searoom.apply(scenario, {"ship": "barge", "manual": "A card", "damage": np.int64(1)}).scenario
    searoom.save(longer, tmp_path / "saved.toml")
    assert searoom.run(searoom.load(tmp_path / "saved.toml")).to_dict() == searoom.run(longer).to_dict()
    with pytest.raises(searoom.ScenarioError, match="overwrite=True"):
        searoom.save(scenario, tmp_path / "saved.toml")
    with pytest.raises(searoom.ScenarioError, match="uses this file"):
        searoom.save(scenario, tmp_path / "club/roster.toml", overwrite=True)
    searoom.save(scenario, tmp_path / "saved.toml", overwrite=True)
    assert len(searoom.load(tmp_path / "saved.toml").orders) == len(scenario.orders)


@pytest.mark.parametrize("name", ["ram-dispute", "three-inch-ram", "fire-as-she-bears"])
def test_the_legal_orders_of_each_ship_make_up_all_that_name_one(name):
    scenario = searoom.load(example(name)).before(1)
    own = {piece: searoom.legal_orders(scenario, piece.upper()) for piece in scenario.start.pieces}
    assert all(order["ship"] == piece for piece, orders in own.items() for order in orders)
    assert sum(map(len, own.values())) == sum("ship" in order for order in searoom.legal_orders(scenario)) > 0
    with pytest.raises(searoom.ScenarioError, match="unknown piece"):
        searoom.legal_orders(scenario, "nobody")


@pytest.mark.parametrize(("number", "whole"), [(np.float32, np.int64), (np.float64, np.uint16)])
def test_numpy_values_are_read_as_pythons_own(number, whole, tmp_path):
    scenario = duel(number, whole, np.array, np.str_)
    assert searoom.dumps(scenario) == searoom.dumps(duel())
    done = searoom.apply(scenario, {"ship": np.str_("a"), "move": np.str_("0 0")})
    assert done.to_dict() == searoom.apply(duel(), {"ship": "a", "move": "0 0"}).to_dict()
    searoom.draw(done, tmp_path / "a.svg", event=whole(1), size=np.array([400, 300]))
    assert 'width="400"' in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize("nothing", [[], np.empty((0, 3)), np.array([])])
def test_no_poses_give_empty_results(nothing):
    assert {name: gaps.shape for name, gaps in searoom.clearances(duel(), "a", nothing).items()} == {"b": (0,)}
    for taken in (False, True):
        shots = searoom.shots(duel(), "a", nothing, taken=taken)
        assert {name: len(column) for name, column in shots.items()} == dict.fromkeys(searoom.shots(duel()), 0)
