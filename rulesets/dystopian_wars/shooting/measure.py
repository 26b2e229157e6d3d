"""Distance, arc and range band between two pieces."""

from functools import partial

import numpy as np
import shapely

from searoom.geometry.collision.separation import Separation, separation
from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, to_xy
from searoom.rulesets.core import doubt, names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Event, Mark, Witness, untyped_event
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, guessed
from searoom.rulesets.path_moves.hulls import QUARTERS, inside_quarter, quarter, view_clearance

ARCS = {"front": "Fore", "right": "Starboard", "rear": "Aft", "left": "Port"}
RULE = (
    "Arcs and range (Rule Book 4.00, pages 21-22): an arc is judged centre to centre, and range between closest points."
)


def measure(table: GameTable, first: str, second: str) -> Measurement:
    a, b = table.get(first, Piece), table.get(second, Piece)
    if a is b:
        raise ScenarioError(f"both ends are {a.id}.", "Name two different pieces.")
    for piece in (a, b):
        if not piece.in_play:
            raise ScenarioError(f"{piece.id} is no longer on the table.")
    apart = separation(a.outline, a.pose, b.outline, b.pose)
    distance, line = max(apart.gap, 0), (apart.on_first, apart.on_second)
    band = _band(table, distance)
    text = f"{b.id} is {table.unit.text(distance)} from {a.id}, at {band.title()} range"
    shots = []
    if isinstance(a, Ship):
        others = [piece for piece in table.pieces.values() if piece.in_play and piece.solid and piece not in (a, b)]
        view = view_clearance(a.pose.at, b, others, table.parameters["close_range"])
        rooms, facing = _rooms(a, b), _rooms(b, a)
        for arc, room in rooms.items():
            allowed = room >= -TOUCH
            shots.append(
                Shot(
                    source=arc,
                    target=max(facing, key=lambda name: round(facing[name], 7)) if isinstance(b, Ship) else None,
                    allowed=allowed,
                    range=band if allowed else None,
                    distance=distance if allowed else None,
                    obstructed=allowed and view < -TOUCH,
                    dice={},
                    explain=partial(_ruling, table, a, b, arc, apart, view),
                )
            )
        text += f", in its {names.listed([ARCS[shot.source] for shot in shots if shot.allowed], 'or')} arc"
    return Measurement(
        table=table, a=a.id, b=b.id, distance=distance, line=line, text=text + ".", shots=shots, details={"range": band}
    )


def _band(table: GameTable, distance: float) -> str:
    return next(
        (name for name in ("close", "standard") if distance <= table.parameters[f"{name}_range"] + TOUCH), "extreme"
    )


def _rooms(a: Piece, b: Piece) -> dict[str, float]:
    """How far inside each of one piece's arcs the other's centre is."""
    return {name: float(inside_quarter(name, np.array(a.pose.local(b.pose.at)))) for name in QUARTERS}


def _ruling(table: GameTable, a: Ship, b: Piece, arc: str, apart: Separation, view: float) -> Event:
    room, distance = _rooms(a, b)[arc], max(apart.gap, 0)
    allowed = room >= -TOUCH
    band_room = min(abs(distance - table.parameters[name]) for name in ("close_range", "standard_range"))
    # Each margin, with where an error of heading tells on it: an arc's edge swings by as much as the target is far.
    margins = [(abs(room), (b.pose.at, b.pose.at))]
    if allowed:
        margins += [(band_room, (apart.on_first, apart.on_second)), (abs(view), (b.pose.at, b.pose.at))]
        margins += [(max(_rooms(b, a).values()), (a.pose.at, a.pose.at))] * isinstance(b, Ship)
    margin, where = min(margins, key=lambda found: found[0])
    weighed = doubt.weigh(table, margin, where, [(a, a.pose), (b, b.pose)])
    notes = [f"It is on the line between two arcs, so {a.id}'s player chooses."] * (abs(room) <= TOUCH)
    if allowed:
        notes += ["It is at the very end of the band, so the active player chooses."] * (band_room <= TOUCH)
        notes += ["Something lies across the lines to it, so it is Obscured, or not Visible at all."] * (view < -TOUCH)
    reach = f", at {_band(table, distance).title()} range ({table.unit.text(distance)})" if allowed else ""
    return untyped_event(
        kind="shot",
        ship=a.id,
        rule=RULE,
        text=f"{b.id} is {'in' if allowed else 'outside'} the {ARCS[arc]} arc of {a.id}{reach}.",
        details={"other": b.id},
        margin=margin,
        close_call=weighed.close_call,
        witness=Witness((apart.on_first, apart.on_second) if allowed else None, (a.pose.at, b.pose.at)),
        notes=(*notes, *weighed.notes),
        assumed=guessed(a, b) if allowed else (),
        marks=lambda: [
            Mark("arc", place_shape(_within(a, arc, distance + 2 * b.outline.radius + INCH), a.pose), ARCS[arc]),
            Mark("sight", shapely.LineString(to_xy([a.pose.at, b.pose.at]))),
        ],
    )


def _within(ship: Ship, arc: str, reach: float) -> shapely.Geometry:
    hull = ship.outline.polygon
    around = shapely.difference(shapely.buffer(hull, reach, quad_segs=32), hull)
    return shapely.intersection(around, quarter(arc, reach + ship.outline.radius))


def arcs(table: GameTable, ship: Ship) -> list[Mark]:
    """In its own frame."""
    marks = []
    for arc, name in ARCS.items():
        close, standard = (_within(ship, arc, table.parameters[end]) for end in ("close_range", "standard_range"))
        labels = ("close", "standard") if arc == "front" else ("", "")
        marks += [
            Mark("arc", standard, name),
            Mark("band", close, labels[0]),
            Mark("band", shapely.difference(standard, close), labels[1]),
        ]
    return marks
