import os
import tempfile
from contextlib import ExitStack
from functools import partial
from itertools import count, filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from searoom.commands import reporting

if TYPE_CHECKING:
    from searoom.testing import Counterexample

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
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    from searoom.commands.terminal import console, say
    from searoom.rulesets import GAMES
    from searoom.rulesets.core.errors import ScenarioError, located
    from searoom.scenarios.file.loader import load

    # Hypothesis keeps caches, which do not belong in the user's folder.
    with reporting(), tempfile.TemporaryDirectory() as caches, ExitStack() as stack:
        own = load(file) if file else None
        try:
            from searoom.testing import LAWS, check, scenarios, search
        except ModuleNotFoundError as error:
            raise ScenarioError(str(error)) from None
        from hypothesis.configuration import set_hypothesis_home_dir

        set_hypothesis_home_dir(caches)
        stack.callback(set_hypothesis_home_dir, None)
        with located(str(file)):
            trials = {str(file): scenarios(own)} if own else {game: scenarios(game) for game in GAMES}
        broken = False
        for name, tables in trials.items():
            columns = (
                TextColumn("{task.description}", markup=False),
                BarColumn(),
                MofNCompleteColumn(),
                TimeRemainingColumn(),
            )
            with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
                bar = progress.add_task(name, total=examples)
                found = check(own) if own else None
                found = found or search(tables, examples=examples, seed=seed, progress=partial(progress.advance, bar))
                tried = int(progress.tasks[0].completed)
            if found:
                broken = True
                say(f"{name}: a law is broken. {found.law.__doc__}", "bold")
                say(f"In this case, {found.message}", indent=2)
                say(f"The fault is Searoom's. To see the table: searoom view {_saved(found)}", indent=2)
            else:
                say(f"{name}: all {len(LAWS)} laws hold on {'the file and ' * bool(own)}{tried} random scenarios.")
    raise typer.Exit(int(broken))


def _saved(found: Counterexample) -> str:
    name = next(filterfalse(os.path.lexists, (f"counterexample-{n}.toml" for n in count(1))))
    found.save(name)
    return name
