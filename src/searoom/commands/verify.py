"""The `searoom verify` command."""

import os
import tempfile
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from itertools import count, filterfalse
from pathlib import Path
from typing import Annotated

import typer
lazy from hypothesis.configuration import set_hypothesis_home_dir
lazy from hypothesis.strategies import SearchStrategy
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from searoom.commands import reporting
lazy from searoom.commands.terminal import console, say
lazy from searoom.rulesets import GAMES
lazy from searoom.rulesets.core.errors import ScenarioError, located
lazy from searoom.scenarios.file.loader import load
lazy from searoom.scenarios.scenario import Scenario
lazy from searoom.testing import LAWS, Counterexample, check, scenarios, search

app = typer.Typer()


@app.command()
def verify(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A scenario whose pieces and table to try.")
    ] = None,
    examples: Annotated[int, typer.Option(min=1, max=1_000_000, help="Random scenarios for each game.")] = 100,
    seed: Annotated[int, typer.Option(help="Another seed gives other scenarios.")] = 0,
) -> None:
    """Test the referee's laws on random crowded tables, and save any table that breaks one."""
    # Hypothesis keeps caches, which do not belong in the user's folder.
    with reporting(), tempfile.TemporaryDirectory() as caches, ExitStack() as stack:
        own = load(file) if file else None
        try:
            import_module("searoom.testing")
        except ModuleNotFoundError as error:  # its message says how to install Hypothesis
            raise ScenarioError(str(error)) from None
        set_hypothesis_home_dir(caches)
        stack.callback(set_hypothesis_home_dir, None)
        with located(str(file)):
            trials = {str(file): scenarios(own)} if own else {game: scenarios(game) for game in GAMES}
        held = [_try_laws(name, own, tables, examples, seed) for name, tables in trials.items()]
    raise typer.Exit(0 if all(held) else 1)


def _try_laws(name: str, own: Scenario | None, tables: SearchStrategy[Scenario], examples: int, seed: int) -> bool:
    """Try the laws on the user's own scenario and on random ones. Print the result, and say whether all held."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task(name, total=examples)
        found = check(own) if own else None
        found = found or search(tables, examples=examples, seed=seed, progress=partial(progress.advance, bar))
        tried = f"{int(progress.tasks[0].completed)} random scenarios"
    if found:
        say(f"{name}: a law is broken. {found.law.__doc__}", "bold")
        say(f"In this case, {found.message}", indent=2)
        say(f"The fault is Searoom's. To see the table: searoom view {_saved(found)}", indent=2)
    else:
        say(f"{name}: all {len(LAWS)} laws hold on {f'the file and {tried}' if own else tried}.")
    return not found


def _saved(found: Counterexample) -> str:
    name = next(filterfalse(os.path.lexists, (f"counterexample-{n}.toml" for n in count(1))))
    found.save(name)
    return name
