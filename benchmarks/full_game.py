"""A whole game of Star Wars: Armada. Run as `python -m benchmarks.full_game`."""

import subprocess
import sys

import searoom
from benchmarks.timing import WALL, report, timed
from searoom.scenarios.bundled import example

TARGET = 300


def main():
    path = example("full-game")
    first = timed(searoom.run, [searoom.load(path)])
    report("full-game: first replay in a process", first)
    report("full-game: load", timed(searoom.load, [path] * 9))
    times = timed(searoom.run, [searoom.load(path) for _ in range(9)])
    scenario = searoom.load(path)
    report(f"full-game: replay of {len(scenario.orders)} orders", times, f"target {TARGET} ms")
    tables = [step.before for step in scenario.steps]
    report("full-game: legal orders at each step", timed(scenario.game.legal_orders, tables))
    command = [sys.executable, "-m", "searoom", "run", str(path)]
    report(
        "searoom run full-game",
        timed(lambda _: subprocess.run(command, check=True, capture_output=True), range(3), WALL),
    )
    return min(times) < TARGET


if __name__ == "__main__":
    sys.exit(not main())
