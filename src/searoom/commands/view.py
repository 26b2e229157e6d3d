"""The `searoom view` command."""

from pathlib import Path
from typing import Annotated

import typer

lazy from searoom.render.viewer import window
lazy from searoom.rulesets.core.errors import SearoomError
lazy from searoom.scenarios.document import Document


def view(file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A scenario file.")] = None) -> None:
    """Open the viewer, to replay, plan and set up."""
    document = Document.open(file) if file else None
    if not window.has_display():
        raise SearoomError(
            "There is no display to open the viewer on.", "For a picture instead: searoom draw FILE -o ruling.png"
        )
    window.show(document)
