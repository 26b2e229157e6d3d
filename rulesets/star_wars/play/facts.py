"""The facts of play that rest on no measurement, such as dials, commands and phases. See also model/facts.py."""

from dataclasses import field

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.facts import Encounter, Fact
from searoom.rulesets.star_wars.model.facts import TokenRange
from searoom.rulesets.star_wars.model.state import Command, Phase


class DialsSet(Fact):
    kind = "dials"
    dials: tuple[Command, ...]

    @property
    def cover(self) -> str:
        return f"{self.ship} sets {names.counted(len(self.dials), 'dial')} face down."

    def predicate(self) -> str:
        return f"sets {names.listed(self.dials) or 'no dial'}"


class DialRevealed(Fact):
    kind = "reveal"
    incidental = True
    command: Command | None

    def predicate(self) -> str:
        return f"reveals a {self.command} dial" if self.command else "reveals no dial"


class Repaired(Fact):
    kind = "command"
    command: Command = field(default="repair", init=False)
    points: int

    def predicate(self) -> str:
        return f"repairs with {names.counted(self.points, 'engineering point')}"


class SquadronsCommanded(Fact):
    kind = "command"
    command: Command = field(default="squadron", init=False)
    squadrons: int

    def predicate(self) -> str:
        return f"commands up to {names.counted(self.squadrons, 'squadron')}"


class CardReadied(Fact):
    kind = "ready"
    card: str

    def predicate(self) -> str:
        return f"readies {self.card}"

    def json_fields(self) -> dict[str, object]:
        return {"card": self.card}


class CardUsed(Fact):
    kind = "card"
    card: str
    #: The id of its target.
    other: str | None
    #: The command that the card resolved, if it is a squadron command.
    commanded: SquadronsCommanded | None = None

    @property
    def pieces(self) -> tuple[str, ...]:
        return (self.ship, self.other) if self.other else (self.ship,)

    def predicate(self) -> str:
        return f"uses {self.card} on {self.other}" if self.other else f"uses {self.card}"

    def json_fields(self) -> dict[str, object]:
        return {"card": self.card, "other": self.other} | (self.commanded.json_fields() if self.commanded else {})


class CoursePlotted(Fact):
    """A ship determined its course. This is told only if the ship does not live to move."""

    kind = "course"

    def predicate(self) -> str:
        return "plots its course"


class ActivationEnded(Fact):
    kind = "end"

    def predicate(self) -> str:
        return "is done"


class AttackResolved(Encounter):
    """The dice of an attack, as first rolled and as they ended, and the damage after any brace."""

    rolled: tuple[str, ...]
    dice: tuple[str, ...]
    damage: int

    def json_fields(self) -> dict[str, object]:
        return {"other": self.other, "rolled": list(self.rolled), "dice": list(self.dice), "damage": self.damage}


class Countered(AttackResolved):
    kind = "counter"


class SalvoFired(AttackResolved):
    kind = "salvo"


class Attacked(AttackResolved):
    kind = "attack"
    #: The geometric ruling that allowed it.
    shot: Fact
    #: The two hull zones.
    source: str
    target: str | None
    range: str | None
    #: Whether it counted as obstructed once cards had acted.
    obstructed: bool

    def rests_on(self, verdict: Fact) -> bool:
        return isinstance(verdict, TokenRange) or self.shot.rests_on(verdict)

    def predicate(self) -> str:
        return f"attacks {self.other}"

    def json_fields(self) -> dict[str, object]:
        line = {"from": self.source, "to": self.target, "range": self.range, "obstructed": self.obstructed}
        return {**self.shot.json_fields(), **line, **super().json_fields()}


class TokenMoved(Fact):
    kind = "deployed"
    at: complex


class Deployed(Fact):
    kind = "deployed"
    at: complex
    heading: float


class ChangedByHand(Fact):
    kind = "manual"
    reason: str
    #: Where the piece was put, if it was moved.
    end: Pose | None = None

    def sentence(self) -> str:
        return f"Manual, for {self.ship}: {self.reason.rstrip('.')}."

    def json_fields(self) -> dict[str, object]:
        return {"reason": self.reason, **({"at": self.end.at, "heading": self.end.heading} if self.end else {})}


class Passed(Fact):
    kind = "pass"
    side: str
    round: int


class PhaseBegan(Fact):
    kind = "phase"
    incidental = True
    round: int
    phase: Phase

    def sentence(self) -> str:
        return f"Round {self.round}, {self.phase.title()} Phase."


class GameEnded(Fact):
    kind = "game-over"
    round: int
    winner: str
    score: frozendict[str, int]

    def json_fields(self) -> dict[str, object]:
        return {"round": self.round, "winner": self.winner, "score": dict(self.score)}


class WasSetAside(Fact):
    kind = "set-aside"
    card: str

    def predicate(self) -> str:
        return f"is set aside by {self.card}"


class Removed(Fact):
    """An obstacle or token left the table: `ship` itself, or the token `other` that it picked up."""

    kind = "removed"
    other: str | None = None

    def predicate(self) -> str:
        return f"picks up {self.other}" if self.other else "is removed from the table"


class TokensGained(Fact):
    kind = "victory-tokens"
    side: str
    count: int


class ObjectiveShipChosen(Fact):
    kind = "objective"

    def predicate(self) -> str:
        return "is an objective ship"


class CoronaChosen(Fact):
    kind = "objective"
    edge: str

    def sentence(self) -> str:
        return f"The {self.edge} edge is the corona."


class NearRift(Encounter):
    kind = "objective"

    def predicate(self) -> str:
        return f"ends the round at speed 1 or less near {self.other}"
