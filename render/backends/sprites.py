"""Drawings as pygame surfaces, kept from frame to frame. Small ones go through pygame's SVG rasteriser."""

import io
import math
import time
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import pygame

from searoom.render.backends import svg
from searoom.render.backends.direct import draw_shape, pixel
from searoom.render.scene.camera import Frame
from searoom.render.scene.items import Drawing, Region
from searoom.render.scene.sheet import Placed

#: Square pixels. The rasteriser is too slow above the first, and a sprite is too big to keep above the second.
SMALL, LARGE = 400**2, 2400**2
#: Square pixels, up to which a sprite that is stretched in a hurry is smoothed too.
SMOOTHED = 90**2
#: Frames after which a large drawing is taken to be at rest.
RESTING = 3
#: Bytes of sprites to keep.
KEPT = 128 << 20
#: The factors by which a sprite may be out of scale: unnoticed while the zoom changes, and at all.
UNNOTICED, MOST_STRETCH = 1.2, 4

_BGRA = pygame.image.frombytes(bytes(4), (1, 1), "BGRA")


def to_bgra(surface: pygame.Surface) -> pygame.Surface:
    """Convert to the pixel format that pygame blits far faster than RGBA."""
    return surface.convert(_BGRA)


def rasterise(part: Element, size: tuple[int, int]) -> pygame.Surface:
    root = Element("svg", {"width": str(size[0]), "height": str(size[1]), "stroke-linejoin": "round"})
    root.append(part)
    return to_bgra(pygame.image.load(io.BytesIO(tostring(root, "unicode").encode()), "sprite.svg"))


class Sprite(NamedTuple):
    #: None for a large drawing that may be on the move, and so is not yet worth keeping.
    surface: pygame.Surface | None
    #: Where the drawing lies on it.
    frame: Frame
    #: The first and last frames of the run in which it has kept its heading and zoom.
    since: int = 0
    until: int = 0

    @property
    def bytes(self) -> int:
        return 1000 + (4 * self.surface.width * self.surface.height if self.surface else 0)


class Sprites:
    """One sprite for each drawing, at each heading at which it was lately seen."""

    def __init__(self, crop: Region | None = None) -> None:
        """`crop` is for sprites that are used just once: only what lies in that part of the screen is drawn."""
        self._crop = crop
        self._kept: dict[tuple[Drawing, float, float, float, float], Sprite] = {}
        self._bytes = 0
        self._now, self._budget, self._zooming = 0, math.inf, False
        #: How many sprites of this frame were stretched from another zoom, and so are not sharp.
        self.stretched = 0

    def begin(self, budget: float = math.inf, zooming: bool = False) -> None:
        """Start a frame. Once it has spent so many seconds on making sprites, those from another zoom are stretched.

        While `zooming`, those that are nearly right are stretched too, so that the time goes to the worst.
        """
        self._now, self._budget, self._zooming, self.stretched = self._now + 1, budget, zooming, 0

    def draw(self, surface: pygame.Surface, drawing: Drawing, frame: Frame, weight: float) -> None:
        turn = frame.factor / abs(frame.factor)
        # An inset shows the same drawings as the view around it, at another zoom.
        key = drawing, round(turn.real, 6), round(turn.imag, 6), weight, surface.get_clip().width
        sprite = self._kept.pop(key, None)
        self._bytes -= sprite.bytes if sprite else 0
        ratio = abs(frame.factor / sprite.frame.factor) if sprite else 0
        same = abs(ratio - 1) < 1e-9
        leeway = MOST_STRETCH if self._budget < 0 else UNNOTICED if self._zooming else 1
        stretch = sprite and sprite.surface and not same and 1 / leeway < ratio < leeway
        if not (sprite and sprite.surface and (same or stretch)):
            since = sprite.since if sprite and same and sprite.until >= self._now - 1 else self._now
            started = time.perf_counter()
            sprite = self._make(drawing, frame, weight, since)
            self._budget -= time.perf_counter() - started
        if not self._crop:  # a piece of the same kind may be cut off elsewhere
            self._keep(key, sprite)
        if sprite.surface is None:
            for shape in drawing.shapes:
                draw_shape(surface, shape, frame, weight)
        elif stretch:
            self.stretched += 1
            size = pixel(complex(*sprite.surface.size) * ratio)
            scale = pygame.transform.smoothscale if size[0] * size[1] < SMOOTHED else pygame.transform.scale
            surface.blit(scale(sprite.surface, size), pixel(frame.origin - sprite.frame.origin * ratio))
        else:
            surface.blit(sprite.surface, pixel(frame.origin - sprite.frame.origin))

    def _make(self, drawing: Drawing, frame: Frame, weight: float, since: int) -> Sprite:
        box = frame.bounds(drawing.region).padded(3 * weight + 1)
        corner, (width, height) = complex(*pixel(box.low)), pixel(box.size)
        small = width * height <= SMALL * weight**2
        if small and self._crop and self._crop.meets(whole := Region(corner, corner + complex(width, height))):
            seen = whole.within(self._crop)
            corner, (width, height) = seen.low, pixel(seen.size)
        local = Frame(frame.origin - corner, frame.factor)
        if small:
            return Sprite(rasterise(svg.element(Placed(drawing, local, weight)), (width, height)), local)
        if self._now - since < RESTING or width * height > LARGE:
            return Sprite(None, local, since, self._now)
        surface = pygame.Surface((width, height), pygame.SRCALPHA)
        for shape in drawing.shapes:
            draw_shape(surface, shape, local, weight)
        return Sprite(surface, local)

    def _keep(self, key: tuple[Drawing, float, float, float, float], sprite: Sprite) -> None:
        self._kept[key] = sprite
        self._bytes += sprite.bytes
        while self._bytes > KEPT:
            self._bytes -= self._kept.pop(next(iter(self._kept))).bytes
