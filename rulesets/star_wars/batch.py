"""Bare verdicts, for programs that want many."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.pose import Poses
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import exactly
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.course import SIDES, Course, read_move
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.movement.landing import closest_overlapped, land
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play.orders import ship_in_play
from searoom.rulesets.star_wars.shooting.expected_damage import ExpectedDamage
from searoom.rulesets.star_wars.shooting.zone_arrays import ARCS


class Verdict(NamedTuple):
    at: tuple[float, float]
    heading: float
    #: The speed at which it came to rest, and the id of the ship that takes the card if that is not the plotted one.
    speed: int
    overlaps: str | None
    off_table: bool


@lru_cache(maxsize=4096)
def _plotted(tool: Tool, move: str, side: str) -> Courses:
    course = Course(read_move(move), SIDES[SIDES.index(exactly(side, SIDES, "side"))])
    if (
        len(course.clicks) > 4
        or max(map(abs, course.clicks), default=0) > 2
        or course.side not in tool.open_sides(course.clicks)
    ):
        raise IllegalOrder(f'no ship of this size can fly "{move}" with the tool on its {course.side}.')
    return tool.plot((course,))


def verdict(table: GameTable, name: str, move: str, side: str) -> Verdict:
    ship, ships = ship_in_play(table, name), table.piece_set(Ship)
    plotted = _plotted(Tool.for_card(ship.card, table.parameters), move, side)
    landing = land(
        ship, ship.pose.then(plotted.stops), plotted.fallbacks, ships.layout, ships.index[ship.id], table.bounds
    )
    lost, clicks = landing.lost.item(), plotted.courses[0].clicks
    other = ships.pieces[closest_overlapped(table, ship, landing, ships.layout).item()].id if lost else None
    at, speed = landing.ends.at.item(), len(clicks) - lost
    heading = (ship.pose.heading + sum(clicks[:speed]) * table.parameters["click"]) % 360
    return Verdict((at.real, at.imag), heading, speed, other, landing.off_table.item())


def shots(table: GameTable, name: str | None, poses: Poses | None, taken: bool) -> dict[str, NDArray[Any]]:
    expected = ExpectedDamage(table)
    if name is None:
        open_shots = expected.standing()
    else:
        ship = ship_in_play(table, name)
        open_shots = expected.at(expected.piece_set.index[ship.id], ship.pose.array if poses is None else poses, taken)
    ids, fire = np.array(list(expected.piece_set.index), object), open_shots.fire
    zones = np.array([([z.name for z in s.token.arcs] * ARCS)[:ARCS] for s in expected.ships], object).reshape(-1, ARCS)
    return {
        "pose": open_shots.pose,
        "attacker": ids[open_shots.attacker],
        "from": zones[open_shots.attacker, fire.zone],
        "defender": ids[open_shots.defender],
        "to": zones[open_shots.defender, fire.target],
        "distance": fire.distance,
        "range": np.array(ruler.RANGES, object)[fire.band],
        "obstructed": fire.obstructed,
        "damage": expected.damage(open_shots),
    }
