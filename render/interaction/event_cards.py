"""How an event looks in a panel."""

from searoom.render.interaction.view import Line, detail
from searoom.render.scene import theme
from searoom.render.scene.event_lines import LineKind, event_lines
from searoom.rulesets.core.events import DefaultChoice, Event
from searoom.rulesets.core.table import Table

_BRIEF: dict[LineKind, theme.Colour] = {"effect": theme.ACCENT}
_FULL: dict[LineKind, theme.Colour] = {**_BRIEF, "note": theme.WARNING, "assumed": theme.MUTED, "rule": theme.MUTED}


def open_text(event: Event, table: Table) -> str:
    """Give an event's sentence, or its cover if it would give a player's secret away."""
    return (event.fact.cover if table.keeps_secrets else "") or event.text


def card_lines(event: Event, table: Table, in_full: bool = True, effects: bool = True) -> list[Line]:
    """Give a ruling and its effects. In full, add its notes, assumed figures and rule.

    Leave out the `effects` of a trial whose dice will be rolled again.
    """
    # Finding which guesses decide a ruling takes time, so a brief card skips them all.
    _, *rest = event_lines(event, table, set() if in_full else set(event.explanation.assumed))
    colours = _FULL if in_full else _BRIEF if effects else {}
    lines = [
        Line(open_text(event, table) if effects else event.explanation.text),
        *(
            detail(note_text(line.text) if line.kind == "note" else str(line), colours[line.kind])
            for line in rest
            if line.kind in colours
        ),
    ]
    return [*lines, detail("Close call", theme.WARNING)] if event.close_call and not in_full else lines


def note_text(note: str, how_to_change: str = "Edit the order to change that.") -> str:
    """Give a note as players read it: where the terminal names a file's keys, this points to a form."""
    return f"{note.sentence} {how_to_change}" if isinstance(note, DefaultChoice) else note


def event_colour(event: Event) -> theme.Colour:
    """Give the colour that a preview would give to the same outcome."""
    outcome = {"overlap": "collision", "ram-check": "ram"}.get(event.kind, event.kind)
    return next((colour for name, colour in theme.OUTCOMES.items() if name == outcome), theme.MUTED)
