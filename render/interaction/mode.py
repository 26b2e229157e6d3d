"""What each mode provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from searoom.render.export.slides import Result
from searoom.render.interaction.context import Context
from searoom.render.interaction.inputs import Command
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.view import Timeline
from searoom.render.scene.items import Item, Raster, Scene
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.scenario import run

#: The names of the modes that send the user on to each other.
PLAN, SET_UP = "Plan", "Set up"


class OnShow(NamedTuple):
    """What a mode is showing. A GIF or a page has the whole result, and a still picture just one slide of it."""

    result: Result
    #: The number of that slide, or None for the most telling.
    slide: int | None = None
    #: Anything else that the user has laid on the table.
    over: Sequence[Item] = ()


class Mode(ABC):
    """A tab of the viewer. Points are on the table. A SearoomError raised in any method is shown to the user."""

    name: ClassVar[str]

    def __init__(self, context: Context) -> None:
        self.context = context
        self.overlays, self.document, self.viewpoint = context.overlays, context.document, context.viewpoint

    @property
    @abstractmethod
    def table(self) -> Table:
        """The table on show."""

    @property
    def foreseen(self) -> Table:
        """The table as it would be after what is being plotted. Arcs are drawn on it, and the tape reaches it."""
        return self.table

    @property
    def selected(self) -> Piece | None:
        return self.table.pieces.get(self.context.selected or "")

    @abstractmethod
    def scene(self, under: Scene) -> Scene:
        """Give all that is on the table, with `under` beneath the pieces."""

    def scene_to_measure(self, under: Scene) -> Scene:
        """Give the scene without whatever would only hide the tape."""
        return self.scene(under)

    @abstractmethod
    def fill_panel(self, panel: Panel) -> None: ...

    @abstractmethod
    def hint(self) -> str:
        """Say what to do next, for the line under the table."""

    def on_show(self) -> OnShow:
        """Give what Export draws."""
        return OnShow(run(self.document.scenario), 0)

    def actions(self) -> Sequence[Offer]:
        """List the buttons at the foot of the panel. Confirming presses the one that is `chosen`."""
        return ()

    def bar(self, panel: Panel) -> str | Timeline:
        """Give what goes under the table."""
        return self.hint()

    def seek(self, position: float) -> None:
        """Move to a position on the timeline, if the mode has one."""
        return

    def loupe(self, side: int) -> Raster | None:
        """Magnify what is under the pointer, if the mode needs that."""
        return None

    def refresh(self) -> None:
        """Catch up after coming on show, or after the document has changed."""
        return

    def tick(self, seconds: float) -> bool:
        """Move on in time. Return whether there is something new to draw."""
        return False

    def press(self, point: complex) -> bool:
        """Take a press. Return True to get the drag that follows, or False to let it pan or be a `click`."""
        return False

    def click(self, point: complex) -> None:
        piece = self.viewpoint.piece_at(self.table.pieces.values(), point)
        self.context.selected = piece.id if piece else None

    def hover(self, point: complex) -> None:
        piece = self.viewpoint.piece_at(self.table.pieces.values(), point)
        self.context.hovered = piece.id if piece else None

    def drag(self, point: complex) -> None:
        return

    def release(self, point: complex) -> None:
        return

    def commands(self) -> Mapping[Command, Action | None]:
        """Give the action for each command that is this mode's own."""
        return {}

    def undo(self) -> Action | None:
        """Give what Undo would do, if anything."""
        return self.document.undo if self.document.can_undo else None

    def escape(self) -> None:
        self.context.selected = None
