"""The two objectives that put a line on the table: the Jamming Barrier and the Solar Corona."""

from dataclasses import dataclass

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, to_xy
from searoom.geometry.pose import Poses
from searoom.geometry.segments import nearest_on_segments
from searoom.geometry.sight.arcs import Arc, stretch_inside
from searoom.rulesets.core.questions import Line, OrderSamples, Question, answer
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece, PieceSet, Table
from searoom.rulesets.star_wars.model import objectives
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Ship
from searoom.rulesets.star_wars.model.state import Edge
from searoom.rulesets.star_wars.model.zones import Zone
from searoom.rulesets.star_wars.shooting.sampled_zones import sampled_arc

#: In millimetres.
NEAR_MISS = 10
#: The barrier's line has no width, but its polygon needs one. In millimetres.
LINE_WIDTH = 0.1


def barrier_tokens(table: GameTable) -> list[Marker]:
    """List the two tokens at the ends of the barrier, if there is one."""
    if table.objective_card is not objectives.JAMMING_BARRIER:
        return []
    ends = [token for token in table.all(Marker) if token.type == objectives.OBJECTIVE_TOKEN]
    return ends[:2] if len(ends) > 1 else []


def barrier_layout(table: GameTable, samples: TableSamples | None = None) -> Layout | None:
    """Lay out the barrier's tokens, as they stand or on each sample."""
    if not (tokens := barrier_tokens(table)):
        return None
    return samples.layout({token.id: token.outline for token in tokens}) if samples else PieceSet(tokens).layout


def barrier_polygons(table: GameTable) -> list[shapely.Geometry]:
    """Give the barrier's tokens and the line between them as polygons. No ruling is made from them."""
    if not (tokens := barrier_tokens(table)):
        return []
    line = shapely.LineString(to_xy([token.pose.at for token in tokens])).buffer(LINE_WIDTH / 2, quad_segs=1)
    return [line, *(token.outline.drawn_at(token.pose) for token in tokens)]


def barrier_depths(barrier: Layout, sight_lines: Points, sample: Indices) -> Floats:
    """Measure how far N sight lines must shift to clear the barrier and its tokens. That is negative if they do.

    `sample` says which of the barrier's samples each line is on.
    """
    starts, ends = sight_lines
    posts, radii = barrier.poses.at[:, sample], np.array([[outline.radius] for outline in barrier.outlines])
    if barrier.stretch is not None:
        radii = radii * barrier.stretch.real[:, sample]
    to_posts = np.abs(nearest_on_segments(posts, starts, ends) - posts)
    to_barrier = np.abs(nearest_on_segments(sight_lines, posts[0], posts[1]) - sight_lines).min(axis=0)
    post_sides = ((posts - starts) * np.conj(ends - starts)).imag
    end_sides = ((sight_lines - posts[0]) * np.conj(posts[1] - posts[0])).imag
    crosses = (post_sides.prod(axis=0) < 0) & (end_sides.prod(axis=0) < 0)
    over_a_token = (radii - to_posts).max(axis=0)
    across = np.minimum((to_posts + radii).min(axis=0), to_barrier)
    return np.maximum(over_a_token, np.where(crosses, across, -to_barrier))


def on_barrier_token(barrier: Layout, piece: Piece, poses: Poses) -> Flags:
    """Say at which of N poses a piece overlaps one of the barrier's tokens, so that nothing is jammed."""
    gaps = clearances(piece.outline, poses, barrier, 0)
    return np.asarray((gaps < -TOUCH).any(axis=0))


def jamming(table: GameTable, attacker: Piece, defender: Piece, sight_line: tuple[complex, complex]) -> float:
    """Give the depth of one shot in the barrier, which is over `TOUCH` if the shot is jammed."""
    barrier = barrier_layout(table)
    if barrier is None or any(on_barrier_token(barrier, p, p.pose.array)[0] for p in (attacker, defender)):
        return -np.inf
    return float(barrier_depths(barrier, np.array(sight_line)[:, None], np.zeros(1, np.intp))[0])


def barrier_sentence(table: GameTable, depth: float) -> str:
    """Say by how much a shot crosses the barrier, or misses it if that is by little."""
    by = table.unit.text(abs(depth)) if depth > -NEAR_MISS else ""
    if depth > TOUCH:
        return f"The sight line crosses the Jamming Barrier by {by}, which takes half of the dice, rounded down."
    return by and f"The sight line clears the Jamming Barrier by {by}."


def corona_ends(table: GameTable, edge: Edge) -> tuple[complex, complex]:
    x = 0 if edge == "left" else table.size.real
    return complex(x, 0), complex(x, table.size.imag)


def faces_corona(table: GameTable, ship: Ship, zone: str) -> bool:
    """Tell whether any part of the corona is in a firing arc."""
    if not table.corona:
        return False
    hull_zone = next(arc for arc in ship.token.arcs if arc.name == zone)
    arc = Arc.left_of(hull_zone.bounds, table.parameters["arc_line_width"] / 2)
    ends = corona_ends(table, table.corona)
    return answer(bool(_meets(arc.placed(ship.pose.array), ends)[0]), lambda: FacesCorona(ship, hull_zone, ends))


def _meets(arcs: Arc, ends: Line) -> Flags:
    insides = arcs.insides(np.array(ends)[:, None])
    enter, leave = stretch_inside(insides[:, 0], insides[:, 1])
    return np.asarray(enter < leave)


@dataclass
class FacesCorona(Question):
    """Is any part of the corona, which lies between two `ends`, in one of a ship's firing arcs?"""

    ship: Ship
    zone: Zone
    ends: Line

    def answers(self, samples: OrderSamples) -> Flags:
        return _meets(sampled_arc(self.ship, self.zone, samples.before).placed(samples.poses(self.ship)), self.ends)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.ship.id, f"has {'some' if answer else 'none'} of the corona in its {self.zone.name} arc"
