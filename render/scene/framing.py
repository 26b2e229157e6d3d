"""Choosing the part of the table to show."""

from collections.abc import Iterable

from searoom.render.scene.items import Badge, Dimension, Region, Scatter, Scene, Shape, Stamp
from searoom.render.scene.pieces import extent, whole
from searoom.rulesets.core.table import Table

#: Millimetres: a picture shows at least this much each way, so that the eye can tell where it is.
LEAST_SPAN = 280.0


def framing(table: Table, pieces: Iterable[str], overlay: Scene, points: Iterable[complex] = ()) -> Region:
    """Frame some pieces, by id, and what is drawn about them. Arcs and other wide shapes count only in part."""
    shown = [table.pieces[name] for name in pieces if name in table.pieces and not table.pieces[name].aside]
    wanted = [*points, *(corner for piece in shown for corner in extent(piece.outline, piece.pose))]
    for item in overlay:
        match item:
            case Dimension(a, b):
                wanted += [a, b]
            case Badge():
                wanted.append(item.at)
            case Scatter(_, poses):
                wanted += Region.around(poses.at)
            case Stamp(drawing, pose):
                wanted += [end for shape in drawing.shapes for end in Region.around(pose.place(shape.points))]
    if not wanted:
        return whole(table)
    near = Region.around(wanted).padded(50)
    wanted += [
        end
        for item in overlay
        if isinstance(item, Shape) and near.meets(item.region)
        for end in item.region.within(near)
    ]
    region = Region.around(wanted)
    region = region.padded(15 + 0.06 * abs(region.size))
    return Region.around([*region, *Region.square(region.centre, LEAST_SPAN / 2)])
