"""Islands, rocks and the like."""

from dataclasses import dataclass
from typing import ClassVar

from rulesets.core.table import Piece


@dataclass(frozen=True, kw_only=True)
class Terrain(Piece):
    group: ClassVar[str] = "obstacles"

    #: Whether it stops a ship. Fog does not.
    blocks: bool = True

    @property
    def solid(self) -> bool:
        return self.blocks
