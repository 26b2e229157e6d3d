"""How much of a convex target can be seen from an edge, past things in the way. Frames are as in `fields`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely

from geometry.beams import Beams, Screens, beams, ranks
from geometry.clearance import Layout
from geometry.clipping import areas, centroids, clipped, following
from geometry.convex import anticlockwise, convex_parts
from geometry.fields import Fields
from geometry.outline import Outline
from geometry.plane import TOUCH, Flags, Floats, Indices, Points, from_xy, to_xy, unit_vectors
from geometry.pose import Poses

#: Square millimetres: the rounding error of an area.
_SPECK = 1e-10


def screens_near(
    layout: Layout, frames: Poses, half: Floats, targets: Points, skip: Indices, world: Indices, within: Floats
) -> Screens:
    """The convex parts of `layout` that may come `within` a distance of a line from each edge to its target.

    `frames` places each edge in its `world`. `skip`, of shape (S, N), lists pieces that are not in the way.
    A piece is a polygon or a lone disc.
    """
    middles = targets.mean(axis=0)
    along, lengths = unit_vectors(middles)
    width = np.maximum(half, np.abs(targets - middles).max(axis=0)) + within
    centres = layout.centres[:, 0] if layout.centres.shape[2] == 1 else layout.centres[:, 0, world]
    seen = (centres - frames.at) * (frames.turn * along).conj()
    past = np.maximum(np.abs(seen.real - lengths / 2) - lengths / 2, 0)
    near = past * past + seen.imag**2 < (layout.radii[:, 0] + width) ** 2
    case, part = near.T.nonzero()
    counts = (layout.owner[part] != skip[:, case]).all(axis=0)
    case, part = case[counts], part[counts]
    rings, radii = _parts(layout.kinds)
    row, poses = layout.row[part], layout.part_poses[part, world[case]].seen_from(frames[case])
    return Screens(case, poses.place(rings[:, row]), radii[row])


@lru_cache(maxsize=64)
def _parts(kinds: tuple[Outline, ...]) -> tuple[Points, Floats]:
    parts = [part for kind in kinds for part in kind.parts]
    radii = [part.discs[0].radius if len(part.ring) == 1 else 0.0 for part in parts]
    return _padded([part.ring for part in parts]), np.array(radii)


def _padded(rings: Sequence[Sequence[complex]]) -> Points:
    most = max([4, *map(len, rings)])
    return np.array([[ring[min(i, len(ring) - 1)] for ring in rings] for i in range(most)], complex)


class Sight:
    """N targets, each with some part in its field's arc. Each answer is worked out when it is first asked for."""

    def __init__(self, fields: Fields, targets: Points, screens: Screens, widened: float = -TOUCH) -> None:
        self.fields, self.targets, self.screens = fields, targets, screens
        self._widened = widened
        self._screened = np.bincount(screens.case, minlength=targets.shape[1]) > 0

    @cached_property
    def blocked(self) -> Flags:
        """Whether every line inside the arc, from the edge to the target, crosses a screen."""
        blocked = self._screened.copy()
        if blocked.any():
            blocked[self._beams.case[areas(self._lit) > _SPECK]] = False
        return blocked

    @cached_property
    def share_in_arc(self) -> Floats:
        """Of the target's area."""
        return areas(self._in_arc) / areas(self.targets)

    @cached_property
    def share_seen(self) -> Floats:
        """Of the target's area: what clear lines from the edge reach, in the arc or out of it."""
        ahead = clipped(self.targets, 1, 0)
        seen, (case,) = areas(ahead), self._screened.nonzero()
        if len(case):
            # What no beam has lit so far, as convex pieces. Each beam leaves of a piece one part to either side.
            dark, (beam_case, (factor, offset)) = ahead[:, case], self._beams
            first, count = np.searchsorted(beam_case, np.arange(len(seen))), np.bincount(beam_case, minlength=len(seen))
            for turn in range(ranks(beam_case).max(initial=-1) + 2):
                done = count[case] == turn
                np.subtract.at(seen, case[done], areas(dark[:, done]))
                if done.all():
                    break
                case, dark = case[~done], dark[:, ~done]
                beam = first[case] + turn
                dark = clipped(np.hstack((dark, dark)), -factor[:, beam].ravel(), -offset[:, beam].ravel())
                left = areas(dark) > _SPECK
                case, dark = np.concatenate((case, case))[left], dark[:, left]
        return np.maximum(seen, 0) / areas(self.targets)

    @cached_property
    def leeway(self) -> Floats:
        """Any one piece can shift at least this far without blocking the view; infinite where nothing is near.

        It is the room about the best of a few clear lines, so it may fall short. It counts only the screens given.
        """
        leeway = np.where(self._screened, 0.0, np.inf)
        if self._screened.any():
            case, (factor, offset) = self._beams
            # The line to the middle of what a beam lights, through the crossing of its two sides, is one of its own.
            ends = centroids(self._lit)
            weights = ((ends * factor).imag + offset)[::-1] * [[1], [-1]]
            lit = areas(self._lit) > _SPECK
            case, ends = case[lit], ends[lit]
            starts = -(weights * offset).sum(axis=0)[lit] / (weights * factor.imag).sum(axis=0)[lit]
            room = self.fields.only(case).sides().insides(ends[None])[:, 0].min(axis=0)
            line, screen = (case[:, None] == self.screens.case).nonzero()
            gaps = _gaps(starts[line] + 0j, ends[line], self.screens.rings[:, screen]) - self.screens.radii[screen]
            np.minimum.at(room, line, gaps)
            np.maximum.at(leeway, case, np.minimum(room, np.where(ends.imag > 0, ends.imag, 0)))
        return leeway

    def seen(self, case: int) -> shapely.Geometry:
        """For drawing: the part of one target that can be seen inside the arc."""
        rings = self._lit[:, self._beams.case == case] if self._screened[case] else self._in_arc[:, [case]]
        return shapely.union_all(shapely.convex_hull(shapely.multipoints(to_xy(rings[:, areas(rings) > _SPECK].T))))

    @cached_property
    def _in_arc(self) -> Points:
        return self.fields.part_in_arc(self.targets, self._widened)

    @cached_property
    def _beams(self) -> Beams:
        (cases,) = self._screened.nonzero()
        screens = self.screens._replace(case=np.searchsorted(cases, self.screens.case))
        found = beams(self.fields.half[cases], self.targets[:, cases], screens)
        return found._replace(case=cases[found.case])

    @cached_property
    def _lit(self) -> Points:
        case, (factor, offset) = self._beams
        return clipped(clipped(self._in_arc[:, case], factor[0], offset[0]), factor[1], offset[1])


def _gaps(starts: Points, ends: Points, rings: Points) -> Floats:
    """From segments to rings that they do not cross."""

    def distances(points: Points, first: Points, second: Points) -> Floats:
        along, lengths = unit_vectors(second - first)
        local = (points - first) * along.conj()
        return np.abs(local - np.minimum(np.maximum(local.real, 0), lengths))

    to_rings = distances(np.array([starts, ends])[:, None], rings, following(rings)).min(axis=0)
    gaps: Floats = np.minimum(distances(rings, starts, ends), to_rings).min(axis=0)
    return gaps


def depth_of_cover(field: Fields, target: Points, covers: Sequence[tuple[shapely.Geometry, float]]) -> float:
    """Any one piece can shift at least this far and leave one blocked view blocked. It may fall short.

    Each cover is a polygon, or a point with a radius, in the field's frame. The view stays blocked under any shift
    by which all the covers can be worn away, and the arc widened, without opening it.
    """

    def holds(wear: float) -> bool:
        pieces: list[tuple[Sequence[complex], float]] = []
        for shape, radius in covers:
            if radius > wear:
                pieces.append((from_xy(shapely.get_coordinates(shape)).tolist(), radius - wear))
            for core in shapely.get_parts(shapely.buffer(shape, -wear, join_style="mitre", mitre_limit=1e6)):
                if not core.is_empty:
                    ring = anticlockwise(tuple(from_xy(core.exterior.coords[:-1]).tolist()))
                    pieces += [(part, 0.0) for part in convex_parts(ring)]
        rings, radii = _padded([ring for ring, _ in pieces]), np.array([radius for _, radius in pieces])
        return bool(Sight(field, target, Screens(np.zeros(len(pieces), np.intp), rings, radii), wear).blocked[0])

    # A part of the target that is behind the edge's line could come round its end, so the shift stops short of that.
    sine, end = float(field.flare[0].imag), field.half.astype(complex)
    low, high = 0.0, float(_gaps(-end, end, target)[0]) * sine / (1 + sine)
    for _ in range(7):
        middle = (low + high) / 2 if low else high / 4
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
