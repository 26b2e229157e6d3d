"""Asking what it is that was marked in a photo: which piece, or which thing to measure by."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from searoom.render.interaction import adding
from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Option, Picker
from searoom.render.interaction.forms import Form
from searoom.render.interaction.photo_edits import Subject
from searoom.render.interaction.photo_tasks import Reference
from searoom.rulesets.schema.fields import Extent, Size
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.measuring.photo_marks import PAPER, edge_mark, rectangle_mark, ruler_mark
from searoom.scenarios.measuring.photo_record import PhotoRecord

#: The types that were picked since Searoom started, on any table, the latest last.
_recent: dict[str, None] = {}


class _Ruler(Spec):
    length: Size


class _Rectangle(Spec):
    size: Extent


def pick_piece(
    context: Context, record: PhotoRecord, title: str, groups: Collection[str], take: Callable[[Subject], object]
) -> None:
    """Offer the table's pieces that are not marked yet, then recent types and the table's, then all the others."""
    pieces = [piece for piece in context.document.scenario.start.pieces.values() if piece.group in groups]
    waiting = [
        Option(piece.id, f"{piece.type}, on this table", partial(take, Subject(piece)))
        for piece in pieces
        if not (record.mark_of(piece.id) or piece.destroyed)
    ]

    def add(group: str, values: dict[str, Any]) -> None:
        piece = adding.trial(context, group, values)
        _recent.pop(piece.type, None)
        _recent[piece.type] = None
        take(Subject(piece, values))

    first = list(dict.fromkeys([*reversed(_recent), *(piece.type for piece in pieces)]))
    listings = [listing for listing in adding.listings(context) if listing.group in groups]
    listings.sort(key=lambda listing: first.index(listing.name) if listing.name in first else len(first))
    adding.ask(context, title, listings, add, first=waiting)


def pick_reference(context: Context, record: PhotoRecord, take: Callable[[Reference], object]) -> None:
    """Offer the things of known size, and the mat's edge."""
    assert record.size
    table, overlays, camera = context.document.scenario.start, context.overlays, (record.size, record.focal)

    def sides(size: complex) -> str:
        return f"{table.unit.text(size.real)} by {table.unit.text(size.imag)}"

    def sheet(name: str, size: complex) -> None:
        take(Reference(name, "corner", 4, partial(rectangle_mark, name, "ruler", size, camera=camera)))

    def ruler(changes: dict[str, Any]) -> None:
        length = _Ruler.read(usual_ruler | changes, table.unit).length
        take(Reference("Ruler", "end", 2, partial(ruler_mark, "Ruler", length)))

    def rectangle(changes: dict[str, Any]) -> None:
        sheet("Rectangle", _Rectangle.read(usual_rectangle | changes, table.unit).size)

    usual_ruler, usual_rectangle = {"length": "12 in"}, {"size": ["10 cm", "15 cm"]}
    mat = Reference("Mat", "corner", 4, partial(rectangle_mark, "Mat", "mat", table.size, camera=camera))
    edge = Reference("Mat's edge", "point", 2, partial(edge_mark, "Mat's edge"))
    options = [
        *(Option(f"{name} sheet", sides(size), partial(sheet, f"{name} sheet", size)) for name, size in PAPER.items()),
        Option(
            "Ruler",
            "The two ends of anything straight",
            lambda: Form(overlays, "How long is it?", usual_ruler, _Ruler, ruler).open(),
        ),
        Option(
            "Rectangle",
            "A card or a tile of any size",
            lambda: Form(overlays, "How large is it?", usual_rectangle, _Rectangle, rectangle).open(),
        ),
        Option(edge.name, "Any two points on it, to rule on leaving the table", partial(take, edge)),
        Option(mat.name, f"All four corners: {sides(table.size)}", partial(take, mat)),
    ]
    Picker(overlays, "What else is in the photo?", options).open()
