"""Previews, maneuvers and shots on fresh tables of ten ships, beside a plain Shapely loop."""

import random
import statistics

import shapely
from shapely import affinity

import searoom
from benchmarks.timing import report, timed

TYPES = ["CR90 Corvette A", "Nebulon-B Escort Frigate", "Assault Frigate Mark II A", "Gladiator I", "Victory II"]
TABLE = shapely.box(0, 0, 1828.8, 914.4)


def fresh_ships(rng, width=1828.8, height=914.4):
    """Ten ships at random in a patch at the middle of the table. The first is a CR90 at speed 3."""
    ships = []
    for _ in range(2000):
        at = [914.4 + rng.uniform(-1, 1) * (width / 2 - 70), 457.2 + rng.uniform(-1, 1) * (height / 2 - 70)]
        if all(abs(complex(*at) - complex(*other["at"])) > 125 for other in ships):
            type, speed = (rng.choice(TYPES), 2) if ships else (TYPES[0], 3)
            pose = {"at": at, "heading": rng.uniform(0, 360)}
            ships.append({"id": f"s{len(ships)}", "type": type, "side": "ab"[len(ships) // 5], "speed": speed, **pose})
        if len(ships) == 10:
            return ships
    # The first few can leave no room for the rest.
    return fresh_ships(rng, width, height)


def scenario_of(ships):
    return searoom.from_dict({"game": "star-wars-armada", "ships": ships})


def plain_loop(given):
    """One polygon, and one test against the other ships and the edge, for each course. No backing off, and no dials."""
    poses, others = given
    base = shapely.box(-21.5, -35.5, 21.5, 35.5)
    verdicts = []
    for x, y, heading in poses:
        placed = affinity.translate(affinity.rotate(base, -heading, (0, 0)), x, y)
        verdicts.append((shapely.intersects(placed, others).any(), TABLE.contains(placed)))
    return verdicts


def plain_input(ships):
    scenario = scenario_of(ships)
    others = [ship.base.polygons(ship.pose.array)[0] for ship in list(scenario.table.pieces.values())[1:]]
    return searoom.preview(scenario_of(ships[:1]), "s0", "both").poses.tolist(), others


PATCHES = {"Over the whole table": (), "Crowded into a 60 cm square": (600, 600)}
PREVIEW = "336 courses, with back-off and the table edge"
PREVIEW_WITH_SHOTS = "336 courses, with shots at 5 enemies from each end"
MANEUVER = "One maneuver, verdict only"
ALL_SHOTS = "All shots between 5 ships and 5, both ways"
WORK = {
    PREVIEW: lambda s: searoom.preview(s, "s0", "both").poses,
    PREVIEW_WITH_SHOTS: lambda s: searoom.shots(s, "s0", searoom.preview(s, "s0", "both").poses),
    MANEUVER: lambda s: searoom.land(s, "s0", "0 R1 R2", "right"),
    ALL_SHOTS: searoom.shots,
    "336 courses, each described": lambda s: searoom.preview(s, "s0", "both").to_dict(),
    "One maneuver, applied": lambda s: searoom.apply(s, {"ship": "s0", "move": "0 R1 R2"}),
    "One maneuver, explained": lambda s: searoom.apply(s, {"ship": "s0", "move": "0 R1 R2"}).to_dict(),
}


def main():
    seed = random.randrange(10**6)
    rng = random.Random(seed)
    print(f"Seed {seed}")
    for label, patch in PATCHES.items():
        print(label)
        tables = [fresh_ships(rng, *patch) for _ in range(300)]
        loop = timed(plain_loop, [plain_input(ships) for ships in tables[:40]])
        report("The plain loop, 336 courses", loop)
        for name, work in WORK.items():
            timed(work, [scenario_of(fresh_ships(rng)) for _ in range(20)])
            times = timed(work, [scenario_of(ships) for ships in tables])
            ratio = statistics.mean(loop) / statistics.mean(times)
            report(name, times, f"{ratio:.0f}x the plain loop" if "back-off" in name else "")


if __name__ == "__main__":
    main()
