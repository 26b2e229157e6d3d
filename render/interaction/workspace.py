"""An open scenario: its modes, and the commands and toolbar that they share."""

from collections.abc import Mapping, Sequence
from functools import partial

from searoom.render.interaction import files
from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.mode import Desk, Mode
from searoom.render.interaction.panel import Action, Offer, Panel, default_action
from searoom.render.interaction.photo import PhotoMode
from searoom.render.interaction.plan import PlanMode
from searoom.render.interaction.replay import ReplayMode
from searoom.render.interaction.setup import SetupMode
from searoom.render.interaction.shell import Shell
from searoom.render.interaction.tape import Tape
from searoom.render.interaction.view import TableView
from searoom.render.interaction.viewpoint import around_pieces
from searoom.render.scene.items import Scene
from searoom.render.scene.pieces import whole
from searoom.scenarios.document import Document

TABS = (Command.REPLAY, Command.PLAN, Command.SET_UP, Command.PHOTO)


class Workspace:
    def __init__(self, shell: Shell, document: Document) -> None:
        scenario = document.version.whole
        first = ReplayMode if scenario.orders else PlanMode if scenario.start.pieces else SetupMode
        self.shell, self.document, self.desk = shell, document, Desk(shell, document, first.name)
        self.photo = PhotoMode(self.desk)
        modes = ReplayMode(self.desk), PlanMode(self.desk), SetupMode(self.desk), self.photo
        self.modes: dict[str, Mode] = {mode.name: mode for mode in modes}
        self.tape: Tape | None = None
        self._shown: tuple[object, object] = (None, None)
        self.catch_up()

    @property
    def mode(self) -> Mode:
        return self.tape or self.modes[self.desk.mode]

    def catch_up(self) -> bool:
        """Tell the mode if the document has changed, or if it has just come on show. Return whether either is so."""
        if self._shown == (now := (self.desk.mode, self.document.revision)):
            return False
        if self._shown[0] != self.desk.mode:
            self.tape = None
            self.desk.new_subject()
        self._shown = now
        self.photo.edited()
        self.mode.refresh()
        return True

    def switch(self, name: str) -> None:
        self.desk.mode, self.tape = name, None

    def toggle_tape(self) -> None:
        self.tape = None if self.tape else Tape(self.mode)

    def fit(self) -> None:
        """Show the whole table or, if asked twice running, just the pieces."""
        self.desk.stage.frame(whole(self.mode.table), closer=around_pieces(self.mode.table))

    def export(self) -> None:
        files.export(self.shell, self.document, self.mode.result)

    def tick(self, seconds: float) -> bool:
        return self.catch_up() | self.mode.tick(seconds)

    def scene(self) -> Scene:
        return self.mode.scene(self.desk.arcs(self.mode.foreseen))

    def gesture(self, gesture: Gesture, point: complex, pick_radius: float) -> bool:
        """Pass a gesture to the mode. Return whether it is a press that starts a drag."""
        mode, viewpoint = self.mode, self.desk.stage
        viewpoint.pointer, viewpoint.pick_radius = point, pick_radius
        match gesture:
            case Gesture.PRESS:
                return mode.press(point)
            case Gesture.DRAG:
                mode.drag(point)
            case Gesture.RELEASE:
                mode.release(point)
            case Gesture.CLICK:
                mode.click(point)
            case Gesture.HOVER:
                self.desk.hovered = None
                mode.hover(point)
            case Gesture.LEAVE:
                self.desk.hovered = None
            case Gesture.INSPECT:
                if piece := viewpoint.piece_at(mode.table.pieces.values(), point):
                    self.desk.toggle_arcs(piece.id)
        return False

    def commands(self) -> Mapping[Command, Action | None]:
        desk, mode = self.desk, self.mode
        return {
            **{tab: partial(self.switch, name) for tab, name in zip(TABS, self.modes, strict=True)},
            Command.CONFIRM: default_action(mode.actions()),
            Command.CANCEL: self.toggle_tape if self.tape else mode.escape,
            Command.SAVE: partial(files.save, self.shell, self.document),
            Command.SAVE_AS: partial(files.save_as, self.shell, self.document),
            Command.EXPORT: self.export,
            Command.UNDO: mode.undo(),
            Command.REDO: self.document.redo,
            Command.FIT: self.fit,
            Command.MEASURE: self.toggle_tape,
            Command.TOGGLE_ARCS: partial(desk.toggle_arcs, desk.hovered or desk.selected or ""),
            Command.HIDE_ARCS: desk.with_arcs.clear,
            **mode.commands(),
        }

    def view(self, panel: Panel, leaving: Sequence[Offer], help_button: Offer) -> TableView:
        """Describe the toolbar, with the session's own buttons in it. The mode's part of the view is left empty."""
        document = self.document
        filing = [
            Offer("Save", partial(files.save, self.shell, document), hint="Ctrl+S"),
            Offer("Save as", partial(files.save_as, self.shell, document), hint="Ctrl+Shift+S"),
            Offer("Export", self.export, hint="PNG, SVG, GIF or a web page (Ctrl+E)"),
        ]
        history = [
            Offer("Undo", self.mode.undo(), hint="Ctrl+Z"),
            Offer("Redo", document.redo if document.can_redo else None, hint="Ctrl+Y"),
        ]
        tabs = [
            Offer(name, partial(self.switch, name), name == self.desk.mode, f"Key {i}")
            for i, name in enumerate(self.modes, 1)
        ]
        tools = [
            Offer("Measure", self.toggle_tape, bool(self.tape), "Between any two things (M)"),
            Offer("Fit", self.fit, hint="The table, or the pieces (F)"),
            help_button,
        ]
        title = f"{document.name} (not saved)" if document.dirty else document.name
        return TableView(
            title,
            panel.group([*leaving, *filing]),
            panel.group(history),
            panel.group(tabs),
            panel.group(tools),
            self.desk.subject,
        )
