"""Seeded games of Star Wars: Armada between the practice opponent and three other players.

Run as `python -m benchmarks.opponent [RIVAL [GAMES [FIRST_SEED]]]`. Each table is played twice, with the sides swapped.
"""

import random
import sys
import time
from collections import Counter

import searoom

FLEETS = {
    "rebel": ("CR90 Corvette A", "Nebulon-B Escort", "Assault Frigate Mark II A", "MC30c Scout"),
    "empire": ("Gladiator I", "Victory II", "Raider I", "Arquitens Light Cruiser"),
}
SIZE, SHIPS_A_SIDE = 914, 2


def opening(seed):
    """Two like fleets, drawn by chance from both factions' ships, face each other across a 3 ft table."""
    rng, ships = random.Random(seed), []
    fleet = rng.sample([name for names in FLEETS.values() for name in names], SHIPS_A_SIDE)
    for side, y, heading in (("rebel", 130, 0), ("empire", SIZE - 130, 180)):
        for number, name in enumerate(fleet):
            pose = {"at": [rng.uniform(200, 380) + 334 * number, y], "heading": heading + rng.uniform(-20, 20)}
            ships.append({"id": f"{side}-{number}", "type": name, "side": side, "speed": 2, **pose})
    game = {"game": "star-wars-armada", "play": "game", "first": "rebel", "seed": seed}
    return searoom.from_dict({**game, "table": [SIZE, SIZE], "ships": ships})


class RandomPlayer:
    """Picks a kind of order by chance, and then one of that kind, so that its moves do not crowd out its attacks."""

    def __init__(self, side, seed):
        self.side, self.rng = side, random.Random(seed)

    def order(self, scenario):
        table, kinds = scenario.table, {}
        if table.phase != "command" and table.turn != self.side:
            return None
        for order in searoom.legal_orders(scenario):
            if "ship" not in order or table.pieces[order["ship"]].side == self.side:
                kinds.setdefault("move" if "move" in order else tuple(order), []).append(order)
        return self.rng.choice(self.rng.choice(list(kinds.values()))) if kinds else None


class StillPlanner(searoom.Opponent):
    """Makes the best move of `plan --still`, with the usual goals. In all else it plays as the practice opponent."""

    def _moves(self, scenario, decision, progress):
        found = searoom.plan(scenario, decision.ship, navigate=decision.command, still=True)
        yield from (option.order for option in found.options)
        yield from (order for order in searoom.legal_orders(scenario, decision.ship) if "move" in order)


def play(scenario, players):
    while scenario.table.phase != "over":
        scenario = scenario.then(next(filter(None, (player.order(scenario) for player in players))))
    return scenario.table


RIVALS = {
    "random": RandomPlayer,
    "plan-still": lambda side, _: StillPlanner(side),
    "itself-still": lambda side, _: searoom.Opponent(side, still=True),
}


def match(rival, games=200, first_seed=1000):
    """A game is decided unless it ends with both fleets in play and equal scores."""
    results, started = Counter(), time.process_time()
    for game in range(games):
        seed, (ours, theirs) = first_seed + game // 2, sorted(FLEETS, reverse=bool(game % 2))
        table = play(opening(seed), [searoom.Opponent(ours), RIVALS[rival](theirs, seed)])
        level = len(set(table.score.values())) == 1 and all(map(table.ships_of, FLEETS))
        results["level" if level else "won" if table.winner == ours else "lost"] += 1
        results.update(
            {ship.side == ours for ship in table.pieces.values() if ship.destroyed and ship.damage < ship.card.hull}
        )
    won, lost, level = (results[key] for key in ("won", "lost", "level"))
    print(
        f"Against {rival}: won {won}, lost {lost}, level {level}. That is {won / games:.1%} of all, "
        f"and {won / max(won + lost, 1):.1%} of those decided. A ship flew off the table in {results[True]} games, "
        f"and a rival's in {results[False]}. {(time.process_time() - started) / games:.2f} s a game.",
        flush=True,
    )


if __name__ == "__main__":
    for name in sys.argv[1:2] or RIVALS:
        match(name, *map(int, sys.argv[2:]))
