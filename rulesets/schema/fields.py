"""The kinds of value that a file's keys hold. Every length comes out in millimetres."""

import re
from typing import Annotated, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo

from searoom.geometry.outline import Outline, polygon
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.typography import plain_numbers
from searoom.rulesets.core.units import Unit, read_number


def unit_of(info: ValidationInfo) -> Unit:
    """Give the unit of a bare number in the data being read."""
    assert isinstance(info.context, Unit)
    return info.context


def _length(value: object, info: ValidationInfo) -> float:
    return unit_of(info).read(value)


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
    """Read a list of points as a polygon."""
    if not isinstance(value, list | tuple) or len(value) > limits.OUTLINE_POINTS:
        raise ScenarioError(
            f"an outline is a list of 3 to {limits.OUTLINE_POINTS} points, like [[0, 0], [6, 0], [3, 5]]."
        )
    return polygon([_point(point, info) for point in value])


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ScenarioError("this must be a number, not true or false.")
    return value


def _without_degree_sign(value: object) -> object:
    if isinstance(value, str):
        number = re.sub(r" ?(\N{DEGREE SIGN}|deg\.?|degrees?)$", "", plain_numbers(value[:100]))
        return read_number(number) if re.fullmatch(r"-?(\d+ )?\d+/\d+", number) else number
    return _not_boolean(value)


def _one_line(text: str) -> str:
    line = " ".join(text.split())
    if re.search("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", line):
        raise ScenarioError("this text holds a control character.", "Type it again as plain text.")
    return line


def as_list(value: object) -> list[object]:
    """Let one value stand for a list of one."""
    return list(value) if isinstance(value, list | tuple) else [value]


def one_of(choices: object, what: str) -> BeforeValidator:
    """Let a field of the Literal type `choices` be typed in any case, and suggest the nearest for a slip."""
    return BeforeValidator(lambda value: names.exactly(str(value), get_args(choices), what))


#: A Distance is any length, a Size is above zero, and a Span is zero or more.
Distance = Annotated[float, PlainValidator(_length)]
Size = Annotated[float, PlainValidator(_size)]
Span = Annotated[float, PlainValidator(_span)]
#: [x, y] and [width, length], each as one complex number.
Point = Annotated[complex, PlainValidator(_point)]
Extent = Annotated[complex, PlainValidator(_extent)]
Shape = Annotated[Outline, PlainValidator(read_outline)]
Degrees = Annotated[float, BeforeValidator(_without_degree_sign), Field(ge=-1e6, le=1e6)]
Whole = Annotated[int, BeforeValidator(_not_boolean)]
Count = Annotated[Whole, Field(ge=0, le=10_000)]
Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(_one_line)]
Name = Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_one_line)]
