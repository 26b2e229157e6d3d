"""A user's own types of piece, and the file that keeps them and their measurements for many scenarios.

A type is a name for some keys, which each piece of that type inherits. It may be `like` another, and inherit in turn.
A figure is one of the game's dimensions, as the user measured it.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from searoom.rulesets import game_named
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.rulesets.core.table import Objection
from searoom.rulesets.game import Game
from searoom.rulesets.schema.fields import Name, Text
from searoom.rulesets.schema.overrides import with_overrides
from searoom.rulesets.schema.setup import FORMAT, Format, entries
from searoom.rulesets.schema.spec import Spec, folded_keys, place_of
from searoom.scenarios.file.files import check_size, named_path, read_text, read_toml
from searoom.scenarios.file.migrations import migrated

Keys = dict[str, Any]


class _ComponentsSpec(Spec):
    """What a scenario and a components file can both hold."""

    figures: dict[str, Any] = Field(default_factory=dict)
    types: Annotated[tuple[dict[str, Any], ...], Field(max_length=limits.TYPES)] = ()


class _ScenarioComponents(_ComponentsSpec):
    components: Text | None = None


class _ComponentsFile(_ComponentsSpec):
    format: Format = FORMAT
    game: Name | None = None
    title: Text = ""


class _Heading(Spec):
    name: Name
    like: Name | None = None


class _Type(NamedTuple):
    name: str
    like: str | None
    keys: Keys
    place: str


class Components:
    """The figures and types of a scenario. Its own come before those of the file that it names."""

    def __init__(self, game: Game[Any], data: Mapping[str, Any], folder: Path | None) -> None:
        self.game, self._types, self.figures = game, dict[str, _Type](), Keys()
        self._catalogue_name = cache(self._match_catalogue)
        self._find = cache(self._type_named)
        own = _ScenarioComponents.read(
            {key: data[key] for key in _ScenarioComponents.model_fields if key in data}, game.info.unit
        )
        self.objection: Objection | None = None
        if own.components is not None:
            with located(f"components {own.components!r}"):
                path = named_path(own.components, folder)
                shared = _ComponentsFile.read(migrated(game, read_toml(read_text(path))), game.info.unit)
                if not (shared.figures or shared.types):
                    self.objection = Objection(
                        f"components {own.components!r} holds no figures and no types.",
                        "Check that it was saved, or take out the components line.",
                    )
                if shared.game and game_named(shared.game) is not game:
                    raise ScenarioError(f"it is for {shared.game}, and this scenario is {game.info.name}.")
                with_overrides(game.info.parameters, shared.figures, game.info.unit)
                self._add(shared, f" in {own.components}")
        self._add(own, "")

    def inlined(self, data: Mapping[str, Any]) -> Keys:
        """Give the scenario's data so that it needs no components file."""
        types = [{"name": t.name, **({"like": t.like} if t.like else {}), **t.keys} for t in self._types.values()]
        own = {"figures": self.figures, "types": types}
        return _without(data, *_ScenarioComponents.model_fields) | {key: value for key, value in own.items() if value}

    @contextmanager
    def written_out(self, data: Mapping[str, Any]) -> Iterator[Keys]:
        """Give the data as a game reads it, with each type merged under its pieces. A mistake inside names the type."""
        full: Keys = _without(data, *_ScenarioComponents.model_fields) | {"figures": self.figures}
        typed: dict[str, tuple[Keys, str]] = {}
        for group, i, entry in entries(full) if self._types else ():
            if kind := self._find(str(entry.get("like", entry.get("type")))[:100]):
                with located(kind.place):
                    merged = _merge(self._inherited_keys(kind), _without(entry, "like"))
                full[group][i] = merged if "like" in entry else merged | {"type": kind.name}
                typed[place_of(group, i, entry)] = entry, kind.place
        if typed:
            check_size(full)
        try:
            yield full
        except SearoomError as error:
            if error.places and error.places[0] in typed and not error.message.endswith("is missing."):
                entry, place = typed[error.places[0]]
                if not (error.places[1:] and error.places[1].split()[0] in entry):
                    error.places.insert(1, f"from {place}")
            elif self._types and re.match(r"unknown \w+ type", error.message):
                error.fix += f" Your own types include {names.listed([t.name for t in self._types.values()][:8])}."
            raise

    def _add(self, own: _ComponentsSpec, where: str) -> None:
        with located("figures"):
            self.figures |= folded_keys(own.figures)
        added: dict[str, _Type] = {}
        for i, written in enumerate(own.types):
            with located(f"type {i + 1}"):
                keys = folded_keys(written)
                heading = _Heading.read(
                    {key: keys.pop(key) for key in ("name", "like") if key in keys}, self.game.info.unit
                )
                name = heading.name if heading.like else self._catalogue_name(heading.name) or heading.name
                if _type_key(name) in added:
                    raise ScenarioError(f"two types have the name {name!r}.", "Give each its own.")
                if "type" in keys:
                    raise ScenarioError("a type has no type.", "To start from a known one, write like instead.")
                added[_type_key(name)] = _Type(name, heading.like, keys, place_of("types", i, {"id": name}) + where)
        self._types |= added

    def _match_catalogue(self, name: str) -> str | None:
        found = names.matches(name, _catalogue(self.game), self.game.info.short_names)
        return found[0] if len(found) == 1 else None

    def _type_named(self, name: str) -> _Type | None:
        """Find a user's type. A short name prefers the game's, so that adding a type never changes other pieces."""
        if _type_key(name) in self._types:
            return self._types[_type_key(name)]
        if printed := self._catalogue_name(name):
            return self._types.get(_type_key(printed))
        found = names.matches(name, [kind.name for kind in self._types.values()])
        return self._types[_type_key(names.choose(name, found, "type"))] if found else None

    def _inherited_keys(self, kind: _Type, depth: int = 0) -> Keys:
        """Give a type's keys, laid over those of the types that it is like."""
        parent = self._find(kind.like) if kind.like else None
        if parent is None or parent is kind:
            return kind.keys | ({"like": kind.like} if kind.like else {})
        if depth == 10:
            raise ScenarioError("its like goes round in a circle, or through more than 10 types.")
        known = {"like": parent.name} if self._catalogue_name(parent.name) == parent.name else {}
        return _merge(known | self._inherited_keys(parent, depth + 1), kind.keys)


@cache
def _catalogue(game: Game[Any]) -> tuple[str, ...]:
    return tuple(listing.name for listing in game.catalogue())


def _type_key(name: str) -> str:
    return "".join(names.words(name)) or name


def _without(data: Mapping[str, Any], *keys: str) -> Keys:
    return {key: value for key, value in data.items() if key not in keys}


def _merge(under: Keys, entry: Keys) -> Keys:
    """Lay one entry's keys over another's. Tables such as `shields` merge key by key."""
    merged = under | entry
    for key in under.keys() & entry.keys():
        if isinstance(under[key], dict) and isinstance(entry[key], dict):
            merged[key] = folded_keys(under[key]) | folded_keys(entry[key])
    return merged
