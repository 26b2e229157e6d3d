"""Tasks of setting points in a photograph by hand: on a piece's base, or on a sheet, a ruler or the mat."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from searoom.geometry.fitting.least_squares import CORNERS, landmarks
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.photo_clicks import Clicks
from searoom.render.interaction.photo_edits import Subject
from searoom.render.interaction.photo_stage import Stage
from searoom.render.interaction.view import Diagram
from searoom.render.interaction.viewpoint import Viewpoint
from searoom.render.scene import theme
from searoom.render.scene.items import Region, circle
from searoom.rulesets.core.table import Piece
from searoom.scenarios.measuring import photo_marks
from searoom.scenarios.measuring.photo_marks import PhotoMark

REFINE = "Hold and drag to refine a point under the loupe."


class Task(ABC):
    clicks: Clicks
    subject: Subject | None = None
    #: For the panel: what is being marked, and how.
    title: str
    advice = REFINE

    @property
    @abstractmethod
    def ready(self) -> bool: ...

    @abstractmethod
    def mark(self) -> PhotoMark:
        """Give what the points show. Raises ScenarioError, and then they can be mended."""

    @abstractmethod
    def next_point(self) -> str:
        """Say which point to set next."""

    def fill_panel(self, panel: Panel) -> None:
        panel.text(self.title, bold=True)
        panel.detail(self.advice)
        self.show_controls(
            panel, Offer("Take back", self.clicks.take_back if self.clicks.points else None, hint="Backspace")
        )

    def show_controls(self, panel: Panel, take_back: Offer) -> None:
        panel.buttons([take_back])

    def hint(self) -> str:
        return "Drag any point to refine it, then choose Done." if self.clicks.full else self.next_point()


class Placing(Task):
    """Setting the corners of a piece's base."""

    advice = f"Mark the top of the base, not its feet. {REFINE}"

    def __init__(self, viewpoint: Viewpoint, stage: Stage, subject: Subject) -> None:
        self.subject, self.piece, self.title = subject, subject.piece, subject.piece.id
        self.targets = _targets(self.piece)
        self.clicks = Clicks(viewpoint, stage, len(self.targets))

    @property
    def ready(self) -> bool:
        return len(self.clicks.pixels) >= min(2, len(self.targets))

    def mark(self) -> PhotoMark:
        points = [(self.targets[i][1], pixel) for i, pixel in self.clicks.pixels.items()]
        return photo_marks.by_hand(self.piece, points, self.clicks.error)

    def next_point(self) -> str:
        hidden = " Skip one that is hidden." if len(self.targets) > 2 else ""
        return f"Mark the {self.targets[len(self.clicks.points)][0]} of {self.piece.id}.{hidden}"

    def show_controls(self, panel: Panel, take_back: Offer) -> None:
        panel.blocks.append(self._diagram())
        skip = self.clicks.skip if len(self.targets) > 2 and not self.clicks.full else None
        panel.buttons([Offer("Skip", skip, hint="It is hidden (Tab)"), take_back])

    def _diagram(self) -> Diagram:
        """Show the base with its bow up, and the point to set next."""
        outline, points = self.piece.outline, []
        rim = outline.corners if outline.ring else circle(0j, outline.radius)
        box = Region.around(rim)
        arrow = tuple(box.centre + 0.2 * box.size.real * point for point in (-1, 1.5j, 1))
        for i, (_, point) in enumerate(self.targets):
            colour = theme.ACCENT if i in self.clicks.pixels else theme.LINE
            points.append((point, theme.WARNING, 7) if i == len(self.clicks.points) else (point, colour, 4))
        return Diagram(tuple(rim.tolist()), arrow if self.piece.group == "ships" else (), tuple(points))


@dataclass(frozen=True)
class Reference:
    """Something other than a piece that the photo can be measured by."""

    name: str
    #: What each of its points is, and how many there are.
    point: str
    count: int
    mark: Callable[[Sequence[complex]], PhotoMark]


class Measuring(Task):
    """Setting the points of a sheet, a ruler or the mat."""

    def __init__(self, viewpoint: Viewpoint, stage: Stage, reference: Reference) -> None:
        self.reference, self.title, self.clicks = reference, reference.name, Clicks(viewpoint, stage, reference.count)

    @property
    def ready(self) -> bool:
        return self.clicks.full

    def mark(self) -> PhotoMark:
        return self.reference.mark(list(self.clicks.pixels.values()))

    def next_point(self) -> str:
        return f"Mark {self.reference.point} {len(self.clicks.points) + 1} of {self.reference.count}, in any order."


def _targets(piece: Piece) -> list[tuple[str, complex]]:
    """List what to mark: a base's corners, a hull's ends, a disc's centre, or three far points of any other shape."""
    top = piece.base_top
    ring, named = top.outline.ring, landmarks(top.outline)
    if len(corners := [(f"{name} corner", named[name]) for name in CORNERS if name in named]) > 2:
        return corners
    if not ring:
        return [("centre", 0j)]
    if piece.group == "ships":
        return list(zip(("stern", "bow"), top.ends, strict=True))
    a, b = max(combinations(ring, 2), key=lambda pair: abs(pair[0] - pair[1]))
    c = max(ring, key=lambda point: abs(((point - a) / (b - a)).imag))
    return [("point shown in the panel", point) for point in (a, b, c)]
