"""Choosing a new piece from the game's list, and the side that it joins."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Option, Picker
from searoom.rulesets.core import names
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.game import Listing
from searoom.scenarios.file.loader import build_start

#: Is given a new piece's group and keys.
type Take = Callable[[str, dict[str, Any]], object]


def pick(context: Context, take: Take, side: str = "") -> None:
    """Ask for a piece, and give `take` its group and keys. `side` is for one whose faction does not settle it."""
    offered = options(context, context.game.catalogue(), take, side)
    context.overlays.open(Picker(context.overlays, "Add a piece", offered, short=context.game.info.short_names))


def options(context: Context, listings: Iterable[Listing], take: Take, side: str = "") -> list[Option]:
    """Offer some types of piece."""

    def chosen(listing: Listing) -> None:
        sided = {} if listing.group == "obstacles" else {"side": _side_for(context, listing, side)}
        take(listing.group, {"id": context.document.fresh_id(listing.name), **listing.entry, **sided})

    return [Option(each.name, _summary(each), partial(chosen, each)) for each in listings]


def trial(context: Context, group: str, values: dict[str, Any]) -> Piece:
    """Build the piece that these keys would add."""
    document = context.document
    data = {**document.scenario.data, group: [*document.entries(group), values | {"at": [0, 0]}]}
    return build_start(context.game, data, document.folder)[1].pieces[values["id"]]


def sides(context: Context, *also: str) -> list[str]:
    """List the sides on the table, and the game's own until there are two."""
    spelt: dict[str, str] = {}
    for side in filter(None, [*_present(context.document.scenario.start), *also]):
        spelt.setdefault(names.folded(side), side)
    for side in context.game.info.sides:
        if len(spelt) < 2:
            spelt.setdefault(names.folded(side), side)
    return list(spelt.values())


def _present(table: Table) -> list[str]:
    return list(dict.fromkeys(piece.side for piece in table.pieces.values() if piece.side))


def _side_for(context: Context, listing: Listing, asked: str) -> str:
    """Choose the side of a new piece's faction, or else the one asked for, or else the smaller."""
    table = context.document.scenario.start
    present, offered = _present(table), sides(context)
    if faction := _faction(listing):
        kin = {each.name for each in context.game.catalogue() if _faction(each) == faction}
        own = [side for side in present if names.folded(side) == faction]
        own += [piece.side for piece in table.pieces.values() if piece.type in kin and piece.side]
        if own or len(present) < 2:
            return own[0] if own else faction
    if asked in offered:
        return asked
    return min(offered, key=[piece.side for piece in table.pieces.values()].count)


def _faction(listing: Listing) -> str:
    return names.folded(str(listing.figures.get("faction", "")))


def _summary(listing: Listing) -> str:
    def said(label: str, value: object) -> str:
        if value == "unknown":
            return f"stand-in {label}"
        if value in ("yes", "no"):
            return label if value == "yes" else f"not {label}"
        return value if isinstance(value, str) and not value[:1].isdigit() and label != "chart" else f"{label} {value}"

    parameters = [said(label, value) for label, value in listing.figures.items()]
    return ", ".join(filter(None, [listing.group.removesuffix("s"), *parameters]))
