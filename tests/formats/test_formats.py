"""Files saved in each format, which every later release must open whole. Never edit one: add a folder for a new format.

Each expected figure is worked from the file and the rules.
"""

import tomllib
from pathlib import Path

import pytest

import searoom
from searoom.rulesets import GAMES
from searoom.rulesets.schema.setup import FORMAT, GROUPS
from searoom.scenarios.document import Document
from tests.command import searoom as command

HERE = Path(__file__).parent
SCENARIOS = [path for path in sorted(HERE.glob("*/*.toml")) if path.stem not in ("roster", "components")]


def result(name):
    return searoom.run(searoom.load(HERE / "1" / f"{name}.toml")).to_dict()


def fields(piece, *keys):
    return [pytest.approx(piece[key], abs=1e-6) if key == "at" else piece[key] for key in keys]


def test_the_current_format_has_a_file_of_each_game():
    assert {searoom.load(path).game.info.name for path in SCENARIOS if path.parent.name == str(FORMAT)} == set(GAMES)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_no_piece_order_or_figure_is_lost(path):
    written, found = tomllib.loads(path.read_text("utf-8")), searoom.run(searoom.load(path)).to_dict()
    assert found["title"] == written["title"]
    for group in GROUPS:
        assert list(found.get(group, ())) == [piece["id"] for piece in written.get(group, ())]
    assert {event["order"] for event in found["events"]} == set(range(1, len(written["orders"]) + 1))
    assert {found["figures"][name]["status"] for name in written["figures"]} == {"stated"}


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_viewer_saves_each_in_the_latest_format_with_the_same_rulings(path, tmp_path):
    Document.copy_of(path).save(saved := tmp_path / "saved.toml")
    assert tomllib.loads(saved.read_text("utf-8"))["format"] == FORMAT
    assert searoom.run(searoom.load(saved)).to_dict() == searoom.run(searoom.load(path)).to_dict()


def test_star_wars_with_its_components_and_roster():
    scenario, found = searoom.load(HERE / "1/star-wars.toml"), result("star-wars")
    ships = found["ships"]
    # Three joints of the components file's 67 mm; one card from before, and one from being overlapped.
    assert fields(ships["corvette"], "at", "speed", "damage") == [[600, 200 + 3 * 67], 3, 2]
    # The tape reaches its side and its stern. The debris takes its one rear shield and deals a card.
    assert fields(ships["barge"], "at", "damage") == [[278.5 + 43 / 2, 160 + 80 / 2 + 67], 2]
    assert ships["barge"]["shields"] == {"front": 2, "right": 1, "rear": 0, "left": 1}
    assert ships["warlord"]["shields"] == {"front": 1, "right": 3, "rear": 2, "left": 3}
    assert fields(found["squadrons"]["ties"], "at", "damage") == [[800, 450], 1]
    start = scenario.start
    assert (start.edition, start.seed, start.size) == ("1.5", 7, pytest.approx(1828.8 + 914.4j))
    assert [start.tolerance_of(start.pieces[name]).position for name in ("corvette", "warlord")] == [0.5, 2]
    assert start.pieces["reserve"].aside
    assert [grant.card for grant in start.pieces["barge"].granted] == ["Master Gunner II"]  # from the roster


def test_dystopian_wars():
    ships = result("dystopian-wars")["ships"]
    # The rule book's example: 8 hits between Mass 2 and Mass 3, and the target goes back an inch.
    assert fields(ships["defiant"], "at", "damage", "disorder") == [[10, 18], 4, 1]
    assert fields(ships["kutsov"], "at", "damage", "disorder") == [[9, 20], 2, 1]
    assert fields(ships["pugio-1"], "at", "damage", "disorder", "unit") == [[30, 11], 1, 1, "pugios"]
    assert fields(ships["constitution"], "at", "heading") == [[32, 26], 180]


def test_kings_of_war():
    found = result("kings-of-war")
    # One Heavy hit on the Elohi. On the other, 5 from before, a Heavy and a Light hit, and 2 recorded.
    assert fields(found["ships"]["elohi"], "at", "speed", "damage") == [[10, 18], "battle", 2]
    assert fields(found["ships"]["smasher"], "heading", "damage", "crippled") == [30, 5 + 2 + 1 + 2, True]
    assert fields(found["play"], "round", "wind") == [2, "south-west"]


def test_a_roster():
    shown = command("commander", "show", HERE / "1/roster.toml")
    assert shown.exit_code == 0
    assert all(words in shown.stdout for words in ("Sarah", "Independent Raider", "Master Gunner II", "1 XP"))
