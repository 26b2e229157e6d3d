"""An event in words, as typed lines. The terminal, the exports and the viewer each choose which to show, and how."""

import math
from typing import Literal, NamedTuple

from searoom.rulesets.core.events import Event
from searoom.rulesets.core.table import Table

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


def event_lines(event: Event, table: Table, most_explained: float = 0) -> list[EventLine]:
    """Give the ruling, then its effects, notes, assumed figures, margin and rule.

    If it rests on at most `most_explained` assumed figures, each has a line that explains it. More share one line.
    """
    said = event.explanation
    lines = [EventLine("ruling", event.text)]
    lines += [EventLine("effect", effect) for effect in said.effects]
    lines += [EventLine("note", note) for note in event.notes]
    assumed = [table.parameters.named[name] for name in said.assumed]
    values = [f"{figure.name} = {figure.text(table.unit)}" for figure in assumed]
    if len(assumed) > most_explained:
        lines.append(EventLine("assumed", f"{', '.join(values)}."))
    else:
        lines += [EventLine("assumed", f"{f.about} ({value})") for f, value in zip(assumed, values, strict=True)]
    if event.margin is not None and math.isfinite(event.margin):
        margin = table.unit.text(event.margin)
        lines.append(EventLine("margin", f"{margin}, a close call" if event.close_call else margin))
    return [*lines, EventLine("rule", event.rule)]
