"""How the bases and the table depend on the sizes that are only guessed."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Points, stretched
from searoom.rulesets.core.samples import SampledParameters, TableSamples, UncertainSizes
from searoom.rulesets.core.table import Piece
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship


class Sizes(UncertainSizes[GameTable]):
    """Each base and table that the file does not measure."""

    def stretches(self, sampled: SampledParameters) -> Mapping[Outline, Points]:
        ships = [piece for piece in self.table.pieces.values() if isinstance(piece, Ship)]
        guessed = {ship.outline: ship.card.base_figures for ship in ships if ship.card.base_figures}
        return {
            outline: self.ratio(sampled, width) + 1j * self.ratio(sampled, length)
            for outline, (width, length) in guessed.items()
        }

    def guessed_ships(self) -> list[str]:
        return [piece.id for piece in self.table.pieces.values() if isinstance(piece, Ship) and piece.card.base_figures]

    def table_size(self, sampled: SampledParameters) -> Points | complex:
        return sampled["table_width"] + 1j * sampled["table_depth"] if self.table.size_figures else self.table.size

    def resized(self, piece: Piece, sample: TableSamples) -> Piece:
        if not isinstance(piece, Ship) or piece.outline not in sample.stretches:
            return piece
        card = replace(piece.card, base=stretched(np.array(piece.card.base), sample.stretches[piece.outline]).item())
        return replace(piece, card=card, outline=super().resized(piece, sample).outline)
