"""Ships, squadrons and obstacles, and the table that they stand on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from geometry.outline import Outline, rectangle
from rulesets.core.table import Piece, Table
from rulesets.star_wars.cards import ShipCard, SquadronCard
from rulesets.star_wars.zones import Token, token_of


@dataclass(frozen=True, kw_only=True)
class Ship(Piece):
    """Its `outline` includes the shield dials, and `damage` counts damage cards."""

    group = "ships"
    card: ShipCard
    speed: int
    #: By hull zone.
    shields: Mapping[str, int]

    @cached_property
    def base(self) -> Outline:
        """Without the dials: what counts for range, sight and the table edge."""
        return rectangle(self.card.base.real, self.card.base.imag)

    @cached_property
    def token(self) -> Token:
        return token_of(self.card)

    @property
    def silhouette(self) -> str:
        return "wedge" if self.card.faction in ("empire", "republic") else "cruiser"

    def markings(self) -> list[tuple[complex, complex]]:
        return self.token.lines

    def status(self) -> dict[str, str]:
        return {
            "Hull": f"{max(self.card.hull - self.damage, 0)}/{self.card.hull}",
            "Speed": str(self.speed),
            "Shields": ", ".join(f"{zone} {count}" for zone, count in self.shields.items()),
        }

    def state(self) -> dict[str, Any]:
        return {**super().state(), "speed": self.speed, "shields": dict(self.shields)}


@dataclass(frozen=True, kw_only=True)
class Squadron(Piece):
    group = "squadrons"
    card: SquadronCard

    @property
    def silhouette(self) -> str:
        return "fighter"

    def status(self) -> dict[str, str]:
        return {"Hull": f"{max(self.card.hull - self.damage, 0)}/{self.card.hull}", "Speed": str(self.card.speed)}


@dataclass(frozen=True, kw_only=True)
class Obstacle(Piece):
    group = "obstacles"

    @property
    def solid(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Battle(Table):
    pass
