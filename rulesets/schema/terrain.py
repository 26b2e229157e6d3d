"""How a scenario gives the shape and place of an obstacle, in any game."""

from typing import Annotated

from pydantic import PlainValidator, ValidationInfo

from searoom.geometry.outline import Outline, disc, rectangle
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.schema.fields import Extent, Point, Size, read_outline
from searoom.rulesets.schema.setup import PieceSpec


def _points_or_name(value: object, info: ValidationInfo) -> Outline | str:
    return value[:100] if isinstance(value, str) else read_outline(value, info)


class TerrainSpec(PieceSpec):
    """An `outline` is in table coordinates, or about `at` if that is given. It may instead name a token."""

    at: Point | None = None  # type: ignore[assignment]
    outline: Annotated[Outline | str, PlainValidator(_points_or_name)] | None = None
    diameter: Size | None = None
    size: Extent | None = None
    #: A token can lie either face up.
    mirrored: bool = False

    @property
    def is_drawn(self) -> bool:
        return isinstance(self.outline, Outline) or bool(self.diameter or self.size)

    def standing(self, token: Outline | None = None) -> tuple[Outline, Pose]:
        """Its outline and pose. `token` is the shape that it named, if the game has such."""
        drawn = self.outline if isinstance(self.outline, Outline) else None
        round_one = disc(self.diameter) if self.diameter else None
        box = rectangle(self.size.real, self.size.imag) if self.size else None
        given = [shape for shape in (token, drawn, round_one, box) if shape]
        if len(given) != 1:
            raise ScenarioError("an obstacle needs exactly one shape.", "Give one of outline, diameter and size.")
        outline = given[0]
        if self.at is not None:
            if drawn and min(map(abs, drawn.ring)) > 2 * max(abs(p - drawn.ring[0]) for p in drawn.ring):
                raise ScenarioError(
                    "with at, an outline is measured from that point.", "For table coordinates, take out at."
                )
            ring = tuple(-p.conjugate() for p in reversed(outline.ring)) if self.mirrored else outline.ring
            return Outline(ring, outline.discs), self.pose
        if not drawn or self.heading or self.mirrored:
            raise ScenarioError("at is missing.", "Add the obstacle's centre: at = [x, y].")
        centre = sum(drawn.ring) / len(drawn.ring)
        return Outline(tuple(p - centre for p in drawn.ring)), Pose(centre)
