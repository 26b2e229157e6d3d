"""The table top, and the obstacles on it."""

import math
from functools import lru_cache

import numpy as np
import shapely

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Points, to_xy
from searoom.geometry.pose import Poses
from searoom.render.scene import theme
from searoom.render.scene.items import Drawing, Item, Region, Scatter, Shape, Style, circle, segments
from searoom.render.scene.theme import mix

#: The grid is of one-foot squares, as gaming mats and tables are sold.
FOOT = 304.8
#: By a word in its type: an obstacle's colour, and what is strewn over it.
LOOKS = {
    "asteroid": ((176, 152, 126), "stones"),
    "rock": ((165, 165, 165), "stones"),
    "debris": ((146, 160, 178), "shards"),
    "wreck": ((170, 145, 120), "shards"),
    "minefield": ((235, 150, 150), "specks"),
    "mine": ((255, 130, 110), "rings"),
    "objective": ((240, 215, 130), "rings"),
    "structure": ((180, 185, 195), "contours"),
    "fog": ((215, 222, 232), "specks"),
    "water": ((130, 205, 225), "specks"),
    "hazard": ((205, 190, 150), "stones"),
    "station": ((180, 195, 215), "rings"),
    "rift": ((170, 130, 235), "rings"),
    "whirl": ((130, 200, 225), "rings"),
    "dust": ((195, 160, 130), "specks"),
    "sand": ((220, 200, 145), "specks"),
    "shoal": ((130, 205, 205), "specks"),
    "reef": ((130, 205, 205), "stones"),
    "island": ((150, 180, 110), "contours"),
    "land": ((150, 180, 110), "contours"),
    "ice": ((215, 235, 250), "contours"),
}
PLAIN = ((165, 160, 175), "contours")


def rings_of(outline: Outline) -> list[Points]:
    """Give an outline's polygon, if it has one, and then each of its discs as a polygon."""
    discs = [circle(*disc) for disc in outline.discs]
    return [outline.corners, *discs] if outline.ring else discs


@lru_cache(maxsize=8)
def table_top(size: complex, colour: theme.Colour) -> tuple[tuple[Item, ...], Shape]:
    """Give the surface, with its plain fill first, and the rim."""
    corners = [Region(0j, size).corners]
    across = [(x, x + 1j * size.imag) for x in np.arange(FOOT, size.real - 1, FOOT)]
    along = [(1j * y, size.real + 1j * y) for y in np.arange(FOOT, size.imag - 1, FOOT)]
    grid = segments(across + along, Style(stroke=mix(colour, theme.MUTED, 0.13)))
    motifs = _waves() if colour == theme.SEA else _stars()
    count = min(math.ceil(size.real * size.imag / 170**2), 80)
    x, y = np.random.default_rng(0).uniform(0.02, 0.98, (2, len(motifs), count))
    spots = x * size.real + 1j * y * size.imag
    strewn = [Scatter(motif, Poses(at, np.ones_like(at))) for motif, at in zip(motifs, spots, strict=True)]
    rim = Shape(corners, Style(stroke=mix(colour, theme.MUTED, 0.6), width=2))
    return (Shape(corners, Style(colour)), *grid, *strewn), rim


def _stars() -> list[Shape]:
    kinds = ((0.8, 0.3), (0.9, 0.4), (0.8, 0.25), (1.2, 0.5))
    return [Shape([circle(0j, size, 0.1)], Style(mix(theme.SPACE, theme.TEXT, glow))) for size, glow in kinds]


def _waves() -> list[Shape]:
    x = np.linspace(-1, 1, 13)
    crest = x + 0.22j * (1 - np.abs(np.sin(np.pi * x)))
    return [Shape.line(size * crest, Style(stroke=mix(theme.SEA, theme.ACCENT, 0.16))) for size in (8, 12)]


def _look(kind: str) -> tuple[theme.Colour, str]:
    return next((look for word, look in LOOKS.items() if word in kind.lower()), PLAIN)


@lru_cache(maxsize=2048)
def obstacle_rim(outline: Outline, kind: str) -> Drawing:
    """Draw an obstacle's edge alone, to go over a ship that stands on it."""
    return Drawing([Shape(rings_of(outline), Style(stroke=_look(kind)[0], width=1.3))])


@lru_cache(maxsize=2048)
def obstacle(outline: Outline, kind: str, markings: tuple[tuple[complex, complex], ...]) -> Drawing:
    colour, texture = _look(kind)
    area = max(shapely.get_parts(outline.polygon), key=shapely.area)
    body = Style(mix(colour, theme.BACKDROP, 0.62), 0.85, colour, 1.3)
    widest = shapely.maximum_inscribed_circle(area, outline.radius / 50)
    shapes = [*_waters(markings), Shape(rings_of(outline), body)]
    if texture == "contours":
        for share in (0.2, 0.5, 0.78):
            level = area.buffer(-(share + 0.1) * widest.length, 4).buffer(0.1 * widest.length, 4)
            shapes += Shape.of(level, Style(colour, 0.22))
    elif texture == "rings":
        rings = [circle(complex(*widest.coords[0]), share * widest.length, 0.1) for share in (0.2, 0.5, 0.8)]
        shapes += [Shape([ring], Style(colour, 0.16, mix(colour, theme.BACKDROP, 0.3))) for ring in rings]
    else:
        shapes += _strewn(area, widest.length, texture, colour)
    return Drawing(shapes)


def _waters(shores: tuple[tuple[complex, complex], ...]) -> list[Shape]:
    """Draw the rough water that an obstacle's markings enclose."""
    if not shores:
        return []
    area = shapely.build_area(shapely.MultiLineString([to_xy(shore) for shore in shores]))
    colour = LOOKS["water"][0]
    return Shape.of(area, Style(colour, 0.13, mix(colour, theme.SEA, 0.4)))


def _strewn(area: shapely.Polygon, room: float, texture: str, colour: theme.Colour) -> list[Shape]:
    """Draw stones, shards or specks inside an area, apart from each other."""
    chance, (west, south, east, north) = np.random.default_rng(0), area.bounds
    x, y = chance.uniform(west, east, 120), chance.uniform(south, north, 120)
    clear = shapely.distance(area.boundary, shapely.points(x, y)) * shapely.contains_xy(area, x, y)
    largest, sides = {"stones": (0.42, 7), "shards": (0.36, 3), "specks": (0.08, 6)}[texture]
    bits: list[tuple[complex, float]] = []
    for at, edge in zip((x + 1j * y).tolist(), clear.tolist(), strict=True):
        radius = 0.85 * min([edge, largest * room, *(abs(at - other) - size for other, size in bits)])
        bits += [(at, radius)] if radius > 0.22 * largest * room else []
    turns = np.exp(2j * np.pi * (np.arange(sides) / sides + chance.random((len(bits), 1))))
    rings = [at + radius * turn * chance.uniform(0.7, 1, sides) for (at, radius), turn in zip(bits, turns, strict=True)]
    return [Shape(rings[i::2], Style(colour, opacity)) for i, opacity in enumerate((0.7, 0.42)) if rings[i::2]]
