"""Results as a person reads them in a terminal. Nothing here is parsed as markup."""

import io
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text
lazy from rich.progress import Progress

from searoom.render.scene.event_lines import spoken_lines
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Moved
from searoom.rulesets.core.names import counted, listed
from searoom.rulesets.core.table import Table
from searoom.scenarios.scenario import Replay, Scenario

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")
console = Console(markup=False, highlight=False, emoji=False)
#: The kinds of line that are printed beneath a ruling, and the style of each.
DETAIL_STYLES = frozendict(effect="", note="yellow", assumed="dim")


def say(text: str, style: str = "", indent: int = 0) -> None:
    if console.is_terminal:
        console.print(Padding(Text(text, style), (0, 0, 0, indent), expand=False))
    else:
        print(" " * indent + text)


def grid(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Grid(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    console.print(table) if console.is_terminal else Console(width=200).print(table)


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Show a bar on standard error, which appears only if the work takes long enough to wonder about."""
    errors = Console(stderr=True)
    bar = Progress(console=errors, transient=True, disable=not errors.is_terminal)
    task, started = bar.add_task(label, total=1), time.monotonic()

    def report(fraction: float) -> None:
        bar.update(task, completed=fraction)
        if time.monotonic() - started > 0.3:
            bar.start()

    try:
        yield report
    finally:
        bar.stop()


def move_text(order: Mapping[str, Any]) -> str:
    """Describe an order to move in a few words."""
    move = str(order.get("move") or "stay")
    more = {
        k: v
        for k, v in order.items()
        if k not in ("ship", "move", "navigate") and (k != "tool" or "L" in move or "R" in move)
    }
    return ", ".join([move, *(key if value is True else f"{key} {value}" for key, value in more.items())])


def show_event(event: Event, table: Table, assumed: set[str], plain: bool, notes_said: Collection[str] = ()) -> None:
    """Print a ruling, in bold unless it is `plain`, and beneath it those of its details that are new to the reader.

    `assumed` gathers the names of the guesses that have been said.
    """
    for line in spoken_lines(event, table, assumed):
        if line.kind == "ruling":
            say(line.text, "" if plain else "bold")
        elif not (line.kind == "note" and line.text in notes_said):
            say(str(line), DETAIL_STYLES[line.kind], indent=2)


def show_figures(assumed: Collection[str], table: Table, named: bool) -> None:
    """Say how to change the guesses that decided some rulings: in full if they are to be `named`."""
    if not assumed:
        return
    print()
    if not named:
        say("What is assumed is a guess. To see how to change it, add --figures to run or measure.", "dim")
        return
    say("To change what is assumed, give your own value under [figures] in the file:", "dim")
    for figure in (each for each in table.parameters if each.name in assumed):
        others = f" It may be {listed(map(repr, figure.allowed), 'or')}." if figure.kind == "rule" else ""
        say(f"{figure.name}, now {figure.text(table.unit)}: {figure.about}.{others}", "dim", 2)


def show_standing(scenario: Scenario, notes: Iterable[str]) -> None:
    """Say which table a question was asked of."""
    if scenario.orders:
        after = counted(len(scenario.orders), "order")
        say(f"This is the table after {after}. For the table before them, add --before 1.", "dim")
    for note in notes:
        say(note, "yellow")


def show_replay(replay: Replay, name_figures: bool = False) -> None:
    table = replay.table
    say(replay.scenario.title or replay.scenario.game.info.title, "bold underline")
    for note in (*replay.scenario.start.notes, *replay.scenario.roster_notes):
        say(note, "yellow")
    assumed: set[str] = set()
    for step in replay.steps:
        print()
        said: set[str] = set()
        for event in step.events:
            show_event(event, table, assumed, event.margin is None or isinstance(event.fact, Moved), said)
            said.update(event.notes)
    show_figures(assumed, table, name_figures)
    if not replay.steps:
        say("There are no orders to rule on. To see a ship's moves: searoom preview FILE SHIP")
    print()
    ships = [piece for piece in table.pieces.values() if piece.group == "ships" and not piece.aside]
    rows = []
    for ship in ships:
        damage = "destroyed" if ship.destroyed else ship.damage
        rows.append([ship.id, ship.type, table.unit.point_text(ship.pose.at), f"{ship.pose.heading:.4g}", damage])
    grid(["Ship", "Type", f"At ({table.unit.name})", "Heading", "Damage"], rows)
