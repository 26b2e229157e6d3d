"""A move's verdicts in many worlds at once, for the odds."""

import numpy as np

from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.dystopian_wars.model.orders import Order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.activation import Activation, push
from searoom.rulesets.dystopian_wars.movement.moves import Moves


def sample(table: GameTable, order: Order, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
    ruled = Activation(table, order)
    ship = ruled.ship
    moves = Moves.sailed(table, ship, ruled.course.plotted, samples.poses[ship.id], samples)
    verdicts, (met, world), allowed = moves.voyages.verdicts(), moves.meetings, moves.allowed(table.edition)
    may_ram = {}
    for i in np.unique(met).tolist():
        name, meets = moves.voyages.solids[i].id, np.zeros((2, samples.count), bool)
        meets[allowed[met == i].astype(int), world[met == i]] = True
        verdicts[f"{ship.id} cannot ram {name}"], verdicts[f"{ship.id} may ram {name}"] = meets
        may_ram[name] = meets[1]
    verdicts |= {
        f"{ship.id} touches the waters of {w.id}": row
        for w, row in zip(moves.waters, moves.touches_hazard, strict=True)
    }
    samples = samples.moved(ship.id, moves.voyages.ends)
    # Dice stay out of the odds: a Ram that the file's own ruling lands moves its target wherever it is allowed.
    for event in ruled.rule()[1] if order.ram else ():
        if event.kind == "pushed" and event.ship in may_ram:
            before, rammed = samples.poses[event.ship], may_ram[event.ship]
            after = push(table, table.get(event.ship, Ship), before, moves.voyages.ends, samples).ends
            samples = samples.moved(event.ship, Poses(np.where(rammed, after.at, before.at), before.turn))
    return samples, verdicts
