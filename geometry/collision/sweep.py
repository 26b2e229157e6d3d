"""Swept contact in closed form: where a moving polygon first meets each piece, and how near it passes the rest.

A contact is the moment of touching from which going on would overlap. So a piece may start in contact and slide
or leave, and may pass another flush. Nothing is promised about a pair that starts overlapping.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout, largest_factor
from searoom.geometry.collision.sweep_pairs import SLACK, Corners, NearPairs, near_corners, near_pairs
from searoom.geometry.motion.paths import Paths
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Bounds, Flags, Floats, Indices, Points, stretched, unit_vectors
from searoom.geometry.pose import Pose
from searoom.geometry.segments import following, nearest_on_segments

#: Moments that differ by less than this share of a leg are the same moment.
INSTANT = 1e-8
#: The terms of a quadratic in u, highest power first.
Quadratic = tuple[Floats, Floats, Floats]


class Approaches(NamedTuple):
    """The least gap on each path, and its moment. The gap is infinite where nothing came near enough."""

    gap: Floats
    when: Floats


def first_contacts(
    outline: Outline, paths: Paths, layout: Layout, skip: Collection[int] = (), arriving: bool = True
) -> Floats:
    """Find when each of N paths first meets each of M pieces, as if the rest were not there: (M,
    N), infinite for never.

    `skip` holds pieces to leave out, such as the mover. With `arriving`, a leg that ends just as it comes into
    contact counts; without, only one that would go on to overlap.

    >>> from searoom.geometry.outline import rectangle
    >>> from searoom.geometry.motion.paths import Leg
    >>> box, ahead = rectangle(2, 2), Paths.one(Pose(0j), [Leg(run=8j)])
    >>> [first_contacts(box, ahead, Layout([box], Pose(at).array)).item() for at in (4j, 2 + 4j)]
    [0.25, inf]
    """
    when = np.full((len(layout), len(paths)), np.inf)
    with np.errstate(divide="ignore", invalid="ignore"):
        for pairs in near_pairs(outline, paths, layout, skip, 0):
            pair, share = _meetings(pairs, arriving)
            np.minimum.at(when, (pairs.piece[pair], pairs.case[pair]), pairs.leg[pair] + share)
    return when


def closest_approaches(
    outline: Outline, paths: Paths, layout: Layout, within: float, skip: Collection[int] = ()
) -> Approaches:
    """Find how near each of N paths passes each of M pieces, with shape (M, N).

    Only for pieces that it does not overlap.

    A gap of more than `within` may be too great, or infinite. Of equal gaps, the earliest gives the moment.
    """
    gap, when = np.full((2, len(layout), len(paths)), np.inf)
    found = []
    with np.errstate(divide="ignore", invalid="ignore"):
        for pairs in near_pairs(outline, paths, layout, skip, within):
            cells = pairs.piece * len(paths) + pairs.case
            corners = near_corners(pairs, np.minimum(gap.take(cells), within))
            # A corner is nearest an edge at an end of its leg, at its lowest, or as it goes by the edge's end.
            by_end = _over_point(corners._replace(at=corners.at - corners.half), 0)
            u = np.empty((4, len(corners.at)))
            u[0], u[1] = 0, 1
            terms: Floats = np.array([_over_line(corners, 0), by_end])
            u[2:] = _lowest(terms.swapaxes(0, 1), corners.curl)
            at = corners.after(u)
            past: Floats = np.abs(at.real) - corners.half
            gaps: Floats = np.hypot(np.maximum(past, 0), at.imag) - corners.radius
            cell = cells[corners.pair]
            np.minimum.at(gap.ravel(), cell, gaps.min(axis=0))
            row, i = (gaps <= gap.ravel()[cell] + TOUCH / 10).nonzero()
            found.append((cell[i], gaps[row, i], pairs.leg[corners.pair[i]] + _share(u[row, i], corners.curl[i])))
    for cell, gaps, moments in found:
        np.minimum.at(when.ravel(), cell, np.where(gaps <= gap.ravel()[cell] + TOUCH / 10, moments, np.inf))
    return Approaches(gap, when)


def table_exits(
    outline: Outline, paths: Paths, bounds: Bounds, stretch: Points | None = None, growth: complex | Points = 0j
) -> Floats:
    """Find when each path first crosses the edge of a table; infinite for never.

    An outline that starts over the edge leaves only if it moves further out. The outline's `stretch`, and the `growth`
    of the table's width and depth, may differ from path to path.
    """
    when = np.full(len(paths), np.inf)
    leg, case, corners = _by_table_edges(outline, paths, bounds, 0, stretch, growth)
    if len(leg):
        with np.errstate(divide="ignore", invalid="ignore"):
            out = _falling(_over_line(corners, -TOUCH))
            out[(corners.at.imag < -TOUCH) & (corners.velocity.imag < -TOUCH)] = 0
            touch = np.fmin(np.fmax(_falling(_over_line(corners, 0)), 0), out)
            share = _share(np.where(corners.after(touch).imag < -TOUCH, out, touch), corners.curl)
        np.minimum.at(when, case, np.where((out >= 0) & (out <= 1), leg + share, np.inf))
    return when


def edge_approaches(outline: Outline, paths: Paths, bounds: Bounds, within: float = np.inf) -> Approaches:
    """Find how far inside the table each of N paths stays. Negative where it goes over the edge."""
    gap, when = np.full((2, len(paths)), np.inf)
    leg, case, corners = _by_table_edges(outline, paths, bounds, within)
    if len(leg):
        with np.errstate(divide="ignore", invalid="ignore"):
            u = np.empty((3, len(leg)))
            u[0], u[1], u[2] = 0, 1, _lowest(_over_line(corners, 0), corners.curl)
            heights = corners.after(u).imag
            np.minimum.at(gap, case, heights.min(axis=0))
            moments = np.where(heights <= gap[case] + TOUCH / 10, leg + _share(u, corners.curl), np.inf)
        np.minimum.at(when, case, moments.min(axis=0))
    return Approaches(gap, when)


def nearest_points(outline: Outline, pose: Pose, other: Outline, other_pose: Pose) -> list[tuple[complex, complex]]:
    """Give the pairs of points at which a polygon is nearest a piece that it does not overlap.

    In contact, these are the points of contact. Where two edges lie flush, they include both ends of the stretch.
    """
    ours, theirs = pose.place(outline.corners), other_pose.place(other.corners)
    mine, its = [], []
    if other.ring:
        mine += [ours.repeat(len(theirs)), _feet(theirs, ours)]
        its += [_feet(ours, theirs), theirs.repeat(len(ours))]
    for disc in other.discs:
        centre = other_pose.place(disc.centre)
        mine.append(_feet(np.array([centre]), ours))
        its.append(centre + disc.radius * unit_vectors(mine[-1] - centre)[0])
    starts, ends = np.concatenate(mine), np.concatenate(its)
    gaps = np.abs(starts - ends)
    least = gaps <= gaps.min() + 2 * TOUCH
    pairs: list[tuple[complex, complex]] = []
    for start, end in zip(starts[least].tolist(), ends[least].tolist(), strict=True):
        if all(abs(start - seen) > SLACK for seen, _ in pairs):
            pairs.append((start, end))
    return pairs


def _feet(points: Points, ring: Points) -> Points:
    """Find, for each point in turn, the nearest point on each edge of a ring."""
    return nearest_on_segments(points[:, None], ring, following(ring)).ravel()


def _meetings(pairs: NearPairs, arriving: bool) -> tuple[Indices, Floats]:
    """Find each time that a corner goes into an edge: the pair, and the share of the leg done when it touched."""
    corners = near_corners(pairs, 0)
    deep = _reaching(corners, -TOUCH)
    speed = np.abs(corners.velocity)
    kept = (deep * speed >= -TOUCH / 100) & ((deep - 1) * speed <= arriving * SLACK)
    if not kept.any():
        return corners.pair[:0], deep[:0]
    corners, deep = corners.only(kept), np.maximum(deep[kept], 0)
    past = _past_end(corners, deep)
    real = past <= TOUCH
    # At the very end of an edge the two may only be brushing past each other, corner to corner.
    if (doubtful := real & (past > -SLACK) & (corners.radius == 0)).any():
        real[doubtful] = _overlapping(pairs, corners.pair[doubtful], deep[doubtful])
    corners, deep = corners.only(real), deep[real]
    touch = np.fmin(np.fmax(_reaching(corners, 0), 0), deep)
    # A corner that closes very slowly may have crossed the edge's line before it came to the edge,
    # and one that swings up from behind the line may never quite have reached it.
    if (early := _off_edge(corners, touch)).any():
        later = np.fmin(np.fmax(_reaching(corners, -0.999 * TOUCH), 0), deep)
        touch[early] = np.where(_off_edge(corners, later), deep, later)[early]
    made = touch - 1 <= deep - touch
    # Just short of 1, so that a contact at the end of a leg is not taken for one at the start of the next.
    return corners.pair[made], np.minimum(_share(touch, corners.curl), 1 - 1e-13)[made]


def _past_end(corners: Corners, u: Floats) -> Floats:
    return np.where(corners.half > 0, np.abs(corners.after(u).real) - corners.half, 0)


def _off_edge(corners: Corners, u: Floats) -> Flags:
    """Say whether each corner is past its edge's end, or behind its line."""
    at = corners.after(u)
    return (corners.half > 0) & (np.maximum(np.abs(at.real) - corners.half, -at.imag) > TOUCH)


def _overlapping(pairs: NearPairs, pair: Indices, u: Floats) -> Flags:
    """Say whether no edge of either polygon parts them, once the mover has gone as far as `u`."""
    apart = np.full(len(pair), -np.inf)
    ours, theirs = (pairs.ours, pair % pairs.ours.corners.shape[1]), (pairs.theirs, pair)
    for (moving, i), (still, j), sign in ((ours, theirs, 1), (theirs, ours, -1)):
        curl, start = sign * pairs.curl[pair], moving.corners[:, i]
        at = start + (sign * pairs.drift[pair] + 2j * curl * start) * u / (1 - 1j * curl * u)
        heights = ((at[:, None] - still.middles[:, j]) * still.factors[:, j]).imag
        apart = np.maximum(apart, heights.min(axis=0).max(axis=0))
    return apart <= -0.999 * TOUCH


def _by_table_edges(
    outline: Outline,
    paths: Paths,
    bounds: Bounds,
    within: float,
    stretch: Points | None = None,
    growth: complex | Points = 0j,
) -> tuple[Indices, Indices, Corners]:
    """Give legs and cases, and a corner in the frame of a table edge for each, with the table toward +y."""
    drift, curl = paths.twist
    size = np.reshape(bounds.high - bounds.low + growth, (-1, 1))
    inward, origins = np.array([1, -1j, -1, 1j]), bounds.low + stretched(np.array([0, 1, 1 + 1j, 1j]), size)
    radius = outline.radius if stretch is None else outline.radius * largest_factor(stretch)
    heights = ((paths.nodes.at[:-1, :, None] - origins) * inward).imag
    leg, case, side = (heights <= (np.abs(drift) + (radius + within + SLACK))[..., None]).nonzero()
    if not len(leg):
        return leg, case, Corners(leg, *np.empty((5, 0)))
    ring = outline.corners[:, None] if stretch is None else stretched(outline.corners[:, None], stretch[case])
    turn, bent = paths.nodes.turn[leg, case] * inward[side], curl[leg, case]
    at, velocity = 1j * heights[leg, case, side] + turn * ring, turn * (drift[leg, case] + 2j * bent * ring)
    each = np.arange(at.size) % len(leg)
    nothing = np.zeros(at.size)
    return leg[each], case[each], Corners(each, at.ravel(), velocity.ravel(), bent[each], nothing, nothing)


def _reaching(corners: Corners, gap: float) -> Floats:
    """Give the u at which each corner closes to `gap` from its edge's line, or from its disc."""
    u = _falling(_over_line(corners, corners.radius + gap))
    if not corners.half.all():
        u = np.where(corners.half > 0, u, _falling(_over_point(corners, corners.radius + gap)))
    return u


def _over_line(corners: Corners, level: Floats | float) -> Quadratic:
    """Give the height above `level`, times 1 + (curl u)^2."""
    height = corners.at.imag - level
    return corners.curl * (height * corners.curl + corners.velocity.real), corners.velocity.imag, height


def _over_point(corners: Corners, radius: Floats | float) -> Quadratic:
    """Give the square of the distance from the origin, less that of `radius`, times 1 + (curl u)^2."""
    rate = corners.velocity - 1j * corners.curl * corners.at
    return (
        np.abs(rate) ** 2 - (radius * corners.curl) ** 2,
        2 * (corners.at.conj() * rate).real,
        np.abs(corners.at) ** 2 - radius**2,
    )


def _falling(terms: Quadratic) -> Floats:
    """Give the root at which a quadratic falls through zero, by whichever form does not cancel. Not finite if none."""
    a, b, c = terms
    root = np.sqrt(b * b - 4 * a * c)
    return np.where(b > 0, (b + root) / (-2 * a), 2 * c / (root - b))


def _lowest(terms: Quadratic | Floats, curl: Floats) -> Floats:
    """Give the u, held between 0 and 1, at which a quadratic over 1 + (curl u)^2 has its minimum."""
    a, b, c = terms
    bent = curl * curl
    return np.fmin(np.fmax(_falling((b * bent, 2 * (c * bent - a), -b)), 0), 1)


def _share(u: Floats, curl: Floats) -> Floats:
    """Give the share of a leg's length or angle that is done at `u`."""
    return np.where(curl == 0, u, np.arctan(curl * u) / np.arctan(curl))
