"""The base class of all checked data, and the messages for what it refuses."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, SearoomError
from searoom.rulesets.core.units import Unit


def folded_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """Copy a table with its keys in lower case and joined by underscores."""
    folded: dict[str, Any] = {}
    for key, value in data.items():
        if (name := names.folded(str(key))) in folded:
            raise ScenarioError(f"{name} is given twice, in different spellings.", "Keep one.")
        folded[name] = value
    return folded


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
    """Make the error for a key that is not known, with a guess at what was meant."""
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
        known = keys_of(cls)
        if not known.issuperset(data):
            data = folded_keys(data)
            for key in data:
                if key not in known:
                    raise unknown_key(key, {*known, *cls.loader_keys} - {key})
        return data

    @classmethod
    def read(cls, data: object, unit: Unit) -> Self:
        """Check the data, or raise a ScenarioError that names the place of the first mistake."""
        try:
            return cls.model_validate(data, context=unit)
        except ValidationError as error:
            raise _first_mistake(error, data) from None


@cache
def keys_of(spec: type[Spec]) -> frozenset[str]:
    """Give the keys that a file may write for a kind of data."""
    return frozenset(field.alias or name for name, field in spec.model_fields.items())


def place_of(list_name: str, index: int, entry: object = None) -> str:
    """Name an entry of a list for a message.

    >>> place_of("ships", 1, {"id": "victory"})
    'ship 2 (victory)'
    """
    name = entry.get("id") if isinstance(entry, Mapping) else None
    shown = f" ({name[:40]})" if isinstance(name, str) and name.isprintable() else ""
    return f"{list_name.removesuffix('s')} {index + 1}{shown}"


def _first_mistake(error: ValidationError, data: Any) -> SearoomError:
    """Reword pydantic's first complaint for a player, with its place in the file."""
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
