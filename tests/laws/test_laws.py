"""Every law, on a seeded share of each game's scenarios. HYPOTHESIS_PROFILE=thorough tries far more."""

from copy import replace
from pathlib import Path

import pytest
from hypothesis import settings

import searoom
from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core.traits import Traits
from searoom.scenarios.bundled import example
from searoom.testing import check, scenarios, search


@pytest.mark.parametrize("game", GAMES)
def test_every_law_holds(game):
    found = search(scenarios(game), examples=settings().max_examples // 3)
    assert not found, found.text


def test_a_margin_holds_where_an_obstacle_comes_out_from_under_a_base():
    assert not check(searoom.load(Path(__file__).with_name("tables") / "obstacle-under-a-base.toml"))


@pytest.mark.parametrize("name", ["star-wars", "dystopian-wars", "kings-of-war"])
def test_they_hold_on_files_with_dice_turns_and_cards(name):
    assert not check(searoom.load(Path(__file__).parents[1] / "formats/1" / f"{name}.toml"))


def test_a_game_that_states_no_traits_keeps_the_laws(monkeypatch):
    rules = game_named("dystopian-wars")
    monkeypatch.setattr(rules, "info", replace(rules.info, traits=Traits()))
    found = search(scenarios(searoom.load(example("three-inch-ram"))), examples=6)
    assert not found, found.text
