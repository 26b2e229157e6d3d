"""Whole Dystopian Wars moves against the oracle: layers, a slide, and carrying on past what a move ends on."""

import cmath
import math
from collections import Counter
from itertools import pairwise
from random import Random

import searoom
from searoom.geometry.pose import Pose
from searoom.scenarios.file.loader import from_data
from tests.oracle import exact, reach

LAYERS = ("Surface", "Airborne", "Underwater")
INCH, CLOSE = 25.4, 1e-5


def crowded_table(rng):
    def model(name, x, y):
        place = {"at": [x, y], "heading": rng.uniform(0, 360), "layer": rng.choice(LAYERS)}
        return {"id": name, "type": "Chevalier", "side": name, "length": rng.uniform(2, 4), "beam": 0.8, **place}

    while True:
        mover = model("mover", 24, 24) | {"heading": rng.uniform(-20, 20), "lateral_engines": 3}
        ships = [mover, *(model(f"other{i}", rng.uniform(19, 29), rng.uniform(23, 35)) for i in range(5))]
        rock = {"id": "rock", "type": "rock", "at": [rng.uniform(19, 29), rng.uniform(32, 39)], "diameter": 4}
        try:
            return from_data({"game": "dystopian-wars", "edition": "4.01", "ships": ships, "obstacles": [rock]})
        except searoom.ScenarioError:
            continue


def stops(mover, other):
    """Rule Book 4.00, pages 42, 78 and 79."""
    return mover.layer != "Airborne" if other.id == "rock" else mover.layer == other.layer == "Surface"


def trial(rng):
    """Give how the move ended."""
    start = crowded_table(rng)
    mover, *others = start.table.pieces.values()
    side, slide, bearing, run = rng.choice("LR"), rng.randint(1, 3), rng.randint(45, 135), rng.randint(2, 9)
    ruled = searoom.apply(start, {"ship": "mover", "move": f"S{side}{slide}@{bearing} F{run}"})
    facts = {event.kind: event.fact for event in ruled.events}
    ahead = cmath.rect(1, math.radians(90 - mover.pose.heading))
    sideways = cmath.rect(slide * INCH, math.radians(bearing) * (1 if side == "L" else -1)) * ahead
    bodies = {other.id: exact.standing(other.outline, other.pose) for other in others}

    def hull(at):
        return exact.standing(mover.outline, Pose(at, mover.pose.heading))

    at, struck = mover.pose.at, None
    for shift in (sideways, run * INCH * ahead):
        motion = reach.Motion(exact.point(shift))
        met = [(reach.first_meeting(hull(at), bodies[o.id], motion), o.id) for o in others if stops(mover, o)]
        share, name = min(met, default=(math.inf, None))
        at += shift * min(share, 1)
        if share <= 1:
            struck = name
            break
    assert abs(facts["moved"].end.at - at) < CLOSE
    assert getattr(facts.get("collision"), "other", None) == struck

    def gap_to_models(at):
        return min(exact.gap(hull(at), body) for name, body in bodies.items() if name != "rock")

    assert ("carried-on" in facts) == (gap_to_models(at) < -CLOSE)
    if "carried-on" not in facts:
        return "collision" if struck else "clear"
    end = facts["carried-on"].end.at
    assert abs(end - at - abs(end - at) * ahead) < CLOSE
    assert abs(gap_to_models(end)) < CLOSE
    assert all(gap_to_models(at + (end - at) * (a + b) / 40) < 0 for a, b in pairwise(range(21)))
    aground = mover.layer != "Airborne" and exact.gap(hull(end), bodies["rock"]) < -CLOSE
    assert ("on-terrain" in facts) == aground
    return "aground" if aground else "carried on"


def test_moves_through_layers_agree_with_the_oracle():
    endings = Counter(trial(Random(seed)) for seed in range(90))
    assert min(endings[ending] for ending in ("clear", "collision", "carried on", "aground")) >= 1
