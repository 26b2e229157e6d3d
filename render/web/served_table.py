"""The one table that is served, and the visitors who share it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from searoom.render.interaction.session import Session
from searoom.render.web.visitor import Visitor
from searoom.rulesets import GAMES
from searoom.rulesets.core.errors import SearoomError
from searoom.scenarios.document import Document
from searoom.scenarios.file.confinement import confined_to
from searoom.scenarios.library.store import library_path

MOST_VISITORS = 16


class ServedTable:
    """With `save_to`, each edit is saved there at once. Without it, whoever shared the document saves it.

    With no document, the first visitor to choose a game starts one.
    """

    def __init__(self, document: Document | None, save_to: Path | None = None) -> None:
        self.document, self.save_to = document, save_to
        #: A table that the host chose is not a visitor's to put away.
        self._start_again = None if document else self._put_table_away
        #: Held by any thread that is using the document.
        self.lock = threading.RLock()
        self.visitors: dict[str, Visitor] = {}
        self._revision = document.revision if document else None
        # The host's own ships are there to pick from, but cannot be changed.
        self._libraries = [library_path(game) for game in GAMES]

    def visitor(self, name: str) -> Visitor | None:
        """Find or admit a visitor, in the place of one who has gone if need be. Give None if there is no room."""
        if name not in self.visitors:
            gone = [other for other, visitor in self.visitors.items() if not visitor.connections]
            if len(self.visitors) >= MOST_VISITORS:
                if not gone:
                    return None
                self.visitors.pop(gone[0]).session.overlays.clear()
            with self.acting():
                self.visitors[name] = Visitor(self._session())
        return self.visitors[name]

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Let visitors' sessions run, with no files in reach but the table's. Then share and save what they did."""
        with self.lock:
            with confined_to(self._own_files()):
                yield
            self._share_first_table()
            if self.document and self.document.revision != self._revision:
                self._revision = self.document.revision
                self._save(self.document)
                for visitor in self.visitors.values():
                    visitor.stale = True

    def tick(self, seconds: float) -> None:
        """Move each connected visitor on in time."""
        with self.acting():
            for visitor in self.visitors.values():
                if visitor.connections:
                    visitor.stale |= visitor.session.tick(seconds)

    def _own_files(self) -> list[Path]:
        if not (document := self.document):
            return self._libraries
        own = [document.path] if document.path else []
        return [*own, *document.scenario.start.files, *document.attached_files(), *self._libraries]

    def _share_first_table(self) -> None:
        if self.document is None:
            self.document = next(
                (each.session.document for each in self.visitors.values() if each.session.document), None
            )
            for visitor in self.visitors.values():
                if self.document and not visitor.session.document:
                    visitor.session = self._session()

    def _session(self) -> Session:
        return Session(self.document, remote=True, start_again=self._start_again)

    def _put_table_away(self) -> None:
        self.document = self._revision = None
        for visitor in self.visitors.values():
            visitor.session.overlays.clear()
            visitor.session, visitor.stale = self._session(), True

    def _save(self, document: Document) -> None:
        # If something else has changed the file, each visitor is asked what to do about that.
        if not self.save_to or document.changed_on_disk():
            return
        try:
            document.save(self.save_to)
        except SearoomError as error:
            for visitor in self.visitors.values():
                visitor.session.overlays.warn(f"The table could not be saved. {error}")
