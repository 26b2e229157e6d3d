"""The Critical Hit Table. Its rows are only in the rule book, so a scenario supplies them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator

from searoom.geometry.plane import Floats
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.path_moves import dice
from searoom.rulesets.schema.fields import Count, Name, as_list
from searoom.rulesets.schema.spec import Spec


class Amount(NamedTuple):
    """Some dice and a number to add, such as D6+2."""

    dice: int = 0
    sides: int = 6
    plus: int = 0

    @property
    def chances(self) -> Floats:
        return dice.total([dice.die([self.plus]), *[dice.die(range(1, self.sides + 1))] * self.dice])


def read_amount(value: object) -> Amount:
    """Read a number, or dice with a number to add.

    >>> read_amount("d6 + 2"), read_amount(3)
    (Amount(dice=1, sides=6, plus=2), Amount(dice=0, sides=6, plus=3))
    """
    text = str(value)[:40].lower().replace(" ", "")
    if re.fullmatch("[0-9]{1,2}", text):
        return Amount(plus=int(text))
    if found := re.fullmatch(r"([1-9]?)d(3|6|10)(?:\+([0-9]{1,2}))?", text):
        return Amount(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    raise ScenarioError(f"{text!r} is not an amount.", 'Write a number under 100, or D3, D6 or D10 like "2D6+1".')


Rolled = Annotated[Amount, PlainValidator(read_amount)]


class Result(Spec):
    """What one critical hit does."""

    name: Name = "a critical result"
    damage: Rolled = Amount()
    #: Further damage to a ship that is already anchored or grounded.
    if_stopped: Rolled = Amount()
    fire: bool = False
    #: Speed levels lost.
    slows: Annotated[Count, Field(le=3)] = 0


class CriticalRow(Result):
    #: One total, or the first and the last.
    roll: Annotated[tuple[Count, ...], Field(min_length=1, max_length=2), BeforeValidator(as_list)]


@dataclass(frozen=True)
class CriticalTable:
    dice: Amount | None = None
    rows: tuple[CriticalRow, ...] = ()

    def __post_init__(self) -> None:
        if self.rows and not self.dice:
            raise ScenarioError("critical_dice is missing.", 'Say what is rolled, like critical_dice = "2D6".')
        for row in self.rows:
            if any(other is not row and min(row.roll) <= min(other.roll) <= max(row.roll) for other in self.rows):
                raise ScenarioError(
                    f"the row of criticals for {row.roll[0]} overlaps another.", "Give each roll one row."
                )

    def row(self, roll: int) -> CriticalRow | None:
        return next((row for row in self.rows if min(row.roll) <= roll <= max(row.roll)), None)

    @cached_property
    def results(self) -> tuple[tuple[float, CriticalRow | None], ...]:
        """The chance of each row, and of a roll that has none."""
        if not self.dice:
            return ((1.0, None),)
        return tuple((chance, self.row(roll)) for roll, chance in enumerate(self.dice.chances.tolist()) if chance)
