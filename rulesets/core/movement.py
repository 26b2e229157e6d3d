"""How a game says what moves a piece has, and how they end. Previews, odds, plans and dragging use only this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, Final, NamedTuple

import numpy as np
import shapely

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Mark, NearMiss
from searoom.rulesets.core.facts import Collision, Fact, LeftTable
from searoom.rulesets.core.results import OrderData, Outcome, Preview, PreviewedMove
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.volleys import Volleys

#: The state of a piece as the table has it. The states after a move are the game's own numbers, such as speeds.
NOW = -1


class Spacing(Enum):
    """How closely to space the candidates, where moves are continuous."""

    #: For a list of legal orders.
    COARSE = auto()
    #: For a preview or a plan.
    USUAL = auto()
    #: For following a pointer.
    FINE = auto()


class MoveOptions(NamedTuple):
    """Which of a piece's moves are wanted."""

    #: One of `GameInfo.move_commands`.
    command: str | None = None
    state: int = NOW
    spacing: Spacing = Spacing.USUAL
    #: An order that is being plotted. Only moves that keep its choices, such as its speed, are wanted.
    like: OrderData | None = None


class Choice(NamedTuple):
    """A button that changes the order being plotted. Those with the same `row` go side by side."""

    row: str
    label: str
    #: The order that it gives or, where that is slow to find, a function to call if the button is pressed.
    gives: OrderData | Callable[[], OrderData]
    chosen: bool

    @property
    def order(self) -> OrderData:
        return self.gives() if callable(self.gives) else self.gives


class Handle(NamedTuple):
    """A spot on the table that a player can click to change the order being plotted."""

    at: complex
    label: str
    order: OrderData
    chosen: bool
    #: Those that set the same thing, such as one joint, have the same row, and are listed in their order along it.
    row: int = 0


class Exchange(NamedTuple):
    """The shooting that N moves lead to."""

    #: Expected damage.
    given: Floats
    taken: Floats
    #: Shape (ships, N): whether two arcs bear on each ship.
    double_arcs: Flags | Floats
    #: How many enemy ships may react.
    reactions: Indices
    #: How many enemy ships ram the ship in reply.
    rammed: Floats | float = 0.0

    @classmethod
    def none(cls, ships: int, *shape: int) -> Exchange:
        """Give the exchange in which nobody shoots."""
        return cls(np.zeros(shape), np.zeros(shape), np.zeros((ships, *shape), bool), np.zeros(shape, np.intp))

    def only(self, moves: Indices) -> Exchange:
        """Pick some of the moves, before any reply."""
        return Exchange(self.given[moves], self.taken[moves], self.double_arcs[:, moves], self.reactions[moves])


@dataclass(frozen=True)
class Foresight:
    """What the planner may ask of a piece's moves, and how long that takes."""

    #: The goals, beyond those of every game, that mean something here: "damage", "double-arc", "no-reaction".
    goals: frozenset[str] = frozenset()
    #: About how many moves can be resolved, and how many exchanges of fire worked out, in a second.
    moves_per_second: int = 100_000
    exchanges_per_second: int = 10_000_000
    #: What the candidates for the first move leave out, and those for later moves. Each is a sentence, or empty.
    first_gaps: str = ""
    later_gaps: str = ""


class Movement[T: Table = Table, P: Piece = Piece](ABC):
    """The moves of one piece on one table."""

    #: Whether shots are taken during a move, and not only before or after it.
    fires_on_the_move: ClassVar[bool] = False

    #: Whether moves are continuous, so that the candidates are only a spread of them.
    continuous: ClassVar[bool] = False

    #: The keys of an order that do not tell two moves apart, if they end in one place.
    incidental_keys: tuple[str, ...] = ()

    def __init__(self, table: T, piece: P) -> None:
        self.table: Final = table
        self.piece: Final = piece

    @abstractmethod
    def candidates(self, options: MoveOptions) -> MoveSet:
        """List legal moves: all of them, or a spread of them where moves are continuous."""

    @property
    @abstractmethod
    def stride(self) -> float:
        """The furthest that any part of the piece gets, in one move, from where its centre starts."""

    @property
    def foresight(self) -> Foresight:
        """What the planner may ask."""
        return Foresight()

    @cached_property
    def ships(self) -> Sequence[Piece]:
        """The ships in play, this one included. Results refer to a ship by its index here."""
        return [piece for piece in self.table.pieces.values() if piece.group == "ships" and piece.in_play]

    def preview(self, options: MoveOptions, shots: bool = False) -> Preview:
        """Make each candidate move from where the piece stands."""
        moves = self.candidates(options)
        results = moves.resolve(self.piece.pose.array)
        table = replace(self.table, notes=(*self.table.notes, *moves.notes)) if moves.notes else self.table
        return Preview(table, self.piece, results.ends.ravel(), lambda: results.courses(shots))

    def preview_extra(self, options: MoveOptions, shots: bool = False) -> Preview:
        """Make each candidate move, followed by each extra move that a card then gives."""
        raise ScenarioError(f"no card gives {self.piece.id} an extra move.", "Leave out extra.")

    def reachable(self, options: MoveOptions) -> Poses:
        """Give every pose on the table at which the piece can end its activation."""
        results = self.candidates(options).resolve(self.piece.pose.array)
        return results.ends[~results.off_table]

    def firing_poses(self, options: MoveOptions) -> Sequence[Poses]:
        """Give the poses that each shot of a threat map may come from: one as it ends, and any that a card adds."""
        return [self.reachable(options)]

    def held_command(self) -> str | None:
        """Give the command that the piece is seen to be able to pay for, as with a token."""
        return None

    def fan(self, order: OrderData) -> Preview:
        """Preview the moves that keep an order's choices."""
        return self.preview(MoveOptions(self.command(order), like=order))

    def command(self, order: OrderData) -> str | None:
        """Give the command that an order's move is made with."""
        return None

    def start(self) -> OrderData:
        """Give the order to show first, which goes straight ahead."""
        return self.candidates(MoveOptions()).nearest(1j * self.stride)

    def toward(self, order: OrderData, point: complex) -> OrderData:
        """Give the order, with the same choices, whose move ends nearest to a point that the player drags to."""
        moves = self.candidates(MoveOptions(self.command(order), spacing=Spacing.FINE, like=order))
        return moves.nearest(self.piece.pose.local(point))

    def choices(self, order: OrderData) -> Sequence[Choice]:
        """List the buttons that change an order."""
        return ()

    def regions(self) -> Sequence[Mark]:
        """Draw the parts of the table where a piece that is set down by hand may go."""
        return ()

    def volleys(self, order: OrderData) -> Volleys | None:
        """List the shots that may be taken during a legal order's move, if the piece `fires_on_the_move`."""
        return None

    def without_shots(self, order: OrderData) -> OrderData:
        """Give the order that makes the same move, and takes none of its volleys."""
        return order

    def guides(self, order: OrderData) -> Sequence[Mark]:
        """Draw what helps to place a piece while an order is plotted, such as how far it may go."""
        return ()

    def place_in(self, order: OrderData) -> Pose | None:
        """Give the place that an order states for a piece that is set down by hand, legal or not."""
        return None

    def with_displaced(self, order: OrderData, other: Piece, point: complex) -> OrderData | None:
        """Make an order set a piece that it displaces down near a point. None means that no player has that choice."""
        return None

    def handles(self, order: OrderData) -> Sequence[Handle]:
        """List the spots on the table that change an order."""
        return ()


class MoveSet(ABC):
    """C moves of one piece, each in the piece's own frame, so that they can be tried from any start."""

    #: What a player should know about these moves.
    notes: tuple[str, ...] = ()
    movement: Movement

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def order(self, index: int) -> OrderData:
        """Give the order for one move."""

    @abstractmethod
    def misses(self, point: complex) -> Floats:
        """Measure how far each move ends from a point in the piece's frame, if nothing is in its way."""

    @abstractmethod
    def resolve(self, starts: Poses, samples: TableSamples | None = None) -> MoveResults:
        """Make each move from each of S starts. With `samples`, start n is on sample n of the table."""

    @property
    def states(self) -> Indices:
        """The piece's state after each move."""
        return np.zeros(len(self), np.intp)

    def orders(self) -> list[OrderData]:
        """Give the order for every move."""
        return [self.order(index) for index in range(len(self))]

    def planned_orders(self) -> list[OrderData]:
        """Give every order with the shots and rams that a plan counts on."""
        return self.orders()

    def nearest(self, point: complex) -> OrderData:
        """Give the order whose move ends nearest to a point in the piece's frame."""
        return self.order(int(self.misses(point).argmin()))


class MoveResults(ABC):
    """How C moves from S starts end. Arrays have shape (C, S), and are worked out when they are first asked for."""

    def __init__(self, moves: MoveSet, ends: Poses, off_table: Flags) -> None:
        self.movement, self.moves, self.ends, self.off_table = moves.movement, moves, ends, off_table

    @property
    @abstractmethod
    def struck(self) -> Indices:
        """The index in `Movement.ships` of the ship that each move runs into, or -1."""

    @abstractmethod
    def path(self) -> shapely.Geometry:
        """Draw the maneuver tool or the swept area of the first move."""

    @property
    def rams(self) -> Flags:
        """Whether each move counts as ramming the ship that it runs into."""
        return self.struck >= 0

    @property
    def meets_hazard(self) -> Flags:
        """Whether each move meets an obstacle that does harm."""
        return np.zeros_like(self.off_table)

    @property
    def destroys(self) -> Flags:
        """Whether each move from where the piece stands is sure to destroy each ship, with shape (ships, C).

        That includes the piece itself, unless it leaves the table.
        """
        return np.zeros((len(self.movement.ships), len(self.moves)), bool)

    def exchange(self, kept: Flags) -> Exchange:
        """Work out the shooting that follows the N moves that are `kept`, if the other ships stand still."""
        return Exchange.none(len(self.movement.ships), int(kept.sum()))

    def exchange_on_move(self, kept: Flags) -> Exchange:
        """Work out the part of that shooting which does not depend on how enemy ships reply."""
        return self.exchange(kept)

    def broadsides(self) -> Flags:
        """Say whose broadside each move from one start crosses, with shape (ships, C)."""
        return np.zeros((len(self.movement.ships), len(self.moves)), bool)

    def verdicts(self) -> Verdicts:
        """Say on which of S samples each fact holds, for one move."""
        ship, ships, struck = self.movement.piece.id, self.movement.ships, self.struck[0]
        found: Verdicts = {Collision(ship, ships[i].id): struck == i for i in np.unique(struck) if i >= 0}
        return found | {LeftTable(ship): self.off_table[0]}

    def near_miss(self, fact: Fact) -> NearMiss | None:
        """Measure how near one move from one start comes to a fact that does not hold, if that can be drawn."""
        return None

    def courses(self, shots: bool) -> Sequence[PreviewedMove]:
        """Describe each move from one start. With `shots`, add the shooting that follows it."""
        courses, ships = [], self.movement.ships
        rows = zip(self.moves.orders(), self.ends.ravel(), self.struck.flat, self.off_table.flat, strict=True)
        for order, end, struck, off_table in rows:
            other = ships[int(struck)].id if struck >= 0 else None
            outcome: Outcome = "off-table" if off_table else "collision" if other else "clear"
            summary = "leaves the table" if off_table else f"collides with {other}" if other else "clear"
            courses.append(PreviewedMove(order, end, "ahead", outcome, summary, other))
        return courses
