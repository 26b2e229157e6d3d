"""What the testing kit may assume of a game. Write it from the rules, not the code, as it is used to check the code."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.table import Piece, Table


class Traits[T: Table = Table]:
    """The defaults suit a game with no exceptions. A game overrides those that let the kit try it harder."""

    #: Range bands from the nearest, and the parameter at which each ends.
    bands: ClassVar[Mapping[str, str]] = frozendict()
    #: Other parameters that are ranges, at whose ends it is worth standing a piece.
    other_ranges: tuple[str, ...] = ()
    editions: tuple[str, ...] = ()
    #: Keys to add to a ship's entry now and then.
    ship_variants: tuple[Mapping[str, object], ...] = ()
    #: Keys to add to a move order now and then.
    order_variants: tuple[Mapping[str, object], ...] = ()
    #: Keys that a file needs before every type in the catalogue can be played.
    table_keys: ClassVar[Mapping[str, object]] = frozendict()
    #: Keys that make an order fail any roll to avoid a collision, as a preview supposes.
    failing_keys: ClassVar[Mapping[str, object]] = frozendict()
    #: The keys of an order that decide where the ship goes, or None if all may.
    steering_keys: tuple[str, ...] | None = None
    #: The keys of an order that say left or right, and that the JSON of its move repeats.
    handed_keys: tuple[str, ...] = ("move",)
    #: The fields of its facts that geometry alone decides, with no dice or choices.
    verdict_fields: tuple[str, ...] = ("other",)
    #: Whether a ship is lifted and set down, so that only the end of its move counts.
    lifted = False
    #: Whether a move gives the length of each run.
    measured_runs = False

    def stops_at_a_touch(self, table: T, ship: Piece, other: Piece) -> bool:
        """Say whether merely touching another piece may stop a ship."""
        return False

    def passes_through(self, ship: Piece, other: Piece, facts: Sequence[Fact]) -> bool:
        """Say whether a sailing ship may pass through a solid piece, given the facts of its move."""
        return False

    def free_of_turn_order(self, table: T) -> T:
        """Let any ship go next, in a game whose order of play depends on where the pieces stand."""
        return table

    def mirrored(self, piece: Piece) -> Piece:
        """Swap left and right in a piece's state, apart from its pose and outline."""
        return piece
