"""How a game tells the practice opponent what it has to decide."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from searoom.rulesets.core.results import OrderData

#: For how many more moves the opponent makes sure that a ship can stay on the table, if it can at all.
EDGE_MOVES = 2


class Decision(NamedTuple):
    """What a side does next: the first of `orders` that is legal, or else the best move of `ship`."""

    orders: Iterable[OrderData] = ()
    ship: str = ""
    #: What the move is planned for, the command that it is made with, and more keys for its order.
    goals: Sequence[str] = ()
    command: str | None = None
    keys: Mapping[str, object] = frozendict()
    #: What damage given, damage taken, and each millimetre to the nearest enemy count for in a move.
    weights: Mapping[str, float] = frozendict(attack=1.0, safety=0.7, reach=0.002)
    #: By id: what damage to an enemy counts for, where that is not 1.
    targets: Mapping[str, float] = frozendict()
    #: The point that it closes on, if that is not the nearest enemy, and how far ahead of itself it measures from.
    toward: complex | None = None
    ahead: float = 0.0
    #: For how many more moves it must be able to stay on the table. Any command is kept in reserve for those.
    more_moves: int = EDGE_MOVES
    #: The other side may still give optional orders, which this would end.
    interrupts: bool = False
