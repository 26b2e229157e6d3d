"""Hull zones and firing arcs, as the lines on a ship's cardboard token divide them. All in the ship's frame."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

import shapely

from geometry.arcs import Arc
from geometry.convex import Ring, anticlockwise, edges
from geometry.outline import rectangle
from geometry.plane import TOUCH, from_xy, to_xy
from geometry.pose import clockwise
from rulesets.core.errors import ScenarioError
from rulesets.star_wars.bases import rear_base
from rulesets.star_wars.cards import Chassis, ShipCard

#: A point and a direction. An arc lies to the left of each of its lines.
Line = tuple[complex, complex]


@dataclass(frozen=True)
class Zone:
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
class Token:
    size: complex
    #: Clockwise from the bow, so that neighbours are adjacent.
    zones: tuple[Zone, ...]
    #: An arc that is not a hull zone: the Onager's.
    special: tuple[Zone, ...]

    @cached_property
    def arcs(self) -> tuple[Zone, ...]:
        return self.zones + self.special

    @cached_property
    def lines(self) -> list[tuple[complex, complex]]:
        return [edge for zone in self.arcs for edge in edges(zone.ring)[zone.outer :]]

    def adjacent(self, name: str) -> tuple[str, str]:
        order = [zone.name for zone in self.zones]
        i = order.index(name)
        return order[i - 1], order[(i + 1) % len(order)]


def token_of(card: ShipCard) -> Token:
    return _token(card.chassis, card.token, rear_base(card))


@lru_cache(maxsize=256)
def _token(chassis: Chassis, size: complex, origin: complex) -> Token:
    lines = {name: (origin + 1j * line.y, complex(1j * clockwise(line.degrees))) for name, line in chassis.arc_lines}
    dots = {name: origin + dot for name, dot in chassis.targeting_points}

    def ahead_of(name: str) -> Line:
        return lines[name]

    def behind(name: str) -> Line:
        return lines[name][0], -lines[name][1]

    def zone(name: str, row: str, dot: complex, *bounds: Line) -> Zone:
        return Zone(name, row, bounds, *_cut(size, bounds, name), dot)

    def end(name: str, bound: Line, dot: complex) -> Zone:
        return zone(name, name, dot, bound, _mirrored(bound))

    flanks = [("", "side", dots["side"], behind("front"), ahead_of("middle" if "middle" in lines else "rear"))]
    if "middle" in lines:
        flanks.append(("-aux", "aux", dots.get("aux_side", dots["side"]), behind("middle"), ahead_of("rear")))
    right = [zone("right" + suffix, row, dot, a, b) for suffix, row, dot, a, b in flanks]
    left = [
        zone("left" + suffix, row, -dot.conjugate(), _mirrored(a), _mirrored(b)) for suffix, row, dot, a, b in flanks
    ]
    # Flank lines that do not meet on the starboard side would enclose a strip of the port side too.
    right, left = ([_kept_to(z, side, size) for z in flank] for side, flank in ((1, right), (-1, left)))
    front, rear = end("front", ahead_of("front"), dots["front"]), end("rear", behind("rear"), dots["rear"])
    special = (end("special", ahead_of("special"), dots["front"]),) if "special" in lines else ()
    return Token(size, (front, *right, rear, *left[::-1]), special)


def _mirrored(line: Line) -> Line:
    return -line[0].conjugate(), line[1].conjugate()


def _kept_to(zone: Zone, side: int, size: complex) -> Zone:
    if all(corner.real * side >= -TOUCH for corner in zone.ring):
        return zone
    bounds = (*zone.bounds, (0j, -1j * side))
    return Zone(zone.name, zone.row, bounds, *_cut(size, bounds, zone.name), zone.dot)


def _cut(size: complex, bounds: tuple[Line, ...], name: str) -> tuple[Ring, int]:
    """The part of the token inside `bounds`, and how many of its edges are the token's own."""
    token = shapely.Polygon(to_xy(rectangle(size.real, size.imag).corners))
    piece = token.intersection(Arc.left_of(bounds).polygon(abs(size))).simplify(TOUCH)
    ring = anticlockwise(tuple(from_xy(shapely.get_coordinates(piece))[:-1].tolist())) if piece.area else ()
    outer = [token.exterior.distance(shapely.Point(to_xy((a + b) / 2))) < TOUCH for a, b in edges(ring)]
    firsts = [i for i in range(len(ring)) if outer[i] and not outer[i - 1]]
    if len(firsts) != 1:
        raise ScenarioError(f"the arc lines leave no proper {name} zone on this base.", "Check arc_lines and base.")
    return ring[firsts[0] :] + ring[: firsts[0]], sum(outer)
