"""The `searoom measure` command."""

from typing import Annotated

import typer

from searoom.commands import AsJson, Before, Figures, File, print_json
lazy from searoom import api
lazy from searoom.commands import terminal
lazy from searoom.rulesets.core.results import Measurement
lazy from searoom.scenarios.scenario import Scenario


def measure(
    file: File,
    a: Annotated[str, typer.Argument(metavar="A", help="The id of the piece to measure from.")],
    b: Annotated[
        str | None, typer.Argument(metavar="[B]", help="The id of the piece to measure to. By default, every piece.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Also list the shots that are far out of arc.")] = False,
    before: Before = None,
    figures: Figures = False,
    as_json: AsJson = False,
) -> None:
    """Give the distance from A to B, and rule on each shot."""
    scenario = api.load(file).before(before)
    if b is None:
        _measure_to_all(scenario, a, as_json)
        return
    found = api.measure(scenario, a, b)
    if as_json:
        print_json(found.to_dict())
        return
    terminal.show_standing(scenario, found.table.notes)
    _show_reading(found)
    shown = [shot for shot in found.shots if every or shot.distance is not None or shot.ruling.close_call]
    assumed: set[str] = set()
    for shot in sorted(shown, key=lambda shot: not shot.allowed):
        terminal.show_event(shot.ruling, found.table, assumed, plain=not shot.allowed)
    if hidden := len(found.shots) - len(shown):
        terminal.say(f"Out of arc: {hidden} more, listed by --all.", "dim")
    terminal.show_figures(assumed, found.table, figures)


def _measure_to_all(scenario: Scenario, a: str, as_json: bool) -> None:
    found = scenario.game.measure_to_all(scenario.table, a)
    if as_json:
        print_json({"measurements": [measurement.to_dict() for measurement in found]})
        return
    terminal.show_standing(scenario, scenario.table.notes)
    for measurement in found:
        _show_reading(measurement)


def _show_reading(found: Measurement) -> None:
    terminal.say(found.text)
    for note in found.notes:
        terminal.say(note, terminal.DETAIL_STYLES["note"], indent=2)
