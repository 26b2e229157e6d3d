"""What close calls add to a ruling, and the odds of a whole game."""

import random
import tomllib

import searoom
from benchmarks.timing import report, timed
from searoom.scenarios.bundled import examples
from tests.scenarios.crowds import GAMES, crowd


def full_sea(seed):
    """47 Dystopian Wars ships, on a rough grid over the whole table."""
    chance = random.Random(seed)
    ships = [
        {
            "id": f"s{i}",
            "side": "ab"[i % 2],
            "type": chance.choice(["Gladius", "Columbia", "Pugio", "Chevalier"]),
            "at": [4 + 6.6 * place + chance.uniform(-0.3, 0.3) for place in divmod(i, 7)],
            "heading": chance.randrange(360),
        }
        for i in range(47)
    ]
    return searoom.from_dict({"game": "dystopian-wars", "edition": "4.00", "ships": ships})


def main():
    for game in GAMES:
        tables = [crowd(game, seed) for seed in range(5000, 5060)]
        for name, work in {"margins": margins, "close calls too": lambda given: searoom.run(given).to_dict()}.items():
            report(f"one crowded order, {name}: {game}", timed(work, [searoom.from_dict(data) for data in tables]))
    chance = random.Random(0)
    pairs = [
        (sea, *(f"s{i}" for i in chance.sample(range(47), 2))) for sea in map(full_sea, (7, 8, 9)) for _ in "123456"
    ]
    report("measure a pair among 47 ships", timed(lambda pair: searoom.measure(*pair).to_dict(), pairs))
    data = tomllib.loads(examples()["full-game"].read_text("utf-8")) | {"tolerance": {}}
    report("odds of full-game with a tolerance", timed(searoom.odds, [searoom.from_dict(data) for _ in range(3)]))


def margins(scenario):
    return [event.margin for event in searoom.run(scenario).events]


if __name__ == "__main__":
    main()
