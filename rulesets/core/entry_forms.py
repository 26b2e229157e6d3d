"""What a player copies from a card, or measures, once: described as data, for any front end to ask for."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Box(NamedTuple):
    """One thing to copy from a card."""

    name: str
    #: The key of a type that it fills, then any key or index inside that. With none, it lists properties by name.
    key: tuple[str | int, ...]
    hint: str = ""
    required: bool = False
    #: The unit of a bare number, if that is not the game's.
    unit: str = ""


class CardForm(NamedTuple):
    """A game's ship card, in rows."""

    rows: Mapping[str, tuple[Box, ...]]
    advice: str
    #: Keys that a card has even if none of their boxes is filled.
    blank: Mapping[str, Any] = frozendict()
    #: What is known of each listed type whose card is not whole.
    partly_known: Mapping[str, Mapping[str, Any]] = frozendict()
    #: A made-up type to start a file with, in a game that lists no whole card.
    example: Mapping[str, Any] = frozendict()
    #: The keys of a type that give its shape, of which it may have only one kind.
    shape_keys: tuple[str, ...] = ("size",)

    @property
    def boxes(self) -> list[Box]:
        return [box for row in self.rows.values() for box in row]


class MeasuringStep(NamedTuple):
    """How to measure one of a game's figures."""

    figure: str
    how: str
    #: The figure is the sum of these readings, each multiplied by its weight.
    weights: Mapping[str, float]
