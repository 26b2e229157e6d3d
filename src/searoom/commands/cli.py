"""The `searoom` command, put together from its subcommands."""

import atexit
import gc
import os
import sys
from typing import Any

import typer
from typer.core import TyperGroup

from searoom.commands import commander, library
from searoom.commands.demo import demo
from searoom.commands.draw import draw
from searoom.commands.measure import measure
from searoom.commands.new import new
from searoom.commands.odds import odds
from searoom.commands.plan import plan
from searoom.commands.preview import preview
from searoom.commands.report import report
from searoom.commands.run import run
from searoom.commands.serve import serve
from searoom.commands.ships import ships
from searoom.commands.verify import verify
from searoom.commands.view import view
lazy from searoom.rulesets.core.errors import SearoomError


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self.commands)

    def invoke(self, ctx: Any) -> Any:
        """Run a subcommand. A user's mistake becomes its message and exit status 2."""
        try:
            return super().invoke(ctx)
        except ValueError as error:  # naming SearoomError here would import NumPy for every `--help`
            if not isinstance(error, SearoomError):
                raise
            print("".join(c if c.isprintable() or c == "\n" else "?" for c in str(error)), file=sys.stderr)
            raise typer.Exit(2) from None


def build() -> typer.Typer:
    app = typer.Typer(
        cls=_Commands,
        help="An exact movement and collision referee for naval miniatures games. Try: searoom demo",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for command in (demo, draw, measure, new, odds, plan, preview, report, run, serve, ships, verify, view):
        app.command()(command)
    app.add_typer(commander.commands, name="commander")
    app.add_typer(library.commands, name="library")
    return app


def main() -> None:
    # Imports make some 200,000 lasting objects. Searching them for cycles, as they come and again at exit, would take
    # a quarter of a short command's time.
    gc.set_threshold(250_000)
    atexit.register(gc.freeze)
    # Otherwise pydantic reads the metadata of every installed package, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # The arrays are small, so threads for linear algebra would cost more to start than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    build()(prog_name="searoom")
