"""The `searoom odds` command."""

from typing import Annotated

import typer

from searoom.commands import AsJson, File, print_json
lazy from searoom.commands.terminal import say, show_event
lazy from searoom.scenarios.analysis.odds import FEW_ORDERS, LIKELY, Odds, percent
lazy from searoom.scenarios.analysis.odds import odds as find_odds
lazy from searoom.scenarios.file.loader import load


def odds(
    file: File,
    samples: Annotated[
        int | None,
        typer.Option(help="How many possible tables to try.  [default: 10000, or fewer for a large scenario]"),
    ] = None,
    events: Annotated[bool, typer.Option("--events", help="Also give the rulings on a table of each outcome.")] = False,
    as_json: AsJson = False,
) -> None:
    """Give the chance of each outcome, for a table measured by hand."""
    found = find_odds(load(file), samples)
    if as_json:
        print_json(found.to_dict())
    else:
        _show(found, events)


def _show(found: Odds, with_events: bool) -> None:
    scenario = found.scenario
    say(scenario.title or scenario.game.info.title, "bold underline")
    for note in found.notes:
        say(note, "yellow")
    if scenario.start.exact:
        return
    if not found.geometric_orders:
        say("No order turns on where the pieces stand, so there is nothing to give odds on.")
        return
    print()
    if found.geometric_orders > FEW_ORDERS and not with_events:
        _show_close_calls(found)
    else:
        _show_outcomes(found, with_events)
    print()
    say(found.advice)
    known = scenario.start.tolerance
    own = sum(piece.tolerance is not None for piece in scenario.start.pieces.values())
    say(
        f"From {found.samples:,} possible tables. Tolerance: position {scenario.start.unit.text(known.position)}, "
        f"heading {known.heading:g} degrees, components {known.components:g}"
        + (f"; pieces with their own: {own}." if own else "."),
        "dim",
    )


def _show_outcomes(found: Odds, with_events: bool) -> None:
    scenario, assumed = found.scenario, set[str]()
    for outcome in found.outcomes:
        label = f"{outcome.label}  (as measured)" if outcome.as_written else outcome.label
        say(f"{percent(outcome.chance):>4}  {label}", "bold")
        if with_events:
            for note in outcome.replay.scenario.start.notes[len(scenario.start.notes) :]:
                say(note, "yellow")
            for event in outcome.events:
                show_event(event, outcome.replay.table, assumed, plain=True)
            print()
    if found.others:
        say(f"{percent(found.others):>4}  all rarer outcomes")
    doubtful = {phrase: chance for phrase, chance in found.chances.items() if LIKELY <= chance <= 1 - LIKELY}
    if len(found.outcomes) > 3 and doubtful:
        print()
        say("Whatever else happens:")
        for phrase in sorted(doubtful, key=doubtful.__getitem__, reverse=True):
            say(f"{percent(doubtful[phrase]):>4}  {phrase}")


def _show_close_calls(found: Odds) -> None:
    # A move and what stopped it share one doubt, so only the last is shown.
    rulings = {(ruling.order, ruling.doubt): ruling for ruling in found.close_calls}
    say("The chance that each close call holds, worst first:" if rulings else "No ruling is a close call.")
    for order, event, doubt in rulings.values():
        say(f"{percent(doubt.chance):>4}  Order {order}: {event.text}", "bold")
        if doubt.instead:
            say(f"If not, most likely {doubt.instead.sentence()}", indent=6)
