"""One move's firing windows on many samples of the table at once."""

from functools import reduce

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, stretched
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import Verdicts
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.analysis.sampled_shots import grouped
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.facts import HAIRLINE, FiringWindow
from searoom.rulesets.kings_of_war.movement.step_results import StepResults, windows_on_runs
from searoom.rulesets.kings_of_war.shooting.shot_geometry import shot_geometry


def window_verdicts(results: StepResults) -> Verdicts:
    """Find each firing window. One that is only a hairline neither makes a new verdict nor undoes an old one."""
    ships, count = results.table.ships, results.lengths.shape[1]
    targets = np.array([i for i, ship in enumerate(ships) if enemies(results.ship, ship)], np.intp)
    if not len(targets):
        return {}
    surely_open, doubtful = _screen(results, targets)
    found = {(position, targets[row]): np.ones(count, bool) for position, row in np.argwhere(surely_open).tolist()}
    if (rows := doubtful.any(axis=(0, 2))).any():
        found |= _sampled(results, targets[rows], doubtful[:, rows])
    return {
        FiringWindow(results.ship.id, ships[target].id, POSITIONS[position]): found[position, target]
        for position, target in sorted(found)
    }


def _screen(results: StepResults, targets: Indices) -> tuple[Flags, Flags]:
    """Settle each window whose margin is more than any sample's error, which spares most of the work.

    Give those that are open on every sample, with shape (4, targets), and the rest to try: (4, targets, steps).
    """
    table, layout, (steps, count) = results.table, results.opponents.layout, results.lengths.shape
    starts = Poses(results.run_starts.at.reshape(steps, count), results.run_starts.turn.reshape(steps, count))
    own, corners = table.sight_blockers.index[results.ship.id], table.mounts.corners[0]
    seen = layout.poses[targets][:, None].seen_from(starts)
    errors = np.abs(seen.at - seen.at[..., :1]) + np.abs(results.lengths - results.lengths[:, :1])
    errors += np.abs(seen.turn - seen.turn[..., :1]) * np.abs(corners[targets, None, None])
    if layout.stretch is not None:
        resizing = np.abs(stretched(corners[:, None], layout.stretch[: len(corners)] - (1 + 1j)))
        errors += resizing[targets, None] + resizing[own]
    worst: Floats = errors.max(axis=-1) + TOUCH

    pairs = np.array([[own]]), starts[None, :, 0], targets[:, None], layout.poses[targets, :1]
    usual = shot_geometry(table, *pairs, np.ones((4, len(targets), steps), bool), everything=True)
    depths = [depth.reshape(4, -1, steps) for depth in usual.depths_by_test(results.lengths[usual.spot, 0])]
    depth, armed = reduce(np.minimum, depths), usual.fields.reach.reshape(4, -1, steps) > 0
    # With two tests, each might be passed on a different part of the run.
    surely_open = (armed & (depth > worst + HAIRLINE) & results.begun.all(axis=1) & (len(depths) == 1)).any(axis=2)
    return surely_open, armed & (depth >= -worst) & ~surely_open[..., None]


def _sampled(results: StepResults, targets: Indices, tried: Flags) -> dict[tuple[int, int], Flags]:
    """Give the samples on which each position bears on each target, looking only at the steps that are `tried`."""
    table, layout, lengths = results.table, results.opponents.layout, results.lengths.ravel()
    count, own = layout.samples, np.array([[table.sight_blockers.index[results.ship.id]]])
    pairs = own, results.run_starts[None], targets[:, None], layout.poses[targets][:, np.arange(len(lengths)) % count]
    positions = tried.repeat(count, axis=2) & results.begun.ravel()
    found, opens, closes = windows_on_runs(shot_geometry(table, *pairs, positions, lengths, layout), lengths)
    plain = closes - opens >= np.minimum(results.path_results.travelled[found.sample], HAIRLINE) - TOUCH
    keys = [found.position[plain], found.target[plain]]
    plainly_open = {
        (position, target): flags for (position, target), flags in grouped(keys, found.sample[plain], count)
    }
    verdicts = {}
    for (position, target), is_open in grouped([found.position, found.target], found.sample, count):
        flags = plainly_open.get((position, target))
        if flags is not None and flags[0] == is_open[0]:
            verdicts[position, target] = is_open if is_open[0] else flags
    return verdicts
