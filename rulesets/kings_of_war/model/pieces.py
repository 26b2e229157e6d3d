"""Ships and terrain, and the table that they are on."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

import numpy as np
from pydantic import BeforeValidator

from searoom.geometry.fitting.base_top import EXACT_SIZE, BaseTop
from searoom.geometry.plane import Points
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names, readouts
from searoom.rulesets.core.readouts import Guns, Level, Livery, Readout, Token
from searoom.rulesets.core.table import Piece, PieceSet, Table
from searoom.rulesets.core.units import Length
from searoom.rulesets.kings_of_war.model.cards import POSITIONS, ShipCard
from searoom.rulesets.kings_of_war.model.criticals import CriticalTable
from searoom.rulesets.kings_of_war.model.mounts import Mounts
from searoom.rulesets.path_moves import terrain
from searoom.rulesets.schema.fields import one_of

Speed = Literal["anchored", "steady", "battle", "full"]
Crew = Literal["inexperienced", "regular", "veteran"]
Wind = Literal["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
#: A speed level is its number of Move Steps.
SPEEDS: tuple[Speed, ...] = get_args(Speed)
ANCHORED, STEADY, BATTLE, FULL = range(4)
SPEED_NAMES = ("Anchored", "Steady Speed", "Battle Speed", "Full Speed")
WINDS: tuple[Wind, ...] = get_args(Wind)
#: What a D6 must score to pass a Skill Test.
SKILL = {"inexperienced": 6, "regular": 5, "veteran": 4}
#: By the first letters of a side's name, as no card says which fleet it belongs to.
_LIVERIES: dict[str, Livery] = {"bas": "white", "orc": "green", "dwa": "orange", "elf": "teal", "elv": "teal"}
_SILHOUETTES = {"tiny": "one mast", "small": "one mast", "medium": "two masts"}


def _speed(value: object) -> object:
    word = names.folded(str(value)).removesuffix("_speed")
    return {"anchor": "anchored", **{str(steps): name for steps, name in enumerate(SPEEDS)}}.get(word, word)


def _wind(value: object) -> object:
    word = names.folded(str(value)).replace("_", "")
    spelt = (wind for wind in WINDS if word in (wind.replace("-", ""), "".join(part[0] for part in wind.split("-"))))
    return next(spelt, value)


SpeedName = Annotated[Speed, one_of(Speed, "speed"), BeforeValidator(_speed)]
WindName = Annotated[Wind, one_of(Wind, "wind"), BeforeValidator(_wind)]


@dataclass(frozen=True, kw_only=True)
class Ship(Piece):
    """A ship, whose `damage` counts Structure Points lost."""

    group = "ships"
    card: ShipCard
    speed: int
    crew: Crew = "regular"
    crippled: bool = False
    grounded: bool = False
    fires: int = 0
    #: So far this turn: the positions that have fired, whether it has moved, and whether it has rolled to evade.
    fired: frozenset[str] = frozenset()
    moved: bool = False
    evaded: bool = False

    @property
    def effective_speed(self) -> int:
        """The speed level that counts for shooting."""
        return ANCHORED if self.grounded else self.speed

    @property
    def silhouette(self) -> str:
        return _SILHOUETTES.get(self.card.figures.get("class", ""), "sail")

    @property
    def livery(self) -> Livery | None:
        return _LIVERIES.get(self.side[:3].lower())

    @cached_property
    def readout(self) -> Readout:
        structure, half = self.card.figures.get("structure"), self.card.base / 2
        # Each position's edge, from the front clockwise, drawn a little short of the corners.
        across, along = 0.55 * half.real, 0.75j * half.imag
        bow, starboard = (1j * half.imag + across, 1j * half.imag - across), (half.real - along, half.real + along)
        edges = bow, starboard, (-bow[0], -bow[1]), (-starboard[0], -starboard[1])
        armed = zip(POSITIONS, edges, self.card.guns, strict=True)
        tokens = [Token("flame", "harm")] * self.fires
        tokens += [Token("crack", "harm")] if self.crippled else []
        tokens += [Token("anchor", "harm")] if self.grounded else []
        return Readout(
            hull=Level.after(self.damage, structure) if structure else None,
            speed=self.speed,
            guns=tuple(Guns(*edge, position in self.fired) for position, edge, guns in armed if any(guns)),
            tokens=tuple(tokens),
        )

    @property
    def base_top(self) -> BaseTop:
        """A base is assumed to be 3 mm thick. Unless its size is stated, its width is known better than its length."""
        error = 0.03 + 0.15j if self.card.base_figures else EXACT_SIZE
        return BaseTop(outline=self.outline, rim=self.outline, height=3.0, height_error=1.0, size_error=error)

    def speed_choices(self) -> dict[int | str, bool]:
        return {name: level == self.speed for level, name in enumerate(SPEEDS)}

    def size_keys(self, width: Length | None, length: Length) -> dict[str, Any]:
        return {"size": complex(width or self.card.base.real, length)}

    def status(self) -> dict[str, str]:
        card, structure = self.card, self.card.figures.get("structure")
        states = [word for word in ("crippled", "grounded", "activated") if getattr(self, word)]
        shown = {
            "Structure": str(Level.after(self.damage, structure)) if structure else "",
            "Damage": "" if structure else str(self.damage),
            "Speed": SPEEDS[self.speed],
            "Crew": self.crew,
            "Fired": ", ".join(position for position in POSITIONS if position in self.fired),
            "Fires": str(self.fires or ""),
            "State": ", ".join(states),
            "Card lacks": ", ".join(sorted(card.missing)),
            "Placeholders": ", ".join(sorted(card.placeholders)),
        }
        return {label: text for label, text in shown.items() if text}

    def state(self) -> dict[str, Any]:
        marks = {key: getattr(self, key) for key in ("activated", "crippled", "grounded", "fires")}
        fired = [position for position in POSITIONS if position in self.fired]
        return {**super().state(), "speed": SPEEDS[self.speed], "fired": fired, **marks}


@dataclass(frozen=True, kw_only=True)
class Terrain(terrain.Terrain):
    #: Whether it blocks sight.
    hides: bool = True


@dataclass(frozen=True, kw_only=True)
class GameTable(Table):
    """The state of play, beyond what every game has."""

    criticals: CriticalTable = field(default_factory=CriticalTable)
    #: The figures that the table's size was taken from.
    size_figures: tuple[str, ...] = ()
    turn: int = 1
    last_turn: int | None = None
    #: Where the wind blows from. North is the top of the table.
    wind: Wind | None = None
    #: The ship that has just moved, if it still stands where its last step's shots are taken.
    just_moved: str = ""
    #: Whether it took a step to get there, and whether an enemy has reacted, which ends its own shooting.
    took_step: bool = False
    enemy_reacted: bool = False

    @cached_property
    def ships(self) -> tuple[Ship, ...]:
        return tuple(self.all(Ship))

    @cached_property
    def sight_blockers(self) -> PieceSet[Piece]:
        """All that blocks sight. The ships come first, in the order of `ships` and `mounts`."""
        return PieceSet([*self.ships, *(piece for piece in self.all(Terrain) if piece.hides)])

    @cached_property
    def mounts(self) -> Mounts:
        return Mounts.of(tuple(ship.card for ship in self.ships), self.parameters)

    @property
    def sides(self) -> list[str]:
        """The sides that still have a ship. A ship with no side is its own."""
        return list(dict.fromkeys(ship.side or ship.id for ship in self.ships))

    @property
    def over(self) -> bool:
        return self.whole_game and (len(self.sides) < 2 or self.turn > (self.last_turn or self.turn))

    @property
    def wind_readout(self) -> readouts.Wind | None:
        return readouts.Wind(45 * WINDS.index(self.wind) + 180, f"from the {self.wind}") if self.wind else None

    @property
    def wind_blows(self) -> complex:
        """The direction in which the wind blows, as a unit vector."""
        return Pose(0j, 45 * WINDS.index(self.wind or "north")).place(-1j)

    def wind_points(self, ship: Ship) -> Points:
        """Give the points of a ship, in its own frame, of which the wind must reach one."""
        return ship.outline.corners if self.parameters.rule("wind_reaches") == "nearest-point" else np.zeros(1, complex)

    def downwind(self, ship: Ship) -> float:
        """Measure how far the wind blows before it reaches a ship."""
        wind = self.wind_blows
        return float(min((ship.pose.place(point) / wind).real for point in self.wind_points(ship).tolist()))

    @cached_property
    def waiting(self) -> tuple[Ship, ...]:
        """The ships still to activate, in the order in which the wind reaches them."""
        return tuple(sorted((ship for ship in self.ships if not ship.activated), key=self.downwind))

    def status(self) -> dict[str, str]:
        shown = {"Turn": str(min(self.turn, self.last_turn or self.turn))} if self.whole_game else {}
        if self.over:
            return shown | {"Game over": f"{names.listed(self.sides) or 'nobody'} still afloat"}
        if self.wind:
            shown["Wind"] = f"from the {self.wind}"
            shown["Next"] = ", ".join(ship.id for ship in self.waiting[:3]) or "end the turn"
        return shown

    def state(self) -> dict[str, Any]:
        if not self.wind:
            return super().state()
        winner = self.sides[0] if self.over and len(self.sides) == 1 else None
        play = {"round": self.turn, "wind": self.wind, "waiting": [ship.id for ship in self.waiting]}
        return {**super().state(), "play": {**play, "over": self.over, "winner": winner}}
