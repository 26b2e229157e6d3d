"""Placing a piece by tape measure: click the two ends of each measurement, and type its reading."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import shapely

from searoom.geometry.fitting.least_squares import landmarks
from searoom.render.interaction.context import Context
from searoom.render.interaction.forms import Form
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import rulings, theme
from searoom.render.scene.items import Dimension, Scene
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.table import Piece
from searoom.rulesets.schema.fields import Span
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.measuring.tape import TAPE_KEYS

#: Pixels: how near to a corner a click must be to mean that corner.
CORNER_REACH = 8
#: With this many measurements a piece's heading is found as well. With fewer it keeps the one that it has.
ENOUGH_FOR_HEADING = 3


class _Reading(Spec):
    reading: Span


class MeasuredEnd(NamedTuple):
    """One end of a measurement."""

    #: A piece's id, or an edge of the table.
    thing: str
    #: A point of that piece, such as "front left". It is empty for whichever is nearest.
    part: str
    at: complex

    def __str__(self) -> str:
        return f"{self.thing} {self.part}".strip()


class Measured(NamedTuple):
    start: MeasuredEnd
    end: MeasuredEnd
    #: As it was typed, and in millimetres.
    reading: Any
    length: float


class Taping:
    """The measurements so far for one piece."""

    def __init__(self, context: Context, piece: Piece, done: Callable[[], object]) -> None:
        self.context, self.piece, self._done = context, piece, done
        self.table = context.document.scenario.start
        self.measured: list[Measured] = []
        self._start: MeasuredEnd | None = None

    def hint(self) -> str:
        click = self.context.overlays.click
        if self._start:
            return f"{click} what you measured to: a corner, another piece, or the table near an edge."
        return f"{click} the corner of {self.piece.id} that you measured from, or its base for its nearest point."

    def click(self, point: complex) -> None:
        if not self._start:
            self._start = self._end_on([self.piece], point)
            return
        others = [other for other in self.table.pieces.values() if other.id != self.piece.id]
        start, end, self._start = self._start, self._end_on(others, point) or self._edge(point), None
        overlays, title = self.context.overlays, f"From {start} to {end}, in {self.table.unit.in_full}"
        Form(overlays, title, {}, _Reading, partial(self._add, start, end), "Add", first=["reading"]).open()

    def scene(self) -> Scene:
        spots = [self._start.at] if self._start else []
        corners = [end.at for piece in self.table.pieces.values() for end in _corners(piece)]
        marks = [Mark("path", _points(corners)), Mark("contact", _points(spots))]
        lines = [Dimension(each.start.at, each.end.at, self.table.unit.text(each.length)) for each in self.measured]
        return [*rulings.marked(marks, theme.ACCENT), *lines]

    def fill_panel(self, panel: Panel) -> None:
        panel.title(f"Place {self.piece.id} by tape")
        panel.text(self.hint())
        advice = "Two measurements fix where it is, and a third finds its heading. Where it stands now breaks any tie."
        panel.detail(advice)
        for each in self.measured:
            lines = [Line(self.table.unit.text(each.length)), detail(f"{each.start} to {each.end}")]
            panel.card(lines, close=Offer("\N{MULTIPLICATION SIGN}", partial(self.measured.remove, each)))

    def actions(self) -> Sequence[Offer]:
        return [Offer("Cancel", self._done), Offer("Place it", self._place if self.measured else None, True)]

    def _end_on(self, pieces: Sequence[Piece], point: complex) -> MeasuredEnd | None:
        viewpoint = self.context.viewpoint
        corners = (end for piece in pieces for end in _corners(piece))
        near = [end for end in corners if abs(end.at - point) <= viewpoint.reach(CORNER_REACH)]
        if near:
            return min(near, key=lambda end: abs(end.at - point))
        piece = viewpoint.piece_at(pieces, point)
        return MeasuredEnd(piece.id, "", point) if piece else None

    def _edge(self, point: complex) -> MeasuredEnd:
        size, x, y = self.table.size, point.real, point.imag
        feet = {"left": 1j * y, "right": size.real + 1j * y, "bottom": x + 0j, "top": x + 1j * size.imag}
        name = min(feet, key=lambda edge: abs(feet[edge] - point))
        return MeasuredEnd(f"{name} edge", "", feet[name])

    def _add(self, start: MeasuredEnd, end: MeasuredEnd, typed: dict[str, Any]) -> None:
        self.measured.append(Measured(start, end, typed.get("reading"), _Reading.read(typed, self.table.unit).reading))

    def _place(self) -> None:
        document, piece = self.context.document, self.piece
        tape = [
            {**({"from": each.start.part} if each.start.part else {}), "to": str(each.end), "distance": each.reading}
            for each in self.measured
        ]
        heading = None if len(tape) >= ENOUGH_FOR_HEADING and piece.outline.ring else piece.pose.heading
        changes = {**document.unpinned(piece), **dict.fromkeys(TAPE_KEYS), "at": None, "heading": heading, "tape": tape}
        document.change(document.entry_of(piece), changes | {"near": self.table.unit.export(piece.pose.at)})
        self._done()


def _points(points: Sequence[complex]) -> shapely.MultiPoint:
    return shapely.MultiPoint([(point.real, point.imag) for point in points])


def _corners(piece: Piece) -> Iterator[MeasuredEnd]:
    for name, point in landmarks(piece.outline).items() if piece.in_play else ():
        if name != "centre":
            yield MeasuredEnd(piece.id, name, complex(piece.pose.place(point)))
