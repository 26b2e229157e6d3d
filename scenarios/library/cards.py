"""Turning what a player types in a card's form into a type, and back."""

import re
from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.entry_forms import Box, CardForm
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.rulesets.game import Game
from searoom.scenarios.file.components import Keys
from searoom.scenarios.file.editing import typed, written
from searoom.scenarios.file.loader import build_start

NAME = "Name"
_PROPERTY = re.compile(r"(?P<name>[^\d(]+?)\s*(?:\((?P<bracketed>.*)\)|(?P<bare>\d.*))?")
_BARE_NUMBER = re.compile(r"[\d.,]+")
_NOTHING = ("", "-", "\N{EN DASH}")


def card_texts(form: CardForm, keys: Mapping[str, Any]) -> dict[str, str]:
    """Give the text of each box for a type."""
    texts = {NAME: str(keys.get("name", ""))}
    for box in form.boxes:
        if box.key:
            value = _value_at(keys, box)
            # A bare number in a file is in the game's unit, which need not be the box's.
            bare = box.unit and isinstance(value, int | float)
            texts[box.name] = "" if value is None else f"{value} in" if bare else written(value)
        else:
            texts[box.name] = ", ".join(
                key.replace("_", " ").title() + ("" if value is True else f" ({written(value)})")
                for key, value in _properties(form, keys).items()
            )
    return texts


def card_type(game: Game[Any], texts: Mapping[str, str], before: Mapping[str, Any] = frozendict()) -> Keys:
    """Make a type from the text of each box. Keys of `before` that the form does not show are kept.

    Raises ScenarioError unless a ship of that type can be put on a table.
    """
    form = game.info.card_form
    assert form
    filled = {name: text.strip() for name, text in texts.items() if text.strip() not in _NOTHING}
    if empty := [name for name in (NAME, *(box.name for box in form.boxes if box.required)) if name not in filled]:
        raise ScenarioError(f"fill in {names.listed(empty)}.")
    shown = {box.key[0] for box in form.boxes if box.key} | _properties(form, before).keys()
    if any(box.name in filled and box.key[:1] and box.key[0] in form.shape_keys for box in form.boxes):
        shown |= set(form.shape_keys)
    keys: Keys = {"name": filled[NAME]} | {k: v for k, v in before.items() if k not in {"name", *shown}}
    for box in form.boxes:
        with located(box.name):
            _put(keys, box, filled.get(box.name, ""))
    keys |= {key: deepcopy(value) for key, value in form.blank.items() if key not in keys}
    for key, value in keys.items():
        if isinstance(value, list) and None in value:
            together = [box.name for box in form.boxes if box.key[:1] == (key,)]
            raise ScenarioError(f"give both {names.listed(together)}, or neither.")
    keys = checked(game, keys)
    if names.folded(keys["name"]) != names.folded(filled[NAME]):
        raise ScenarioError(
            f"{filled[NAME]!r} is short for the {keys['name']}.", "Write that in full, or another name."
        )
    return keys


def checked(game: Game[Any], keys: Keys) -> Keys:
    """Give a type under the name that the game spells it with, if a ship of it can be put on a table."""
    ship = {"id": "it", "type": keys["name"], "at": [0, 0]}
    data = {"game": game.info.name, **game.info.starter, "types": [keys], "ships": [ship]}
    try:
        return keys | {"name": build_start(game, data, None)[1].pieces["it"].type}
    except SearoomError as error:
        del error.places[: 2 if error.places[1:] and error.places[1].startswith("from ") else 1]
        raise


def _value_at(keys: Mapping[str, Any], box: Box) -> Any:
    value: Any = keys
    for part in box.key:
        if isinstance(part, int):
            value = value[part] if isinstance(value, list) and part < len(value) else None
        else:
            value = value.get(part) if isinstance(value, Mapping) else None
    return value


def _properties(form: CardForm, keys: Mapping[str, Any]) -> Keys:
    """Pick out the keys that belong in the form's list of properties, if it has one."""
    if all(box.key for box in form.boxes):
        return {}
    elsewhere = {"name", "like", *form.shape_keys, *(box.key[0] for box in form.boxes if box.key)}
    return {key: value for key, value in keys.items() if key not in elsewhere and not isinstance(value, list | dict)}


def _put(keys: Keys, box: Box, text: str) -> None:
    value = f"{text} {box.unit}" if box.unit and _BARE_NUMBER.fullmatch(text) else _typed(text)
    match box.key:
        case () if text:
            for part in filter(None, map(str.strip, text.split(","))):
                if not (found := _PROPERTY.fullmatch(part)):
                    raise ScenarioError(f"cannot read {part!r}.", f"Write them {box.hint}.")
                keys[names.folded(found["name"])] = _typed(found["bracketed"] or found["bare"] or "yes")
        case (str(key),) if text:
            keys[key] = value
        case (str(key), str(inner)) if text:
            keys.setdefault(key, {})[inner] = value
        case (str(key), int(index)) if text:
            keys.setdefault(key, [None, None])[index] = value


def _typed(text: str) -> Any:
    """Read one value. It may be yes or no, and a comma in it does not make it a list."""
    return {"yes": True, "no": False}.get(
        text.casefold(), typed(text, prose=not re.fullmatch(r"[\d.]+|true|false", text))
    )
