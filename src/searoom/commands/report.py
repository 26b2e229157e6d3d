"""The `searoom report` command."""

from pathlib import Path
from typing import Annotated

import typer

from searoom.commands import File
lazy from searoom.commands import terminal
lazy from searoom.render.export.save import save_report
lazy from searoom.scenarios.file.loader import load


def report(file: File, out: Annotated[Path, typer.Option("--out", "-o", metavar="OUT", help="Ends in .html.")]) -> None:
    """Save a battle report: the lists, a picture of each round, the kills and the score."""
    with terminal.progress("Writing the report") as progress:
        save_report(load(file), out, progress)
    typer.echo(f"Saved {typer.format_filename(out)}")
