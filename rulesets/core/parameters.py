"""A game's dimensions and doubtful rules: each with how well it is known, and each open to a scenario's override."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import Length, Unit
from searoom.rulesets.schema.spec import Degrees, Distance, Span, Spec, folded_keys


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

    def to_dict(self, unit: Unit) -> dict[str, Any]:
        mark = Length if self.kind == "length" else lambda value: value
        shown = {"value": mark(self.value), "uncertainty": mark(self.uncertainty)}
        return {**unit.export(shown), "kind": self.kind, "status": self.status, "about": self.about}

    def text(self, unit: Unit) -> str:
        if self.kind == "rule":
            return str(self.value)
        show = unit.text if self.kind == "length" else "{:g}".format
        return show(float(self.value)) + (f" \N{PLUS-MINUS SIGN} {show(self.uncertainty)}" if self.uncertainty else "")


class _LengthSpec(Spec):
    value: Distance
    uncertainty: Span | None = None


class _NumberSpec(Spec):
    value: Degrees
    uncertainty: Degrees | None = None


@dataclass(frozen=True)
class Parameters:
    """Hashable, so that what is built from them can be cached."""

    entries: tuple[Parameter, ...]

    @classmethod
    def load(cls, path: Path, unit: Unit) -> Parameters:
        entries = []
        for name, entry in tomllib.loads(path.read_text("utf-8")).items():
            read = unit.read if entry["kind"] == "length" else lambda value: value
            numbers = {key: read(entry[key]) for key in ("value", "uncertainty") if key in entry}
            entries.append(Parameter(name, **entry | numbers | {"allowed": tuple(map(read, entry["allowed"]))}))
        return cls(tuple(entries))

    @cached_property
    def named(self) -> Mapping[str, Parameter]:
        return {figure.name: figure for figure in self.entries}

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
        return str(self.named[name].value)

    def assumed(self, *used: str) -> tuple[str, ...]:
        """Those of the figures `used` by a ruling that are guesses."""
        return tuple(name for name in used if self.named[name].status == "assumed")

    def overridden(self, stated: Mapping[str, Any], unit: Unit) -> Parameters:
        """With a scenario's `[figures]`: each a value, or a table of `value` and `uncertainty`."""
        changed = dict(self.named)
        with located("figures"):
            for key, given in folded_keys(stated).items():
                name = names.exactly(key, self.named, "figure")
                with located(name):
                    changed[name] = _stated(changed[name], given, unit)
        return Parameters(tuple(changed.values())) if stated else self


def _stated(figure: Parameter, given: object, unit: Unit) -> Parameter:
    if figure.kind == "rule":
        return replace(figure, value=names.exactly(str(given), figure.allowed, "reading"), status="stated")
    model = _LengthSpec if figure.kind == "length" else _NumberSpec
    spec = model.read(given if isinstance(given, Mapping) else {"value": given}, unit)
    least, most = figure.allowed
    uncertainty = figure.uncertainty if spec.uncertainty is None else spec.uncertainty
    if not (least <= spec.value <= most and 0 <= uncertainty <= most):
        bounds = " to ".join(replace(figure, value=bound, uncertainty=0).text(unit) for bound in figure.allowed)
        raise ScenarioError(f"this figure must be from {bounds}, with an uncertainty to match.", "Check its unit.")
    return replace(figure, value=spec.value, uncertainty=uncertainty, status="stated")
