"""The `searoom plan` command."""

from pathlib import Path
from typing import Annotated

import typer

from searoom.commands import AsJson, Before, File, print_json
lazy from searoom import api
lazy from searoom.commands import terminal

GOALS = "ram[=SHIP], avoid[=SHIP], clear, double-arc[=SHIP], no-reaction, no-ram, damage, attack, safety, reach=X,Y"


def plan(
    file: File,
    ship: Annotated[str, typer.Argument(metavar="SHIP", help="The ship's id.")],
    goals: Annotated[list[str] | None, typer.Argument(metavar="[GOAL]...", help=f"Most wanted first: {GOALS}.")] = None,
    depth: Annotated[int, typer.Option(help="Activations to look ahead, 1 to 3.")] = 1,
    navigate: Annotated[str | None, typer.Option(metavar="dial|token|both", help="The command for this move.")] = None,
    later: Annotated[str | None, typer.Option(metavar="dial|token|both", help="The command for later moves.")] = None,
    still: Annotated[bool, typer.Option("--still", help="Plan as if the other ships stood still.")] = False,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="OUT", help="Draw the best move and the replies to it.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many moves to list.")] = 8,
    before: Before = None,
    as_json: AsJson = False,
) -> None:
    """Rank a ship's moves by your goals, against the enemy's best reply."""
    with terminal.progress("Planning") as report:
        scenario = api.load(file).before(before)
        found = api.plan(scenario, ship, goals or (), depth, report, navigate=navigate, later=later, still=still)
        if out:
            api.draw(found, out, scenario=scenario)
    if as_json:
        print_json(found.to_dict())
        return
    terminal.show_standing(scenario, found.table.notes)
    terminal.say(f"{found.ship}: the best of {len(found.options)} moves for {', '.join(found.goals)}", "bold")
    headings = ["Move", "Outcome", "Then"] if depth > 1 else ["Move", "Outcome"]
    rows = []
    for option in found.options[:top]:
        outcome = f"{option.text}. {option.warning}" if option.warning else option.text
        then = "; ".join(map(terminal.move_text, option.then))
        rows.append([terminal.move_text(option.order), outcome, then][: len(headings)])
    terminal.grid(headings, rows)
    if doomed := [option for option in found.options[top:] if option.warning]:
        terminal.say(
            f"{len(doomed)} more are doomed, such as {terminal.move_text(doomed[-1].order)}. {doomed[-1].warning}",
            "yellow",
        )
    if (best := found.best) and (sentences := [*best.outlook, *filter(None, [best.comparison])]):
        terminal.say(f"With {terminal.move_text(best.order)}:", "bold")
        for sentence in sentences:
            terminal.say(f"  {sentence}")
    for note in found.notes:
        terminal.say(note, "dim")
