"""Keeping the bottom of a picture as pixels while only its top changes, as it does under a dragged ghost."""

from collections import deque
from collections.abc import Sequence

import pygame

from searoom.render.scene.sheet import Dots, Pane, Part

#: The parts that stay through so many changes of the picture are taken to be at rest.
CHANGES = 4
#: Fewer parts than this are quicker to draw again than to keep.
WORTH_KEEPING = 25


class Underlay:
    """The first parts of a pane, as they were drawn. It learns how many are at rest by comparing frames."""

    def __init__(self) -> None:
        self._last: list[object] = []
        self._unchanged: deque[int] = deque([0], CHANGES)
        self._picture: pygame.Surface | None = None
        #: How many of the pane's first parts the picture holds.
        self.kept = 0

    def compare(self, pane: Pane, rect: pygame.Rect) -> int:
        """Take the next frame's pane. Return how many of its parts are now worth keeping, if more than are kept."""
        now = [(rect, pane.ground), *map(_comparable, pane.parts)]
        same = _common_start(self._last, now)
        if same < max(len(now), len(self._last)):
            self._unchanged.append(same - 1)
        if same - 1 < self.kept:
            self.kept = 0
        self._last, at_rest = now, min(self._unchanged)
        return at_rest if at_rest >= self.kept + WORTH_KEEPING else 0

    def keep(self, surface: pygame.Surface, count: int) -> None:
        """Copy what is in a surface's clip, where the first `count` parts have just been drawn."""
        drawn, self.kept = surface.subsurface(surface.get_clip()), count
        if self._picture and self._picture.size == drawn.size:
            self._picture.blit(drawn)  # fresh memory would take longer than the copying
        else:
            self._picture = drawn.copy()

    def restore(self, surface: pygame.Surface) -> None:
        assert self._picture
        surface.blit(self._picture, surface.get_clip())


def _comparable(part: Part) -> object:
    return (part.shape, part.at.tobytes(), part.turns.tobytes(), part.weight) if isinstance(part, Dots) else part


def _common_start(a: Sequence[object], b: Sequence[object]) -> int:
    return next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
