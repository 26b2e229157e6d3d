"""How a game says what its pieces can shoot at. Measuring, threat maps and drawn arcs use only this."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

import numpy as np
import shapely

from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import Outline
from searoom.geometry.plane import Flags, Floats, Points
from searoom.geometry.pose import Poses
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece, Table


class FiringArc(NamedTuple):
    """One zone's arc as polygons in the piece's own frame. They are for drawing: no ruling is made from them."""

    zone: str
    #: The zone's name in the rule book.
    label: str
    region: shapely.Geometry
    #: The region cut into range bands, by name, from the nearest.
    bands: Mapping[str, shapely.Geometry]

    @classmethod
    def from_regions(cls, zone: str, label: str, within: Mapping[str, shapely.Geometry]) -> FiringArc:
        """Build an arc from all that lies within each range, from the nearest."""
        regions = [shapely.Polygon(), *within.values()]
        bands = [shapely.difference(far, near, grid_size=1e-4) for near, far in pairwise(regions)]
        return cls(zone, label, regions[-1], frozendict(zip(within, bands, strict=True)))


class RangeReading(NamedTuple):
    """What a game's ruler makes of the distance between two pieces."""

    #: The end of the sentence "b is 3.00 in from a", with its full stop.
    text: str = "."
    json_fields: Mapping[str, object] = frozendict()


class Strike(NamedTuple):
    """The attack of a piece that can move and shoot in any direction."""

    #: From its centre.
    reach: float
    damage: float


class Cover(NamedTuple):
    """The places on the table that a ship's shots are obstructed by, stopped by or jammed by, if they cross them."""

    obstructing: Sequence[shapely.Geometry] = ()
    blocking: Sequence[shapely.Geometry] = ()
    jamming: Sequence[shapely.Geometry] = ()


class Shooting[T: Table = Table]:
    """The arcs, ranges and shots on one table. As it stands, it is for a game with no guns."""

    def __init__(self, table: T) -> None:
        self.table: Final = table

    def measure(self, a: Piece, b: Piece) -> Measurement:
        """Measure from one piece to another, and rule on each shot that the first could take at the second."""
        for piece in (a, b):
            if not piece.in_play:
                raise ScenarioError(f"{piece.id} is not on the table, so nothing can be measured to it.")
        apart = separation(self.measured_outline(a), a.pose, self.measured_outline(b), b.pose)
        distance = max(apart.gap, 0.0)
        shots = () if a.id == b.id else self.shots(a, b)
        reading = self.read_range(a, b, distance, shots)
        return Measurement(
            table=self.table,
            a=a.id,
            b=b.id,
            distance=distance,
            line=(apart.on_first, apart.on_second if distance else apart.on_first),
            text=f"{b.id} is {self.table.unit.text(distance)} from {a.id}{reading.text}",
            shots=shots,
            details=reading.json_fields,
        )

    def arcs(self, piece: Piece) -> Sequence[FiringArc]:
        """Draw a piece's firing arcs."""
        return ()

    def shots(self, attacker: Piece, target: Piece) -> Sequence[Shot]:
        """Rule on each way in which one piece might fire at another."""
        return ()

    def shot(self, attacker: Piece, target: Piece, index: int) -> Shot:
        """Rule on just one of `shots`."""
        return self.shots(attacker, target)[index]

    def sample_shots(self, attacker: Piece, target: Piece, samples: TableSamples) -> Sequence[Verdicts]:
        """Give the verdicts of each of `shots` on many samples. Without them, close calls go by the margins."""
        return ()

    def measured_outline(self, piece: Piece) -> Outline:
        """Give the part of a piece that distances are measured to."""
        return piece.outline

    def read_range(self, a: Piece, b: Piece, distance: float, shots: Sequence[Shot]) -> RangeReading:
        """Say what the distance between two pieces means in this game."""
        return RangeReading()

    def gun_range(self, ship: Piece) -> float:
        """Give the furthest that a ship's guns reach from its centre."""
        return 0.0

    def damage_at(self, ship: Piece, points: Points, obstructed: bool = False, jammed: bool = False) -> Floats:
        """Give the expected damage of a ship's best shot at each point of its own frame."""
        return np.zeros(len(points))

    def cover(self) -> Cover:
        """List the terrain that can be in the way of a ship's shot."""
        return Cover()

    def may_be_jammed(self, ship: Piece, poses: Poses) -> Flags:
        """Say at which of N poses a ship's shots are weakened by crossing `Cover.jamming`."""
        return np.zeros(len(poses), bool)

    def armed_alike(self, ship: Piece, poses: Poses) -> list[tuple[Piece, Poses]]:
        """Group the poses at which a ship's cards give it the same dice, each with the ship at one of them."""
        return [(ship, poses)]

    def strike(self, squadron: Piece) -> Strike:
        """Give a squadron's attack on a ship, after its next move."""
        return Strike(0.0, 0.0)


def arc_marks(arcs: Iterable[FiringArc]) -> list[Mark]:
    """Turn arcs into marks to draw. Each band's name is shown once."""
    marks: list[Mark] = []
    named: set[str] = set()
    for arc in arcs:
        marks.append(Mark("arc", arc.region, arc.label))
        marks += [Mark("band", band, "" if name in named else name) for name, band in arc.bands.items()]
        named.update(arc.bands)
    return marks
