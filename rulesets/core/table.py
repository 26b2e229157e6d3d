"""Tables and pieces: frozen values. Each game subclasses both.

Change one with `dataclasses.replace`, whose fields mypy checks. A table's geometry is cached with its `pieces`, so the
copy keeps it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple, Self

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.fitting.base_top import BaseTop
from searoom.geometry.outline import Outline
from searoom.geometry.plane import Bounds
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core import names
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.piece_map import PieceMap
from searoom.rulesets.core.readouts import Livery, Readout, Wind
from searoom.rulesets.core.units import Length, Unit

TableEdge = Literal["left", "right", "bottom", "top"]
#: An edge whose place is unknown is taken to be this many millimetres further out, where no move reaches it.
OUT_OF_REACH = 20_000


class SharedError(NamedTuple):
    """What one standard deviation of an error that all pieces share, such as a photo's scale, does to one of them."""

    #: In millimetres.
    shift: complex
    #: In degrees clockwise.
    turn: float
    #: What a player would measure again to be rid of it.
    source: str = "the photo's scale and tilt"


@dataclass(frozen=True)
class Tolerance:
    """How well the real table is known, as standard deviations."""

    #: In millimetres.
    position: float = 1.0
    #: In degrees.
    heading: float = 0.5
    #: A factor on the uncertainty of every dimension of the game's components.
    components: float = 1.0
    #: The part of the above that comes from errors common to the table. The same index is the same error in each piece.
    shared: tuple[SharedError, ...] = ()

    @property
    def own(self) -> Tolerance:
        """The part that is independent of every other piece."""
        position = self.position**2 - sum(abs(error.shift) ** 2 for error in self.shared) / 2
        heading = self.heading**2 - sum(error.turn**2 for error in self.shared)
        return Tolerance(math.sqrt(max(position, 0)), math.sqrt(max(heading, 0)), self.components)


class Objection(NamedTuple):
    """A likely slip in a file, which does not stop its table from being shown."""

    message: str
    fix: str


@dataclass(frozen=True, kw_only=True)
class Piece:
    """Anything that stands on the table."""

    #: The list that holds such pieces in a scenario and in a result: "ships", "squadrons" or "obstacles".
    group: ClassVar[str]

    id: str
    type: str
    side: str = ""
    pose: Pose
    #: All that it covers.
    outline: Outline
    damage: int = 0
    destroyed: bool = False
    #: Waiting off the table, so that its pose means nothing.
    aside: bool = False
    activated: bool = False
    #: How well this piece's pose is known, where that differs from the table's tolerance.
    tolerance: Tolerance | None = None
    #: Why the file's entry for it is refused, and what to do. Only the viewer opens such a file.
    objection: Objection | None = field(default=None, compare=False)

    @property
    def in_play(self) -> bool:
        return not (self.destroyed or self.aside)

    @property
    def solid(self) -> bool:
        """Whether it is an error for another solid piece to start on top of it."""
        return True

    def may_overlap(self, other: Piece) -> bool:
        """Say whether it may stand on another solid piece, as an airship does on an island."""
        return False

    @property
    def silhouette(self) -> str:
        """The kind of picture to draw on it, such as "wedge", "sail" or "asteroid"."""
        return self.type

    @property
    def livery(self) -> Livery | None:
        """The colour of its faction, if it has one."""
        return None

    @cached_property
    def readout(self) -> Readout:
        """What to show of its state on the table."""
        return Readout()

    @property
    def base_top(self) -> BaseTop:
        """What a photo shows of it. Unless a game knows better, it is taken to be as flat as cardboard."""
        return BaseTop(outline=self.outline, rim=self.outline, height=2.0, height_error=1.0, size_error=0.02 + 0.02j)

    def size_keys(self, width: Length | None, length: Length) -> dict[str, Any]:
        """Give the keys that state a size measured in a photo, if its `base_top` has only a guess at the size."""
        return {}

    def speed_choices(self) -> dict[int | str, bool]:
        """Give each value that its `speed` key may have, and whether that is its speed now. No photo shows it."""
        return {}

    def markings(self) -> list[tuple[complex, complex]]:
        """List the lines printed on its base, in its own frame."""
        return []

    def status(self) -> dict[str, str]:
        """Give what either player would read off its card and dials, by label."""
        return {}

    def secrets(self) -> dict[str, str]:
        """Give the rows of `status` that read otherwise to its owner, who may look at what lies face down."""
        return {}

    def state(self) -> dict[str, Any]:
        """Give its entry in a result, before `Unit.export`."""
        pose = {"at": self.pose.at, "heading": round(self.pose.heading % 360, 10) % 360}
        return {"type": self.type, "side": self.side, **pose, "damage": self.damage, "destroyed": self.destroyed}


class PieceSet[P: Piece]:
    """Some pieces, and their outlines laid out for geometry in the same order."""

    def __init__(self, pieces: Sequence[P], outlines: Sequence[Outline] | None = None) -> None:
        self.pieces = tuple(pieces)
        self.index = frozendict({piece.id: i for i, piece in enumerate(pieces)})
        self.layout = Layout(outlines or [p.outline for p in pieces], Poses.of([p.pose for p in pieces]))


@dataclass(frozen=True, eq=False)
class GivenOrder:
    """An order, the table that it was given on, and what its ruling found."""

    table: Table
    order: object
    facts: tuple[Fact, ...]
    refused: bool = field(default=False, kw_only=True)
    #: Whether its rules may have asked any `Question`.
    asks: bool = field(default=True, kw_only=True)

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        # A table that is pickled leaves its history behind, which could be too deep to follow.
        return type(None), ()


@dataclass(frozen=True, kw_only=True)
class Table:
    """The whole state of a game between two orders."""

    #: What the game is played on, which decides how the table is drawn.
    surface: ClassVar[Literal["sea", "space"]] = "sea"

    unit: Unit
    #: Width + i height. The origin is the bottom-left corner.
    size: complex
    #: The edges that may be anywhere, as when the pieces were placed from a photo that does not show them.
    unknown_edges: frozenset[TableEdge] = frozenset()
    #: By id, in the file's order. A destroyed piece stays, marked as such.
    pieces: PieceMap[Piece]
    parameters: Parameters
    tolerance: Tolerance
    #: Whether rounds and turns are enforced.
    whole_game: bool = False
    #: Whether it exists only in Searoom, so that there is no real table for it to differ from.
    exact: bool = False
    #: How it came about, as errors of measurement carry over from order to order. It is None at the start.
    last_order: GivenOrder | None = field(default=None, compare=False, repr=False)
    edition: str = ""
    seed: int = 0
    #: How many times chance has been drawn on.
    draws: int = 0
    #: What a player should know about how the file was read.
    notes: tuple[str, ...] = field(default=(), compare=False)
    #: Like a piece's objection, for a slip that belongs to no one piece.
    objection: Objection | None = field(default=None, compare=False)
    #: The scenario's own file and those that it names, which nothing may be saved over.
    files: tuple[Path, ...] = field(default=(), compare=False)

    def get[P: Piece](self, name: str, kind: type[P]) -> P:
        """Find the piece of this kind that a user named."""
        piece = self.pieces[names.exactly(name, self.pieces, "piece")]
        if not isinstance(piece, kind):
            wanted, found = kind.group.removesuffix("s"), piece.group
            raise ScenarioError(f"{piece.id} is not {names.with_article(wanted)}: it is one of the {found}.")
        return piece

    @property
    def bounds(self) -> Bounds:
        """The edges over which a piece leaves the table."""
        if not (unknown := self.unknown_edges):
            return Bounds(0j, self.size)
        low, high = complex("left" in unknown, "bottom" in unknown), complex("right" in unknown, "top" in unknown)
        return Bounds(-OUT_OF_REACH * low, self.size + OUT_OF_REACH * high)

    def is_unknown_edge(self, point: complex) -> bool:
        """Tell whether a point of `bounds` is on an edge that may be anywhere, so that nothing is measured to it."""
        beyond = max(-point.real, -point.imag, point.real - self.size.real, point.imag - self.size.imag)
        return beyond > OUT_OF_REACH / 2

    def all[P: Piece](self, kind: type[P]) -> list[P]:
        """List the pieces of a kind that are in play."""
        return [piece for piece in self.pieces.values() if isinstance(piece, kind) and piece.in_play]

    def piece_set[P: Piece](self, kind: type[P]) -> PieceSet[P]:
        """Give the pieces of a kind that are in play, ready for geometry."""
        return self.pieces.derived(_in_play, kind)

    @property
    def solids(self) -> PieceSet[Piece]:
        """The solid pieces in play, ready for geometry."""
        return self.pieces.derived(_solid_and_in_play, Piece)

    def with_pieces(self, *pieces: Piece) -> Self:
        """Copy the table with these pieces in place of those that have their ids."""
        return with_fields(self, pieces=self.pieces.changed({piece.id: piece for piece in pieces})) if pieces else self

    def without_cache(self) -> Self:
        """Copy the table without what has been worked out from it, so that it is cheap to keep."""
        return with_fields(self, pieces=self.pieces.without_cache())

    def chance(self) -> tuple[Self, Random]:
        """Give a source of dice and cards, and the table that will not give the same one again."""
        return with_fields(self, draws=self.draws + 1), Random(f"{self.seed}/{self.draws}")

    def tolerance_of(self, piece: Piece) -> Tolerance:
        return piece.tolerance or self.tolerance

    def has_finished(self, piece: Piece) -> bool:
        """Say whether a piece's activation in this round is over."""
        return piece.activated

    @property
    def wind_readout(self) -> Wind | None:
        """The wind, in a game that has one."""
        return None

    @property
    def keeps_secrets(self) -> bool:
        """Whether two players are in the middle of a game, so that neither may see the other's `Piece.secrets`."""
        return False

    def may_look(self, side: str) -> bool:
        """Say whether the player who is to act now may look at a side's secrets."""
        return True

    def status(self) -> dict[str, str]:
        """Give the state of the game as a whole, such as the round, by label."""
        return {}

    def state(self) -> dict[str, Any]:
        """Give what a result says of the table, before `Unit.export`."""
        groups: dict[str, Any] = {"ships": {}}
        for piece in self.pieces.values():
            groups.setdefault(piece.group, {})[piece.id] = piece.state()
        return groups


def _in_play[P: Piece](pieces: list[P]) -> PieceSet[P]:
    return PieceSet([piece for piece in pieces if piece.in_play])


def _solid_and_in_play(pieces: list[Piece]) -> PieceSet[Piece]:
    return _in_play([piece for piece in pieces if piece.solid])


def by_id(pieces: list[Piece]) -> PieceMap[Piece]:
    """Index pieces for a table. Ids must differ by more than case, and sides that differ only so are one."""
    ids: set[str] = set()
    sides: dict[str, str] = {}
    for piece in pieces:
        if names.folded(piece.id) in ids:
            raise ScenarioError(f"two pieces have the id {piece.id!r}.", "Give each its own.")
        ids.add(names.folded(piece.id))
    spelt = [(piece, sides.setdefault(names.folded(piece.side), piece.side)) for piece in pieces]
    return PieceMap.of({p.id: p if p.side == side else replace(p, side=side) for p, side in spelt})


def keep_apart(a: Piece, b: Piece) -> bool:
    """Tell whether it is an error for two pieces to overlap."""
    return a.solid and b.solid and not (a.may_overlap(b) or b.may_overlap(a))


def enemies(a: Piece, b: Piece) -> bool:
    """Tell whether two pieces are enemies. One with no side is everyone's enemy."""
    return a.id != b.id and (a.side != b.side or not a.side)
