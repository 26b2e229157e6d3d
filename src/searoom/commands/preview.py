"""The `searoom preview` command."""

from collections import Counter
from typing import Annotated, get_args

import typer

from searoom.commands import AsJson, Before, File, print_json
lazy from searoom import api
lazy from searoom.commands import terminal
lazy from searoom.rulesets.core.names import counted, exactly, words
lazy from searoom.rulesets.core.results import OrderData, Outcome, Preview, PreviewedMove

#: More courses than this are summarised.
LISTED = 30


def preview(
    file: File,
    ship: Annotated[str, typer.Argument(metavar="SHIP", help="The ship's id.")],
    navigate: Annotated[str | None, typer.Option(metavar="dial|token|both", help="Spend a navigate command.")] = None,
    speed: Annotated[str | None, typer.Option(help="Only courses at this speed.")] = None,
    outcome: Annotated[
        str | None, typer.Option(help="Only those that end so: clear, squadrons, obstacle, ram, collision, off-table.")
    ] = None,
    overlaps: Annotated[str | None, typer.Option(metavar="SHIP", help="Only those that run into this ship.")] = None,
    shots: Annotated[bool, typer.Option("--shots", help="Add the shots given and taken at each end.")] = False,
    extra: Annotated[
        bool, typer.Option("--extra", help="Follow each course with a card's extra maneuver, such as Engine Techs.")
    ] = False,
    every: Annotated[bool, typer.Option("--all", help="List every course, however many.")] = False,
    before: Before = None,
    as_json: AsJson = False,
) -> None:
    """Show every move open to a ship, and how each ends."""
    scenario = api.load(file).before(before)
    found = api.preview(scenario, ship, navigate, shots=shots, extra=extra)
    ending = outcome and exactly(outcome, get_args(Outcome), "outcome")
    struck = overlaps and exactly(overlaps, scenario.table.pieces, "piece")
    found = found.only(
        lambda course: (
            (not speed or set(words(speed)) <= set(words(course.group)))
            and ending in (None, course.outcome)
            and struck in (None, course.overlaps)
        )
    )
    if as_json:
        print_json(found.to_dict())
    else:
        terminal.show_standing(scenario, found.table.notes)
        _show(found, every or len(found) <= LISTED or bool(speed and (outcome or overlaps)))
        if (movement := scenario.game.ship_movement(scenario.table, ship)).continuous:
            terminal.say(f"These are not all of its moves. {movement.foresight.first_gaps}", "dim")


def _show(found: Preview, every: bool) -> None:
    unit, courses = found.table.unit, found.courses
    terminal.say(f"{found.ship.id} ({found.ship.type}): {counted(len(courses), 'course')}", "bold")
    if not courses:
        terminal.say("None passes these filters.")
    elif every:
        keys = list(dict.fromkeys(key for course in courses for key in course.order if key not in ("ship", "navigate")))
        headings = [*map(str.capitalize, keys), *(["Then"] if courses[0].then else [])]
        terminal.grid(
            [*headings, f"Ends at ({unit.name})", "Heading", "Outcome"],
            ([*_cells(c, keys), unit.point_text(c.end.at), f"{c.end.heading:.4g}", c.summary] for c in courses),
        )
    else:
        counts = Counter((course.group, course.summary) for course in courses)
        examples = {(course.group, course.summary): course for course in sorted(courses, key=_turning, reverse=True)}
        groups = list(dict.fromkeys(course.group for course in courses))
        rows = sorted(counts, key=lambda row: (groups.index(row[0]), examples[row].outcome != "clear", -counts[row]))
        terminal.grid(
            ["", "Outcome", "Courses", "For example"],
            ([*row, counts[row], "; then ".join(map(terminal.move_text, _orders(examples[row])))] for row in rows),
        )
        terminal.say("Narrow it with --speed, --outcome or --overlaps, or list them with --all.", "dim")


def _orders(course: PreviewedMove) -> list[OrderData]:
    return [course.order, course.then] if course.then else [course.order]


def _cells(course: PreviewedMove, keys: list[str]) -> list[object]:
    return [*(course.order.get(key, "") for key in keys), *map(terminal.move_text, _orders(course)[1:])]


def _turning(course: PreviewedMove) -> int:
    return sum(letter in "LR" for order in _orders(course) for letter in str(order["move"]))
