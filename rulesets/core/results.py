"""What `preview` and `measure` return, for any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np

from searoom.geometry.plane import Floats
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.events import Doubt, Event, Mark
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.units import Length

#: From best to worst for a player who wants to stay whole.
Outcome = Literal["clear", "squadrons", "obstacle", "ram", "collision", "off-table"]
#: An order as a file holds it: plain data, with lengths in the game's unit.
OrderData = dict[str, Any]


class Drawn:
    """A result that draws itself in a notebook. The front door supplies the painter, as rules know no pixels."""

    painter: ClassVar[Callable[[Any], str] | None] = None

    def _repr_svg_(self) -> str | None:
        return Drawn.painter(self) if Drawn.painter else None


@dataclass(frozen=True)
class PreviewedMove:
    """One way to move, and how it ends."""

    order: OrderData
    end: Pose
    #: The heading under which a summary counts it, such as "speed 3".
    group: str
    outcome: Outcome
    #: The outcome in a few words, such as "overlaps victory".
    summary: str
    #: The id of the ship that it runs into.
    overlaps: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    #: The order for an extra move that follows this one. The end and the outcome are then those of both.
    then: OrderData | None = None

    def state(self) -> dict[str, Any]:
        order = {"tool": None, **{key: value for key, value in self.order.items() if key != "ship"}}
        if self.then:
            order["then"] = {key: value for key, value in self.then.items() if key != "ship"}
        verdict = {"overlaps": self.overlaps, "outcome": self.outcome, "summary": self.summary}
        return {**order, "at": self.end.at, "heading": self.end.heading, **verdict, **self.details}


class Preview(Drawn):
    """Every move open to a ship. Where each ends is known at once; the words for it are built when asked for."""

    def __init__(self, table: Table, ship: Piece, ends: Poses, describe: Callable[[], Sequence[PreviewedMove]]) -> None:
        self.table, self.ship, self.ends, self._describe = table, ship, ends, describe

    @property
    def poses(self) -> Floats:
        """Rows of x, y and heading, in the game's unit."""
        at = self.ends.at / self.table.unit.millimetres
        return np.array([at.real, at.imag, self.ends.headings]).T

    @cached_property
    def courses(self) -> Sequence[PreviewedMove]:
        return self._describe()

    def only(self, wanted: Callable[[PreviewedMove], bool]) -> Preview:
        """The courses that pass a test."""
        kept = [i for i, course in enumerate(self.courses) if wanted(course)]
        return Preview(self.table, self.ship, self.ends[kept], lambda: [self.courses[i] for i in kept])

    def to_dict(self) -> dict[str, Any]:
        unit = self.table.unit
        return {
            "unit": unit.name,
            "ship": self.ship.id,
            "notes": list(self.table.notes),
            "courses": unit.export([c.state() for c in self.courses]),
        }

    def __len__(self) -> int:
        return len(self.ends)

    def __repr__(self) -> str:
        return f"<Preview of {len(self)} courses for {self.ship.id}>"


@dataclass(frozen=True, kw_only=True)
class Shot:
    """Whether one weapon position can fire at a target, or at one zone of it."""

    source: str
    target: str | None
    #: The geometry allows it, though there may be no dice at this range.
    allowed: bool
    range: str | None
    distance: float | None
    obstructed: bool
    #: How many of each kind, without zeros.
    dice: Mapping[str, int]
    #: Builds `ruling`, when it is first asked for.
    explain: Callable[[], Event] = field(compare=False, repr=False)
    #: The order that takes the shot, if there is one.
    order: OrderData | None = None

    @cached_property
    def ruling(self) -> Event:
        """Its sentence, margin, witness and marks, with any further fields in its details."""
        return self.explain()

    def to_dict(self, table: Table) -> dict[str, Any]:
        distance = None if self.distance is None else table.unit.number(self.distance)
        ruling = {k: v for k, v in self.ruling.to_dict(table.unit).items() if k not in ("kind", "ship")}
        reach = {"allowed": self.allowed, "range": self.range, "distance": distance, "obstructed": self.obstructed}
        return {"from": self.source, "to": self.target, **reach, "dice": dict(self.dice), **ruling}


@dataclass(frozen=True, kw_only=True)
class Measurement(Drawn):
    """From one piece to another."""

    table: Table = field(repr=False)
    a: str
    b: str
    distance: float
    #: Between the nearest points.
    line: tuple[complex, complex]
    text: str
    shots: Sequence[Shot] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    marks: Callable[[], Sequence[Mark]] = field(default=tuple, compare=False, repr=False)
    #: Finds `doubt`, when it is first asked for. `Game.measure` supplies it.
    weigh: Callable[[], Doubt | None] | None = field(default=None, compare=False, repr=False)

    @cached_property
    def doubt(self) -> Doubt | None:
        """How likely the ruler is to read the same on the real table. Each shot's ruling has a doubt of its own."""
        return self.weigh() if self.weigh else None

    @property
    def close_call(self) -> bool:
        """Whether the ruler could well read otherwise on the real table."""
        return bool(self.doubt and self.doubt.close_call)

    @property
    def notes(self) -> tuple[str, ...]:
        """Its warning of a close call, if any."""
        return (self.doubt.sentence(),) if self.doubt and self.close_call else ()

    def to_dict(self) -> dict[str, Any]:
        data = {"distance": Length(self.distance), "witness": {"points": self.line}, "text": self.text, **self.details}
        if self.close_call:
            data |= {"close_call": True, "notes": self.notes}
        shots = [shot.to_dict(self.table) for shot in self.shots]
        return {
            "unit": self.table.unit.name,
            "from": self.a,
            "to": self.b,
            **self.table.unit.export(data),
            "shots": shots,
        }
