"""Ships and the table."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from searoom.geometry.fitting.base_top import EXACT_SIZE, BaseTop
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.readouts import Level, Livery, Readout, Token
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.rulesets.core.units import Length
from searoom.rulesets.dystopian_wars.model.profiles import Layer, Profile
from searoom.rulesets.dystopian_wars.model.terrain import ISLANDS, Feature, Kind

MOST_DISORDER = 3
ROUNDS = 5
_LIVERIES: dict[str, Livery] = {
    "Alliance": "orange",
    "Commonwealth": "green",
    "Crown": "red",
    "Empire": "violet",
    "Enlightened": "white",
    "Imperium": "tan",
    "Sultanate": "teal",
    "Union": "blue",
}


class Critical(StrEnum):
    """The faces of the Critical Damage Die."""

    BREACH = "Breach"
    STRUCTURAL_FAILURE = "Structural Failure"
    HAZARD = "Hazard"
    SHREDDED_DEFENCES = "Shredded Defences"
    NAVIGATION_LOCK = "Navigation Lock"
    SYSTEM_FAILURE = "System Failure"


@dataclass(frozen=True, kw_only=True)
class Ship(Piece):
    """Any model, whether it floats, flies or dives."""

    group = "ships"

    profile: Profile
    #: The name of its unit in one spelling, and as the file has it.
    unit: str
    unit_name: str
    #: It belongs to its unit as an Attachment.
    attachment: bool = False
    #: The assumed figures that its outline comes from.
    assumed: tuple[str, ...] = ()
    disorder: int = 0
    #: Whether Stoic has taken a level of Disorder as a token.
    stoic_token: bool = False
    criticals: tuple[Critical, ...] = ()
    #: An Underwater model has risen, or an Airborne one has Descended.
    surfacing: bool = False
    interphasing: bool = False
    #: Added to its Maximum Speed in its next move, as by a Grapple.
    speed_change: float = 0.0
    #: Inspirational has taken a level of Disorder from it in this round.
    inspired: bool = False
    #: It tried a Ram in its last move.
    actions_lost: bool = False
    #: It left the table or its unit, and so counts as destroyed.
    abandoned: bool = False

    @property
    def base_top(self) -> BaseTop:
        """A model has no base, and its deck is assumed to be about 5 mm up."""
        error = 0.25 + 0.25j if "hull_per_mass" in self.assumed else 0.1 + 0.005j if self.assumed else EXACT_SIZE
        return BaseTop(outline=self.outline, rim=self.outline, height=5.0, height_error=2.5, size_error=error)

    def size_keys(self, width: Length | None, length: Length) -> dict[str, Any]:
        return {"length": length} | ({"beam": width} if width else {})

    @property
    def layer(self) -> Layer:
        return Layer.SURFACE if self.surfacing else self.profile.layer

    @property
    def descended(self) -> bool:
        return self.surfacing and self.profile.layer is Layer.AIRBORNE

    @property
    def working(self) -> Profile:
        """Its profile, without the Systems that have failed."""
        return self.profile.without_systems if Critical.SYSTEM_FAILURE in self.criticals else self.profile

    @property
    def crippled(self) -> bool:
        return self.damage >= self.profile.hull

    @property
    def navigation_lock(self) -> bool:
        return Critical.NAVIGATION_LOCK in self.criticals

    @property
    def lurks(self) -> bool:
        """Whether it is a Wavelurker, and has no Navigation Lock to stop that."""
        return self.profile.wavelurker and not self.navigation_lock

    @property
    def crew(self) -> int:
        return self.profile.crew if self.profile.mechanical_soul else self.profile.crew - self.disorder

    @property
    def armour(self) -> int:
        return max(self.profile.armour - self.suffers(Critical.STRUCTURAL_FAILURE), 1)

    @property
    def ignores_next_disorder(self) -> bool:
        """Whether Stoic would make its next level of Disorder a harmless token."""
        return self.profile.stoic and not (self.stoic_token or self.disorder)

    @property
    def silhouette(self) -> str:
        afloat = "gunboat" if self.profile.mass < 2 else "warship" if self.profile.mass < 4 else "battleship"
        return {Layer.AIRBORNE: "airship", Layer.UNDERWATER: "submarine"}.get(self.layer, afloat)

    @property
    def livery(self) -> Livery | None:
        return _LIVERIES.get(next(iter(self.profile.traits), ""))

    @cached_property
    def readout(self) -> Readout:
        tokens = [Token("warning", "harm")] * self.disorder
        tokens += [Token("shield", "spent")] if self.stoic_token else []
        tokens += [Token("flame" if each is Critical.HAZARD else "crack", "harm") for each in self.criticals]
        return Readout(hull=Level.after(self.damage, self.profile.hull), tokens=tuple(tokens))

    def suffers(self, critical: Critical) -> int:
        """Count the instances of a Critical Damage Effect whose penalty applies."""
        count = self.criticals.count(critical)
        return min(count, 1) if self.profile.orichalcite_construction else count

    def may_overlap(self, other: Piece) -> bool:
        """Say whether it can move over a Terrain Feature, and stop there. No model ever rests on another."""
        if not isinstance(other, Feature):
            return False
        profile = self.profile
        if profile.layer is Layer.AIRBORNE or profile.skimmer or profile.soar:
            return True
        walks = profile.landstrider or (profile.amphibious and self.layer is Layer.SURFACE)
        if other.type is Kind.GROUNDING_HAZARD:
            return walks or profile.ekranoplan
        return walks and other.type in ISLANDS

    def status(self) -> dict[str, str]:
        profile, counts = self.profile, Counter(self.criticals)
        flags = {"Crippled": self.crippled, "Surfacing": self.surfacing, "Interphasing": self.interphasing}
        flags |= {"no Actions": self.actions_lost, "Abandoned": self.abandoned}
        unit = f"{self.unit_name} (Attachment)" if self.attachment else self.unit_name
        figures = {"Armour": profile.armour, "Actions": profile.actions, **profile.other_figures}
        shown = {
            "Hull": f"{profile.hull - self.damage}/{profile.hull}",
            "Disorder": "a Stoic token" if self.stoic_token else str(self.disorder),
            "Unit": "" if self.unit == names.folded(self.id) else unit,
            "Layer": "" if profile.layer is Layer.SURFACE else str(self.layer),
            "Mass": str(profile.mass),
            "Crew": str(self.crew),
            "Card": ", ".join(f"{name} {value}" for name, value in figures.items()),
            "Criticals": ", ".join(name if count == 1 else f"{count} {name}" for name, count in counts.items()),
            "State": ", ".join(name for name, holds in flags.items() if holds),
            "Properties": ", ".join(profile.properties),
        }
        return {label: text for label, text in shown.items() if text}

    def state(self) -> dict[str, Any]:
        keys = ("unit", "disorder", "stoic_token", "crippled", "actions_lost", "abandoned", "activated")
        tokens = {"breaches": self.criticals.count(Critical.BREACH), "criticals": list(map(str, self.criticals))}
        return super().state() | {key: getattr(self, key) for key in keys} | tokens | {"layer": str(self.layer)}


@dataclass(frozen=True, kw_only=True)
class UnitActivation:
    """The Activation of a unit, from its first move to its Consolidation Step."""

    #: The id of one of its models.
    model: str
    #: The models that began outside the largest Formation.
    at_risk: frozenset[str] = frozenset()
    #: Its models as they stood then.
    began: tuple[Ship, ...] = ()
    #: The levels that each Rally removes, if an order has said.
    rally: int = 0
    #: A model whose Formation the Admiral chooses, of several equally large.
    formation: str | None = None
    #: Its Consolidation Step waits until its Actions have been recorded.
    waits: bool = False
    #: Its Movement Step is over.
    moved: bool = False


@dataclass(frozen=True, kw_only=True)
class GameTable(Table):
    """The state of play, beyond what every game has."""

    #: How many Victory & Valour cards have each value, from 1 up. Empty where the file does not say.
    deck: tuple[int, ...] = ()
    #: The assumed figures that its size comes from.
    assumed: tuple[str, ...] = ()
    #: Whether the players resolve coherency, Minefields, Wrecks and Critical Damage themselves.
    by_hand: bool = False
    round: int = 1
    #: The side that is to activate next, if it has a unit left.
    turn: str = ""
    active: UnitActivation | None = None

    def ship(self, name: str) -> Ship:
        """Give the ship that a user named, which must be in play."""
        ship = self.get(name, Ship)
        if ship.aside:
            raise IllegalOrder(f"{ship.id} is in Reserve.", "Bring it on with an order: record = { at = [x, y] }.")
        if not ship.in_play:
            raise IllegalOrder(f"{ship.id} is {'Abandoned' if ship.abandoned else 'destroyed'}, and out of the game.")
        return ship

    def unit_of(self, ship: Ship) -> list[Ship]:
        """Give the models of a ship's unit that are in play."""
        ships = (piece for piece in self.pieces.values() if isinstance(piece, Ship) and piece.unit == ship.unit)
        return [other for other in ships if other.side == ship.side and other.in_play]

    def unit_mates(self, ship: Ship) -> list[Ship]:
        """Give the other models of its unit."""
        return [other for other in self.unit_of(ship) if other.id != ship.id]

    @property
    def active_models(self) -> list[Ship]:
        """The models of the unit that is part of the way through its Activation."""
        return self.unit_of(self.get(self.active.model, Ship)) if self.active else []

    @property
    def side_to_activate(self) -> str | None:
        """The side whose turn it is to activate a unit, or None once every unit has been activated."""
        waiting = [ship.side for ship in self.all(Ship) if not ship.activated]
        return self.turn if self.turn in waiting else next(iter(waiting), None)

    @property
    def is_over(self) -> bool:
        """Whether the last round has been played, or a round has ended with only one side left."""
        last = self.round >= ROUNDS or len({ship.side for ship in self.all(Ship)}) < 2
        return self.whole_game and last and self.side_to_activate is None and not self.active_models

    def status(self) -> dict[str, str]:
        shown = {"Edition": self.edition, "Round": f"{self.round} of {ROUNDS}" if self.whole_game else str(self.round)}
        if models := self.active_models:
            left = [model.id for model in models if not model.activated]
            step = f"{names.listed(left)} to move" if left else "Actions, then Consolidation"
            return shown | {"Activating": f"{models[0].unit_name} ({step})"}
        if self.whole_game:
            shown["Turn"] = "the game is over" if self.is_over else self.side_to_activate or "the round is over"
        return shown

    def state(self) -> dict[str, Any]:
        models = self.active_models
        turn = (models[0].side if models else self.side_to_activate) if self.whole_game else None
        play = {"round": self.round, "turn": turn, "activating": models[0].unit if models else None}
        return super().state() | {"play": play | {"over": self.is_over}}


def same_unit(a: Ship, b: Ship) -> bool:
    return a.unit == b.unit and a.side == b.side


def is_enemy(ship: Ship, other: Piece) -> bool:
    return isinstance(other, Ship) and enemies(ship, other) and not same_unit(ship, other)


def assumed_shapes(*pieces: Piece | None) -> tuple[str, ...]:
    """Name the assumed figures that these pieces' outlines come from."""
    shaped = [piece for piece in pieces if isinstance(piece, Ship | Feature)]
    return tuple(dict.fromkeys(name for piece in shaped for name in piece.assumed))
