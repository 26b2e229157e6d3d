"""Whatever is written, the result is a ruling or a SearoomError. HYPOTHESIS_PROFILE=thorough runs far more."""

import copy
import datetime
import json
import math
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import searoom
from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core.units import INCHES, LONGEST, MM
from searoom.scenarios.analysis.odds import odds
from searoom.scenarios.bundled import examples
from searoom.scenarios.file.files import read_text, read_toml

MEASURED = """
game = "star-wars-armada"
tolerance = { position = 1, heading = 1, components = 1 }
figures = { joint_spacing = { value = 67, uncertainty = 1 }, dial_stands_out = 5 }
photo = { file = "x.jpg", corners = [[0, 900], [900, 900], [900, 0], [0, 0]], size = [90, 90], at = [9, 9] }
types = [{ name = "Tank", like = "Victory II", shields = { front = 4 }, base = [63, 102], speed = 1 }]
squadrons = [{ id = "s", type = "X-wing", touching = "a", near = [250, 300] }]
orders = [{ ship = "a", move = "R1" }]
[[ships]]
id = "a"
type = "Tank"
at = [300, 300]
tolerance = { position = 2 }
[[ships]]
id = "b"
type = "Tank"
heading = 0
near = [300, 480]
tape = [{ from = "centre", to = "left edge", distance = 300 }, { to = "a front left", distance = 70 }]
"""
FILES = [*sorted((Path(__file__).parents[1] / "cases").glob("*.toml")), *examples().values()]
TEXTS = [MEASURED, *(text for text in map(read_text, FILES) if text.count("[[orders]]") < 6)]
SEEDS = [read_toml(text) for text in TEXTS]


def slots(data):
    """Each container in the data, with each key of it."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def schema_keys():
    """Every key that a game's setup knows, so that those which no seed uses are tried too."""

    def known(node):
        fields = node.get("fields") if isinstance(node, dict) else None
        yield from fields if isinstance(fields, dict) else ()
        for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            yield from known(inner)

    games = [game_named(name) for name in GAMES]
    setups = [
        game.info.setup_spec.read({"game": game.info.name, **game.info.starter}, game.info.unit) for game in games
    ]
    return {key for setup in setups for key in known(type(setup).__pydantic_core_schema__)} | {
        figure.name for game in games for figure in game.info.parameters
    }


KEYS = sorted({key for seed in SEEDS for _, key in slots(seed) if isinstance(key, str)} | schema_keys())
BORROWED = [holder[key] for seed in SEEDS for holder, key in slots(seed)]
ODD = [0, -1, 1, 2, 0.001, 1e-9, 1e-300, 3900, 1e5, 1e300, 2**63, math.nan, math.inf, True, "", " ", "\0", "-", [], {}]
ODD += [datetime.date(2020, 1, 1), [0, 0], [[]], [{}], [0.001, 0.001], [3900, 3900], [[0, 0], [1, 0], [2, 1e-9]]]
values = st.sampled_from(ODD) | st.sampled_from(BORROWED) | st.floats(-50, 999) | st.text(max_size=6)


@st.composite
def mangled(draw):
    data = copy.deepcopy(draw(st.just(SEEDS[0]) | st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 3))):
        holder, key = draw(st.sampled_from(list(slots(data))))
        how, value = draw(st.sampled_from(["set", "add", "drop", "scale"])), copy.deepcopy(draw(values))
        if how == "drop":
            del holder[key]
        elif how == "scale" and type(holder[key]) in (int, float):
            holder[key] *= draw(st.sampled_from([0, -1, 1e-4, 0.9, 1.1, 100]))
        else:
            holder[draw(st.sampled_from(KEYS)) if how == "add" and isinstance(holder, dict) else key] = value
    return data


def use(load, given):
    """Everything that a user might do with a file that loads."""
    with suppress(searoom.SearoomError):
        scenario = load(given)
        results = [searoom.run(scenario), odds(scenario, 8)]
        pieces = list(scenario.table.pieces)
        for piece in pieces[:1]:
            with suppress(searoom.SearoomError):
                results.append(searoom.measure(scenario, piece, pieces[-1]))
            with suppress(searoom.SearoomError):
                assert math.isfinite(searoom.preview(scenario, piece).poses.sum())
        json.dumps([result.to_dict() for result in results], allow_nan=False)


pytestmark = pytest.mark.filterwarnings("error")


@given(mangled())
def test_mangled_data(data):
    use(searoom.from_dict, data)


@given(st.sampled_from(TEXTS), st.floats(0, 1), st.integers(0, 9), st.text("[]{}=.,\"'\\\n #-e09x\ufeff", max_size=4))
def test_mangled_text(text, where, cut, typed):
    i = int(where * len(text))
    use(searoom.loads, text[:i] + typed + text[i + cut :])


PIECES = [*"0123456789 .,-+/;\"'", "\u0663", "\u00b2", "\u00bd", "\u00b0", "\u2212", "9" * 400, "nan", "inf", "e", "0."]


def scribbles(*words):
    return st.lists(st.sampled_from([*PIECES, *words]), max_size=9).map("".join) | st.text(max_size=9)


@given(scribbles("mm", "cm", "in", "ft", "M"))
def test_any_text_is_a_sane_length_or_is_refused(text):
    with suppress(searoom.ScenarioError):
        assert abs(INCHES.read(text)) <= LONGEST


@given(st.integers(-99_999, 99_999), st.sampled_from([("mm", 1), (" CM ", 10), ('"', 25.4), (" Inches", 25.4)]))
def test_a_length_reads_as_written(hundredths, unit):
    assert MM.read(f"{hundredths / 100}{unit[0]}") == pytest.approx(hundredths / 100 * unit[1])


@pytest.mark.parametrize("game", GAMES)
@given(move=scribbles("F", "f", "L", "R", "r", "B", " F", " F2", " R1", " L20", " 0", "cm", "I"))
def test_any_move_is_ruled_on_or_refused(game, move):
    seed = next(seed for seed in SEEDS if seed["game"] == game and "move" in (seed.get("orders") or [{}])[0])
    use(searoom.from_dict, seed | {"orders": [seed["orders"][0] | {"move": move}]})
