"""What a player reads off the table at a glance. Each game describes its pieces so, and one drawing serves them all."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

#: The colour of a faction.
type Livery = Literal["orange", "blue", "white", "teal", "violet", "tan", "red", "green"]
#: The picture on a token.
type Symbol = Literal[
    "arrow", "wings", "wrench", "crosshair", "shield", "turn", "swerve", "box", "burst", "dots",
    "flame", "warning", "crack", "anchor", "flag", "star",
]  # fmt: skip
#: A token is one that is `held` to be spent, a defense that is `ready` or `spent`, or a mark of `harm`.
type Tone = Literal["held", "ready", "spent", "harm"]


class Level(NamedTuple):
    """How much is left of something, such as a hull."""

    left: int
    most: int

    @classmethod
    def after(cls, damage: int, most: int) -> Level:
        """Give what some damage leaves."""
        return cls(max(most - damage, 0), most)

    def __str__(self) -> str:
        return f"{self.left}/{self.most}"

    @property
    def share(self) -> float:
        return min(max(self.left / self.most, 0), 1) if self.most else 0


class Dial(NamedTuple):
    """A number that is shown at a point of a piece's own frame, such as one side's shields."""

    at: complex
    level: Level


class Guns(NamedTuple):
    """Guns along a stretch of a piece's edge, which runs anticlockwise in its own frame."""

    start: complex
    end: complex
    fired: bool


class Token(NamedTuple):
    """A token that lies beside a piece."""

    symbol: Symbol
    tone: Tone


@dataclass(frozen=True, kw_only=True)
class Readout:
    """The state of one piece that both players may see."""

    hull: Level | None = None
    #: None for a piece that keeps no speed from one move to the next.
    speed: int | None = None
    dials: tuple[Dial, ...] = ()
    guns: tuple[Guns, ...] = ()
    tokens: tuple[Token, ...] = ()
    #: Whether it stands out from others of its kind, as an ace does.
    unique: bool = False


class Link(NamedTuple):
    """Two pieces, by id, that are engaged with each other or belong to one unit."""

    kind: Literal["engaged", "unit"]
    a: str
    b: str


class Wind(NamedTuple):
    #: The heading toward which it blows.
    heading: float
    #: Such as "from the north".
    text: str
