"""The `searoom` command, put together from its subcommands."""

import atexit
import gc
import os
from importlib import import_module

import typer

#: Each subcommand is a module in this folder, with a Typer `app`.
MODULES = (
    "commander",
    "demo",
    "draw",
    "library",
    "measure",
    "new",
    "odds",
    "plan",
    "preview",
    "report",
    "run",
    "serve",
    "ships",
    "verify",
    "view",
)


def build() -> typer.Typer:
    app = typer.Typer(
        help="An exact movement and collision referee for naval miniatures games. Try: searoom demo",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name in MODULES:
        app.add_typer(import_module(f"searoom.commands.{name}").app)
    return app


def main() -> None:
    # Imports make some 200,000 lasting objects. Searching them for cycles, as they come and again at exit, would take
    # a quarter of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # Otherwise pydantic reads the metadata of every installed package, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    build()(prog_name="searoom")
