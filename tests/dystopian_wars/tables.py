"""Small Dystopian Wars tables. The mover is 1 by 4 inches, with its bow at (20, 12)."""

import searoom
from searoom.scenarios.file.loader import from_data


def ship(name, kind, at, heading=0, side="b", **keys):
    shape = {} if {"outline", "size", "length"} & set(keys) else {"size": [1, 4]}
    return {"id": name, "type": kind, "side": side, "at": list(at), "heading": heading, **shape, **keys}


def mover(kind="Chevalier", **keys):
    return ship("mover", kind, keys.pop("at", (20, 10)), side="a", **{"stoic": False, **keys})


def across(gap, kind="Pugio", **keys):
    """A ship lying across the mover's bow."""
    return ship("target", kind, (20, 12.5 + gap), 90, **keys)


def wall(gap, kind="rock", **keys):
    return {"id": "wall", "type": kind, "outline": [[10, 12 + gap], [30, 12 + gap], [30, 30], [10, 30]], **keys}


def scenario(edition, pieces, *orders, **top):
    ships, obstacles = ([p for p in pieces if ("side" in p) == wanted] for wanted in (True, False))
    written = [{"move": order} if isinstance(order, str) else order for order in orders]
    written = [order if order.keys() & {"place", "next_round"} else {"ship": "mover", **order} for order in written]
    data = {"game": "dystopian-wars", "edition": edition, "ships": ships, "obstacles": obstacles, "orders": written}
    return from_data(data | top)


class Ruled:
    def __init__(self, *args, **top):
        result = searoom.run(scenario(*args, **top)).to_dict()
        self.events, self.ships = result["events"], result["ships"]
        self.obstacles = result.get("obstacles")
        self.mover, self.target = self.ships["mover"], self.ships.get("target")
        self.kinds = [event["kind"] for event in self.events]

    def __getitem__(self, kind):
        return self.events[self.kinds.index(kind)]
