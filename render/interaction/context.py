"""What the modes of one open scenario share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.view import LARGE, SMALL, Line, detail
from searoom.render.interaction.viewpoint import Viewpoint, around_pieces
from searoom.render.scene import readouts, rulings, theme
from searoom.render.scene.items import Raster, Scene
from searoom.render.scene.pieces import whole
from searoom.rulesets.core import names
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.rulesets.game import Game
from searoom.scenarios.document import Document


class Context:
    """What the modes share: the open document, the selection and the viewpoint."""

    def __init__(self, overlays: Overlays, document: Document, mode: str) -> None:
        self.overlays, self.document = overlays, document
        scenario = document.scenario
        self.viewpoint = Viewpoint(
            around_pieces(scenario.start, scenario.table) if scenario.orders else whole(scenario.start)
        )
        #: The name of the mode on show. Set it to change mode.
        self.mode = mode
        #: Ids of pieces.
        self.selected: str | None = None
        self.hovered: str | None = None
        self.with_arcs: set[str] = set()
        #: A picture of the real table, to lay under the pieces.
        self.photo: Raster | None = None
        #: It counts the times that the panel has started on a new subject.
        self.subject = 0
        #: The types whose cards the user has been asked for.
        self.cards_asked: set[str] = set()
        #: The piece whose secrets are on show, until it changes or the panel moves on.
        self._looking_at: Piece | None = None
        self._links: tuple[object, Scene] = None, []
        self._arcs: dict[str, tuple[Piece, Scene]] = {}

    @property
    def game(self) -> Game[Any]:
        return self.document.scenario.game

    @property
    def look(self) -> dict[str, Any]:
        """The arguments with which any scene shows the selection and the photo."""
        return {"selected": {self.selected} - {None}, "hovered": {self.hovered} - {None}, "photo": self.photo}

    def new_subject(self) -> None:
        """Ask for the panel to be shown from its top."""
        self.subject += 1
        self._looking_at = None

    def toggle_arcs(self, piece: str) -> None:
        self.with_arcs ^= {piece}

    def arcs(self, table: Table) -> Scene:
        pieces = [piece for piece in table.pieces.values() if piece.id in self.with_arcs and piece.in_play]
        self._arcs = {piece.id: self._arcs_of(table, piece) for piece in pieces}
        return [item for _, scene in self._arcs.values() for item in scene]

    def links(self, table: Table, foreseen: Table) -> Scene:
        """Draw which pieces are engaged, and which belong to one unit. A plotted squadron's go to its ghost."""
        piece = table.pieces.get(self.selected or "")
        shown = foreseen if piece and piece.group == "squadrons" else table
        if self._links[0] is not shown.pieces:
            self._links = shown.pieces, readouts.links(shown, self.game.links(shown))
        return self._links[1]

    def describe(self, panel: Panel, table: Table, piece: Piece, let_go: Action, buttons: Sequence[Offer] = ()) -> None:
        """Add a piece's name, card and dials to a panel."""
        self.name(panel, table, piece, let_go)
        self.show_card(panel, table, piece)
        panel.buttons([*buttons, *self.arcs_button(piece)])

    def name(self, panel: Panel, table: Table, piece: Piece, let_go: Action) -> None:
        """Add a piece's name and type, with any warnings about it."""
        kind = ", ".join(filter(None, [piece.type, piece.side, "destroyed" if piece.destroyed else ""]))
        lines = [Line(piece.id, size=LARGE, bold=True), detail(kind)]
        close = Offer("\N{MULTIPLICATION SIGN}", let_go, hint="Let go (Esc)")
        panel.card(lines, stripe=theme.side_colour(table, piece.side), close=close)
        if piece.group != "obstacles" and not _opposed(table, piece):
            advice = "It has no enemy, so it has nothing to shoot or ram. In Set up, put a ship on another side."
            panel.card([Line(advice, size=SMALL)], stripe=theme.WARNING)
        if piece.objection:
            panel.card([Line(" ".join(piece.objection), size=SMALL)], stripe=theme.WARNING)

    def show_card(self, panel: Panel, table: Table, piece: Piece) -> None:
        """Add what a player would read off a piece's card and dials."""
        panel.gap()
        looking = not table.keeps_secrets or (self._looking_at is piece and table.may_look(piece.side))
        panel.pairs(piece.status() | (piece.secrets() if looking else {}))
        if table.keeps_secrets and piece.secrets() and table.may_look(piece.side):
            look = partial(setattr, self, "_looking_at", None if looking else piece)
            what = names.listed(piece.secrets()).lower()
            panel.buttons([Offer(f"Look at its {what}", look, looking, "Have your opponent look away")])

    def arcs_button(self, piece: Piece) -> list[Offer]:
        arcs = Offer("Arcs", partial(self.toggle_arcs, piece.id), piece.id in self.with_arcs, "Arcs and ranges (A)")
        return [arcs] if piece.group != "obstacles" and not piece.aside else []

    def _arcs_of(self, table: Table, piece: Piece) -> tuple[Piece, Scene]:
        kept = self._arcs.get(piece.id)
        if kept and kept[0] is piece:
            return kept
        return piece, rulings.arcs(table, piece, self.game.arcs(table, piece.id))


def _opposed(table: Table, piece: Piece) -> bool:
    return any(other.group != "obstacles" and enemies(piece, other) for other in table.pieces.values())
