"""The keys that every game's scenario has, apart from its orders."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo

from searoom.geometry.pose import Pose
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.table import Piece, SharedError, TableEdge, Tolerance
from searoom.rulesets.schema.fields import Degrees, Distance, Extent, Name, Point, Span, Text, Whole, one_of, unit_of
from searoom.rulesets.schema.spec import Spec, folded_keys, place_of

FORMAT = 2
#: The lists that hold a scenario's pieces.
GROUPS = ("ships", "squadrons", "obstacles")


def read_format(value: object) -> int:
    """Refuse a file's `format` unless this release can read it."""
    for known in range(1, FORMAT + 1):
        if str(value) in (f"{known}", f"{known}.0"):
            return known
    raise ScenarioError(f"this Searoom reads formats 1 to {FORMAT} only.", "A higher format needs a newer Searoom.")


Format = Annotated[int, PlainValidator(read_format)]
_Play = Literal["orders", "game"]
#: The key `play`, in a game that can enforce its rounds and turns.
Play = Annotated[_Play, one_of(_Play, "kind of play")]
type Pieces[S] = Annotated[tuple[S, ...], Field(max_length=limits.PIECES, fail_fast=True)]


def _shared_errors(rows: tuple[tuple[float, float, float], ...]) -> tuple[SharedError, ...]:
    return tuple(SharedError(complex(x, y), turn) for x, y, turn in rows)


class _PoseToleranceSpec(Spec):
    """How well a file says that a pose is known."""

    position: Span = Tolerance.position
    heading: Annotated[Degrees, Field(ge=0, le=45)] = Tolerance.heading

    def laid_over(self, usual: Tolerance) -> Tolerance:
        """Give `usual` with whatever is stated here."""
        return replace(usual, **{key: getattr(self, key) for key in self.model_fields_set})


class PieceToleranceSpec(_PoseToleranceSpec):
    """How well a file says that one piece's pose is known."""

    shared: Annotated[
        tuple[tuple[Distance, Distance, Degrees], ...], Field(max_length=8), AfterValidator(_shared_errors)
    ] = ()


class TableToleranceSpec(_PoseToleranceSpec):
    """How well a file says that the whole table is known."""

    components: Annotated[float, Field(ge=0, le=10)] = Tolerance.components


def _table_tolerance(value: object, info: ValidationInfo) -> Tolerance:
    return TableToleranceSpec.read(value, unit_of(info)).laid_over(Tolerance())


class PieceSpec(Spec):
    """The keys that every piece has."""

    #: These place a piece by measurements.
    loader_keys = ("tape", "touching", "near")

    id: Name
    type: Name
    #: The known type that a type of the user's own starts from.
    like: Name | None = None
    side: Name = ""
    at: Point
    heading: Degrees = 0.0
    #: The loader gives this to the piece, so a game need not.
    tolerance: PieceToleranceSpec | None = None

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.heading % 360)


class Setup(Spec):
    """A scenario without its orders. Each game adds its lists of pieces."""

    loader_keys = ("orders", "photo", "components")

    format: Format = FORMAT
    game: Name
    title: Text = ""
    table: Extent | None = None
    unknown_edges: Annotated[tuple[Annotated[TableEdge, one_of(TableEdge, "edge")], ...], Field(max_length=4)] = ()
    seed: Whole = 0
    tolerance: Annotated[Tolerance, PlainValidator(_table_tolerance)] = Tolerance()
    figures: dict[str, Any] = Field(default_factory=dict)


def build_pieces[S: PieceSpec](group: str, specs: Sequence[S], build: Callable[[S], Piece]) -> list[Piece]:
    """Build a piece for each entry in one of a file's lists. An error names the entry."""
    pieces = []
    for i, spec in enumerate(specs):
        with located(place_of(group, i, {"id": spec.id})):
            pieces.append(build(spec))
    return pieces


def saved_entries(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """For a migration: give the tables that `key` lists, with their keys in one spelling, to be changed in place.

    Whatever is malformed is passed over, and is refused later with its place.
    """
    if not isinstance(data.get(key), list | tuple):
        return []
    with located(key):
        data[key] = [folded_keys(entry) if isinstance(entry, Mapping) else entry for entry in data[key]]
    return [entry for entry in data[key] if isinstance(entry, dict)]


def entries(data: dict[str, Any]) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """Yield each unchecked piece after its list's name and its index. The lists become copies, safe to change."""
    for group in GROUPS:
        if isinstance(data.get(group), list | tuple) and len(data[group]) <= limits.PIECES:
            data[group] = list(data[group])
            for i, entry in enumerate(data[group]):
                if isinstance(entry, Mapping):
                    with located(place_of(group, i, entry)):
                        folded = folded_keys(entry)
                    yield group, i, folded
