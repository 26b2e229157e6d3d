"""The form of an order."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.dystopian_wars.model.dice import Faces
from searoom.rulesets.path_moves.notation import Step, move_text, read_move
from searoom.rulesets.schema.fields import Count, Name, Whole
from searoom.rulesets.schema.spec import Spec

_BOOST = re.compile(r"\s*boost(?:ed)?:?", re.IGNORECASE)


class WrittenMove(NamedTuple):
    """A move as it is written."""

    steps: tuple[Step, ...]
    #: Whether it uses Boosted Propulsion.
    boost: bool

    def __str__(self) -> str:
        return ("boost " if self.boost else "") + move_text(self.steps)


def _join_runs(steps: Sequence[Step]) -> tuple[Step, ...]:
    """Join runs that follow each other, and leave out steps of nothing. Raises ScenarioError."""
    kept: list[Step] = []
    for step in steps:
        if step.amount is None:
            what = "degrees" if step.is_turn else "inches"
            raise ScenarioError(f"{step} needs a number of {what}.", 'Write a move like "F3 R20 F2".')
        if kept and not step.is_turn and kept[-1].letter == step.letter:
            kept[-1] = Step(step.letter, step.amount + (kept[-1].amount or 0))
        elif step.amount:
            kept.append(step)
    return tuple(kept)


def read_written_move(value: object) -> WrittenMove:
    """Read a move, which may start with "boost". Raises ScenarioError.

    >>> str(read_written_move("Boost: f3 f5"))
    'boost F8'
    """
    if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    boost = _BOOST.match(value) if isinstance(value, str) else None
    return WrittenMove(_join_runs(read_move(boost.string[boost.end() :] if boost else value)), bool(boost))


def _read_ram_target(value: object) -> bool | str:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str | int):
        raise ScenarioError("this is true, or the id of the ship to ram.")
    name = str(value).strip()[:100]
    return {"true": True, "yes": True, "false": False, "no": False, "": False}.get(name.lower(), name)


#: A count, for which true means 1.
Times = Annotated[Count, BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value)]


class Order(Spec):
    """One ship's move, with any Ram or Rally, and the card and dice that the players saw."""

    ship: Name
    move: Annotated[WrittenMove, PlainValidator(read_written_move)]
    emergency: Times = 0
    ram: Annotated[bool | str, PlainValidator(_read_ram_target)] = False
    card: Annotated[Whole, Field(ge=1, le=12)] | None = None
    dice: Faces | None = None
    hits: Count | None = None
    breaches: Count | None = None
    rally: Times = 0

    @model_validator(mode="after")
    def _one_roll(self) -> Order:
        if self.dice is not None and self.hits is not None:
            raise ScenarioError("dice and hits both state the roll.", "Keep one.")
        return self
