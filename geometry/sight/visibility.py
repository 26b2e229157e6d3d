"""How much of a convex target can be seen from an edge, past things in the way. Frames are as in `fields`."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.convex import Ring, anticlockwise, convex_parts
from searoom.geometry.part_stack import pad_rings, stack_parts
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, from_xy, stretched, to_xy, unit_vectors
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.segments import gaps_to_rings
from searoom.geometry.sight.beams import Beams, Blockers, beams, ranks_in_groups
from searoom.geometry.sight.clipping import areas, centroids, clip_rings
from searoom.geometry.sight.fields import Fields

#: Square millimetres: the rounding error of an area.
_SPECK = 1e-10
#: With more blockers than this, it pays to try a few lines before finding every beam.
_MANY_BLOCKERS = 24
#: Millimetres of room, or square millimetres of target, that rounding cannot account for.
_PLAIN = 0.01
#: Whole pieces in a field's frame: each a polygon and 0, or the centre and the radius of a disc.
Covers = Sequence[tuple[shapely.Geometry, float]]


def blockers_near(
    layout: Layout, frames: Poses, half: Floats, targets: Points, skip: Indices, sample: Indices, within: Floats | float
) -> Blockers:
    """Give the convex parts of `layout` that may come `within` a distance of a line from each edge to its target.

    `frames` places each edge in its `sample`. `skip`, of shape (S, N), lists pieces that are not in the way.
    A piece is a polygon or a lone disc.
    """
    middles = targets.sum(axis=0) / len(targets)
    along, lengths = unit_vectors(middles)
    width = np.maximum(half, np.abs(targets - middles).max(axis=0)) + within
    parts, centres, radii = np.arange(len(layout.owner)), layout.centres[:, 0], layout.radii[:, 0]
    if layout.samples > 1 and len(middles):
        parts = parts[layout.in_reach(np.array([frames.at, frames.place(middles)]), width.max())[layout.owner]]
        centres, radii = centres[parts], radii[parts]
    if layout.samples > 1:
        centres = centres.take(sample, axis=1)
    seen = (centres - frames.at) * (frames.turn * along).conj()
    past = np.maximum(np.abs(seen.real - lengths / 2) - lengths / 2, 0)
    near = past * past + seen.imag**2 < (radii + width) ** 2
    case, part = near.T.nonzero()
    part = parts[part]
    counts = (layout.owner[part] != skip.take(case, axis=1)).all(axis=0)
    case, part = case[counts], part[counts]
    if not len(case):
        return Blockers(case, np.empty((4, 0), complex), np.empty(0))
    stack = stack_parts(layout.kinds)
    row, poses = layout.row[part], layout.part_poses.take(part * layout.samples + sample[case]).seen_from(frames[case])
    corners, radii = stack.corners.take(row, axis=1), stack.radius[row]
    if layout.stretch is not None:
        by = layout.stretch[layout.owner[part], sample[case]]
        corners, radii = stretched(corners, by), radii * by.real
    return Blockers(case, poses.place(corners), radii)


def covers_near(
    layout: Layout, frame: Pose, half: float, target: Points, skip: Collection[int], within: float
) -> Covers:
    """Give the pieces of a layout of one sample that come `within` a distance of a line from one edge to its target."""
    between = shapely.MultiPoint(to_xy([-half, half, *target[:, 0]])).convex_hull
    covers: list[tuple[shapely.Geometry, float]] = []
    for i, (outline, pose) in enumerate(zip(layout.outlines, layout.poses.seen_from(frame.array), strict=True)):
        radius = 0.0 if outline.ring else outline.radius
        shape = shapely.Point(to_xy(pose.at)) if radius else shapely.Polygon(to_xy(pose.place(outline.corners)))
        if i not in skip and shapely.distance(shape, between) < radius + within:
            covers.append((shape, radius))
    return covers


class Sight:
    """N targets, each with some part in its field's arc. Each answer is worked out when it is first asked for."""

    def __init__(self, fields: Fields, targets: Points, blockers: Blockers, widened: float = -TOUCH) -> None:
        self.fields, self.targets, self.blockers = fields, targets, blockers
        self._widened = widened
        self._has_blockers = np.bincount(blockers.case, minlength=targets.shape[1]) > 0
        self._has_beams = False

    @cached_property
    def blocked(self) -> Flags:
        """Say whether every line inside the arc, from the edge to the target, crosses a blocker."""
        blocked = self._has_blockers.copy()
        if len(self.blockers.case) > _MANY_BLOCKERS and not self._has_beams:
            blocked &= ~self._plainly_clear()
            # Beams are slow, so they are found only for the cases that are left.
            (left,) = blocked.nonzero()
            blockers = Blockers._make(values.compress(blocked[self.blockers.case], -1) for values in self.blockers)
            blockers = blockers._replace(case=left.searchsorted(blockers.case))
            rest = Sight(self.fields.only(left), self.targets.take(left, axis=1), blockers, self._widened)
            blocked[left[rest._lit_cases]] = False
        else:
            blocked[self._lit_cases] = False
        return blocked

    @property
    def _lit_cases(self) -> Indices:
        return self._beams.case[self._lighting] if len(self.blockers.case) else self.blockers.case

    def _plainly_clear(self) -> Flags:
        """Find cases in which one of a few lines, to just inside the target's part in the arc, misses every blocker."""
        case, rings, radii = self.blockers
        seen, middle = self._in_arc, centroids(self._in_arc)
        # Each end of the edge looks at the corner furthest to its own side, and then at the middle.
        sides = np.take_along_axis(seen, np.array([seen.real.argmin(axis=0), seen.real.argmax(axis=0)]), 0)
        ends = np.array([*(0.98 * sides + 0.02 * middle), middle, middle])
        starts = self.fields.half * np.array([[-0.99], [0.99], [-0.99], [0.99]])
        along, lengths = unit_vectors(ends - starts)
        local = (rings[:, None] - starts[:, case]) * along[:, case].conj()
        aside = np.maximum(local.imag.min(axis=0), -local.imag.max(axis=0))
        beyond = np.maximum(local.real.min(axis=0) - lengths[:, case], -local.real.max(axis=0))
        line, blocker = (np.maximum(aside, beyond) < radii + _PLAIN).nonzero()
        clear = np.ones(ends.shape, bool)
        clear[line, case[blocker]] = False
        return np.asarray(clear.any(axis=0) & (areas(seen) > _PLAIN))

    @cached_property
    def share_in_arc(self) -> Floats:
        """Give the share of each target's area that is in the arc."""
        return areas(self._in_arc) / areas(self.targets)

    @cached_property
    def share_seen(self) -> Floats:
        """Give the share of each target's area that clear lines from the edge reach, in the arc or out of it."""
        ahead = clip_rings(self.targets, 1, 0)
        seen, (case,) = areas(ahead), self._has_blockers.nonzero()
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
    def clear_margin(self) -> Floats:
        """Give a distance that any one piece can shift without blocking the view; infinite where nothing is near.

        It is the room about the best of a few clear lines, so it may fall short. It counts only the blockers given.
        """
        clear_margin = np.where(self._has_blockers, 0.0, np.inf)
        if self._has_blockers.any():
            case, (factor, offset) = self._beams
            # The line to the middle of what a beam lights, through the crossing of its two sides, is one of its own.
            ends = centroids(self._lit)
            weights = ((ends * factor).imag + offset)[::-1] * [[1], [-1]]
            lit = self._lighting
            case, ends = case[lit], ends[lit]
            starts = -(weights * offset).sum(axis=0)[lit] / (weights * factor.imag).sum(axis=0)[lit]
            # That crossing may be a corner of a blocker, so lines from either side of it are tried too.
            half, aside = self.fields.half[case], np.abs((offset / factor.imag)[0, lit] + starts) / 4
            shifted: Floats = starts + aside * [[0], [-1], [1]]
            starts = shifted.clip(-half, half).ravel()
            case, ends = np.concatenate([case] * 3), np.concatenate([ends] * 3)
            room = self.fields.only(case).sides().insides(ends[None])[:, 0].min(axis=0)
            line, blocker = (case[:, None] == self.blockers.case).nonzero()
            gaps = (
                gaps_to_rings(starts[line] + 0j, ends[line], self.blockers.rings.take(blocker, axis=1))
                - self.blockers.radii[blocker]
            )
            np.minimum.at(room, line, gaps)
            np.maximum.at(clear_margin, case, np.minimum(room, np.where(ends.imag > 0, ends.imag, 0)))
        return clear_margin

    def seen(self, case: int) -> shapely.Geometry:
        """Give, for drawing, the part of one target that can be seen inside the arc."""
        rings = self._lit[:, self._beams.case == case] if self._has_blockers[case] else self._in_arc[:, [case]]
        return shapely.union_all(shapely.convex_hull(shapely.multipoints(to_xy(rings[:, areas(rings) > _SPECK].T))))

    @cached_property
    def _in_arc(self) -> Points:
        return self.fields.part_in_arc(self.targets, self._widened)

    @cached_property
    def _beams(self) -> Beams:
        (cases,) = self._has_blockers.nonzero()
        blockers = self.blockers._replace(case=cases.searchsorted(self.blockers.case))
        found = beams(self.fields.half[cases], self.targets.take(cases, axis=1), blockers)
        self._has_beams = True
        return found._replace(case=cases[found.case])

    @cached_property
    def _lit(self) -> Points:
        case, (factor, offset) = self._beams
        return clip_rings(clip_rings(self._in_arc.take(case, axis=1), factor[0], offset[0]), factor[1], offset[1])

    @cached_property
    def _lighting(self) -> Flags:
        """Find which beams reach any of their target inside the arc."""
        return areas(self._lit) > _SPECK


def blocked_margin(field: Fields, target: Points, covers: Covers) -> float:
    """Give a distance that any one piece can shift and leave one blocked view blocked. It may fall short."""
    # A part of the target that is behind the edge's line could come round its end, so the shift stops short of that.
    sine, end = float(field.flare[0].imag), field.half.astype(complex)
    most = float(gaps_to_rings(-end, end, target)[0]) * sine / (1 + sine)
    return _longest_shift(lambda shift: Sight(field, target, _shrink_covers(covers, shift), shift).blocked[0], most)


def share_margin(field: Fields, target: Points, covers: Covers, share: float, most: float) -> float:
    """Give a distance that any one piece can shift, up to `most`, and leave `share_seen` on the
    same side of `share`.
    """

    def over(wear: float) -> bool:
        return bool(Sight(field, target, _shrink_covers(covers, wear)).share_seen[0] > share)

    most = min(most, max(float(target.imag.min()), 0))
    if not over(0):
        return _longest_shift(lambda shift: not over(shift), most)
    base = shapely.Polygon(to_xy(target[:, 0]))
    return _longest_shift(lambda shift: over(-shift), min([most, *((base.distance(s) - r) / 2 for s, r in covers)]))


def _shrink_covers(covers: Covers, wear: float) -> Blockers:
    """Pare `wear` off every cover. That allows for any shift so long, which moves no line further."""
    pieces: list[tuple[Ring, float]] = []
    for shape, radius in covers:
        if radius:
            if radius > wear:
                pieces.append((tuple(from_xy(shapely.get_coordinates(shape)).tolist()), radius - wear))
            continue
        for core in shapely.get_parts(shapely.buffer(shape, -wear, join_style="mitre", mitre_limit=1e6)):
            if not core.is_empty:
                ring = anticlockwise(tuple(from_xy(core.exterior.coords[:-1]).tolist()))
                pieces += [(part, 0.0) for part in convex_parts(ring)]
    rings, radii = pad_rings([ring for ring, _ in pieces]), np.array([radius for _, radius in pieces])
    return Blockers(np.zeros(len(pieces), np.intp), rings, radii)


def _longest_shift(holds: Callable[[float], bool], most: float) -> float:
    """Give a shift that holds, near the longest that does."""
    if most <= 0 or holds(most):
        return max(most, 0)
    low, high = 0.0, most
    for _ in range(7):
        middle = (low + high) / 2 if low else high / 4
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
