"""Shapes through `pygame.draw`, which is quick at any size but has no curves, joins, dashes or clipping of its own."""

from itertools import pairwise

import numpy as np
import pygame
import shapely

from searoom.geometry.plane import Points, from_xy, to_xy
from searoom.render.scene.camera import Frame
from searoom.render.scene.items import Region, Shape
from searoom.render.scene.sheet import DASH, GAP
from searoom.render.scene.theme import Colour

#: Pixels across a shape, above which cutting it down to the view is quicker than drawing it all.
CLIPPED_FROM = 3500


def pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


def view_of(surface: pygame.Surface) -> Region:
    clip = surface.get_clip()
    return Region(complex(*clip.topleft), complex(*clip.bottomright))


def coordinate_pairs(points: Points) -> list[list[float]]:
    pairs: list[list[float]] = np.ascontiguousarray(points).view(float).reshape(-1, 2).tolist()
    return pairs


def draw_shape(surface: pygame.Surface, shape: Shape, frame: Frame, weight: float) -> None:
    style, view, box = shape.style, view_of(surface), frame.bounds(shape.region).padded(3 * weight)
    if not view.meets(box):
        return
    if shape.upright and not (frame.factor.imag or style.dashed) and (style.opacity == 1 or not style.fill):
        _draw_upright(surface, shape, frame, weight)
        return
    rings, holes = [frame.place(line) for line in shape.lines], [frame.place(hole) for hole in shape.holes]
    far = view.padded(8) if abs(box.size) > CLIPPED_FROM else None
    opaque = style.opacity == 1 and not holes
    if style.fill:
        shown = box.within(view)
        corner = complex(*pixel(shown.low))
        film, shift = (surface, 0j) if opaque else (pygame.Surface(pixel(shown.size), pygame.SRCALPHA), corner)
        for areas, alpha in ((rings, round(255 * style.opacity)), (holes, 0)):
            for area in _clipped(areas, far, filled=True):
                pygame.draw.polygon(film, (*style.fill, alpha), coordinate_pairs(area - shift))
        if not opaque:
            surface.blit(film, pixel(corner))
    # An opaque fill gets an edge of its own colour, to smooth it.
    if edge := style.stroke or (style.fill if opaque else None):
        lines = [np.append(ring, ring[0]) for ring in rings + holes] if shape.closed else rings
        for line in _clipped(lines, far, filled=False):
            # Smooth lines take a whole number to be the middle of a pixel.
            centred = line - (0.5 + 0.5j)
            for run in _dashes(centred, weight) if style.dashed else [coordinate_pairs(centred)]:
                stroke(surface, run, edge, round(style.width * weight))


def _draw_upright(surface: pygame.Surface, shape: Shape, frame: Frame, weight: float) -> None:
    """Draw rectangles and lines that are square to the screen as plain fills, which is many times quicker."""
    style, view = shape.style, view_of(surface)

    def fill(colour: Colour, box: Region) -> None:
        if box.meets(view):
            (left, top), (right, bottom) = map(pixel, box.within(view))
            surface.fill(colour, (left, top, right - left, bottom - top))

    for box in map(frame.bounds, shape.upright):
        if style.fill:
            fill(style.fill, box)
        if style.stroke:
            (low, high), half = box, max(round(style.width * weight), 1) / 2
            across, down = complex(high.real, low.imag), complex(low.real, high.imag)
            for edge in {(low, across), (low, down), (across, high), (down, high)}:
                fill(style.stroke, Region(*edge).padded(half))


def stroke(surface: pygame.Surface, points: list[list[float]], colour: Colour, width: int) -> None:
    if width <= 1:
        pygame.draw.aalines(surface, colour, False, points)
    else:
        for start, end in pairwise(points):
            pygame.draw.aaline(surface, colour, start, end, width)


def _clipped(lines: list[Points], box: Region | None, filled: bool) -> list[Points]:
    """Keep only what is in a box, since pygame spends time on all the rest too."""
    if box is None or not lines:
        return lines
    bounds = box.low.real, box.low.imag, box.high.real, box.high.imag
    if filled:
        # clip_by_rect is quicker, but raises an exception when a clipped ring comes out as a sliver.
        areas = shapely.make_valid([shapely.Polygon(to_xy(line)) for line in lines], method="structure")
        parts = shapely.get_parts(shapely.intersection(areas, shapely.box(*bounds)))
        return [from_xy(shapely.get_coordinates(part)) for part in parts if part.area]
    parts = shapely.get_parts(shapely.clip_by_rect([shapely.LineString(to_xy(line)) for line in lines], *bounds))
    return [from_xy(shapely.get_coordinates(part)) for part in parts if not part.is_empty]


def _dashes(line: Points, weight: float) -> list[list[list[float]]]:
    run = np.concatenate([[0], np.abs(np.diff(line)).cumsum()])
    starts = np.arange(0, run[-1], (DASH + GAP) * weight)
    ends = coordinate_pairs(np.interp((starts[:, None] + [0, DASH * weight]).ravel(), run, line))
    return [ends[i : i + 2] for i in range(0, len(ends), 2)]
