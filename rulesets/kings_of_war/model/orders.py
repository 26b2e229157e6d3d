"""The forms that an order may take."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo

from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.kings_of_war.model.cards import ByWeapon, PositionName
from searoom.rulesets.kings_of_war.model.criticals import Result
from searoom.rulesets.kings_of_war.model.pieces import SpeedName, WindName
from searoom.rulesets.path_moves.notation import Move
from searoom.rulesets.schema.fields import Degrees, Name, Span, Whole, as_list
from searoom.rulesets.schema.order import OrderSpec
from searoom.rulesets.schema.spec import Spec, folded_keys


def _critical(value: object, info: ValidationInfo) -> int | Result:
    if isinstance(value, Mapping):
        return Result.read(value, INCHES)
    if not isinstance(value, int) or isinstance(value, bool):
        raise ScenarioError("a critical is the roll on the table, or its result like { damage = 5, fire = true }.")
    return value


_LIST = Field(max_length=limits.DICE), BeforeValidator(as_list)
Face = Annotated[Whole, Field(ge=1, le=10)]
Faces = Annotated[tuple[Face, ...], *_LIST]
StepNumber = Annotated[Whole, Field(ge=1, le=3)]


class StatedDice(Spec):
    """Whatever was rolled for one volley. The rest is drawn from the seed."""

    roll: ByWeapon[Faces] | None = None
    criticals: Annotated[tuple[Annotated[int | Result, PlainValidator(_critical)], ...], *_LIST] = ()
    #: In the order in which the ruling uses them.
    damage_dice: Faces = ()
    #: For each Indirect miss: the D6, and the heading in which it points.
    scatter: Annotated[tuple[tuple[Annotated[Face, Field(le=6)], Degrees], ...], Field(max_length=limits.DICE)] = ()


class Fire(StatedDice):
    """One shot by the ship that has the order."""

    position: PositionName
    target: Name | None = None
    step: StepNumber | None = None
    #: How far into that step; with no step, into the whole move.
    after: Span | None = None
    #: A Veteran crew's D6 to choose its target.
    skill: Annotated[Face, Field(le=6)] | None = None


class React(StatedDice):
    """One enemy's Fire as She Bears at the moving ship."""

    ship: Name
    step: StepNumber | None = None
    position: PositionName | None = None


def _entries(key: str) -> BeforeValidator:
    """One entry may stand for a list of one, and a word for an entry that has only `key`."""
    return BeforeValidator(lambda value: [{key: each} if isinstance(each, str) else each for each in as_list(value)])


Fires = Annotated[tuple[Fire, ...], Field(max_length=4), _entries("position")]


def _evade(value: object) -> bool | tuple[tuple[str, bool | tuple[int, ...]], ...]:
    if isinstance(value, bool):
        return value
    fix = "Write evade = true or false; or by the other ship's id, with the D6s if you like: evade = { orc = [5, 2] }."
    if not isinstance(value, Mapping) or len(value) > limits.DICE:
        raise ScenarioError("this is not a result of evading.", fix)
    results: list[tuple[str, bool | tuple[int, ...]]] = []
    for name, said in value.items():
        faces = tuple(said) if isinstance(said, list | tuple) else (said,)
        if not isinstance(said, bool) and not (faces and all(type(face) is int and 1 <= face <= 6 for face in faces)):
            raise ScenarioError(f"for {name}, give true, false, or faces of a D6.", fix)
        results.append((str(name), said if isinstance(said, bool) else faces))
    return tuple(results)


#: One result for every ship that is met, or pairs of a ship's id and the result or the dice against it.
Evade = Annotated[bool | tuple[tuple[str, bool | tuple[int, ...]], ...], PlainValidator(_evade)]


class MoveOrder(OrderSpec):
    """An order to move, with the shots and reactions that happen on the way."""

    ship: Name
    move: Move
    speed: SpeedName | None = None
    #: It means to collide, so it does not roll to evade.
    ram: bool = False
    evade: Evade | None = None
    fire: Fires = ()
    react: Annotated[tuple[React, ...], Field(max_length=limits.DICE), _entries("ship")] = ()
    #: Take the best shot of each position, and every reaction at its first chance to hit.
    fire_best: bool = False
    react_all: bool = False


class Shoot(OrderSpec):
    """An order to fire from where the ship stands."""

    ship: Name
    fire: Annotated[Fires, Field(min_length=1)]
    reaction: bool = False


class Changes(Spec):
    """What a `Record` order does to a ship."""

    #: Added to what it has; negative to repair or put out.
    damage: Annotated[Whole, Field(ge=-10_000, le=10_000)] = 0
    fires: Annotated[Whole, Field(ge=-100, le=100)] = 0
    speed: SpeedName | None = None
    crippled: bool | None = None
    grounded: bool | None = None
    #: It has sunk or surrendered.
    lost: bool = False


class Record(OrderSpec):
    """The result of a rule that Searoom does not have, which the players worked out."""

    ship: Name
    record: Changes


class EndTurn(OrderSpec):
    end_turn: Literal[True]
    wind: WindName | None = None


_KINDS: dict[str, type[OrderSpec]] = {"move": MoveOrder, "fire": Shoot, "record": Record, "end_turn": EndTurn}


def read_order(data: Mapping[str, Any]) -> OrderSpec:
    data = folded_keys(data)
    for key, kind in _KINDS.items():
        if key in data:
            return kind.read(data, INCHES)
    for key in data:
        names.exactly(key, [field for kind in _KINDS.values() for field in kind.model_fields], "key")
    raise ScenarioError("this order does nothing.", f'Add {names.listed(_KINDS, "or")}, like move = "F R30 F".')
