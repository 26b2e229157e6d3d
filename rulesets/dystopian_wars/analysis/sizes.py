"""How the hulls and the table depend on the sizes that are only guessed."""

from collections.abc import Mapping

import numpy as np

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Points
from searoom.rulesets.core.samples import SampledParameters, UncertainSizes
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship


class Sizes(UncertainSizes[GameTable]):
    """Each hull, Marker and table that the file does not measure."""

    def stretches(self, sampled: SampledParameters) -> Mapping[Outline, Points]:
        ships = [piece for piece in self.table.pieces.values() if isinstance(piece, Ship)]
        found = self.guessed_discs(sampled, "marker_diameter")
        for outline, guesses in {ship.outline: ship.assumed for ship in ships if ship.assumed}.items():
            length = self.ratio(sampled, "hull_per_mass") if "hull_per_mass" in guesses else 1
            beam = length * self.ratio(sampled, "hull_beam") if "hull_beam" in guesses else 1
            found[outline] = np.asarray(beam + 1j * length)
        return found

    def guessed_ships(self) -> list[str]:
        return [piece.id for piece in self.table.pieces.values() if isinstance(piece, Ship) and piece.assumed]

    def table_size(self, sampled: SampledParameters) -> Points | complex:
        return sampled["table_side"] * (1 + 1j) if self.table.assumed else self.table.size
