"""What a game must provide. The command, the viewer and the exports know games only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from searoom.geometry.plane import Floats
from searoom.rulesets.core.draft import ScenarioDraft
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Event, Mark
from searoom.rulesets.core.lookout import Lookout
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.results import Measurement, OrderData, Preview
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Table
from searoom.rulesets.core.units import Unit
from searoom.rulesets.schema.setup import Setup
from searoom.rulesets.schema.spec import Spec

T = TypeVar("T", bound=Table)


#: Gives the data in a file that a scenario names. An error raised inside the `with` block names that file.
type FileOpener = Callable[[str], AbstractContextManager[Mapping[str, Any]]]


class Listing(NamedTuple):
    """A type of piece that a player can add to a table."""

    #: "ships", "squadrons" or "obstacles".
    group: str
    name: str
    #: The keys, other than id, side, at and heading, that add one to a file.
    entry: Mapping[str, Any]
    #: Its main figures, by label, as plain data.
    figures: Mapping[str, Any]


class Handle(NamedTuple):
    """A spot on the table that a player can click to change the order being plotted."""

    at: complex
    label: str
    order: OrderData
    chosen: bool


class Choice(NamedTuple):
    """A button that changes the order being plotted. Those with the same `row` go side by side."""

    row: str
    label: str
    order: OrderData
    chosen: bool


class Helm(ABC):
    """Plotting one ship's move by pointing. Every order that it gives is well formed, and legal if any is."""

    @abstractmethod
    def start(self) -> OrderData:
        """The order to show first: straight ahead."""

    @abstractmethod
    def toward(self, order: OrderData, point: complex) -> OrderData:
        """The order, with the same choices, whose move ends nearest to a point that the player drags to."""

    @abstractmethod
    def choices(self, order: OrderData) -> Sequence[Choice]: ...

    @abstractmethod
    def fan(self, order: OrderData) -> Preview:
        """All the moves that are open with this order's choices."""

    def handles(self, order: OrderData) -> Sequence[Handle]:
        return ()


@dataclass(frozen=True, kw_only=True)
class GameInfo:
    """What there is to know about a game before there is a table."""

    #: As a file's `game` gives it.
    name: str
    title: str
    unit: Unit
    parameters: Parameters
    #: The keys of a scenario file, other than its orders.
    setup_spec: type[Setup]
    #: The sides to offer on a new table.
    sides: tuple[str, ...]
    #: The keys, other than format and game, with which a new file starts.
    starter: Mapping[str, Any] = frozendict()
    #: Abbreviations that players use in the names of types, spelt out.
    short_names: Mapping[str, str] = frozendict()
    #: The keys under which an order states what the players rolled and drew, each with an example.
    dice_keys: Mapping[str, str] = frozendict()
    #: The commands that a move may be given, if the game has any.
    move_commands: tuple[str, ...] = ()


class Game[T: Table](ABC):
    """One game's rules. Only `info` and the abstract methods are required."""

    info: GameInfo

    @abstractmethod
    def build_table(self, setup: Any) -> T:
        """Build the table as it stands before any order, from an instance of `info.setup_spec`."""

    def inline_files(self, data: Mapping[str, Any], open_file: FileOpener) -> Mapping[str, Any]:
        """Copy a scenario's data, with any of the game's own keys that name a file replaced by what it holds."""
        return data

    def read_fleet_lists(
        self, texts: Iterable[tuple[str, str]], table: complex | None, whole_game: bool
    ) -> ScenarioDraft:
        """Draft a scenario from fleet builders' exports, each given as its source's name and its text."""
        raise ScenarioError(f"fleet lists and --whole-game are not available for {self.info.title}.")

    @abstractmethod
    def parse_order(self, data: Mapping[str, Any]) -> Spec:
        """Check the form of an order. Whether it is legal depends on the table, and is for `apply`."""

    @abstractmethod
    def apply(self, table: T, order: Any) -> tuple[T, Sequence[Event]]:
        """Rule on an order from `read_order`. A pure function; raises IllegalOrder."""

    @abstractmethod
    def legal_orders(self, table: T) -> Sequence[OrderData]:
        """Orders that `apply` accepts now, sampled where moves are continuous. None only when the game is over."""

    @abstractmethod
    def preview(self, table: T, ship: str, navigate: str | None = None, shots: bool = False) -> Preview: ...

    @abstractmethod
    def measure(self, table: T, a: str, b: str) -> Measurement:
        """Between any two pieces."""

    @abstractmethod
    def sample(self, table: T, order: Any, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
        """Rule on the geometry of an order in many worlds at once, with the code that `apply` uses and no dice.

        `table` is the table as the file has it just before the order. Returns the worlds after it.
        """

    def disc_growth(self, table: T, samples: TableSamples) -> Floats | None:
        """How much further the discs of an outline stand out in each world."""
        return None

    @abstractmethod
    def helm(self, table: T, piece: str) -> Helm | None:
        """None for a piece that does not move."""

    @abstractmethod
    def lookout(self, table: T, ship: str, navigate: str | None, later: str | None) -> Lookout:
        """`navigate` is the command for the first move of a plan, and `later` for the rest."""

    @abstractmethod
    def arcs(self, table: T, piece: str) -> Sequence[Mark]:
        """A piece's firing arcs and range bands, in its own frame."""

    @abstractmethod
    def catalogue(self) -> Sequence[Listing]: ...
