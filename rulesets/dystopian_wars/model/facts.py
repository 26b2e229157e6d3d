"""The facts that Dystopian Wars adds to those of any move along a path."""

from dataclasses import field
from enum import StrEnum
from typing import NamedTuple

from searoom.rulesets.core.facts import Encounter, Fact, Moved
from searoom.rulesets.core.units import Length
from searoom.rulesets.path_moves.facts import NO_LENGTH

HAMPERED_DICE = 2


class DamageOdds(NamedTuple):
    """The Damage that one ship may take from a Ram."""

    mean: float
    #: The chance of each amount, from 0 up.
    chances: tuple[float, ...]
    #: The chance that it reaches the ship's Hull.
    crippled: float


class RamOdds(NamedTuple):
    """The exact odds of a Ram from its declaration on, so a failed Crew check counts as the Collision it becomes."""

    crew_check: float
    dice: int
    target: DamageOdds
    rammer: DamageOdds

    def json_fields(self) -> dict[str, object]:
        """Give a fresh copy, as plain data."""
        return self._asdict() | {"target": self.target._asdict(), "rammer": self.rammer._asdict()}


class Requirement(NamedTuple):
    """Whether one requirement of a Ram is met, and by what margin."""

    passed: bool
    margin: float

    def json_fields(self) -> dict[str, object]:
        return {"passed": self.passed, "margin": Length(self.margin)}


class RamMeasurements(NamedTuple):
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


class RamCheck(Encounter):
    """A ship's contact with an enemy may, or may not, be declared a Ram."""

    kind = "ram-check"
    before_the_roll = True

    allowed: bool
    measurements: RamMeasurements | None = field(default=None, compare=False)

    def rests_on(self, verdict: Fact) -> bool:
        return isinstance(verdict, RamCheck) and verdict.pieces == self.pieces

    def predicate(self) -> str:
        return f"{'may' if self.allowed else 'cannot'} ram {self.other}"

    def json_fields(self) -> dict[str, object]:
        measured = self.measurements.json_fields() if self.measurements else {}
        return {"other": self.other, "allowed": self.allowed, **measured}


class RamResult(NamedTuple):
    """The roll of a Ram that passed its Crew check."""

    dice: int
    #: It is empty where the order states only the hits.
    faces: tuple[str, ...]
    hits: int
    damage_given: int
    damage_taken: int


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
        rolled = self.result._asdict() if self.result else {}
        return {"other": self.other, "passed": bool(self.result), "card": self.card, **rolled}


class Pushed(Moved):
    """A rammed ship moved back."""

    kind = "pushed"

    off_table: bool


class TouchesHazard(Encounter):
    """A move touched something that does harm without stopping it, such as Fog or a Minefield."""

    kind = "obstacle"

    #: Whether the harm is in the water around the piece.
    rim: bool = field(default=False, compare=False)

    def predicate(self) -> str:
        return f"touches the water around {self.other}" if self.rim else f"touches {self.other}"

    def json_fields(self) -> dict[str, object]:
        return {"other": self.other}


class RallyCheck(Fact):
    """A ship can, or cannot, Rally where it has ended."""

    kind = "rally"

    allowed: bool

    def rests_on(self, verdict: Fact) -> bool:
        return isinstance(verdict, RallyCheck) and verdict.ship == self.ship

    def predicate(self) -> str:
        return "can Rally here" if self.allowed else "cannot Rally"


class Visibility(StrEnum):
    VISIBLE = "visible"
    OBSCURED = "obscured"
    HIDDEN = "hidden"


class SightRuled(Encounter):
    """A piece is Visible to a ship, Obscured, or hidden from it."""

    kind = "sight"

    visibility: Visibility
    #: What lies across the lines to it, from the largest: all of it, or only what Blocks them if it is hidden.
    in_the_way: tuple[str, ...] = field(default=(), compare=False)
    #: The Mass of the largest thing that Obscures it.
    obscuring_mass: int = 0
    hampered: bool = False

    @property
    def bonus_dice(self) -> int:
        """The dice that this adds to the target's Resistance Roll."""
        return self.obscuring_mass + HAMPERED_DICE * self.hampered

    def predicate(self) -> str:
        if self.visibility is Visibility.HIDDEN:
            return f"cannot see {self.other}"
        states = [f"Obscured by Mass {self.obscuring_mass}"] if self.obscuring_mass else []
        states += ["Hampered"] if self.hampered else []
        return f"sees {self.other} {' and '.join(states) or 'clearly'}"

    def json_fields(self) -> dict[str, object]:
        shown = {"visibility": str(self.visibility), "in_the_way": self.in_the_way, "hampered": self.hampered}
        return shown | {"bonus_dice": self.bonus_dice}


class InArc(Encounter):
    """A piece is, or is not, in one of a ship's arcs. Its `Shot` gives the arc and verdict in the JSON."""

    kind = "shot"

    arc: str
    inside: bool
    #: It is None outside the arc.
    sight: SightRuled | None = field(default=None, compare=False)

    def predicate(self) -> str:
        return f"has {self.other} {'in' if self.inside else 'outside'} its {self.arc} arc"

    def json_fields(self) -> dict[str, object]:
        return {"other": self.other, **(self.sight.json_fields() if self.sight else {})}


class AtRange(Encounter):
    """A piece that is in one of a ship's arcs is in a range band. Close calls count this apart from the arc."""

    kind = "range"

    band: str

    def predicate(self) -> str:
        return f"has {self.other} at {self.band} range"


class CarriedOn(Moved):
    """A ship would have ended on a model that it was passing through, so it went on until it was clear."""

    kind = "carried-on"

    distance: Length = field(default=NO_LENGTH, compare=False)

    def predicate(self) -> str:
        return "ends on a model, and carries on until it is clear"


class EndsOnTerrain(Encounter):
    """A ship ended on a Terrain Feature that it cannot rest on, and is Destroyed."""

    kind = "on-terrain"

    def predicate(self) -> str:
        return f"ends on {self.other}"


class BrokeCoherency(Fact):
    """A ship is outside its unit's largest Formation at the end of the Movement Step."""

    kind = "coherency"

    abandoned: bool

    def predicate(self) -> str:
        return "is out of coherency again, and is Abandoned" if self.abandoned else "is out of coherency"


class Terrifies(Encounter):
    """A Terrifying ship ended its unit's Movement Step near another model."""

    kind = "terrifying"

    def predicate(self) -> str:
        return f"terrifies {self.other}"


class Shocks(Encounter):
    """A ship with a Storm Generator ended its unit's Movement Step in Proximity of an enemy."""

    kind = "storm"

    def predicate(self) -> str:
        return f"catches {self.other} in its storm"


class Inspires(Fact):
    """Inspirational took Disorder from friends of a ship's unit."""

    kind = "inspirational"

    def clause(self) -> tuple[str, str]:
        return f"The unit of {self.ship}", "inspires its friends"


class Consolidated(Fact):
    """A unit's Activation ended. `ship` is one of its models."""

    kind = "consolidation"

    unit: str

    def clause(self) -> tuple[str, str]:
        return f"The Activation of {self.unit}", "ends"


class Recorded(Fact):
    """The players changed a piece by hand."""

    kind = "record"

    def clause(self) -> tuple[str, str]:
        return "The players", f"record a change to {self.ship}"


class PiecePlaced(Fact):
    """The players put a Marker or a piece of terrain on the table."""

    kind = "placed"

    def clause(self) -> tuple[str, str]:
        return "The players", f"place {self.ship}"


class RoundBegan(Fact):
    """A new round began."""

    kind = "round"

    round: int
    #: The side with the Initiative, where that is known.
    first: str | None

    def clause(self) -> tuple[str, str]:
        return f"Round {self.round}", f"begins, and {self.first} has the Initiative" if self.first else "begins"
