"""Odds, and the loader that the viewer calls on every edit."""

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
    for ships, squadrons in ((2, 0), (16, 30), (160, 300), (1600, 2000)):
        report(f"load {ships} ships, {squadrons} squadrons", timed(from_data, [fleet(ships, squadrons)] * 7))
    report("load a ship placed by tape", timed(from_data, [taped(100 + i / 10) for i in range(7)]))


if __name__ == "__main__":
    main()
