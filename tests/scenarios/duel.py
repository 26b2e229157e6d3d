"""Small Star Wars scenarios. A CR90's base is 43 x 71 mm, a Victory's 63 x 102, and a dial stands out 7.5."""

import tomlkit

from searoom.scenarios.file.loader import loads


def ship(name, at=None, **keys):
    return {"id": name, "type": "CR90 Corvette A", "speed": 2, **({"at": list(at)} if at else {}), **keys}


def text(*ships, **keys):
    return tomlkit.dumps({"game": "star-wars-armada", **keys, "ships": list(ships)})


def table(*ships, folder=None, **keys):
    return loads(text(*ships, **keys), folder=folder).start


def scenario(*ships, **keys):
    return loads(text(*ships, **keys))
