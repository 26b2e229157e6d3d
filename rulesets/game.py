"""What a game must provide. The command, the viewer and the exports know games only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, final

from searoom.rulesets.core import entry_forms, names
from searoom.rulesets.core.close_calls import rule_with_checks
from searoom.rulesets.core.draws import stating
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from searoom.rulesets.core.events import Event, Mark
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.measurement_checks import measure_with_checks
from searoom.rulesets.core.movement import Movement, MoveOptions, MoveSet, Spacing
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.readouts import Link
from searoom.rulesets.core.results import Measurement, OrderData, Preview
from searoom.rulesets.core.samples import SampledResult, TableSamples, UncertainSizes
from searoom.rulesets.core.shooting import Shooting, arc_marks
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.rulesets.core.traits import Traits
from searoom.rulesets.core.units import Unit
from searoom.rulesets.schema.setup import Setup
from searoom.rulesets.schema.spec import Spec
lazy from searoom.rulesets.core.attack_prompts import AttackPrompt
lazy from searoom.rulesets.core.draft import ScenarioDraft
lazy from searoom.rulesets.core.replies import EnemyTurn, Replies
lazy from searoom.rulesets.core.standing import Standing
lazy from searoom.rulesets.core.tactics import Decision
lazy from searoom.rulesets.core.turn_prompts import Turns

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
    #: What a form calls each key that players often set. It folds the others away.
    key_labels: Mapping[str, str] = frozendict()
    #: The keys, besides `play`, that the players settle as a whole game begins. A game with no turns has none.
    opening_keys: tuple[str, ...] = ()
    #: Whether it overrides `Game.read_fleet_lists`.
    reads_fleet_lists: bool = False
    #: The commands that a move may be given, if the game has any.
    move_commands: tuple[str, ...] = ()
    #: How a player copies a card that the game does not list, and which of their components they can measure.
    card_form: entry_forms.CardForm | None = None
    measurements: tuple[entry_forms.MeasuringStep, ...] = ()
    #: What the testing kit may assume of it.
    traits: Traits[Any] = field(default_factory=Traits)


class Game[T: Table](ABC):
    """One game's rules. Only `info` and the abstract methods are required."""

    info: GameInfo

    @abstractmethod
    def build_table(self, setup: Any) -> T:
        """Build the table as it stands before any order, from an instance of `info.setup_spec`."""

    def migrate(self, data: dict[str, Any], saved_format: int) -> None:
        """Change, in place, the data of a scenario or a components file from `saved_format` to the next format.

        The data has not been checked: reach its lists through `saved_entries`.
        """
        return

    def inline_files(self, data: Mapping[str, Any], open_file: FileOpener) -> Mapping[str, Any]:
        """Copy a scenario's data, adding to its fleets any keys that they lack and take from a file that they name."""
        return data

    def read_fleet_lists(
        self, texts: Iterable[tuple[str, str]], table: complex | None, whole_game: bool
    ) -> ScenarioDraft:
        """Draft a scenario from fleet builders' exports, each given as its source's name and its text."""
        raise ScenarioError(f"fleet lists and --whole-game are not available for {self.info.title}.")

    def begin_game(self, draft: ScenarioDraft, first: str, objective: str) -> ScenarioDraft:
        """Take the draft of a whole game back to the start of set-up, with the players' choices."""
        return draft.with_opening({"first": first})

    @abstractmethod
    def parse_order(self, data: Mapping[str, Any]) -> Spec:
        """Check the form of an order. Whether it is legal depends on the table, and is for `apply`."""

    @abstractmethod
    def apply(self, table: T, order: Any) -> tuple[T, Sequence[Event]]:
        """Rule on an order from `parse_order`. It is a pure function, and may raise IllegalOrder."""

    def with_draws(self, order: OrderData, events: Sequence[Event]) -> OrderData:
        """Rewrite an order so that it states all that Searoom drew for its events, and needs no seed."""
        return stating(order, (draw for event in events for draw in event.drawn))

    @abstractmethod
    def catalogue(self) -> Sequence[Listing]:
        """List the types of piece that a player can add to a table."""

    def attack_prompt(self, table: T, order: OrderData) -> AttackPrompt | None:
        """Give the dice as they lie and the choices that are open, in an attack that an order states in part.

        It is None for an order that is not played in steps, and may raise IllegalOrder.
        """
        return None

    def turns(self, table: T) -> Turns:
        """Say who is to act, and give the orders other than moves and shots in the rule book's words."""
        return Turns(table)

    def movement(self, table: T, piece: Piece) -> Movement | None:
        """Give a piece's moves, or None if it does not move."""
        return None

    def table_marks(self, table: T) -> Sequence[Mark]:
        """Draw the areas and lines that the rules put on the table now, such as deployment zones."""
        return ()

    def links(self, table: T) -> Sequence[Link]:
        """List the pairs of pieces to draw a line between, such as squadrons that are engaged."""
        return ()

    def ordered_move(self, table: T, order: Any) -> MoveSet | None:
        """Give the one move that an order makes, or None if it makes none."""
        return None

    def standing(self, table: T) -> Standing:
        """Give the round, the score and the fleet lists."""
        return Standing()

    def shooting(self, table: T) -> Shooting:
        """Give the arcs, ranges and shots on a table."""
        return Shooting(table)

    def enemy_turn(self, table: T, ship: Any) -> EnemyTurn:
        """Say what the enemy can do between a ship's move and its next activation. By default, each moves once."""
        foes = [piece for piece in table.all(Piece) if piece.group == "ships" and enemies(ship, piece)]
        movements = filter(None, (self.movement(table, foe) for foe in foes))
        options = MoveOptions(spacing=Spacing.COARSE)
        return EnemyTurn([Replies(ship, movement.piece, movement.candidates(options)) for movement in movements])

    def decision(self, table: T, side: str) -> Decision | None:
        """Say what the practice opponent does next for a side in a whole game, or give None if nothing is due."""
        return None

    def legal_orders(self, table: T, only: str | None = None) -> Sequence[OrderData]:
        """List orders that `apply` accepts now: a spread of them, where moves are continuous.

        With `only`, list just the orders of the piece that has that id.
        """
        ships = [piece for piece in table.all(Piece) if piece.group == "ships" and only in (None, piece.id)]
        movements = [self.ship_movement(table, ship.id) for ship in ships]
        options = MoveOptions(spacing=Spacing.COARSE)
        return [order for movement in movements for order in movement.candidates(options).planned_orders()]

    def sample(self, table: T, order: Any, samples: TableSamples, facts: Sequence[Fact]) -> SampledResult:
        """Rule on an order's geometry on many samples of the table at once, and give the samples after it.

        `table` is the table as the file has it just before the order, and `facts` are those of its ruling: none, if it
        was refused. Dice play no part. A piece that the ruling moves and this does not keeps its error.
        """
        move = self.ordered_move(table, order)
        if move is None:
            return SampledResult(samples)
        mover = move.movement.piece.id
        results = move.resolve(samples.poses[mover], samples)
        return SampledResult(samples.moved(mover, results.ends[0]), results.verdicts)

    def uncertain_sizes(self, table: T) -> UncertainSizes:
        """Say how the shapes on a table depend on the uncertain figures."""
        return UncertainSizes(table)

    @final
    def rule(self, table: T, order: Any) -> tuple[T, Sequence[Event]]:
        """Do as `apply` does, with events that can tell whether they are close calls and which guesses decide them."""
        return rule_with_checks(self, table, order, table)

    @final
    def ship_movement(self, table: T, name: str) -> Movement:
        """Give the moves of the ship that a user named."""
        piece = table.get(name, Piece)
        if piece.group != "ships":
            raise ScenarioError(f"{piece.id} is not a ship: it is one of the {piece.group}.")
        movement = self.movement(table, piece) if piece.in_play else None
        if movement is None:
            raise IllegalOrder(
                f"{piece.id} is {'not on the table' if piece.aside else 'out of the game'}, so it cannot move."
            )
        return movement

    @final
    def move_command(self, typed: str | None) -> str | None:
        """Check the navigate command that a user asked for."""
        if typed and not self.info.move_commands:
            raise ScenarioError(f"{self.info.title} has no navigate command.", "Leave it out.")
        return names.exactly(str(typed), self.info.move_commands, "navigate command") if typed else None

    @final
    def preview(
        self, table: T, ship: str, command: str | None = None, shots: bool = False, extra: bool = False
    ) -> Preview:
        """Make every move that is open to a ship, or with `extra` every pair of a move and a card's extra move."""
        movement, options = self.ship_movement(table, ship), MoveOptions(self.move_command(command))
        return movement.preview_extra(options, shots) if extra else movement.preview(options, shots)

    @final
    def measure(self, table: T, a: str, b: str) -> Measurement:
        """Measure between two pieces that a user named."""
        return measure_with_checks(self, table, table.get(a, Piece), table.get(b, Piece))

    @final
    def measure_to_all(self, table: T, a: str) -> list[Measurement]:
        """Measure from a piece that a user named to every other on the table, the nearest first."""
        origin = table.get(a, Piece)
        found = [self.measure(table, origin.id, other.id) for other in table.all(Piece) if other is not origin]
        return sorted(found, key=lambda measurement: measurement.distance)

    @final
    def arcs(self, table: T, piece: str) -> Sequence[Mark]:
        """Draw a piece's firing arcs and range bands, in its own frame."""
        return arc_marks(self.shooting(table).arcs(table.pieces[piece]))
