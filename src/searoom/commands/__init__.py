"""The command line. Subcommands import the rest of Searoom lazily, to keep `--help` quick."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

lazy from searoom.rulesets.core.errors import SearoomError

File = Annotated[Path, typer.Argument(metavar="FILE", help="A scenario file.")]
Figures = Annotated[bool, typer.Option("--figures", help="Name each assumption, so that you can change it.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the exact result as JSON.")]
Before = Annotated[
    int | None,
    typer.Option(metavar="N", help="Use the table before order N. By default, it is as the last order left it."),
]


@contextmanager
def reporting() -> Iterator[None]:
    """Turn a user's mistake into its message and exit status 2."""
    try:
        yield
    except SearoomError as error:
        print("".join(c if c.isprintable() or c == "\n" else "?" for c in str(error)), file=sys.stderr)
        raise typer.Exit(2) from None


def print_json(data: object) -> None:
    print(json.dumps(data, indent=1, allow_nan=False))
