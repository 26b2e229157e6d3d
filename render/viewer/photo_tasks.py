"""A task of clicking points in a photograph, and the one that places a piece by its base."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import pygame

from searoom.geometry.fitting.least_squares import CORNERS, landmarks
from searoom.geometry.outline import Outline
from searoom.render.scene import theme
from searoom.render.scene.items import Region, circle
from searoom.render.viewer import photo_edits
from searoom.render.viewer.mode import Desk
from searoom.render.viewer.photo_clicks import Clicks
from searoom.render.viewer.photo_picture import Picture
from searoom.render.viewer.widgets import SMALL, Action, Button, Column
from searoom.rulesets.core import names
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import Unit
from searoom.scenarios.measuring.photo import Calibration


class Task(ABC):
    clicks: Clicks
    verb: str

    @property
    @abstractmethod
    def ready(self) -> bool: ...

    @abstractmethod
    def finish(self, then: Action) -> None:
        """Write it into the scenario, and call `then`. Raises ScenarioError, and then the clicks can be mended."""

    @abstractmethod
    def hint(self) -> str: ...

    @abstractmethod
    def panel(self, column: Column) -> None: ...


class Placing(Task):
    verb = "Place"

    def __init__(
        self, desk: Desk, picture: Picture, calibration: Calibration, piece: Piece, new: Mapping[str, Any] | None
    ) -> None:
        self.desk, self.calibration, self.piece, self.new = desk, calibration, piece, new
        self.targets = _targets(piece.outline)
        self.clicks = Clicks(desk.stage, picture, calibration.to_pixels, len(self.targets))

    @property
    def ready(self) -> bool:
        return len(self.clicks.pixels) >= min(2, len(self.targets))

    @property
    def current(self) -> bool:
        """Whether its piece is still in the scenario or, if it is new, its id still free."""
        now = self.desk.document.scenario.start.pieces.get(self.piece.id)
        return now is None if self.new else now is not None and now.type == self.piece.type

    def finish(self, then: Action) -> None:
        pairs = [(self.targets[i][1], pixel) for i, pixel in self.clicks.pixels.items()]
        fit = self.calibration.fit(pairs, self.piece.pose.heading, self.clicks.blur)
        moved = photo_edits.stand(self.desk.document, self.piece, fit, self.new)
        table = self.desk.document.scenario.start
        aside = f" Moved out of its way: {names.listed(moved)}." if moved else ""
        self.desk.shell.say(f"Placed {self.piece.id}, {accuracy(table.pieces[self.piece.id], table.unit)}.{aside}")
        then()

    def hint(self) -> str:
        if self.clicks.full:
            return "Drag any mark to refine it, then press Enter. Backspace takes one back."
        hidden = " Tab skips one that is hidden." * (len(self.targets) > 2)
        return f"Click the {self.targets[len(self.clicks.points)][0]} of {self.piece.id}.{hidden}"

    def panel(self, column: Column) -> None:
        column.text(self.piece.id, bold=True)
        column.text("Click where the base meets the table. Hold and drag to refine a click.", theme.MUTED, SMALL)
        self._diagram(column)
        skip = self.clicks.skip if len(self.targets) > 2 and not self.clicks.full else None
        back = self.clicks.take_back if self.clicks.points else None
        column.buttons([Button("Skip", skip, hint="It is hidden (Tab)"), Button("Take back", back, hint="Backspace")])

    def _diagram(self, column: Column) -> None:
        """The base with its bow up, and the point to click next."""
        ui, outline = column.ui, self.piece.outline
        rect = column.take(ui.px(130))
        rim = outline.corners if outline.ring else circle(0j, outline.radius)
        box = Region.around(rim)
        scale = 0.8 * rect.height / max(box.size.real, box.size.imag)

        def drawn(points: Sequence[complex]) -> list[tuple[float, float]]:
            offsets = [(point - box.centre) * scale for point in points]
            return [(rect.centerx + offset.real, rect.centery - offset.imag) for offset in offsets]

        pygame.draw.polygon(ui.surface, theme.RAISED, drawn(rim.tolist()))
        pygame.draw.aalines(ui.surface, theme.MUTED, True, drawn(rim.tolist()))
        if self.piece.group == "ships":
            arrow = [box.centre + 0.2 * box.size.real * point for point in (-1, 1.5j, 1)]
            pygame.draw.aalines(ui.surface, theme.TEXT, False, drawn(arrow))
        for i, spot in enumerate(drawn([point for _, point in self.targets])):
            is_next = i == len(self.clicks.points)
            colour = theme.WARNING if is_next else theme.ACCENT if i in self.clicks.pixels else theme.LINE
            pygame.draw.aacircle(ui.surface, colour, spot, ui.px(7 if is_next else 4))


def accuracy(piece: Piece, unit: Unit) -> str:
    if piece.tolerance is None:
        return "not measured yet"
    heading = f" and {piece.tolerance.heading:.1f} degrees" if piece.outline.ring else ""
    return f"to about {unit.text(piece.tolerance.position)}{heading}"


def _targets(outline: Outline) -> list[tuple[str, complex]]:
    """What to click, in order: the corners of a base, three far points of any other shape, or the centre of a disc."""
    marks = landmarks(outline)
    if len(corners := [(f"{name} corner", marks[name]) for name in CORNERS if name in marks]) > 2:
        return corners
    if not outline.ring:
        return [("centre", 0j)]
    a, b = max(combinations(outline.ring, 2), key=lambda pair: abs(pair[0] - pair[1]))
    c = max(outline.ring, key=lambda point: abs(((point - a) / (b - a)).imag))
    return [("point marked in the panel", point) for point in (a, b, c)]
