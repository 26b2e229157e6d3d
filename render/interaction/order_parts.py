"""Reading the parts of an order that every game spells alike."""

from typing import NamedTuple

from searoom.rulesets.core.results import OrderData


class OrderParts(NamedTuple):
    """An order, with whom it is for and any move that it makes."""

    order: OrderData
    #: It is None for an order that concerns the whole game.
    piece: str | None
    #: The move in the game's notation. It is None if the order is not a move.
    move: str | None

    @classmethod
    def of(cls, order: OrderData) -> OrderParts:
        return cls(order, order.get("ship"), str(order["move"]) if "move" in order else None)
