"""An open scenario: its modes, and the commands and toolbar that they share."""

from collections.abc import Mapping, Sequence
from functools import partial

from searoom.render.interaction import files
from searoom.render.interaction.context import Context
from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.mode import Mode
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.panel import Action, Offer, Panel, default_action
from searoom.render.interaction.photo import PhotoMode
from searoom.render.interaction.plan import PlanMode
from searoom.render.interaction.replay import ReplayMode
from searoom.render.interaction.setup import SetupMode
from searoom.render.interaction.tape import Tape
from searoom.render.interaction.view import TableView
from searoom.render.interaction.viewpoint import around_pieces
from searoom.render.scene.items import Scene
from searoom.render.scene.pieces import whole
from searoom.rulesets.core.errors import ScenarioError
from searoom.scenarios.document import Document
from searoom.scenarios.file.loader import refuse_objections

TABS = (Command.REPLAY, Command.PLAN, Command.SET_UP, Command.PHOTO)


class Workspace:
    """One user's modes on one document. It passes each input to the mode on show."""

    def __init__(self, overlays: Overlays, document: Document) -> None:
        scenario = document.version.whole
        first: type[Mode] = ReplayMode if scenario.orders else PlanMode if scenario.start.pieces else SetupMode
        if overlays.remote and not (scenario.orders or scenario.game.turns(scenario.start).prompt()):
            first = PhotoMode  # a phone is usually picked up to settle a dispute
        self.overlays, self.document, self.context = overlays, document, Context(overlays, document, first.name)
        self.photo = PhotoMode(self.context)
        modes = ReplayMode(self.context), PlanMode(self.context), SetupMode(self.context), self.photo
        self.modes: dict[str, Mode] = {mode.name: mode for mode in modes}
        self.tape: Tape | None = None
        self._shown: tuple[object, object] = (None, None)
        self.catch_up()
        try:
            refuse_objections(document.version.whole.start)
        except ScenarioError as error:
            overlays.warn(f"{error}\nMend that in Set up: until then, only the viewer opens this file.")

    @property
    def mode(self) -> Mode:
        return self.tape or self.modes[self.context.mode]

    def catch_up(self) -> bool:
        """Tell the mode if the document has changed, or if it has just come on show. Return whether either is so."""
        if self._shown == (now := (self.context.mode, self.document.revision)):
            return False
        if self._shown[0] != self.context.mode:
            self.tape = None
            self.context.new_subject()
        self._shown = now
        self.photo.edited()
        self.mode.refresh()
        return True

    def switch(self, name: str) -> None:
        self.context.mode, self.tape = name, None

    def toggle_tape(self) -> None:
        if self.mode is self.photo and self.photo.stage:  # the tape needs the table, and not the picture as taken
            self.switch(PlanMode.name)
            self.catch_up()
        self.tape = None if self.tape else Tape(self.mode, self.toggle_tape)

    def fit(self) -> None:
        """Show the whole table or, if asked twice running, just the pieces."""
        self.context.viewpoint.frame(whole(self.mode.table), closer=around_pieces(self.mode.table))

    def export(self) -> None:
        files.export(self.overlays, self.document, self.mode.on_show(), sorted(self.context.with_arcs))

    def tick(self, seconds: float) -> bool:
        return self.catch_up() | self.mode.tick(seconds)

    def scene(self) -> Scene:
        return self.mode.scene(
            self.context.arcs(self.mode.foreseen) + self.context.links(self.mode.table, self.mode.foreseen)
        )

    def gesture(self, gesture: Gesture, point: complex, pick_radius: float) -> bool:
        """Pass a gesture to the mode. Return whether it is a press that starts a drag."""
        mode, viewpoint = self.mode, self.context.viewpoint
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
                self.context.hovered = None
                mode.hover(point)
            case Gesture.LEAVE:
                self.context.hovered = None
            case Gesture.INSPECT:
                if piece := viewpoint.piece_at(mode.table.pieces.values(), point):
                    self.context.toggle_arcs(piece.id)
        return False

    def commands(self) -> Mapping[Command, Action | None]:
        context, mode = self.context, self.mode
        return {
            **{tab: partial(self.switch, name) for tab, name in zip(TABS, self.modes, strict=True)},
            Command.CONFIRM: default_action(mode.actions()),
            Command.CANCEL: self.toggle_tape if self.tape else mode.escape,
            Command.SAVE: partial(files.save, self.overlays, self.document),
            Command.SAVE_AS: partial(files.save_as, self.overlays, self.document),
            Command.EXPORT: self.export,
            Command.UNDO: mode.undo(),
            Command.REDO: self.document.redo,
            Command.FIT: self.fit,
            Command.MEASURE: self.toggle_tape,
            Command.TOGGLE_ARCS: partial(context.toggle_arcs, context.hovered or context.selected or ""),
            Command.HIDE_ARCS: context.with_arcs.clear,
            **mode.commands(),
        }

    def view(self, panel: Panel, leaving: Sequence[Offer], own_tools: Sequence[Offer]) -> TableView:
        """Describe the toolbar, with the session's own buttons in it. The mode's part of the view is left empty."""
        document = self.document
        filing = [
            Offer("Save", partial(files.save, self.overlays, document), hint="Ctrl+S"),
            Offer("Save as", partial(files.save_as, self.overlays, document), hint="Ctrl+Shift+S"),
            Offer("Export", self.export, hint="PNG, SVG, GIF or a web page (Ctrl+E)"),
            Offer("Report", partial(files.report, self.overlays, document), hint="A battle report, as a web page"),
        ]
        history = [
            Offer("Undo", self.mode.undo(), hint="Ctrl+Z"),
            Offer("Redo", document.redo if document.can_redo else None, hint="Ctrl+Y"),
        ]
        tabs = [
            Offer(name, partial(self.switch, name), name == self.context.mode, f"Key {i}")
            for i, name in enumerate(self.modes, 1)
        ]
        tools = [
            Offer("Measure", self.toggle_tape, bool(self.tape), "Between any two things (M)"),
            Offer("Fit", self.fit, hint="The table, or the pieces (F)"),
            *own_tools,
        ]
        title = f"{document.name} (not saved)" if document.dirty else document.name
        return TableView(
            title,
            () if self.overlays.remote else panel.group([*leaving, *filing]),
            panel.group(history),
            panel.group(tabs),
            panel.group(tools),
            self.context.subject,
        )
