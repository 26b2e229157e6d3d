"""The forms of Set up: a piece's keys, the table's, and those that begin a whole game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from searoom.render.interaction import adding
from searoom.render.interaction.context import Context
from searoom.render.interaction.forms import Form
from searoom.rulesets.core.table import Piece
from searoom.rulesets.schema.setup import GROUPS

_NOT_SETTINGS = ("format", "game", "orders", "photo", "components", "types", *GROUPS)


def edit_piece(context: Context, piece: Piece) -> None:
    document = context.document
    entry, state = document.entry_of(piece), piece.state()
    Form(
        context.overlays,
        piece.id,
        document.values(entry),
        type(getattr(context.document.as_written()[0], entry.group)[entry.position]),
        partial(document.change, entry),
        info=context.game.info,
        present={key: state[key] for key in ("speed", "heading") if key in state},
    ).open()


def edit_table(context: Context) -> None:
    _open_table_form(context, "Table settings", partial(context.document.change, None))


def begin_game(context: Context, then: Callable[[], object]) -> None:
    """Ask what a game with rounds and turns needs to know, and make the table one."""

    def apply(changes: dict[str, Any]) -> None:
        context.document.change(None, {"play": "game", **changes})
        then()

    _open_table_form(context, "Play a whole game", apply, "Start the game", context.game.info.opening_keys)


def _open_table_form(
    context: Context,
    title: str,
    apply: Callable[[dict[str, Any]], None],
    verb: str = "Apply",
    first: Sequence[str] = (),
) -> None:
    table = context.document.scenario.start
    Form(
        context.overlays,
        title,
        context.document.values(None),
        type(context.document.as_written()[0]),
        apply,
        verb,
        info=context.game.info,
        without=_NOT_SETTINGS,
        first=first,
        present={"table": table.unit.export(table.size)},
        choices={"first": adding.sides(context)},
    ).open()
