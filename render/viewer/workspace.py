"""An open scenario in the window: the table, the panel, the tabs, and what the pointer and keys do to them."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from searoom.render.backends.canvas import paint
from searoom.render.scene import theme
from searoom.render.scene.pieces import whole
from searoom.render.viewer import files
from searoom.render.viewer.field import COMMAND
from searoom.render.viewer.mode import Desk, Mode
from searoom.render.viewer.photo import PhotoMode
from searoom.render.viewer.plan import PlanMode
from searoom.render.viewer.replay import ReplayMode
from searoom.render.viewer.setup import SetupMode
from searoom.render.viewer.shell import ENTER, Shell
from searoom.render.viewer.stage import around_pieces
from searoom.render.viewer.tape import Tape
from searoom.render.viewer.widgets import PAD, ROW, Action, Button, Column, Line, Spot, Ui
from searoom.scenarios.document import Document

PANEL_WIDTH, BAR_HEIGHT = 340, 44
ZOOM_STEP = 1.2
#: A press that moves fewer pixels than this is a click.
SLOP = 4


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
        #: The button that is down, where it was last, and whether it pans, drags in the mode, or may yet be a click.
        self._held: tuple[int, tuple[int, int], str] | None = None
        self.catch_up()

    @property
    def mode(self) -> Mode:
        return self.tape or self.modes[self.desk.mode]

    def catch_up(self) -> None:
        """Tell the mode if the document has changed, or if it has just come on show."""
        if self._shown != (now := (self.desk.mode, self.document.revision)):
            if self._shown[0] != self.desk.mode:
                self.tape, self.shell.ui.scrolls["panel"] = None, 0
            self._shown = now
            self.photo.edited()
            self.mode.refresh()

    def switch(self, name: str) -> None:
        self.desk.mode, self.tape = name, None

    def toggle_tape(self) -> None:
        self.tape = None if self.tape else Tape(self.mode)

    def fit(self) -> None:
        """The whole table; or, if asked twice running, just the pieces."""
        table, stage = self.mode.table, self.desk.stage
        stage.frame(around_pieces(table) if stage.framed == whole(table) else whole(table))

    def export(self) -> None:
        files.export(self.shell, self.document, self.mode.result)

    def tick(self, seconds: float) -> bool:
        return self.desk.stage.tick(seconds) | self.mode.tick(seconds)

    def press(self, button: int, pixel: tuple[int, int]) -> None:
        if self.desk.stage.rect.collidepoint(pixel):
            taken = button == pygame.BUTTON_LEFT and self.mode.press(self.desk.stage.point(pixel))
            self._held = button, pixel, "drag" if taken else "click"

    def move(self, pixel: tuple[int, int]) -> None:
        stage = self.desk.stage
        if self._held is None:
            self.desk.hovered = None
            if stage.rect.collidepoint(pixel):
                self.mode.hover(stage.point(pixel))
            return
        button, last, doing = self._held
        moved = complex(*pixel) - complex(*last)
        if doing == "drag":
            self.mode.drag(stage.point(pixel))
        elif doing == "pan" or abs(moved) >= SLOP:
            stage.pan(moved)
            self._held = button, pixel, "pan"

    def release(self, button: int, pixel: tuple[int, int]) -> None:
        if not self._held or self._held[0] != button:
            return
        doing, point, self._held = self._held[2], self.desk.stage.point(pixel), None
        if doing == "drag":
            self.mode.release(point)
        elif doing == "click" and button == pygame.BUTTON_LEFT:
            self.mode.click(point)
        elif doing == "click" and (piece := self.desk.stage.piece_at(self.mode.table.pieces.values(), point)):
            self.desk.toggle_arcs(piece.id)

    def zoom(self, steps: float) -> None:
        stage, pointer = self.desk.stage, self.shell.ui.pointer
        stage.zoom(ZOOM_STEP**steps, pointer if stage.rect.collidepoint(pointer) else stage.rect.center)

    def key(self, key: int, mod: int) -> None:
        shift, desk = mod & pygame.KMOD_SHIFT, self.desk
        commands: dict[int, Action | None] = {
            pygame.K_z: self.document.redo if shift else self.mode.undo(),
            pygame.K_y: self.document.redo,
            pygame.K_s: partial(files.save_as if shift else files.save, self.shell, self.document),
            pygame.K_e: self.export,
        }
        plain: dict[int, Action | None] = {
            **{pygame.K_1 + i: partial(self.switch, name) for i, name in enumerate(self.modes)},
            **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), partial(self.zoom, 1)),
            **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), partial(self.zoom, -1)),
            **dict.fromkeys(ENTER, next((button.action for button in self.mode.actions() if button.chosen), None)),
            pygame.K_f: self.fit,
            pygame.K_m: self.toggle_tape,
            pygame.K_a: desk.with_arcs.clear
            if shift
            else partial(desk.toggle_arcs, desk.hovered or desk.selected or ""),
            pygame.K_ESCAPE: self.toggle_tape if self.tape else self.mode.escape,
        }
        if action := (commands if mod & COMMAND else plain).get(key):
            action()
        elif not mod & COMMAND:
            self.mode.key(key, mod)

    def draw(self, ui: Ui, leaving: Sequence[Button], help_button: Button) -> None:
        window, bar, pad, mode = ui.surface.get_rect(), ui.px(BAR_HEIGHT), ui.px(PAD), self.mode
        panel = Rect(0, bar, ui.px(PANEL_WIDTH), window.height - bar).move_to(right=window.right)
        top, bottom = Rect(0, 0, window.width, bar), Rect(0, window.bottom - bar, panel.left, bar)
        self.desk.stage.put(Rect(0, bar, max(panel.left, 1), max(window.height - 2 * bar, 1)))
        for rect in (top, panel, bottom):
            ui.surface.fill(theme.PANEL, rect)
            ui.add(Spot(rect, ""))
        pygame.draw.lines(ui.surface, theme.LINE, False, [(0, bar - 1), (window.right, bar - 1)])
        pygame.draw.lines(ui.surface, theme.LINE, False, [panel.topleft, panel.bottomleft])
        self._toolbar(ui, top.inflate(-pad, 0), leaving, help_button)
        # The toolbar comes first, so that Save is still there if a mode fails to draw.
        paint(ui.surface, mode.scene(self.desk.arcs(mode.foreseen)), self.desk.stage.camera, self.desk.stage.zooming)
        mode.bar(ui, bottom.inflate(-2 * pad, 0))
        if actions := mode.actions():
            panel.height -= bar
            pygame.draw.line(ui.surface, theme.LINE, panel.bottomleft, panel.bottomright)
            Column(ui, panel.left + pad, panel.bottom + (bar - ui.px(ROW)) // 2, panel.width - 2 * pad).buttons(actions)
        with ui.column(panel, "panel") as column:
            mode.panel(column)

    def _toolbar(self, ui: Ui, rect: Rect, leaving: Sequence[Button], help_button: Button) -> None:
        document = self.document
        filing = [
            Button("Save", partial(files.save, self.shell, document), hint="Ctrl+S"),
            Button("Save as", partial(files.save_as, self.shell, document), hint="Ctrl+Shift+S"),
            Button("Export", self.export, hint="PNG, SVG, GIF or a web page (Ctrl+E)"),
        ]
        history = [
            Button("Undo", self.mode.undo(), hint="Ctrl+Z"),
            Button("Redo", document.redo if document.can_redo else None, hint="Ctrl+Y"),
        ]
        tabs = [
            Button(name, partial(self.switch, name), name == self.desk.mode, f"Key {i}")
            for i, name in enumerate(self.modes, 1)
        ]
        tools = [
            Button("Measure", self.toggle_tape, bool(self.tape), "Between any two things (M)"),
            Button("Fit", self.fit, hint="The table, or the pieces (F)"),
            help_button,
        ]
        left, right, gap = rect.left, rect.right, ui.px(PAD)
        for group in ([*leaving, *filing], history):
            left = ui.button_row(group, left, rect.centery) + gap
        for group in (tools, tabs):
            right = ui.button_row(group, right, rect.centery, backwards=True) - gap
        name = Line(document.name + " (not saved)" * document.dirty, theme.MUTED)
        ui.label(name, Rect(left, rect.top, max(right - left, 0), rect.height), "center")
