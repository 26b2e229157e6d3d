"""What the modes share, and what each provides."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from searoom.render.export.slides import Result
from searoom.render.interaction.inputs import Command
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.shell import Shell
from searoom.render.interaction.view import LARGE, SMALL, Line, Timeline
from searoom.render.interaction.viewpoint import Viewpoint, around_pieces
from searoom.render.scene import rulings, theme
from searoom.render.scene.items import Raster, Scene
from searoom.render.scene.pieces import whole
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.rulesets.game import Game
from searoom.scenarios.document import Document
from searoom.scenarios.scenario import run

#: With more assumed figures than this, explaining each would bury the ruling.
MOST_EXPLAINED = 3


class Desk:
    """What the modes share: the open document, the selection and the viewpoint."""

    def __init__(self, shell: Shell, document: Document, mode: str) -> None:
        self.shell, self.document = shell, document
        scenario = document.scenario
        self.stage = Viewpoint(
            around_pieces(scenario.start, scenario.table) if scenario.orders else whole(scenario.start)
        )
        #: The name of the mode on show. Set it to change mode.
        self.mode = mode
        #: Ids of pieces.
        self.selected: str | None = None
        self.hovered: str | None = None
        self.with_arcs: set[str] = set()
        #: A picture of the real table, to lay under the pieces.
        self.photo: Raster | None = None
        #: It counts the times that the panel has started on a new subject.
        self.subject = 0
        self._arcs: dict[str, tuple[Piece, Scene]] = {}

    @property
    def game(self) -> Game[Any]:
        return self.document.scenario.game

    @property
    def look(self) -> dict[str, Any]:
        """The arguments with which any scene shows the selection and the photo."""
        return {"selected": {self.selected} - {None}, "hovered": {self.hovered} - {None}, "photo": self.photo}

    def new_subject(self) -> None:
        """Ask for the panel to be shown from its top."""
        self.subject += 1

    def toggle_arcs(self, piece: str) -> None:
        self.with_arcs ^= {piece}

    def arcs(self, table: Table) -> Scene:
        pieces = [piece for piece in table.pieces.values() if piece.id in self.with_arcs and piece.in_play]
        self._arcs = {piece.id: self._arcs_of(table, piece) for piece in pieces}
        return [item for _, scene in self._arcs.values() for item in scene]

    def describe(self, panel: Panel, table: Table, piece: Piece, let_go: Action, buttons: Sequence[Offer] = ()) -> None:
        """Add a piece's name, card and dials to a panel."""
        kind = ", ".join(filter(None, [piece.type, piece.side, "destroyed" if piece.destroyed else ""]))
        lines = [Line(piece.id, size=LARGE, bold=True), Line(kind, theme.MUTED, SMALL)]
        close = Offer("\N{MULTIPLICATION SIGN}", let_go, hint="Let go (Esc)")
        panel.card(lines, stripe=theme.side_colour(table, piece.side), close=close)
        if piece.group != "obstacles" and not _opposed(table, piece):
            advice = "It has no enemy, so it has nothing to shoot or ram. In Set up, put a ship on another side."
            panel.card([Line(advice, size=SMALL)], stripe=theme.WARNING)
        panel.pairs(piece.status())
        arcs = Offer("Arcs", partial(self.toggle_arcs, piece.id), piece.id in self.with_arcs, "Arcs and ranges (A)")
        panel.buttons([*buttons, *([arcs] if piece.group != "obstacles" else [])])

    def _arcs_of(self, table: Table, piece: Piece) -> tuple[Piece, Scene]:
        kept = self._arcs.get(piece.id)
        if kept and kept[0] is piece:
            return kept
        return piece, rulings.arcs(table, piece, self.game.arcs(table, piece.id))


class Mode(ABC):
    """A tab of the viewer. Points are on the table. A SearoomError raised in any method is shown to the user."""

    name: ClassVar[str]

    def __init__(self, desk: Desk) -> None:
        self.desk, self.shell, self.document, self.stage = desk, desk.shell, desk.document, desk.stage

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
        return self.table.pieces.get(self.desk.selected or "")

    @abstractmethod
    def scene(self, under: Scene) -> Scene:
        """Give all that is on the table, with `under` beneath the pieces."""

    @abstractmethod
    def fill_panel(self, panel: Panel) -> None: ...

    @abstractmethod
    def hint(self) -> str:
        """Say what to do next, for the line under the table."""

    def result(self) -> Result:
        """Give what Export draws."""
        return run(self.document.scenario)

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
        """The mode has come on show, or the document has changed while it is on show."""
        return

    def tick(self, seconds: float) -> bool:
        """Move on in time. Return whether there is something new to draw."""
        return False

    def press(self, point: complex) -> bool:
        """Take a press. Return True to get the drag that follows, or False to let it pan or be a `click`."""
        return False

    def click(self, point: complex) -> None:
        piece = self.stage.piece_at(self.table.pieces.values(), point)
        self.desk.selected = piece.id if piece else None

    def hover(self, point: complex) -> None:
        piece = self.stage.piece_at(self.table.pieces.values(), point)
        self.desk.hovered = piece.id if piece else None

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
        self.desk.selected = None


def _opposed(table: Table, piece: Piece) -> bool:
    return any(other.group != "obstacles" and enemies(piece, other) for other in table.pieces.values())


def event_lines(event: Event, table: Table, in_full: bool = True) -> list[Line]:
    """A ruling, and what hangs on it."""
    lines = [Line(event.text), *(Line(effect, theme.ACCENT, SMALL) for effect in event.effects)]
    if not in_full:
        return lines + [Line("Close call", theme.WARNING, SMALL)] * event.close_call
    lines += [Line(note, theme.WARNING, SMALL) for note in event.notes]
    parameters = table.parameters.named
    assumed = {name: f"{name} = {parameters[name].text(table.unit)}" for name in event.assumed}
    if len(assumed) > MOST_EXPLAINED:
        lines.append(Line(f"Assumed: {'; '.join(assumed.values())}.", theme.MUTED, SMALL))
    else:
        lines += [
            Line(f"Assumed ({text}): {parameters[name].about}.", theme.MUTED, SMALL) for name, text in assumed.items()
        ]
    return [*lines, Line(f"Rule: {event.rule}", theme.MUTED, SMALL)]


def event_colour(event: Event) -> theme.Colour:
    outcome = {"overlap": "collision", "ram-check": "ram"}.get(event.kind, event.kind)
    return next((colour for name, colour in theme.OUTCOMES.items() if name == outcome), theme.MUTED)
