"""The `new` command, which starts a scenario file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

lazy from searoom.commands import terminal
lazy from searoom.rulesets import game_named
lazy from searoom.rulesets.core.errors import ScenarioError, located
lazy from searoom.scenarios.file.files import read_text
lazy from searoom.scenarios.file.loader import from_data, loads
lazy from searoom.scenarios.file.saving import refuse_to_replace, save_text
lazy from searoom.scenarios.file.starter import draft_text, starter
lazy from searoom.scenarios.library.store import Library

#: Characters. It is past any game's limit on a list, so that the game refuses a longer text.
MOST_PASTED = 1_000_000
#: Millimetres.
SMALLEST_TABLE = 300


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The scenario to create, ending in .toml.")],
    lists: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LIST]...", help="One or two fleet lists. For pasted text, give -"),
    ] = None,
    game: Annotated[str, typer.Option(help="Or kings-of-war-armada, or dystopian-wars.")] = "star-wars-armada",
    title: Annotated[str, typer.Option(show_default=False, help="The scenario's title.")] = "",
    table: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="WIDTH DEPTH", help="Such as 3ft 3ft. By default, the usual table."),
    ] = None,
    whole_game: Annotated[bool, typer.Option("--whole-game", help="With two lists: enforce rounds and turns.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    anyway: Annotated[bool, typer.Option("--anyway", help="Write FILE although a list does not add up.")] = False,
) -> None:
    """Start a scenario file: with two example ships, or with your fleet lists deployed."""
    if file.suffix.lower() != ".toml":
        raise ScenarioError(
            f"the first name is the scenario to create, and {str(file)!r} does not end in .toml.",
            "Write it like: searoom new battle.toml rebels.txt empire.txt",
        )
    refuse_to_replace(file, map(Path, lists or ()))
    rules = game_named(game)
    with located("--table"):
        size = from_data({"game": rules.info.name, **rules.info.starter, "table": table}).start.size if table else None
        if size and min(size.real, size.imag) < SMALLEST_TABLE:
            fix = f"A bare number is in {rules.info.unit.in_full}. Give a unit, like --table 3ft 3ft."
            raise ScenarioError(f"a table of {rules.info.unit.point_text(size)} is too small to play on.", fix)
    draft = rules.read_fleet_lists(map(_read_source, lists or ()), size, whole_game) if lists or whole_game else None
    library = Library(rules)
    text = draft_text(rules, draft, title, size) if draft else starter(rules, title, size, library.contents()[0])
    text = library.copied_into(text)
    loads(text, str(file))  # never save a file that would not load
    reports = draft.reports if draft else ()
    for report in reports:
        terminal.say(report.summary, "bold")
        for line in report.lines:
            terminal.say(line.text, "yellow" if line.warning else "dim", 2)
    if not anyway and (mismatches := [report.mismatch for report in reports if report.mismatch]):
        raise ScenarioError(
            f"{' '.join(mismatches)} Nothing was written.", "Correct the list, or add --anyway to take it as read."
        )
    save_text(file, text, overwrite=force)
    made = "" if draft else f", a {rules.info.title} table with two example ships"
    terminal.say(f"Created {file}{made}. To see it: searoom view {file}")


def _read_source(source: str) -> tuple[str, str]:
    """Give a name for a fleet list, for messages, and its text."""
    if source != "-":
        with located(source):
            return source, read_text(Path(source))
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Paste one or two lists. Then press Enter, and {end}.", file=sys.stderr)
    with located("the pasted text"):
        try:
            return "the pasted text", typer.get_text_stream("stdin", "utf-8-sig").read(MOST_PASTED)
        except UnicodeDecodeError:
            raise ScenarioError("it is not UTF-8 text.", "Save it in a file with the encoding UTF-8.") from None
