"""The parts of Plan's panel that are about the game as a whole: who is due, and all the ships."""

from collections.abc import Callable, Iterable
from functools import partial

from searoom.render.interaction.advice import Advice
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import theme
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.turn_prompts import TurnPrompt


def listed_pieces(table: Table) -> list[Piece]:
    """List the ships, with anything else that is set aside, since that cannot be clicked on the table."""
    return [p for p in table.pieces.values() if (p.group == "ships" or p.aside) and not p.destroyed]


def show_turn(panel: Panel, table: Table, prompt: TurnPrompt) -> None:
    panel.text(prompt.title, theme.side_colour(table, prompt.side) if prompt.side else theme.TEXT, bold=True)


def show_due(panel: Panel, pieces: Iterable[Piece], chosen: Piece | None, go_to: Callable[[Piece], None]) -> None:
    panel.buttons(Offer(piece.id, partial(go_to, piece), piece is chosen, piece.type) for piece in pieces)


def show_ships(panel: Panel, table: Table, advice: Advice, go_to: Callable[[Piece], None]) -> None:
    panel.heading("Ships")
    in_play = [ship for ship in listed_pieces(table) if ship.in_play]
    sides = {ship.side: [other.id for other in in_play if other.side == ship.side] for ship in in_play}
    if sides:
        panel.buttons([advice.threat_button(side or "no side", ids) for side, ids in sides.items()], "Threats")
    for ship in listed_pieces(table):
        states = [state for state, holds in (("activated", ship.activated), ("set aside", ship.aside)) if holds]
        lines = [Line(ship.id), detail(", ".join([ship.type, *states]))]
        panel.card(lines, partial(go_to, ship), stripe=theme.side_colour(table, ship.side))
