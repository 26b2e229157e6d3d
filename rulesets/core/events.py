"""What happened, why, and the geometry that decided it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

import shapely

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.draws import Draw, draws_sentence, stating
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.units import Length, Unit

#: A ruling whose chance of holding is under this is a close call.
SAFE_CHANCE = 0.975
_FRACTIONS = ((1, 10), (1, 5), (1, 3), (1, 2), (2, 3), (4, 5), (9, 10))

Role = Literal["tool", "path", "swept", "arc", "band", "reach", "zone", "sight", "blocked", "contact"]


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


@dataclass(frozen=True)
class Evidence:
    """How near a geometric ruling came to the opposite verdict, and the geometry that decided it."""

    #: In millimetres.
    margin: float
    witness: Witness


class NearMiss(NamedTuple):
    """How an order fell short of something that nearly happened, for drawing."""

    #: Where the piece was as it came nearest.
    pose: Pose
    #: The gap that would have to close. There is none if something stood in the way instead.
    line: tuple[complex, complex] | None
    #: What it nearly reached, where that is not a piece.
    marks: Sequence[Mark] = ()

    @property
    def gap(self) -> float | None:
        """The length of its line."""
        return abs(self.line[1] - self.line[0]) if self.line else None

    @classmethod
    def of_reach(cls, pose: Pose, line: tuple[complex, complex], reach: float) -> NearMiss:
        """Give the miss of all that is within `reach` of a piece, from the shortest line to the piece itself."""
        start, end = line
        share = max(1 - reach / max(abs(end - start), TOUCH), 0)
        return cls(pose, (start, start + share * (end - start)))


class Doubt(NamedTuple):
    """How likely a ruling is to hold on the real table."""

    chance: float
    #: What most often happens when it does not, if that is some other fact.
    instead: Fact | None = None

    @property
    def close_call(self) -> bool:
        """Whether the chance is low enough to be worth a player's notice."""
        return self.chance < SAFE_CHANCE

    def sentence(self) -> str:
        """Warn of a close call."""
        instead = f" If not, most likely {self.instead.sentence()}" if self.instead else ""
        return f"Close call: the chance that this holds on the real table is {rough_chance(self.chance)}.{instead}"


class Checks(Protocol):
    """What can be learnt about a ruling by making it again on other tables."""

    def doubt(self, event: Event) -> Doubt | None:
        """Find how likely an event is to hold, unless the table is known exactly."""

    def near_miss(self, event: Event) -> NearMiss | None:
        """Find what a close call nearly did as well, if that is what puts it in doubt."""

    def turns_on(self, name: str) -> bool:
        """Say whether another reading of a parameter would change the ruling."""


def rough_chance(chance: float) -> str:
    """Word a chance no more finely than a hundred samples allow.

    >>> rough_chance(0.02), rough_chance(0.64), rough_chance(0.96)
    ('under 1 in 10', 'about 2 in 3', 'over 9 in 10')
    """
    if not 0.06 <= chance <= 0.94:
        return "under 1 in 10" if chance < 0.5 else "over 9 in 10"
    times, out_of = min(_FRACTIONS, key=lambda fraction: abs(fraction[0] / fraction[1] - chance))
    return f"about {times} in {out_of}"


@dataclass(frozen=True)
class Explanation:
    """All that a player reads or sees about an event."""

    #: What a player can read out.
    text: str
    evidence: Evidence | None = None
    #: What the rules then did, a short sentence each: dice, cards, damage.
    effects: tuple[str, ...] = ()
    #: Sentences on whose choice something was, or on what else a player might expect.
    notes: tuple[str, ...] = ()
    #: The names of the assumed figures and rules that it rests on.
    assumed: tuple[str, ...] = ()
    #: What Searoom rolled or drew for it. The event's sentence and its JSON then say so.
    drawn: tuple[Draw, ...] = ()
    #: The fact again, with the measurements that only the JSON needs, where those are slow to work out.
    measured: Fact | None = None
    #: For animation: poses along the way that the piece went, first to last, near enough to blend between.
    track: Callable[[], Sequence[Pose]] = field(default=tuple, compare=False, repr=False)
    #: Shapes that explain it. Like `track`, they are built only when something is drawn.
    marks: Callable[[], Sequence[Mark]] = field(default=tuple, compare=False, repr=False)


class DefaultChoice(str):
    """A note that Searoom made a choice for a player. As text, it goes on to name the keys that make that choice."""

    __slots__ = ("order_keys", "sentence")
    sentence: str
    order_keys: tuple[str, ...]

    @classmethod
    def of(cls, sentence: str, *keys: str) -> DefaultChoice:
        note = cls(f"{sentence} Say another with {' and '.join(keys)}.")
        note.sentence, note.order_keys = sentence, keys
        return note


@dataclass(frozen=True)
class Event[F: Fact = Fact]:
    """A fact and the rule that gave it. Margins and wording wait until they are asked for, as bots never ask."""

    fact: F
    rule: str
    #: Builds the explanation. Without it, the explanation is the fact's own sentence.
    explain: Callable[[], Explanation] | None = field(default=None, compare=False, repr=False)
    #: `Game.rule` and `Game.measure` supply these.
    checks: Checks | None = field(default=None, compare=False, repr=False, kw_only=True)

    @cached_property
    def explanation(self) -> Explanation:
        """The wording and the evidence, built on first use."""
        return self.explain() if self.explain else Explanation(self.fact.sentence())

    def amended(self, change: Callable[[Explanation], Explanation]) -> Event[F]:
        """Give the same event with a change to its explanation, which is made only when that is asked for."""
        return Event(self.fact, self.rule, lambda: change(self.explanation), checks=self.checks)

    @property
    def kind(self) -> str:
        """Its name in the JSON output. Code inside Searoom matches on `fact`."""
        return self.fact.kind

    @property
    def ship(self) -> str:
        """The id of the piece that it happened to. It is empty for an event of the whole game."""
        return self.fact.ship

    @property
    def text(self) -> str:
        """The sentence that a player can read out."""
        return f"{self.explanation.text} {draws_sentence(self.drawn)}" if self.drawn else self.explanation.text

    @property
    def drawn(self) -> tuple[Draw, ...]:
        """What Searoom rolled or drew for it, because the order did not state it."""
        return self.explanation.drawn

    @property
    def margin(self) -> float | None:
        """How far a geometric event is from the opposite verdict, in millimetres."""
        evidence = self.explanation.evidence
        return evidence.margin if evidence else None

    @property
    def witness(self) -> Witness | None:
        """The geometry that decided a geometric event."""
        evidence = self.explanation.evidence
        return evidence.witness if evidence else None

    @cached_property
    def doubt(self) -> Doubt | None:
        """How likely it is to hold on the real table, if geometry has a part in it and the table is not exact."""
        return self.checks.doubt(self) if self.checks else None

    @property
    def close_call(self) -> bool:
        """Whether the odds doubt it: whether the real table could well differ from the file by enough to change it."""
        return bool(self.doubt and self.doubt.close_call)

    @cached_property
    def near_miss(self) -> NearMiss | None:
        """What makes it a close call, if that is something that nearly happened. Its margin may not cover that."""
        return self.checks.near_miss(self) if self.checks and self.close_call else None

    @property
    def notes(self) -> tuple[str, ...]:
        """Its warning of a close call, if any, and then its other notes."""
        notes = self.explanation.notes
        return (self.doubt.sentence(), *notes) if self.doubt and self.doubt.close_call else notes

    def to_dict(self, unit: Unit) -> dict[str, Any]:
        """Give its entry in the JSON output."""
        said = self.explanation
        data: dict[str, object] = {"kind": self.kind, "ship": self.ship} if self.ship else {"kind": self.kind}
        data |= {**(said.measured or self.fact).json_fields(), "rule": self.rule, "text": self.text}
        if self.drawn:
            data["drawn"] = stating({}, self.drawn)
        if said.evidence and math.isfinite(said.evidence.margin):
            margin, witness = Length(max(said.evidence.margin, 0)), said.evidence.witness.state()
            data |= {"margin": margin, "close_call": self.close_call, "witness": witness}
        elif self.close_call:
            data["close_call"] = True
        sentences = {"effects": said.effects, "notes": self.notes, "assumed": said.assumed}
        exported: dict[str, Any] = unit.export(data | {key: value for key, value in sentences.items() if value})
        return exported
