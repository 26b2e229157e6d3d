"""Setting points of a photograph to the pixel, with a loupe. The stage is the photograph as it lies in the view."""

from searoom.render.interaction.photo_stage import Stage
from searoom.render.interaction.viewpoint import Viewpoint
from searoom.render.scene import theme
from searoom.render.scene.items import Raster, Scene, Shape, Style, circle
from searoom.rulesets.core.errors import ScenarioError
from searoom.scenarios.measuring.photo_marks import CLICK

#: In pixels of the screen: how large the loupe shows one of the photograph's, and the radius of a mark.
MAGNIFIED, MARK = 3, 7


class Clicks:
    """Points on the stage. A press sets one or takes up an old one; a drag then moves it at the loupe's scale."""

    def __init__(self, viewpoint: Viewpoint, stage: Stage, wanted: int) -> None:
        self.viewpoint, self.stage, self.wanted = viewpoint, stage, wanted
        #: None for one that was skipped.
        self.points: list[complex | None] = []
        self._errors: dict[int, float] = {}
        #: The index of the point being dragged, and where the pointer last was.
        self._held: tuple[int, complex] | None = None

    @property
    def full(self) -> bool:
        return len(self.points) == self.wanted

    @property
    def pixels(self) -> dict[int, complex]:
        return {i: self.stage.pixel(point) for i, point in enumerate(self.points) if point is not None}

    @property
    def error(self) -> float:
        """The error of a click, in the photograph's pixels: more when it was made from far out and not refined."""
        return max([CLICK, *(self._errors[i] for i in self.pixels)])

    def press(self, point: complex) -> bool:
        reach = self.viewpoint.reach(MARK)
        i = next((i for i, old in enumerate(self.points) if old is not None and abs(old - point) <= reach), None)
        if i is None:
            if self.full:
                return False
            if not self.stage.region.holds(point):
                raise ScenarioError("That is outside the photo.")
            i = len(self.points)
            self.points.append(point)
            # The pick radius says how blunt the pointer is: a finger is far less exact than a mouse.
            self._errors[i] = max(self.viewpoint.millimetres(0.5), self.viewpoint.pick_radius / 8) * self.stage.scale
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
        if point is None or not self.stage.region.holds(point):
            return None
        return self.stage.magnified(point, self._magnification, side)

    def _move(self, i: int, loupe_pixels: complex) -> None:
        if self.points and (old := self.points[i]) is not None and loupe_pixels:
            new = old + loupe_pixels / self._magnification
            self.points[i], self._errors[i] = new if self.stage.region.holds(new) else old, CLICK

    @property
    def _magnification(self) -> float:
        """The loupe's pixels to a unit of the stage."""
        return max(MAGNIFIED * self.stage.scale, 2 * self.viewpoint.scale)
