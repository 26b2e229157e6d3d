"""Strategies for poses and outlines, as plain values in millimetres."""

import cmath
import math
from functools import cache
from typing import NamedTuple

import shapely
from hypothesis import strategies as st

from searoom.geometry.outline import Disc, Outline, polygon, rectangle
from searoom.geometry.pose import Pose
from searoom.testing.contacts import GAPS, SPOTS, Contact, RimPoint


class Shape(NamedTuple):
    """A polygon's corners in order, joined with true discs. A lone disc has no points."""

    points: tuple[tuple[float, float], ...]
    #: Each is x, y and radius.
    discs: tuple[tuple[float, float, float], ...] = ()

    def rewound(self) -> Shape:
        """Give the same shape, with its corners running the other way round."""
        return self._replace(points=self.points[::-1])


def shape_of(outline: Outline, pose: Pose) -> Shape:
    points = [pose.place(point) for point in outline.ring]
    discs = [(pose.place(centre), radius) for centre, radius in outline.discs]
    return Shape(tuple((p.real, p.imag) for p in points), tuple((c.real, c.imag, radius) for c, radius in discs))


def outline_of(shape: Shape) -> Outline:
    ring = polygon(complex(*point) for point in shape.points).ring if shape.points else ()
    return Outline(ring, tuple(Disc(complex(x, y), radius) for x, y, radius in shape.discs))


@cache
def between(least: float, most: float) -> st.SearchStrategy[float]:
    """Spread floats evenly. Hypothesis's own floats crowd about zero, and would land on the tolerance itself."""
    return st.integers(0, 9973).map(lambda n: least + (most - least) * (n * 6163 % 9974) / 9973)


@cache
def headings() -> st.SearchStrategy[float]:
    return st.integers(0, 15).map(lambda clicks: 22.5 * clicks) | between(0, 359.9)


def poses(width: float = 1828.8, height: float = 914.4) -> st.SearchStrategy[tuple[float, float, float]]:
    """Rows of x, y and heading on a table. Half of the headings are whole clicks."""
    return st.tuples(between(0, width), between(0, height), headings())


@st.composite
def outlines(draw: st.DrawFn, discs: bool = True, concave: bool = True) -> Shape:
    """Shapes about their own origin: bases, bases with shield dials, round bases and rocks."""
    offered = {"base": True, "dials": discs, "round": discs, "rock": concave}
    kind = draw(st.sampled_from([name for name in offered if offered[name]]))
    if kind == "round":
        return Shape((), ((0, 0, draw(st.integers(5, 50))),))
    if kind == "rock":
        return shape_of(draw(rocks()), Pose(0j))
    x, y = draw(st.integers(10, 40)), draw(st.integers(20, 90))
    dials = [(x - 5, 0, 12.5), (5 - x, 0, 12.5), (0, y - 5, 12.5), (0, 5 - y, 12.5)] if kind == "dials" else []
    return Shape(shape_of(rectangle(2 * x, 2 * y), Pose(0j)).points, tuple(dials))


@cache
def rocks() -> st.SearchStrategy[Outline]:
    """Mostly concave, and some with needles."""
    radii = st.lists(st.sampled_from([40, 60, 25, 3]), min_size=3, max_size=9)
    return radii.map(lambda r: polygon(cmath.rect(radius, math.tau * i / len(r)) for i, radius in enumerate(r)))


@cache
def contacts() -> st.SearchStrategy[Contact]:
    """Flush, corner on edge or corner on corner; touching, or a hair to either side of it."""
    spots = st.builds(RimPoint, st.integers(0, 23), st.sampled_from(SPOTS) | between(0.01, 0.99))
    return st.builds(Contact, spots, spots, st.just(0.0) | between(1, 89), st.just(0.0) | st.sampled_from(GAPS))


@st.composite
def pairs(draw: st.DrawFn, discs: bool = True, concave: bool = True, apart: float = 0) -> tuple[Shape, Shape]:
    """Two shapes on a table that touch or all but touch; or whose facing spots are `apart`, or all but."""
    host, guest = (outline_of(draw(outlines(discs, concave))) for _ in range(2))
    x, y, heading = draw(poses())
    stands, contact = Pose(complex(x, y), heading), draw(contacts())
    # Off a corner, the nearest way between two shapes need not be square to either.
    slant = cmath.rect(1, math.radians(draw(st.just(0.0) | between(-80, 80)))) if apart else 1
    beside = contact._replace(gap=(apart + contact.gap) * slant).pose(host, stands, guest)
    return shape_of(host, stands), shape_of(guest, beside)


@st.composite
def nested_pairs(draw: st.DrawFn, discs: bool, concave: bool) -> tuple[Shape, Shape]:
    """One shape wholly inside another, so that no edges cross; or two that are the same."""
    outer, inner = (outline_of(draw(outlines(discs, concave))) for _ in range(2))
    x, y, heading = draw(poses())
    stands = Pose(complex(x, y), heading)
    scale = 0.45 * shapely.distance(shapely.boundary(outer.polygon), shapely.Point(0, 0)) / inner.radius
    small = Outline(tuple(scale * p for p in inner.ring), tuple(Disc(scale * c, scale * r) for c, r in inner.discs))
    inside = Pose(stands.place(small.radius * 1.1), draw(headings()))
    return shape_of(outer, stands), draw(st.sampled_from([shape_of(small, inside)] * 3 + [shape_of(outer, stands)]))


@st.composite
def crossing_pairs(draw: st.DrawFn) -> tuple[Shape, Shape]:
    """Two long hulls that cross, with no corner or centre of either inside the other."""
    x, y, heading = draw(poses())
    hull, stands = rectangle(20, 180), Pose(complex(x, y), heading)
    return shape_of(hull, stands), shape_of(hull, Pose(stands.place(30 + 30j), heading + draw(between(80, 100))))


@st.composite
def awkward_pairs(draw: st.DrawFn, discs: bool, concave: bool, apart: float = 0) -> tuple[Shape, Shape]:
    """Mostly `pairs`, with some nested and some crossing. Either may come first, and run clockwise or anticlockwise."""
    kind = draw(st.sampled_from([pairs(discs, concave, apart)] * 4 + [nested_pairs(discs, concave), crossing_pairs()]))
    a, b = (shape.rewound() if draw(st.booleans()) else shape for shape in draw(kind))
    return (b, a) if draw(st.booleans()) else (a, b)
