"""Ships, terrain features and the table."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

import shapely

from searoom.geometry.fitting.base_top import EXACT_SIZE, BaseTop
from searoom.geometry.plane import from_xy
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.rulesets.core.units import Length
from searoom.rulesets.dystopian_wars.model.profiles import Profile
from searoom.rulesets.path_moves.terrain import Terrain

MOST_DISORDER = 3


@dataclass(frozen=True, kw_only=True)
class Ship(Piece):
    group: ClassVar[str] = "ships"

    profile: Profile
    unit: str
    #: The assumed figures that its outline comes from.
    assumed: tuple[str, ...] = ()
    disorder: int = 0
    #: Whether Stoic has taken a level of Disorder as a token.
    stoic_token: bool = False
    navigation_lock: bool = False
    hazard: bool = False
    breaches: int = 0
    #: It tried a Ram in its last move.
    actions_lost: bool = False
    #: It left the table, and so counts as destroyed.
    abandoned: bool = False

    @property
    def base_top(self) -> BaseTop:
        """A model has no base, and its deck is assumed to be about 5 mm up."""
        error = 0.25 + 0.25j if "hull_per_mass" in self.assumed else 0.1 + 0.005j if self.assumed else EXACT_SIZE
        return BaseTop(outline=self.outline, rim=self.outline, height=5.0, height_error=2.5, size_error=error)

    def size_keys(self, width: Length | None, length: Length) -> dict[str, Any]:
        return {"length": length} | ({"beam": width} if width else {})

    @property
    def crippled(self) -> bool:
        return self.damage >= self.profile.hull

    @property
    def crew(self) -> int:
        return self.profile.crew - self.disorder

    @property
    def ignores_next_disorder(self) -> bool:
        """Whether Stoic would make its next level of Disorder a harmless token."""
        return self.profile.stoic and not (self.stoic_token or self.disorder)

    @property
    def silhouette(self) -> str:
        return "warship"

    def status(self) -> dict[str, str]:
        profile = self.profile
        flags = {"Crippled": self.crippled, "Navigation Lock": self.navigation_lock, "Hazard": self.hazard}
        flags |= {"no Actions": self.actions_lost, "Abandoned": self.abandoned}
        shown = {
            "Hull": f"{profile.hull - self.damage}/{profile.hull}",
            "Disorder": f"{self.disorder} and a Stoic token" if self.stoic_token else str(self.disorder),
            "Mass": str(profile.mass),
            "Crew": str(self.crew),
            "Breaches": str(self.breaches or ""),
            "State": ", ".join(name for name, holds in flags.items() if holds),
            "Properties": ", ".join(profile.properties),
        }
        return {label: text for label, text in shown.items() if text}

    def state(self) -> dict[str, Any]:
        keys = ("unit", "disorder", "stoic_token", "crippled", "breaches", "actions_lost", "abandoned")
        return super().state() | {key: getattr(self, key) for key in keys}


@dataclass(frozen=True, kw_only=True)
class Feature(Terrain):
    #: None where the file gives none.
    mass: int | None = None
    #: The width of the Treacherous Water around it.
    rim: float = 0.0

    @property
    def shape_with_rim(self) -> shapely.Geometry:
        """Its outline with its rim, in its own frame, for drawing."""
        return shapely.buffer(self.outline.polygon, self.rim, quad_segs=6)

    def markings(self) -> list[tuple[complex, complex]]:
        return self._rim_edges

    @cached_property
    def _rim_edges(self) -> list[tuple[complex, complex]]:
        """The outer edge of the rim, and the edge of any lagoon that the rim closes off."""
        rings = [from_xy(shapely.get_coordinates(ring)).tolist() for ring in shapely.get_rings(self.shape_with_rim)]
        return [edge for ring in rings for edge in pairwise(ring)] if self.rim else []


@dataclass(frozen=True, kw_only=True)
class GameTable(Table):
    surface = "sea"

    #: How many Victory & Valour cards have each value, from 1 up. Empty where the file does not say.
    deck: tuple[int, ...] = ()
    #: The assumed figures that its size comes from.
    assumed: tuple[str, ...] = ()

    def ship(self, name: str) -> Ship:
        """Give the ship that a user named, which must be in play."""
        ship = self.get(name, Ship)
        if not ship.in_play:
            raise IllegalOrder(f"{ship.id} is {'Abandoned' if ship.abandoned else 'destroyed'}, so it cannot move.")
        return ship

    def unit_mates(self, ship: Ship) -> list[Ship]:
        """Give the other models of its unit."""
        return [other for other in self.all(Ship) if same_unit(ship, other) and other.id != ship.id]

    def status(self) -> dict[str, str]:
        return {"Edition": self.edition}


def same_unit(a: Ship, b: Ship) -> bool:
    return a.unit == b.unit and a.side == b.side


def is_enemy(ship: Ship, other: Piece) -> bool:
    return isinstance(other, Ship) and enemies(ship, other) and not same_unit(ship, other)


def assumed_shapes(*pieces: Piece | None) -> tuple[str, ...]:
    """Name the assumed figures that these pieces' outlines come from."""
    return tuple(dict.fromkeys(name for piece in pieces if isinstance(piece, Ship) for name in piece.assumed))
