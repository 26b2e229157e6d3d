"""Random crowded tables of each game, as plain data, each with one legal order."""

import random

import searoom
from searoom.rulesets.core.movement import MoveOptions

_SHIPS = {
    "star-wars-armada": ["CR90 A", "Victory II", "ISD II", "Nebulon-B Escort", "Assault Frigate Mark II A"],
    "kings-of-war-armada": ["Elohi", "Hammerfist", "Ripper Hulk", "Gur Panther"],
    "dystopian-wars": ["Gladius", "Columbia", "Pugio", "Chevalier"],
}
_MORE_KEYS = {"dystopian-wars": {"edition": "4.00"}, "kings-of-war-armada": {"figures": {"placeholder_cards": "used"}}}
GAMES = tuple(_SHIPS)


def _star_wars(chance, spot):
    squadrons = [
        {"id": f"q{i}", "type": ("X-wing", "TIE Fighter")[i % 2], "side": "ab"[i % 2], "at": spot()} for i in range(3)
    ]
    rock = {"id": "o", "type": "asteroid", "shape": "asteroid-big", "at": spot(), "heading": chance.randrange(360)}
    return {"squadrons": squadrons, "obstacles": [rock]}


def crowd(game, seed):
    """Five ships and some terrain, within about two moves of each other."""
    chance, in_space = random.Random(f"{game}/{seed}"), game == "star-wars-armada"

    def spot():
        return [round(chance.uniform(*((250, 700) if in_space else (10, 26))), 2) for _ in "xy"]

    while True:
        ships = [
            {"id": f"s{i}", "type": chance.choice(_SHIPS[game]), "side": "ab"[i % 2], "at": spot()}
            | {"heading": chance.randrange(360), **({"speed": chance.randint(1, 2)} if in_space else {})}
            for i in range(5)
        ]
        island = {"obstacles": [{"id": "o", "type": "island", "at": spot(), "diameter": 3}]}
        data = {"game": game, "seed": seed, "ships": ships, **(_star_wars(chance, spot) if in_space else island)}
        data |= _MORE_KEYS.get(game, {})
        try:
            scenario = searoom.from_dict(data)
            scenario.then(order := _order(scenario, chance))
        except searoom.ScenarioError, searoom.IllegalOrder:
            continue
        return data | {"orders": [order]}


def _order(scenario, chance):
    game, kind = scenario.game.info.name, chance.random()
    if game == "star-wars-armada" and kind < 0.3:
        return {"ship": chance.choice(["s0", "q0"]), "attack": chance.choice(["s1", "s3", "q1"])}
    if game == "star-wars-armada" and kind < 0.45:
        at = scenario.start.pieces["q0"].pose.at + 1j ** chance.uniform(0, 4) * chance.uniform(150, 185)
        return {"ship": "q0", "to": [at.real, at.imag]}
    moves = scenario.game.ship_movement(scenario.start, "s0").candidates(MoveOptions())
    order = moves.order(chance.randrange(len(moves)))
    return order | {"fire_best": True} if game == "kings-of-war-armada" and kind < 0.3 else order
