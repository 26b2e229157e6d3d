"""The `searoom serve` command."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
lazy import segno

lazy from searoom.render.interaction.invitation import ADVICE
lazy from searoom.render.web.served_table import ServedTable
lazy from searoom.render.web.server import Server
lazy from searoom.scenarios.document import Document


def serve(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A scenario file, or the name for a new one.")
    ] = None,
    host: Annotated[str | None, typer.Option(metavar="H", help="By default, this computer's network address.")] = None,
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="By default, any free one.")] = 0,
) -> None:
    """Share a table with phones on the same network. Each change is saved to the file at once."""
    path = file or Path(f"table-{datetime.now():%Y-%m-%d-%H%M%S}.toml")
    server = Server(ServedTable(Document.open(path) if path.exists() else None, path), host, port)
    print(server.link)
    segno.make(server.link, micro=False).terminal(compact=True)
    print(ADVICE, f"Each change is saved to {path}. Press Ctrl+C to stop.", sep="\n", flush=True)
    with suppress(KeyboardInterrupt):
        server.wait()
    server.stop()
