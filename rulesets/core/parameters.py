"""A game's dimensions and doubtful rules: each with how well it is known, and each open to a scenario's override."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from searoom.rulesets.core.units import Length, Unit


@dataclass(frozen=True)
class Parameter:
    """One entry of a game's `figures.toml`. Lengths are in millimetres."""

    name: str
    kind: Literal["length", "number", "rule"]
    value: float | str
    #: "stated" is a figure that the scenario gave.
    status: Literal["official", "measured", "assumed", "stated"]
    about: str
    source: str = ""
    #: One standard deviation.
    uncertainty: float = 0.0
    #: The readings that a rule may have, or the least and the most that a length or a number may be.
    allowed: tuple[Any, ...] = ()
    #: What is assumed, as a player would say it. `{}` stands for the value.
    assumption: str = ""
    #: The other values that a guess with no uncertainty might well have. For a rule, the default is all that it allows.
    rivals: tuple[Any, ...] | None = None

    @property
    def other_readings(self) -> tuple[Any, ...]:
        """The values to try, to see whether a ruling turns on this one. With none, it is taken to."""
        rivals = self.allowed if self.rivals is None and self.kind == "rule" else self.rivals or ()
        return tuple(rival for rival in rivals if rival != self.value)

    @property
    def phrase(self) -> str:
        """What it is, in a player's words, to go in the middle of a sentence."""
        return self.about[:1].lower() + self.about[1:]

    def assumption_text(self, unit: Unit) -> str:
        """Say what is assumed, without the figure's name."""
        value = replace(self, uncertainty=0).text(unit)
        return f"{self.assumption.format(value)}." if self.assumption else f"{self.about}: {value}."

    def to_dict(self, unit: Unit) -> dict[str, Any]:
        mark = Length if self.kind == "length" else lambda value: value
        shown = {"value": mark(self.value), "uncertainty": mark(self.uncertainty)}
        return {**unit.export(shown), "kind": self.kind, "status": self.status, "about": self.about}

    def text(self, unit: Unit) -> str:
        """Write its value, with any uncertainty, for a sentence."""
        if self.kind == "rule":
            return str(self.value)
        show = unit.text if self.kind == "length" else "{:g}".format
        return show(float(self.value)) + (f" \N{PLUS-MINUS SIGN} {show(self.uncertainty)}" if self.uncertainty else "")


@dataclass(frozen=True)
class Parameters:
    """All of a game's parameters. They are hashable, so that what is built from them can be cached."""

    entries: tuple[Parameter, ...]

    @classmethod
    def load(cls, path: Path, unit: Unit) -> Parameters:
        entries = []
        for name, entry in tomllib.loads(path.read_text("utf-8")).items():
            read = unit.read if entry["kind"] == "length" else lambda value: value
            numbers = {key: read(entry[key]) for key in ("value", "uncertainty") if key in entry}
            lists = {key: tuple(map(read, entry[key])) for key in ("allowed", "rivals") if key in entry}
            entries.append(Parameter(name, **entry | numbers | lists))
        return cls(tuple(entries))

    @cached_property
    def named(self) -> Mapping[str, Parameter]:
        return frozendict({entry.name: entry for entry in self.entries})

    @cached_property
    def _hash(self) -> int:
        return hash(self.entries)

    def __hash__(self) -> int:
        return self._hash

    def __iter__(self) -> Iterator[Parameter]:
        return iter(self.entries)

    def __getitem__(self, name: str) -> float:
        return float(self.named[name].value)

    def rule(self, name: str) -> str:
        """Give the reading in force of a doubtful rule."""
        return str(self.named[name].value)

    def read_as(self, name: str, value: float | str) -> Parameters:
        """Give one parameter another value."""
        return Parameters(tuple(replace(each, value=value) if each.name == name else each for each in self))

    def as_assumed(self, name: str) -> Parameters:
        """Mark a parameter as a guess, so that rulings name it even though the scenario stated it."""
        return Parameters(tuple(replace(each, status="assumed") if each.name == name else each for each in self))

    def assumed(self, *used: str) -> tuple[str, ...]:
        """Pick out the guesses among the parameters that a ruling used."""
        return tuple(name for name in used if self.named[name].status == "assumed")
