"""Changing what a call returned, or what it was given, cannot change a later result."""

import copy
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
import pytest

import searoom
from searoom.scenarios.bundled import example

ONE_OF_EACH_GAME = ["ram-dispute", "three-inch-ram", "fire-as-she-bears"]


def first_ships(scenario):
    return [piece.id for piece in scenario.table.pieces.values() if piece.group == "ships"][:2]


CALLS = {
    "run": lambda s: searoom.run(s).to_dict(),
    "data": lambda s: dict(s.data),
    "legal_orders": lambda s: searoom.legal_orders(s.before(1)),
    "apply": lambda s: searoom.apply(s.before(1), s.data["orders"][0]).to_dict(),
    "preview": lambda s: searoom.preview(s.before(1), first_ships(s)[0]).to_dict(),
    "measure": lambda s: searoom.measure(s, *first_ships(s)).to_dict(),
    "odds": lambda s: searoom.odds(s, 100).to_dict(),
    "clearances": lambda s: searoom.clearances(s, first_ships(s)[0], [[10, 10, 0]]),
}


def spoil(value):
    """Empty every list and dict inside a value, and overwrite every array, where they allow it."""
    if isinstance(value, np.ndarray):
        with suppress(ValueError):
            value[...] = 7
    elif isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            spoil(inner)
        if isinstance(value, dict | list):
            value.clear()


def check_isolated(call, name):
    scenario = searoom.load(example(name))
    result = call(scenario)
    expected = copy.deepcopy(result)
    spoil(result)
    np.testing.assert_equal(call(scenario), expected)
    np.testing.assert_equal(call(searoom.load(example(name))), expected)


@pytest.mark.parametrize("name", ONE_OF_EACH_GAME)
@pytest.mark.parametrize("call", CALLS)
def test_changing_a_result_changes_no_later_one(call, name):
    check_isolated(CALLS[call], name)


def test_changing_the_columns_of_shots_changes_no_later_ones():
    check_isolated(searoom.shots, "ram-dispute")


@pytest.mark.parametrize("name", ONE_OF_EACH_GAME)
def test_a_scenario_keeps_its_own_copy_of_what_it_was_given(name):
    expected = dict(searoom.load(example(name)).data)
    data, last = copy.deepcopy((expected | {"orders": expected["orders"][:-1]}, expected["orders"][-1]))
    scenario = searoom.from_dict(data).then(last)
    spoil([data, last])
    assert dict(scenario.data) == expected
