"""The form of an order."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.dystopian_wars.model.dice import Criticals, Faces
from searoom.rulesets.dystopian_wars.model.profile_specs import Rating
from searoom.rulesets.dystopian_wars.model.terrain import FeatureSpec
from searoom.rulesets.path_moves.notation import MoveWord, move_text, read_move
from searoom.rulesets.schema.fields import Count, Degrees, Distance, Name, Point, Whole
from searoom.rulesets.schema.order import OrderSpec
from searoom.rulesets.schema.spec import Spec, folded_keys, unknown_key

_BOOST = re.compile(r"\s*boost(?:ed)?:?", re.IGNORECASE)


class WrittenMove(NamedTuple):
    """A move as it is written."""

    steps: tuple[MoveWord, ...]
    #: Whether it uses Boosted Propulsion.
    boost: bool

    def __str__(self) -> str:
        return ("boost " if self.boost else "") + move_text(self.steps)


def _join_runs(steps: Sequence[MoveWord]) -> tuple[MoveWord, ...]:
    """Join runs that follow each other, and leave out steps of nothing. Raises ScenarioError."""
    kept: list[MoveWord] = []
    for step in steps:
        if step.amount is None:
            what = "degrees" if step.is_turn else "inches"
            raise ScenarioError(f"{step} needs a number of {what}.", 'Write a move like "F3 R20 F2".')
        if kept and step.is_run and kept[-1].letter == step.letter:
            kept[-1] = MoveWord(step.letter, step.amount + (kept[-1].amount or 0))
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


def _read_target(value: object) -> bool | str:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str | int):
        raise ScenarioError("this is true, or the id of a ship.")
    name = str(value).strip()[:100]
    return {"true": True, "yes": True, "false": False, "no": False, "": False}.get(name.lower(), name)


#: True for any ship, or else the id of one.
Target = Annotated[bool | str, PlainValidator(_read_target)]
#: A count, for which true means 1.
Times = Annotated[Count, BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value)]


class Declared(NamedTuple):
    """The choices that a player makes before moving a ship, each named for its key in an order."""

    #: Whom it rams, and whom it collides with although it could pass through: True for any enemy, or a ship's id.
    ram: bool | str = False
    collide: bool | str = False
    #: An Atomic Surge, Repulsion Fields, and a Vanguard Move.
    surge: bool = False
    repulse: bool = False
    vanguard: bool = False

    @classmethod
    def of(cls, keys: Mapping[str, Any]) -> Declared:
        return cls(**{key: keys[key] for key in cls._fields if key in keys})


UNDECLARED = Declared()


class Rolls(OrderSpec):
    """The dice that any order may call for, as the players rolled them."""

    #: Every Critical Damage Die, and every Action Die but those of the Ram or Collision, in the order of rolling.
    criticals: Criticals | None = None
    other_dice: Faces | None = None


class MoveOrder(Rolls):
    """One ship's move, with its player's choices, and the card and dice that the players saw."""

    ship: Name
    move: Annotated[WrittenMove, PlainValidator(read_written_move)]
    emergency: Times = 0
    ram: Target = False
    collide: Target = False
    surface: bool | None = None
    surge: bool = False
    repulse: bool = False
    vanguard: bool = False
    card: Annotated[Whole, Field(ge=1, le=12)] | None = None
    dice: Faces | None = None
    hits: Count | None = None
    breaches: Count | None = None
    rally: Times = 0
    formation: Name | None = None
    consolidate: bool | None = None

    @model_validator(mode="after")
    def _one_roll(self) -> MoveOrder:
        if self.dice is not None and self.hits is not None:
            raise ScenarioError("dice and hits both state the roll.", "Keep one.")
        return self


class Consolidate(Rolls):
    """The end of the Activation of a ship's unit."""

    ship: Name
    consolidate: Literal[True]
    rally: Times = 0
    formation: Name | None = None


class Changes(Spec):
    """What a `Record` order does to a piece."""

    #: Added to what it has; negative to repair or to calm.
    damage: Annotated[Whole, Field(ge=-100, le=100)] = 0
    disorder: Annotated[Whole, Field(ge=-10, le=10)] = 0
    criticals: Criticals = ()
    repaired: Criticals = ()
    surfacing: bool | None = None
    interphasing: bool | None = None
    speed_change: Distance | None = None
    at: Point | None = None
    heading: Degrees | None = None
    mass: Rating | None = None
    destroyed: bool = False
    #: It has Withdrawn, or it is terrain or a Marker that has been taken away.
    removed: bool = False


class Record(Rolls):
    """What gunnery, or another rule that Searoom does not have, did to a piece."""

    ship: Name
    record: Changes


class Place(OrderSpec):
    """A Marker or a piece of terrain that comes onto the table during the game."""

    place: FeatureSpec


class NextRound(Rolls):
    next_round: Literal[True]
    #: The side with the Initiative.
    first: Name | None = None


type AnyOrder = MoveOrder | Consolidate | Record | Place | NextRound
_KINDS: dict[str, type[AnyOrder]] = {
    "move": MoveOrder,
    "record": Record,
    "consolidate": Consolidate,
    "place": Place,
    "next_round": NextRound,
}


def stated_faces(order: AnyOrder) -> dict[str, Sequence[str]]:
    """Give the faces that an order lists, by key."""
    return {key: faces for key, faces in order if key in ("dice", "other_dice", "criticals") and faces is not None}


def read_order(data: Mapping[str, Any]) -> AnyOrder:
    """Check the form of any order. One that has no other kind's key is taken as a move that lacks its own."""
    data = folded_keys(data)
    kind = next((kind for key, kind in _KINDS.items() if key in data), None)
    for key in () if kind else data:
        if key not in MoveOrder.model_fields:
            raise unknown_key(key, {*MoveOrder.model_fields, *_KINDS})
    return (kind or MoveOrder).read(data, INCHES)
