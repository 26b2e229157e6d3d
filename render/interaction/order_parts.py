"""Reading the parts of an order that every game spells alike, and putting an order into words."""

from typing import NamedTuple

from searoom.rulesets.core.results import OrderData
from searoom.scenarios.file.editing import written


class OrderParts(NamedTuple):
    """An order, split into whom it is for and what it asks."""

    order: OrderData
    #: It is None for an order that concerns the whole game.
    piece: str | None
    #: The move in the game's notation. It is None if the order is not a move.
    move: str | None
    #: All of its keys but the one that names the piece.
    settings: frozendict[str, object]

    @classmethod
    def of(cls, order: OrderData) -> OrderParts:
        settings = frozendict({key: value for key, value in order.items() if key != "ship"})
        return cls(order, order.get("ship"), str(order["move"]) if "move" in order else None, settings)

    @property
    def is_simple(self) -> bool:
        """Whether it says at most two things, counting its piece, and so fits on a button."""
        return len(self.settings) <= (1 if self.piece else 2)

    @property
    def list_key(self) -> str | None:
        """The key of its only setting, if that is a list, such as a stack of dials."""
        match list(self.settings.items()):
            case [(key, list())]:
                return key
        return None


def order_text(order: OrderData, named: bool = True) -> str:
    """Put an order into a few words.

    >>> order_text({"ship": "corvette", "reveal": True, "dials": ["concentrate fire", "repair"]})
    'corvette: reveal; dials concentrate fire, repair'
    >>> order_text({"ship": "elohi", "fire": [{"position": "left", "target": "orc"}]}, named=False)
    'fire position left; target orc'
    """

    def said(value: object) -> str:
        if isinstance(value, dict):
            return order_text(value)
        return ", ".join(map(said, value)) if isinstance(value, list) else "" if value is True else written(value)

    parts = OrderParts.of(order)
    rest = "; ".join(f"{key.replace('_', ' ')} {said(value)}".strip() for key, value in parts.settings.items())
    return f"{parts.piece}: {rest}" if named and parts.piece else rest
