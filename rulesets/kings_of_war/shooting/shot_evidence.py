"""The margin, witness and drawing of a shot. Each `ShotGeometry` here holds one shot, unless an index picks one."""

import numpy as np
import shapely

from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.sight.visibility import Covers, blocked_margin, covers_near, share_margin
from searoom.rulesets.core.events import Evidence, Mark, Witness
from searoom.rulesets.kings_of_war.model.cards import POSITIONS, Position
from searoom.rulesets.kings_of_war.model.mounts import spread_figure
from searoom.rulesets.kings_of_war.model.pieces import Ship
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OVER_HALF, UNDER_HALF, ShotGeometry


def bearing_rests_on(firer: Ship, position: Position, target: Ship) -> tuple[str, ...]:
    """Name the figures that decide whether a position bears."""
    return (spread_figure(position), "range_to", *firer.card.rests_on(position), *target.card.rests_on())


def evidence(shot: ShotGeometry, firer: Ship, target: Ship, blocked: bool) -> Evidence | None:
    """Give the margin and the range line, unless the position has no guns."""
    if not shot.fields.reach[0]:
        return None
    if not shot.bears[0]:
        margin = max(-float(shot.depths()[0]), 0)
    elif blocked:
        margin = blocked_margin(shot.fields, shot.rings, _covers(shot, TOUCH))
    else:
        margin = _margin_of_dice(shot, firer)
    line = shot.range_line(0) if np.isfinite(shot.ranges.distance[0]) else None
    witness = Witness(line) if line else Witness(points=(shot.frames.pose(0).at, target.pose.at))
    return Evidence(margin, witness)


def _margin_of_dice(shot: ShotGeometry, firer: Ship) -> float:
    """Find how far a piece could shift before an allowed shot lost its verdict, a die or a modifier."""
    parameters, guns = shot.table.parameters, firer.card.guns_at(POSITIONS[shot.position[0]])
    limits = [parameters[f"{weapon}_range"] for weapon, count in guns.items() if count]
    limits += [parameters[name] for name in ("point_blank", "long_range", "indirect_minimum") if parameters[name]]
    margin: float = np.abs(shot.with_reaches(np.array(limits)).depths()).min()
    sight = shot.sight(max(float(shot.depths()[0]), 0))
    halves = shot.halves(sight)
    base, in_arc = halves.targets[:, 0], halves.share_in_arc[0]
    # A shift sweeps no more of the base across the sides of the arc than its length times the longest chord.
    chord = np.ptp(base.imag) if shot.fields.flare[0].real < 1e-9 else abs(base[0] - base[2])
    from_half = abs(in_arc - 0.5) * abs(base[0] - base[1]) * abs(base[1] - base[2]) / chord
    depth = float(shot.fields.sides().insides(halves.targets).min())
    margin = min(margin, sight.clear_margin[0], max(float(from_half), depth))
    if in_arc >= UNDER_HALF and (covers := _covers(shot, margin)):
        return max(share_margin(shot.fields, halves.targets, covers, OVER_HALF, margin), 0)
    return max(float(margin), 0)


def margin_over(shot: ShotGeometry, rival: ShotGeometry, blocked: bool, most: float) -> float:
    """Find how far a piece could shift before a rival target was closer. It need be right only up to `most`."""
    # The target stays the closer while some range takes it in and leaves the rival out.
    distance = float(shot.ranges.distance[0])
    ranges = distance + np.linspace(0, min(max(rival.ranges.distance[0] - distance, 0), 2 * most), 9)
    ranges = np.append(ranges, distance + 2 * most)
    rooms = np.minimum(shot.with_reaches(ranges).depths(), -rival.with_reaches(ranges).depths())
    hidden = blocked_margin(rival.fields, rival.rings, _covers(rival, TOUCH)) if blocked and rival.bears[0] else 0
    return max(float(rooms.max()), hidden, 0)


def _covers(shot: ShotGeometry, within: float) -> Covers:
    ships = shot.firer[0], shot.target[0]
    return covers_near(shot.layout, shot.frames.pose(0), shot.fields.half[0], shot.rings, ships, within)


def marks(shots: ShotGeometry, blocked: bool = False, partial: bool = False, i: int = 0) -> list[Mark]:
    """Draw the arc, the range line, and what can be seen of a Partially Visible target."""
    found = []
    if shots.fields.reach[i]:
        arc = shapely.Polygon(to_xy(shots.frames[i].place(shots.fields.rim(i))))
        found.append(Mark("arc", arc, POSITIONS[shots.position[i]]))
    if np.isfinite(shots.ranges.distance[i]):
        line = shots.range_line(i)
        # Between ships that touch, the line is a point.
        shape = shapely.LineString(to_xy(line)) if abs(line[1] - line[0]) > TOUCH else shapely.Point(to_xy(line)[0])
        found.append(Mark("blocked" if blocked else "sight", shape))
    if partial:
        found.append(Mark("zone", place_shape(shots.sight().seen(i), shots.frames.pose(i)), "seen"))
    return found
