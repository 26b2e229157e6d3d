"""The `searoom verify` command."""

import os
import tempfile
from contextlib import ExitStack, closing
from importlib import import_module
from itertools import count, filterfalse
from pathlib import Path
from typing import Annotated

import typer
lazy from hypothesis.configuration import set_hypothesis_home_dir
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

lazy from searoom.commands.terminal import console, say
lazy from searoom.rulesets import GAMES
lazy from searoom.rulesets.core.errors import ScenarioError, located
lazy from searoom.scenarios.file.loader import load
lazy from searoom.scenarios.scenario import Scenario
lazy from searoom.testing import LAWS, Counterexample, check, scenarios
lazy from searoom.testing.batches import search_each


def verify(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A scenario whose pieces and table to try.")
    ] = None,
    examples: Annotated[int, typer.Option(min=1, max=1_000_000, help="Random scenarios for each game.")] = 100,
    seed: Annotated[int, typer.Option(help="Another seed gives other scenarios.")] = 0,
) -> None:
    """Test the referee's laws on random crowded tables, and save any table that breaks one."""
    # Hypothesis keeps caches, which do not belong in the user's folder.
    with tempfile.TemporaryDirectory() as caches, ExitStack() as stack:
        own = load(file) if file else None
        try:
            import_module("searoom.testing")
        except ModuleNotFoundError as error:  # its message says how to install Hypothesis
            raise ScenarioError(str(error)) from None
        set_hypothesis_home_dir(caches)
        stack.callback(set_hypothesis_home_dir, None)
        subjects: dict[str, str | Scenario] = {str(file): own} if own else {game: game for game in GAMES}
        if own:
            with located(str(file)):
                scenarios(own)
            if found := check(own):
                _report_broken(str(file), found)
                raise typer.Exit(1)
        held = _try_laws(subjects, examples, seed, caches)
    raise typer.Exit(0 if held else 1)


def _try_laws(subjects: dict[str, str | Scenario], examples: int, seed: int, caches: str) -> bool:
    """Try the laws on random scenarios of each game or file. Print each result, and say whether all held."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    held = True
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bars = [progress.add_task(name, total=examples) for name in subjects]
        searches = search_each(list(subjects.values()), examples, seed, lambda i: progress.advance(bars[i]), caches)
        with closing(searches):
            for (name, subject), task, found in zip(subjects.items(), progress.tasks, searches, strict=True):
                tried = f"{int(task.completed)} random scenarios"
                if found:
                    _report_broken(name, found)
                    held = False
                else:
                    tried = tried if isinstance(subject, str) else f"the file and {tried}"
                    say(f"{name}: all {len(LAWS)} laws hold on {tried}.")
    return held


def _report_broken(name: str, found: Counterexample) -> None:
    say(f"{name}: a law is broken. {found.law.__doc__}", "bold")
    say(f"In this case, {found.message}", indent=2)
    say(f"The fault is Searoom's. To see the table: searoom view {_saved(found)}", indent=2)


def _saved(found: Counterexample) -> str:
    name = next(filterfalse(os.path.lexists, (f"counterexample-{n}.toml" for n in count(1))))
    found.save(name)
    return name
