"""The `searoom` command. Each module of `searoom.commands` adds one subcommand."""

import pkgutil
from importlib import import_module

import typer

from searoom import commands


def build() -> typer.Typer:
    app = typer.Typer(
        help="An exact movement and collision referee for naval miniatures games. Try: searoom demo",
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"searoom.commands.{module.name}").app)
    return app


def main() -> None:
    build()(prog_name="searoom")
