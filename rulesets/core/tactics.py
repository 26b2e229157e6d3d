"""How a game tells the practice opponent what it has to decide."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from searoom.rulesets.core.results import OrderData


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
    #: The other side may still give optional orders, which this would end.
    interrupts: bool = False
