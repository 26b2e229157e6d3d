"""The command line. Subcommands import the rest of Searoom lazily, to keep `--help` quick."""

import json
from pathlib import Path
from typing import Annotated

import typer

File = Annotated[Path, typer.Argument(metavar="FILE", help="A scenario file.")]
Figures = Annotated[bool, typer.Option("--figures", help="Name each assumption, so that you can change it.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the exact result as JSON.")]
Before = Annotated[
    int | None,
    typer.Option(metavar="N", help="Use the table before order N. By default, it is as the last order left it."),
]


def print_json(data: object) -> None:
    print(json.dumps(data, indent=1, allow_nan=False))
