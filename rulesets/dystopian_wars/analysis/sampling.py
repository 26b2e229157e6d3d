"""A move's verdicts on many samples of the table at once, for the odds."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.pose import Poses
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.dystopian_wars.analysis.movement import ShipMovement
from searoom.rulesets.dystopian_wars.analysis.moves import ShipMoves
from searoom.rulesets.dystopian_wars.model.facts import Pushed, RamCheck
from searoom.rulesets.dystopian_wars.model.orders import Order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.activation import Activation
from searoom.rulesets.dystopian_wars.movement.fan import Fan
from searoom.rulesets.dystopian_wars.movement.ram import push


def ordered_move(table: GameTable, order: Order) -> ShipMoves:
    """Check the move in an order."""
    activation = Activation(table, order)
    return ShipMoves(ShipMovement(table, activation.ship), Fan(activation.move.plotted, [0]))


def sample(
    table: GameTable, order: Order, samples: TableSamples, facts: Sequence[Fact]
) -> tuple[TableSamples, Verdicts]:
    """Rule on an order's move, and move the ship and any that it rams."""
    move = ordered_move(table, order)
    mover = move.movement.piece.id
    results = move.resolve(samples.poses[mover], samples)
    samples, verdicts = samples.moved(mover, results.ends[0]), results.verdicts()
    # Dice stay out of the odds: a Ram that the file's own ruling lands moves its target wherever it is allowed.
    for fact in facts:
        rammed = verdicts.get(RamCheck(mover, fact.ship, allowed=True))
        if isinstance(fact, Pushed) and rammed is not None:
            before = samples.poses[fact.ship]
            after = push(table, table.get(fact.ship, Ship), before, results.ends[0], samples).ends
            samples = samples.moved(fact.ship, Poses(np.where(rammed, after.at, before.at), before.turn))
    return samples, verdicts
