"""A step that is kept lets go of its drawings, and gets the same ones back."""

import gc

import pytest

import searoom
from searoom.rulesets.dystopian_wars.model.facts import RallyCheck
from searoom.rulesets.path_moves.path_results import PathResults
from searoom.scenarios.bundled import examples
from searoom.scenarios.shared_list import SharedList


def drawings(event):
    return list(event.explanation.track()), event.explanation.marks()


@pytest.mark.parametrize("name", ["ram-dispute", "three-inch-ram", "fire-as-she-bears", "commands"])
def test_a_kept_step_draws_what_a_fresh_ruling_draws(name):
    scenario = searoom.load(examples()[name])
    for step in scenario.steps:
        fresh = scenario.game.apply(step.before, step.order)[1]
        assert list(step.events) == list(fresh)
        assert [drawings(e) for e in step.events] == [drawings(e) for e in fresh]


def test_a_replay_does_not_keep_the_working_of_each_move():
    def workings():
        gc.collect()
        return sum(isinstance(thing, PathResults) for thing in gc.get_objects())

    before = workings()
    replay = searoom.run(searoom.load(examples()["three-inch-ram"]))
    assert replay.events and workings() <= before


@pytest.mark.parametrize("name", ["ram-dispute", "three-inch-ram", "fire-as-she-bears"])
def test_a_run_rules_on_each_order_once(name, monkeypatch):
    scenario = searoom.load(examples()[name])
    apply, ruled = scenario.game.apply, []
    monkeypatch.setattr(
        type(scenario.game), "apply", lambda _, table, order: ruled.append(order) or apply(table, order)
    )
    replay = searoom.run(scenario)
    assert all(event.explanation.text for event in replay.events)
    assert ruled == list(scenario.orders)
    # Only an order that asks about a distance, as a Rally does, is ruled on again for its close calls.
    ruled.clear()
    replay.to_dict()
    rallies = [step.order for step in replay.steps if any(isinstance(event.fact, RallyCheck) for event in step.events)]
    assert all(order in rallies for order in ruled)


@pytest.mark.parametrize("name", ["ram-dispute", "three-inch-ram", "fire-as-she-bears"])
def test_a_bot_explains_nothing_and_can_read_it_all_later(name, monkeypatch):
    whole = searoom.load(examples()[name])
    scenario = whole.before(1)
    with monkeypatch.context() as patch:
        patch.setattr(searoom.Event, "explanation", property(lambda event: pytest.fail(f"explained {event.fact}")))
        for order in whole.data["orders"]:
            scenario = searoom.apply(scenario, order).scenario
    assert searoom.run(scenario).to_dict() == searoom.run(whole).to_dict()


@pytest.mark.parametrize("count", [0, 1, 63, 64, 65, 200])
def test_a_shared_list_reads_as_a_tuple_does(count):
    items = tuple(range(count))
    shorter = SharedList().plus(items[:-1])
    shared = shorter.plus(items[-1:])
    assert (tuple(shared), tuple(shorter), shared[-70:]) == (items, items[:-1], items[-70:])
    assert [shared[i] for i in range(-count, count)] == [*items, *items]
