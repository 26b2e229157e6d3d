"""Drawing and wording what has been marked in a photo."""

import numpy as np
import shapely

from searoom.geometry.plane import Points, to_xy
from searoom.render.interaction.photo_stage import Stage
from searoom.render.scene import theme
from searoom.render.scene.items import Label, Region, Scene, Shape, Style, circle
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.units import Unit
from searoom.scenarios.measuring.photo_marks import PhotoMark
from searoom.scenarios.measuring.photo_record import PhotoRecord

#: Millimetres. Pieces that are known no better than this need something more to be measured by.
LOOSE = 8


def marked_pieces(table: Table, record: PhotoRecord) -> list[Piece]:
    """List the pieces that were placed from the photo. An early file has no marks for them."""
    early = record.is_measured and any(mark.method == "mat" for mark in record.marks)
    return [p for p in table.pieces.values() if p.in_play and (record.mark_of(p.id) or (early and p.tolerance))]


def marks_scene(stage: Stage, table: Table, record: PhotoRecord, selected: str | None, hidden: str | None) -> Scene:
    """Outline the top of each marked base in the picture, so that the photo shows how well it fits."""
    scene: Scene = []
    for mark in record.marks:
        if not mark.is_piece:
            points = stage.points(np.array([seen.pixel for seen in mark.sighted.sightings]))
            scene.append(Shape([points], Style(stroke=theme.ACCENT), closed=len(points) > 2))
    for piece in marked_pieces(table, record):
        rim, top, mark_or_none = _rim(stage, record, piece), piece.base_top, record.mark_of(piece.id)
        if piece.id == hidden or not np.isfinite(rim).all():
            continue
        unsure = bool(mark_or_none and mark_or_none.method == "unsure")
        colour = theme.WARNING if unsure else theme.side_colour(table, piece.side)
        style = Style(stroke=colour, width=3 if piece.id == selected else 2, dashed=unsure)
        scene.append(Shape([rim], style))
        if piece.group == "ships":  # a bare base looks the same from either end
            bow = top.ends[1] + top.corners[1].real * np.array([-0.35 - 0.35j, 0, 0.35 - 0.35j])
            scene.append(Shape.line(_on_stage(stage, record, piece, bow), style._replace(dashed=False)))
        box = Region.around(rim)
        scene.append(Label(f"{piece.id}?" if unsure else piece.id, box.centre, colour, box.size / 2))
    return scene


def stroke_scene(start: complex, end: complex) -> Scene:
    """Draw an arrow from stern to bow."""
    head = end + (start - end) * np.array([0.15 + 0.08j, 0, 0.15 - 0.08j])
    styles = Style(stroke=theme.BACKDROP, width=5), Style(stroke=theme.WARNING, width=2)
    return [Shape([np.array([start, end]), head], style, closed=False) for style in styles]


def piece_at(stage: Stage, table: Table, record: PhotoRecord, point: complex) -> Piece | None:
    """Find the smallest marked piece whose base is under a point of the stage."""
    rims = [(piece, _rim(stage, record, piece)) for piece in marked_pieces(table, record)]
    under = [
        piece
        for piece, rim in rims
        if np.isfinite(rim).all() and shapely.contains_xy(shapely.Polygon(to_xy(rim)), point.real, point.imag)
    ]
    return min(under, key=lambda piece: piece.outline.radius, default=None)


def accuracy(piece: Piece, mark: PhotoMark | None, unit: Unit) -> str:
    """Say how well a piece's place is known."""
    if piece.tolerance is None:
        return "not marked yet"
    heading = f" and {piece.tolerance.heading:.1f} degrees" if piece.outline.ring else ""
    doubt = "unsure: " if mark and mark.method == "unsure" else ""
    return f"{doubt}to about {unit.text(piece.tolerance.position)}{heading}"


def advice(table: Table, record: PhotoRecord) -> str:
    """Say what would make the measurements trustworthy, if they are not."""
    pieces = marked_pieces(table, record)
    if any(not piece.base_top.size_known for piece in pieces):
        return "The sizes of these hulls are guesses, and so are the distances. Measure by a sheet of paper too."
    if any(table.tolerance_of(piece).position > LOOSE for piece in pieces):
        return "The distances are loosely known. Mark more ships, or measure by a sheet of paper too."
    return ""


def _rim(stage: Stage, record: PhotoRecord, piece: Piece) -> Points:
    outline = piece.base_top.outline
    return _on_stage(stage, record, piece, outline.corners if outline.ring else circle(0j, outline.radius))


def _on_stage(stage: Stage, record: PhotoRecord, piece: Piece, own: Points) -> Points:
    return stage.points(record.to_pixels(piece.pose.place(own), piece.base_top.height))
