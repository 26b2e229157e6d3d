"""An event in words, as typed lines. The terminal, the exports and the viewer each choose which to show, and how."""

import math
from typing import Literal, NamedTuple

from searoom.rulesets.core.assumptions import deciding_assumptions
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.table import Table
from searoom.rulesets.core.units import Unit

type LineKind = Literal["ruling", "effect", "note", "assumed", "margin", "rule"]
_LABELS = frozendict(assumed="Assumed", margin="Margin", rule="Rule")


class EventLine(NamedTuple):
    """One thing to say about an event. `str` gives it with its label."""

    kind: LineKind
    text: str

    @property
    def label(self) -> str:
        """The word that introduces it, such as "Rule". A line that is a sentence by itself has none."""
        return _LABELS.get(self.kind, "")

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


def event_lines(event: Event, table: Table, said: set[str] | None = None) -> list[EventLine]:
    """Give `spoken_lines`, and then the margin and the rule."""
    lines = spoken_lines(event, table, said)
    if event.margin is not None and math.isfinite(event.margin):
        lines.append(EventLine("margin", _margin_text(event, event.margin, table.unit)))
    elif event.near_miss and event.near_miss.gap is not None:
        lines.append(EventLine("margin", _margin_text(event, event.near_miss.gap, table.unit)))
    return [*lines, EventLine("rule", event.rule)]


def spoken_lines(event: Event, table: Table, said: set[str] | None = None) -> list[EventLine]:
    """Give the ruling, then its effects, its notes, and the guesses that decide it.

    `said` holds the names of the guesses that the reader has been told of. They are left out, and new ones are added.
    """
    explanation, said = event.explanation, set() if said is None else said
    lines = [EventLine("ruling", event.text)]
    lines += [EventLine("effect", effect) for effect in explanation.effects]
    lines += [EventLine("note", note) for note in event.notes]
    for parameter in deciding_assumptions(event, table, said):
        said.add(parameter.name)
        lines.append(EventLine("assumed", parameter.assumption_text(table.unit)))
    return lines


def _margin_text(event: Event, margin: float, unit: Unit) -> str:
    if not (miss := event.near_miss):
        return f"{unit.text(margin)}, a close call" if event.close_call else unit.text(margin)
    if miss.gap is not None:
        return f"{unit.text(miss.gap)}, a close call"
    return f"{unit.text(margin)}, but a blocked line is a close call"
