"""Every law, on a seeded share of each game's scenarios. HYPOTHESIS_PROFILE=thorough tries far more."""

import pytest
from hypothesis import settings

from rulesets import GAMES
from searoom.testing import scenarios, search


@pytest.mark.parametrize("game", GAMES)
def test_every_law_holds(game):
    found = search(scenarios(game), examples=settings().max_examples // 3)
    assert not found, found.text
