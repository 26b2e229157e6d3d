"""The tape measure, which can be laid over any mode."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import disc
from searoom.geometry.pose import Pose
from searoom.render.export.slides import listed_shots, shot_slide
from searoom.render.interaction.event_cards import card_lines
from searoom.render.interaction.mode import Mode, OnShow
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.scene import rulings, theme
from searoom.render.scene.items import Dimension, Scene
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.table import Piece, Table

_POINT = disc(0.0)


class TapeEnd(NamedTuple):
    """One end of the tape, on a piece or else at a bare point."""

    piece: Piece | None
    point: complex


class Tape(Mode):
    name = "Measure"

    def __init__(self, under: Mode, put_away: Action) -> None:
        super().__init__(under.context)
        self.under, self._put_away = under, put_away
        self.ends: list[TapeEnd] = []
        #: Whether the second end has been put down, and no longer follows the pointer.
        self.fixed = False
        self.found: Measurement | None = None
        self.shot: Shot | None = None
        self._drawn: Scene = []

    @property
    def table(self) -> Table:
        return self.under.table

    @property
    def foreseen(self) -> Table:
        return self.under.foreseen

    def refresh(self) -> None:
        self.under.refresh()
        self._lay([])

    def click(self, point: complex) -> None:
        starting = self.fixed or not self.ends
        self._lay([self._end(point)] if starting else [self.ends[0], self._end(point)])
        self.fixed = not starting

    def hover(self, point: complex) -> None:
        super().hover(point)
        if self.ends and not self.fixed:
            end = self._end(point)
            if not (end.piece and end.piece is self.ends[-1].piece):
                self._lay([self.ends[0], end])

    def scene(self, under: Scene) -> Scene:
        return self.under.scene_to_measure(under) + self._drawn

    def on_show(self) -> OnShow:
        if self.found:
            return OnShow(self.found, shot_slide(self.found, self.shot))
        return self.under.on_show()._replace(over=self._drawn)

    def hint(self) -> str:
        click = self.overlays.click
        if self.ends and not self.fixed:
            return f"{click} a second piece, or any spot."
        begin = f"{click} a piece, the end of its plotted move or any spot, to measure from there."
        return self.overlays.with_keys(begin, "M or Esc puts the tape away.")

    def fill_panel(self, panel: Panel) -> None:
        panel.title("Measure")
        if not self.found:
            panel.text(self.reading.text if len(self.ends) == 2 else self.hint())
            return
        panel.text(self.found.text)
        for note in self.found.notes:
            panel.detail(note, theme.WARNING)
        shots = listed_shots(self.found)
        if self.found.shots:
            panel.heading(f"Shots from {self.found.a}")
        for shot in shots:
            lines = card_lines(shot.ruling, self.table, in_full=shot is self.shot)
            panel.card(lines, partial(self._show, shot), shot is self.shot, theme.ACCENT if shot.allowed else None)
        if hidden := len(self.found.shots) - len(shots):
            panel.detail(f"Out of arc: {hidden}.")

    def actions(self) -> Sequence[Offer]:
        other_way = partial(self._lay, self.ends[::-1]) if self.found else None
        return [Offer("Measure the other way", other_way), Offer("Done", self._put_away, hint="M or Esc")]

    def _end(self, point: complex) -> TapeEnd:
        pieces = [*self.table.pieces.values(), *self.foreseen.pieces.values()]
        return TapeEnd(self.viewpoint.piece_at(pieces, point), point)

    def _lay(self, ends: list[TapeEnd]) -> None:
        self.ends, self.found = ends, None
        pieces = [end.piece for end in ends if end.piece]
        if len({piece.id for piece in pieces}) == 2:
            self.found = self.context.game.measure(self.table.with_pieces(*pieces), pieces[0].id, pieces[1].id)
        self._show(None)

    def _show(self, shot: Shot | None) -> None:
        self.shot = shot
        if self.found:
            self._drawn = rulings.measurement(self.found, shot)
        else:
            self._drawn = [self.reading] if len(self.ends) == 2 else []

    @property
    def reading(self) -> Dimension:
        a, b = ((end.piece.outline, end.piece.pose) if end.piece else (_POINT, Pose(end.point)) for end in self.ends)
        gap = separation(*a, *b)
        return Dimension(gap.on_first, gap.on_second, self.table.unit.text(max(gap.gap, 0)))
