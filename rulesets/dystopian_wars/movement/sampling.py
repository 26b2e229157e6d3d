"""A move's verdicts in many worlds at once, for the odds."""

import numpy as np

from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.dystopian_wars.model.orders import Order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.activation import Activation
from searoom.rulesets.dystopian_wars.movement.ram import push
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults


def sample(table: GameTable, order: Order, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
    ruled = Activation(table, order)
    ship = ruled.ship
    moves = SailingResults.of(table, ship, ruled.move.plotted, samples.poses[ship.id], samples)
    verdicts, (met, world), allowed = (
        moves.path_results.verdicts(),
        (moves.contacts.solid, moves.contacts.move),
        moves.ram_verdicts.allowed,
    )
    may_ram = {}
    for i in np.unique(met).tolist():
        name, meets = moves.path_results.solids[i].id, np.zeros((2, samples.count), bool)
        meets[allowed[met == i].astype(int), world[met == i]] = True
        verdicts[f"{ship.id} cannot ram {name}"], verdicts[f"{ship.id} may ram {name}"] = meets
        may_ram[name] = meets[1]
    verdicts |= {
        f"{ship.id} touches the waters of {w.id}": row
        for w, row in zip(moves.hazards, moves.touches_hazard, strict=True)
    }
    samples = samples.moved(ship.id, moves.path_results.ends)
    # Dice stay out of the odds: a Ram that the file's own ruling lands moves its target wherever it is allowed.
    for event in ruled.rule()[1] if order.ram else ():
        if event.kind == "pushed" and event.ship in may_ram:
            before, rammed = samples.poses[event.ship], may_ram[event.ship]
            after = push(table, table.get(event.ship, Ship), before, moves.path_results.ends, samples).ends
            samples = samples.moved(event.ship, Poses(np.where(rammed, after.at, before.at), before.turn))
    return samples, verdicts
