"""Why a ruling went as it did: its marks, the poses that were tried, and the line that decided it."""

import cmath
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely

from searoom.geometry.plane import TOUCH, from_xy, to_xy
from searoom.geometry.pose import Pose
from searoom.render.scene import theme
from searoom.render.scene.items import Badge, Dimension, Drawing, Label, Scene, Shape, Stamp, Style, dot
from searoom.render.scene.pieces import ghost, plotted_ghost
from searoom.render.scene.theme import Colour, mix
from searoom.rulesets.core.events import Event, Mark, NearMiss, Role
from searoom.rulesets.core.facts import Moved
from searoom.rulesets.core.other_answers import OtherAnswer
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.units import Unit

#: Ghosts of no more tried poses than this are drawn.
MOST_TRIED = 4
#: Millimetres by which a track's chords may miss the way that it stands for.
ON_TRACK = 0.5

_JOINT = dot(9.5, Style(theme.RAISED, stroke=theme.MUTED, width=1.2))
_PIN = dot(3, Style(theme.MUTED, stroke=theme.BACKDROP))
_POINT = dot(4, Style(theme.WARNING, stroke=theme.BACKDROP, width=1.5))


def _style(role: Role, colour: Colour) -> Style:
    return {
        "tool": Style(theme.MUTED, 0.35, mix(theme.MUTED, theme.BACKDROP, 0.15)),
        "path": Style(stroke=mix(colour, theme.TEXT, 0.4), width=2, dashed=True),
        "swept": Style(colour, 0.13, mix(colour, theme.PANEL, 0.6)),
        "arc": Style(colour, 0.07, mix(colour, theme.PANEL, 0.25)),
        "band": Style(colour, 0.035, mix(colour, theme.PANEL, 0.4)),
        "reach": Style(stroke=theme.HARM, width=1.4, dashed=True),
        "zone": Style(theme.TEXT, 0.25, theme.TEXT, 1.4),
        "sight": Style(theme.TEXT, 0.1, theme.TEXT, 1.4),
        "blocked": Style(theme.DANGER, 0.22, theme.DANGER, 2, dashed=True),
        "contact": Style(theme.WARNING, 0.55, theme.WARNING, 2),
    }[role]


def marked(marks: Iterable[Mark], colour: Colour) -> Scene:
    scene: Scene = []
    for role, shape, label in marks:
        if shapely.is_empty(shape):
            continue
        style = _style(role, colour)
        scene += Shape.of(shape, style)
        spots = [complex(part.x, part.y) for part in shapely.get_parts(shape) if isinstance(part, shapely.Point)]
        if role == "tool" and spots:
            scene += [Badge(_JOINT if label else _PIN, at, label) for at in spots]
            continue
        scene += [Badge(_POINT if role == "contact" else _PIN, at) for at in spots]
        if label:
            ink = mix(style.stroke or colour, theme.TEXT, 0.5)
            scene.append(Label(label, _middle(shape), ink, size=12, rank=-1 if role == "band" else 0))
    return scene


def _middle(shape: shapely.Geometry) -> complex:
    if isinstance(shape, shapely.LineString):
        point = shape.interpolate(0.5, normalized=True)
    elif not shapely.intersects(shape, point := shapely.centroid(shape)):
        point = shapely.point_on_surface(shape)
    return complex(point.x, point.y)


def colour_of(table: Table, piece: str) -> Colour:
    return theme.side_colour(table, table.pieces[piece].side) if piece in table.pieces else theme.MUTED


def lies_beneath_ships(mark: Mark) -> bool:
    return mark.role in ("tool", "swept", "arc", "band") or (mark.role == "path" and not mark.label)


def witnessed(table: Table, event: Event, order: Sequence[Event] = (), magnified: bool = True) -> Scene:
    """Draw a witness: its ghosts, points and deciding line. `order` holds all the events of its order."""
    if event.near_miss:
        return _near_miss(table, event, event.near_miss, order, magnified)
    witness = event.witness
    if witness is None:
        return []
    scene = _tried(table, event, witness.tried[:MOST_TRIED], order) if witness.tried else []
    scene += [Badge(_POINT, at) for at in witness.points]
    length = abs(witness.line[1] - witness.line[0]) if witness.line else None
    words = _verdict(table.unit, event, length)
    if witness.line:
        scene.append(Dimension(*witness.line, words, magnified=magnified))
    elif witness.points and event.close_call:
        scene.append(Dimension(witness.points[0], witness.points[0], words, magnified=magnified))
    elif witness.points and words:
        scene.append(Label(words, witness.points[0], theme.WARNING, 3 + 3j, 16, True, 9))
    return scene


def _near_miss(table: Table, event: Event, miss: NearMiss, order: Sequence[Event], magnified: bool) -> Scene:
    """Draw what an order nearly did, and the gap that it had to spare."""
    ends_there = not isinstance(event.fact, Moved) or abs(event.fact.end.at - miss.pose.at) < ON_TRACK
    scene = marked(miss.marks, theme.WARNING) + ([] if ends_there else _tried(table, event, [miss.pose], order))
    if not miss.line:
        return [*scene, Label("blocked, close call", miss.pose.at, theme.WARNING, 3 + 3j, 16, True, 9)]
    # A distance may hold by the gap, as well as fail by it.
    verb = "turns on" if event.doubt and isinstance(event.doubt.instead, OtherAnswer) else "misses by"
    words = f"{verb} {table.unit.text(abs(miss.line[1] - miss.line[0]))}, close call"
    return [*scene, Dimension(*miss.line, words, magnified=magnified)]


def _verdict(unit: Unit, event: Event, length: float | None) -> str:
    """Word the length of the deciding line, and the margin where that is something else."""
    line = "" if length is None else unit.text(length) if length > TOUCH else "touching"
    margin = unit.text(event.margin) if event.margin is not None and math.isfinite(event.margin) else ""
    if length is not None and margin == unit.text(length):
        words = [line if event.close_call or length <= TOUCH else f"margin {line}"]
    else:
        words = [line, margin and f"margin {margin}"]
    if event.close_call:
        words.append("close call")
    return ", ".join(filter(None, words))


def _tried(table: Table, event: Event, poses: Sequence[Pose], order: Sequence[Event]) -> Scene:
    """Draw ghosts of the piece that moved: in its own colour where it passed, and pink where it did not."""
    tracks = {
        name: [p.at for e in order if e.ship == name for p in e.explanation.track()] for name in event.fact.pieces
    }
    piece = table.pieces.get(next((name for name, track in tracks.items() if track), event.ship))
    if piece is None:
        return []
    track = tracks[piece.id] or [piece.pose.at]
    way = shapely.LineString(to_xy([track[0], *track]))  # a line needs two points
    scene: Scene = []
    for i, pose in reversed(list(enumerate(poses))):
        passed = way.distance(shapely.Point(to_xy(pose.at))) < ON_TRACK
        colour = mix(colour_of(table, piece.id), theme.TEXT, 0.4) if passed else theme.DANGER
        scene += ghost(table, piece, pose, mix(colour, theme.PANEL, 0.45 if i else 0), dashed=i > 0)
    return scene


def explanation(table: Table, event: Event) -> Scene:
    """Draw all that explains an event, to lay over the table."""
    return marked(event.explanation.marks(), colour_of(table, event.ship)) + witnessed(table, event)


def plotted(table: Table, piece: Piece, after: Table, events: Sequence[Event]) -> Scene:
    """Draw a planned move: ghosts where it leaves the pieces, its marks, and its closest ruling."""
    marks = dict.fromkeys(mark for event in events if event.ship == piece.id for mark in event.explanation.marks())
    scene = marked(marks, colour_of(table, piece.id)) + plotted_ghosts(table, piece, after)
    ruled = [event for event in events if event.witness or event.near_miss]
    return scene + (witnessed(table, max(ruled, key=dispute_priority), events, magnified=False) if ruled else [])


def plotted_ghosts(table: Table, piece: Piece, after: Table) -> Scene:
    """Draw a piece where a planned move leaves it, and any others that the move displaces."""
    return [
        plotted_ghost(table, moved)
        for moved in after.pieces.values()
        if not moved.aside and (moved.id == piece.id or moved.pose != table.pieces.get(moved.id, moved).pose)
    ]


def dispute_priority(event: Event) -> tuple[bool, bool, bool, float]:
    """Give a sort key that is greatest for the event that players would sooner argue over."""
    margin = math.inf if event.margin is None else event.margin
    return event.close_call, event.witness is not None, not isinstance(event.fact, Moved), -margin


def measurement(found: Measurement, shot: Shot | None = None) -> Scene:
    """Draw the distance between two pieces and the line of each shot allowed; or the ruling on one shot."""
    table = found.table
    if shot:
        return explanation(table, shot.ruling)
    scene = marked(found.marks(), colour_of(table, found.a))
    for allowed in (shot for shot in found.shots if shot.allowed):
        colour = theme.DANGER if allowed.obstructed else theme.TEXT
        words = " to ".join(filter(None, (allowed.source, allowed.target)))
        if allowed.range:
            words += f": {allowed.range}"
        if allowed.obstructed:
            words += ", obstructed"
        lines = [mark.shape for mark in allowed.ruling.explanation.marks() if mark.role in ("sight", "blocked", "path")]
        if line := next((line for line in lines if isinstance(line, shapely.LineString)), None):
            ends = from_xy(line.coords)
            scene.append(Shape.line(ends, Style(stroke=colour, dashed=allowed.obstructed)))
            scene.append(Label(words, complex(0.3 * ends[0] + 0.7 * ends[-1]), colour, size=13, rank=1))
    length = table.unit.text(found.distance)
    return [*scene, Dimension(*found.line, f"{length}, close call" if found.close_call else length, magnified=True)]


def arcs(table: Table, piece: Piece, marks: Sequence[Mark], pose: Pose | None = None) -> Scene:
    """Draw a piece's arcs and range bands, from `Game.arcs`; at `pose` to show them on its ghost."""
    pose = pose or piece.pose
    drawing, labels = _arcs(tuple(marks), theme.side_colour(table, piece.side))
    return (
        [Stamp(drawing, pose), *(label._replace(at=pose.place(label.at)) for label in labels)] if drawing.shapes else []
    )


@lru_cache(maxsize=256)
def _arcs(marks: tuple[Mark, ...], colour: Colour) -> tuple[Drawing, tuple[Label, ...]]:
    scene = marked([mark._replace(label="") if mark.role == "arc" else mark for mark in marks], colour)
    labels = [item for item in scene if isinstance(item, Label)]
    # An arc's name goes at its rim, out of the way of its bands' names.
    for mark in marks:
        if mark.role == "arc" and mark.label and not shapely.is_empty(mark.shape):
            outward = cmath.rect(1, cmath.phase(_middle(mark.shape)))
            rim = outward * (from_xy(shapely.get_coordinates(mark.shape)) / outward).real.max()
            labels.append(Label(mark.label, complex(rim), mix(colour, theme.TEXT, 0.3), size=12, rank=-1))
    return Drawing([item for item in scene if isinstance(item, Shape)]), tuple(labels)
