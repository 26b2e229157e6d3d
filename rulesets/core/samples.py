"""Many samples of one table, each as it might really be."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import Outline
from searoom.geometry.plane import Flags, Floats
from searoom.geometry.pose import Poses

#: For each thing that an order may do, as a phrase such as "corvette overlaps victory": in which worlds it does.
Verdicts = dict[str, Flags]


@dataclass(frozen=True)
class TableSamples:
    """Every array has one entry for each of `count` worlds."""

    count: int
    #: For every piece, by id.
    poses: Mapping[str, Poses]
    #: For every length and number among the figures, by name.
    parameters: Mapping[str, Floats]

    def moved(self, name: str, poses: Poses) -> TableSamples:
        return replace(self, poses={**self.poses, name: poses})

    def layout(self, outlines: Mapping[str, Outline], disc_growth: Floats | None = None) -> Layout:
        """The outlines of the pieces with these ids, in every world."""
        poses: Sequence[Poses] = [self.poses[name] for name in outlines]
        at = np.array([p.at for p in poses], complex).reshape(-1, self.count)
        turn = np.array([p.turn for p in poses], complex).reshape(-1, self.count)
        return Layout(list(outlines.values()), Poses(at, turn), disc_growth)
