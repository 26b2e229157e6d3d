"""Ships, squadrons and obstacles, and the table that they stand on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import copysign
from typing import Any

from searoom.geometry.fitting.base_top import BaseTop
from searoom.geometry.outline import Outline, rectangle
from searoom.rulesets.core import readouts
from searoom.rulesets.core.readouts import Dial, Level, Livery, Readout
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.star_wars.model import base_tops, looks
from searoom.rulesets.star_wars.model.cards import ShipCard, SquadronCard
from searoom.rulesets.star_wars.model.objectives import NO_OBJECTIVE, OBJECTIVES, Objective
from searoom.rulesets.star_wars.model.state import (
    ROUNDS,
    Activation,
    Adjustment,
    CardReaction,
    Command,
    DefenseToken,
    Edge,
    Grant,
    Interrupted,
    Phase,
    Player,
)
from searoom.rulesets.star_wars.model.zones import ShipToken, Zone, token_of


@dataclass(frozen=True, kw_only=True)
class Craft(Piece):
    """A ship or a squadron."""

    card: ShipCard | SquadronCard
    activation: Activation = field(default_factory=Activation)
    pending: Adjustment = field(default_factory=Adjustment)
    #: The card that set it aside, and that alone deploys it.
    set_aside_by: str = ""
    defense: tuple[DefenseToken, ...] = ()
    #: Its cards and keywords that are left to the players.
    not_modelled: tuple[str, ...] = ()

    @property
    def livery(self) -> Livery | None:
        return looks.LIVERIES.get(self.card.faction)

    @property
    def _hull(self) -> Level:
        return Level.after(self.damage, self.card.hull)

    def _defense_tokens(self) -> list[readouts.Token]:
        return [readouts.Token(looks.SYMBOLS[t.kind], "spent" if t.exhausted else "ready") for t in self.defense]

    def state(self) -> dict[str, Any]:
        more = {"activated": self.activated, "aside": self.aside, "not_modelled": self.not_modelled}
        return {**super().state(), **more, "defense": [token._asdict() for token in self.defense]}


@dataclass(frozen=True, kw_only=True)
class Ship(Craft):
    """Its `outline` includes the shield dials, and `damage` counts damage cards, faceup or not."""

    group = "ships"
    card: ShipCard
    speed: int
    #: By hull zone.
    shields: frozendict[str, int]
    faceup: tuple[str, ...] = ()
    #: From the top of the stack.
    dials: tuple[Command, ...] = ()
    tokens: tuple[Command, ...] = ()
    #: The commands that its raid tokens forbid.
    raid: tuple[Command, ...] = ()
    flagship: bool = False
    objective_ship: bool = False
    #: Those that are modelled, and not discarded.
    upgrades: tuple[str, ...] = ()
    exhausted: tuple[str, ...] = ()
    #: What its cards can do once in a game, and have done.
    spent: tuple[str, ...] = ()
    #: Dials kept on its commander's card.
    stored_dials: tuple[Command, ...] = ()
    #: Where the centre of its targeting token is, if that is in play.
    targeting_token: complex | None = None
    granted: tuple[Grant, ...] = ()
    #: Cards that were used, and act on it until the round ends.
    lasting: tuple[str, ...] = ()
    #: For some of those, the hull zone or the command that was chosen.
    choices: frozendict[str, str] = frozendict()

    @cached_property
    def base(self) -> Outline:
        """The base without its dials, which is what counts for range, sight and the table edge."""
        return rectangle(self.card.base.real, self.card.base.imag)

    @cached_property
    def token(self) -> ShipToken:
        return token_of(self.card)

    @property
    def most_shields(self) -> dict[str, int]:
        return {zone.name: self.card.shields.get(zone.row, 0) for zone in self.token.zones}

    @property
    def silhouette(self) -> str:
        usual = "wedge" if self.card.faction in ("empire", "republic") else "cruiser"
        return looks.silhouette(self.card.name, usual)

    @cached_property
    def readout(self) -> Readout:
        most = self.most_shields
        tokens = [
            *self._defense_tokens(),
            *(readouts.Token(looks.SYMBOLS[command], "held") for command in self.tokens),
            *(readouts.Token(looks.SYMBOLS[command], "harm") for command in self.raid),
            *(readouts.Token("crack", "harm") for _ in self.faceup),
            *([readouts.Token("flag", "held")] if self.objective_ship else []),
        ]
        return Readout(
            hull=self._hull,
            speed=self.speed,
            dials=tuple(Dial(self._dial_of(z), Level(self.shields[z.name], most[z.name])) for z in self.token.zones),
            tokens=tuple(tokens),
        )

    def _dial_of(self, zone: Zone) -> complex:
        """Give the outermost point of a hull zone's shield dial."""
        if zone.row in ("front", "rear"):
            dial = max(self.outline.discs, key=lambda disc: disc.centre.imag * (1 if zone.row == "front" else -1))
            return dial.centre + 1j * copysign(dial.radius, dial.centre.imag)
        beside = (disc for disc in self.outline.discs if disc.centre.real * zone.dot.real > 0)
        dial = min(beside, key=lambda disc: abs(disc.centre - zone.dot))
        return dial.centre + copysign(dial.radius, dial.centre.real)

    @property
    def base_top(self) -> BaseTop:
        return base_tops.ship_top(self.base, self.token)

    def speed_choices(self) -> dict[int | str, bool]:
        return {speed: speed == self.speed for speed in range(len(self.card.speed_chart) + 1)}

    def markings(self) -> list[tuple[complex, complex]]:
        return list(self.token.lines)

    def status(self) -> dict[str, str]:
        lists: dict[str, Iterable[object]] = {
            "Shields": (f"{zone} {count}" for zone, count in self.shields.items()),
            "Defense": self.defense,
            "Dials": self._revealed_and([f"{len(self.dials)} face down"] if self.dials else []),
            "Tokens": self.tokens,
            "Raid": self.raid,
            "Faceup": self.faceup,
            "Objective": ["objective ship"] if self.objective_ship else [],
            "Upgrades": (f"{name} (exhausted)" if name in self.exhausted else name for name in self.upgrades),
            "This round": self.lasting,
            "Left to players": self.not_modelled,
        }
        return {"Hull": str(self._hull), "Speed": str(self.speed), **_lists(lists)}

    def secrets(self) -> dict[str, str]:
        return _lists({"Dials": self._revealed_and(self.dials)}) if self.dials else {}

    def _revealed_and(self, stack: Iterable[str]) -> list[str]:
        return [*(f"{dial} (revealed)" for dial in self.activation.held), *stack]

    def state(self) -> dict[str, Any]:
        return {
            **super().state(),
            "speed": self.speed,
            **({} if self.targeting_token is None else {"targeting_token": self.targeting_token}),
            "shields": dict(self.shields),
            **{key: getattr(self, key) for key in ("faceup", "dials", "tokens", "raid", "upgrades", "exhausted")},
        }


@dataclass(frozen=True, kw_only=True)
class Squadron(Craft):
    """A group of fighters on a round base."""

    group = "squadrons"
    card: SquadronCard
    #: Keywords that cards have given it until the round ends.
    gained: frozendict[str, int] = frozendict()

    @property
    def silhouette(self) -> str:
        return looks.silhouette(self.card.like, "fighter")

    @cached_property
    def readout(self) -> Readout:
        return Readout(hull=self._hull, tokens=tuple(self._defense_tokens()), unique=self.card.unique)

    @property
    def base_top(self) -> BaseTop:
        return base_tops.squadron_top(self.outline)

    def has(self, keyword: str) -> int:
        """Give the number after a keyword: 1 if it has no number, and 0 if the squadron lacks it."""
        return self.card.keywords.get(keyword, 0) + self.gained.get(keyword, 0)

    def status(self) -> dict[str, str]:
        numbers = {name: self.has(name) for name in self.card.keywords | self.gained}
        keywords = (f"{name} {number}" if number > 1 else name for name, number in numbers.items())
        lists: dict[str, Iterable[object]] = {
            "Keywords": keywords,
            "Defense": self.defense,
            "Left to players": self.not_modelled,
        }
        return {"Hull": str(self._hull), "Speed": str(self.card.speed), **_lists(lists)}


#: Whatever can attack or be attacked.
Fighter = Ship | Squadron


@dataclass(frozen=True, kw_only=True)
class FlatPiece(Piece):
    """Cardboard that lies on the table, and that other pieces may stand on."""

    group = "obstacles"

    def state(self) -> dict[str, Any]:
        return {**super().state(), "aside": self.aside}

    @property
    def solid(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Obstacle(FlatPiece):
    """An asteroid field, a station or the like."""

    #: Of a station that can be attacked.
    hull: int = 0
    obstructs: bool = True

    @property
    def wrecked(self) -> bool:
        """Whether it is a destroyed station, which stays on the table."""
        return 0 < self.hull <= self.damage

    @cached_property
    def readout(self) -> Readout:
        return Readout(hull=Level.after(self.damage, self.hull) if self.hull else None)

    def status(self) -> dict[str, str]:
        return {"Hull": str(self.readout.hull)} if self.hull else {}


@dataclass(frozen=True, kw_only=True)
class Marker(FlatPiece):
    """A proximity mine or an objective token. It is listed with the obstacles, but is not one, and blocks nothing."""


@dataclass(frozen=True, kw_only=True)
class GameTable(Table):
    """The state of play, beyond what every game has."""

    surface = "space"

    #: Whether a faceup card that an order does not name is drawn by chance.
    draws_cards: bool = False
    #: By side. In a whole game there are two, the first player first.
    players: frozendict[str, Player] = frozendict()
    objective: str = ""
    #: Every upgrade, squadron and keyword that the game began with, so that no rule looks for any other.
    cards: frozenset[str] = frozenset()
    #: The edge that Solar Corona's second player chose.
    corona: Edge | None = None
    #: Whether the game ends and is scored by the Tournament Regulations.
    tournament: bool = False
    #: In set-up, the next decision, in words.
    setup_step: str = ""
    round: int = 1
    phase: Phase = "command"
    #: Whether the moment for "at the start of the round" effects has gone.
    begun: bool = False
    turn: str = ""
    #: The ids of the ship and of the squadron that are in the middle of their activations.
    active: str = ""
    active_squadron: str = ""
    #: How many more squadrons this turn, or the squadron command in hand, may activate.
    squadrons_left: int = 0
    #: What play goes back to, after a squadron command that was allowed out of turn.
    interrupted: Interrupted | None = None
    #: Whether the moment for "at the start of the Squadron Phase" effects has gone.
    squadrons_begun: bool = False
    #: The squadrons that a card has chosen to activate in this turn.
    chosen_squadrons: tuple[str, ...] = ()
    #: The cards that the last order has set off.
    reactions: tuple[CardReaction, ...] = ()
    #: Since the damage deck was shuffled: how many cards have been dealt, and those of them that were faceup.
    dealt: int = 0
    seen: tuple[str, ...] = ()
    #: A side, once the game is over.
    winner: str = ""

    def ships_of(self, side: str) -> list[Ship]:
        return [ship for ship in self.pieces.values() if ship.side == side and isinstance(ship, Ship) and ship.in_play]

    def opponent(self, side: str) -> str:
        return next((other for other in self.players if other != side), side)

    @property
    def first(self) -> str:
        return next(iter(self.players), "")

    @property
    def second(self) -> str:
        return self.opponent(self.first)

    @property
    def objective_card(self) -> Objective:
        return OBJECTIVES.get(self.objective, NO_OBJECTIVE)

    @property
    def score(self) -> dict[str, int]:
        """Each side's points. What counts only at the end of the game is added then."""
        crafts = [piece for piece in self.pieces.values() if isinstance(piece, Ship | Squadron)]
        return {
            side: player.victory_points
            + player.victory_tokens * self.objective_card.token_points
            + sum(craft.card.points for craft in crafts if craft.destroyed and craft.side != side)
            for side, player in self.players.items()
        }

    def has_finished(self, piece: Piece) -> bool:
        return piece.activated and piece.id not in (self.active, self.active_squadron)

    @property
    def keeps_secrets(self) -> bool:
        return self.whole_game and self.phase != "over"

    def may_look(self, side: str) -> bool:
        """Both players set their dials in the Command Phase. After that, only the one whose turn it is may look."""
        return self.phase == "command" or side == self.turn

    def status(self) -> dict[str, str]:
        if not self.whole_game:
            return {}
        now = {"Winner": self.winner} if self.winner else {"Phase": self.phase.title()}
        lists = {
            "Set-up": filter(None, [self.setup_step]),
            "Turn": filter(None, [self.turn]),
            "Active": filter(None, [self.active, self.active_squadron]),
            "Pass tokens": (f"{p.side} {p.pass_tokens}" for p in self.players.values() if p.pass_tokens),
            "Victory tokens": (f"{p.side} {p.victory_tokens}" for p in self.players.values() if p.victory_tokens),
            "Score": (f"{side} {points}" for side, points in self.score.items()),
        }
        return {"Round": f"{self.round} of {ROUNDS}", **now, **_lists(lists)}

    def state(self) -> dict[str, Any]:
        if not self.whole_game:
            return super().state()
        play = {
            **{key: getattr(self, key) or None for key in ("round", "phase", "first", "turn", "active", "winner")},
            "pass_tokens": {side: player.pass_tokens for side, player in self.players.items()},
            "victory_tokens": {side: player.victory_tokens for side, player in self.players.items()},
            "score": self.score,
        }
        return {**super().state(), "play": play}


def _lists(rows: Mapping[str, Iterable[object]]) -> dict[str, str]:
    """Join each row's items with commas, and drop the empty rows."""
    return {label: text for label, items in rows.items() if (text := ", ".join(map(str, items)))}
