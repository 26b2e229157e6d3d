"""A new game gets every command from one registration line."""

import json
from statistics import NormalDist

import pytest

import searoom
from searoom.rulesets import GAMES
from tests.command import searoom as command

# Going fast ahead, red's bow comes to y = 245, which is 1 mm past blue's stern.
TABLE = """
game = "barges"
tolerance = { position = 1, heading = 0 }
ships = [
  { id = "red", type = "Barge", side = "red", at = [400, 100] },
  { id = "blue", type = "Barge", side = "blue", at = [400, 269] },
]
orders = [{ ship = "red", move = "fast ahead" }]
"""


@pytest.fixture
def file(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, "barges", "tests.toy_game")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "barges.toml").write_text(TABLE)
    return "barges.toml"


def answer(*arguments):
    done = command(*arguments, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_run(file):
    assert [event["text"] for event in answer("run", file)["events"]] == [
        "red goes fast ahead.",
        "red collides with blue.",
    ]


def test_preview(file):
    courses = answer("preview", file, "red")["courses"]
    assert len(courses) == 6
    assert [course["move"] for course in courses if course["overlaps"]] == ["fast ahead"]


def test_odds(file):
    # The gap of -1 mm has the errors of two barges in it.
    expected = NormalDist(-1, 2**0.5).cdf(0)
    assert answer("odds", file)["chances"]["red collides with blue"] == pytest.approx(expected, abs=0.02)


def test_a_plan_says_who_can_ram_next(file):
    data = searoom.load(file).to_dict() | {"orders": []}
    data["ships"][1] |= {"at": [400, 340], "heading": 180}
    scenario = searoom.from_dict(data)
    for option in searoom.plan(scenario, "red", ["no-ram"]).options:
        moved = scenario.then(option.order)
        rams = [course.outcome == "collision" for course in searoom.preview(moved, "blue").courses]
        assert option.scores["no-ram"] == -any(rams)
        assert sum(reply.shares["ram"] for reply in option.replies) == pytest.approx(sum(rams) / 6, abs=1e-6)
    assert not option.meets_goals


def test_plan(file):
    assert answer("plan", file, "red", "ram")["options"][0]["order"]["move"] == "fast ahead"


def test_measure_and_legal_orders(file):
    assert answer("measure", file, "red", "blue")["distance"] == 119
    assert len(searoom.legal_orders(searoom.load(file))) == 12


def test_draw(file, tmp_path):
    assert command("draw", file, "-o", "barges.svg").exit_code == 0
    assert "red collides with blue" in (tmp_path / "barges.svg").read_text()


def test_verify(file):
    done = command("verify", file, "--examples", 5)
    assert done.exit_code == 0, done.output
