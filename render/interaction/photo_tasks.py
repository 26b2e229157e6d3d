"""A task of clicking points in a photograph, and the one that places a piece by its base."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import combinations
from typing import Any

from searoom.geometry.fitting.least_squares import CORNERS, landmarks
from searoom.geometry.outline import Outline
from searoom.render.interaction import photo_edits
from searoom.render.interaction.context import Context
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.photo_clicks import Clicks
from searoom.render.interaction.photo_picture import Picture
from searoom.render.interaction.view import SMALL, Diagram
from searoom.render.scene import theme
from searoom.render.scene.items import Region, circle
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
    def fill_panel(self, panel: Panel) -> None: ...


class Placing(Task):
    verb = "Place"

    def __init__(
        self, context: Context, picture: Picture, calibration: Calibration, piece: Piece, new: Mapping[str, Any] | None
    ) -> None:
        self.context, self.calibration, self.piece, self.new = context, calibration, piece, new
        self.targets = _targets(piece.outline)
        self.clicks = Clicks(context.viewpoint, picture, calibration.to_pixels, len(self.targets))

    @property
    def ready(self) -> bool:
        return len(self.clicks.pixels) >= min(2, len(self.targets))

    @property
    def current(self) -> bool:
        """Whether its piece is still in the scenario or, if it is new, its id still free."""
        now = self.context.document.scenario.start.pieces.get(self.piece.id)
        return now is None if self.new else now is not None and now.type == self.piece.type

    def finish(self, then: Action) -> None:
        pairs = [(self.targets[i][1], pixel) for i, pixel in self.clicks.pixels.items()]
        fit = self.calibration.fit(pairs, self.piece.pose.heading, self.clicks.blur)
        moved = photo_edits.stand(self.context.document, self.piece, fit, self.new)
        table = self.context.document.scenario.start
        aside = f" Moved out of its way: {names.listed(moved)}." if moved else ""
        self.context.overlays.say(
            f"Placed {self.piece.id}, {accuracy(table.pieces[self.piece.id], table.unit)}.{aside}"
        )
        then()

    def hint(self) -> str:
        if self.clicks.full:
            return "Drag any mark to refine it, then press Enter. Backspace takes one back."
        hidden = " Tab skips one that is hidden." if len(self.targets) > 2 else ""
        return f"Click the {self.targets[len(self.clicks.points)][0]} of {self.piece.id}.{hidden}"

    def fill_panel(self, panel: Panel) -> None:
        panel.text(self.piece.id, bold=True)
        panel.text("Click where the base meets the table. Hold and drag to refine a click.", theme.MUTED, SMALL)
        panel.blocks.append(self._diagram())
        skip = self.clicks.skip if len(self.targets) > 2 and not self.clicks.full else None
        back = self.clicks.take_back if self.clicks.points else None
        panel.buttons([Offer("Skip", skip, hint="It is hidden (Tab)"), Offer("Take back", back, hint="Backspace")])

    def _diagram(self) -> Diagram:
        """Show the base with its bow up, and the point to click next."""
        outline, points = self.piece.outline, []
        rim = outline.corners if outline.ring else circle(0j, outline.radius)
        box = Region.around(rim)
        arrow = tuple(box.centre + 0.2 * box.size.real * point for point in (-1, 1.5j, 1))
        for i, (_, point) in enumerate(self.targets):
            colour = theme.ACCENT if i in self.clicks.pixels else theme.LINE
            points.append((point, theme.WARNING, 7) if i == len(self.clicks.points) else (point, colour, 4))
        return Diagram(tuple(rim.tolist()), arrow if self.piece.group == "ships" else (), tuple(points))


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
