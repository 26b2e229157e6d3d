"""An order's verdicts on many samples of the table at once, for the odds."""

import numpy as np

from searoom.geometry.plane import Flags, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.kings_of_war.analysis.movement import ShipMovement
from searoom.rulesets.kings_of_war.analysis.moves import ShipMoves
from searoom.rulesets.kings_of_war.model import facts
from searoom.rulesets.kings_of_war.model.cards import POSITIONS, WEAPONS
from searoom.rulesets.kings_of_war.model.orders import Activate, Fire, Shoot
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.activation import locate_shot, reset_for_move
from searoom.rulesets.kings_of_war.movement.legal_moves import check_move
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.schema.spec import Spec

#: About how many pairs of an enemy and a sample are looked at together.
_PAIRS = 5_000


def ordered_move(table: GameTable, order: Activate) -> ShipMoves:
    """Check the move in an order."""
    ship = table.get(order.ship, Ship)
    return ShipMoves(ShipMovement(table, ship), table, check_move(table, ship, order.move))


def sample(table: GameTable, order: Spec, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
    if not isinstance(order, Activate | Shoot):
        return samples, {}
    ship, count = reset_for_move(table.get(order.ship, Ship)), samples.count
    verdicts: Verdicts = {}
    if isinstance(order, Shoot):
        for shot in order.fire:
            verdicts |= _stated_shot(
                Opponents(table, ship, samples), samples.poses[ship.id], np.ones(count, bool), shot
            )
        return samples, verdicts
    moved = ordered_move(table, order).resolve(samples.poses[ship.id], samples)
    results, verdicts = moved.steps, moved.verdicts()
    for opponents in results.opponents.in_batches(1 + _PAIRS // count):
        verdicts |= _windows_and_reactions(results, opponents, count)
    for step, after, shot in (locate_shot(ship, int(results.moves.steps[0]), shot) for shot in order.fire):
        spots = slice(step * count, (step + 1) * count)
        poses, reached = results.step_ends[spots], results.ended[step]
        if np.isfinite(after):
            poses = results.run_starts[spots].then(Poses(np.array([1j * after]), np.ones(1, complex)))
            reached = results.begun[step] & (results.lengths[step] >= after) & (order.ram | ~results.evades[step])
        verdicts |= _stated_shot(results.opponents, poses, reached, shot)
    return samples.moved(ship.id, results.path_results.ends), verdicts


def _windows_and_reactions(results: StepResults, opponents: Opponents, count: int) -> Verdicts:
    """Find each firing window and each reaction."""
    verdicts: Verdicts = {}
    ids, mover = [other.id for other in results.table.ships], opponents.ship.id
    found = results.windows(opponents).geometry
    for (position, target), flags in _grouped([found.position, found.target], found.sample, count):
        verdicts[facts.FiringWindow(mover, ids[target], POSITIONS[position])] = flags
    found = opponents.reactions_to(results.step_ends, results.invites_reaction)
    found = found.only(~found.sight().blocked)
    for (step, firer, position), flags in _grouped(
        [found.spot // count, found.firer, found.position], found.sample, count
    ):
        verdicts[facts.Reaction(ids[firer], mover, POSITIONS[position], step + 1)] = flags
    return verdicts


def _stated_shot(opponents: Opponents, poses: Poses, reached: Flags, shot: Fire) -> Verdicts:
    """Find what a stated shot can hit, with which dice, and how much of it can be seen."""
    table, position = opponents.table, POSITIONS.index(shot.position)
    near = opponents.targets_from(poses, (np.arange(4) == position)[:, None] & reached)
    if shot.target:
        near = near.only(near.target == table.sight_blockers.index[table.get(shot.target, Ship).id])
    open_shots = near.only(near.bears).open_shots()
    shot_dice = ShotDice(table, open_shots, ShotConditions())
    bands = [np.asarray(shot_dice.modifiers[name])[0] != 0 for name in ("point-blank range", "long range")]
    verdicts: Verdicts = {}
    for (target, *dice, point_blank, long, partial), flags in _grouped(
        [open_shots.target, *shot_dice.dice, *bands, open_shots.partial], open_shots.spot, len(poses)
    ):
        guns = frozendict((weapon, count) for weapon, count in zip(WEAPONS, dice, strict=True) if count)
        band: facts.RangeBand = "point-blank" if point_blank else "long" if long else "normal"
        visibility: facts.Visibility = "partial" if partial else "full"
        verdicts[facts.Shot(opponents.ship.id, table.ships[target].id, shot.position, guns, visibility, band)] = flags
    return verdicts


def _grouped(keys: list[Indices | Flags], sample: Indices, count: int) -> list[tuple[list[int], Flags]]:
    """List each distinct column of `keys`, with the samples that it occurs on."""
    columns = np.array(keys, np.intp)
    codes = np.ravel_multi_index(tuple(columns), columns.max(axis=1, initial=0) + 1)
    _, first, kind = np.unique(codes, return_index=True, return_inverse=True)
    flags = np.zeros((len(first), count), bool)
    flags[kind, sample] = True
    return list(zip(columns[:, first].T.tolist(), flags, strict=True))
