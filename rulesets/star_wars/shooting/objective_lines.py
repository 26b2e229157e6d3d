"""The two objectives that put a line on the table: the Jamming Barrier and the Solar Corona."""

import numpy as np
import shapely

from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.sight.arcs import Arc, stretch_inside
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import objectives
from searoom.rulesets.star_wars.model.limits import overlap
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Ship
from searoom.rulesets.star_wars.model.state import Edge


def barrier_tokens(table: GameTable) -> list[Marker]:
    """List the two tokens at the ends of the barrier, if there is one."""
    if table.objective_card is not objectives.JAMMING_BARRIER:
        return []
    ends = [token for token in table.all(Marker) if token.type == objectives.OBJECTIVE_TOKEN]
    return ends[:2] if len(ends) > 1 else []


def is_jammed(table: GameTable, attacker: Piece, defender: Piece, sight_line: tuple[complex, complex]) -> bool:
    """Tell whether a sight line crosses a barrier token or the line between the two, with neither party on a token."""
    ends = barrier_tokens(table)
    if not ends or any(overlap(party, token) for party in (attacker, defender) for token in ends):
        return False
    sight = shapely.LineString(to_xy(sight_line))
    over_token = (sight.distance(shapely.Point(to_xy(t.pose.at))) < t.outline.radius - TOUCH for t in ends)
    return any(over_token) or bool(sight.crosses(shapely.LineString(to_xy([token.pose.at for token in ends]))))


def corona_ends(table: GameTable, edge: Edge) -> tuple[complex, complex]:
    x = 0 if edge == "left" else table.size.real
    return complex(x, 0), complex(x, table.size.imag)


def faces_corona(table: GameTable, ship: Ship, zone: str) -> bool:
    """Tell whether any part of the corona is in a firing arc."""
    if not table.corona:
        return False
    bounds = next(arc.bounds for arc in ship.token.arcs if arc.name == zone)
    ends = ship.pose.local(np.array(corona_ends(table, table.corona)))[:, None]
    insides = Arc.left_of(bounds, table.parameters["arc_line_width"] / 2).insides(ends)
    enter, leave = stretch_inside(insides[:, 0], insides[:, 1])
    return bool(enter[0] < leave[0])
