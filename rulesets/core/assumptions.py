"""Which of the guesses behind a ruling are worth saying: those whose other reading would change it."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from searoom.rulesets.core.errors import SearoomError
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.parameters import Parameter
from searoom.rulesets.core.table import Table


def deciding_assumptions(event: Event, table: Table, known: Collection[str] = ()) -> Iterator[Parameter]:
    """Give the assumed figures and rules that decide an event, but for those whose names are `known`.

    A guessed size is varied in the samples, so it decides only a close call. A rule is tried in its other readings.
    """
    for name in dict.fromkeys(event.explanation.assumed):
        parameter = table.parameters.named[name]
        if name in known:
            continue
        if parameter.uncertainty:
            decides = event.close_call
        else:
            decides = not (event.checks and parameter.other_readings) or event.checks.turns_on(name)
        if decides:
            yield parameter


def other_reading_differs[T: Table](table: T, name: str, ruling: Callable[[T], object], usual: object) -> bool:
    """Say whether `ruling` gives anything but the `usual` result under another reading of a parameter."""
    try:
        return any(
            ruling(replace(table, parameters=table.parameters.read_as(name, reading))) != usual
            for reading in table.parameters.named[name].other_readings
        )
    except SearoomError:
        return True
