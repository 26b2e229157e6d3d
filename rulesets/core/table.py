"""Tables and pieces: frozen values. Each game subclasses both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Literal, Self, TypeVar

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import Outline
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.piece_map import PieceMap
from searoom.rulesets.core.units import Unit
from searoom.rulesets.schema.spec import Tolerance, place_of


@dataclass(frozen=True, kw_only=True)
class Piece:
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

    @property
    def in_play(self) -> bool:
        return not (self.destroyed or self.aside)

    @property
    def solid(self) -> bool:
        """Whether it is an error for another solid piece to start on top of it."""
        return True

    @property
    def silhouette(self) -> str:
        """The kind of picture to draw on it, such as "wedge", "sail" or "asteroid"."""
        return self.type

    def markings(self) -> list[tuple[complex, complex]]:
        """Lines printed on its base, in its own frame."""
        return []

    def status(self) -> dict[str, str]:
        """What a player would read off its card and dials, by label."""
        return {}

    def state(self) -> dict[str, Any]:
        """Its entry in a result, before `Unit.export`."""
        pose = {"at": self.pose.at, "heading": round(self.pose.heading % 360, 10) % 360}
        return {"type": self.type, "side": self.side, **pose, "damage": self.damage, "destroyed": self.destroyed}


P = TypeVar("P", bound=Piece)


class PieceSet[P: Piece]:
    """Some pieces, and their outlines laid out for geometry in the same order."""

    def __init__(self, pieces: list[P], outlines: list[Outline] | None = None) -> None:
        self.pieces = pieces
        self.index = {piece.id: i for i, piece in enumerate(pieces)}
        self.layout = Layout(outlines or [p.outline for p in pieces], Poses.of([p.pose for p in pieces]))


@dataclass(frozen=True, kw_only=True)
class Table:
    #: What the game is played on, which decides how the table is drawn.
    surface: ClassVar[Literal["sea", "space"]] = "sea"

    unit: Unit
    #: Width + i height. The origin is the bottom-left corner.
    size: complex
    #: By id, in the file's order. A destroyed piece stays, marked as such.
    pieces: Mapping[str, Piece]
    parameters: Parameters
    tolerance: Tolerance
    edition: str = ""
    seed: int = 0
    #: How many times chance has been drawn on.
    draws: int = 0
    #: What a player should know about how the file was read.
    notes: tuple[str, ...] = field(default=(), compare=False)

    def get(self, name: str, kind: type[P]) -> P:
        """The piece of this kind that a user named."""
        piece = self.pieces[names.exactly(name, self.pieces, "piece")]
        if not isinstance(piece, kind):
            wanted, found = kind.group.removesuffix("s"), piece.group
            raise ScenarioError(f"{piece.id} is not a {wanted}: it is one of the {found}.")
        return piece

    def all(self, kind: type[P]) -> list[P]:
        """The pieces of a kind that are in play."""
        return [piece for piece in self.pieces.values() if isinstance(piece, kind) and piece.in_play]

    def piece_set(self, kind: type[P]) -> PieceSet[P]:
        """`all`, ready for geometry."""
        if kind not in self._piece_sets:
            self._piece_sets[kind] = PieceSet(self.all(kind))
        return self._piece_sets[kind]

    @cached_property
    def solids(self) -> PieceSet[Piece]:
        """The pieces in play that are solid, ready for geometry."""
        return PieceSet([piece for piece in self.pieces.values() if piece.in_play and piece.solid])

    @cached_property
    def _piece_sets(self) -> dict[type, PieceSet[Any]]:
        return {}

    def with_pieces(self, *pieces: Piece) -> Self:
        """The table with these pieces in place of those that have their ids."""
        changed = replace(self, pieces=PieceMap.of(self.pieces).changed({piece.id: piece for piece in pieces}))
        changed._piece_sets.update(
            {k: f for k, f in self._piece_sets.items() if not any(isinstance(p, k) for p in pieces)}
        )
        return changed

    def forget(self) -> None:
        """Free what has been worked out from this table. It is worked out again if it is needed."""
        for cached in vars(self).keys() - self.__dataclass_fields__.keys():
            del vars(self)[cached]

    def chance(self) -> tuple[Self, Random]:
        """A source of dice and cards, and the table that will not give the same one again."""
        return replace(self, draws=self.draws + 1), Random(f"{self.seed}/{self.draws}")

    def tolerance_of(self, piece: Piece) -> Tolerance:
        return piece.tolerance or self.tolerance

    def status(self) -> dict[str, str]:
        """The state of the game as a whole, such as the round, by label."""
        return {}

    def state(self) -> dict[str, Any]:
        """What a result says of the table, before `Unit.export`."""
        groups: dict[str, Any] = {"ships": {}}
        for piece in self.pieces.values():
            groups.setdefault(piece.group, {})[piece.id] = piece.state()
        return groups


def built(group: str, specs: Sequence[Any], build: Callable[[Any], Piece]) -> list[Piece]:
    """A piece for each entry in one of a file's lists. An error names the entry."""
    pieces = []
    for i, spec in enumerate(specs):
        with located(place_of(group, i, {"id": spec.id})):
            pieces.append(build(spec))
    return pieces


def by_id(pieces: list[Piece]) -> dict[str, Piece]:
    """Pieces as a table holds them. Ids must differ by more than case, and sides that differ only so are one."""
    ids: set[str] = set()
    sides: dict[str, str] = {}
    for piece in pieces:
        if names.folded(piece.id) in ids:
            raise ScenarioError(f"two pieces have the id {piece.id!r}.", "Give each its own.")
        ids.add(names.folded(piece.id))
    return {p.id: replace(p, side=sides.setdefault(names.folded(p.side), p.side)) for p in pieces}


def enemies(a: Piece, b: Piece) -> bool:
    """Pieces with no side are everyone's enemy."""
    return a.id != b.id and (a.side != b.side or not a.side)
