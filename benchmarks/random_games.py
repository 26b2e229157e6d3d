"""Whole games of Star Wars: Armada, each order picked at random from `legal_orders`, as a bot's playouts are."""

import random
import statistics

import searoom
from benchmarks.timing import report, timed

FLEETS = {
    "rebel": ["CR90 Corvette A", "Nebulon-B Escort Frigate", "Assault Frigate Mark II A"],
    "empire": ["Gladiator I", "Gladiator II", "Victory II"],
}
SIDE = 914.4


def deployed_ships(rng):
    """Three ships a side, facing each other across a 3 ft table."""
    ships = []
    for (side, types), y, heading in zip(FLEETS.items(), (110, SIDE - 110), (0, 180), strict=True):
        for place, type in enumerate(rng.sample(types, 3)):
            pose = {"at": [230 * (place + 1) + rng.uniform(-40, 40), y], "heading": heading + rng.uniform(-15, 15)}
            ships.append({"id": f"{side}{place}", "type": type, "side": side, "speed": rng.randint(1, 2), **pose})
    return ships


def new_game(ships, seed):
    data = {"game": "star-wars-armada", "play": "game", "table": [SIDE, SIDE], "seed": seed, "ships": ships}
    return searoom.from_dict(data)


def play_out(scenario):
    rng = random.Random(scenario.start.seed)
    while orders := searoom.legal_orders(scenario):
        scenario = searoom.apply(scenario, rng.choice(orders)).scenario
    return scenario


def main():
    seed = random.randrange(10**6)
    rng = random.Random(seed)
    games = [new_game(deployed_ships(rng), seed + n) for n in range(30)]
    lengths = [len(play_out(game).orders) for game in games[:10]]
    report(
        f"A random game of six ships (seed {seed})",
        timed(play_out, games[10:]),
        f"{statistics.mean(lengths):.0f} orders",
    )


if __name__ == "__main__":
    main()
