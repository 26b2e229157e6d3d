"""Questions about where pieces stand, such as whether one is at distance 1 of another, which rules of play ask.

A rule measures the table as the file has it, and passes what it finds through `answer` or `those`. They hand it
straight back, except while `other_answers.py` rules on an order again with the answers of a sample of the table.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import ClassVar

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout, clearance, clearances
from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, stretched, to_xy
from searoom.geometry.pose import Poses
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.measuring_errors import aligned
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece, Table

type Line = tuple[complex, complex]


@dataclass(frozen=True)
class OrderSamples:
    """The samples of a table before and after one order, whose rules may ask about a piece at either time."""

    #: As the file has it, before the order.
    table: Table
    before: TableSamples
    after: TableSamples

    def poses(self, piece: Piece) -> Poses:
        """Place a piece on each sample. One that the order sets down by hand keeps its error."""
        for samples in (self.before, self.after):
            poses = samples.poses.get(piece.id)
            if poses is not None and abs(poses.at[0] - piece.pose.at) + abs(poses.turn[0] - piece.pose.turn) < TOUCH:
                return poses
        return aligned(self.before, self.table.with_pieces(piece)).poses[piece.id]

    def of(self, pieces: Iterable[Piece]) -> TableSamples:
        """Give the samples with some pieces where they stand now."""
        return replace(self.before, poses={**self.before.poses, **{piece.id: self.poses(piece) for piece in pieces}})

    def layout(self, piece: Piece, outline: Outline) -> Layout:
        """Lay out one outline where a piece stands, at its size on each sample."""
        return Layout([outline], self.poses(piece)[None], self.before.disc_growth, self.before.stretches)

    def stretch(self, outline: Outline) -> Points:
        """Give the factors on an outline's width and length, on each sample."""
        return self.before.stretches.get(outline, np.full(self.before.count, 1 + 1j))

    def placed(self, piece: Piece, outline: Outline, points: Points) -> Points:
        """Take some points of a piece's outline to the table, with a column for each sample."""
        return self.poses(piece).place(stretched(points[:, None], self.stretch(outline)))

    def length(self, length: str | float) -> Floats:
        """Give a length on each sample, from the name of a figure or from millimetres."""
        return self.before.parameters[length] if isinstance(length, str) else np.full(self.before.count, length)

    def strays(self, piece: Piece, outline: Outline) -> float:
        """Give the most by which any point of a piece's outline is, on any sample, from where the ruling has it."""
        poses, stretch = self.poses(piece), self.before.stretches.get(outline)
        radii = np.abs(poses.turn - poses.turn[0]) + (0 if stretch is None else 2 * np.abs(stretch - stretch[0]))
        growth = 0 if self.before.disc_growth is None else np.abs(self.before.disc_growth)
        return float((np.abs(poses.at - poses.at[0]) + radii * outline.radius + growth).max())


@dataclass
class Question(ABC):
    """Something that a rule asks about some pieces. A subclass is a dataclass, and its answers are flags or counts."""

    #: The kind of fact that another answer puts in doubt, if that is not simply the order's main one.
    bears_on: ClassVar[type[Fact] | None] = None

    @abstractmethod
    def answers(self, samples: OrderSamples) -> Flags | Indices | None:
        """Answer on each sample, or give None if it is plain that all would answer as the file's table does."""

    @abstractmethod
    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        """Word an answer, as the id of its subject and a predicate."""

    def gap(self, samples: OrderSamples) -> Line | None:
        """Give the gap that would have to open or close for the other answer, if one gap decides it."""
        return None

    def marks(self, samples: OrderSamples) -> Sequence[Mark]:
        """Draw what leads up to its gap."""
        return ()

    @property
    def key(self) -> Hashable:
        """A value that is equal where the same is asked of the same pieces, standing in the same places."""
        values = (getattr(self, each.name) for each in fields(self))
        terms = (term for term in values if not isinstance(term, Table))
        return type(self), *((term.id, term.pose) if isinstance(term, Piece) else term for term in terms)


@dataclass
class Within(Question):
    """Is any part of one piece within a distance of another?"""

    piece: Piece
    other: Piece
    #: The name of a figure, or millimetres.
    reach: str | float

    def outline_of(self, piece: Piece) -> Outline:
        """Give the outline that a piece is measured from."""
        return piece.outline

    def answers(self, samples: OrderSamples) -> Flags | None:
        piece, other = self.piece, self.other
        ours, theirs = self.outline_of(piece), self.outline_of(other)
        if self.is_plain(samples, lambda: clearance(ours, piece.pose, theirs, other.pose)):
            return None
        gaps = clearances(ours, samples.poses(piece), samples.layout(other, theirs), np.inf)[0]
        return np.asarray(gaps <= samples.length(self.reach) + TOUCH)

    def is_plain(self, samples: OrderSamples, measure: Callable[[], float]) -> bool:
        """Say whether a distance between the two is further from the reach than any sample's errors could make up."""
        pieces, reach = (self.piece, self.other), samples.length(self.reach)
        strays = sum(samples.strays(piece, self.outline_of(piece)) for piece in pieces) + np.ptp(reach) + 2 * TOUCH
        circles = abs(self.piece.pose.at - self.other.pose.at) - sum(piece.outline.radius for piece in pieces)
        return bool(circles - reach[0] > strays or abs(measure() - reach[0]) > strays)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        if not self.reach:
            return self.piece.id, f"{'touches' if answer else 'is clear of'} {self.other.id}"
        length = self.reach_text(table)
        return self.piece.id, f"is {f'within {length} of' if answer else f'over {length} from'} {self.other.id}"

    def gap(self, samples: OrderSamples) -> Line | None:
        return past_reach(self.line(), self.millimetres(samples.table))

    def marks(self, samples: OrderSamples) -> Sequence[Mark]:
        if (reach := self.millimetres(samples.table)) <= 0:
            return ()
        line = self.line()
        return guide_line((line[0], past_reach(line, reach)[0]), self.reach_text(samples.table))

    def line(self) -> Line:
        """Give the line that is measured, from the other piece to this one."""
        piece, other = self.piece, self.other
        apart = separation(self.outline_of(piece), piece.pose, self.outline_of(other), other.pose)
        return apart.on_second, apart.on_first

    def reach_text(self, table: Table) -> str:
        """Word the reach."""
        return table.unit.text(self.millimetres(table))

    def millimetres(self, table: Table) -> float:
        """Give the reach on the file's own table."""
        return table.parameters[self.reach] if isinstance(self.reach, str) else self.reach


@dataclass
class Overlaps(Within):
    """Does one piece overlap another? Touching is not overlapping."""

    reach: str | float = -2 * TOUCH

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.piece.id, f"{'overlaps' if answer else 'is clear of'} {self.other.id}"


def past_reach(line: Line, reach: float) -> Line:
    """Give the stretch between the end of a line and the point that is `reach` along it from its start.

    >>> past_reach((0j, 10j), 8), past_reach((0j, 10j), 11)
    ((8j, 10j), (11j, 10j))
    """
    start, end = line
    return start + (end - start) / max(abs(end - start), TOUCH) * reach, end


def guide_line(line: Line, label: str) -> list[Mark]:
    """Draw a labelled line. A dot at its start keeps that in the picture."""
    return [Mark("path", shapely.LineString(to_xy(line)), label), Mark("path", shapely.Point(to_xy(line[0])))]


class Listener:
    """Hears the questions of one ruling. As it stands, it notes only whether there were any."""

    asked = False

    def answer(self, as_measured: int, question: Callable[[], Question]) -> int:
        """Give the answer that the rule is to go by."""
        self.asked = True
        return as_measured


_LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


def heard_by[R](listener: Listener | None, work: Callable[[], R]) -> R:
    """Do some work, with the questions that it asks put to a listener, or to none."""
    with _LISTENER.set(listener):
        return work()


def answer[A: (bool, int)](as_measured: A, question: Callable[[], Question]) -> A:
    """Give the answer to go by. The question is built only if it is to be put to a sample."""
    listener = _LISTENER.get()
    return type(as_measured)(listener.answer(as_measured, question)) if listener else as_measured


def those[P: Piece](as_measured: list[P], among: Iterable[P], question: Callable[[P], Question]) -> list[P]:
    """Do as `answer` does for each of some pieces, given those for which the answer is yes, which stay in order."""
    if not (listener := _LISTENER.get()):
        return as_measured
    found = {piece.id for piece in as_measured}
    pieces = [*as_measured, *(piece for piece in among if piece.id not in found)]
    return [piece for piece in pieces if listener.answer(piece.id in found, partial(question, piece))]
