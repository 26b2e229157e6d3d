"""Leaving out the pieces, shots and samples that are out of reach changes no verdict on any sample."""

import random

import numpy as np
import pytest
import shapely

import searoom
from searoom.geometry.collision.clearance import Layout
from searoom.rulesets.core.close_calls import sample_order
from searoom.rulesets.core.measuring_errors import MeasuringErrors
from searoom.rulesets.core.table import GivenOrder
from searoom.rulesets.dystopian_wars.analysis import sampled_shots
from searoom.rulesets.star_wars.shooting.shot_geometry import ShotGeometry
from tests.scenarios.crowds import GAMES, crowd

#: Errors this wide often bring into reach what is out of it as measured.
VAGUE = {"position": "15 mm", "heading": 4, "components": 2}


def spread_out(game, seed):
    """A crowd with its pieces up to twice as far apart."""
    data = crowd(game, seed) | {"tolerance": VAGUE}
    if game == "star-wars-armada":
        return searoom.from_dict(data)
    factor = random.Random(seed).uniform(1, 2)
    for piece in (*data["ships"], *data["obstacles"]):
        piece["at"] = [factor * along for along in piece["at"]]
    return searoom.from_dict(data | {"table": [60, 60]})


def few_samples(scenario):
    errors = MeasuringErrors(scenario.game.uncertain_sizes(scenario.start))
    return errors.samples(errors.evenly_spread(48))


def first_order(scenario):
    (step,) = scenario.steps
    return GivenOrder(step.before, step.order, tuple(event.fact for event in step.events))


def all_verdicts(scenario):
    """For the order and then for each shot of s0: the samples on which each verdict holds, if there are any."""
    game, table, samples = scenario.game, scenario.start, few_samples(scenario)
    found = [sample_order(game, first_order(scenario), samples).verdicts]
    for target in ("s1", "q1") if "q1" in table.pieces else ("s1",):
        found += game.shooting(table).sample_shots(table.pieces["s0"], table.pieces[target], samples)
    return [{fact: flags.tolist() for fact, flags in verdicts.items() if flags.any()} for verdicts in found]


def screen_nothing(patch):
    lines = ShotGeometry.lines
    patch.setattr(Layout, "largest_radii", property(lambda layout: np.full(len(layout), 1e6)))
    patch.setattr(ShotGeometry, "lines", lambda *given, screened=False: lines(*given))
    patch.setattr(sampled_shots, "_furthest_error", lambda _, samples: np.full(samples.count, 1e6))


@pytest.mark.parametrize("game", GAMES)
def test_screened_samples_have_the_verdicts_of_unscreened_ones(game, monkeypatch):
    scenarios = [spread_out(game, seed) for seed in range(40)]
    screened = list(map(all_verdicts, scenarios))
    screen_nothing(monkeypatch)
    for seed, scenario in enumerate(scenarios):
        assert screened[seed] == all_verdicts(scenario), seed
    only_by_error = [flags for found in screened for verdicts in found for flags in verdicts.values() if not flags[0]]
    assert len(only_by_error) > 40


@pytest.mark.parametrize("game", GAMES)
def test_a_piece_that_is_out_of_reach_is_so_on_every_sample(game):
    left_out = 0
    for seed in range(20):
        scenario, chance = spread_out(game, seed), random.Random(seed)
        pieces, samples = scenario.start.pieces, few_samples(scenario)
        layout = samples.layout({name: piece.outline for name, piece in pieces.items()})
        point = pieces["s0"].pose.at + complex(chance.uniform(-99, 99), chance.uniform(-99, 99))
        sizes = scenario.game.uncertain_sizes(scenario.start)
        tables = [sizes.table_on(samples.only(np.array([index]))) for index in range(0, samples.count, 6)]
        for i, name in enumerate(pieces):
            shapes = [table.pieces[name].outline.drawn_at(table.pieces[name].pose) for table in tables]
            nearest = shapely.distance(shapes, shapely.Point(point.real, point.imag)).min()
            near = layout.in_reach(np.array([point]), nearest)
            assert near[i], (seed, name)
            left_out += not near.all()
    assert left_out > 20


def test_a_reaction_that_is_just_out_of_range_of_a_bow_is_still_sampled():
    # The bow ends at y = 16, and the enemy's broadside, which reaches 20 in, is at y = 36.02.
    card = {"type": "Elohi", "size": [1, 4], "movement": 4, "speed": "steady", "broadside": {"heavy": 1}}
    enemy = card | {"id": "b", "side": "b", "at": [10, 36.52], "heading": 90}
    keys = {"game": "kings-of-war-armada", "table": [60, 60], "figures": {"placeholder_cards": "used"}}
    keys["ships"] = [card | {"id": "a", "side": "a", "at": [10, 10]}, enemy]
    moved = searoom.run(searoom.from_dict(keys | {"orders": [{"ship": "a", "move": "F"}]})).events[0]
    assert moved.close_call and moved.doubt.instead.kind == "reaction"
