"""Shots worked out from the data files with plain Shapely, one at a time."""

import math

from shapely import LineString, Point, Polygon, affinity, box, union_all
from shapely.ops import nearest_points

from searoom.rulesets.star_wars.model.cards import data

FAR = 5000
BANDS = {"close": 123.3, "medium": 187, "long": 304.8, "extreme": 609.6}
CARDS = {(card["name"], card["faction"]): card for card in data("ships")}


def half_plane(y, degrees, ahead, grown):
    """One side of the starboard arc line through (0, y)."""
    half = box(-FAR, -FAR, grown, FAR) if ahead else box(-grown, -FAR, FAR, FAR)
    return affinity.translate(affinity.rotate(half, -degrees, (0, 0)), 0, y)


def mirror(shape):
    return affinity.scale(shape, -1, 1, origin=(0, 0))


def arcs(chassis, grown):
    lines = chassis["arc_lines"]
    ahead = {name: half_plane(*line, True, grown) for name, line in lines.items()}
    behind = {name: half_plane(*line, False, grown) for name, line in lines.items()}
    starboard = box(-grown, -FAR, FAR, FAR)
    found = {"front": ahead["front"] & mirror(ahead["front"]), "rear": behind["rear"] & mirror(behind["rear"])}
    found["right"] = behind["front"] & ahead.get("middle", ahead["rear"]) & starboard
    if "middle" in lines:
        found["right-aux"] = behind["middle"] & ahead["rear"] & starboard
    if "special" in lines:
        found["special"] = ahead["special"] & mirror(ahead["special"])
    return found | {name.replace("right", "left"): mirror(arc) for name, arc in found.items() if "right" in name}


class Model:
    def __init__(self, entry):
        self.id = entry["id"]

        def place(shape):
            return affinity.translate(affinity.rotate(shape, -entry.get("heading", 0), (0, 0)), *entry["at"])

        self.centre = Point(entry["at"])
        self.is_ship = "speed" in entry
        if not self.is_ship:
            self.base = self.token = self.full = self.centre.buffer(17.1, 512)
            self.zones, self.dots = {"squadron": self.base}, {"squadron": self.centre}
            self.arcs = {"squadron": box(-FAR, -FAR, FAR, FAR)}
            return
        chassis = data("chassis")[CARDS[entry["type"], entry["faction"]]["chassis"]]
        (w, h), (tw, th) = data("bases")[chassis["size"]].values()
        back = 111.25 if chassis["size"] == "huge" else 0
        self.base, self.token = place(box(-w / 2, -h / 2, w / 2, h / 2)), place(box(-tw / 2, -th / 2, tw / 2, th / 2))
        dials = [(0, h / 2 - 5), (0, 5 - h / 2)] + [(s * (w / 2 - 5), y) for s in (1, -1) for y in (back, -back)]
        self.full = union_all([self.base, *(place(Point(dial)).buffer(12.5, 64) for dial in dials)])
        self.arcs = {name: place(affinity.translate(arc, 0, -back)) for name, arc in arcs(chassis, 0.2).items()}
        self.zones = {n: place(affinity.translate(arc, 0, -back)) & self.token for n, arc in arcs(chassis, 0).items()}
        rows = {"right": "side", "left": "side", "right-aux": "aux_side", "left-aux": "aux_side", "special": "front"}
        self.dots = {}
        for name in self.arcs:
            x, y = chassis["targeting_points"][rows.get(name, name)]
            self.dots[name] = place(Point(-x if "left" in name else x, y - back))


def shot(a, zone, b, target, ships, obstacles, edition):
    """Allowed, distance, band and obstructed."""
    eye, dot = a.dots[zone], b.dots[target]
    if edition == "1.5":
        eye = eye if a.is_ship else nearest_points(a.base, b.zones[target])[0]
        dot = dot if b.is_ship else nearest_points(b.base, a.zones[zone])[0]
    sight = LineString([eye, dot])
    others = b.token - b.zones[target].buffer(1e-7)
    crossed = []
    for kind, shape in obstacles:
        hidden = union_all([Polygon(), *(party.base for party in (a, b) if party.is_ship)])
        crossed += [kind] * ((sight & (shape - hidden)).length > 1e-4)
    obstructed = bool(crossed) or any(sight.crosses(s.base) for s in ships if s not in (a, b))
    part = b.zones[target] & a.arcs[zone]
    if part.is_empty:
        return False, None, None, obstructed
    line = LineString(nearest_points(a.zones[zone], part))
    reach = BANDS["extreme" if zone == "special" else "long"] if a.is_ship else 76.5
    blocked = (sight & others).length > 1e-5 or (line & others).length > 1e-5
    allowed = line.length <= reach and not blocked and not (a.is_ship and "dust field" in crossed)
    return allowed, line.length, next((n for n, end in BANDS.items() if line.length <= end), None), obstructed


def random_table(rng, ships=4, squadrons=2, obstacles=3, spread=520):
    """Entries for a file, none overlapping another, and the obstacles as polygons."""
    placed, entries = [], {"ships": [], "squadrons": [], "obstacles": []}
    while len(placed) < ships + squadrons:
        entry = {"id": f"p{len(placed)}", "at": [200 + rng.uniform(0, spread), 200 + rng.uniform(0, spread)]}
        if len(placed) < ships:
            name, faction = rng.choice(list(CARDS))
            entry |= {"type": name, "faction": faction, "heading": rng.uniform(0, 360), "speed": 1}
        else:
            entry |= {"type": "X-wing"}
        model = Model(entry)
        if all(model.full.distance(other.full) > 0.1 for other in placed):
            placed.append(model)
            entries["ships" if model.is_ship else "squadrons"].append(entry)
    shapes = []
    for i in range(obstacles):
        name, near = rng.choice(list(data("obstacles"))), rng.choice(placed).centre
        angle = rng.uniform(0, math.tau)
        shape = affinity.translate(
            Polygon(data("obstacles")[name]), near.x + 70 * math.cos(angle), near.y + 70 * math.sin(angle)
        )
        shapes.append(("dust field" if "dust" in name else "asteroid", shape))
        entries["obstacles"].append({"id": f"o{i}", "type": shapes[-1][0], "outline": list(shape.exterior.coords)})
    return entries, placed, shapes
