"""First contact and range in an arc, in the whole numbers of `exact`."""

from itertools import pairwise
from math import inf

from tests.oracle.exact import BITS, ONE, PI, between, body_gap, side, turned

#: Fractions of a motion are found to this many counts, which is 2**-44 of it.
FINE = ONE >> 44


class Motion:
    """A shift, or a clockwise turn about a pivot. Fractions of it are in counts."""

    def __init__(self, shift=(0, 0), degrees=0, pivot=(0, 0)):
        self.shift, self.degrees, self.pivot = shift, degrees, pivot

    def reversed(self):
        return Motion((-self.shift[0], -self.shift[1]), -self.degrees, self.pivot)

    def carry(self, p, part):
        to = self.pivot[0] + (self.shift[0] * part >> BITS), self.pivot[1] + (self.shift[1] * part >> BITS)
        return turned([(p[0] - self.pivot[0], p[1] - self.pivot[1])], self.degrees * part >> BITS, to)[0]

    def bulge(self, p, part):
        """No less than the most that a point strays from its chord over a part of the motion."""
        angle = (self.degrees * part >> BITS) * PI // (180 * ONE)
        return (abs(p[0] - self.pivot[0]) + abs(p[1] - self.pivot[1])) * angle * angle // (8 * ONE * ONE)


def first_meeting(mover, other, motion):
    """The fraction of a motion at which two lists of bodies first have a point in common; infinite if never.

    That is when a corner or disc of one reaches an edge or disc of the other. No equation is solved: each path is
    halved, and a half is dropped only if its chord misses by more than the path can bulge.
    """
    if any(body_gap(one, two) <= 0 for one in mover for two in other):
        return 0.0
    first = inf
    for movers, others, way in ((mover, other, motion), (other, mover, motion.reversed())):
        for body in movers:
            walls = [(*edge, body.radius + wall.radius) for wall in others for edge in wall.edges]
            for p in body.points:
                first = min(first, _search(way, p, walls, 0, p, ONE, way.carry(p, ONE), first))
    return first / ONE


def _search(motion, p, walls, start, at_start, end, at_end, before):
    if start >= before:
        return inf
    bulge = motion.bulge(p, end - start)
    near = [(a, b, radius) for a, b, radius in walls if between(at_start, at_end, a, b) <= radius + bulge]
    if not near or end - start <= FINE:
        return start if near else inf
    middle = (start + end) // 2
    at_middle = motion.carry(p, middle)
    found = _search(motion, p, near, start, at_start, middle, at_middle, before)
    return found if found < inf else _search(motion, p, near, middle, at_middle, end, at_end, before)


def range_within(chain, lines, target):
    """In millimetres, from a chain of points to the part of a polygon that is left of each line; infinite if none is.

    Each edge is cut wherever a line crosses it, and a piece counts if its middle is on the right side of them all.
    """
    least = inf
    for a, b in target.edges:
        sides = [(side(*line, a), side(*line, b)) for line in lines]
        cuts = sorted({0, ONE, *(s * ONE // (s - t) for s, t in sides if s * t < 0)})
        for piece in pairwise(cuts):
            if all(s * (2 * ONE - sum(piece)) + t * sum(piece) >= 0 for s, t in sides):
                ends = [(a[0] + ((b[0] - a[0]) * cut >> BITS), a[1] + ((b[1] - a[1]) * cut >> BITS)) for cut in piece]
                least = min(least, *(between(*link, *ends) for link in pairwise(chain)))
    return least / ONE
