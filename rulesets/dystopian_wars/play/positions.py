"""Where a unit's models stand once it has moved: in coherency or not, and in Proximity of what."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats
from searoom.rulesets.core.questions import Within, those
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.formations import Formations, gaps_from
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, UnitActivation, same_unit
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.terrain import Feature


def bars_rally(ship: Ship, other: Piece) -> bool:
    """Say whether being in Proximity of a piece stops a model from Rallying."""
    profile = ship.profile
    if profile.very_large or ship.layer is Layer.AIRBORNE:
        return False
    if isinstance(other, Ship):
        return ship.layer is other.layer is Layer.SURFACE and not same_unit(ship, other)
    at_home = ship.may_overlap(other) and not (ship.descended or profile.landstrider)
    return isinstance(other, Feature) and other.blocks and not (profile.shallow_draught or at_home)


class UnitPositions:
    """The positions of the M models of a unit, on the table or in each of N samples."""

    def __init__(
        self, table: GameTable, models: Sequence[Ship], activation: UnitActivation, samples: TableSamples | None = None
    ) -> None:
        self.table, self.models, self.activation, self.samples = table, models, activation, samples
        self.formations = Formations(table, models, samples)

    @cached_property
    def coherent(self) -> Flags:
        """With shape (N, M): who is in the largest Formation. Of several, the Admiral's saves most from Abandonment."""
        named, at_risk = self.activation.formation, self.activation.at_risk
        weights = [len(self.models) * (model.id == named) + (model.id in at_risk) for model in self.models]
        return self.formations.in_the_chosen(np.array(weights, float))

    def neighbours(self, ship: Ship, most: float) -> tuple[list[Piece], Floats]:
        """Give the pieces that could bar a model's Rally, and its gap to each, up to `most`."""
        others = self.table.all(Piece)
        if not self.samples:
            reach = most + ship.outline.radius
            others = [other for other in others if abs(other.pose.at - ship.pose.at) < reach + other.outline.radius]
        others = [other for other in others if bars_rally(ship, other)]
        return others, gaps_from(ship, others, most, self.samples)

    def has_room_to_rally(self, ship: Ship) -> Flags:
        """Say whether a model is in coherency, and in Proximity of nothing that bars a Rally."""
        proximity = self.table.parameters["proximity"]
        others, gaps = self.neighbours(ship, proximity + 2 * TOUCH)
        near = gaps <= proximity + TOUCH
        crowded = near.any(axis=0)
        if not self.samples:
            barring = (other for other in self.table.all(Piece) if bars_rally(ship, other))
            too_near = list(compress(others, near[:, 0]))
            crowded[0] = bool(those(too_near, barring, lambda other: Within(other, ship, proximity)))
        return np.asarray(self.coherent[:, [model.id for model in self.models].index(ship.id)] & ~crowded)
