"""Hull zones and firing arcs, as the lines on a ship's cardboard token divide them. All in the ship's frame."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import shapely

from searoom.geometry.convex import Ring, anticlockwise, edges
from searoom.geometry.outline import rectangle
from searoom.geometry.plane import TOUCH, from_xy, to_xy
from searoom.geometry.pose import clockwise
from searoom.geometry.sight.arcs import Arc
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.model.bases import rear_base
from searoom.rulesets.star_wars.model.cards import Chassis, ShipCard

#: A point and a direction. An arc lies to the left of each of its lines.
Line = tuple[complex, complex]
CENTRELINE: Line = 0j, -1j


@dataclass(frozen=True)
class Zone:
    """A hull zone: one section of a ship, with its own firing arc."""

    name: str
    #: Its row on the ship card: "front", "side", "aux", "rear" or "special".
    row: str
    bounds: tuple[Line, ...]
    #: Anticlockwise, starting with the `outer` edges that lie on the edge of the token.
    ring: Ring
    outer: int
    #: The yellow targeting point.
    dot: complex


@dataclass(frozen=True, eq=False)
class ShipToken:
    """The cardboard on a ship's base."""

    size: complex
    #: Clockwise from the bow, so that neighbours are adjacent.
    zones: tuple[Zone, ...]
    #: An arc that is not a hull zone: the Onager's, or a copy of one that a card has made special.
    special: tuple[Zone, ...]

    @cached_property
    def arcs(self) -> tuple[Zone, ...]:
        return self.zones + self.special

    @cached_property
    def lines(self) -> tuple[tuple[complex, complex], ...]:
        """The ends of the printed lines."""
        return tuple(edge for zone in self.arcs for edge in edges(zone.ring)[zone.outer :])

    def adjacent(self, name: str) -> tuple[str, str]:
        order = [zone.name for zone in self.zones]
        i = order.index(name)
        return order[i - 1], order[(i + 1) % len(order)]


def token_of(card: ShipCard) -> ShipToken:
    token = _token(card.chassis, card.token, rear_base(card))
    return _with_special_arc(token, card.special_zone) if card.special_zone else token


@lru_cache(maxsize=256)
def _with_special_arc(token: ShipToken, name: str) -> ShipToken:
    zone = next(zone for zone in token.zones if zone.name == name)
    return replace(token, special=(replace(zone, name="special", row="special"),))


@lru_cache(maxsize=256)
def _token(chassis: Chassis, size: complex, origin: complex) -> ShipToken:
    lines = {name: (origin + 1j * line.y, complex(1j * clockwise(line.degrees))) for name, line in chassis.arc_lines}
    dots = {name: origin + dot for name, dot in chassis.targeting_points}

    def zone(name: str, row: str, dot: complex, *bounds: Line) -> Zone:
        return Zone(name, row, bounds, *_cut(size, bounds, name), dot)

    def end(name: str, bound: Line, dot: complex) -> Zone:
        return zone(name, name, dot, bound, _mirrored(bound))

    flanks = [("", "side", dots["side"], lines["front"], lines.get("middle", lines["rear"]))]
    if "middle" in lines:
        flanks.append(("-aux", "aux", dots.get("aux_side", dots["side"]), lines["middle"], lines["rear"]))
    right, left = [], []
    for suffix, row, dot, fore, aft in flanks:
        # Lines that have not met by the centreline would take in a strip of the other side.
        bounds = [_reversed(fore), aft]
        if fore[0].imag > aft[0].imag:
            bounds.append(CENTRELINE)
        right.append(zone("right" + suffix, row, dot, *bounds))
        left.append(zone("left" + suffix, row, -dot.conjugate(), *map(_mirrored, bounds)))
    front, rear = end("front", lines["front"], dots["front"]), end("rear", _reversed(lines["rear"]), dots["rear"])
    for hull_zone in (front, *right, rear):
        if not shapely.Polygon(to_xy(hull_zone.ring)).contains(shapely.Point(to_xy(hull_zone.dot))):
            fix = "Give arc_lines and targeting_points that suit this base."
            raise ScenarioError(f"the {hull_zone.name} targeting point is outside its hull zone.", fix)
    special = (end("special", lines["special"], dots["front"]),) if "special" in lines else ()
    return ShipToken(size, (front, *right, rear, *left[::-1]), special)


def _mirrored(line: Line) -> Line:
    return -line[0].conjugate(), line[1].conjugate()


def _reversed(line: Line) -> Line:
    return line[0], -line[1]


def _cut(size: complex, bounds: tuple[Line, ...], name: str) -> tuple[Ring, int]:
    """Give the part of the token inside `bounds`, and how many of its edges are the token's own."""
    token = shapely.Polygon(to_xy(rectangle(size.real, size.imag).corners))
    piece = token.intersection(Arc.left_of(bounds).polygon(abs(size))).simplify(TOUCH)
    ring = anticlockwise(tuple(from_xy(shapely.get_coordinates(piece))[:-1].tolist())) if piece.area else ()
    outer = [token.exterior.distance(shapely.Point(to_xy((a + b) / 2))) < TOUCH for a, b in edges(ring)]
    firsts = [i for i in range(len(ring)) if outer[i] and not outer[i - 1]]
    if len(firsts) != 1:
        raise ScenarioError(f"the arc lines leave no proper {name} zone on this base.", "Check arc_lines and base.")
    return ring[firsts[0] :] + ring[: firsts[0]], sum(outer)
