"""The shape of a scenario's data, as far as it is the same for every game. Lengths come out in millimetres."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from searoom.geometry.outline import Outline, polygon
from searoom.geometry.pose import Pose
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.rulesets.core.units import Unit

S = TypeVar("S", bound="Spec")

FORMAT = 1
#: The lists that hold a scenario's pieces.
GROUPS = ("ships", "squadrons", "obstacles")


def _length(value: object, info: ValidationInfo) -> float:
    assert isinstance(info.context, Unit)
    return info.context.read(value)


def _size(value: object, info: ValidationInfo) -> float:
    length = _length(value, info)
    if length < 0.001:
        raise ScenarioError("this length must be more than zero.")
    return length


def _span(value: object, info: ValidationInfo) -> float:
    length = _length(value, info)
    if length < 0:
        raise ScenarioError("this length cannot be negative.")
    return length


def _pair(value: object) -> tuple[object, object]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ScenarioError(
            "this must be two lengths in square brackets.", 'Write it like [600, 200] or ["3 ft", "2 ft"].'
        )
    return value[0], value[1]


def _point(value: object, info: ValidationInfo) -> complex:
    return complex(*(_length(part, info) for part in _pair(value)))


def _extent(value: object, info: ValidationInfo) -> complex:
    return complex(*(_size(part, info) for part in _pair(value)))


def read_outline(value: object, info: ValidationInfo) -> Outline:
    if not isinstance(value, list | tuple) or len(value) > limits.OUTLINE_POINTS:
        raise ScenarioError(
            f"an outline is a list of 3 to {limits.OUTLINE_POINTS} points, like [[0, 0], [6, 0], [3, 5]]."
        )
    return polygon([_point(point, info) for point in value])


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ScenarioError("this must be a number, not true or false.")
    return value


def _degrees(value: object) -> object:
    if isinstance(value, str):
        return re.sub(r"(\N{DEGREE SIGN}|deg|degrees?)$", "", value.strip().lower()).strip()
    return _number(value)


def read_format(value: object) -> int:
    if str(value) not in (f"{FORMAT}", f"{FORMAT}.0"):
        raise ScenarioError(f"this Searoom reads format {FORMAT} only.", "A higher format needs a newer Searoom.")
    return FORMAT


def _line(text: str) -> str:
    line = " ".join(text.split())
    if re.search("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", line):
        raise ScenarioError("this text holds a control character.", "Type it again as plain text.")
    return line


def one_of(choices: Any, what: str) -> BeforeValidator:
    """Lets a field of the Literal type `choices` be typed in any case, and suggests the nearest for a slip."""
    return BeforeValidator(lambda value: names.exactly(str(value), get_args(choices), what))


#: Any length; one above zero; one of zero or more.
Distance = Annotated[float, PlainValidator(_length)]
Size = Annotated[float, PlainValidator(_size)]
Span = Annotated[float, PlainValidator(_span)]
#: [x, y] and [width, length], each as one complex number.
Point = Annotated[complex, PlainValidator(_point)]
Extent = Annotated[complex, PlainValidator(_extent)]
Shape = Annotated[Outline, PlainValidator(read_outline)]
Degrees = Annotated[float, BeforeValidator(_degrees), Field(ge=-1e6, le=1e6)]
Whole = Annotated[int, BeforeValidator(_number)]
Format = Annotated[int, PlainValidator(read_format)]
Count = Annotated[Whole, Field(ge=0, le=10_000)]
Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(_line)]
Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_line)]


def folded_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """The same entries, with keys in one spelling."""
    folded: dict[str, Any] = {}
    for key, value in data.items():
        if (name := names.folded(str(key))) in folded:
            raise ScenarioError(f"{name} is given twice, in different spellings.", "Keep one.")
        folded[name] = value
    return folded


def entries(data: dict[str, Any]) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """Each piece of unchecked data, with its list's name and its index. The lists become copies, safe to change."""
    for group in GROUPS:
        if isinstance(data.get(group), list | tuple) and len(data[group]) <= limits.PIECES:
            data[group] = list(data[group])
            for i, entry in enumerate(data[group]):
                if isinstance(entry, Mapping):
                    with located(place_of(group, i, entry)):
                        folded = folded_keys(entry)
                    yield group, i, folded


#: Words that people reach for, which are not spelt like the key that they mean.
_MEANT = {
    **dict.fromkeys(("facing", "angle", "rotation", "direction", "bearing"), "heading"),
    **dict.fromkeys(("position", "pos", "location", "x", "y"), "at"),
    **dict.fromkeys(("fire", "shoot", "target"), "attack"),
    **dict.fromkeys(("course", "maneuver", "manoeuvre"), "move"),
    **dict.fromkeys(("team", "player", "owner"), "side"),
    "name": "id",
}


def unknown_key(key: str, known: Collection[str]) -> ScenarioError:
    error = names.unknown(key, sorted(known), "key")
    if _MEANT.get(key) in known:
        error.fix = f"Did you mean {_MEANT[key]!r}?"
    elif key in ("ship", "move") and "ship" not in known and "id" in known:
        error.fix = "If an order starts here, head it with a line: [[orders]]"
    return error


class Spec(BaseModel):
    """Checked data. Keys may be in any case, and an unknown one is an error."""

    model_config = ConfigDict(
        frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True, str_strip_whitespace=True, defer_build=True
    )
    #: Keys that the loader has taken off before this is read. They are still worth suggesting.
    loader_keys: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known = {field.alias or name for name, field in cls.model_fields.items()}
        if not known.issuperset(data):
            data = folded_keys(data)
            for key in data:
                if key not in known:
                    raise unknown_key(key, {*known, *cls.loader_keys} - {key})
        return data

    @classmethod
    def read(cls: type[S], data: object, unit: Unit) -> S:
        """Raises ScenarioError, naming the place of the first mistake."""
        try:
            return cls.model_validate(data, context=unit)
        except ValidationError as error:
            raise _explained(error, data) from None


def place_of(list_name: str, index: int, entry: object = None) -> str:
    """
    >>> place_of("ships", 1, {"id": "victory"})
    'ship 2 (victory)'
    """
    name = entry.get("id") if isinstance(entry, Mapping) else None
    shown = f" ({name[:40]})" if isinstance(name, str) and name.isprintable() else ""
    return f"{list_name.removesuffix('s')} {index + 1}{shown}"


def _explained(error: ValidationError, data: Any) -> SearoomError:
    first = error.errors(include_url=False)[0]
    places: list[str] = []
    for step in first["loc"]:
        if isinstance(data, Mapping):
            data = next((value for key, value in data.items() if names.folded(str(key)) == step), None)
            places.append(str(step))
        elif isinstance(step, int) and isinstance(data, list | tuple) and step < len(data) and places:
            data = data[step]
            places[-1] = (
                place_of(places[-1], step, data) if isinstance(data, Mapping) else f"{places[-1]} item {step + 1}"
            )
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, SearoomError):
        mistake = cause
    elif first["type"] == "missing" and isinstance(first["loc"][-1], str):
        key = places.pop()
        mistake = ScenarioError(f"{key} is missing.", f"Add a line: {key} = ...")
    elif first["type"] in ("model_type", "dict_type"):
        mistake = ScenarioError("this must be a table of keys and values.")
    elif first["type"] in ("tuple_type", "list_type"):
        fix = f"Head each one with double brackets: [[{places[-1]}]]." if isinstance(data, Mapping) else ""
        mistake = ScenarioError("this must be a list.", fix)
    elif cause or first["type"] in ("too_long", "string_too_long"):
        mistake = ScenarioError(
            f"{cause or first['msg'].replace('Tuple', 'the list').replace(' after validation', '')}."
        )
    else:
        mistake = ScenarioError(f"{first['msg'].replace('Input', 'this', 1)}; it is {str(first['input'])[:40]!r}.")
    mistake.places[:0] = places
    return mistake


class PieceTolerance(Spec):
    """How well a pose is known, as standard deviations."""

    position: Span = 1.0
    heading: Annotated[Degrees, Field(ge=0, le=45)] = 0.5


class Tolerance(PieceTolerance):
    """How well the real table is known."""

    components: Annotated[float, Field(ge=0, le=10)] = 1.0

    def but(self, own: PieceTolerance) -> Tolerance:
        """With whatever a piece states for itself."""
        return self.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})


class PieceSpec(Spec):
    #: Those that place a piece by measurements.
    loader_keys = ("tape", "touching", "near")

    id: Name
    type: Name
    #: The known type that a type of the user's own starts from.
    like: Name | None = None
    side: Name = ""
    at: Point
    heading: Degrees = 0.0
    #: The loader gives this to the piece, so a game need not.
    tolerance: PieceTolerance | None = None

    @property
    def pose(self) -> Pose:
        return Pose(self.at, self.heading % 360)


class Setup(Spec):
    """A scenario without its orders. Each game adds its lists of pieces."""

    loader_keys = ("orders", "photo", "components")

    format: Format = FORMAT
    game: Name
    title: Text = ""
    table: Extent | None = None
    seed: Whole = 0
    tolerance: Tolerance = Field(default_factory=Tolerance.model_construct)
    figures: dict[str, Any] = Field(default_factory=dict)


Pieces = Annotated[tuple[S, ...], Field(max_length=limits.PIECES, fail_fast=True)]
