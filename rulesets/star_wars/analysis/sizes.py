"""How the shapes on a table depend on the figures that are only measured or guessed."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Floats, Points
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.samples import SampledParameters, TableSamples, UncertainSizes
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.bases import rear_base
from searoom.rulesets.star_wars.model.cards import ArcLine, ShipCard
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.model.zones import token_of
from searoom.rulesets.star_wars.shooting.sampled_zones import arc_lines_of, targeting_points_of

#: Arc lines are known to about 3 degrees, and targeting points to about 2 mm. These are standard deviations.
ARC_LINE_DEGREES, TARGETING_POINT_SHIFT = 1.5, 1.0


class Sizes(UncertainSizes[GameTable]):
    """The shield dials, a huge ship's length, round tokens, and what is printed on each ship's token."""

    def unknowns(self) -> Mapping[str, float]:
        lines = {arc_lines_of(ship): ARC_LINE_DEGREES for ship in self._ships}
        return lines | {targeting_points_of(ship): TARGETING_POINT_SHIFT for ship in self._ships}

    def stretches(self, sampled: SampledParameters) -> Mapping[Outline, Points]:
        length = self.table.parameters["huge_length"]
        huge = [ship for ship in self._ships if ship.card.size == "huge" and ship.card.base.imag == length]
        discs = self.guessed_discs(sampled, "token_diameter", "obstacle_diameter")
        return discs | {shape: 1 + 1j * sampled["huge_length"] / length for s in huge for shape in (s.outline, s.base)}

    def disc_growth(self, sampled: SampledParameters) -> Floats:
        return sampled["dial_stands_out"] - self.table.parameters["dial_stands_out"]

    def resized(self, piece: Piece, sample: TableSamples) -> Piece:
        if not isinstance(piece, Ship):
            return super().resized(piece, sample)
        by = sample.stretches.get(piece.base, np.array([1 + 1j]))
        swing, shift = (float(sample.parameters[name(piece)][0]) for name in (arc_lines_of, targeting_points_of))
        card = _reprinted(piece.card, float(by[0].imag), swing, shift)
        try:
            token_of(card)
        except ScenarioError:
            # So large an error would put a targeting point in another hull zone, which no real token does.
            card = _reprinted(piece.card, float(by[0].imag), 0, 0)
        return replace(piece, card=card, outline=super().resized(piece, sample).outline)

    @property
    def _ships(self) -> list[Ship]:
        return [piece for piece in self.table.pieces.values() if isinstance(piece, Ship)]


def _reprinted(card: ShipCard, lengthened: float, swing: float, shift: float) -> ShipCard:
    """Give a card with its token's length multiplied, its arc lines swung and its targeting points shifted."""
    base, token = (complex(size.real, size.imag * lengthened) for size in (card.base, card.token))
    longer = replace(card, base=base, token=token)

    def along(y: float) -> float:
        return (rear_base(card).imag + y) * lengthened - rear_base(longer).imag

    lines = [
        (name, ArcLine(along(y), degrees + (swing if degrees <= 90 else -swing)))
        for name, (y, degrees) in card.chassis.arc_lines
    ]
    dots = [
        (name, complex(dot.real, along(dot.imag)) + shift * complex(dot.real > 0, 1))
        for name, dot in card.chassis.targeting_points
    ]
    return replace(longer, chassis=replace(card.chassis, arc_lines=tuple(lines), targeting_points=tuple(dots)))
