"""A step that is kept lets go of its drawings, and gets the same ones back."""

import gc

import pytest

import searoom
from searoom.rulesets.path_moves.path_results import PathResults
from searoom.scenarios.bundled import examples


@pytest.mark.parametrize("name", ["ram-dispute", "three-inch-ram", "fire-as-she-bears", "commands"])
def test_a_kept_step_draws_what_a_fresh_ruling_draws(name):
    scenario = searoom.load(examples()[name])
    for step in scenario.steps:
        fresh = scenario.game.apply(step.before, step.order)[1]
        assert list(step.events) == list(fresh)
        assert [(list(e.track()), e.marks()) for e in step.events] == [(list(e.track()), e.marks()) for e in fresh]


def test_a_replay_does_not_keep_the_working_of_each_move():
    def voyages():
        gc.collect()
        return sum(isinstance(thing, PathResults) for thing in gc.get_objects())

    before = voyages()
    replay = searoom.run(searoom.load(examples()["three-inch-ram"]))
    assert replay.events and voyages() <= before
