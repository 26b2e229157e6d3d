"""Check geometry against the oracle until enough near-degenerate overlap cases have passed: python -m tests.oracle"""

import argparse
import sys
import time
from collections import Counter
from itertools import count
from random import Random

from rich.console import Console
from rich.progress import Progress

from tests.oracle.trials import ROUND


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.oracle", description=__doc__)
    parser.add_argument("--cases", type=int, default=1_000_000, help="near-degenerate overlap cases (%(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    tally, failures, near = Counter(), 0, 0
    with Progress(console=Console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Near-degenerate cases", total=given.cases)
        for number in count():
            if near >= given.cases or failures >= 20:
                break
            for trial, batches in ROUND.items():
                for batch in range(batches):
                    seed = f"{given.seed}/{number}/{batch}"
                    try:
                        tally += trial(Random(seed))
                    except AssertionError as error:
                        failures += 1
                        print(f"{trial.__name__}(Random({seed!r})) failed: {error}")
            near = sum(cases for kind, cases in tally.items() if kind.startswith("overlap: near"))
            progress.update(bar, completed=near)
    for kind, cases in sorted(tally.items()):
        print(f"{cases:>12,}  {kind}")
    print(f"{tally.total():>12,}  in all, with {failures} disagreements, in {time.process_time():.0f} s of CPU")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
