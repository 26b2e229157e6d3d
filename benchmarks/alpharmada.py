"""Searoom and AlphArmada on the same fresh tables, in turn. Give the folder of a built AlphArmada 11d94a2."""

import math
import random
import statistics
import sys
from importlib import import_module

from benchmarks import random_games, star_wars
from benchmarks.timing import load_text, timed

THEIR_NAMES = {
    "CR90 Corvette A": "CR90A",
    "Nebulon-B Escort Frigate": "Neb-B Escort",
    "Assault Frigate Mark II A": "Assault A",
    "Gladiator I": "GSD1",
    "Gladiator II": "GSD2",
    "Victory II": "VSD2",
}
HULL_ZONES = range(4)


class Peer:
    """The same work, through AlphArmada's own methods. It keeps its caches, as it does in play."""

    def __init__(self, folder):
        sys.path.append(folder)
        self.setup = import_module("armada_game.helpers.setup_game")
        ship = self.game(star_wars.fresh_ships(random.Random(0))).ships[0]
        ship.command_dial = ship.command_token = (self.setup.Command.NAV,)
        clicks = [course for speed in ship.get_valid_speed() for course in ship.get_all_possible_courses(speed)]
        self.courses = [(course, side) for course in clicks for side in ship.get_valid_placement(course)]

    def game(self, ships, width=1828.8):
        game = self.setup.Armada(faction=(self.setup.Faction.REBEL, self.setup.Faction.EMPIRE))
        game.player_edge = width
        for entry in ships:
            card = self.setup.SHIP_DATA[THEIR_NAMES[entry["type"]]]
            ship = self.setup.Ship(card, 1 if entry["side"] == ships[0]["side"] else -1)
            game.deploy_ship(ship, *entry["at"], math.radians(entry["heading"]), entry["speed"])
        return game

    def land(self, game, courses, then=lambda ship: None):
        ship = game.ships[0]
        start = ship.x, ship.y, ship.orientation
        for course, side in courses:
            ship.move_ship(course, side, set())
            ship.out_of_board()
            then(ship)
            ship.x, ship.y, ship.orientation = start

    def shots(self, ship):
        return [
            ship.is_obstruct_s2s(zone, target, target_zone)
            for zone in HULL_ZONES
            for target in ship.get_valid_ship_target(zone)
            for target_zone in ship.get_valid_target_hull(zone, target)
        ]

    def work(self):
        return {
            star_wars.PREVIEW: lambda game: self.land(game, self.courses),
            star_wars.PREVIEW_WITH_SHOTS: lambda game: self.land(game, self.courses, self.shots),
            star_wars.MANEUVER: lambda game: self.land(game, [((0, 1, 2), 1)]),
            star_wars.ALL_SHOTS: lambda game: [self.shots(ship) for ship in game.ships],
        }


def compare(name, our_work, ours, their_work, theirs):
    """Take turns in runs of ten, so that a change in the machine's load falls on both. The first run warms up."""
    runs = [(timed(our_work, ours[i : i + 10]), timed(their_work, theirs[i : i + 10])) for i in range(0, len(ours), 10)]
    a, b = ([time for run in side[1:] for time in run] for side in zip(*runs, strict=True))
    medians, means = ((average(a), average(b)) for average in (statistics.median, statistics.mean))
    ratios = f"{medians[1] / medians[0]:7.2f}x; by means {means[1] / means[0]:.2f}x"
    print(f"{name:<52}{medians[0]:9.3f} ms{medians[1]:10.3f} ms  {ratios}", flush=True)


def main(folder):
    seed = random.randrange(10**6)
    rng, peer = random.Random(seed), Peer(folder)
    print(f"Seed {seed}. AlphArmada plots {len(peer.courses)} courses. {load_text()}")
    print("Medians: Searoom, AlphArmada, and how many times as fast Searoom is")
    for label, patch in star_wars.PATCHES.items():
        print(label)
        for name, their_work in peer.work().items():
            tables = [star_wars.fresh_ships(rng, *patch) for _ in range(50 if "course" in name else 200)]
            ours, theirs = list(map(star_wars.scenario_of, tables)), list(map(peer.game, tables))
            compare(name, star_wars.WORK[name], ours, their_work, theirs)
    fleets = [random_games.deployed_ships(rng) for _ in range(50)]
    ours = [random_games.new_game(ships, seed + n) for n, ships in enumerate(fleets)]
    theirs = [peer.game(ships, random_games.SIDE) for ships in fleets]
    compare("A random game of six ships", random_games.play_out, ours, lambda game: game.rollout(), theirs)


if __name__ == "__main__":
    main(*sys.argv[1:])
