"""Who is to act, and what they may order besides a move or a shot. A front end shows these, and knows no game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece, Table


@dataclass(frozen=True)
class TurnPrompt:
    """What a game that keeps turns is waiting for."""

    #: Such as "rebel activates a ship".
    title: str
    side: str = ""
    #: The ids of the pieces that may act now.
    due: tuple[str, ...] = ()
    #: The one to take up unasked: it is in the middle of its activation, or next in a routine.
    next: str = ""
    #: Piece after piece gets the same kind of order, as in setting dials, and nothing moves under its own power.
    routine: bool = False


@dataclass(frozen=True)
class OrderOffer:
    """One order that a player may give, or begin."""

    #: The rule book's name for the step that it belongs to.
    step: str
    label: str
    order: OrderData
    #: The order lacks further choices, which `Turns.continued` gives.
    unfinished: bool = False
    #: If the order needs a point of the table, this gives it with that point.
    with_point: Callable[[complex], OrderData] | None = None
    #: If the player fills the order in on a form, this has the present values of the keys that it can change.
    form: Mapping[str, Any] | None = None
    #: It is open only straight after this order, to which it adds a choice that belongs there.
    replaces: OrderData | None = None
    #: It ends the piece's activation.
    ends: bool = False
    #: It is seldom wanted, and can be folded away.
    rare: bool = False


class UnfinishedOrder(NamedTuple):
    """What has been chosen so far in an order, and the ways to go on."""

    so_far: str
    offers: Sequence[OrderOffer]


class Turns[T: Table = Table]:
    """The turn on one table. As it stands, it is for a game with no turns, and no orders but moves and shots."""

    def __init__(self, table: T) -> None:
        self.table: Final = table

    def prompt(self) -> TurnPrompt | None:
        """Say what is due, or give None if any piece may act at any time."""
        return None

    def offers(self, piece: Piece | None) -> Sequence[OrderOffer]:
        """List a piece's legal orders in the rule book's order or, for None, those of the game as a whole."""
        return ()

    def continued(self, order: OrderData) -> UnfinishedOrder:
        """Give the next choices in an order that was offered as unfinished."""
        return UnfinishedOrder("", ())
