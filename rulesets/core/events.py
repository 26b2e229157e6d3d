"""What happened, why, and the geometry that decided it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import shapely

from geometry.pose import Pose
from rulesets.core.units import Length, Unit

Role = Literal["tool", "path", "swept", "arc", "band", "zone", "sight", "blocked", "contact"]


class Mark(NamedTuple):
    """A polygon, line or point to draw on the table. It decides nothing, so its curves may be polygons."""

    role: Role
    shape: shapely.Geometry
    label: str = ""


@dataclass(frozen=True)
class Witness:
    """The geometry that decided a ruling."""

    #: The ends of the line whose length decided it, where there is one.
    line: tuple[complex, complex] | None = None
    #: Any other points that matter, such as where two hulls met.
    points: tuple[complex, ...] = ()
    #: Poses at which the ship was tried and did not stay. The line refers to the first.
    tried: tuple[Pose, ...] = ()

    def state(self) -> dict[str, Any]:
        return {"points": [*(self.line or ()), *self.points], **({"tried": self.tried} if self.tried else {})}


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: str
    #: The id of the piece that it happened to; empty for an event of the game as a whole.
    ship: str = ""
    rule: str
    #: What a player can read out.
    text: str
    #: The fields of this kind of event. Wrap each length in `Length`.
    details: Mapping[str, Any] = field(default_factory=dict)
    #: How far, in millimetres, a geometric event is from the opposite verdict.
    margin: float | None = None
    close_call: bool = False
    witness: Witness | None = None
    #: What the rules then did, a short sentence each: dice, cards, damage.
    effects: tuple[str, ...] = ()
    #: Sentences on doubt and on whose choice something was.
    notes: tuple[str, ...] = ()
    #: The names of the assumed figures and rules that it rests on.
    assumed: tuple[str, ...] = ()
    #: For animation: poses along the way that the piece went, first to last, near enough to blend between.
    track: Callable[[], Sequence[Pose]] = field(default=tuple, compare=False, repr=False)
    #: Shapes that explain it. Like `track`, built only when something is drawn.
    marks: Callable[[], Sequence[Mark]] = field(default=tuple, compare=False, repr=False)

    def to_dict(self, unit: Unit) -> dict[str, Any]:
        data: dict[str, Any] = {"kind": self.kind, **({"ship": self.ship} if self.ship else {}), **self.details}
        data |= {"rule": self.rule, "text": self.text}
        if self.margin is not None and math.isfinite(self.margin):
            witness = (self.witness or Witness()).state()
            data |= {"margin": Length(max(self.margin, 0)), "close_call": self.close_call, "witness": witness}
        data |= {key: value for key in ("effects", "notes", "assumed") if (value := getattr(self, key))}
        exported: dict[str, Any] = unit.export(data)
        return exported
