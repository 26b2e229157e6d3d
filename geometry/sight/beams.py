"""Every straight line from an edge to a convex target that crosses no blocker, as a few beams.

The edge lies on the real axis, as in `fields`. The lines that enter by one side of the target, and pass each blocker
on the same hand, form one beam. Inside the target, a beam lights exactly the wedge between its two lines that lean
furthest left and right, and each of those touches one thing on either hand.
A door is one side of the target that faces the edge, together with the part of the edge that can see it.
"""

from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, unit_vectors
from searoom.geometry.segments import following
from searoom.geometry.sight.arcs import Arc
from searoom.geometry.sight.clipping import clip_rings

#: Blockers count as this much wider, so that no line slips between two that touch.
_SEAM = TOUCH / 4
#: The edge is set back by this much, so that a target lying against it is still in front of it.
_SETBACK = 3 * TOUCH
#: Turns a lean to the left and a lean to the right into runs along the real axis.
_OUTWARD = np.array([[-1.0], [1.0]])
#: The hand that each corner of a door is on.
_DOOR_HANDS = np.array([[1.0], [-1], [1], [-1]])


class Blockers(NamedTuple):
    """K convex things that may be in the way, in the order of their cases. A disc is one point and a radius."""

    case: Indices
    #: Shape (P, K), with P at least 4, in the frame of the case's edge.
    rings: Points
    radii: Floats


class Beams(NamedTuple):
    """Wedges of clear lines from an edge to a target, in the order of their cases."""

    case: Indices
    #: The left and the right side of each wedge.
    wedges: Arc


class _Bundle(NamedTuple):
    """Beams that have blockers still to pass."""

    #: Which side of which target each enters by.
    door: Indices
    #: Shape (n, B): what it has passed so far, and on which hand: 1 for left, -1 for right.
    points: Points
    radii: Floats
    hands: Floats
    #: Shape (2, B): the most that it can lean to the left and to the right, as run over rise, and a point on each line.
    leans: Floats
    anchors: Points

    def only(self, kept: Flags) -> _Bundle:
        return _Bundle._make(values.compress(kept, axis=-1) for values in self)


def ranks_in_groups(groups: Indices) -> Indices:
    """Give, for sorted group numbers, the place of each within its group."""
    return np.arange(len(groups)) - groups.searchsorted(groups)


def beams(half: Floats, targets: Points, blockers: Blockers) -> Beams:
    """Give the beams from each edge, which runs from -half to half, to its target."""
    case, corners, fronts = _doors(half - TOUCH, targets + 1j * _SETBACK)
    door, points, radii = _in_the_way(case, corners, fronts, blockers)
    waiting, first = np.bincount(door, minlength=len(case)), door.searchsorted(np.arange(len(case)))
    spans = corners[2:] - corners[1::-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        leans = spans.real / np.abs(spans.imag) * _OUTWARD
        hands = _DOOR_HANDS.repeat(len(case), axis=1)
        bundle = _Bundle(np.arange(len(case)), corners, np.zeros(corners.shape), hands, leans, corners[1::-1])
        done = []
        for passed in range(waiting.max(initial=0) + 1):
            through = waiting[bundle.door] == passed
            done.append((bundle.door[through], bundle.leans.compress(through, 1), bundle.anchors.compress(through, 1)))
            if through.all():
                break
            bundle = bundle.only(~through)
            blocker = first[bundle.door] + passed
            bundle = _split(bundle, points.take(blocker, 1), radii.take(blocker, 1), fronts)
    door, leans, anchors = (np.concatenate(values, axis=-1) for values in zip(*done, strict=True))
    order = door.argsort(kind="stable")
    factor = np.exp(1j * np.arctan(leans.take(order, 1) * _OUTWARD)) * (-1j * _OUTWARD)
    return Beams(case[door[order]], Arc(factor, -((anchors.take(order, 1) - 1j * _SETBACK) * factor).imag))


def _doors(half: Floats, targets: Points) -> tuple[Indices, Points, Arc]:
    """Give each side of a target that faces its edge: the case, four corners, and the half plane in front of the side.

    The corners are the left and right ends of the edge, then of the side, each cut to what the other can see.
    """
    ends = following(targets)
    along, lengths = unit_vectors(ends - targets)
    factor = -along.conj()
    offset = -(targets * factor).imag
    facing = (half * np.abs(factor.imag) + offset > 0) & (np.maximum(targets.imag, ends.imag) > 0) & (lengths > 0)
    case, side = facing.T.nonzero()
    factor, offset, half = factor[side, case], offset[side, case], half[case]
    corners = np.array([-half, half, targets[side, case], ends[side, case]])
    inside = np.concatenate((corners[:2].real * factor.imag + offset, corners[2:].imag))
    other = np.array([1, 0, 3, 2])
    behind = np.minimum(inside, 0)
    corners += (corners[other] - corners) * (behind / np.where(inside < 0, inside - inside[other], 1))
    return case, corners, Arc(factor[None], offset[None])


def _in_the_way(case: Indices, corners: Points, fronts: Arc, blockers: Blockers) -> tuple[Indices, Points, Floats]:
    """Find, for each door, the blockers that may cross it, cut to what lies between the edge's line and the side's."""
    first = blockers.case.searchsorted(case)
    door = np.arange(len(case)).repeat(blockers.case.searchsorted(case, "right") - first)
    blocker = first[door] + ranks_in_groups(door)
    starts = corners.take((0, 1, 3, 2), 0)
    walls = unit_vectors(following(starts) - starts)[0].conj()
    walls[0], walls[2] = 1, fronts.factor[0]
    rings, radii = blockers.rings.take(blocker, 1) + 1j * _SETBACK, blockers.radii[blocker]
    inside = Arc(walls.take(door, 1), -(starts * walls).imag.take(door, 1)).insides(rings)
    (near,) = (inside.max(axis=1).min(axis=0) > -radii).nonzero()
    door, rings, radii = door[near], rings.take(near, 1), radii[near]
    factor, offset = fronts.factor.take(door), fronts.offset.take(door)
    points = rings
    if (inside[::2].take(near, 2) < radii).any():
        points = np.array(clip_rings(clip_rings(rings, 1, 0), factor, offset))
        if (discs := radii > 0).any():
            points = np.concatenate((points, points[:1]))
            points[:, discs] = np.nan
            points[:4, discs] = _chord_ends(rings[0, discs], radii[discs], factor[discs], offset[discs])
        points[~_between(points, factor, offset)] = np.nan
        points[-1, discs] = rings[0, discs]
    sizes = np.zeros(points.shape)
    sizes[-1] = radii
    return door, points, sizes


def _between(points: Points, factor: Points, offset: Floats) -> Flags:
    return np.minimum(points.imag, (points * factor).imag + offset) > -_SEAM


def _chord_ends(centres: Points, radii: Floats, factor: Points, offset: Floats) -> Points:
    """Find where circles cross the real axis and another line; not a number where they do not."""
    factors = np.array([np.ones_like(factor), factor])
    inside = (centres * factors).imag + offset * [[0], [1]]
    with np.errstate(invalid="ignore"):
        along = np.sqrt(radii**2 - inside**2)
    return np.concatenate([centres + (way * along - 1j * inside) * factors.conj() for way in (1, -1)])


def _split(bundle: _Bundle, points: Points, radii: Floats, fronts: Arc) -> _Bundle:
    """Find what is left of each beam to either side of one more blocker, whose points have shape (P, B)."""
    hands, count = bundle.hands, len(bundle.door)
    # Each span runs from something on the left hand to something on the right, and every line must cross it.
    spans = (points[:, None] - bundle.points) * hands
    if radii.any() or bundle.radii.any():
        spans = _tangent_spans(bundle, points[:, None], radii[:, None], spans, fronts)
    rising = spans.imag >= 0
    leans = (spans.real - _SEAM) / np.abs(spans.imag)
    limits = np.fmin.reduce(np.where([~rising, rising], leans, np.inf), axis=1, initial=np.inf)
    # The first half keep the blocker on their right, so that only what is on their left limits them; the rest mirror.
    limits = np.concatenate((np.where(hands > 0, limits, np.inf), np.where(hands < 0, limits, np.inf)), axis=-1)
    tightest = limits.min(axis=1)
    leans = np.minimum(tightest, np.concatenate((bundle.leans, bundle.leans), axis=1))
    (kept,) = (leans[0] + leans[1] > 0).nonzero()
    parent, leans = kept % count, leans.take(kept, 1)
    by = limits.take(kept, 2).argmin(axis=1) * count + parent
    to_the_right = np.exp(-1j * np.arctan(leans * _OUTWARD))
    touched = bundle.points.take(by) + (hands * bundle.radii).take(by) * to_the_right
    return _Bundle(
        bundle.door[parent],
        np.concatenate((bundle.points, points)).take(parent, 1),
        np.concatenate((bundle.radii, radii)).take(parent, 1),
        np.concatenate((hands.take(parent, 1), np.where(kept < count, -1.0, 1.0)[None].repeat(len(points), 0))),
        leans,
        np.where(tightest.take(kept, 1) == leans, touched, bundle.anchors.take(parent, 1)),
    )


def _tangent_spans(bundle: _Bundle, points: Points, radii: Floats, spans: Points, fronts: Arc) -> Points:
    """Give spans between the points at which the two crossing tangents touch, where those are in the way."""
    along, lengths = unit_vectors(spans)
    both = radii + bundle.radii
    sine = np.minimum(both, lengths) / np.maximum(np.maximum(both, lengths), TOUCH)
    turn = sine + 1j * np.sqrt(1 - sine * sine) * (both < lengths)
    normals = np.array([turn, turn.conj()]) * along * bundle.hands
    old, new = bundle.points + bundle.radii * normals, points - radii * normals
    front = fronts.factor[0, bundle.door], fronts.offset[0, bundle.door]
    real = _between(old, *front) & _between(new, *front)
    return np.where(real, (new - old) * bundle.hands, np.nan).reshape(-1, *bundle.points.shape)
