"""Which of a ship's arcs a piece is in, at what range, and how well the ship sees it."""

from functools import partial

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.separation import Separation
from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, Flags, to_xy
from searoom.geometry.pose import Poses
from searoom.rulesets.core import names
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.questions import Within, answer
from searoom.rulesets.core.ranges import band_name
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.shooting import FiringArc
from searoom.rulesets.core.table import Piece, PieceSet
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.facts import InArc, SightRuled, Visibility
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.shooting.sight import SightLines
from searoom.rulesets.path_moves.hulls import QUARTERS, inside_quarter, quarter

ARCS = {"front": "Fore", "right": "Starboard", "rear": "Aft", "left": "Port"}
RULE = (
    "Arcs, range and Visibility (Rule Book 4.00, pages 21-22 and 38-39): an arc is judged centre to centre, and range "
    "between closest points. A target is hidden if all lines to it from the Centre Point cross its Mass or more."
)


def range_band(table: GameTable, distance: float) -> str:
    return band_name(distance, _band_ends(table)) or "extreme"


def band_between(table: GameTable, a: Piece, b: Piece, distance: float) -> str:
    """Do as `range_band` does, for two pieces whose distance may be in doubt."""
    ends = _band_ends(table).items()
    return next((band for band, end in ends if answer(distance <= end + TOUCH, partial(Within, b, a, end))), "extreme")


def shots(table: GameTable, ship: Ship, other: Piece, apart: Separation) -> list[Shot]:
    """Rule on a shot from each of a ship's arcs. `apart` is its separation from the other piece."""
    view, distance, facing = SightLines(table, ship, other), max(apart.gap, 0), _arc_depths(other, ship)
    found = []
    for arc, depth in _arc_depths(ship, other).items():
        inside = depth >= -TOUCH
        fact = InArc(ship.id, other.id, ARCS[arc], inside, view.sight if inside else None)
        allowed = inside and view.sight.visibility is not Visibility.HIDDEN
        shot = Shot(
            source=arc,
            target=max(facing, key=lambda name: round(facing[name], 7)) if isinstance(other, Ship) else None,
            allowed=allowed,
            range=range_band(table, distance) if allowed else None,
            distance=distance if allowed else None,
            obstructed=inside and view.sight.visibility is not Visibility.VISIBLE,
            dice={},
            explain=partial(Event, fact, RULE, partial(_explain, view, arc, apart)),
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


def broadsides_on(table: GameTable, ship: Ship, poses: Poses) -> Flags:
    """Say which enemies have a ship in a side arc within Standard range, at N poses, with shape (ships, N)."""
    ships, reach = table.piece_set(Ship), table.parameters["standard_range"]
    in_range = clearances(ship.outline, poses, ships.layout, reach + INCH) <= reach + TOUCH
    centres = ships.layout.poses.local(poses.at)
    abeam = np.maximum(inside_quarter("left", centres), inside_quarter("right", centres)) >= -TOUCH
    return np.asarray(in_range & abeam & np.array([[is_enemy(ship, other)] for other in ships.pieces]))


def _band_ends(table: GameTable) -> dict[str, float]:
    return {"close": table.parameters["close_range"], "standard": table.parameters["standard_range"]}


def _arc_depths(piece: Piece, other: Piece) -> dict[str, float]:
    """Give how far inside each of one piece's arcs the other's centre is."""
    return {name: float(inside_quarter(name, np.array(piece.pose.local(other.pose.at)))) for name in QUARTERS}


def _arc_shape(ship: Ship, arc: str, reach: float) -> shapely.Geometry:
    hull = ship.outline.polygon
    around = shapely.difference(shapely.buffer(hull, reach, quad_segs=32), hull)
    return shapely.intersection(around, quarter(arc, reach + ship.outline.radius))


def sight_text(sight: SightRuled) -> str:
    """Say how well a target is seen, as the end of a sentence that starts "It is"."""
    if sight.visibility is Visibility.HIDDEN:
        return f"hidden by {names.listed(sight.in_the_way)}"
    states = [f"Obscured by {sight.in_the_way[0]}"] if sight.visibility is Visibility.OBSCURED else ["Visible"]
    states += ["Hampered"] if sight.hampered else []
    dice = (
        f", for {names.counted(sight.bonus_dice, 'more die', 'more dice')} in its defence" if sight.bonus_dice else ""
    )
    return " and ".join(states) + dice


def _explain(view: SightLines, arc: str, apart: Separation) -> Explanation:
    table, ship, other = view.table, view.viewer, view.target
    depth, distance = _arc_depths(ship, other)[arc], max(apart.gap, 0)
    centres, reach = (ship.pose.at, other.pose.at), distance + 2 * other.outline.radius + INCH
    notes = [f"It is on the line between two arcs, so {ship.id}'s player chooses."] if abs(depth) <= TOUCH else []

    def arc_mark() -> Mark:
        return Mark("arc", place_shape(_arc_shape(ship, arc, reach), ship.pose), ARCS[arc])

    def line_to(point: complex) -> shapely.Geometry:
        return shapely.LineString(to_xy([ship.pose.at, point]))

    if depth < -TOUCH:
        return Explanation(
            f"{other.id} is outside the {ARCS[arc]} arc of {ship.id}.",
            Evidence(-depth, Witness(None, centres)),
            marks=lambda: [arc_mark(), Mark("sight", line_to(other.pose.at))],
        )
    text = f"{other.id} is in the {ARCS[arc]} arc of {ship.id}"
    if view.line is None:
        return Explanation(
            f"{text}, but is {sight_text(view.sight)}.",
            Evidence(view.margin, Witness(None, centres)),
            notes=tuple(notes),
            assumed=view.assumed,
            marks=lambda: [arc_mark(), Mark("blocked", view.region), Mark("blocked", line_to(other.pose.at))],
        )
    to_band_end = min(abs(distance - end) for end in _band_ends(table).values())
    margins = [abs(depth), to_band_end, view.margin]
    if isinstance(other, Ship):
        margins.append(max(_arc_depths(other, ship).values()))
        if other.layer is Layer.UNDERWATER:
            notes.append("It is Underwater, so only an Attack that says so can target it.")
    if view.sight.bonus_dice and any(model.working.hoved_targeting_array for model in table.unit_of(ship)):
        notes.append("With its Hoved Targeting Array, an Attack by Barrage weapons alone gives no such dice.")
    if to_band_end <= TOUCH:
        notes.append("It is at the very end of the band, so the active player chooses.")
    seen = view.line.end
    line = (ship.pose.at, seen) if view.margin == min(margins) else (apart.on_first, apart.on_second)
    return Explanation(
        f"{text}, at {range_band(table, distance).title()} range ({table.unit.text(distance)}). "
        f"It is {sight_text(view.sight)}.",
        Evidence(min(margins), Witness(line, centres)),
        notes=tuple(notes),
        assumed=view.assumed,
        marks=lambda: [arc_mark(), Mark("zone", view.region), Mark("sight", line_to(seen))],
    )
