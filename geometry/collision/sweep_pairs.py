"""The broad phase of a sweep: which corners may come near which edges, on which legs."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout, largest_factor
from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.outline import Outline
from searoom.geometry.part_stack import PartStack, stack_outline, stack_parts
from searoom.geometry.plane import Floats, Indices, Points, read_only, stretched
from searoom.geometry.pose import Poses

#: Millimetres added to every bound, so that rounding never drops a pair.
SLACK = 0.01
#: The most numbers in one array of the broad phase, and the most pairs in one batch of the narrow one.
CELLS, BATCH = 200_000, 512


class NearPairs(NamedTuple):
    """Parts of the layout, each near one leg of one case, in the mover's frame at the start of that leg."""

    piece: Indices
    leg: Indices
    case: Indices
    drift: Points
    curl: Floats
    #: The mover's own convex part, as one column unless its size varies, and the other parts.
    ours: PartStack
    theirs: PartStack


class Corners(NamedTuple):
    """Corners of either shape, each in the frame of an edge of the other, which lies from -`half` to `half`."""

    pair: Indices
    at: Points
    #: It moves to at + velocity u / (1 - i curl u).
    velocity: Points
    curl: Floats
    half: Floats
    #: Of the disc, if either shape is one. With a `half` of zero, the edge is the disc's centre.
    radius: Floats

    def only(self, kept: Any) -> Corners:
        return Corners(*(field[kept] for field in self))

    def after(self, u: Floats) -> Points:
        at: Points = self.at + self.velocity * u / (1 - 1j * self.curl * u)
        return at


@lru_cache(maxsize=64)
def parts_of(outlines: tuple[Outline, ...]) -> PartStack:
    """Stack the outlines' parts, with each disc as a part of its own."""
    pieces = [(owner, piece) for owner, outline in enumerate(outlines) for piece in _polygon_and_discs(outline)]
    stack = stack_parts(tuple(piece for _, piece in pieces))
    return stack._replace(owner=read_only(np.array([owner for owner, _ in pieces])[stack.owner]))


@lru_cache(maxsize=4096)
def _polygon_and_discs(outline: Outline) -> tuple[Outline, ...]:
    discs = tuple(Outline((), (disc,)) for disc in outline.discs)
    if not outline.ring:
        return discs
    return (Outline(outline.ring), *discs) if discs else (outline,)


@lru_cache(maxsize=256)
def _own_parts(outline: Outline) -> list[tuple[PartStack, complex, complex]]:
    """Give each part of the mover, with the middle and the half size of the box around it."""
    assert outline.ring and not outline.discs, "only polygons move"
    found = []
    for part in outline.parts:
        x, y = np.real(part.ring), np.imag(part.ring)
        low, high = complex(x.min(), y.min()), complex(x.max(), y.max())
        found.append((stack_outline(Outline(part.ring), len(part.ring)), (low + high) / 2, (high - low) / 2))
    return found


def near_pairs(
    outline: Outline, paths: Paths, layout: Layout, skip: Collection[int], within: float
) -> Iterator[NearPairs]:
    """Give batches that hold every part which comes `within` a distance.

    With W samples, case n is in sample n mod W.
    """
    if not len(layout):
        return
    parts, legs, nodes = parts_of(layout.outlines), paths.legs, paths.nodes
    samples, count, radius = layout.samples, len(paths), outline.radius
    if (own_stretch := layout.stretches.get(outline)) is not None:
        radius *= float(largest_factor(own_stretch))
        own_stretch = own_stretch[np.arange(count) % samples]
    spare = np.full(len(layout), within + SLACK)
    spare[list(skip)] = -np.inf
    drift, curl = paths.twist
    # No path strays from the lines between its nodes by more than half of its drift times its curl.
    aside = np.abs(drift * curl).max(axis=0) / 2 + radius
    if samples > 1:
        (in_reach,) = layout.in_reach(nodes.at, spare + aside.max())[parts.owner].nonzero()
        if not len(in_reach):
            return
        parts = parts.only(in_reach)
    poses, middles, reach, disc_reach = layout.poses[parts.owner], parts.centre[:, None], parts.reach, parts.radius
    if (stretch := layout.stretch) is not None:
        stretch, largest = stretch[parts.owner], layout.largest_factors[parts.owner]
        middles, reach, disc_reach = stretched(middles, stretch), reach * largest, disc_reach * largest
    centres, reach = poses.place(middles), reach + spare[parts.owner]
    middle = (nodes.at[0] + nodes.at[-1]) / 2
    spread = np.abs(nodes.at - middle).max(axis=0) + aside
    step = max(1, CELLS // (len(reach) * max(1, len(curl) // 4)))
    for ours, box_middle, box in _own_parts(outline):
        own_box = np.array([[box_middle], [box]])
        aim, half_x, half_y = _swept_boxes(legs, *(own_box if own_stretch is None else stretched(own_box, own_stretch)))
        boxes = Poses(nodes.at[:-1] + nodes.turn[:-1] * aim, nodes.turn[:-1])
        for first in range(0, count, step):
            cases = slice(first, min(first + step, count))
            there = centres if samples == 1 else centres.take(np.arange(first, cases.stop) % samples, axis=1)
            part, case = (np.abs(there - middle[cases]) <= reach[:, None] + spread[cases]).nonzero()
            case += first
            stands = part if samples == 1 else part * samples + case % samples
            seen = (centres.take(stands) - boxes.at.take(case, axis=1)) * boxes.turn.take(case, axis=1).conj()
            past_x, past_y = (
                np.abs(seen.real) - half_x.take(case, axis=1),
                np.abs(seen.imag) - half_y.take(case, axis=1),
            )
            leg, near = (np.maximum(past_x, past_y) <= reach[part]).nonzero()
            part, case = part[near], case[near]
            moment = leg * count + case
            placed = poses.take(stands[near]).seen_from(nodes.take(moment))
            corners = parts.corners.take(part, axis=1)
            corners = placed.place(corners if stretch is None else stretched(corners, stretch.take(stands[near])))
            # Seen as floats, each row runs x, y, x, y: so both axes are done at once.
            off = (corners - aim.take(moment)).view(np.float64)
            past = np.maximum(off.min(axis=0), -off.max(axis=0))
            apart = np.maximum(past[::2] - half_x.take(moment), past[1::2] - half_y.take(moment))
            (kept,) = (apart <= disc_reach[part] + (within + SLACK)).nonzero()
            for start in range(0, len(kept), BATCH):
                i = kept[start : start + BATCH]
                p, when, pose = part[i], moment[i], placed[i]
                rows = slice(max(parts.corner_counts[p].tolist()))  # the rest are padding
                theirs = parts._replace(
                    corners=parts.corners[rows].take(p, axis=1),
                    radius=parts.radius[p],
                    middles=parts.middles[rows].take(p, axis=1),
                    half_lengths=parts.half_lengths[rows].take(p, axis=1),
                    factors=parts.factors[rows].take(p, axis=1),
                )
                if stretch is not None:
                    theirs = theirs.stretched(stretch[p, case[i] % samples])
                theirs = theirs._replace(
                    corners=corners[rows].take(i, axis=1),
                    middles=pose.place(theirs.middles),
                    factors=theirs.factors * pose.turn.conj(),
                )
                mover = ours if own_stretch is None else ours.stretched(own_stretch[case[i]])
                yield NearPairs(parts.owner[p], leg[i], case[i], drift.take(when), curl.take(when), mover, theirs)


def _swept_boxes(legs: Legs, middle: Points, half: Points) -> tuple[Points, Floats, Floats]:
    """Give a box around all that a box covers on each leg, in the leg's own frame: a middle, a
    half width and a half length.
    """
    bend, arm, midway = np.abs(np.radians(legs.angle)), middle - legs.pivot, legs.run / 2
    arm_x, arm_y, bow = np.abs(arm.real) + half.real, np.abs(arm.imag) + half.imag, bend / 2
    half_x = half.real + np.abs(midway.real) + bend * (arm_y + bow * arm_x)
    half_y = half.imag + np.abs(midway.imag) + bend * (arm_x + bow * arm_y)
    # One leg that does nothing stands for a move that stays.
    half_x[1:][(midway[1:] == 0) & (bend[1:] == 0)] = -np.inf
    return middle + midway, half_x, half_y


def near_corners(pairs: NearPairs, within: Floats | float) -> Corners:
    """Give the corners that may come `within` a distance of an edge. To the mover, the other part moves in reverse."""
    found = []
    radius = pairs.theirs.radius
    spare, sag = radius + (within + SLACK), np.abs(pairs.curl)
    for moving, still, drift, curl in (
        (pairs.ours, pairs.theirs, pairs.drift, pairs.curl),
        (pairs.theirs, pairs.ours, -pairs.drift, -pairs.curl),
    ):
        spin = 2j * curl
        velocity = drift + spin * moving.corners
        at = (moving.corners[:, None] - still.middles) * still.factors
        # Half of the chord of each corner's path, which strays from it by less than that times the sag.
        half_chord: Points = velocity / (2 - spin)
        along: Points = half_chord[:, None] * still.factors
        # Seen as floats, each row runs x, y, x, y: so both axes are done at once.
        apart: Floats = np.abs((at + along).view(np.float64)) - np.abs(along.view(np.float64))
        apart = np.maximum(apart[..., ::2] - still.half_lengths, apart[..., 1::2])
        stray: Floats = np.abs(half_chord) * sag + spare
        (near,) = (apart <= stray[:, None]).ravel().nonzero()
        corner, edge, pair = np.unravel_index(near, at.shape)
        of_edge = edge if still.factors.shape[1] == 1 else edge * len(curl) + pair
        turned = velocity[corner, pair] * still.factors.take(of_edge)
        found.append((pair, at.take(near), turned, curl[pair], still.half_lengths.take(of_edge), radius[pair]))
    return Corners(*map(np.concatenate, zip(*found, strict=True)))
