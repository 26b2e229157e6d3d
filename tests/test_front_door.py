"""The command and the Python calls, as a newcomer meets them."""

import json
import pickle

import pytest

import searoom
from searoom.scenarios.bundled import examples
from tests.command import searoom as command
from tests.formats.test_formats import SCENARIOS
from tests.scenarios.duel import ship, text

DUEL = text(ship("a", (600, 200)), ship("b", (600, 700)), orders=[{"ship": "a", "move": "0 0"}])


def test_a_file_name_or_a_result_in_place_of_a_scenario_is_told_what_to_give():
    with pytest.raises(TypeError, match=r"run\(\) takes a Scenario, not a str.*searoom.load"):
        searoom.run("duel.toml")
    with pytest.raises(TypeError, match=r"its \.scenario"):
        searoom.apply(searoom.run(searoom.loads(DUEL)), {"ship": "b", "move": "0 0"})


def test_an_order_that_is_not_a_dict_is_refused():
    with pytest.raises(searoom.ScenarioError, match="must be a dict"):
        searoom.apply(searoom.loads(DUEL), "0 0")


@pytest.mark.parametrize("path", [*examples().values(), *SCENARIOS], ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_scenario_that_has_been_ruled_on_can_be_pickled(path):
    replay = searoom.run(searoom.load(path))
    assert searoom.run(pickle.loads(pickle.dumps(replay.scenario))).to_dict() == replay.to_dict()


def test_before_looks_at_the_table_ahead_of_an_order(tmp_path):
    file = tmp_path / "duel.toml"
    file.write_text(DUEL)
    before = json.loads(command("measure", file, "a", "b", "--before", 1, "--json").stdout)["distance"]
    after = json.loads(command("measure", file, "a", "b", "--json").stdout)["distance"]
    # Two lengths of the tool, at 67.3 mm.
    assert before - after == pytest.approx(134.6)
    refused = command("measure", file, "a", "b", "--before", 2)
    assert (refused.exit_code, "there is no order 2" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "meant"),
    [
        ("[[orders]]", "[[order]]", "orders"),
        ("game =", "component = 'mine.toml'\ngame =", "components"),
        ("speed =", "touches = 'b'\nspeed =", "touching"),
        ("speed =", "facing = 90\nspeed =", "heading"),
    ],
)
def test_a_key_that_is_nearly_right_is_told_the_right_one(old, new, meant):
    with pytest.raises(searoom.ScenarioError, match=f"Did you mean '{meant}'"):
        searoom.loads(DUEL.replace(old, new, 1))
