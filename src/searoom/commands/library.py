"""The `searoom library` commands, for the ships and measurements that a player enters once."""

from pathlib import Path
from typing import Annotated

import typer

lazy from searoom.commands import terminal
lazy from searoom.rulesets import GAMES, game_named
lazy from searoom.rulesets.core import names
lazy from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
lazy from searoom.scenarios.file.editing import written
lazy from searoom.scenarios.file.files import read_text, read_toml
lazy from searoom.scenarios.file.loader import loads
lazy from searoom.scenarios.file.saving import save_text
lazy from searoom.scenarios.library import cards, measurements
lazy from searoom.scenarios.library.store import Library, type_named

commands = typer.Typer(help="Keep your own ships and measurements, for use in any scenario.", no_args_is_help=True)

GameName = Annotated[str, typer.Option(help="kings-of-war-armada or dystopian-wars.", show_default=False)]
ShipName = Annotated[str, typer.Argument(metavar="NAME", help="The type of ship.")]


@commands.command()
def show() -> None:
    """List what your library holds, and where."""
    libraries = [Library(game_named(name)) for name in GAMES]
    for library in (library for library in libraries if library.path.exists()):
        types, figures = library.contents()
        terminal.say(f"{library.game.info.title}: {library.path}", "bold")
        for name, value in [*((kind.pop("name"), kind) for kind in types), *figures.items()]:
            terminal.say(f"{name}: {written(value)}", "", 2)
    if not any(library.path.exists() for library in libraries):
        terminal.say("Your library is empty. Fill it with: searoom library add, or searoom library measure")


@commands.command()
def add(name: ShipName, game: GameName) -> None:
    """Copy a ship's card, one figure at a time."""
    rules = game_named(game)
    if not (form := rules.info.card_form):
        raise ScenarioError(f"every card of {rules.info.title} is listed already.", "See them with: searoom ships")
    library = Library(rules)
    listed = names.matches(name, [listing.name for listing in rules.catalogue()], rules.info.short_names)
    name = listed[0] if len(listed) == 1 else name
    known = type_named([{"name": each, **keys} for each, keys in form.partly_known.items()], name)
    before = {"name": name, **(known or {}), **(type_named(library.contents()[0], name) or {})}
    terminal.say(f"{form.advice} Enter keeps what is shown, and - clears it.")
    texts = cards.card_texts(form, before)
    while True:
        for box in form.boxes:
            texts[box.name] = _ask(f"{box.name} ({box.hint})" if box.hint else box.name, texts[box.name])
        try:
            keys = cards.card_type(rules, texts, before)
            break
        except SearoomError as error:
            terminal.say(str(error), "yellow")
    library.save_type(keys)
    terminal.say(f"Saved {keys['name']} in {library.path}.")


@commands.command()
def remove(name: ShipName, game: GameName) -> None:
    """Take a ship out of your library. Scenarios keep their copies."""
    terminal.say(f"Removed {Library(game_named(game)).remove_type(name)}.")


@commands.command()
def measure() -> None:
    """Measure your Star Wars: Armada maneuver tool and dials."""
    rules = game_named("star-wars-armada")
    terminal.say("Give each length in millimetres, or press Enter to skip it.")
    texts = {measurements.PRECISION: measurements.USUAL_PRECISION}
    steps = [(how, list(weights)) for _, how, weights in rules.info.measurements]
    while True:
        for how, readings in [*steps, (measurements.PRECISION_HOW, [measurements.PRECISION])]:
            terminal.say(how, "bold")
            texts |= {reading: _ask(reading, texts.get(reading, "")).removeprefix("-") for reading in readings}
        try:
            figures = measurements.measured_figures(rules, texts)
            break
        except SearoomError as error:
            terminal.say(str(error), "yellow")
    Library(rules).save_figures(figures)
    for name, figure in figures.items():
        terminal.say(f"{name}: {figure['value']} \N{PLUS-MINUS SIGN} {figure['uncertainty']}")
    terminal.say("New scenarios will use these. For one that exists, run: searoom library copy FILE")


@commands.command()
def copy(file: Annotated[Path, typer.Argument(metavar="FILE", help="A scenario.")]) -> None:
    """Copy your measurements, and the ships that a scenario uses, into its file."""
    with located(str(file)):
        text = read_text(file)
        copied = Library(game_named(str(read_toml(text).get("game")))).copied_into(text, file.parent)
    loads(copied, str(file), file.parent)  # never save a file that would not load
    if copied != text:
        save_text(file, copied)
    terminal.say(
        f"Copied from your library into {file}." if copied != text else f"Your library adds nothing to {file}."
    )


def _ask(question: str, shown: str) -> str:
    return str(typer.prompt(question, default=shown, show_default=bool(shown)))
