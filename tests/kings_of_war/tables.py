"""Small Kings of War tables. Ships are 1.2 by 4 inches and take 6-inch steps; the mover starts at (10, 6)."""

import random

import searoom
from searoom.scenarios.file.loader import from_data


def ship(name, x, y, heading=0, side="orcs", **more):
    usual = {"type": "Elohi", "size": [1.2, 4], "movement": 6}
    return {"id": name, "side": side, "at": [x, y], "heading": heading, **usual, **more}


def mover(x=10, y=6, heading=0, **more):
    return ship("mover", x, y, heading, "basilea", **more)


def abeam(distance, y=6, name="orc", **more):
    """To starboard of the mover's track, with this gap between the bases."""
    return ship(name, 11.2 + distance, y, **more)


def scenario(ships, *orders, **top):
    orders = [order if "end_turn" in order else {"ship": "mover", **order} for order in orders]
    top["figures"] = {"placeholder_cards": "used", **top.get("figures", {})}
    return from_data({"game": "kings-of-war-armada", "ships": ships, "orders": orders, **top})


def run(ships, *orders, **top):
    return searoom.run(scenario(ships, *orders, **top)).to_dict()


def events(result, kind, **fields):
    return [e for e in result["events"] if e["kind"] == kind and all(e.get(k) == v for k, v in fields.items())]


def shot(ships, *orders, position="right", target="orc", **top):
    found = searoom.measure(scenario(ships, *orders, **top), "mover", target).to_dict()["shots"]
    return next(each for each in found if each["from"] == position)


def melee(seed):
    """Ships and terrain close around the mover, which is the first ship."""
    rng, spots = random.Random(seed), [24 + 14j]
    while len(spots) < 10:
        spot = complex(rng.uniform(12, 36), rng.uniform(6, 32))
        if all(abs(spot - other) > 4.4 for other in spots):
            spots.append(spot)
    ships = [mover(24, 14, rng.uniform(-40, 40))]
    ships += [
        ship(f"s{i}", p.real, p.imag, rng.uniform(0, 360), "orcs" if i else "basilea") for i, p in enumerate(spots[1:8])
    ]
    hook = [[-1.5, -1], [0, -1.6], [1.6, -1], [1.7, 1], [0.3, 0.2], [-1, 1.5]]
    rock, isle = ([p.real, p.imag] for p in spots[8:])
    return ships, [{"id": "rock", "at": rock, "diameter": 3}, {"id": "isle", "at": isle, "outline": hook}]
