"""Choosing a new piece from the game's list, and the side that it joins."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Option, Picker
from searoom.render.interaction.my_ships import edit_card, own_types
from searoom.rulesets.core import names
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.game import Listing
from searoom.scenarios.file.components import Keys
from searoom.scenarios.file.loader import build_start
from searoom.scenarios.library.store import Library, type_named

#: Is given a new piece's group and keys.
type Take = Callable[[str, dict[str, Any]], object]


def listings(context: Context) -> list[Listing]:
    """List the types that can be added: the user's own, and then the rest of the game's."""
    own, listed = own_types(context), context.game.catalogue()
    unlisted = [kind["name"] for kind in own if all(each.name != kind["name"] for each in listed)]
    found = [*(_own_listing(name, _group_of(context, own, name)) for name in unlisted), *listed]
    return sorted(found, key=lambda each: not type_named(own, each.name))


def ask(
    context: Context, title: str, offered: Sequence[Listing], take: Take, side: str = "", first: Sequence[Option] = ()
) -> None:
    """Ask for one of some types, listed after the options in `first`. The list ends with a way to enter another.

    `side` is for a piece whose faction does not settle it.
    """
    form, own, document = context.game.info.card_form, own_types(context), context.document

    def add(listing: Listing) -> None:
        sided = {} if listing.group == "obstacles" else {"side": _side_for(context, listing, side)}
        take(listing.group, {"id": document.fresh_id(listing.name), **listing.entry, **sided})

    def add_named(name: str) -> None:
        add(next((each for each in offered if each.name == name), _own_listing(name)))

    def choose(listing: Listing) -> None:
        if type_named(own, listing.name):
            document.rewrite(Library(context.game).with_types(document.version.text, [listing.name], document.folder))
            add(listing)
        elif form and listing.name in form.partly_known:
            edit_card(context, listing.name, add_named, skip=partial(add, listing))
        else:
            add(listing)

    def enter_card() -> None:
        edit_card(context, dialog.search.strip(), add_named)

    options = [
        Option(each.name, _summary(each, mine=bool(type_named(own, each.name))), partial(choose, each))
        for each in offered
    ]
    last = (
        Option("Add a ship that is not listed", "Copy its card once, into your library", enter_card) if form else None
    )
    dialog = Picker(context.overlays, title, [*first, *options], short=context.game.info.short_names, last=last)
    dialog.open()


def _own_listing(name: str, group: str = "ships") -> Listing:
    return Listing(group, name, {"type": name}, {})


def _group_of(context: Context, types: list[Keys], name: str) -> str:
    """Tell whether a user's type is of ships, squadrons or obstacles, from its pieces or from what it is like."""
    like = names.folded(str((type_named(types, name) or {}).get("like")))
    groups = [piece.group for piece in context.document.scenario.start.pieces.values() if piece.type == name]
    groups += [each.group for each in context.game.catalogue() if names.folded(each.name) == like]
    return next(iter(groups), "ships")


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


def _summary(listing: Listing, mine: bool) -> str:
    def said(label: str, value: object) -> str:
        if value == "unknown":
            return ""
        if value in ("yes", "no"):
            return label if value == "yes" else f"not {label}"
        return value if isinstance(value, str) and not value[:1].isdigit() and label != "chart" else f"{label} {value}"

    parameters = [said(label, value) for label, value in listing.figures.items()]
    return ", ".join(filter(None, [("my " if mine else "") + listing.group.removesuffix("s"), *parameters]))
