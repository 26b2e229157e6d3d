"""Fields of fire: whether a convex target is in one, by how much, and for which stretch of a straight run.

A field is everything in an arc that is within reach of the edge that the arc starts from. Targets are anticlockwise
open rings of shape (V, N) in the field's frame, where the edge lies on the real axis and the guns point up.

A field and a target overlap when they overlap along every direction. Only a few directions can be the tightest, so
each answer here is a closed form. A target that only touches the side of an arc is not in it; one exactly at the
end of the reach is.
"""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, unit_vectors
from searoom.geometry.segments import following
from searoom.geometry.sight.arcs import Arc, Range, range_in_arc
from searoom.geometry.sight.clipping import clip_rings


class Fields(NamedTuple):
    """N fields of fire."""

    #: Half the length of the edge.
    half: Floats
    #: The direction of the arc's right side: 1j for a corridor, and less than a right angle clockwise from that.
    flare: Points
    reach: Floats

    def only(self, index: Any) -> Fields:
        return Fields(self.half[index], self.flare[index], self.reach[index])

    def take(self, index: Indices) -> Fields:
        """Pick by index into the flattened arrays."""
        return Fields(self.half.take(index), self.flare.take(index), self.reach.take(index))

    def sides(self, widened: float | Floats = 0) -> Arc:
        """Give the arc's right and left sides."""
        offset = self.half * self.flare.imag + widened
        return Arc(np.array([self.flare.conj(), self.flare]), np.array([offset, offset]))

    def part_in_arc(self, targets: Points, widened: float) -> Points:
        factor, offset = self.sides(widened)
        return clip_rings(clip_rings(clip_rings(targets, 1, 0), factor[0], offset[0]), factor[1], offset[1])

    def ranges(self, targets: Points) -> Range:
        """Measure from the edge to the nearest part of each target that is in the arc, however far."""
        factor, offset = np.ones((3, len(self.half)), complex), np.zeros((3, len(self.half)))
        factor[:2], offset[:2] = self.sides(-2 * TOUCH)
        arc = Arc(factor, offset)
        return range_in_arc(np.array([-self.half, self.half], complex), arc, np.concatenate((targets, targets[:1])))

    def rim(self, index: int) -> Points:
        """Give, for drawing, a ring around one field, with chords for its curves."""
        half, flare, reach = (values[index] for values in self)
        rim = half + reach * np.exp(1j * np.linspace(np.angle(flare), np.pi / 2, 16 if flare.real > 1e-9 else 1))
        return np.concatenate(([half], rim, -rim[::-1].conj(), [-half]))


def depths_in_field(fields: Fields, targets: Points, run: Points | None = None) -> Floats:
    """Find how far each target must shift to leave its field; where it is outside, minus how far to enter.

    With `run`, the field is all that it covers while its edge travels by that vector.
    """
    rim = fields.half + fields.reach * fields.flare
    corners = np.array([fields.half, -fields.half, rim, -rim.conj()])
    normals = [_square_to_edges(fields, targets)]
    if run is not None:
        across = 1j * unit_vectors(run)[0]
        corners = np.concatenate((corners, corners + run))
        normals.append(np.array([across, -across]))
    normals.append(unit_vectors((targets - corners[:, None]).reshape(len(targets) * len(corners), -1))[0])
    directions = np.concatenate(normals)
    overlaps = _overlaps(fields, targets, directions)
    if run is not None:
        overlaps += np.maximum((run * directions.conj()).real, 0)
    deepest: Floats = overlaps.min(axis=0)
    return deepest


def run_in_field(fields: Fields, targets: Points, course: Points) -> tuple[Floats, Floats]:
    """Give the distances between which each target is in its field, as the edge travels along the unit vector `course`.

    The line is endless both ways. Where the target never comes into the field, the first exceeds the second.

    >>> corridor = Fields(np.array([2.0]), np.array([1j]), np.array([20.0]))
    >>> square = np.array([[5], [6], [6 + 1j], [5 + 1j]]) + 9j
    >>> np.round(run_in_field(corridor, square, np.array([1 + 0j])), 3).ravel()
    array([3., 8.])
    """
    narrowing = TOUCH / fields.flare.imag
    fields = Fields(fields.half - narrowing, fields.flare, fields.reach + TOUCH)
    normals = [_square_to_edges(fields, targets), np.array([1j * course, -1j * course])]
    if (fields.flare.real > 1e-12).any():
        # Where the track of each corner of the target crosses the circle about each end of the edge.
        aside = (np.concatenate((targets - fields.half, targets + fields.half)) * course.conj()).imag / fields.reach
        aside = np.minimum(np.maximum(aside, -1), 1)
        crossing = np.sqrt(1 - aside * aside) + 1j * aside
        normals += [crossing * course, -crossing.conj() * course]
    directions = np.concatenate(normals)
    gain = (course * directions.conj()).real
    # Narrowing the edge has drawn in the curved ends of the reach too, so they are put back.
    fields = fields._replace(reach=fields.reach + narrowing * np.minimum(np.abs(directions.real), fields.flare.real))
    with np.errstate(divide="ignore", invalid="ignore"):
        spare = _overlaps(fields, targets, directions) / np.abs(gain)
    return -np.where(gain >= 0, spare, np.inf).min(axis=0), np.where(gain <= 0, spare, np.inf).min(axis=0)


def may_reach(fields: Fields, centres: Points, radii: Floats) -> Flags:
    """Give False where a circle is certainly outside a field. Arrays broadcast."""
    aside, ahead = np.abs(centres.real) - fields.half, centres.imag
    inside, room = ahead * fields.flare.real - aside * fields.flare.imag, radii + TOUCH
    in_reach = np.maximum(aside, 0) ** 2 + ahead * ahead <= (fields.reach + room) ** 2
    near: Flags = in_reach & (np.minimum(inside, ahead) >= -room)
    return near


def _square_to_edges(fields: Fields, targets: Points) -> Points:
    """Give the directions out of each straight side of the field, and into each side of the target."""
    right, up = -1j * fields.flare, np.full(len(fields.half), 1j)
    return np.concatenate(([right, -right.conj(), up, -up], 1j * unit_vectors(following(targets) - targets)[0]))


def _overlaps(fields: Fields, targets: Points, directions: Points) -> Floats:
    """Find how far each field reaches past the first of its target, along each of (D, N) unit directions."""
    back, aside, y = directions.conj(), np.abs(directions.real), directions.imag
    rim = np.where(y >= fields.flare.imag, 1, np.maximum(aside * fields.flare.real + y * fields.flare.imag, 0))
    first = reduce(np.minimum, ((corner * back).real for corner in targets))
    overlaps: Floats = fields.half * aside + fields.reach * rim - first
    return overlaps
