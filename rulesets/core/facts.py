"""Facts: what the rules decided, as typed values. Rulings, previews and odds all use the same classes."""

from dataclasses import field, fields
from typing import ClassVar

from searoom.geometry.pose import Pose
from searoom.rulesets.core.frozen import Frozen


class Fact(Frozen):
    """One thing that happened. Each kind is a subclass, which owns its JSON fields and its sentence.

    Two facts are equal if their verdicts are, so declare a measurement with `field(compare=False)`.
    """

    #: Its name in the JSON output.
    kind: ClassVar[str]
    #: Whether, in a move, it is about one of the `Volleys`, which a plot shows in its place.
    about_a_volley: ClassVar[bool] = False
    #: Whether its effects tell of a roll that is still to come, so that a plot can show them.
    before_the_roll: ClassVar[bool] = False
    #: Whether it comes about on the way to what was ordered, as a dial is revealed before a move.
    incidental: ClassVar[bool] = False

    #: The id of the piece that it happened to. It is empty for a fact about the whole game.
    ship: str

    @property
    def pieces(self) -> tuple[str, ...]:
        """The ids of the pieces that it is about, its subject first."""
        return (self.ship,) if self.ship else ()

    @property
    def forbids_order(self) -> bool:
        """Whether an order is illegal on a table where this holds."""
        return False

    @property
    def decides_nothing(self) -> bool:
        """Whether it is too slight to matter, and so is never a close call."""
        return False

    @property
    def cover(self) -> str:
        """What to say in its place while it is one player's secret. It is empty for a fact that both may know."""
        return ""

    def rests_on(self, verdict: Fact) -> bool:
        """Say whether its event would read differently on a table where a sampled verdict came out otherwise."""
        return verdict == self

    def predicate(self) -> str:
        """Say what its ship does, such as "overlaps victory", so that odds can join several facts in a sentence."""
        raise NotImplementedError

    def clause(self) -> tuple[str, str]:
        """Give the subject and the predicate of its sentence."""
        return self.ship, self.predicate()

    def sentence(self) -> str:
        """Say it in a sentence that needs no measuring. An event's explanation may give a fuller one."""
        return " ".join(self.clause()) + "."

    def json_fields(self) -> dict[str, object]:
        """Give its own fields of an event's JSON, with each length wrapped in `Length`."""
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "ship"}


class Encounter(Fact):
    """A fact about two pieces."""

    other: str

    @property
    def pieces(self) -> tuple[str, ...]:
        """The ids of both pieces, its subject first."""
        return self.ship, self.other


class Moved(Fact):
    """A piece ended a move. A game's subclass adds how it got there."""

    kind = "moved"

    end: Pose = field(compare=False)

    def rests_on(self, verdict: Fact) -> bool:
        """Where a move ends depends on what stops it."""
        return verdict.ship == self.ship and isinstance(verdict, Moved | Collision | LeftTable)

    def json_fields(self) -> dict[str, object]:
        """Give its fields, with the pose as `at` and `heading`."""
        others = super().json_fields()
        del others["end"]
        return {"at": self.end.at, "heading": self.end.heading, **others}


class Collision(Encounter):
    """A moving ship ran into another piece. A game's subclass adds what its rules measure."""

    kind = "collision"

    def predicate(self) -> str:
        """Name the piece that it ran into."""
        return f"collides with {self.other}"


class LeftTable(Fact):
    """A ship went over the table's edge."""

    kind = "off-table"

    def predicate(self) -> str:
        """Say that it leaves."""
        return "leaves the table"


class FiringWindow(Encounter):
    """A moving ship has another in its arc and range for a stretch of its move."""

    kind = "bears"
    about_a_volley = True
