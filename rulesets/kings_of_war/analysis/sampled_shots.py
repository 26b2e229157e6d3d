"""Shots on many samples of the table at once."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.plane import Flags, Indices
from searoom.geometry.sight.beams import ranks_in_groups
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.kings_of_war.model import facts
from searoom.rulesets.kings_of_war.model.cards import WEAPONS, Position
from searoom.rulesets.kings_of_war.model.mounts import position_flags
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OpenShots, shot_geometry
from searoom.rulesets.path_moves.path_results import layout_of


def open_shots(
    table: GameTable, firer: Ship, positions: Sequence[Position], targets: Sequence[Ship], samples: TableSamples
) -> OpenShots:
    """Find which of some targets these positions can hit on each sample. A shot's `spot` is its sample."""
    index, layout = table.sight_blockers.index, layout_of(table.sight_blockers.pieces, samples)
    own, others = np.array([[index[firer.id]]]), np.array([index[target.id] for target in targets], np.intp)
    chosen = position_flags(*positions)[:, None, None]
    pairs = own, samples.poses[firer.id][None], others[:, None], layout.poses[others]
    return shot_geometry(table, *pairs, chosen, None, layout).bearing().open_shots()


def closest_only(shots: OpenShots) -> OpenShots:
    """Keep the shortest shot of each sample."""
    shots = shots.only(np.lexsort((shots.distance, shots.spot)))
    return shots.only(ranks_in_groups(shots.spot) == 0)


def shot_verdicts(
    table: GameTable,
    firer: Ship,
    position: Position,
    shots: OpenShots,
    samples: TableSamples,
    as_she_bears: bool = False,
) -> Verdicts:
    """Say with which dice each shot is taken, how much of its target can be seen, and where there is no shot."""
    if not len(shots.spot):
        return {facts.CannotFire(firer.id, position): np.ones(samples.count, bool)}
    shot_dice = ShotDice(table, shots, ShotConditions(as_she_bears), samples.parameters["indirect_minimum"][shots.spot])
    verdicts: Verdicts = {}
    keys = [shots.target, *shot_dice.dice, shot_dice.bands, shots.partial]
    for (target, *dice, band, partial), flags in grouped(keys, shots.spot, samples.count):
        if guns := frozendict((weapon, count) for weapon, count in zip(WEAPONS, dice, strict=True) if count):
            seen: facts.Visibility = "partial" if partial else "full"
            verdicts[
                facts.ShotRuled(firer.id, table.ships[target].id, position, guns, seen, facts.RANGE_BANDS[band])
            ] = flags
    fires = np.any([np.zeros(samples.count, bool), *verdicts.values()], axis=0)
    return verdicts | {facts.CannotFire(firer.id, position): ~fires}


def grouped(keys: Sequence[Indices | Flags], sample: Indices, count: int) -> list[tuple[list[int], Flags]]:
    """List each distinct column of `keys`, with the samples that it occurs on."""
    columns = np.array(keys, np.intp)
    codes = np.ravel_multi_index(tuple(columns), columns.max(axis=1, initial=0) + 1)
    _, first, kind = np.unique(codes, return_index=True, return_inverse=True)
    flags = np.zeros((len(first), count), bool)
    flags[kind, sample] = True
    return list(zip(columns[:, first].T.tolist(), flags, strict=True))
