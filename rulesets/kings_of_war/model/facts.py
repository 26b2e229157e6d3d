"""The facts that this game's rules decide. Those of a move itself are in `path_moves`."""

from dataclasses import field
from typing import Literal, NamedTuple

import numpy as np

from searoom.rulesets.core import facts, names
from searoom.rulesets.core.facts import Encounter, Fact
from searoom.rulesets.core.units import INCH, Length
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES, Position, guns_text
from searoom.rulesets.kings_of_war.model.pieces import Speed, Wind
from searoom.rulesets.path_moves.dice import json_summary
from searoom.rulesets.path_moves.facts import NO_LENGTH, PathCollision

RangeBand = Literal["point-blank", "normal", "long"]
RANGE_BANDS: tuple[RangeBand, ...] = ("point-blank", "normal", "long")
#: A firing window that is open for less of a move than this decides nothing.
HAIRLINE = INCH / 10
Visibility = Literal["full", "partial", "blocked"]


class FiringWindow(facts.FiringWindow):
    """A weapon position bears on an enemy between two distances along a move."""

    position: Position
    start: float = field(default=0, compare=False)
    end: float = field(default=0, compare=False)
    #: Whether it is open for only a sliver of a longer move.
    hairline: bool = field(default=False, compare=False)

    @property
    def decides_nothing(self) -> bool:
        return self.hairline

    def predicate(self) -> str:
        return f"bears on {self.other} with its {POSITION_NAMES[self.position]}"

    def json_fields(self) -> dict[str, object]:
        return {"other": self.other, "position": self.position, "from": Length(self.start), "to": Length(self.end)}


class Reaction(Encounter):
    """A ship may Fire as She Bears at an enemy that has ended a Move Step, counted from 1, in its broadside."""

    kind = "reaction"
    about_a_volley = True

    position: Position
    step: int
    distance: Length = field(default=Length(0), compare=False)

    def predicate(self) -> str:
        return f"may react to {self.other} at step {self.step} with its {POSITION_NAMES[self.position]}"


class Rake(NamedTuple):
    """A raking position: the end of the target that faces the guns, and how squarely."""

    end: Literal["bow", "stern"]
    #: Degrees between the target's centre line and the direction in which the guns face.
    angle: float
    #: How far either ship could shift before the centre line missed the side that fires.
    margin: Length


class ShotOdds(NamedTuple):
    """What a shot's dice need, by weapon, the shares of the target's base behind that, and the odds of its damage."""

    needs: frozendict[str, int]
    modifiers: frozendict[str, int]
    in_arc: float
    seen: float
    #: The chance of each total of damage, from 0 up.
    odds: tuple[float, ...]


class ShotResult(NamedTuple):
    """What a shot rolled, by weapon, and what that did."""

    rolled: frozendict[str, tuple[int, ...]]
    hits: int
    criticals: int
    damage: int
    as_she_bears: bool


class ShotRuled(Encounter):
    """The ruling on one weapon position and one target. It has no dice if the position may not fire."""

    kind = "shot"
    about_a_volley = True

    position: Position
    dice: frozendict[str, int]
    #: It is None for a target outside the arc.
    visibility: Visibility | None
    #: The range as it modifies the dice, so that an Elf ship's is never long.
    band: RangeBand = "normal"
    distance: float = field(default=0, compare=False)
    chances: ShotOdds | None = field(default=None, compare=False)
    #: These are set once it is fired: whether as a reaction, in which step, and how far along the move.
    result: ShotResult | None = field(default=None, compare=False)
    reaction: bool = field(default=False, compare=False)
    step: int | None = field(default=None, compare=False)
    after: float = field(default=0, compare=False)
    rake: Rake | None = field(default=None, compare=False)
    #: For writing it into its order: its place in the order's list unless it is automatic, and its `after`.
    entry: int | None = field(default=None, compare=False)
    into_step: float | None = field(default=None, compare=False)

    def rests_on(self, verdict: Fact) -> bool:
        return isinstance(verdict, ShotRuled | CannotFire) and (verdict.ship, verdict.position) == (
            self.ship,
            self.position,
        )

    def predicate(self) -> str:
        band = "" if self.band == "normal" else f" at {self.band} range"
        partial = ", Partially Visible" if self.visibility == "partial" else ""
        return (
            f"can fire {guns_text(self.dice)} from its {POSITION_NAMES[self.position]} at {self.other}{band}{partial}"
        )

    def json_fields(self) -> dict[str, object]:
        data: dict[str, object] = {"other": self.other, "position": self.position}
        if self.visibility:
            data["visibility"] = self.visibility
        if self.chances:
            data |= {"distance": Length(self.distance), "dice": self.dice, **self.chances._asdict()}
            data["odds"] = json_summary(np.array(self.chances.odds))
        if self.rake:
            data["raking"] = self.rake._asdict()
        if self.result:
            data |= self.result._asdict()
        if self.reaction:
            data["reaction"] = True
        if self.step:
            data |= {"step": self.step, "after": Length(self.after)}
        return data


class NoShot(Fact):
    """A shot that an order asked for was lost to something that happened earlier in the move."""

    kind = "no-shot"

    position: Position
    reason: str

    def predicate(self) -> str:
        return f"does not fire its {POSITION_NAMES[self.position]}: {self.reason}"

    def json_fields(self) -> dict[str, object]:
        return {"position": self.position}


class CannotFire(Fact):
    """On some sample of the table, arc, range or sight takes a shot away, or another enemy is closer."""

    kind = "cannot-fire"
    forbids_order = True

    position: Position

    def predicate(self) -> str:
        return f"has no such shot with its {POSITION_NAMES[self.position]}"


class NoReaction(Fact):
    """On some sample of the table, a reaction that an order states is not open."""

    kind = "no-reaction"
    forbids_order = True

    def predicate(self) -> str:
        return "has no such reaction"


class Evaded(Encounter):
    """A moving ship met another and avoided a collision. It stops there if it has no room to get clear."""

    kind = "evade"

    stops: bool = False
    travelled: Length = field(default=NO_LENGTH, compare=False)

    def predicate(self) -> str:
        return f"evades {self.other} and {'stops' if self.stops else 'sails on'}"


class ShipCollision(PathCollision):
    """A collision, with what players need to look up its damage. Terrain has no side, speed or heading."""

    #: A side of the base, or a corner such as "front-left".
    side: str = ""
    speed: Speed = "anchored"
    other_side: str | None = None
    other_speed: Speed | None = None
    #: Degrees between the two headings: 180 is head on.
    angle: float | None = None

    def json_fields(self) -> dict[str, object]:
        return {key: value for key, value in super().json_fields().items() if value is not None}


class Activated(Fact):
    """The wind reached a ship, so it is the next to move."""

    kind = "activation"
    incidental = True


class Recorded(Fact):
    """The players changed a ship by hand."""

    kind = "record"


class TurnEnded(Fact):
    """A turn ended. The wind is that of the next."""

    kind = "end-turn"

    round: int
    wind: Wind | None


class GameOver(Fact):
    """The game ended, with ships of these sides left."""

    kind = "game-over"

    afloat: tuple[str, ...]

    def sentence(self) -> str:
        return f"The game is over, with {names.listed(self.afloat) or 'nobody'} still afloat."
