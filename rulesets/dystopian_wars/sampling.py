"""A move's verdicts in many worlds at once, for the odds."""

import numpy as np

from geometry.pose import Poses
from rulesets.core.worlds import Verdicts, Worlds
from rulesets.dystopian_wars.activation import Activation, push
from rulesets.dystopian_wars.moves import Moves
from rulesets.dystopian_wars.orders import Order
from rulesets.dystopian_wars.pieces import Battle, Ship


def sample(table: Battle, order: Order, worlds: Worlds) -> tuple[Worlds, Verdicts]:
    ruled = Activation(table, order)
    ship = ruled.ship
    moves = Moves.sailed(table, ship, ruled.course.plotted, worlds.poses[ship.id], worlds)
    verdicts, (met, world), allowed = moves.voyages.verdicts(), moves.meetings, moves.allowed(table.edition)
    may_ram = {}
    for i in np.unique(met).tolist():
        name, meets = moves.voyages.solids[i].id, np.zeros((2, worlds.count), bool)
        meets[allowed[met == i].astype(int), world[met == i]] = True
        verdicts[f"{ship.id} cannot ram {name}"], verdicts[f"{ship.id} may ram {name}"] = meets
        may_ram[name] = meets[1]
    verdicts |= {
        f"{ship.id} touches the waters of {w.id}": row for w, row in zip(moves.waters, moves.wades, strict=True)
    }
    worlds = worlds.moved(ship.id, moves.voyages.ends)
    # Dice stay out of the odds: a Ram that the file's own ruling lands moves its target wherever it is allowed.
    for event in ruled.rule()[1] if order.ram else ():
        if event.kind == "pushed" and event.ship in may_ram:
            before, rammed = worlds.poses[event.ship], may_ram[event.ship]
            after = push(table, table.get(event.ship, Ship), before, moves.voyages.ends, worlds).ends
            worlds = worlds.moved(event.ship, Poses(np.where(rammed, after.at, before.at), before.turn))
    return worlds, verdicts
