"""Which of a ship's arcs a piece is in, and at what range."""

from functools import partial

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.separation import Separation
from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.pose import Poses
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.ranges import band_name
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.shooting import FiringArc
from searoom.rulesets.core.table import Piece, PieceSet
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.facts import InArc
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, assumed_shapes, is_enemy
from searoom.rulesets.path_moves.hulls import QUARTERS, inside_quarter, quarter, view_clearance

ARCS = {"front": "Fore", "right": "Starboard", "rear": "Aft", "left": "Port"}
RULE = (
    "Arcs and range (Rule Book 4.00, pages 21-22): an arc is judged centre to centre, and range between closest points."
)


def range_band(table: GameTable, distance: float) -> str:
    return band_name(distance, _band_ends(table)) or "extreme"


def shots(table: GameTable, ship: Ship, other: Piece, apart: Separation) -> list[Shot]:
    """Rule on a shot from each of a ship's arcs. `apart` is its separation from the other piece."""
    between = [p for p in table.pieces.values() if p.in_play and p.solid and p.id not in (ship.id, other.id)]
    view = view_clearance(ship.pose.at, other, between, table.parameters["close_range"])
    distance, facing = max(apart.gap, 0), _arc_depths(other, ship)
    found = []
    for arc, depth in _arc_depths(ship, other).items():
        fact = InArc(ship.id, other.id, ARCS[arc], allowed=depth >= -TOUCH)
        shot = Shot(
            source=arc,
            target=max(facing, key=lambda name: round(facing[name], 7)) if isinstance(other, Ship) else None,
            allowed=fact.allowed,
            range=range_band(table, distance) if fact.allowed else None,
            distance=distance if fact.allowed else None,
            obstructed=fact.allowed and view < -TOUCH,
            dice={},
            explain=partial(Event, fact, RULE, partial(_explain, table, ship, other, arc, apart, view)),
        )
        found.append(shot)
    return found


def arcs(table: GameTable, ship: Ship) -> list[FiringArc]:
    """Give a ship's arcs and range bands, in its own frame."""
    ends = _band_ends(table).items()
    return [
        FiringArc.from_regions(arc, label, {band: _arc_shape(ship, arc, end) for band, end in ends})
        for arc, label in ARCS.items()
    ]


def enemies_in_arcs(table: GameTable, ship: Ship, poses: Poses) -> list[dict[str, list[str]]]:
    """List, for each pose of a ship, the enemies within Standard range in each of its arcs."""
    foes, reach = (
        PieceSet([other for other in table.all(Ship) if is_enemy(ship, other)]),
        table.parameters["standard_range"],
    )
    in_range = clearances(ship.outline, poses, foes.layout, reach + INCH) <= reach + TOUCH
    centres = poses.local(foes.layout.poses.at)
    found: list[dict[str, list[str]]] = [{} for _ in range(len(poses))]
    for arc in ARCS:
        for foe, pose in np.argwhere(in_range & (inside_quarter(arc, centres) >= -TOUCH)).tolist():
            found[pose].setdefault(arc, []).append(foes.pieces[foe].id)
    return found


def _band_ends(table: GameTable) -> dict[str, float]:
    return {"close": table.parameters["close_range"], "standard": table.parameters["standard_range"]}


def _arc_depths(piece: Piece, other: Piece) -> dict[str, float]:
    """Give how far inside each of one piece's arcs the other's centre is."""
    return {name: float(inside_quarter(name, np.array(piece.pose.local(other.pose.at)))) for name in QUARTERS}


def _arc_shape(ship: Ship, arc: str, reach: float) -> shapely.Geometry:
    hull = ship.outline.polygon
    around = shapely.difference(shapely.buffer(hull, reach, quad_segs=32), hull)
    return shapely.intersection(around, quarter(arc, reach + ship.outline.radius))


def _explain(table: GameTable, ship: Ship, other: Piece, arc: str, apart: Separation, view: float) -> Explanation:
    depth, distance, line = _arc_depths(ship, other)[arc], max(apart.gap, 0), (apart.on_first, apart.on_second)
    allowed, centres = depth >= -TOUCH, (ship.pose.at, other.pose.at)
    text = f"{other.id} is {'in' if allowed else 'outside'} the {ARCS[arc]} arc of {ship.id}"
    margins = [abs(depth)]
    notes = [f"It is on the line between two arcs, so {ship.id}'s player chooses."] if abs(depth) <= TOUCH else []
    if allowed:
        text += f", at {range_band(table, distance).title()} range ({table.unit.text(distance)})"
        to_band_end = min(abs(distance - end) for end in _band_ends(table).values())
        margins += [to_band_end, abs(view)]
        if isinstance(other, Ship):
            margins.append(max(_arc_depths(other, ship).values()))
        if to_band_end <= TOUCH:
            notes.append("It is at the very end of the band, so the active player chooses.")
        if view < -TOUCH:
            notes.append("Something lies across the lines to it, so it is Obscured, or not Visible at all.")
    reach = distance + 2 * other.outline.radius + INCH
    return Explanation(
        text + ".",
        Evidence(min(margins), Witness(line if allowed else None, centres)),
        notes=tuple(notes),
        assumed=assumed_shapes(ship, other) if allowed else (),
        marks=lambda: [
            Mark("arc", place_shape(_arc_shape(ship, arc, reach), ship.pose), ARCS[arc]),
            Mark("sight", shapely.LineString(to_xy(centres))),
        ],
    )
