"""Arcs and range bands on many samples of the table at once."""

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.facts import AtRange, InArc
from searoom.rulesets.dystopian_wars.shooting.shot_ruling import ARCS
from searoom.rulesets.path_moves.hulls import inside_quarter

_BANDS = ("Close", "Standard", "Extreme")


def sample_shots(ship: Piece, other: Piece, samples: TableSamples) -> list[Verdicts]:
    """Give the verdicts on a shot from each of a ship's arcs."""
    poses, sampled = samples.poses[ship.id], samples.parameters
    distance = clearances(ship.outline, poses, samples.layout({other.id: other.outline}), np.inf)[0]
    band = band_indices(distance, [sampled["close_range"], sampled["standard_range"]])
    centre, found = poses.local(samples.poses[other.id].at), []
    for arc, label in ARCS.items():
        inside = inside_quarter(arc, centre) >= -TOUCH
        verdicts: Verdicts = {
            InArc(ship.id, other.id, label, True): inside,
            InArc(ship.id, other.id, label, False): ~inside,
        }
        found.append(
            verdicts | {AtRange(ship.id, other.id, name): inside & (band == i) for i, name in enumerate(_BANDS)}
        )
    return found
