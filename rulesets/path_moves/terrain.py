"""Terrain: islands, rocks and the like."""

from dataclasses import dataclass
from typing import ClassVar

from searoom.geometry.outline import Outline
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.table import Piece
from searoom.rulesets.schema.terrain import TerrainSpec


@dataclass(frozen=True, kw_only=True)
class Terrain(Piece):
    group: ClassVar[str] = "obstacles"

    #: Whether it stops a ship. Fog does not.
    blocks: bool = True

    @property
    def solid(self) -> bool:
        return self.blocks


def terrain_shape(spec: TerrainSpec) -> tuple[Outline, Pose]:
    """Give a feature's outline and pose. Terrain is home-made in these games, so a file always gives its shape."""
    if isinstance(spec.outline, str):
        raise ScenarioError("this game has no named shapes.", "Give the outline's points, a diameter or a size.")
    return spec.standing()
