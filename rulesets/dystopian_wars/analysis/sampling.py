"""A move's verdicts on many samples of the table at once, for the odds."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from searoom.geometry.plane import Flags
from searoom.geometry.pose import Poses
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.samples import SampledResult, TableSamples, Verdicts
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.dystopian_wars.analysis.movement import ShipMovement
from searoom.rulesets.dystopian_wars.analysis.moves import ShipMoves
from searoom.rulesets.dystopian_wars.model.facts import BrokeCoherency, Pushed, RallyCheck, RamCheck
from searoom.rulesets.dystopian_wars.model.orders import AnyOrder, MoveOrder, stated_faces
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.fan import Fan
from searoom.rulesets.dystopian_wars.movement.navigation import check_declared, check_move
from searoom.rulesets.dystopian_wars.movement.ram import push
from searoom.rulesets.dystopian_wars.play import turns
from searoom.rulesets.dystopian_wars.play.consolidation import rally_bar
from searoom.rulesets.dystopian_wars.play.positions import UnitPositions


def ordered_move(table: GameTable, order: AnyOrder) -> ShipMoves | None:
    """Check the move in an order, if it has one."""
    if not isinstance(order, MoveOrder):
        return None
    changes, waiver = TableChanges(table, stated_faces(order)), Waiver(order.allow)
    turns.begin_move(changes, order, waiver)
    table, ship = changes.table, changes.table.ship(order.ship)
    declared = check_declared(table, ship, order, waiver)
    move = check_move(table, ship, order.move, order.emergency, declared, waiver)
    return ShipMoves(ShipMovement(table, ship), Fan(move.plotted, [0]), declared._asdict())


def sample(table: GameTable, order: AnyOrder, samples: TableSamples, facts: Sequence[Fact]) -> SampledResult:
    """Rule on an order's move, and move the ship and any that it rams."""
    if not (move := ordered_move(table, order)):
        return SampledResult(samples)
    table, mover = move.movement.table, move.movement.piece.id
    results = move.resolve(samples.poses[mover], samples)
    samples = samples.moved(mover, results.ends[0])
    move_verdicts = cache(results.verdicts)
    # Dice stay out of the odds: a Ram that the file's own ruling lands moves its target wherever it is allowed.
    for fact in facts:
        if not isinstance(fact, Pushed):
            continue
        if (rammed := move_verdicts().get(RamCheck(mover, fact.ship, allowed=True))) is not None:
            before = samples.poses[fact.ship]
            after = push(table, table.get(fact.ship, Ship), before, results.path_results.ends, samples).ends
            samples = samples.moved(fact.ship, Poses(np.where(rammed, after.at, before.at), before.turn))
    return SampledResult(samples, lambda: move_verdicts() | _unit_verdicts(table, mover, samples, facts))


def _unit_verdicts(table: GameTable, mover: str, samples: TableSamples, facts: Sequence[Fact]) -> Verdicts:
    """Once the last model of a unit has moved, say who is out of coherency, and who has room to Rally."""
    models = table.active_models
    if not (table.active and all(model.activated or model.id == mover for model in models)):
        return {}
    positions, verdicts = UnitPositions(table, models, table.active, samples), dict[Fact, Flags]()
    for model, coherent in zip(models, positions.coherent.T, strict=True):
        verdicts[BrokeCoherency(model.id, model.id in table.active.at_risk)] = ~coherent
        judged = [fact for fact in facts if isinstance(fact, RallyCheck) and fact.ship == model.id]
        if judged and not (model.profile.indomitable or rally_bar(model, models)):
            room = positions.has_room_to_rally(model)
            # If dice decided it, as by sinking a neighbour, the ruling's own questions must tell.
            if room[0] == judged[0].allowed:
                verdicts |= {RallyCheck(model.id, allowed=True): room, RallyCheck(model.id, allowed=False): ~room}
    return verdicts
