"""The viewer as a whole: it takes events, passes each to whatever it is for, and draws."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect, Surface

from searoom.render.scene import theme
from searoom.render.viewer import files, rescue
from searoom.render.viewer.chooser import Chooser
from searoom.render.viewer.dialogs import Option, Picker
from searoom.render.viewer.field import COMMAND
from searoom.render.viewer.keys import Help
from searoom.render.viewer.photo_picture import ENDINGS as PICTURES
from searoom.render.viewer.shell import Shell
from searoom.render.viewer.start import StartScreen
from searoom.render.viewer.widgets import NOWHERE, SMALL, Action, Button, Line, Spot, Ui
from searoom.render.viewer.workspace import Workspace
from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core.errors import SearoomError
from searoom.scenarios.document import Document


class Viewer:
    def __init__(self, surface: Surface, document: Document | None = None) -> None:
        self.surface, self.ui = surface, Ui(surface)
        self.shell = Shell(self.ui)
        #: None on the start screen.
        self.workspace = Workspace(self.shell, document) if document else None
        self.running = True
        #: Whether the window needs drawing again.
        self.stale = True
        self._start = StartScreen(self.shell, self.show, self.choose_file)
        self._dragged: Spot | None = None
        #: The key that opens a dialog must not also type into it.
        self._typing = False
        self._faults: set[str] = set()
        self.shell.warn(rescue.reminder(document))

    @property
    def document(self) -> Document | None:
        return self.workspace.document if self.workspace else None

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> bool:
        """Take what has happened in the last `seconds`. True if the window was drawn."""
        events = list(events)
        for event, following in zip(events, [*events[1:], None], strict=False):
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                with self._guard():
                    self._handle(event)
        with self._guard():
            self.stale |= self.shell.tick()
            if self.workspace:
                self.stale |= not self.shell.dialogs and files.follow(self.shell, self.workspace.document)
                self.workspace.catch_up()
                self.stale |= self.workspace.tick(seconds)
        drawing = self.stale
        if drawing:
            self._draw()
        return drawing

    def show(self, document: Document | None) -> None:
        """Open a document, or the start screen, once the one on show is dealt with."""

        def replace() -> None:
            self.shell.clear()
            self.workspace = Workspace(self.shell, document) if document else None
            if document and (reminder := rescue.reminder(document)):
                self.shell.warn(reminder)

        files.leave(self.shell, self.document, replace)

    def open(self, path: Path) -> None:
        """A scenario, or a photo of the table."""
        if path.suffix.lower() not in PICTURES:
            self.show(Document.open(path))
        elif self.workspace:
            self.workspace.photo.load(path)
        else:
            games = map(game_named, GAMES)
            options = [
                Option(game.info.title, "", partial(self._begin_with, Document.new(game), path)) for game in games
            ]
            self.shell.open(Picker(self.shell, "Which game is in the photo?", options))

    def _begin_with(self, document: Document, photo: Path) -> None:
        self.show(document)
        self.open(photo)

    def choose_file(self) -> None:
        self.shell.open(
            Chooser(self.shell, "Open", files.folder_of(self.document), (*files.SCENARIOS, *PICTURES), self.open)
        )

    def quit(self) -> None:
        self.shell.dialogs.clear()
        files.leave(self.shell, self.document, partial(setattr, self, "running", False))

    def _handle(self, event: pygame.Event) -> None:
        dialog = self.shell.dialogs[-1] if self.shell.dialogs else None
        workspace = None if dialog else self.workspace
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.DROPFILE:
                self.open(Path(event.file))
            case pygame.KEYDOWN:
                self._typing = dialog is not None
                self.shell.dismiss()
                dialog.key(event.key, event.mod) if dialog else self._key(event)
            case pygame.TEXTINPUT if dialog and self._typing:
                dialog.write(event.text)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._press(event, workspace)
            case pygame.MOUSEMOTION:
                self.ui.pointer = event.pos
                if self._dragged and self._dragged.drag:
                    self._dragged.drag(event.pos)
                elif workspace:
                    workspace.move(event.pos)
            case pygame.MOUSEBUTTONUP:
                self._dragged, self.ui.held = None, False
                if self.workspace:
                    self.workspace.release(event.button, event.pos)
            case pygame.MOUSEWHEEL:
                if not self.ui.scroll(event.precise_y) and workspace:
                    workspace.zoom(event.precise_y)
            case pygame.WINDOWLEAVE:
                self.ui.pointer = NOWHERE
        self.stale = True
        if self.workspace:
            self.workspace.catch_up()

    def _press(self, event: pygame.Event, workspace: Workspace | None) -> None:
        if self.stale:
            self._draw()
        self.ui.pointer, self._typing, spot = event.pos, True, self.ui.under(event.pos)
        self.ui.held = True
        self.shell.dismiss()
        if spot is None:
            if workspace:
                workspace.press(event.button, event.pos)
        elif event.button == pygame.BUTTON_LEFT and spot.drag:
            self._dragged = spot
            spot.drag(event.pos)
        elif event.button == pygame.BUTTON_LEFT and spot.click:
            spot.click()

    def _key(self, event: pygame.Event) -> None:
        commands: dict[int, Action] = {
            pygame.K_o: self.choose_file,
            pygame.K_n: partial(self.show, None),
            pygame.K_q: self.quit,
        }
        if event.mod & COMMAND and event.key in commands:
            commands[event.key]()
        elif event.key == pygame.K_F1 or event.unicode == "?":
            self._help()
        elif self.workspace:
            self.workspace.key(event.key, event.mod)

    def _help(self) -> None:
        self.shell.open(Help(self.shell))

    def _draw(self) -> None:
        ui, dialogs = self.ui, self.shell.dialogs
        self.stale = ui.unsettled = False
        ui.begin(self.surface, live=not dialogs)
        over = self.workspace.desk.stage.rect if self.workspace else self.surface.get_rect()
        with self._guard():
            if self.workspace:
                leaving = [
                    Button("Start", partial(self.show, None), hint="New tables and demos (Ctrl+N)"),
                    Button("Open", self.choose_file, hint="Ctrl+O"),
                ]
                self.workspace.draw(ui, leaving, Button("Help", self._help, hint="All the keys (F1)"))
            else:
                self._start.draw(ui)
        self.shell.draw(over)
        if dialogs:
            ui.begin(self.surface)
            with self._guard():
                dialogs[-1].draw(ui)
        self._tooltip()
        self.stale = ui.unsettled

    def _tooltip(self) -> None:
        ui, window = self.ui, self.surface.get_rect()
        if (spot := ui.under(ui.pointer)) and spot.hint:
            rect = Rect(0, 0, min(ui.width(spot.hint, SMALL) + ui.px(16), window.width), ui.px(24))
            rect.center = ui.pointer[0], spot.rect.bottom + ui.px(18)
            if rect.bottom > window.bottom:
                rect.bottom = spot.rect.top - ui.px(6)
            rect.clamp_ip(window)
            ui.box(rect, theme.LINE)
            ui.label(Line(spot.hint, size=SMALL), rect.inflate(-ui.px(8), 0), "center")

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Show whatever goes wrong, and carry on with the document as it was."""
        try:
            yield
        except SearoomError as error:
            self._complain(str(error))
        except Exception as error:
            self._complain(self._fault(error))

    def _complain(self, message: str) -> None:
        self.stale = True
        if self.shell.dialogs:
            self.shell.dialogs[-1].error = message
        else:
            self.shell.warn(message)

    def _fault(self, error: Exception) -> str:
        message = f"That failed through a fault in Searoom ({type(error).__name__}: {error}). Your work is as it was."
        if message not in self._faults:
            self._faults.add(message)
            traceback.print_exception(error)
        return message
