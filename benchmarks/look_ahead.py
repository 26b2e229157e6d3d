"""Plans and threat maps, on fresh tables. Times are of the processor."""

import random
import time
import tracemalloc

import searoom
from benchmarks.opponent import FLEETS
from benchmarks.star_wars import fresh_ships, scenario_of
from benchmarks.timing import report

#: About 400 points a side: each ship with its upgrades, and the squadrons.
LISTS = {
    "rebel": (
        {
            "MC80 Assault Cruiser": ["Admiral Ackbar", "Engine Techs"],
            "Assault Frigate Mark II B": ["Gunnery Team"],
            "Nebulon-B Escort": [],
            "CR90 Corvette A": [],
        },
        ["X-wing"] * 3 + ["Y-wing"] * 2,
    ),
    "empire": (
        {
            "Imperial II": ["Gunnery Team"],
            "Gladiator I": ["Demolisher", "Engine Techs"],
            "Victory I": [],
            "Raider I": [],
        },
        ["TIE Fighter"] * 4 + ["TIE Bomber"] * 4,
    ),
}


def engaged(rng, fleets):
    """Two lines of ships, 30 to 50 cm apart, all with navigate tokens and yet to act."""
    ships, squadrons = [], []
    for (side, (upgrades, types)), y, heading in zip(fleets.items(), (260, 660), (0, 180), strict=True):
        for i, (name, cards) in enumerate(rng.sample(sorted(upgrades.items()), len(upgrades))):
            at = [900 + 230 * (i - len(upgrades) / 2) + rng.uniform(-30, 30), y + rng.uniform(-50, 50)]
            entry = {"id": f"{side}-{i}", "type": name, "side": side, "at": at, "speed": 2, "upgrades": cards}
            ships.append(entry | {"heading": heading + rng.uniform(-25, 25), "tokens": ["navigate"]})
        for i, name in enumerate(types):
            at = [500 + 90 * i, 440 if side == "rebel" else 480]
            squadrons.append({"id": f"{side}-squadron-{i}", "type": name, "side": side, "at": at})
    return searoom.from_dict({"game": "star-wars-armada", "ships": ships, "squadrons": squadrons})


def duel(rng):
    return engaged(rng, {side: ({rng.choice(names): []}, []) for side, names in FLEETS.items()})


def planning(depth, later):
    return lambda scenario: searoom.plan(scenario, "s0", (), depth, navigate="both", later=later, still=True)


def against_replies(navigate):
    return lambda scenario: searoom.plan(scenario, f"rebel-{len(scenario.data['ships']) // 4}", navigate=navigate)


STILL = {
    "Plan, one activation": planning(1, None),
    "Plan, two activations": planning(2, None),
    "Plan, two activations, navigating in both": planning(2, "both"),
    "Plan, three activations": planning(3, None),
    "Plan, three activations, navigating in all": planning(3, "both"),
    "Threat map of six ships": lambda scenario: searoom.threats(scenario, [f"s{i}" for i in range(6)], navigate="both"),
}


def measure(name, work, make, count):
    times, cut_short = [], 0
    for scenario in [make() for _ in range(count)]:
        start = time.process_time()
        found = work(scenario)
        times.append((time.process_time() - start) * 1000)
        cut_short += not getattr(found, "exhaustive", True)
    tracemalloc.start()
    work(make())
    report(name, times, f"peak {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB, {cut_short} of {count} cut short")
    tracemalloc.stop()


def replies(rng):
    print("Against the best reply")
    for label, make in (("A duel", lambda: duel(rng)), ("400 points a side", lambda: engaged(rng, LISTS))):
        for navigate in (None, "dial", "both"):
            measure(f"{label}, navigate {navigate or 'none'}", against_replies(navigate), make, 40)
    measure("Threat map of 400 points", lambda scenario: searoom.threats(scenario, "empire"), make, 20)


def main():
    rng = random.Random()
    replies(rng)
    for label, patch in (("Over the whole table", ()), ("Crowded into a 60 cm square", (600, 600))):
        print(f"{label}, a CR90 among ten ships that stand still")
        for name, work in STILL.items():
            measure(name, work, lambda: scenario_of(fresh_ships(rng, *patch)), 6 if "three" in name else 20)  # noqa: B023


if __name__ == "__main__":
    main()
