"""How much of a convex target can be seen from an edge, past things in the way. Frames are as in `fields`."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.convex import anticlockwise, convex_parts
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, from_xy, to_xy, unit_vectors
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.beams import Beams, Blockers, beams, ranks_in_groups
from searoom.geometry.sight.clipping import areas, centroids, clip_rings, following
from searoom.geometry.sight.fields import Fields

#: Square millimetres: the rounding error of an area.
_SPECK = 1e-10
#: Whole pieces in a field's frame: each a polygon and 0, or the centre and the radius of a disc.
Covers = Sequence[tuple[shapely.Geometry, float]]


def blockers_near(
    layout: Layout, frames: Poses, half: Floats, targets: Points, skip: Indices, world: Indices, within: Floats | float
) -> Blockers:
    """The convex parts of `layout` that may come `within` a distance of a line from each edge to its target.

    `frames` places each edge in its `world`. `skip`, of shape (S, N), lists pieces that are not in the way.
    A piece is a polygon or a lone disc.
    """
    middles = targets.sum(axis=0) / len(targets)
    along, lengths = unit_vectors(middles)
    width = np.maximum(half, np.abs(targets - middles).max(axis=0)) + within
    centres = layout.centres[:, 0] if layout.samples == 1 else layout.centres[:, 0].take(world, axis=1)
    seen = (centres - frames.at) * (frames.turn * along).conj()
    past = np.maximum(np.abs(seen.real - lengths / 2) - lengths / 2, 0)
    near = past * past + seen.imag**2 < (layout.radii[:, 0] + width) ** 2
    case, part = near.T.nonzero()
    counts = (layout.owner[part] != skip.take(case, axis=1)).all(axis=0)
    case, part = case[counts], part[counts]
    rings, radii = _parts(layout.kinds)
    row, poses = layout.row[part], layout.part_poses.take(part * layout.samples + world[case]).seen_from(frames[case])
    return Blockers(case, poses.place(rings.take(row, axis=1)), radii[row])


def covers_near(
    layout: Layout, frame: Pose, half: float, target: Points, skip: Collection[int], within: float
) -> Covers:
    """The pieces of a layout of one world that come `within` a distance of a line from one edge to its target."""
    between = shapely.MultiPoint(to_xy([-half, half, *target[:, 0]])).convex_hull
    covers: list[tuple[shapely.Geometry, float]] = []
    for i, (outline, pose) in enumerate(zip(layout.outlines, layout.poses.seen_from(frame.array), strict=True)):
        radius = 0.0 if outline.ring else outline.radius
        shape = shapely.Point(to_xy(pose.at)) if radius else shapely.Polygon(to_xy(pose.place(outline.corners)))
        if i not in skip and shapely.distance(shape, between) < radius + within:
            covers.append((shape, radius))
    return covers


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

    def __init__(self, fields: Fields, targets: Points, screens: Blockers, widened: float = -TOUCH) -> None:
        self.fields, self.targets, self.screens = fields, targets, screens
        self._widened = widened
        self._screened = np.bincount(screens.case, minlength=targets.shape[1]) > 0

    @cached_property
    def blocked(self) -> Flags:
        """Whether every line inside the arc, from the edge to the target, crosses a screen."""
        blocked = self._screened.copy()
        if blocked.any():
            blocked[self._beams.case[self._lighting]] = False
        return blocked

    @cached_property
    def share_in_arc(self) -> Floats:
        """Of the target's area."""
        return areas(self._in_arc) / areas(self.targets)

    @cached_property
    def share_seen(self) -> Floats:
        """Of the target's area: what clear lines from the edge reach, in the arc or out of it."""
        ahead = clip_rings(self.targets, 1, 0)
        seen, (case,) = areas(ahead), self._screened.nonzero()
        if len(case):
            # What no beam has lit so far, as convex pieces. Each beam leaves of a piece one part to either side.
            dark, (beam_case, (factor, offset)) = ahead[:, case], self._beams
            first, count = np.searchsorted(beam_case, np.arange(len(seen))), np.bincount(beam_case, minlength=len(seen))
            for turn in range(ranks_in_groups(beam_case).max(initial=-1) + 2):
                done = count[case] == turn
                np.subtract.at(seen, case[done], areas(dark[:, done]))
                if done.all():
                    break
                case, dark = case[~done], dark[:, ~done]
                beam = first[case] + turn
                dark = clip_rings(np.hstack((dark, dark)), -factor[:, beam].ravel(), -offset[:, beam].ravel())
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
            lit = self._lighting
            case, ends = case[lit], ends[lit]
            starts = -(weights * offset).sum(axis=0)[lit] / (weights * factor.imag).sum(axis=0)[lit]
            # That crossing may be a corner of a screen, so lines from either side of it are tried too.
            half, aside = self.fields.half[case], np.abs((offset / factor.imag)[0, lit] + starts) / 4
            starts = np.minimum(np.maximum(starts + aside * [[0], [-1], [1]], -half), half).ravel()
            case, ends = np.concatenate([case] * 3), np.concatenate([ends] * 3)
            room = self.fields.only(case).sides().insides(ends[None])[:, 0].min(axis=0)
            line, screen = (case[:, None] == self.screens.case).nonzero()
            gaps = (
                _gaps(starts[line] + 0j, ends[line], self.screens.rings.take(screen, axis=1))
                - self.screens.radii[screen]
            )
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
        screens = self.screens._replace(case=cases.searchsorted(self.screens.case))
        found = beams(self.fields.half[cases], self.targets.take(cases, axis=1), screens)
        return found._replace(case=cases[found.case])

    @cached_property
    def _lit(self) -> Points:
        case, (factor, offset) = self._beams
        return clip_rings(clip_rings(self._in_arc.take(case, axis=1), factor[0], offset[0]), factor[1], offset[1])

    @cached_property
    def _lighting(self) -> Flags:
        """Which beams reach any of their target inside the arc."""
        return areas(self._lit) > _SPECK


def _gaps(starts: Points, ends: Points, rings: Points) -> Floats:
    """From segments to the edges of rings."""

    def distances(points: Points, first: Points, second: Points) -> Floats:
        along, lengths = unit_vectors(second - first)
        local = (points - first) * along.conj()
        return np.abs(local - np.minimum(np.maximum(local.real, 0), lengths))

    tips, nexts = np.array([starts, ends])[:, None], following(rings)
    aside = ((np.array([rings, nexts]) - starts) * (ends - starts).conj()).imag
    crossed = (aside.prod(axis=0) < 0) & (((tips - rings) * (nexts - rings).conj()).imag.prod(axis=0) < 0)
    apart = np.minimum(distances(rings, starts, ends), distances(tips, rings, nexts).min(axis=0))
    gaps: Floats = (apart * ~crossed).min(axis=0)
    return gaps


def blocked_margin(field: Fields, target: Points, covers: Covers) -> float:
    """Any one piece can shift at least this far and leave one blocked view blocked. It may fall short."""
    # A part of the target that is behind the edge's line could come round its end, so the shift stops short of that.
    sine, end = float(field.flare[0].imag), field.half.astype(complex)
    most = float(_gaps(-end, end, target)[0]) * sine / (1 + sine)
    return _longest(lambda shift: Sight(field, target, _worn(covers, shift), shift).blocked[0], most)


def share_margin(field: Fields, target: Points, covers: Covers, share: float, most: float) -> float:
    """Any one piece can shift at least this far, up to `most`, and leave `share_seen` on the same side of `share`."""

    def over(wear: float) -> bool:
        return bool(Sight(field, target, _worn(covers, wear)).share_seen[0] > share)

    most = min(most, max(float(target.imag.min()), 0))
    if not over(0):
        return _longest(lambda shift: not over(shift), most)
    base = shapely.Polygon(to_xy(target[:, 0]))
    return _longest(lambda shift: over(-shift), min([most, *((base.distance(s) - r) / 2 for s, r in covers)]))


def _worn(covers: Covers, wear: float) -> Blockers:
    """A shift moves no line by more than its length, so wearing that much off every cover allows for any."""
    pieces: list[tuple[Sequence[complex], float]] = []
    for shape, radius in covers:
        if radius:
            pieces += [(from_xy(shapely.get_coordinates(shape)).tolist(), radius - wear)] * bool(radius > wear)
            continue
        for core in shapely.get_parts(shapely.buffer(shape, -wear, join_style="mitre", mitre_limit=1e6)):
            if not core.is_empty:
                ring = anticlockwise(tuple(from_xy(core.exterior.coords[:-1]).tolist()))
                pieces += [(part, 0.0) for part in convex_parts(ring)]
    rings, radii = _padded([ring for ring, _ in pieces]), np.array([radius for _, radius in pieces])
    return Blockers(np.zeros(len(pieces), np.intp), rings, radii)


def _longest(holds: Callable[[float], bool], most: float) -> float:
    """A shift that holds, near the longest that does."""
    if most <= 0 or holds(most):
        return max(most, 0)
    low, high = 0.0, most
    for _ in range(7):
        middle = (low + high) / 2 if low else high / 4
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
