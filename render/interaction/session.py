"""One user's session: all that a front end calls."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from searoom.render.interaction import files, recovery
from searoom.render.interaction.chooser import Chooser
from searoom.render.interaction.dialogs import Notice, Option, Picker
from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.invitation import invite
from searoom.render.interaction.my_ships import ask_for_card
from searoom.render.interaction.new_game import ENDINGS as LISTS
from searoom.render.interaction.new_game import NewGame
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.photo_picture import ENDINGS as PICTURES
from searoom.render.interaction.photo_picture import is_picture
from searoom.render.interaction.start import StartScreen
from searoom.render.interaction.view import Framing, StartView, TableView, View
from searoom.render.interaction.workspace import Workspace
from searoom.render.scene.items import Raster, Scene
from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core.errors import MissingFigures, SearoomError
from searoom.rulesets.game import Game
from searoom.scenarios.document import Document


class Session:
    """Gives a view and a scene, and takes gestures, commands and the names of actions.

    What goes wrong becomes a message in the view, and the document stays as it was. Several sessions may share one
    document, if all are called from one thread: each has its own mode, selection and dialogs.
    """

    def __init__(
        self,
        document: Document | None = None,
        remote: bool = False,
        serve: Callable[[Document], str] | None = None,
        start_again: Action | None = None,
    ) -> None:
        """`remote` is for a user on another device. `serve` shares a document with phones, and gives its link.

        `start_again` takes a remote user, who has no Start button, back from an untouched table to the choice of game.
        """
        self.overlays, self._serve, self._start_again = Overlays(remote), serve, start_again
        #: The document's revision when this user last acted. A later one is someone else's edit.
        self._revision = document.revision if document else 0
        #: It is None on the start screen.
        self.workspace = Workspace(self.overlays, document) if document else None
        self.running = True
        self._start = StartScreen(self.overlays, self._show, self._choose_file)
        self._actions: dict[str, Action] = {}
        self._faults: set[str] = set()

    @property
    def document(self) -> Document | None:
        return self.workspace.document if self.workspace else None

    @property
    def asking(self) -> bool:
        """Whether a dialog is open."""
        return self.overlays.dialog is not None

    @property
    def message(self) -> str:
        return self.overlays.message

    @property
    def framing(self) -> Framing | None:
        """The last request to move the camera."""
        return self.workspace.context.viewpoint.framing if self.workspace else None

    def view(self) -> View:
        """Describe all that is on show, apart from the table."""
        self._actions = {}
        screen = self._screen()
        if self.overlays.dialog:
            self._actions = {}
        notices = Panel(self._actions, "notices")
        dialog = self.overlays.dialog.view(self._actions) if self.overlays.dialog else None
        return View(screen, dialog, self.overlays.message_card(notices), self.overlays.progress(notices))

    def scene(self) -> Scene:
        """Describe the table, or on the start screen a demo's."""
        with self.guard():
            return self.workspace.scene() if self.workspace else self._start.scene()
        return []

    def loupe(self, side: int) -> Raster | None:
        """Magnify the photo under the pointer to a square of so many pixels, while it is being marked."""
        return self.workspace.mode.loupe(side) if self.workspace and not self.overlays.dialog else None

    def tick(self, seconds: float) -> bool:
        """Move on in time, and collect finished work. Return whether there is something new to show."""
        with self.guard():
            changed = self._notice_others() | self.overlays.tick()
            if self.workspace:
                changed |= not self.overlays.dialog and files.follow(self.overlays, self.workspace.document)
                changed |= self.workspace.tick(seconds)
                self.workspace.document.update_recovery_copy()
                self._revision = self.workspace.document.revision
            return changed
        return True

    def look(self, scale: float, held: bool = False) -> None:
        """Take the camera's pixels to a millimetre, and whether a pointer is held down anywhere."""
        if self.workspace:
            viewpoint = self.workspace.context.viewpoint
            viewpoint.scale, viewpoint.held = scale, held

    def gesture(self, gesture: Gesture, point: complex, pick_radius: float) -> bool:
        """Take a gesture at a point of the table, in millimetres. Return whether it is a press that starts a drag."""
        with self._input():
            if self.workspace and (gesture is Gesture.RELEASE or not self.overlays.dialog):
                return self.workspace.gesture(gesture, point, pick_radius)
        return False

    def command(self, command: Command) -> None:
        """Give a command to the dialog, if one is open, or else to the session and its table."""
        commands: Mapping[Command, Action | None]
        with self._input():
            if command is Command.QUIT:
                commands = {command: self._quit}
            elif command is Command.PASTE:
                commands = {command: self._paste}
            elif self.overlays.dialog:
                commands = self.overlays.dialog.commands()
            else:
                commands = {
                    Command.START_SCREEN: partial(self._show, None),
                    Command.OPEN: self._choose_file,
                    Command.HELP: self._help,
                    **(self.workspace.commands() if self.workspace else {}),
                }
            if action := commands.get(command):
                action()

    def activate(self, action: str) -> None:
        """Run the action of a button or a card. It is refused if the view no longer has it."""
        with self._input():
            self.view()
            if action not in self._actions:
                raise SearoomError("The table has changed since that was offered, so nothing was done.")
            self._actions[action]()

    def seek(self, position: float) -> None:
        """Move the timeline's slider."""
        with self._input():
            if self.workspace and not self.overlays.dialog:
                self.workspace.mode.seek(position)

    def fill(self, texts: Mapping[str, str]) -> None:
        """Take what has been typed in the dialog's fields, by their names."""
        with self._input():
            if self.overlays.dialog:
                self.overlays.dialog.fill(texts)

    def submit(self, texts: Mapping[str, str]) -> None:
        """Fill in the dialog's fields, and confirm it."""
        if self.overlays.dialog:
            self.fill(texts)
            self.command(Command.CONFIRM)

    def open(self, path: Path) -> None:
        """Open a scenario, a fleet list, or a photo of the table."""
        with self._input():
            self._open(path)

    def offer_recovery(self) -> None:
        """Ask about any work that was unsaved when Searoom was last stopped. A front end calls this as it starts."""
        with self.guard():
            if not recovery.offer_for(self.overlays, self.document, self._show):
                recovery.offer_latest(self.overlays, self._show)

    def open_photo(self, content: bytes) -> None:
        """Make a picture the table's photo. It is decoded in the background, and kept only without its metadata."""
        with self._input():
            self._open_photo(content)

    def dismiss(self) -> None:
        """Put away a warning that the user has had the chance to read."""
        self.overlays.dismiss()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show whatever goes wrong in a block, and carry on."""
        try:
            yield
        except SearoomError as error:
            if isinstance(error, MissingFigures) and self.workspace:
                ask_for_card(self.workspace.context, error)
            else:
                self.overlays.complain(str(error))
        except Exception as error:
            fault = f"That failed through a fault in Searoom ({type(error).__name__}: {error}). Your work is as it was."
            if fault not in self._faults:
                self._faults.add(fault)
                traceback.print_exception(error)
            self.overlays.complain(fault)

    @contextmanager
    def _input(self) -> Iterator[None]:
        """Guard an input. The mode learns of others' edits before it, and of its own after it."""
        with self.guard():
            self._catch_up()
            yield
            self._revision = self.document.revision if self.document else 0
            self._catch_up()

    def _notice_others(self) -> bool:
        """Close any form that someone else's edit has outdated, as its answers could undo that edit unseen."""
        if not self.document or self.document.revision == self._revision:
            return False
        self._revision = self.document.revision
        if any(dialog.kind == "form" for dialog in self.overlays.dialogs):
            self.overlays.dialogs.clear()
            self.overlays.warn("Someone else changed the table while your form was open, so it was not applied.")
        return True

    def _catch_up(self) -> None:
        with self.guard():
            self._notice_others()
            if self.workspace:
                self.workspace.catch_up()
                self.workspace.document.update_recovery_copy()

    def _screen(self) -> StartView | TableView:
        if not (workspace := self.workspace):
            return self._start.view(Panel(self._actions, "start"))
        self._catch_up()
        leaving = [
            Offer("Start", partial(self._show, None), hint="New tables and demos (Ctrl+N)"),
            Offer("Open", self._choose_file, hint="Ctrl+O"),
        ]
        # An edit changes every name, so that nobody acts on a table that they have not seen.
        panel = Panel(self._actions, f"table {workspace.document.revision}")
        tools = [Offer("Help", self._help, hint="All the keys (F1)")]
        if serve := self._serve:
            phone = Offer("Phone", lambda: invite(self.overlays, serve(workspace.document)), hint="Share this table")
            tools.insert(0, phone)
        screen = workspace.view(panel, leaving, [] if self.overlays.remote else tools)
        with self.guard():  # Save must still be there if a mode fails
            mode = workspace.mode
            footer, bar = panel.group(mode.actions()), mode.bar(panel)
            mode.fill_panel(panel)
            if self._start_again and not (workspace.document.can_undo or workspace.document.can_redo):
                panel.gap()
                panel.buttons([Offer("Choose another game", self._start_again)])
            return replace(screen, panel=tuple(panel.blocks), footer=footer, bar=bar)
        return screen

    def _show(self, document: Document | None) -> None:
        """Open a document, or the start screen, once the one on show is saved or given up."""

        def show() -> None:
            self.overlays.clear()
            self.workspace = Workspace(self.overlays, document) if document else None
            if document and not document.dirty:
                recovery.offer_for(self.overlays, document, self._show)

        files.leave(self.overlays, self.document, show)

    def _open(self, path: Path) -> None:
        if is_picture(path):
            self._open_photo(path)
        elif path.suffix.lower() in LISTS:
            self._new_game().add_file(path)
        else:
            self._show(Document.open(path))

    def _paste(self) -> None:
        """Take a fleet list, on the start screen or while a game is being started."""
        dialog = self.overlays.dialog
        if isinstance(dialog, NewGame) or not (dialog or self.workspace or self.overlays.remote):
            self._new_game().paste(self.overlays.clipboard())

    def _new_game(self) -> NewGame:
        """Give the dialog that starts a game, which is opened unless it is open."""
        dialog = next((each for each in self.overlays.dialogs if isinstance(each, NewGame)), None)
        if not dialog:
            dialog = NewGame(self.overlays, self._show)
            dialog.open()
        return dialog

    def _open_photo(self, source: Path | bytes) -> None:
        def begin(game: Game[Any]) -> None:
            self._show(Document.new(game))
            self._open_photo(source)

        if self.workspace:
            self.workspace.photo.load(source)
        else:
            options = [Option(game.info.title, "", partial(begin, game)) for game in map(game_named, GAMES)]
            Picker(self.overlays, "Which game is in the photo?", options).open()

    def _choose_file(self) -> None:
        folder = files.folder_of(self.document)
        Chooser(self.overlays, "Open", folder, (*files.SCENARIOS, *LISTS, *PICTURES), self._open).open()

    def _help(self) -> None:
        Notice(self.overlays, "Keys", "help", "Close").open()

    def _quit(self) -> None:
        self.overlays.dialogs.clear()
        files.leave(self.overlays, self.document, partial(setattr, self, "running", False))
