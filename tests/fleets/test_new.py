"""`searoom new`, and the deployment that it writes, checked with plain Shapely."""

import tomllib
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import searoom
from searoom.commands.cli import build
from searoom.rulesets import GAMES
from searoom.rulesets.star_wars.fleets.fleet_list import read_lists
from searoom.rulesets.star_wars.game import GAME
from searoom.rulesets.star_wars.model.cards import data
from searoom.scenarios.file.starter import draft_text
from tests.command import searoom as command

REBELS = Path(__file__).with_name("lists") / "kingston.txt"
EMPIRE = "Name: Blockade\nFaction: Imperial\nSSD Command Prototype (220)\n• Admiral Piett (22)\nMystery Barge (9)\n"
DISTANCE_2, DISTANCE_3 = 124.5, 185
FEET = 304.8


def scenario_text(*lists, table=None, whole_game=False):
    return draft_text(GAME, GAME.read_fleet_lists([("list", text) for text in lists], table, whole_game), table=table)


@pytest.mark.parametrize("game", GAMES)
def test_a_new_scenario_runs(game, tmp_path):
    file = tmp_path / "first.toml"
    assert command("new", file, "--game", game, "--title", 'The "first"', "--table", "4ft", "100 cm").exit_code == 0
    replay = searoom.run(searoom.load(file))
    assert (replay.scenario.game.info.name, replay.scenario.title) == (game, 'The "first"')
    assert replay.table.size == pytest.approx(4 * FEET + 1000j)
    assert len(replay.to_dict()["ships"]) == 2
    assert "moved" in [event.kind for event in replay.events]


def test_a_file_and_a_pasted_list(tmp_path):
    file = tmp_path / "battle.toml"
    result = CliRunner().invoke(build(), ["new", str(file), str(REBELS), "-", "--whole-game"], input=EMPIRE.encode())
    assert "NOT USED: line 5, 'Mystery Barge (9)'" in result.stdout
    assert "# NOT USED: line 5, 'Mystery Barge (9)'" in file.read_text("utf-8")
    table = searoom.load(file).start
    assert list(table.pieces) == [
        *("frigate", "cr90", "providence", "ssd", "luke-skywalker"),
        *("x-wing-1", "x-wing-2", "x-wing-3", "yt-2400-1", "yt-2400-2", "a-wing"),
    ]
    assert "Luke Skywalker" in " ".join(table.notes)
    assert (table.whole_game, table.first) == (True, "empire")


@pytest.mark.parametrize(("whole_game", "kind"), [(False, "moved"), (True, "dials")])
def test_what_is_commented_out_works_when_switched_on(whole_game, kind):
    text = scenario_text(*[REBELS.read_text("utf-8")] * 2, whole_game=whole_game)
    for start in ("[[", "id =", "type =", "shape =", "at =", "ship =", "move =", "dials =", "objective ="):
        text = text.replace(f"# {start}", start)
    replay = searoom.run(searoom.loads(text))
    assert (replay.events[0].kind, replay.table.objective) == (kind, "Opening Salvo")
    assert {piece.side for piece in replay.table.pieces.values()} == {"rebel-1", "rebel-2", ""}


def test_an_existing_file_is_replaced_only_when_asked(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("precious")
    result = command("new", file)
    assert (result.exit_code, file.read_text()) == (2, "precious")
    assert "--force" in result.stderr
    assert command("new", file, "--force").exit_code == 0
    assert tomllib.loads(file.read_text())["format"] == 2


def test_a_list_given_where_the_scenario_belongs_is_never_replaced(tmp_path):
    file = tmp_path / "rebels.txt"
    file.write_text("CR90 A")
    assert (command("new", file, REBELS, "--force").exit_code, file.read_text()) == (2, "CR90 A")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.txt"], "nowhere.txt: cannot read it"),
        ([REBELS] * 3, "one or two fleet lists"),
        ([REBELS, "--whole-game"], "needs two fleet lists"),
        ([REBELS, "--table", "6", "3"], "A bare number is in millimetres"),
        ([REBELS, "--table", "6ft", "1ft"], "too shallow"),
        ([REBELS, "--game", "dystopian"], "no Dystopian Wars unit was found"),
        (["--game", "chess"], "unknown game"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(arguments, message, tmp_path):
    result = command("new", tmp_path / "new.toml", *arguments)
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert message in result.stderr


def plastic(piece):
    """Its base, and the base with each dial. The dials are drawn a little large."""
    x, y = piece.pose.at.real, piece.pose.at.imag
    if piece.group == "squadrons":
        return (shapely.Point(x, y).buffer(17.2),) * 2
    half = piece.card.base / 2
    base = shapely.box(x - half.real, y - half.imag, x + half.real, y + half.imag)
    # A huge ship's side dials are at the middle of each of its two large bases.
    sides = {half.imag - 64.5, 64.5 - half.imag} if piece.card.size == "huge" else {0}
    dials = [(0, way * (half.imag - 5)) for way in (1, -1)] + [
        (way * (half.real - 5), dy) for way in (1, -1) for dy in sides
    ]
    return base, shapely.union_all([base, *(shapely.Point(x + dx, y + dy).buffer(12.6) for dx, dy in dials)])


fleets = st.builds(
    lambda ships, squadrons: "".join(f"1 {s['name']} ({s['faction']})\n" for s in ships) + f"{squadrons} X-wings",
    st.lists(st.sampled_from(data("ships")), min_size=1, max_size=9),
    st.integers(0, 16),
)


@settings(max_examples=25)
@given(fleets, fleets, st.sampled_from([3, 6]))
def test_deployment_is_legal(near, far, feet):
    width, depth = feet * FEET, 3 * FEET
    lists = read_lists(near) + read_lists(far)
    table = searoom.loads(scenario_text(near, far, table=complex(width, depth))).start
    pieces = list(table.pieces.values())
    assert len(pieces) == sum(fleet.count("ships") + fleet.count("squadrons") for fleet in lists)
    shapes = {piece.id: plastic(piece) for piece in pieces}
    assert not any(a[1].intersects(b[1]) for a, b in combinations(shapes.values(), 2))
    for piece in pieces:
        base, whole = shapes[piece.id]
        left, _, right, _ = whole.bounds
        assert max(0, width / 2 - 2 * FEET) <= left < right <= min(width, width / 2 + 2 * FEET)
        edge, heading = (0, 0) if piece.side == pieces[0].side else (depth, 180)
        assert piece.pose.heading == heading
        assert -1e-6 <= base.bounds[1] < base.bounds[3] <= depth + 1e-6
        if piece.group == "squadrons":
            friends = [shapes[ship.id][0] for ship in table.ships_of(piece.side)]
            assert any(friend.buffer(DISTANCE_2).contains(base) for friend in friends)
            continue
        assert 1 <= piece.speed <= len(piece.card.speed_chart)
        if piece.card.size == "huge":
            assert min(abs(y - edge) for y in base.bounds[1::2]) < 1e-6
        else:
            assert max(abs(y - edge) for y in whole.bounds[1::2]) <= DISTANCE_3


def test_ships_that_have_no_room_are_refused():
    with pytest.raises(searoom.ScenarioError, match="do not fit"):
        scenario_text("ISD II\n" * 15)


def test_each_whole_game_has_its_own_dice():
    fleets = "CR90 A\nvs\nISD II"
    assert len({searoom.loads(scenario_text(fleets, whole_game=True)).data["seed"] for _ in range(4)}) > 1


def test_squadrons_that_have_no_room_are_refused():
    with pytest.raises(searoom.ScenarioError, match=r"room for \d+ squadrons"):
        scenario_text("CR90 A\n60 X-wings")
