"""An order's verdicts in many worlds at once, for the odds."""

import numpy as np

from searoom.geometry.plane import Flags, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES, POSITIONS, WEAPONS, guns_text
from searoom.rulesets.kings_of_war.model.orders import Activate, Fire, Shoot
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.activation import locate_shot, reset_for_move
from searoom.rulesets.kings_of_war.movement.legal_moves import check_move
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.schema.spec import Spec

#: About how many pairs of an enemy and a world are looked at together.
_PAIRS = 5_000
_NAMES = [POSITION_NAMES[position] for position in POSITIONS]


def sample(table: GameTable, order: Spec, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
    if not isinstance(order, Activate | Shoot):
        return samples, {}
    ship, count = reset_for_move(table.get(order.ship, Ship)), samples.count
    verdicts: Verdicts = {}
    if isinstance(order, Shoot):
        for shot in order.fire:
            verdicts |= _volleys(Opponents(table, ship, samples), samples.poses[ship.id], np.ones(count, bool), shot)
        return samples, verdicts
    results = StepResults.of(table, ship, check_move(table, ship, order.move), samples.poses[ship.id], samples)
    verdicts = results.path_results.verdicts()
    for opponents in results.opponents.in_batches(1 + _PAIRS // count):
        verdicts |= _bearings(results, opponents, count)
    for step, after, shot in (locate_shot(ship, int(results.moves.steps[0]), shot) for shot in order.fire):
        spots = slice(step * count, (step + 1) * count)
        poses, reached = results.step_ends[spots], results.ended[step]
        if np.isfinite(after):
            poses = results.run_starts[spots].then(Poses(np.array([1j * after]), np.ones(1, complex)))
            reached = results.begun[step] & (results.lengths[step] >= after) & (order.ram | ~results.evades[step])
        verdicts |= _volleys(results.opponents, poses, reached, shot)
    return samples.moved(ship.id, results.path_results.ends), verdicts


def _bearings(results: StepResults, opponents: Opponents, count: int) -> Verdicts:
    """Each firing window and each reaction."""
    verdicts, ids, mover = {}, [other.id for other in results.table.ships], opponents.ship.id
    found = results.windows(opponents).geometry
    for (position, target), flags in _grouped([found.position, found.target], found.sample, count):
        verdicts[f"{mover} bears on {ids[target]} with its {_NAMES[position]}"] = flags
    found = opponents.reactions_to(results.step_ends, results.invites_reaction)
    found = found.only(~found.sight().blocked)
    for (step, firer, position), flags in _grouped(
        [found.spot // count, found.firer, found.position], found.sample, count
    ):
        verdicts[f"{ids[firer]} may react to {mover} at step {step + 1} with its {_NAMES[position]}"] = flags
    return verdicts


def _volleys(opponents: Opponents, poses: Poses, reached: Flags, shot: Fire) -> Verdicts:
    """What a stated shot can hit, with which dice, and how much of it can be seen."""
    table, position = opponents.table, POSITIONS.index(shot.position)
    near = opponents.targets_from(poses, (np.arange(4) == position)[:, None] & reached)
    if shot.target:
        near = near.only(near.target == table.sight_blockers.index[table.get(shot.target, Ship).id])
    volleys = near.only(near.bears).open_shots()
    shot_dice = ShotDice(table, volleys, ShotConditions())
    bands = [np.asarray(shot_dice.modifiers[name])[0] != 0 for name in ("point-blank range", "long range")]
    verdicts = {}
    for (target, *key), flags in _grouped(
        [volleys.target, *shot_dice.dice, *bands, volleys.partial], volleys.spot, len(poses)
    ):
        how = zip((" at point-blank range", " at long range", ", Partially Visible"), key[4:], strict=True)
        dice = guns_text(dict(zip(WEAPONS, key, strict=False)))
        phrase = f"{opponents.ship.id} can fire {dice} from its {_NAMES[position]} at {table.ships[target].id}"
        verdicts[phrase + "".join(words for words, holds in how if holds)] = flags
    return verdicts


def _grouped(keys: list[Indices | Flags], world: Indices, count: int) -> list[tuple[list[int], Flags]]:
    """Each distinct column of `keys`, and the worlds that it occurs in."""
    columns = np.array(keys, np.intp)
    codes = np.ravel_multi_index(tuple(columns), columns.max(axis=1, initial=0) + 1)
    _, first, kind = np.unique(codes, return_index=True, return_inverse=True)
    flags = np.zeros((len(first), count), bool)
    flags[kind, world] = True
    return list(zip(columns[:, first].T.tolist(), flags, strict=True))
