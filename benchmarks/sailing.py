"""One move, and a preview, in each sailing game, on fresh tables of 40 ships and 10 concave terrain pieces."""

import cmath
import math
import random
import statistics

from benchmarks.timing import report, timed
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.movement.move_ruling import MoveRuling
from searoom.scenarios.file.loader import from_data

TABLES = 30


def crowded(game, seed, **ship):
    """A 48-inch table with a piece in each cell of an 8 by 7 grid but six."""
    rng = random.Random(seed)
    cells = [complex(3 + 6 * x, 3.4 + 6.85 * y) for x in range(8) for y in range(7)]
    rng.shuffle(cells)
    ships = [
        {"id": f"s{i}", "side": "ab"[i % 2], "at": [at.real, at.imag], "heading": rng.uniform(0, 360)}
        | {key: rng.choice(values) for key, values in ship.items()}
        for i, at in enumerate(cells[:40])
    ]
    obstacles = []
    for i, at in enumerate(cells[40:50]):
        ring = [at + cmath.rect(rng.uniform(1, 2.8), k * math.tau / 12) for k in range(12)]
        obstacles.append({"id": f"t{i}", "type": "island", "outline": [[p.real, p.imag] for p in ring]})
    return from_data({**game, "table": [48, 48], "seed": seed, "ships": ships, "obstacles": obstacles})


def measure(title, scenarios):
    game, rng = scenarios[0].game, random.Random(0)
    movers = [(scenario.table, f"s{i}") for scenario in scenarios for i in range(4)]
    fans = []
    times = timed(lambda mover: fans.append(game.preview(*mover)), movers)
    report(
        f"{title}: 1,000-move preview, final poses", [t * 1000 / len(fan) for t, fan in zip(times, fans, strict=True)]
    )
    worded = timed(lambda fan: fan.courses, fans)
    whole = [(a + b) * 1000 / len(fan) for a, b, fan in zip(times, worded, fans, strict=True)]
    report(
        f"{title}: 1,000-move preview, every outcome", whole, f"{min(map(len, fans))} to {max(map(len, fans))} moves"
    )

    moves = {}
    for (table, _), fan in zip(movers, fans, strict=True):
        for course in rng.sample(list(fan.courses), 5):
            moves.setdefault(course.outcome, []).append((table, game.parse_order(course.order)))

    def with_margins(move):
        return [event.margin for event in game.apply(*move)[1]]

    times = {outcome: timed(with_margins, each) for outcome, each in moves.items()}
    report(f"{title}: one move, with its events and margins", [t for each in times.values() for t in each])
    for outcome, each in sorted(times.items()):
        report(f"  {outcome}", each, f"{len(each)} moves")
    return [move for each in moves.values() for move in each]


def without_gunnery(move):
    """A Kings of War move with its contact and margin, but not its firing windows or the reactions that it invites."""
    table, order = move
    events = MoveRuling(table, table.pieces[order.ship], order, Waiver()).move
    return events.moved("").margin, [each.event.margin for each in events.endings()]


def main():
    types = ["Constitution", "Pugio", "Gladius", "Mars", "Chevalier", "Ecuyere", "Columbia"]
    for edition in ("4.00", "diary"):
        game = {"game": "dystopian-wars", "edition": edition}
        measure(f"DW {edition}", [crowded(game, seed, type=types) for seed in range(TABLES)])
    game, types = {"game": "kings-of-war-armada", "figures": {"placeholder_cards": "used"}}, ["Elohi", "Hammerfist"]
    scenarios = [crowded(game, seed, type=types) for seed in range(TABLES)]
    moves = measure("KoW", scenarios)
    events = statistics.mean(len(scenarios[0].game.apply(*move)[1]) for move in moves)
    report("KoW: one move, without its windows and reactions", timed(without_gunnery, moves), f"of {events:.0f} events")


if __name__ == "__main__":
    main()
