"""Arcs, range bands and Visibility on many samples of the table at once."""

from dataclasses import replace

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH, Flags, Floats
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.analysis.sizes import Sizes
from searoom.rulesets.dystopian_wars.model.facts import AtRange, InArc, Sight
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.shooting.shot_ruling import ARCS
from searoom.rulesets.dystopian_wars.shooting.sight import View
from searoom.rulesets.path_moves.hulls import inside_quarter

_BANDS = ("Close", "Standard", "Extreme")
#: Visibility is ruled one sample at a time, so only this many are tried, and the rest repeat them.
_SIGHT_SAMPLES = 64


def sample_shots(table: GameTable, ship: Ship, other: Piece, samples: TableSamples) -> list[Verdicts]:
    """Give the verdicts on a shot from each of a ship's arcs."""
    poses, sampled = samples.poses[ship.id], samples.parameters
    distance = clearances(ship.outline, poses, samples.layout({other.id: other.outline}), np.inf)[0]
    band = band_indices(distance, [sampled["close_range"], sampled["standard_range"]])
    centre, found = poses.local(samples.poses[other.id].at), []
    sights = _sample_sight(table, ship, other, samples)
    for arc, label in ARCS.items():
        inside = inside_quarter(arc, centre) >= -TOUCH
        verdicts: Verdicts = {
            InArc(ship.id, other.id, label, True): inside,
            InArc(ship.id, other.id, label, False): ~inside,
        }
        verdicts |= {sight: inside & holds for sight, holds in sights.items()}
        found.append(
            verdicts | {AtRange(ship.id, other.id, name): inside & (band == i) for i, name in enumerate(_BANDS)}
        )
    return found


def _sample_sight(table: GameTable, ship: Ship, other: Piece, samples: TableSamples) -> dict[Sight, Flags]:
    """Say on which samples each ruling on Visibility holds."""
    view, sizes, count = View(table, ship, other), Sizes(table), min(samples.count, _SIGHT_SAMPLES)
    # No line moves further than the Centre Point or the target does.
    swing = np.maximum(_furthest_error(other, samples), np.abs(samples.poses[ship.id].at - ship.pose.at))[:count]
    errors = [(piece, gap, swing + _furthest_error(piece, samples)[:count]) for piece, gap in view.gaps]
    sights = []
    for i in range(count):
        near = [(piece, error[i]) for piece, gap, error in errors if gap < error[i]]
        if all(error <= view.margin for _, error in near):
            sights.append(view.sight)
            continue
        sample = samples.only(np.array([i]))
        target, *among = (
            replace(sizes.resized(piece, sample), pose=sample.poses[piece.id].pose(0))
            for piece in (other, *(piece for piece, _ in near))
        )
        sights.append(View(table, replace(ship, pose=sample.poses[ship.id].pose(0)), target, among).sight)
    return {sight: np.resize([each == sight for each in sights], samples.count) for sight in dict.fromkeys(sights)}


def _furthest_error(piece: Piece, samples: TableSamples) -> Floats:
    """Give the furthest that any point of a piece is, on each sample, from where the table has it."""
    poses, stretch = samples.poses[piece.id], samples.stretches.get(piece.outline, np.array([1 + 1j])) - (1 + 1j)
    return np.asarray(
        np.abs(poses.at - piece.pose.at)
        + (np.abs(poses.turn - piece.pose.turn) + np.abs(stretch)) * piece.outline.radius
    )
