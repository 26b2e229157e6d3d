"""Ten times a large game against a large game: python -m benchmarks.scale [GAME ...]

Time and memory for each order should grow no faster than the number of pieces. Both tables are equally crowded.
"""

import math
import sys
import time
import tracemalloc
from random import Random

import tomlkit

import searoom
from searoom.rulesets import GAMES, game_named

#: Ships, squadrons and orders.
LARGE, TEN_TIMES = (16, 30, 500), (160, 300, 5000)
#: Millimetres between one ship's station and the next.
SPACING = 420


def fleet_data(game, ships, squadrons, rng):
    """Ships on a square grid, and squadrons strewn in the lanes between them."""
    listings, scale = game.catalogue(), game.info.unit.millimetres
    kinds = {
        group: [item.entry for item in listings if item.group == group and item.figures.get("size") != "huge"]
        for group in ("ships", "squadrons")
    }
    across = math.ceil(math.sqrt(ships))
    data = {
        "format": 2,
        "game": game.info.name,
        **game.info.starter,
        **game.info.traits.table_keys,
        "table": [(across + 3) * SPACING / scale] * 2,
    }
    for group, count in (("ships", ships), ("squadrons", squadrons if kinds["squadrons"] else 0)):
        for i in range(count):
            row, column = divmod(i % ships, across)
            x, y = (0, 0) if group == "ships" else ((0.5, 0), (0, 0.5))[i // ships]
            at = [(column + x + 2) * SPACING / scale, (row + y + 2) * SPACING / scale]
            entry = {"id": f"{group[:-1]}{i}", "side": game.info.sides[i % 2], "at": at, "heading": rng.randrange(360)}
            data.setdefault(group, []).append({**rng.choice(kinds[group][:8]), **entry})
    return data


def homeward(game, table, ship, station):
    """The move that best points a ship at its station, clear of ships and edges if it can be."""

    def astray(course):
        return course.outcome in ("collision", "ram", "off-table"), abs(course.end.place(SPACING * 1j) - station)

    return min(game.preview(table, ship).courses, key=astray).order


def long_game(game, ships, squadrons, orders):
    """A file in which each ship in turn steers back toward its station."""
    rng = Random(1)
    data = fleet_data(game, ships, squadrons, rng)
    start = table = searoom.from_dict(data).start
    given = []
    while len(given) < orders:
        afloat = [piece.id for piece in table.pieces.values() if piece.group == "ships" and piece.in_play]
        assert afloat, "every ship has been lost"
        for ship in afloat:
            if table.pieces[ship].in_play and len(given) < orders:
                given.append(homeward(game, table, ship, start.pieces[ship].pose.at))
                table = game.apply(table, game.parse_order(given[-1]))[0]
    return tomlkit.dumps({**data, "orders": given})


def cost(text):
    """Of loading and running a file: pieces, pieces left, CPU milliseconds an order, and megabytes at the peak."""
    start = time.process_time()
    replay = searoom.run(searoom.loads(text))
    each = (time.process_time() - start) * 1000 / len(replay.steps)
    pieces = replay.table.pieces.values()
    tracemalloc.start()
    searoom.run(searoom.loads(text))
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return len(pieces), sum(piece.in_play for piece in pieces), each, peak


def main(names):
    sys.stdout.reconfigure(line_buffering=True)
    for name in names or GAMES:
        costs = []
        for ships, squadrons, orders in (LARGE, TEN_TIMES):
            pieces, left, each, peak = cost(long_game(game_named(name), ships, squadrons, orders))
            costs.append((pieces, each, peak, peak / orders))
            size = f"{pieces} pieces ({left} left), {orders} orders"
            print(f"{name:<22}{size:<38}{each:6.2f} ms an order {peak:7.1f} MB {peak * 1000 / orders:6.1f} kB an order")
        grown = [more / less for less, more in zip(*costs, strict=True)]
        print(
            " " * 22 + "pieces x{:.1f}: time an order x{:.1f}, memory x{:.1f}, memory an order x{:.1f}".format(*grown)
        )


if __name__ == "__main__":
    main(sys.argv[1:])
