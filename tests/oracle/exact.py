"""Overlap and distance in whole numbers. It imports nothing of Searoom, NumPy or Shapely.

A length is a count of 2**-80 mm and a point is a pair of counts. Only turning a point, division and square roots round,
each by a few counts. Polygons stay whole: overlap comes from crossing edges, and depth from trying shifts.
"""

from itertools import combinations
from math import inf, isqrt
from typing import NamedTuple

BITS = 80
ONE = 1 << BITS
PI = 314159265358979323846264338327950288 * ONE // 10**35


def count(millimetres):
    return int(millimetres * float(ONE))


def point(z):
    return count(z.real), count(z.imag)


#: Overlaps deeper than this are not measured.
REACH = count(0.002)
#: Added to a shift that brings two polygons into contact, so that they part.
NUDGE = count(1e-13)


class Body(NamedTuple):
    """An anticlockwise polygon, or one point with a radius."""

    points: list
    radius: int = 0

    @property
    def edges(self):
        return list(zip(self.points, self.points[1:] + self.points[:1], strict=True))

    @property
    def convex(self):
        p = self.points
        return all(side(p[i - 2], p[i - 1], p[i]) >= 0 for i in range(len(p))) if len(p) > 1 else True

    def shifted(self, x, y):
        return Body([(px + x, py + y) for px, py in self.points], self.radius)

    def pared(self, by):
        """With a skin taken off all round. `by` is far less than any edge is long."""
        if self.radius:
            return Body(self.points, self.radius - by)
        normals = [outward(*edge) for edge in self.edges]
        corners = [meeting(normals[i - 1], -by, normal, -by) or along(normal, -by) for i, normal in enumerate(normals)]
        return Body([(p[0] + c[0], p[1] + c[1]) for p, c in zip(self.points, corners, strict=True)])


def cos_sin(degrees):
    """Of an angle in counts, by Taylor's series. Exact at right angles."""
    quarters, rest = divmod(degrees, 90 * ONE)
    angle = rest * PI // (180 * ONE)
    sums, term, n = [0, 0, 0, 0], ONE, 0
    while term:
        sums[n % 4] += term
        n += 1
        term = (term * angle >> BITS) // n
    cos, sin = sums[0] - sums[2], sums[1] - sums[3]
    return [(cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos)][quarters % 4]


def turned(points, degrees, to=(0, 0)):
    """Clockwise about the origin, then shifted."""
    cos, sin = cos_sin(degrees)
    return [(to[0] + (x * cos + y * sin >> BITS), to[1] + (y * cos - x * sin >> BITS)) for x, y in points]


def standing(outline, pose):
    """The bodies of anything with `ring` and `discs`, at anything with `at` and `heading`."""
    local = [*outline.ring, *(disc.centre for disc in outline.discs)]
    points = turned(map(point, local), count(pose.heading), point(pose.at))
    ring, centres = points[: len(outline.ring)], points[len(outline.ring) :]
    discs = [Body([centre], count(disc.radius)) for centre, disc in zip(centres, outline.discs, strict=True)]
    return [Body(ring), *discs] if ring else discs


def side(a, b, p):
    """Positive if p is left of the line from a to b."""
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def outward(a, b):
    x, y = b[1] - a[1], a[0] - b[0]
    length = isqrt(x * x + y * y)
    return x * ONE // length, y * ONE // length


def along(direction, length):
    return direction[0] * length >> BITS, direction[1] * length >> BITS


def meeting(m, a, n, b):
    """The vector that goes `a` along the direction m and `b` along n; None if they are as good as parallel."""
    across = m[0] * n[1] - m[1] * n[0]
    if abs(across) < ONE << BITS - 40:
        return None
    return (a * n[1] - b * m[1]) * ONE // across, (b * m[0] - a * n[0]) * ONE // across


def squared(p, a, b):
    """The square of the distance from a point to a segment."""
    x, y, dx, dy = p[0] - a[0], p[1] - a[1], b[0] - a[0], b[1] - a[1]
    forward = x * dx + y * dy
    if forward <= 0:
        return x * x + y * y
    length = dx * dx + dy * dy
    if forward >= length:
        return (x - dx) ** 2 + (y - dy) ** 2
    return (x * dy - y * dx) ** 2 // length


def cross(a, b, c, d):
    """Whether two segments have a point in common."""
    for k in (0, 1):
        low, high = (a[k], b[k]) if a[k] < b[k] else (b[k], a[k])
        if (c[k] < low and d[k] < low) or (c[k] > high and d[k] > high):
            return False
    return side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


def between(a, b, c, d):
    """The distance between two segments."""
    if cross(a, b, c, d):
        return 0
    return isqrt(min(squared(a, c, d), squared(b, c, d), squared(c, a, b), squared(d, a, b)))


def inside(p, edges):
    return sum((a[1] > p[1]) != (b[1] > p[1]) and (side(a, b, p) > 0) == (b[1] > a[1]) for a, b in edges) % 2 == 1


def meet(one, two):
    """Whether two polygons, with their edges, have a point in common."""
    first, second = one.edges, two.edges
    crossing = any(cross(a, b, c, d) for a, b in first for c, d in second)
    return crossing or inside(one.points[0], second) or inside(two.points[0], first)


def depth(one, two):
    """The shortest shift that parts two polygons that meet; infinite if that is beyond `REACH`.

    It ends with a corner on an edge, or with two corners on two edges. Try each such shift, shortest first.
    """
    walls = set()
    for corners, body, sign in ((one.points, two, 1), (two.points, one, -1)):
        for a, b in body.edges:
            for p in corners:
                if squared(p, a, b) <= REACH * REACH:
                    x, y = outward(a, b)
                    walls.add(((sign * x, sign * y), ((a[0] - p[0]) * x + (a[1] - p[1]) * y >> BITS) + NUDGE))
    shifts = [along(*wall) for wall in walls] + [s for v, w in combinations(walls, 2) if (s := meeting(*v, *w))]
    for length, x, y in sorted((isqrt(x * x + y * y), x, y) for x, y in shifts):
        if length <= REACH and not meet(one.shifted(x, y), two):
            return length
    return inf


def body_gap(one, two):
    """The distance between two bodies, or minus the depth of their overlap."""
    if one.radius or two.radius:
        disc, other = (one, two) if one.radius else (two, one)
        centre, edges = disc.points[0], other.edges
        distance = isqrt(min(squared(centre, a, b) for a, b in edges))
        return (-distance if inside(centre, edges) else distance) - disc.radius - other.radius
    if meet(one, two):
        return -depth(one, two)
    pairs = ((one.points, two.edges), (two.points, one.edges))
    return isqrt(min(squared(p, a, b) for corners, edges in pairs for a, b in edges for p in corners))


def gap(first, second):
    """Of two lists of bodies, in millimetres."""
    return min(body_gap(one, two) for one in first for two in second) / ONE


def must_overlap(first, second, tolerance):
    """Whether two lists of bodies overlap by more than a tolerance, and their gap.

    The answer is None where either will do: a concave polygon is wedged, so that no shift within the tolerance frees
    it, and yet the two part when a skin as thick as the tolerance is pared from each.
    """
    limit = count(tolerance)
    gaps = [(body_gap(one, two), one, two) for one in first for two in second]
    verdicts = {_wedged(one, two, limit) for size, one, two in gaps if size < -limit}
    return True if True in verdicts else None if None in verdicts else False, min(g[0] for g in gaps) / ONE


def _wedged(one, two, limit):
    if one.radius or two.radius or (one.convex and two.convex) or meet(one.pared(limit), two.pared(limit)):
        return True
    return None if meet(one.pared(limit // 1000), two.pared(limit // 1000)) else False
