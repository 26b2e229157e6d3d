"""Plans and threat maps for a CR90, on fresh tables of ten ships."""

import random
import tracemalloc

import searoom
from benchmarks.star_wars import fresh_ships, scenario_of
from benchmarks.timing import report, timed


def planning(depth, later):
    return lambda scenario: searoom.plan(scenario, "s0", (), depth, navigate="both", later=later)


WORK = {
    "Plan, one activation": planning(1, None),
    "Plan, two activations": planning(2, None),
    "Plan, two activations, navigating in both": planning(2, "both"),
    "Plan, three activations": planning(3, None),
    "Plan, three activations, navigating in all": planning(3, "both"),
    "Threat map of six ships": lambda scenario: searoom.threats(scenario, [f"s{i}" for i in range(6)], navigate="both"),
}


def main():
    rng = random.Random()
    for label, patch in (("Over the whole table", ()), ("Crowded into a 60 cm square", (600, 600))):
        print(label)
        for name, work in WORK.items():
            times = timed(work, [scenario_of(fresh_ships(rng, *patch)) for _ in range(6 if "three" in name else 20)])
            tracemalloc.start()
            work(scenario_of(fresh_ships(rng, *patch)))
            report(name, times, f"peak {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
            tracemalloc.stop()


if __name__ == "__main__":
    main()
