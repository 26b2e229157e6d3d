"""Clicking points of a photograph to the pixel, with a loupe."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.fitting.perspective import magnification, project
from searoom.geometry.plane import Floats
from searoom.render.interaction.photo_picture import Picture
from searoom.render.interaction.viewpoint import Viewpoint
from searoom.render.scene import theme
from searoom.render.scene.items import Raster, Region, Scene, Shape, Style, circle
from searoom.rulesets.core.errors import ScenarioError
from searoom.scenarios.measuring.photo import CLICK

#: In pixels of the screen: how large the loupe shows one of the photograph's, and the radius of a mark.
MAGNIFIED, MARK = 3, 7


class Clicks:
    """Points on the table. A press sets one or takes up an old one; a drag then moves it at the loupe's scale."""

    def __init__(self, viewpoint: Viewpoint, picture: Picture, to_pixels: Floats, wanted: int) -> None:
        self.viewpoint, self.picture, self.to_pixels, self.wanted = viewpoint, picture, to_pixels, wanted
        #: None for one that was skipped.
        self.points: list[complex | None] = []
        self._blurs: dict[int, float] = {}
        #: The index of the point being dragged, and where the pointer last was.
        self._held: tuple[int, complex] | None = None

    @property
    def full(self) -> bool:
        return len(self.points) == self.wanted

    @property
    def pixels(self) -> dict[int, complex]:
        return {i: self._pixel(point) for i, point in enumerate(self.points) if point is not None}

    @property
    def blur(self) -> float:
        """The error of a click, in the photograph's pixels: more when it was made from far out and not refined."""
        return max([CLICK, *(self._blurs[i] for i in self.pixels)])

    def restore(self, pixels: Sequence[complex]) -> None:
        """Start from earlier clicks."""
        self.points = project(np.asarray(np.linalg.inv(self.to_pixels), float), np.array(pixels)).tolist()
        self._blurs = dict.fromkeys(range(len(pixels)), CLICK)

    def press(self, point: complex) -> bool:
        reach = self.viewpoint.reach(MARK)
        i = next((i for i, old in enumerate(self.points) if old is not None and abs(old - point) <= reach), None)
        if i is None:
            if self.full:
                return False
            if not self._shows(point):
                raise ScenarioError("That is outside the photo.")
            i = len(self.points)
            self.points.append(point)
            self._blurs[i] = self.viewpoint.millimetres(0.5) * self._scale(point)
        self._held = i, point
        return True

    def drag(self, point: complex) -> None:
        if self._held:
            i, last = self._held
            self._move(i, (point - last) / self.viewpoint.millimetres(1))
            self._held = i, point

    def release(self) -> None:
        self._held = None

    def nudge(self, way: complex) -> None:
        self._move(len(self.points) - 1, way * MAGNIFIED)

    def skip(self) -> None:
        if not self.full:
            self.points.append(None)

    def take_back(self) -> None:
        self.points, self._held = self.points[:-1], None

    def marks(self) -> Scene:
        radius = self.viewpoint.millimetres(MARK)
        rings = [circle(point, radius, radius / 50) for point in self.points if point is not None]
        styles = Style(stroke=theme.BACKDROP, width=3), Style(stroke=theme.WARNING)
        return [Shape(rings, style) for style in styles if rings]

    def loupe(self, side: int) -> Raster | None:
        """Magnify the point that is held, or else the one that a click would set."""
        point = self.points[self._held[0]] if self._held else self.viewpoint.pointer
        if point is None or not self._shows(point):
            return None
        region = Region(point, point).padded(side / 2 / self._magnification(point))
        return Raster(np.asarray(self.picture.seen(self.to_pixels, region, (side, side))), region)

    def _move(self, i: int, loupe_pixels: complex) -> None:
        if self.points and (old := self.points[i]) is not None and loupe_pixels:
            new = old + loupe_pixels / self._magnification(old)
            self.points[i], self._blurs[i] = new if self._shows(new) else old, CLICK

    def _pixel(self, point: complex) -> complex:
        return complex(project(self.to_pixels, np.array([point]))[0])

    def _shows(self, point: complex) -> bool:
        return Region(0j, self.picture.size).holds(self._pixel(point))

    def _scale(self, point: complex) -> float:
        """The photograph's pixels to a millimetre."""
        return magnification(self.to_pixels, point)[0]

    def _magnification(self, point: complex) -> float:
        """The loupe's pixels to a millimetre."""
        return max(MAGNIFIED * self._scale(point), 2 * self.viewpoint.scale)
