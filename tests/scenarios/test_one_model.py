"""Close calls and odds agree, and each sample is ruled as the table that it stands for would be."""

from collections import Counter
from copy import replace

import numpy as np
import pytest

import searoom
from searoom.rulesets.core.close_calls import sample_order
from searoom.rulesets.core.measuring_errors import MeasuringErrors
from searoom.rulesets.core.table import GivenOrder
from tests.scenarios.crowds import GAMES, crowd
from tests.scenarios.duel import ship

TABLES = 100
SHOTS = ("shot", "obstructed", "cannot-fire", "too-far", "no-room")
MOVES = ("overlap", "collision", "off-table", "obstacle", "reaction", "ram-check", "displaced")


@pytest.mark.parametrize("game", GAMES)
def test_close_calls_are_the_rulings_that_the_odds_doubt(game):
    flagged = misjudged = 0
    for seed in range(TABLES):
        scenario = searoom.from_dict(crowd(game, seed))
        events, found = searoom.run(scenario).events, searoom.odds(scenario, 1000)
        as_measured = next(outcome.chance for outcome in found.outcomes if outcome.as_written)
        is_close = any(event.close_call for event in events)
        flagged += is_close
        misjudged += as_measured > 0.995 if is_close else as_measured < 0.92
    assert misjudged <= TABLES / 100
    assert TABLES / 20 < flagged < TABLES * 0.7


def test_a_reading_that_is_not_named_changes_no_kings_of_war_ruling():
    unnamed = Counter()
    for seed in range(40):
        (step,) = searoom.from_dict(crowd(GAMES[1], seed)).steps
        named = {name for event in step.events for name in event.explanation.assumed}
        for name in {"turn_timing", "contact"} - named:
            unnamed[name] += 1
            assert not step.events[0].checks.turns_on(name), (seed, name)
    assert min(unnamed["turn_timing"], unnamed["contact"]) > 3


def holding(verdicts, index):
    return {fact for fact, flags in verdicts.items() if flags[index]}


def of_kinds(facts, *kinds):
    return {fact for fact in facts if fact.kind in kinds}


@pytest.mark.parametrize("game", GAMES)
def test_each_sample_is_ruled_as_a_table_with_its_poses_and_sizes(game):
    """The samples stretch and swing one set of shapes in arrays. Each table here has shapes built to its own sizes."""
    changed = 0
    for seed in range(30):
        scenario = searoom.from_dict(crowd(game, seed) | {"tolerance": {"position": "4 mm", "components": 2}})
        rules, (step,) = scenario.game, scenario.steps
        errors = MeasuringErrors(sizes := rules.uncertain_sizes(scenario.start))
        given = GivenOrder(step.before, step.order, tuple(event.fact for event in step.events))
        sampled = sample_order(rules, given, samples := errors.samples(errors.draw(6, exactly=True)[0]))
        for index in range(1, samples.count):
            table, found = sizes.table_on(samples.only(np.array([index]))), holding(sampled.verdicts, index)
            changed += found != holding(sampled.verdicts, 0)
            alone = MeasuringErrors(rules.uncertain_sizes(table))
            own = sample_order(rules, replace(given, table=table), alone.samples(alone.draw(1)[0])).verdicts
            assert of_kinds(found, *SHOTS) == of_kinds(holding(own, 0), *SHOTS), (seed, index)
            if rules.ordered_move(table, step.order):
                after, events = rules.apply(table, step.order)
                ruled = [event.fact for event in events]
                assert sampled.after.poses["s0"].at[index] == pytest.approx(after.pieces["s0"].pose.at)
                assert of_kinds(found, *MOVES) == of_kinds(ruled, *MOVES), (seed, index)
                hairlines = {fact for fact in (*ruled, *given.facts) if fact.decides_nothing}
                assert of_kinds(found, "bears") ^ of_kinds(ruled, "bears") <= hairlines, (seed, index)
    assert changed > 5


@pytest.mark.parametrize("kind", ["CR90 A", "ISD II", "Star Dreadnought Command Prototype"])
def test_sampled_arc_lines_give_the_shots_of_a_token_printed_that_way(kind):
    agreed = changed = total = 0
    for turn in range(0, 360, 24):
        ships = [ship("a", (600, 450), type=kind, speed=1), ship("b", (850, 480), type="Victory I", heading=3 * turn)]
        ships[0]["heading"] = turn
        scenario = searoom.from_dict({"game": GAMES[0], "ships": ships, "tolerance": {"components": 2}})
        rules, table = scenario.game, scenario.start
        errors = MeasuringErrors(sizes := rules.uncertain_sizes(table))
        samples = errors.samples(errors.draw(5, exactly=True)[0])
        sampled = rules.shooting(table).sample_shots(*table.pieces.values(), samples)
        for index in range(1, samples.count):
            shots = rules.measure(sizes.table_on(samples.only(np.array([index]))), "a", "b").shots
            for shot, verdicts in zip(shots, sampled, strict=True):
                (found,) = holding(verdicts, index)
                agreed += found.band == (shot.range if shot.allowed else None)
                changed += {found} != holding(verdicts, 0)
                total += 1
    assert changed >= 5 and agreed == total
