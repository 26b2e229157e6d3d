"""How near one move came to a reaction or a firing window that it did not have. These are only drawn."""

import numpy as np
import shapely

from searoom.geometry.plane import from_xy, to_xy
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import NearMiss
from searoom.rulesets.kings_of_war.model.facts import FiringWindow, Reaction
from searoom.rulesets.kings_of_war.model.mounts import position_flags
from searoom.rulesets.kings_of_war.model.pieces import GameTable
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting.shot_evidence import marks
from searoom.rulesets.kings_of_war.shooting.shot_geometry import ShotGeometry, shot_geometry

#: How many places along each step are tried, to find where a position comes nearest to bearing.
_PLACES = 33


def missed_reaction(results: StepResults, reaction: Reaction) -> NearMiss | None:
    """Give the gap from the enemy's broadside to the mover as it ends a step, or the line that is blocked."""
    if not results.invites_reaction[reaction.step - 1]:
        return None
    table, end = results.table, results.step_ends.pose(reaction.step - 1)
    shot = _aim(table, reaction, table.pieces[reaction.ship].pose, end)
    if shot.bears[0]:
        return NearMiss(end, None, marks(shot, blocked=True))
    return _out_of_arc(shot, end)


def missed_window(results: StepResults, window: FiringWindow) -> NearMiss | None:
    """Give the gap from one of the mover's positions to an enemy, where on the move that is least."""
    table, target = results.table, results.table.pieces[window.other].pose
    tried = []
    for step in np.flatnonzero(results.begun[:, 0]).tolist():
        start, runs = results.run_starts.pose(step), np.linspace(0, results.lengths[step, 0], _PLACES)
        depths = _aim(table, window, start, target).only(np.zeros(_PLACES, np.intp)).ahead(runs).depths()
        tried.append((float(depths.max()), Pose(start.place(1j * float(runs[depths.argmax()])), start.heading)))
    if not tried:
        return None
    depth, pose = max(tried, key=lambda each: each[0])
    return _out_of_arc(_aim(table, window, pose, target), pose) if depth < 0 else None


def _aim(table: GameTable, fact: Reaction | FiringWindow, firer_at: Pose, target_at: Pose) -> ShotGeometry:
    firer, target = (np.array([[table.sight_blockers.index[name]]]) for name in (fact.ship, fact.other))
    chosen = position_flags(fact.position)[:, None, None]
    return shot_geometry(table, firer, firer_at.array[None], target, target_at.array[None], chosen, everything=True)


def _out_of_arc(shot: ShotGeometry, mover_at: Pose) -> NearMiss:
    arc, frame = marks(shot)[0], shot.frames.pose(0)
    base = shapely.Polygon(to_xy(frame.place(shot.rings[:, 0])))
    start, end = from_xy(shapely.get_coordinates(shapely.shortest_line(arc.shape, base))).tolist()
    return NearMiss(mover_at, (start, end), [arc])
