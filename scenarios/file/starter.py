"""Writing a new scenario for a person to edit: tidy, and with comments that say what to change."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.draft import Block, ScenarioDraft, fresh_seed, slug
from searoom.rulesets.game import Game, Listing
from searoom.rulesets.schema.setup import FORMAT
from searoom.scenarios.file.loader import from_data
from searoom.scenarios.file.toml_writer import comment, document, entry, keys, switched_off


def starter(
    game: Game[Any], title: str = "", table: complex | None = None, own: Sequence[Mapping[str, Any]] = ()
) -> str:
    """Write a scenario with two ships that face each other, and one order. `own` are the types in the library."""
    top = _top_keys(game, title or f"A new {game.info.title} table", table)
    size = from_data(top).start.size
    form, ships = game.info.card_form, []
    # A game that lists no whole card starts with the player's own, or else with one that is plainly made up.
    types = ([kind for kind in own if "like" not in kind][:2] or [form.example]) if form and form.example else []
    listings = [Listing("ships", kind["name"], {}, {}) for kind in types] * 2 or _opponents(game)
    about_types = f"To copy a real card, run: searoom library add NAME --game {game.info.name}"
    for i, (side, listing) in enumerate(zip(game.info.sides, listings[:2], strict=False)):
        place = {
            "at": game.info.unit.coordinates(complex(size.real / 2, size.imag * (1 + 2 * i) / 4)),
            "heading": 180 * i,
        }
        ships.append({"id": f"{slug(side)}-1", "type": listing.name, "side": side, **place, **listing.entry})
    movement = game.ship_movement(from_data({**top, "types": types, "ships": ships}).start, ships[0]["id"])
    assert movement
    return document(
        f"{_preamble(game, top)}\n{_seed_line(top)}",
        comment(about_types, "Then name it as a ship's type, and run: searoom library copy FILE") if types else "",
        *(entry("types", kind) for kind in types),
        comment(f"Change these ships to yours. For the known types, run: searoom ships --game {game.info.name}"),
        *(entry("ships", ship) for ship in ships),
        comment("Orders are ruled on one by one. For all of a ship's moves, run: searoom preview FILE SHIP"),
        entry("orders", movement.start()),
    )


def draft_text(game: Game[Any], draft: ScenarioDraft, title: str = "", table: complex | None = None) -> str:
    """Write out a scenario that a game has drafted, such as from fleet lists."""
    return document(_preamble(game, _top_keys(game, title or draft.title, table)), *map(_block_text, draft.blocks))


def _block_text(block: Block) -> str:
    def written(values: Mapping[str, object]) -> str:
        return entry(block.group, values) if block.group and values else keys(values)

    parts = comment(*block.comments), written(block.values), switched_off(written(block.suggested))
    return "\n".join(filter(None, parts))


def _seed_line(top: Mapping[str, Any]) -> str:
    """Write a fresh seed, as a comment in a game where stating a seed does more than pick the dice."""
    seed = {"seed": fresh_seed()}
    if replace(from_data({**top, **seed}).start, seed=0) == from_data({**top}).start:
        return keys(seed)
    return f"{comment('For dice of its own, and for cards to be drawn:')}\n{switched_off(keys(seed))}"


def _opponents(game: Game[Any]) -> list[Listing]:
    """Pick a ship for each of two sides, of that side's faction if it has one."""
    ships = [listing for listing in game.catalogue() if listing.group == "ships"]
    return [
        next((ship for ship in ships if names.folded(str(ship.figures.get("faction"))) == side), ships[i % len(ships)])
        for i, side in enumerate(game.info.sides[:2])
    ]


def _top_keys(game: Game[Any], title: str, table: complex | None) -> dict[str, Any]:
    size = {"table": game.info.unit.coordinates(table)} if table else {}
    return {"format": FORMAT, "game": game.info.name, "title": title, **game.info.starter, **size}


def _preamble(game: Game[Any], top: Mapping[str, Any]) -> str:
    about = comment(
        "Rule on this file with `searoom run FILE`, or open it with `searoom view FILE`.",
        "The origin is the table's bottom-left corner. `at` is the centre of a base, and `heading` is in degrees "
        f'clockwise from up the table. A length is in {game.info.unit.in_full}, unless it is text like "31 cm".',
    )
    return f"{about}\n{keys(top)}"
