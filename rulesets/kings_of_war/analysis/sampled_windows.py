"""One move's firing windows on many samples of the table at once."""

from functools import reduce

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import Verdicts
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.facts import HAIRLINE, FiringWindow
from searoom.rulesets.kings_of_war.movement.step_results import StepResults, Windows, windows_on_runs
from searoom.rulesets.kings_of_war.shooting.shot_geometry import shot_geometry


def window_verdicts(results: StepResults) -> Verdicts:
    """Find each firing window. One that is only a hairline neither makes a new verdict nor undoes an old one."""
    ships = results.table.ships
    targets = results.opponents.targets_in_reach(results.path_results.paths_sailed.nodes)
    if not len(targets):
        return {}
    plain, doubtful = _screen(results, targets)
    is_open = plain.copy()
    if doubtful.any():
        found, opens, closes = _windows(results, targets, doubtful)
        cells = np.array([found.position, targets.searchsorted(found.target), found.sample])
        long_enough = closes - opens >= np.minimum(results.path_results.travelled[found.sample], HAIRLINE) - TOUCH
        is_open[*cells] = plain[*cells[:, long_enough]] = True
    verdicts: Verdicts = {}
    for position, row in np.argwhere(plain.any(axis=2) & (plain[..., 0] == is_open[..., 0])).tolist():
        window = FiringWindow(results.ship.id, ships[targets[row]].id, POSITIONS[position])
        verdicts[window] = (is_open if is_open[position, row, 0] else plain)[position, row]
    return verdicts


def _screen(results: StepResults, targets: Indices) -> tuple[Flags, Flags]:
    """Settle a window on each sample whose error is less than the window's margin, which spares most of the work.

    Give where it is plainly open, with shape (4, targets, samples), and what is left to try, by step as well.
    """
    table, layout, (steps, count) = results.table, results.opponents.layout, results.lengths.shape
    starts = Poses(results.run_starts.at.reshape(steps, count), results.run_starts.turn.reshape(steps, count))
    own, corners = table.sight_blockers.index[results.ship.id], table.mounts.corners[0]
    seen = layout.poses[targets][:, None].seen_from(starts)
    errors = np.abs(seen.at - seen.at[..., :1]) + np.abs(results.lengths - results.lengths[:, :1])
    errors += np.abs(seen.turn - seen.turn[..., :1]) * np.abs(corners[targets, None, None])
    if layout.stretch is not None:
        errors += layout.corner_shifts[targets, None] + layout.corner_shifts[own]

    pairs = np.array([[own]]), starts[None, :, 0], targets[:, None], layout.poses[targets, :1]
    usual = shot_geometry(table, *pairs, np.ones((4, len(targets), steps), bool), everything=True)
    depths = usual.depths_by_test(results.lengths[usual.spot, 0])
    depth = np.where(usual.fields.reach > 0, reduce(np.minimum, depths), -np.inf).reshape(4, -1, steps, 1)
    # With two tests, each might be passed on a different part of the run.
    plain = ((depth > errors + HAIRLINE) & results.begun & (len(depths) == 1)).any(axis=2)
    return plain, (depth >= -errors - TOUCH) & results.begun & ~plain[:, :, None]


def _windows(results: StepResults, targets: Indices, tried: Flags) -> Windows:
    """Find the windows among those to be `tried`, which has shape (4, targets, steps, samples)."""
    table, layout, lengths = results.table, results.opponents.layout, results.lengths.ravel()
    rows, own = tried.any(axis=(0, 2, 3)), np.array([[table.sight_blockers.index[results.ship.id]]])
    poses = layout.poses[targets[rows]][:, np.arange(len(lengths)) % layout.samples]
    pairs = own, results.run_starts[None], targets[rows, None], poses
    near = shot_geometry(table, *pairs, tried[:, rows].reshape(4, -1, len(lengths)), lengths, layout)
    return windows_on_runs(near, lengths)
