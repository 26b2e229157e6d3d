"""Odds, and the loader that the viewer calls on every edit."""

import math
import random
import tracemalloc
from pathlib import Path

from benchmarks.timing import report, timed
from searoom.scenarios.analysis.odds import odds
from searoom.scenarios.bundled import examples
from searoom.scenarios.file.loader import from_data, load

CASES = Path(__file__).parents[1] / "tests" / "cases"


def fleet(ships, squadrons, gap=30):
    grid = [[100 + (58 + gap) * (i % 20), 100 + 260 * (i // 20)] for i in range(ships)]
    return {
        "game": "star-wars-armada",
        "table": [20_000, 40_000],
        "ships": [{"id": f"s{i}", "type": "CR90 A", "at": at, "speed": 2} for i, at in enumerate(grid)],
        "squadrons": [
            {"id": f"q{i}", "type": "X-wing", "at": [3000 + 50 * (i % 30), 100 + 50 * (i // 30)]}
            for i in range(squadrons)
        ],
        "orders": [{"ship": "s0", "move": "0 R1"}],
    }


def taped(distance):
    rows = [("front left", "s0 front right"), ("rear left", "s0 rear right"), ("front left", "s0 rear right")]
    tape = [{"from": own, "to": to, "distance": d} for (own, to), d in zip(rows, [distance, 100, 123], strict=True)]
    data = fleet(1, 0)
    data["ships"].append({"id": "b", "type": "CR90 A", "speed": 1, "tape": tape, "near": [243, 100]})
    return data


# These two are in format 1, which fills in a Kings of War card with placeholder figures.
def forty_moves(seed):
    """Forty sailing ships on a grid, with random headings, each of which makes one move."""
    rng = random.Random(seed)
    spots = rng.sample([[9.75 + 6.5 * x, 9.75 + 6.5 * y] for x in range(8) for y in range(8)], 40)
    ships = [
        {"id": f"s{i}", "side": "ab"[i % 2], "type": "Elohi", "at": at, "heading": rng.randrange(360)}
        for i, at in enumerate(spots)
    ]
    orders = [{"ship": ship["id"], "move": "F R30 F"} for ship in ships]
    return {"format": 1, "game": "kings-of-war-armada", "table": [65, 65], "ships": ships, "orders": orders}


def past_an_island(seed):
    """A ship fires as it passes an island whose ragged coast has 500 corners."""
    rng = random.Random(seed)
    coast = [(3 + rng.uniform(0, 0.4), math.tau * i / 500) for i in range(500)]
    outline = [[radius * math.cos(angle), radius * math.sin(angle)] for radius, angle in coast]
    return {
        "format": 1,
        "game": "kings-of-war-armada",
        "ships": [
            {"id": "a", "side": "x", "type": "Elohi", "at": [15, 10]},
            {"id": "b", "side": "y", "type": "Elohi", "at": [28, 19]},
        ],
        "obstacles": [{"id": "i", "type": "island", "at": [21, 15], "outline": outline}],
        "orders": [{"ship": "a", "move": "F F R30", "fire_best": True}],
    }


def large_files():
    """Time the odds with their default number of samples."""
    for name, build in {"forty moves": forty_moves, "past a ragged island": past_an_island}.items():
        times = timed(odds, [from_data(build(seed)) for seed in range(5)])
        tracemalloc.start()
        odds(from_data(build(5)))
        report(f"odds: {name}", times, f"peak {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
        tracemalloc.stop()


def main():
    def with_events(scenario):
        return odds(scenario, 10_000).to_dict()

    names = ("move-by-a-millimetre", "ram-exactly-three", "bears-in-passing", "bears-reaction")
    for name, path in {**{name: CASES / f"{name}.toml" for name in names}, **examples()}.items():
        scenarios = [load(path) for _ in range(7)]
        if len(scenarios[0].orders) <= 4:
            report(f"odds, 10,000 samples: {name}", timed(with_events, scenarios))
    for name, data in {"16 ships, 30 squadrons": fleet(16, 30), "16 ships touching": fleet(16, 0, 0)}.items():
        report(f"odds, 10,000 samples: {name}", timed(with_events, [from_data(data) for _ in range(5)]))
    large_files()
    for ships, squadrons in ((2, 0), (16, 30), (160, 300), (1600, 2000)):
        report(f"load {ships} ships, {squadrons} squadrons", timed(from_data, [fleet(ships, squadrons)] * 7))
    report("load a ship placed by tape", timed(from_data, [taped(100 + i / 10) for i in range(7)]))


if __name__ == "__main__":
    main()
