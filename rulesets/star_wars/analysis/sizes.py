"""How the shapes on a table depend on the figures that are only measured or guessed."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Floats, Points, stretched
from searoom.rulesets.core.samples import SampledParameters, TableSamples, UncertainSizes
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.cards import ArcLine
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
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
        card, by = piece.card, sample.stretches.get(piece.base, np.array([1 + 1j]))
        swing, shift = (float(sample.parameters[name(piece)][0]) for name in (arc_lines_of, targeting_points_of))
        lines = [
            (name, ArcLine(y, degrees + (swing if degrees <= 90 else -swing)))
            for name, (y, degrees) in card.chassis.arc_lines
        ]
        dots = [(name, dot + shift * complex(dot.real > 0, 1)) for name, dot in card.chassis.targeting_points]
        chassis = replace(card.chassis, arc_lines=tuple(lines), targeting_points=tuple(dots))
        base, token = stretched(np.array([card.base, card.token]), by).tolist()
        card = replace(card, chassis=chassis, base=base, token=token)
        return replace(piece, card=card, outline=super().resized(piece, sample).outline)

    @property
    def _ships(self) -> list[Ship]:
        return [piece for piece in self.table.pieces.values() if isinstance(piece, Ship)]
