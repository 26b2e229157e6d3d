"""Whether any straight line from a point reaches a target, past things in the way, and by what margin."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Floats, Points, from_xy, to_xy
from searoom.geometry.pose import Pose

#: Radians. Two things that leave a narrower gap between them leave none.
_SLIT = 1e-9
#: Where the lines are tried, across each gap between corners.
_ACROSS = np.array([[0.25], [0.5], [0.75]])


class PlacedShape(NamedTuple):
    """A piece on the table: a polygon and 0, or the centre and the radius of a disc."""

    shape: shapely.Geometry
    radius: float

    @classmethod
    def of(cls, outline: Outline, pose: Pose) -> PlacedShape:
        """Place a polygon or a lone disc."""
        if outline.ring:
            return cls(shapely.Polygon(to_xy(pose.place(outline.corners))), 0.0)
        return cls(shapely.Point(to_xy(pose.at)), outline.radius)

    def pared(self, by: float) -> PlacedShape:
        """Take a depth off all round."""
        if self.radius:
            return (
                PlacedShape(self.shape, self.radius - by) if self.radius > by else PlacedShape(shapely.Polygon(), 0.0)
            )
        return PlacedShape(shapely.buffer(self.shape, -by, join_style="mitre", mitre_limit=1e6), 0.0)


class ClearLine(NamedTuple):
    #: Where it meets the target.
    end: complex
    #: Its gap to the nearest cover. No piece shifted by less closes the view.
    room: float


def convex_rings(outline: Outline) -> list[Points]:
    """Give the anticlockwise corners of each convex part of a target. A round one counts as a polygon."""
    if outline.ring:
        return [np.array(part.ring) for part in outline.parts]
    return [outline.radius * np.exp(2j * np.pi * np.arange(64) / 64)]


def clearest_line(eye: complex, target: PlacedShape, covers: Sequence[PlacedShape]) -> ClearLine | None:
    """Find a line from a point to a target that crosses no cover, with about the most room. None means none exists.

    What a line meets first changes only at a corner, a tangent or a crossing of two edges. So a line between each
    two of those directions settles it.

    >>> target, wall = PlacedShape(shapely.box(-2, 9, 2, 10), 0), PlacedShape(shapely.box(-5, 4, 0.5, 5), 0)
    >>> clearest_line(0j, target, [wall]).end.real > 1
    True
    >>> clearest_line(0j, target, [wall, PlacedShape(shapely.Point(1, 4), 1)]) is None
    True
    """
    covers = [cover for cover in covers if not shapely.is_empty(cover.shape)]
    angles = np.sort(np.concatenate([_turning_angles(eye, each, target) for each in (target, *covers)]))
    widths = np.diff(angles, append=angles[0] + 2 * np.pi)
    ways = np.exp(1j * (angles + widths * _ACROSS)[:, widths > _SLIT].ravel())
    reach = _first_meetings(eye, ways, target)
    ways, reach = ways[np.isfinite(reach)], reach[np.isfinite(reach)]
    for cover in covers:
        clear = reach <= _first_meetings(eye, ways, cover)
        ways, reach = ways[clear], reach[clear]
    if not len(ways):
        return None
    ends = eye + ways * reach
    lines = shapely.linestrings(to_xy(np.stack([np.full(len(ends), eye), ends], axis=1)))
    room = np.full(len(ends), np.inf)
    for cover in covers:
        room = np.minimum(room, shapely.distance(lines, cover.shape) - cover.radius)
    best = int(room.argmax() if covers else reach.argmin())
    return ClearLine(complex(ends[best]), max(float(room[best]), 0))


def hidden_margin(eye: complex, target: PlacedShape, covers: Sequence[PlacedShape], most: float) -> float:
    """Give a distance, up to `most`, that any one piece can shift and leave a hidden target hidden. It may fall short.

    A shift moves no line further than itself, so it is safe if the covers still hide the target when pared by as much.
    """
    low, high = 0.0, most
    for _ in range(12):
        middle = (low + high) / 2
        hidden = clearest_line(eye, target, [cover.pared(middle) for cover in covers]) is None
        low, high = (middle, high) if hidden else (low, middle)
    return low


def _turning_angles(eye: complex, cover: PlacedShape, target: PlacedShape) -> Floats:
    """Give the directions of a cover's corners or tangents, and of the points where it crosses the target's edge."""
    points = from_xy(shapely.get_coordinates(cover.shape)) - eye
    angles = np.angle(points)
    if cover.radius:
        half = np.arcsin(cover.radius / max(abs(points[0]), cover.radius))
        angles = np.angle(points * np.exp(np.array([-1j, 1j]) * half))
    if cover is target or shapely.distance(cover.shape, target.shape) >= cover.radius + target.radius + _SLIT:
        return np.asarray(angles)
    ours, theirs = (shapely.boundary(shapely.buffer(*each, quad_segs=64)) for each in (cover, target))
    return np.concatenate(
        [angles, np.angle(from_xy(shapely.get_coordinates(shapely.intersection(ours, theirs))) - eye)]
    )


def _first_meetings(eye: complex, ways: Points, cover: PlacedShape) -> Floats:
    """Find how far a line goes in each direction before it enters a cover; infinite for never."""
    if shapely.distance(cover.shape, shapely.Point(to_xy(eye))) <= cover.radius:
        return np.zeros(len(ways))
    if cover.radius:
        centre = (from_xy(shapely.get_coordinates(cover.shape))[0] - eye) * ways.conj()
        half_chord = np.sqrt(np.maximum(cover.radius**2 - centre.imag**2, 0))
        distances: Floats = np.where((half_chord > 0) & (centre.real > 0), centre.real - half_chord, np.inf)
        return distances
    first = np.full(len(ways), np.inf)
    for ring in shapely.get_rings(shapely.get_parts(cover.shape)):
        # In each line's frame, the line is the positive real axis.
        corners = (from_xy(shapely.get_coordinates(ring)) - eye)[:, None] * ways.conj()
        starts, ends = corners[:-1], corners[1:]
        crosses = (starts.imag > 0) != (ends.imag > 0)
        along = starts.real + (ends - starts).real * starts.imag / np.where(crosses, (starts - ends).imag, 1)
        first = np.minimum(first, np.where(crosses & (along > 0), along, np.inf).min(axis=0))
    return first
