"""Cutting a simple polygon into small convex parts."""

import shapely

Ring = tuple[complex, ...]

#: Parts are stacked in padded arrays, so one part with many corners would slow every other.
MOST_CORNERS = 8


def is_convex(ring: Ring) -> bool:
    """Say whether a simple anticlockwise ring turns left, or not at all, at every corner."""
    return all(((ring[i - 1] - ring[i - 2]).conjugate() * (ring[i] - ring[i - 1])).imag >= 0 for i in range(len(ring)))


def anticlockwise(ring: Ring) -> Ring:
    twice_area = sum(((a - ring[0]).conjugate() * (b - ring[0])).imag for a, b in edges(ring))
    return ring if twice_area >= 0 else ring[::-1]


def edges(ring: Ring) -> list[tuple[complex, complex]]:
    return list(zip(ring, ring[1:] + ring[:1], strict=True))


def convex_parts(ring: Ring) -> list[Ring]:
    """Give convex rings that tile an anticlockwise one: triangles, merged while they stay convex
    (Hertel and Mehlhorn).
    """
    if len(ring) <= MOST_CORNERS and is_convex(ring):
        return [ring]
    triangles = shapely.constrained_delaunay_triangles(shapely.Polygon([(p.real, p.imag) for p in ring]))
    owner: dict[tuple[complex, complex], Ring] = {}
    for corners in shapely.get_coordinates(triangles).reshape(-1, 4, 2).tolist():
        triangle = anticlockwise(tuple(complex(x, y) for x, y in corners[:3]))
        owner.update(dict.fromkeys(edges(triangle), triangle))
    for a, b in list(owner):
        if (a, b) in owner and (b, a) in owner:
            merged = _from(owner[a, b], b)[:-1] + _from(owner[b, a], a)[:-1]
            if len(merged) <= MOST_CORNERS and is_convex(merged):
                del owner[a, b], owner[b, a]
                owner.update(dict.fromkeys(edges(merged), merged))
    return list(dict.fromkeys(owner.values()))


def _from(ring: Ring, start: complex) -> Ring:
    i = ring.index(start)
    return ring[i:] + ring[:i]
