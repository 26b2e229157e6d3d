"""The facts that geometry decides: where a maneuver ends, what the ship lands on, and whether a shot is allowed."""

from dataclasses import field

from searoom.rulesets.core.facts import Collision, Encounter, Fact, Moved
from searoom.rulesets.core.units import Length
from searoom.rulesets.star_wars.model.course import Course, move_text


class Maneuvered(Moved):
    """A ship came to rest at `speed`, which is below the plotted speed if it had to back off."""

    speed: int
    course: Course = field(compare=False)

    def predicate(self) -> str:
        return f"stops at speed {self.speed}"

    def json_fields(self) -> dict[str, object]:
        course = {"move": move_text(self.course.clicks), "tool": self.course.side}
        return {"at": self.end.at, "heading": self.end.heading, "speed": self.speed, **course}


class Overlap(Collision):
    """A ship backed off, and `other` is the closest of the ships that it overlapped."""

    kind = "overlap"

    depth: float = field(default=0.0, compare=False)
    #: The speed at which the ship came to rest.
    speed: int = field(default=0, compare=False)
    #: The ids of the ships that tie for closest, if there are several.
    tied: tuple[str, ...] = field(default=(), compare=False)

    def predicate(self) -> str:
        return f"overlaps {self.other}"

    def rests_on(self, verdict: Fact) -> bool:
        return verdict.ship == self.ship and isinstance(verdict, Overlap | Maneuvered)

    def json_fields(self) -> dict[str, object]:
        tied = {"tied": self.tied} if self.tied else {}
        return {"other": self.other, "depth": Length(self.depth), "speed": self.speed, **tied}


class OnObstacle(Encounter):
    """A ship ended a maneuver on an obstacle."""

    kind = "obstacle"

    def predicate(self) -> str:
        return f"ends on {self.other}"


class SetOffMine(Encounter):
    """A ship ended a maneuver at distance 1 of a proximity mine."""

    kind = "mine"

    def predicate(self) -> str:
        return f"sets off {self.other}"


class Displaced(Encounter):
    """A squadron, the subject of this fact, was lifted from under the ship `other`."""

    kind = "displaced"

    #: Where it was set down, or None if there was no room.
    at: complex | None = field(default=None, compare=False)

    def clause(self) -> tuple[str, str]:
        return self.other, f"displaces {self.ship}"


class ShotRuled(Encounter):
    """Geometry allowed or forbade an attack from one hull zone or squadron on another."""

    kind = "shot"

    #: The range of the attack, or None if it is forbidden.
    band: str | None
    #: The test that forbids the attack, and the test nearest to changing the ruling. Both depend on margins, so
    #: only `Explanation.measured` has them.
    failed: str | None = field(default=None, compare=False)
    decided_by: str = field(default="", compare=False)
    in_arc: bool = field(default=True, compare=False)
    #: Whether the sight line, or the range line, crosses another of the defender's hull zones.
    sight_blocked: bool = field(default=False, compare=False)
    range_blocked: bool = field(default=False, compare=False)
    obstructed_by: tuple[str, ...] = field(default=(), compare=False)
    sight_line: tuple[complex, complex] | None = field(default=None, compare=False)
    range_line: tuple[complex, complex] | None = field(default=None, compare=False)

    @property
    def forbids_order(self) -> bool:
        return self.band is None

    def rests_on(self, verdict: Fact) -> bool:
        return verdict.pieces == self.pieces and isinstance(verdict, ShotRuled | Obstructed | Jammed | OtherZones)

    def predicate(self) -> str:
        return f"attacks {self.other} at {self.band} range" if self.band else f"cannot attack {self.other}"

    def json_fields(self) -> dict[str, object]:
        return {name: value for name, value in super().json_fields().items() if name != "band"}


class Obstructed(Encounter):
    """A ship or an obstacle lies across the sight line of an attack. Odds count this apart from the range."""

    kind = "obstructed"

    def predicate(self) -> str:
        return "is obstructed"


class Jammed(Encounter):
    """The sight line of an attack crosses the Jamming Barrier. Odds count this apart from the range."""

    kind = "jammed"

    def predicate(self) -> str:
        return "attacks across the Jamming Barrier"


class TokenRange(Encounter):
    """The range from a targeting token to the defender, which decides an ignition attack's dice."""

    kind = "token-range"
    #: None beyond long range.
    band: str | None

    @property
    def forbids_order(self) -> bool:
        return self.band is None

    def predicate(self) -> str:
        return f"has {self.other} {f'at {self.band}' if self.band else 'out of'} range of its targeting token"


class OtherZones(Encounter):
    """An attack whose order leaves the hull zones open is allowed, but not between the zones that the ruling used."""

    kind = "other-zones"

    def predicate(self) -> str:
        return f"attacks {self.other} with another pair of hull zones"


class TooFar(Fact):
    """A squadron's move is longer than its speed allows."""

    kind = "too-far"
    forbids_order = True

    def predicate(self) -> str:
        return "cannot fly that far"


class NoRoom(Encounter):
    """A squadron's move would end on another piece or, if `other` is empty, over the table's edge."""

    kind = "no-room"
    forbids_order = True

    def predicate(self) -> str:
        return f"has no room there beside {self.other or 'the table edge'}"
