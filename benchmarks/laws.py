"""Making random scenarios for property tests, and `searoom verify` as a whole process."""

import random
import subprocess
import sys
import time

from benchmarks.timing import children_cpu, load_text, timed
from searoom.rulesets import GAMES
from searoom.testing import scenarios, search

EXAMPLES = 100


def make_scenarios(given):
    game, examples, seed = given
    search(scenarios(game), laws=[], examples=examples, seed=seed)


def main():
    seed = random.randrange(10**6)
    print(f"Seed {seed}. {load_text()}")
    for game in GAMES:
        _, milliseconds = timed(make_scenarios, [(game, 5, seed), (game, EXAMPLES, seed + 1)])
        print(f"searoom.testing.scenarios({game!r}): {EXAMPLES / milliseconds * 1000:.0f} a second", flush=True)
    command = [sys.executable, "-m", "searoom", "verify", "--seed", str(seed)]
    start, before = time.perf_counter(), children_cpu()
    subprocess.run(command, check=True)
    used = children_cpu() - before
    print(f"searoom verify: {time.perf_counter() - start:.1f} s, and {used:.1f} s of CPU time on all cores")


if __name__ == "__main__":
    main()
