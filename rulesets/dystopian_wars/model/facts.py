"""The facts that Dystopian Wars adds to those of any move along a path."""

from dataclasses import asdict, dataclass, field

from searoom.rulesets.core.facts import Encounter, Fact, Moved
from searoom.rulesets.core.units import Length


@dataclass(frozen=True)
class DamageOdds:
    """The Damage that one ship may take from a Ram."""

    mean: float
    #: The chance of each amount, from 0 up.
    chances: tuple[float, ...]
    #: The chance that it reaches the ship's Hull.
    crippled: float


@dataclass(frozen=True)
class RamOdds:
    """The exact odds of a Ram from its declaration on, so a failed Crew check counts as the Collision it becomes."""

    crew_check: float
    dice: int
    target: DamageOdds
    rammer: DamageOdds

    def json_fields(self) -> dict[str, object]:
        """Give a fresh copy, as plain data."""
        damage = {"target": self.target, "rammer": self.rammer}
        return {"crew_check": self.crew_check, "dice": self.dice} | {
            whose: {"mean": odds.mean, "chances": odds.chances, "crippled": odds.crippled}
            for whose, odds in damage.items()
        }


@dataclass(frozen=True)
class Requirement:
    """Whether one requirement of a Ram is met, and by what margin."""

    passed: bool
    margin: float

    def json_fields(self) -> dict[str, object]:
        return {"passed": self.passed, "margin": Length(self.margin)}


@dataclass(frozen=True)
class RamMeasurements:
    """What lies behind a ram check."""

    run_up: Requirement
    distance: float
    needed: float
    arc: Requirement
    odds: RamOdds | None
    #: Whether the other edition would allow the Ram.
    other_edition: bool

    def json_fields(self) -> dict[str, object]:
        run_up = self.run_up.json_fields() | {"distance": Length(self.distance), "needed": Length(self.needed)}
        odds = {"odds": self.odds.json_fields()} if self.odds else {}
        return {"run_up": run_up, "arc": self.arc.json_fields(), **odds, "other_edition": self.other_edition}


@dataclass(frozen=True)
class RamCheck(Encounter):
    """A ship's contact with an enemy may, or may not, be declared a Ram."""

    kind = "ram-check"

    allowed: bool
    measurements: RamMeasurements | None = field(default=None, compare=False)

    def rests_on(self, verdict: Fact) -> bool:
        return isinstance(verdict, RamCheck) and verdict.pieces == self.pieces

    def predicate(self) -> str:
        return f"{'may' if self.allowed else 'cannot'} ram {self.other}"

    def json_fields(self) -> dict[str, object]:
        measured = self.measurements.json_fields() if self.measurements else {}
        return {"other": self.other, "allowed": self.allowed, **measured}


@dataclass(frozen=True)
class RamResult:
    """The roll of a Ram that passed its Crew check."""

    dice: int
    #: It is empty where the order states only the hits.
    faces: tuple[str, ...]
    hits: int
    damage_given: int
    damage_taken: int


@dataclass(frozen=True)
class Ram(Encounter):
    """A ship declared a Ram."""

    kind = "ram"

    #: The card of the Crew check, if it needed one.
    card: int | None
    #: It is None if the Crew check failed.
    result: RamResult | None

    def predicate(self) -> str:
        if self.result:
            return f"rams {self.other}"
        return f"tries to ram {self.other}, fails its Crew check, and collides instead"

    def json_fields(self) -> dict[str, object]:
        rolled = asdict(self.result) if self.result else {}
        return {"other": self.other, "passed": bool(self.result), "card": self.card, **rolled}


@dataclass(frozen=True)
class Pushed(Moved):
    """A rammed ship moved back."""

    kind = "pushed"

    off_table: bool


@dataclass(frozen=True)
class TouchesHazard(Encounter):
    """A move touched Treacherous Water, Fog, a Minefield or a Wreck."""

    kind = "obstacle"

    def predicate(self) -> str:
        return f"touches the waters of {self.other}"


@dataclass(frozen=True)
class RallyCheck(Fact):
    """A ship can, or cannot, Rally where it has ended."""

    kind = "rally"

    allowed: bool

    def predicate(self) -> str:
        return "can Rally here" if self.allowed else "cannot Rally"


@dataclass(frozen=True)
class InArc(Encounter):
    """A piece is, or is not, in one of a ship's arcs. Its `Shot` gives the arc and verdict in the JSON."""

    kind = "shot"

    arc: str
    allowed: bool

    def predicate(self) -> str:
        return f"has {self.other} {'in' if self.allowed else 'outside'} its {self.arc} arc"

    def json_fields(self) -> dict[str, object]:
        return {"other": self.other}


@dataclass(frozen=True)
class AtRange(Encounter):
    """A piece that is in one of a ship's arcs is in a range band. Close calls count this apart from the arc."""

    kind = "range"

    band: str

    def predicate(self) -> str:
        return f"has {self.other} at {self.band} range"
