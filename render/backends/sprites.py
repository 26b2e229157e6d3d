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
from searoom.render.scene.items import Drawing
from searoom.render.scene.sheet import Placed

#: Square pixels. The rasteriser is too slow above the first, and a sprite is too big to keep above the second.
SMALL, LARGE = 400**2, 2400**2
#: Square pixels, up to which a sprite that is stretched in a hurry is smoothed too.
SMOOTHED = 90**2
#: Frames after which a large drawing is taken to be at rest.
RESTING = 3
#: Bytes of sprites to keep.
KEPT = 128 << 20


def to_bgra(surface: pygame.Surface) -> pygame.Surface:
    """Convert to the pixel format that pygame blits far faster than RGBA."""
    return pygame.image.frombytes(pygame.image.tobytes(surface, "BGRA"), surface.size, "BGRA")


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

    def __init__(self) -> None:
        self._kept: dict[tuple[Drawing, float, float, float, float], Sprite] = {}
        self._bytes = 0
        self._now, self._deadline = 0, math.inf

    def begin(self, patience: float = math.inf) -> None:
        """Start a frame. After so many seconds of it, a sprite from another zoom is stretched and not made again."""
        self._now, self._deadline = self._now + 1, time.perf_counter() + patience

    @property
    def hurried(self) -> bool:
        return self._deadline < math.inf

    def draw(self, surface: pygame.Surface, drawing: Drawing, frame: Frame, weight: float) -> None:
        turn = frame.factor / abs(frame.factor)
        # An inset shows the same drawings as the view around it, at another zoom.
        key = drawing, round(turn.real, 6), round(turn.imag, 6), weight, surface.get_clip().width
        sprite = self._kept.pop(key, None)
        self._bytes -= sprite.bytes if sprite else 0
        ratio = abs(frame.factor / sprite.frame.factor) if sprite else 0
        same = abs(ratio - 1) < 1e-9
        stretch = sprite and sprite.surface and not same and 0.4 < ratio < 2 and time.perf_counter() > self._deadline
        if not (sprite and sprite.surface and (same or stretch)):
            since = sprite.since if sprite and same and sprite.until >= self._now - 1 else self._now
            sprite = self._make(drawing, frame, weight, since)
        self._keep(key, sprite)
        if sprite.surface is None:
            for shape in drawing.shapes:
                draw_shape(surface, shape, frame, weight)
        elif stretch:
            size = pixel(complex(*sprite.surface.size) * ratio)
            scale = pygame.transform.smoothscale if size[0] * size[1] < SMOOTHED else pygame.transform.scale
            surface.blit(scale(sprite.surface, size), pixel(frame.origin - sprite.frame.origin * ratio))
        else:
            surface.blit(sprite.surface, pixel(frame.origin - sprite.frame.origin))

    def _make(self, drawing: Drawing, frame: Frame, weight: float, since: int) -> Sprite:
        box = frame.bounds(drawing.region).padded(3 * weight + 1)
        local, (width, height) = Frame(frame.origin - complex(*pixel(box.low)), frame.factor), pixel(box.size)
        if width * height <= SMALL * weight**2:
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
