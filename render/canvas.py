"""The pygame back end. It needs no display.

A drawing becomes a sprite, by pygame's SVG rasteriser, and is kept. That costs too much for each pixel of a large or
passing shape, so those go through `pygame.draw`.
"""

from __future__ import annotations

import io
import math
import os
from functools import lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

import numpy as np
import PIL.Image
import PIL.ImageDraw
import shapely

from geometry.plane import Points, from_xy, to_xy
from render import svg, text
from render.camera import Camera, Frame
from render.layout import lay_out
from render.scene import Drawing, Raster, Region, Scene, Shape
from render.sheet import DASH, GAP, Image, Pane, Part, Placed, Plate, Words
from render.theme import Colour

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

#: Square pixels. A drawing with few points is drawn directly above the first size, and any drawing above the second.
SMALL_SPRITE, LARGE_SPRITE = 400 * 400, 1400 * 1400
#: Bytes of sprites to keep.
KEPT = 96 << 20

_sprites: dict[tuple[object, ...], tuple[pygame.Surface, complex]] = {}
_kept = 0


def paint(surface: pygame.Surface, scene: Scene, camera: Camera) -> None:
    """Fill the camera's viewport."""
    draw(surface, lay_out(scene, camera))


def image(pane: Pane) -> PIL.Image.Image:
    surface = pygame.Surface(_pixel(pane.box.high), depth=32)
    draw(surface, pane)
    return PIL.Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def draw(surface: pygame.Surface, part: Part) -> None:
    match part:
        case Placed(Shape() as shape, frame, opacity, weight):
            _shape(surface, shape, frame, opacity, weight)
        case Placed(Drawing() as drawing, frame, opacity, weight):
            _drawing(surface, drawing, frame, opacity, weight)
        case Words(words, corner, size, colour, bold):
            surface.blit(text_surface(words, size, colour, bold), _pixel(corner))
        case Plate(box):
            surface.blit(_plate(_pixel(box.size), part[1:]), _pixel(box.low))
        case Image(raster, box):
            _image(surface, raster, box)
        case Pane(box, ground, parts):
            clip = surface.get_clip()
            surface.set_clip(clip.clip(_pixel(box.low), _pixel(box.size)))
            surface.fill(ground)
            for inner in parts:
                draw(surface, inner)
            surface.set_clip(clip)


@lru_cache(maxsize=2048)
def text_surface(words: str, size: float, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line, as wide as `text.width` and as tall as `text.line_height`. It is shared: do not draw on it."""
    extent = math.ceil(text.width(words, size, bold)) + 1, text.line_height(size)
    image, baseline = PIL.Image.new("RGBA", extent, (*colour, 0)), (0, round(text.ASCENT * size))
    PIL.ImageDraw.Draw(image).text(baseline, text.printable(words), colour, text.font(size, bold), "ls")
    return _quick(pygame.image.frombytes(image.tobytes(), extent, "RGBA"))


def _pixel(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


def _view(surface: pygame.Surface) -> Region:
    clip = surface.get_clip()
    return Region(complex(*clip.topleft), complex(*clip.bottomright))


def _quick(surface: pygame.Surface) -> pygame.Surface:
    """In the pixel format that blits 30 times as fast as RGBA."""
    return pygame.image.frombytes(pygame.image.tobytes(surface, "BGRA"), surface.size, "BGRA")


def _rasterised(element: Element, size: tuple[int, int]) -> pygame.Surface:
    root = Element("svg", {"width": str(size[0]), "height": str(size[1]), "stroke-linejoin": "round"})
    root.append(element)
    return _quick(pygame.image.load(io.BytesIO(tostring(root, "unicode").encode()), "sprite.svg"))


@lru_cache(maxsize=512)
def _plate(size: tuple[int, int], look: tuple[Colour, float, Colour | None, float, float]) -> pygame.Surface:
    plate = Plate(Region(0j, complex(*size)), *look)
    return _rasterised(
        svg.element(plate._replace(box=plate.box.padded(-plate.weight / 2)) if plate.edge else plate), size
    )


def _drawing(surface: pygame.Surface, drawing: Drawing, frame: Frame, opacity: float, weight: float) -> None:
    global _kept
    # Sprites are made for each half pixel, so a pan by whole pixels needs no new ones.
    (x, right), (y, down) = divmod(round(2 * frame.origin.real), 2), divmod(round(2 * frame.origin.imag), 2)
    key = drawing, frame.factor, weight, right, down
    if key not in _sprites:
        nudge = complex(right, down) / 2
        box = Frame(nudge, frame.factor).bounds(drawing.region).padded(3 * weight + 1)
        intricate = sum(len(shape.lines) for shape in drawing.shapes) > 100
        if box.size.real * box.size.imag > (LARGE_SPRITE if intricate else SMALL_SPRITE) * weight**2:
            for shape in drawing.shapes:
                _shape(surface, shape, frame, opacity, weight)
            return
        corner = complex(*_pixel(box.low))
        sprite = _rasterised(
            svg.element(Placed(drawing, Frame(nudge - corner, frame.factor), 1, weight)), _pixel(box.size)
        )
        _kept += 4 * sprite.width * sprite.height
        while _kept > KEPT:
            old = _sprites.pop(next(iter(_sprites)))[0]
            _kept -= 4 * old.width * old.height
        _sprites[key] = sprite, corner
    sprite, corner = _sprites[key] = _sprites.pop(key)
    sprite.set_alpha(round(255 * opacity))
    surface.blit(sprite, (x + corner.real, y + corner.imag))


def _shape(surface: pygame.Surface, shape: Shape, frame: Frame, opacity: float, weight: float) -> None:
    style, view, box = shape.style, _view(surface), frame.bounds(shape.region).padded(3 * weight)
    if not view.meets(box):
        return
    # pygame.draw takes a whole number to be the middle of a pixel.
    frame = Frame(frame.origin - 0.5 - 0.5j, frame.factor)
    rings, holes = [frame.place(line) for line in shape.lines], [frame.place(hole) for hole in shape.holes]
    far = view.padded(8) if abs(box.size) > 2 * abs(view.size) else None
    opaque = style.opacity * opacity == 1 and not holes
    if style.fill:
        shown = box.within(view)
        corner = complex(*_pixel(shown.low))
        film, shift = (surface, 0j) if opaque else (pygame.Surface(_pixel(shown.size), pygame.SRCALPHA), corner)
        for areas, alpha in ((rings, round(255 * style.opacity * opacity)), (holes, 0)):
            for area in _clipped(areas, far, filled=True):
                pygame.draw.polygon(film, (*style.fill, alpha), _listed(area - shift + (0.5 + 0.5j)))
        if not opaque:
            surface.blit(film, _pixel(corner))
    # An opaque fill gets an edge of its own colour, to smooth it.
    if edge := style.stroke or (style.fill if opaque else None):
        lines = _clipped(
            [np.append(ring, ring[0]) for ring in rings + holes] if shape.closed else rings, far, filled=False
        )
        for line in [dash for whole in lines for dash in _dashes(whole, weight)] if style.dashed else lines:
            _stroke(surface, _listed(line), edge, round(style.width * weight))


def _listed(points: Points) -> list[list[float]]:
    pairs: list[list[float]] = np.ascontiguousarray(points).view(float).reshape(-1, 2).tolist()
    return pairs


def _stroke(surface: pygame.Surface, points: list[list[float]], colour: Colour, width: int) -> None:
    if width <= 1:
        pygame.draw.aalines(surface, colour, False, points)
    else:
        for start, end in pairwise(points):
            pygame.draw.aaline(surface, colour, start, end, width)


def _clipped(lines: list[Points], box: Region | None, filled: bool) -> list[Points]:
    """Only what is in a box, since pygame spends time on all the rest too."""
    if box is None:
        return lines
    shapes = [(shapely.Polygon if filled else shapely.LineString)(to_xy(line)) for line in lines]
    parts = shapely.get_parts(shapely.clip_by_rect(shapes, box.low.real, box.low.imag, box.high.real, box.high.imag))
    return [from_xy(shapely.get_coordinates(part)) for part in parts if not part.is_empty]


def _dashes(line: Points, weight: float) -> list[Points]:
    run = np.concatenate([[0], np.abs(np.diff(line)).cumsum()])
    starts = np.arange(0, run[-1], (DASH + GAP) * weight)
    return list(np.interp(starts[:, None] + [0, DASH * weight], run, line))


@lru_cache(maxsize=8)
def _source(raster: Raster) -> pygame.Surface:
    rows, columns, _ = raster.pixels.shape
    return _quick(pygame.image.frombytes(raster.pixels.tobytes(), (columns, rows), "RGBA"))


@lru_cache(maxsize=4)
def _stretched(raster: Raster, part: tuple[int, int, int, int], size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(_source(raster).subsurface(part), size)


def _image(surface: pygame.Surface, raster: Raster, box: Region) -> None:
    view, (columns, rows) = _view(surface), _source(raster).size
    across, down = box.size.real / columns, box.size.imag / rows
    # Unless it is far larger than the view it is stretched whole, so that a pan need not stretch it again.
    low, high = (end - box.low for end in (box.within(view) if abs(box.size) > 1.6 * abs(view.size) else box))
    left, top = int(low.real / across), int(low.imag / down)
    wide, tall = min(math.ceil(high.real / across), columns) - left, min(math.ceil(high.imag / down), rows) - top
    stretched = _stretched(raster, (left, top, wide, tall), _pixel(complex(wide * across, tall * down)))
    surface.blit(stretched, _pixel(box.low + complex(left * across, top * down)))
