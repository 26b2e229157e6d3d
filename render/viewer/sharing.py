"""Serving the window's table to phones, for as long as it stays open."""

from contextlib import AbstractContextManager, nullcontext

from searoom.scenarios.document import Document
lazy from searoom.render.web.served_table import ServedTable
lazy from searoom.render.web.server import Server


class Sharing:
    """Starts a server when it is first asked for a link."""

    def __init__(self) -> None:
        self._server: Server | None = None

    @property
    def turn(self) -> AbstractContextManager[object]:
        """Keeps the phones waiting while the window uses the document."""
        return self._server.table.lock if self._server else nullcontext()

    def link(self, document: Document) -> str:
        """Serve a document, and give its link."""
        self._server = self._server or Server(ServedTable(document))
        return self._server.link

    def follow(self, document: Document | None) -> None:
        """Stop serving once the window has left that document, as the link was for it alone."""
        if self._server and self._server.table.document is not document:
            self._server.stop()
            self._server = None
