"""Signed clearance: the gap between two outlines, negative where they overlap.

A positive clearance is the exact distance. A negative one is the depth of the deepest pair of convex parts,
so it has the right sign but may understate how far the outlines must move to part; `separation` gives that.

Circles and then boxes rule out the pairs that are plainly apart, and `part_gaps` measures the rest. A sample is one
possible state of a table that is not known exactly.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.boxes import Resizing, boxes_meet, centred_parts
from searoom.geometry.collision.part_gaps import pack_parts, part_gaps
from searoom.geometry.outline import Outline, rectangle
from searoom.geometry.part_stack import stack_parts
from searoom.geometry.plane import TOUCH, Bounds, Flags, Floats, Indices, Points, read_only, stretched
from searoom.geometry.pose import Pose, Poses

#: Pairs measured at once: enough to hide NumPy's overhead, few enough to stay in the cache.
BATCH = 256
#: With more near pairs than this among samples, it pays to drop those whose boxes are apart before measuring.
MANY_PAIRS = 48


class Layout:
    """M outlines standing on the table, in each of W samples.

    `poses` has shape (M,) for a table known exactly, or (M, W) for W samples of one. `disc_growth`, with shape (W,),
    is added in each sample to the radius of every disc that is joined to a polygon. `stretches` gives, for an outline
    whose size varies, a factor for `stretched` in each sample, equal both ways for a lone disc.
    It also holds for an outline that is moved among these.
    """

    def __init__(
        self,
        outlines: Sequence[Outline],
        poses: Poses,
        disc_growth: Floats | None = None,
        stretches: Mapping[Outline, Points] = frozendict(),
    ) -> None:
        self.outlines = tuple(outlines)
        self.poses = poses if poses.at.ndim == 2 else poses[:, None]
        self.samples, self.disc_growth = self.poses.at.shape[1], disc_growth
        #: The distinct outlines; and for each convex part on the table, its outline's index and its row among theirs.
        self.kinds, self.owner, self.row, self._middles, radii = _index_parts(self.outlines)
        self.radii = radii if disc_growth is None else radii + 2 * np.abs(disc_growth).max()
        self.stretches = stretches
        #: With shape (M, W), or None if no outline here varies.
        self.stretch: Points | None = None
        #: For each piece, the most by which any of its lengths is multiplied.
        self.largest_factors = np.ones(len(self.outlines))
        if stretches and any(kind in stretches for kind in self.kinds):
            unchanged = np.full(self.samples, 1 + 1j)
            self.stretch = np.array([stretches.get(outline, unchanged) for outline in self.outlines])
            self.largest_factors = largest_factor(self.stretch)
            self.radii = self.radii * self.largest_factors[self.owner, None, None]

    @cached_property
    def part_poses(self) -> Poses:
        return self.poses[self.owner]

    @cached_property
    def centres(self) -> Points:
        """With `radii`, these give a circle around each part. The shape is (parts, 1, W)."""
        middles = self._middles if self.stretch is None else stretched(self._middles, self.stretch[self.owner])
        return self.part_poses.place(middles)[:, None]

    @cached_property
    def largest_radii(self) -> Floats:
        """How far each piece reaches from its origin, on the sample where that is furthest."""
        growth = 0 if self.disc_growth is None else np.abs(self.disc_growth).max()
        radii = np.array([outline.radius + growth for outline in self.outlines])
        return np.asarray(radii * np.maximum(self.largest_factors, 1))

    @cached_property
    def _extents(self) -> Floats:
        """How far any point of each piece is, on any sample, from where the piece stands on the first."""
        shifts: Floats = np.abs(self.poses.at - self.poses.at[:, :1]).max(axis=1)
        return shifts + self.largest_radii

    @cached_property
    def corner_shifts(self) -> Floats:
        """With shape (M, W): the most by which its stretch moves any corner of each piece."""
        shifts: dict[Outline, Floats] = dict.fromkeys(self.kinds, np.zeros(self.samples))
        for kind in self.kinds:
            if kind.ring and kind in self.stretches:
                widest: Points = np.array([np.abs(kind.corners.real).max() + 1j * np.abs(kind.corners.imag).max()])
                shifts[kind] = np.abs(stretched(widest, self.stretches[kind] - (1 + 1j)))
        return np.array([shifts[outline] for outline in self.outlines])

    def in_reach(self, points: Points, reach: Floats | float) -> Flags:
        """Say which pieces may, on some sample, come within `reach` of the box around some points.

        The rest need not be tried on any sample. `reach` is one distance, or one for each piece.
        """
        x, y, at = points.real, points.imag, self.poses.at[:, 0]
        nearest = np.minimum(np.maximum(at.real, x.min()), x.max()) + 1j * np.minimum(
            np.maximum(at.imag, y.min()), y.max()
        )
        near: Flags = np.abs(at - nearest) <= self._extents + (reach + 2 * TOUCH)
        return near

    def only(self, kept: Indices) -> Layout:
        """Pick some of the samples."""
        growth = None if self.disc_growth is None else self.disc_growth[kept]
        return Layout(self.outlines, self.poses[:, kept], growth, {o: by[kept] for o, by in self.stretches.items()})

    def __len__(self) -> int:
        return len(self.outlines)

    def parts_of(self, piece: int) -> int | Flags:
        """Give an index for the convex parts of one piece."""
        return piece if len(self.owner) == len(self.outlines) else self.owner == piece


def largest_factor(stretch: Points) -> Floats:
    """Give the most by which any length is multiplied, over the samples on the last axis."""
    return np.asarray(np.maximum(stretch.real, stretch.imag).max(axis=-1))


class Gaps(NamedTuple):
    """Clearances of near pairs. `pose` indexes the flattened poses; a concave pair may appear more than once."""

    piece: Indices
    pose: Indices
    gap: Floats


class Overlaps(NamedTuple):
    """The pairs that overlap, indexed as in `Gaps`."""

    piece: Indices
    pose: Indices


def near_gaps(outline: Outline, poses: Poses, layout: Layout, within: float = 0, skip: int | None = None) -> Gaps:
    """Give the clearance from `outline` at each pose to each piece of `layout` that may be `within` that distance.

    With W samples, the last axis of `poses` is the sample. `skip` is a piece to leave out: usually the mover.
    """
    part, pose = _near_parts(outline, poses, layout, within, skip)
    if len(part) > MANY_PAIRS and layout.samples > 1 and within < np.inf:
        may, _ = _boxes_meet(outline, layout, part, pose, _relative_poses(poses, layout, part, pose), within)
        part, pose = part[may], pose[may]
    if not len(part):
        return Gaps(part, pose, np.empty(0))
    return Gaps(
        layout.owner[part], pose, _gaps(outline, layout, part, pose, _relative_poses(poses, layout, part, pose))
    )


def overlaps(outline: Outline, poses: Poses, layout: Layout, skip: int | None = None) -> Overlaps:
    """Find the pairs that `near_gaps` would give a gap under -TOUCH, measuring only those that boxes do not settle."""
    part, pose = _near_parts(outline, poses, layout, 0, skip)
    if not len(part):
        return Overlaps(part, pose)
    seen, piece = _relative_poses(poses, layout, part, pose), layout.owner[part]
    may, does = _boxes_meet(outline, layout, part, pose, seen)
    (unsure,) = (may ^ does).nonzero()
    if len(unsure) > BATCH and layout.samples > 1:
        gap, error = _gaps_on_first_sample(outline, poses, layout, part[unsure], pose[unsure], seen[unsure])
        does[unsure] = gap < 0
        unsure = unsure[np.abs(gap) <= error + 2 * TOUCH]
    if len(unsure):
        does[unsure] = _gaps(outline, layout, part[unsure], pose[unsure], seen[unsure]) < -TOUCH
    return Overlaps(piece[does], pose[does])


def _near_parts(
    outline: Outline, poses: Poses, layout: Layout, within: float, skip: int | None
) -> tuple[Indices, Indices]:
    """Pair the layout's convex parts with the poses at which circles say that `outline` may be near them."""
    samples, own_stretch = layout.samples, layout.stretches.get(outline)
    radius = outline.radius if own_stretch is None else outline.radius * largest_factor(own_stretch)
    near = np.abs(layout.centres - poses.at.reshape(-1, samples)) <= layout.radii + (radius + within + TOUCH)
    if skip is not None:
        near[layout.parts_of(skip)] = False
    found = near.ravel().nonzero()[0]
    return np.divmod(found, poses.at.size) if len(found) else (found, found)


def _relative_poses(poses: Poses, layout: Layout, part: Indices, pose: Indices) -> Poses:
    """Give each part's pose in the frame of the pose that it is paired with."""
    samples = layout.samples
    return layout.part_poses.take(part * samples + pose % samples if samples > 1 else part).seen_from(poses.take(pose))


def _boxes_meet(
    outline: Outline, layout: Layout, part: Indices, pose: Indices, seen: Poses, within: float = 0
) -> Flags:
    """Do as `boxes_meet` does, at each sample's sizes, and let outer boxes meet from `within` a distance."""
    if layout.samples == 1 and not (within or layout.stretches) and layout.disc_growth is None:
        return boxes_meet(outline, _part_owners(layout.kinds), layout.row[part], seen)
    stretch, room = _stretches(outline, layout, part, pose), np.full(len(part), within, float)
    if stretch is None:
        stretch = np.full((2, len(part)), 1 + 1j)
    if layout.disc_growth is not None:
        room += 2 * np.maximum(layout.disc_growth[pose % layout.samples], 0)
    # Each near pair comes many times among samples, so a tight box for each convex part repays its cost.
    (parts, middles), rows = centred_parts(layout.kinds), layout.row[part]
    centred = Poses(seen.place(stretched(middles[rows], stretch[0])), seen.turn)
    return boxes_meet(outline, parts, rows, centred, Resizing(stretch, room))


def _gaps_on_first_sample(
    outline: Outline, poses: Poses, layout: Layout, part: Indices, pose: Indices, seen: Poses
) -> tuple[Floats, Floats]:
    """Give each pair's clearance on the first sample, and the most that any point has moved on the pair's own."""
    sample = pose % layout.samples
    keys, which = np.unique(part * poses.at.size + pose - sample, return_inverse=True)
    first_part, first_pose = np.divmod(keys, poses.at.size)
    first = _relative_poses(poses, layout, first_part, first_pose)
    radii = np.array([each.radius for each in layout.outlines])[layout.owner[part]]
    error: Floats = np.abs(seen.at - first.at[which])
    turned = np.abs(seen.turn - first.turn[which]) * radii
    stretch, first_stretch = (_stretches(outline, layout, part, each) for each in (pose, pose - sample))
    if stretch is not None and first_stretch is not None:
        change = np.abs(stretch - first_stretch)
        error += change[0] * radii + change[1] * outline.radius
        turned *= np.maximum(np.abs(stretch[0]), 1)
    if layout.disc_growth is not None:
        error += 2 * np.abs(layout.disc_growth[sample] - layout.disc_growth[0])
    return _gaps(outline, layout, first_part, first_pose, first)[which], error + turned


def _stretches(outline: Outline, layout: Layout, part: Indices, pose: Indices) -> Points | None:
    """Give a row of factors for the parts, and then a row for the outline, unless none of them varies."""
    own_stretch = layout.stretches.get(outline)
    if own_stretch is None and layout.stretch is None:
        return None
    stretch, sample = np.full((2, len(part)), 1 + 1j), pose % layout.samples
    if layout.stretch is not None:
        stretch[0] = layout.stretch[layout.owner[part], sample]
    if own_stretch is not None:
        stretch[1] = own_stretch[sample]
    return stretch


def _gaps(outline: Outline, layout: Layout, part: Indices, pose: Indices, seen: Poses) -> Floats:
    """Measure each pair exactly, in batches."""
    samples, stretch = layout.samples, _stretches(outline, layout, part, pose)
    stack = pack_parts((*layout.kinds, outline))
    rows, disc_growth = layout.row[part], None if layout.disc_growth is None else layout.disc_growth[pose % samples]
    batches = []
    for start in range(0, len(part), BATCH):
        batch = slice(start, start + BATCH)
        growth = None if disc_growth is None else disc_growth[batch]
        given = rows[batch], seen[batch], growth, None if stretch is None else stretch[:, batch]
        batches.append(reduce(np.minimum, [part_gaps(stack, own, *given) for own in range(-len(outline.parts), 0)]))
    return np.concatenate(batches)


def clearances(outline: Outline, poses: Poses, layout: Layout, within: float = 0, skip: int | None = None) -> Floats:
    """Give `near_gaps` as an array of shape (M, *poses). Pairs more than `within` apart may read as infinite."""
    gaps = near_gaps(outline, poses, layout, within, skip)
    table = np.full((len(layout), poses.at.size), np.inf)
    np.minimum.at(table, (gaps.piece, gaps.pose), gaps.gap)
    return table.reshape(len(layout), *poses.at.shape)


def overlapping(outline: Outline, poses: Poses, layout: Layout, skip: int | None = None) -> Flags:
    """Say whether `outline`, at each pose, overlaps any piece. Touching is not overlapping."""
    hit = np.zeros(poses.at.size, bool)
    hit[overlaps(outline, poses, layout, skip).pose] = True
    return hit.reshape(poses.at.shape)


def overlapped(outline: Outline, poses: Poses, layout: Layout) -> Flags:
    """Say whether `outline`, at each of N poses, overlaps each of M pieces, with shape (M, N)."""
    hit = np.zeros((len(layout), poses.at.size), bool)
    hit[overlaps(outline, poses, layout)] = True
    return hit


def clearance(a: Outline, at_a: Pose, b: Outline, at_b: Pose) -> float:
    """Give the clearance of one pair.

    >>> clearance(rectangle(2, 2), Pose(0j), rectangle(2, 2), Pose(2 + 0j))
    0.0
    """
    return float(clearances(a, at_a.array, Layout([b], at_b.array), np.inf)[0, 0])


def edge_clearance(outline: Outline, poses: Poses, bounds: Bounds, stretch: Points | None = None) -> Floats:
    """Find how far inside a table the outline is at each pose. Negative where it sticks out."""
    size = bounds.high - bounds.low
    points, radii = _rim(outline)
    if stretch is not None:
        points = stretched(points, np.broadcast_to(stretch, poses.at.shape).ravel())
    placed = poses.turn.ravel() * points
    placed += poses.at.ravel() - (bounds.low + size / 2)
    # Seen as floats, each row runs x, y, x, y: so both axes are done at once.
    off_centre = np.abs(placed.view(np.float64))
    furthest: Floats = np.maximum.reduce(off_centre + radii if outline.discs else off_centre)
    return np.minimum(size.real / 2 - furthest[::2], size.imag / 2 - furthest[1::2]).reshape(poses.at.shape)


@lru_cache(maxsize=1024)
def _rim(outline: Outline) -> tuple[Points, Floats]:
    points = [*outline.ring, *(d.centre for d in outline.discs)]
    radii = [0.0] * len(outline.ring) + [d.radius for d in outline.discs]
    return np.array(points)[:, None], np.array(radii)[:, None]


@lru_cache(maxsize=256)
def _part_owners(kinds: tuple[Outline, ...]) -> tuple[Outline, ...]:
    """Give the outline that each convex part belongs to. Many tables have the same `kinds`, so this caches well."""
    return tuple(kind for kind in kinds for _ in kind.parts)


@lru_cache(maxsize=256)
def _index_parts(outlines: tuple[Outline, ...]) -> tuple[tuple[Outline, ...], Indices, Indices, Points, Floats]:
    """Work out all of a layout that stays the same as its pieces move."""
    kinds = tuple(sorted(set(outlines), key=hash))
    rows: dict[Outline, range] = {}
    count = 0
    for kind in kinds:
        rows[kind] = range(count, count + len(kind.parts))
        count = rows[kind].stop
    owner = np.array([i for i, o in enumerate(outlines) for _ in o.parts], np.intp)
    row = np.array([row for o in outlines for row in rows[o]], np.intp)
    stack = stack_parts(kinds or (rectangle(1, 1),))  # an empty layout takes no rows from it
    return kinds, read_only(owner), read_only(row), stack.centre[row, None], read_only(stack.reach[row, None, None])
