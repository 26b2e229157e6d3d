"""An order's verdicts on many samples of the table at once, for close calls and odds."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from searoom.geometry.plane import Flags
from searoom.geometry.pose import Poses
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.samples import SampledResult, TableSamples, Verdicts
from searoom.rulesets.core.table import enemies
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.analysis.movement import ShipMovement
from searoom.rulesets.kings_of_war.analysis.moves import ShipMoveResults, ShipMoves
from searoom.rulesets.kings_of_war.analysis.sampled_shots import closest_only, grouped, open_shots, shot_verdicts
from searoom.rulesets.kings_of_war.analysis.sampled_windows import window_verdicts
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.facts import CannotFire, NoReaction, NoShot, Reaction, ShotRuled
from searoom.rulesets.kings_of_war.model.orders import Fire, MoveOrder, React, Shoot
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.evading import Evasion
from searoom.rulesets.kings_of_war.movement.legal_moves import check_move
from searoom.rulesets.kings_of_war.movement.move_ruling import STOPPED_SHORT, locate_shot
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.schema.spec import Spec


def ordered_move(table: GameTable, order: MoveOrder) -> ShipMoves:
    """Check the move in an order."""
    ship = table.get(order.ship, Ship)
    moves = check_move(table, ship, order.move, Waiver(order.allow))
    return ShipMoves(ShipMovement(table, ship), table, moves, evasion=Evasion.of(table, ship, order))


def sample(table: GameTable, order: Spec, samples: TableSamples, facts: Sequence[Fact]) -> SampledResult:
    """Rule on an order's move, firing windows, reactions and shots."""
    if isinstance(order, Shoot):
        return SampledResult(samples, partial(_standing_shots, table, order, samples))
    if not isinstance(order, MoveOrder):
        return SampledResult(samples)
    move = ordered_move(table, order)
    mover = move.movement.piece.id
    moved = move.resolve(samples.poses[mover], samples)
    after = samples.moved(mover, moved.path_results.ends)
    return SampledResult(after, partial(_move_verdicts, table, order, moved, samples, facts))


def _standing_shots(table: GameTable, order: Shoot, samples: TableSamples) -> Verdicts:
    ship = table.get(order.ship, Ship)
    verdicts: Verdicts = {}
    for shot in order.fire:
        aimed = shot.model_copy(update={"target": shot.target or table.just_moved}) if order.reaction else shot
        verdicts |= _own_shot(table, ship, aimed, samples, np.ones(samples.count, bool), may_choose=order.reaction)
    return verdicts


def _move_verdicts(
    table: GameTable, order: MoveOrder, moved: ShipMoveResults, samples: TableSamples, facts: Sequence[Fact]
) -> Verdicts:
    ship = table.get(order.ship, Ship)
    results, reactions = moved.steps, _reactions(moved.steps, samples.count)
    verdicts = moved.verdicts() | window_verdicts(results) | reactions
    fired = [fact for fact in facts if isinstance(fact, ShotRuled)]
    for shot in _own_shots(order, fired):
        poses, reached, may_fire = _place_of(results, shot, bool(order.allow), samples.count)
        verdicts |= _own_shot(table, ship, shot, samples.moved(ship.id, poses), reached & may_fire, may_choose=False)
        # A ship that is stopped short only loses its shot. The order still stands.
        verdicts[CannotFire(ship.id, shot.position)] &= reached
        verdicts[NoShot(ship.id, shot.position, STOPPED_SHORT)] = ~reached
    for fact in fired:
        if fact.reaction and fact.step:
            firer, there = table.get(fact.ship, Ship), _at_step_end(results, fact.step - 1, samples)
            shots = open_shots(table, firer, [fact.position], [ship], there)
            verdicts |= shot_verdicts(table, firer, fact.position, shots, there, as_she_bears=True)
    for react in order.react if not facts else ():
        firer = table.get(react.ship, Ship)
        offered = [flags for fact, flags in reactions.items() if _offers(fact, firer, react)]
        verdicts[NoReaction(firer.id)] = ~np.any([np.zeros(samples.count, bool), *offered], axis=0)
    return verdicts


def _reactions(results: StepResults, count: int) -> Verdicts:
    found = results.opponents.reactions_to(results.step_ends, results.invites_reaction)
    if not len(found):
        return {}
    found = found.only(~found.sight().blocked)
    return {
        Reaction(results.table.ships[firer].id, results.ship.id, POSITIONS[position], step + 1): flags
        for (step, firer, position), flags in grouped(
            [found.spot // count, found.firer, found.position], found.sample, count
        )
    }


def _offers(fact: Fact, firer: Ship, react: React) -> bool:
    assert isinstance(fact, Reaction)
    return fact.ship == firer.id and react.step in (None, fact.step) and react.position in (None, fact.position)


def _own_shots(order: MoveOrder, fired: Sequence[ShotRuled]) -> Iterator[Fire]:
    """Give the shots that an order states, and those that `fire_best` chose on the table as the file has it."""
    yield from order.fire
    for fact in fired:
        if not fact.reaction and all(shot.position != fact.position for shot in order.fire):
            in_passing = fact.result and fact.result.as_she_bears
            where = {"after": fact.after} if in_passing else {"step": fact.step}
            yield Fire.model_construct(None, position=fact.position, target=fact.other, **where)


def _at_step_end(results: StepResults, step: int, samples: TableSamples) -> TableSamples:
    return samples.moved(results.ship.id, results.step_ends[step * samples.count : (step + 1) * samples.count])


def _place_of(results: StepResults, shot: Fire, allowed: bool, count: int) -> tuple[Poses, Flags, Flags]:
    """Find where the mover is as it takes a shot, on which samples it gets that far, and on which it may fire there."""
    step, after, _ = locate_shot(results.ship, int(results.moves.steps[0]), shot)
    spots = slice(step * count, (step + 1) * count)
    if not np.isfinite(after):
        return results.step_ends[spots], results.ended[step], np.ones(count, bool)
    poses = results.run_starts[spots].then(Poses(np.array([1j * after]), np.ones(1, complex)))
    return poses, results.begun[step] & (results.lengths[step] >= after), allowed | results.may_fire_in_passing[step]


def _own_shot(
    table: GameTable, firer: Ship, shot: Fire, samples: TableSamples, reached: Flags, may_choose: bool
) -> Verdicts:
    """Rule on a shot, which as a rule must be at the closest enemy in sight."""
    target = table.get(shot.target, Ship) if shot.target else None
    may_choose = may_choose or firer.crew == "veteran" or table.parameters.rule("targets") == "any"
    targets = [target] if target and may_choose else [ship for ship in table.ships if enemies(firer, ship)]
    shots = closest_only(open_shots(table, firer, [shot.position], [ship for ship in targets if ship.in_play], samples))
    wanted = shots.target == table.sight_blockers.index.get(target.id) if target else True
    shots = shots.only(reached[shots.spot] & wanted)
    return shot_verdicts(table, firer, shot.position, shots, samples, shot.after is not None)
