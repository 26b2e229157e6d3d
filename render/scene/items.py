"""The scene description: what is to be seen, in table millimetres. Stroke widths and text sizes are in pixels."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from searoom.geometry.plane import Points, from_xy
from searoom.geometry.pose import Pose, Poses, clockwise
from searoom.render.scene import theme
from searoom.render.scene.theme import Colour
from searoom.rulesets.core.readouts import Level

#: Millimetres by which a drawn circle may fall short of the true one.
ROUNDNESS = 0.01


class Region(NamedTuple):
    """An upright rectangle, by its least and greatest corners."""

    low: complex
    high: complex

    @classmethod
    def around(cls, points: ArrayLike) -> Region:
        given = np.asarray(points, complex)
        return cls(complex(given.real.min(), given.imag.min()), complex(given.real.max(), given.imag.max()))

    @classmethod
    def square(cls, centre: complex, half_side: float) -> Region:
        return cls(centre, centre).padded(half_side)

    @property
    def size(self) -> complex:
        return self.high - self.low

    @property
    def centre(self) -> complex:
        return (self.low + self.high) / 2

    @property
    def corners(self) -> Points:
        return np.array([self.low, self.low + self.size.real, self.high, self.high - self.size.real], complex)

    def padded(self, by: float) -> Region:
        return Region(self.low - by * (1 + 1j), self.high + by * (1 + 1j))

    def holds(self, point: complex) -> bool:
        return self.low.real <= point.real <= self.high.real and self.low.imag <= point.imag <= self.high.imag

    def nearest(self, point: complex) -> complex:
        low, high = self
        return complex(min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag))

    def meets(self, other: Region) -> bool:
        (a, b), (c, d) = self, other
        return a.real < d.real and c.real < b.real and a.imag < d.imag and c.imag < b.imag

    def within(self, other: Region) -> Region:
        """Give the part inside `other`, which it must meet."""
        return Region(other.nearest(self.low), other.nearest(self.high))


class Style(NamedTuple):
    fill: Colour | None = None
    #: Of the fill. A stroke is always opaque.
    opacity: float = 1.0
    stroke: Colour | None = None
    width: float = 1.0
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Shape:
    """Lines in one style. Closed ones that run anticlockwise are filled as their union, less any `holes`."""

    lines: Sequence[Points]
    style: Style
    closed: bool = True
    holes: Sequence[Points] = ()

    @classmethod
    def line(cls, points: ArrayLike, style: Style) -> Shape:
        return cls([np.asarray(points, complex)], style, closed=False)

    @classmethod
    def of(cls, geometry: shapely.Geometry, style: Style) -> list[Shape]:
        """Convert the areas and lines of a Shapely geometry."""
        parts = [
            part for part in shapely.get_parts(shapely.get_parts(shapely.orient_polygons(geometry))) if part.length
        ]
        areas = [part for part in parts if isinstance(part, shapely.Polygon)]
        lines = [from_xy(part.coords) for part in parts if isinstance(part, shapely.LineString)]
        rings = [from_xy(area.exterior.coords)[:-1] for area in areas]
        holes = [from_xy(hole.coords)[:-1] for area in areas for hole in area.interiors]
        both = cls(rings, style, holes=holes), cls(lines, style._replace(fill=None), closed=False)
        return [shape for shape in both if shape.lines]

    @cached_property
    def points(self) -> Points:
        return np.concatenate([*self.lines, *self.holes])

    @cached_property
    def region(self) -> Region:
        return Region.around(self.points)

    @cached_property
    def upright(self) -> tuple[Region, ...]:
        """Its lines as boxes, if each is an upright rectangle or a single upright stroke. Otherwise it is empty."""
        count = 4 if self.closed else 2
        if self.holes or any(len(line) != count for line in self.lines):
            return ()
        steps = (b - a for line in self.lines for a, b in pairwise([*line.tolist(), line[0]]))
        return () if any(step.real and step.imag for step in steps) else tuple(map(Region.around, self.lines))

    @cached_property
    def path(self) -> str:
        """Its lines as SVG path data."""
        return path_data([*self.lines, *self.holes], self.closed, 3)


@dataclass(frozen=True, eq=False)
class Drawing:
    """Shapes in a frame of their own. Keep one to draw it again quickly: back ends cache by its identity."""

    shapes: Sequence[Shape]

    @cached_property
    def region(self) -> Region:
        return Region.around(np.concatenate([shape.points for shape in self.shapes]))


class Stamp(NamedTuple):
    drawing: Drawing
    pose: Pose = Pose(0j)
    #: The part of the table that labels should keep off.
    covers: Region | None = None
    #: Whether it goes over all the pieces, and over any `Scatter` that does so earlier in the scene.
    above: bool = False


class Scatter(NamedTuple):
    """A small shape in pixels, y up, at each of many poses. It keeps its size at any zoom."""

    shape: Shape
    poses: Poses
    #: Whether it goes over the pieces, wherever it comes in the scene.
    above: bool = False


class Badge(NamedTuple):
    """A drawing in pixels, y up, that keeps its size at any zoom; with a few letters on it."""

    drawing: Drawing
    at: complex
    text: str = ""
    colour: Colour = theme.TEXT


@dataclass(frozen=True, eq=False)
class Raster:
    """An image stretched over a region: rows of RGBA, the first at the top."""

    pixels: NDArray[np.uint8]
    region: Region


class Numeral(NamedTuple):
    """A digit or two on a small disc."""

    at: complex
    text: str
    colour: Colour


class Numerals(NamedTuple):
    """Numbers on pieces. They keep their size at any zoom, and are left out when they would hide the pieces."""

    each: Sequence[Numeral]


class Tag(NamedTuple):
    """The state of a piece, to go with its name: a bar for its hull and, where there is room, a row of tokens."""

    hull: Level | None
    #: In pixels, from the origin rightwards.
    strip: Drawing | None


class Label(NamedTuple):
    """Words near a point, wherever they cover no others. Those of higher rank choose first."""

    text: str
    at: complex
    colour: Colour = theme.TEXT
    #: Half the width and height of the thing that it names, which it stands outside.
    reach: complex = 0j
    size: float = 14
    bold: bool = False
    #: Below zero, it is left out sooner than cover a piece.
    rank: int = 0
    tag: Tag | None = None


class Dimension(NamedTuple):
    """The length between two points, as an engineer's drawing gives it."""

    a: complex
    b: complex
    text: str
    colour: Colour = theme.WARNING
    #: Whether to magnify the scene around it, when it is too short to see.
    magnified: bool = False


class Legend(NamedTuple):
    """A key, in a corner: for each row a small drawing in pixels, and its meaning."""

    title: str
    rows: Sequence[tuple[Drawing, str]]
    #: Whether a small view, such as a phone's, does without it.
    optional: bool = False


type Item = Shape | Stamp | Scatter | Badge | Raster | Numerals | Label | Dimension | Legend
#: From the bottom up, except that badges and words go above all else.
type Scene = list[Item]


def circle(centre: complex, radius: float, roundness: float = ROUNDNESS) -> Points:
    sides = min(max(math.ceil(math.pi * math.sqrt(radius / (2 * roundness))), 8), 720)
    return centre + radius * clockwise(np.arange(sides) * -360 / sides)


def dot(radius: float, style: Style) -> Drawing:
    """Draw a small disc, in pixels."""
    return Drawing([Shape([circle(0j, radius, 0.05)], style)])


def segments(pairs: Iterable[tuple[complex, complex]], style: Style) -> list[Shape]:
    lines = [np.array(pair, complex) for pair in pairs]
    return [Shape(lines, style, closed=False)] if lines else []


def path_data(lines: Iterable[Points], closed: bool, decimals: int) -> str:
    pair = f"%.{decimals}f %.{decimals}f"
    end = "Z" if closed else ""
    return "".join("M" + " ".join([pair % (p.real, p.imag) for p in line.tolist()]) + end for line in lines)
