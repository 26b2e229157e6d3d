"""The `searoom ships` command."""

from typing import Annotated, Any

import typer

from searoom.commands import AsJson, print_json
lazy from searoom.commands import terminal
lazy from searoom.rulesets import GAMES, game_named
lazy from searoom.rulesets.core.names import words


def ships(
    search: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]...", help="Only types with these words.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Only this game's types.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the known types of ship, squadron and obstacle."""
    games = [game_named(name) for name in ([game] if game else GAMES)]
    found: dict[str, list[dict[str, Any]]] = {"ships": []}
    for rules in games:
        wanted = words(" ".join(rules.info.short_names.get(word, word) for word in words(" ".join(search or []))))
        for listing in rules.catalogue():
            known = words(" ".join(map(str, [rules.info.name, listing.name, *listing.figures.values()])))
            if all(any(word.startswith(part) for word in known) for part in wanted):
                found.setdefault(listing.group, []).append(
                    {"game": rules.info.name, "name": listing.name, **listing.figures}
                )
    if as_json:
        print_json(found)
        return
    for rules in games:
        for group, entries in found.items():
            if rows := [entry for entry in entries if entry["game"] == rules.info.name]:
                keys = list(dict.fromkeys(key for row in rows for key in row))[1:]
                terminal.say(f"{rules.info.title}: {group}", "bold")
                terminal.grid([key.capitalize() for key in keys], ([row.get(key, "") for key in keys] for row in rows))
                print()
    if not any(found.values()):
        terminal.say("No type has those words.")
