import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from searoom.commands import reporting

if TYPE_CHECKING:
    from searoom.rulesets.star_wars.fleets.fleet_list import FleetList

app = typer.Typer()

STAR_WARS = "star-wars-armada"
#: Millimetres.
SMALLEST_TABLE = 300


@app.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The scenario to create, ending in .toml.")],
    lists: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LIST]...", help="One or two Star Wars: Armada fleet lists. For pasted text, give -"),
    ] = None,
    game: Annotated[str, typer.Option(help="Or kings-of-war-armada, or dystopian-wars.")] = STAR_WARS,
    title: Annotated[str, typer.Option(show_default=False, help="The scenario's title.")] = "",
    table: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="WIDTH DEPTH", help="Such as 3ft 3ft. By default, the usual table."),
    ] = None,
    whole_game: Annotated[bool, typer.Option("--whole-game", help="With two lists: enforce rounds and turns.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Start a scenario file: with two example ships, or with your fleet lists deployed."""
    from searoom.commands import terminal
    from searoom.rulesets import game_named
    from searoom.rulesets.core.errors import ScenarioError, located
    from searoom.scenarios.file.from_lists import muster, report, sides_of, summary
    from searoom.scenarios.file.loader import from_data, loads
    from searoom.scenarios.file.saving import save_text
    from searoom.scenarios.file.starter import starter

    with reporting():
        if file.suffix.lower() != ".toml":
            raise ScenarioError(
                f"the first name is the scenario to create, and {str(file)!r} does not end in .toml.",
                "Write it like: searoom new battle.toml rebels.txt empire.txt",
            )
        rules = game_named(game)
        if rules.info.name != STAR_WARS and (lists or whole_game):
            raise ScenarioError("fleet lists and --whole-game are for Star Wars: Armada only.")
        with located("--table"):
            size = (
                from_data({"game": rules.info.name, **rules.info.starter, "table": table}).start.size if table else None
            )
            if size and min(size.real, size.imag) < SMALLEST_TABLE:
                fix = f"A bare number is in {rules.info.unit.in_full}. Give a unit, like --table 3ft 3ft."
                raise ScenarioError(f"a table of {rules.info.unit.point_text(size)} is too small to play on.", fix)
        fleets = [fleet for source in lists or () for fleet in _piece_sets(source)]
        text = muster(fleets, title, size, whole_game) if fleets or whole_game else starter(rules, title, size)
        loads(text, str(file))  # never save a file that would not load
        save_text(file, text, overwrite=force)
    for fleet, side in zip(fleets, sides_of(fleets), strict=True):
        terminal.say(summary(fleet, side), "bold")
        for remark, used in report(fleet):
            terminal.say(remark, "dim" if used else "yellow", 2)
    made = "" if fleets else f", a {rules.info.title} table with two example ships"
    terminal.say(f"Created {file}{made}. To see it: searoom view {file}")


def _piece_sets(source: str) -> list[FleetList]:
    from searoom.rulesets.core.errors import ScenarioError, located
    from searoom.rulesets.star_wars.fleets.fleet_list import MOST_CHARACTERS, read_lists
    from searoom.scenarios.file.files import read_text

    if source != "-":
        with located(source):
            return read_lists(read_text(Path(source)))
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste one or two lists. Then press Enter, and {end}.", file=sys.stderr)
    with located("the pasted text"):
        try:
            return read_lists(typer.get_text_stream("stdin", "utf-8-sig").read(MOST_CHARACTERS + 1))
        except UnicodeDecodeError:
            raise ScenarioError("it is not UTF-8 text.", "Save it in a file with the encoding UTF-8.") from None
