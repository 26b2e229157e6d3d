"""Visibility on many samples at once agrees with ruling on each sample's own table."""

import random

import numpy as np
import pytest

import searoom
from searoom.rulesets.core.measuring_errors import MeasuringErrors
from searoom.rulesets.dystopian_wars.model.facts import SightRuled
from searoom.rulesets.dystopian_wars.shooting.sight import SightLines

BAY = [[-1, -1], [1, -1], [1, 1], [0, 0], [-1, 1]]


def screened(seed):
    """A ship looks north at another, past three more, an island and Fog, all near the lines between them."""
    chance = random.Random(seed)

    def at(y):
        return {"at": [20 + chance.uniform(-3, 3), y], "heading": chance.randrange(360)}

    kinds = [chance.choice(["Gladius", "Columbia", "Pugio", "Chevalier"]) for _ in range(5)]
    ships = [{"id": f"s{i}", "side": "ab"[i % 2], "type": kind, **at(4 + 7 * i)} for i, kind in enumerate(kinds)]
    island = {"id": "island", "type": "island", **({"outline": BAY} if seed % 2 else {"diameter": 2}), **at(38)}
    fog = {"id": "fog", "type": "fog", "diameter": 2, **at(15)}
    ships[4] |= at(44)
    data = {"game": "dystopian-wars", "edition": "4.00", "ships": ships, "obstacles": [island, fog]}
    return searoom.from_dict(data | {"seed": seed, "tolerance": {"position": "6 mm", "heading": 3}})


@pytest.mark.parametrize("target", ["s2", "s4", "island", "fog"])
def test_each_sample_sees_what_its_own_table_does(target):
    changed = 0
    for seed in range(12):
        scenario = screened(seed)
        game, table = scenario.game, scenario.start
        errors = MeasuringErrors(sizes := game.uncertain_sizes(table))
        samples = errors.samples(errors.draw(40, exactly=True)[0])
        by_arc = game.shooting(table).sample_shots(table.pieces["s0"], table.pieces[target], samples)
        sights = [
            (fact, flags) for verdicts in by_arc for fact, flags in verdicts.items() if isinstance(fact, SightRuled)
        ]
        for index in range(1, 9):
            own = sizes.table_on(samples.only(np.array([index])))
            found = {sight for sight, flags in sights if flags[index]}
            assert found == {SightLines(own, own.pieces["s0"], own.pieces[target]).sight}, (seed, index)
            changed += found != {sight for sight, flags in sights if flags[0]}
    assert changed >= 3
