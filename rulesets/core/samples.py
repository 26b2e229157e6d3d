"""Many samples of one table, each as it might really be."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import Outline
from searoom.geometry.plane import Flags, Floats
from searoom.geometry.pose import Poses
from searoom.rulesets.core.facts import Fact

#: For each thing that an order may do, the samples on which it does.
type Verdicts = dict[Fact, Flags]


@dataclass(frozen=True)
class TableSamples:
    """The uncertain parts of a table. Every array has one entry for each of `count` samples."""

    count: int
    #: For every piece, by id.
    poses: Mapping[str, Poses]
    #: For every length and number among the parameters, by name.
    parameters: Mapping[str, Floats]

    def moved(self, name: str, poses: Poses) -> TableSamples:
        """Give the same samples with one piece at other poses."""
        return replace(self, poses={**self.poses, name: poses})

    def layout(self, outlines: Mapping[str, Outline], disc_growth: Floats | None = None) -> Layout:
        """Lay out the outlines of the pieces with these ids, on every sample."""
        poses = [self.poses[name] for name in outlines]
        at = np.array([p.at for p in poses], complex).reshape(-1, self.count)
        turn = np.array([p.turn for p in poses], complex).reshape(-1, self.count)
        return Layout(list(outlines.values()), Poses(at, turn), disc_growth)
