"""Distance, arc, range band and Visibility between two pieces."""

from collections.abc import Sequence
from dataclasses import replace

from searoom.geometry.collision.separation import separation
from searoom.rulesets.core import names
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.shooting import FiringArc, RangeReading, Shooting
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.analysis.sampled_shots import sample_shots
from searoom.rulesets.dystopian_wars.model.facts import InArc
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.shooting import shot_ruling


class ShipShooting(Shooting[GameTable]):
    """The arcs and ranges on one table. Gunnery itself is left to the players."""

    def measure(self, a: Piece, b: Piece) -> Measurement:
        """Measure, with the blocked lines to a hidden target in the picture."""
        found = super().measure(a, b)
        hidden = [shot for shot in found.shots if shot.obstructed and not shot.allowed][:1]
        return replace(
            found, marks=lambda: [m for shot in hidden for m in shot.ruling.explanation.marks() if m.role == "blocked"]
        )

    def arcs(self, piece: Piece) -> Sequence[FiringArc]:
        return shot_ruling.arcs(self.table, piece) if isinstance(piece, Ship) else ()

    def shots(self, attacker: Piece, target: Piece) -> Sequence[Shot]:
        if not isinstance(attacker, Ship):
            return ()
        apart = separation(attacker.outline, attacker.pose, target.outline, target.pose)
        return shot_ruling.shots(self.table, attacker, target, apart)

    def sample_shots(self, attacker: Piece, target: Piece, samples: TableSamples) -> Sequence[Verdicts]:
        return sample_shots(self.table, attacker, target, samples) if isinstance(attacker, Ship) else ()

    def read_range(self, a: Piece, b: Piece, distance: float, shots: Sequence[Shot]) -> RangeReading:
        # A shot's own doubt covers its range.
        band = (
            shot_ruling.range_band(self.table, distance)
            if shots
            else shot_ruling.band_between(self.table, a, b, distance)
        )
        facts = [fact for shot in shots if isinstance(fact := shot.ruling.fact, InArc) and fact.inside]
        if not (facts and (sight := facts[0].sight)):
            return RangeReading(f", at {band.title()} range.", {"range": band})
        arcs = names.listed([fact.arc for fact in facts], "or")
        text = f", at {band.title()} range, in its {arcs} arc. It is {shot_ruling.sight_text(sight)}."
        return RangeReading(text, {"range": band, **sight.json_fields()})
