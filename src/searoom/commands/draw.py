"""The `searoom draw` command."""

import re
from pathlib import Path
from typing import Annotated

import typer

from searoom.commands import File
lazy from searoom import api
lazy from searoom.commands import terminal
lazy from searoom.render.export import save as export
lazy from searoom.render.export.slides import Result
lazy from searoom.rulesets.core.errors import ScenarioError
lazy from searoom.scenarios.analysis.threats import threats
lazy from searoom.scenarios.scenario import run_to_draw


def draw(
    file: File,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="OUT", help="Ends in .png, .svg, .gif or .html.")],
    event: Annotated[
        str | None, typer.Option(metavar="N|N-M", help="Which events, counting from 1; 0 is the table before them.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="In pixels, each from 240 to 4096.")] = None,
    whole: Annotated[bool, typer.Option("--whole", help="Show the whole table.")] = False,
    arcs: Annotated[list[str] | None, typer.Option(metavar="SHIP", help="Add its arcs. May be repeated.")] = None,
    fan: Annotated[str | None, typer.Option(metavar="SHIP", help="Draw all its moves, after the orders.")] = None,
    navigate: Annotated[str | None, typer.Option(metavar="dial|token|both", help="For --fan or --threat.")] = None,
    threat: Annotated[
        list[str] | None, typer.Option(metavar="SHIP|SIDE", help="Draw its threat map. May be repeated.")
    ] = None,
    measure: Annotated[
        tuple[str, str] | None, typer.Option(metavar="A B", help="Draw the distance and shots, after the orders.")
    ] = None,
) -> None:
    """Save a picture of the most telling ruling, or a GIF or web page of them all."""
    with terminal.progress("Drawing") as report:
        if sum(map(bool, (fan, threat, measure))) > 1:
            raise ScenarioError("--fan, --threat and --measure are different pictures.", "Give one of them.")
        if navigate and not (fan or threat):
            raise ScenarioError("--navigate changes only a fan or a threat map.", "Add --fan SHIP or --threat SHIP.")
        events = _numbers(event, r"(\d{1,9})(?:-(\d{1,9}))?", "--event", "3 or 3-8")
        sides = _numbers(size, r"(\d{1,9})[x,*\N{MULTIPLICATION SIGN}](\d{1,9})", "--size", "1600x1200")
        scenario = api.load(file)
        result: Result
        if fan:
            result = api.preview(scenario, fan, navigate)
        elif threat:
            result = threats(scenario, threat, report, navigate=navigate)
        elif measure:
            result = api.measure(scenario, *measure)
        else:
            result = run_to_draw(scenario)
        chosen = range(events[0], events[1] + 1) if events else None
        export.draw(
            result, out, event=chosen, size=sides, arcs=arcs or (), whole=whole, scenario=scenario, progress=report
        )
    typer.echo(f"Saved {typer.format_filename(out)}")


def _numbers(given: str | None, pattern: str, option: str, example: str) -> tuple[int, int] | None:
    """The two numbers in an option's value, or its one number twice."""
    if given is None:
        return None
    if not (match := re.fullmatch(pattern, "".join(given.lower().split()))):
        raise ScenarioError(f"{option} cannot be {given[:40]!r}.", f"Write it like {example}.")
    return int(match[1]), int(match[2] or match[1])
