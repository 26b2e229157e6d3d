"""What the planner asks of a sailing game."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.plane import Flags, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.lookout import Reach
from searoom.rulesets.path_moves.path_results import PathResults


def every_pairing(moves: int, starts: Poses) -> tuple[Indices, Poses]:
    """Each of C moves from each of S starts, as C times S cases: the index of its move, and its start."""
    move, start = np.indices((moves, len(starts))).reshape(2, -1)
    return move, starts[start]


def reach_of(
    results: PathResults,
    ships: Sequence[str],
    states: Indices,
    struck: Indices,
    rams: Flags,
    harmed: Flags | bool = False,
) -> Reach:
    """From the cases of `every_pairing`. `struck` indexes the results' pieces; `harmed` is by terrain passed."""
    number = {name: i for i, name in enumerate(ships)}
    ship = np.array([*(number.get(other.id, -1) for other in results.solids), -1])[struck]
    aground = (results.collided & (ship < 0)) | harmed
    shape = len(states), -1
    return Reach(
        ends=Poses(results.ends.at.reshape(shape), results.ends.turn.reshape(shape)),
        states=states,
        off_table=results.off_table.reshape(shape),
        struck=ship.reshape(shape),
        rams=(rams & (ship >= 0)).reshape(shape),
        aground=aground.reshape(shape),
    )
