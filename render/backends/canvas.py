"""The pygame back end. It needs no display.

It draws the `Part`s of a scene that has been laid out in pixels. A piece's picture is kept as a sprite between frames.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import cast

import numpy as np
import PIL.Image
import PIL.ImageDraw
import pygame

from searoom.render.backends import svg
from searoom.render.backends.direct import coordinate_pairs, draw_shape, pixel, stroke, view_of
from searoom.render.backends.sprites import Sprites, rasterise, to_bgra
from searoom.render.backends.underlay import Underlay
from searoom.render.scene import text
from searoom.render.scene.camera import Camera, Frame
from searoom.render.scene.items import Drawing, Raster, Region, Scene, Shape, Style
from searoom.render.scene.layout import lay_out
from searoom.render.scene.sheet import Dots, Image, Pane, Part, Placed, Plate, Stroke, Words, enlarged
from searoom.render.scene.theme import Colour

#: The seconds that a frame of the window may spend on redrawing sprites. After that, it stretches the old ones.
SPRITE_BUDGET = 0.0015
#: A dot points in the nearest of so many directions.
DIRECTIONS = 64

#: An export may be drawn on another thread than the window, and must not be hurried by it.
_window_sprites, _export_sprites = Sprites(), Sprites()
_underlay = Underlay()
#: The last still pane that was drawn, by all that decides how it looks.
_still: dict[object, pygame.Surface] = {}


def paint(surface: pygame.Surface, scene: Scene, camera: Camera, zooming: bool = False, magnified: float = 1) -> bool:
    """Fill the camera's viewport, with words and lines `magnified`. Return whether the picture is sharp.

    After a change of zoom, pieces are drawn again a few in each frame, and the rest are stretched until their turn.
    """
    small = Camera(camera.centre, camera.scale / magnified, camera.size / magnified, camera.corner / magnified)
    pane = lay_out(scene, camera) if magnified == 1 else cast(Pane, enlarged(lay_out(scene, small), magnified))
    _window_sprites.begin(SPRITE_BUDGET, zooming)
    with _clipped_to(surface, pane.box):
        worth_keeping, done = _underlay.compare(pane, surface.get_clip()), _underlay.kept
        _underlay.restore(surface) if done else _draw_ground(surface, pane)
        for count, part in enumerate(pane.parts[done:], done + 1):
            _draw(surface, part, _window_sprites)
            if count == worth_keeping and not _window_sprites.stretched:
                _underlay.keep(surface, count)
    return not _window_sprites.stretched


def image(pane: Pane) -> PIL.Image.Image:
    surface = pygame.Surface(pixel(pane.box.high), 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
    _export_sprites.begin()
    _draw(surface, pane, _export_sprites)
    return PIL.Image.frombytes("RGB", surface.size, surface.get_view("0"), "raw", "BGRX")


def _draw(surface: pygame.Surface, part: Part, sprites: Sprites) -> None:
    match part:
        case Placed(Drawing() as drawing, frame, weight):
            sprites.draw(surface, drawing, frame, weight)
        case Placed(Shape() as shape, frame, weight):
            draw_shape(surface, shape, frame, weight)
        case Words(words, corner, size, colour, bold):
            surface.blit(text_surface(words, size, colour, bold), pixel(corner))
        case Plate(box):
            surface.blit(_plate(pixel(box.size), part[1:]), pixel(box.low))
        case Dots(shape, at, turns, weight):
            ways = np.rint(np.angle(turns) * DIRECTIONS / math.tau).astype(int).tolist()
            dots = map({way: _dot(shape, way, weight) for way in set(ways)}.__getitem__, ways)
            surface.fblits(zip(dots, coordinate_pairs(np.rint(at - _reach(shape, weight) * (1 + 1j))), strict=True))
        case Stroke(start, end, colour, width):
            stroke(surface, [[point.real - 0.5, point.imag - 0.5] for point in (start, end)], colour, round(width))
        case Pane(still=True):
            _draw_still(surface, part, sprites)
        case Image(raster, box):
            _image(surface, raster, box)
        case Pane(box, _, parts):
            with _clipped_to(surface, box):
                _draw_ground(surface, part)
                for inner in parts:
                    _draw(surface, inner, sprites)


@contextmanager
def _clipped_to(surface: pygame.Surface, box: Region) -> Iterator[None]:
    clip = surface.get_clip()
    surface.set_clip(clip.clip(pixel(box.low), pixel(box.size)))
    try:
        yield
    finally:
        surface.set_clip(clip)


def _draw_ground(surface: pygame.Surface, pane: Pane) -> None:
    for strip in _uncovered(surface.get_clip(), pane.parts[0] if pane.parts else None):
        surface.fill(pane.ground, strip)


def _uncovered(view: pygame.Rect, first: Part | None) -> list[pygame.Rect]:
    """Give the parts of a view that need a ground. A table top, which is drawn first, hides most of it."""
    match first:
        case Placed(Shape(style=Style(fill, 1)) as shape, frame) if fill and shape.upright and not frame.factor.imag:
            box = frame.bounds(shape.upright[0]).padded(-1)
            if top := view.clip(pixel(box.low), pixel(box.size)):
                above, below = (
                    (view.x, view.y, view.w, top.y - view.y),
                    (view.x, top.bottom, view.w, view.bottom - top.bottom),
                )
                left, right = (view.x, top.y, top.x - view.x, top.h), (top.right, top.y, view.right - top.right, top.h)
                return [pygame.Rect(strip) for strip in (above, below, left, right)]
    return [view]


def _draw_still(surface: pygame.Surface, pane: Pane, sprites: Sprites) -> None:
    rect = surface.get_clip().clip(pixel(pane.box.low), pixel(pane.box.size))
    key = tuple(rect), pane.box, pane.ground, tuple(pane.parts)
    if kept := _still.get(key):
        surface.blit(kept, rect)
    elif rect:
        stretched = sprites.stretched
        # An export never comes back to an inset's zoom.
        once = Sprites(Region(complex(*rect.topleft), complex(*rect.bottomright)))
        _draw(surface, pane._replace(still=False), once if sprites is _export_sprites else sprites)
        _still.clear()
        if sprites.stretched == stretched:
            _still[key] = surface.subsurface(rect).copy()


@lru_cache(maxsize=2048)
def text_surface(words: str, size: float, colour: Colour, bold: bool = False) -> pygame.Surface:
    """Draw one line, as wide as `text.width` and as tall as `text.line_height`. It is shared: do not draw on it."""
    line = pygame.Surface((math.ceil(text.width(words, size, bold)) + 1, text.line_height(size)), pygame.SRCALPHA)
    line.fill((*colour, 0))
    letters, x = [], 0.0
    overhang = _overhang(size)
    for letter in text.printable(words):
        column, phase = divmod(round(x * text.FINE), text.FINE)
        letters.append((_letter(letter, size, bold, phase), (column - overhang, 0)))
        x += text.advance(letter, bold) * size
    line.fblits(letters, pygame.BLEND_RGBA_MAX)
    return line


@lru_cache(maxsize=8192)
def _letter(letter: str, size: float, bold: bool, phase: int) -> pygame.Surface:
    """Draw a letter in black, some `FINE` parts of a pixel to the right."""
    large = _large_letter(letter, size, bold)
    mask = large.crop((-phase, 0, large.width - phase, large.height)).reduce(text.FINE)
    inked = PIL.Image.new("RGB", mask.size)
    inked.putalpha(mask)
    return pygame.image.frombytes(inked.tobytes("raw", "BGRA"), mask.size, "BGRA")


@lru_cache(maxsize=2048)
def _large_letter(letter: str, size: float, bold: bool) -> PIL.Image.Image:
    wide = math.ceil(text.width(letter, size, bold)) + 2 * _overhang(size) + 1
    mask = PIL.Image.new("L", (wide * text.FINE, text.line_height(size) * text.FINE))
    baseline = _overhang(size) * text.FINE, round(text.ASCENT * size) * text.FINE
    PIL.ImageDraw.Draw(mask).text(baseline, letter, 255, text.font(letter, size, bold), "ls")
    return mask


def _overhang(size: float) -> int:
    """Give the room for ink that stands out beyond a letter's width."""
    return round(size / 4)


@lru_cache(maxsize=512)
def _plate(size: tuple[int, int], look: tuple[Colour, float, Colour | None, float, float]) -> pygame.Surface:
    plate = Plate(Region(0j, complex(*size)), *look)
    inside = plate._replace(box=plate.box.padded(-plate.weight / 2)) if plate.edge else plate
    return rasterise(svg.element(inside), size)


def _reach(shape: Shape, weight: float) -> int:
    return math.ceil(weight * (float(np.abs(shape.points).max()) + 1))


@lru_cache(maxsize=2048)
def _dot(shape: Shape, way: int, weight: float) -> pygame.Surface:
    reach = _reach(shape, weight)
    frame = Frame(reach * (1 + 1j), weight * 1j ** (4 * way / DIRECTIONS))
    return rasterise(svg.element(Placed(shape, frame, weight)), (2 * reach, 2 * reach))


@lru_cache(maxsize=8)
def _source(raster: Raster) -> pygame.Surface:
    rows, columns, _ = raster.pixels.shape
    return to_bgra(pygame.image.frombytes(raster.pixels.tobytes(), (columns, rows), "RGBA"))


@lru_cache(maxsize=4)
def _stretched(raster: Raster, part: tuple[int, int, int, int], size: tuple[int, int]) -> pygame.Surface:
    return pygame.transform.smoothscale(_source(raster).subsurface(part), size)


def _image(surface: pygame.Surface, raster: Raster, box: Region) -> None:
    view, (columns, rows) = view_of(surface), _source(raster).size
    across, down = box.size.real / columns, box.size.imag / rows
    # Unless it is far larger than the view it is stretched whole, so that a pan need not stretch it again.
    low, high = (end - box.low for end in (box.within(view) if abs(box.size) > 1.6 * abs(view.size) else box))
    left, top = int(low.real / across), int(low.imag / down)
    wide, tall = min(math.ceil(high.real / across), columns) - left, min(math.ceil(high.imag / down), rows) - top
    stretched = _stretched(raster, (left, top, wide, tall), pixel(complex(wide * across, tall * down)))
    surface.blit(stretched, pixel(box.low + complex(left * across, top * down)))
