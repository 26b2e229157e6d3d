"""Short ways to write Star Wars: Armada tables in tests."""

import searoom
from searoom.scenarios.file.loader import from_data

CR90, VICTORY = "CR90 Corvette A", "Victory II-class Star Destroyer"


def ship(id, at, heading=0, type=CR90, speed=2, side=None, **more):
    return {"id": id, "type": type, "side": side or id, "at": list(at), "heading": heading, "speed": speed, **more}


def squadron(id, at, **more):
    return {"id": id, "type": "X-wing", "side": id, "at": list(at), **more}


def box(id, type, left, bottom, right, top):
    return {"id": id, "type": type, "outline": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def table(*ships, **more):
    return from_data({"game": "star-wars-armada", "ships": list(ships), **more})


def flown(*ships, move, tool="right", order=None, **more):
    """The result of one order to the first ship."""
    orders = [{"ship": ships[0]["id"], "move": move, **({"tool": tool} if tool else {}), **(order or {})}]
    return searoom.run(table(*ships, orders=orders, **more)).to_dict()


def events(result, kind):
    return [event for event in result["events"] if event["kind"] == kind]
