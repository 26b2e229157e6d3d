"""Finding room for a disc alongside other pieces."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances, edge_clearance, overlapping
from searoom.geometry.outline import Outline, rectangle
from searoom.geometry.plane import TOUCH, Bounds, Points, unit_vectors
from searoom.geometry.pose import Pose, Poses

Standing = tuple[Outline, Pose]


def touching_positions(
    round_base: Outline, wanted: complex, hosts: Sequence[Standing], taken: Layout, bounds: Bounds
) -> Points:
    """Give centres on the table at which a disc touches a host and overlaps nothing `taken`, nearest `wanted` first.

    They include the nearest such place and both ends of every free stretch, so none means that there is no room.
    """
    radius = round_base.radius
    reach = [(pose.at, outline.radius + 2 * radius) for outline, pose in hosts]
    neighbours = [
        (outline, pose)
        for outline, pose in zip(taken.outlines, taken.poses, strict=True)
        if any(abs(pose.at - at) <= far + outline.radius + TOUCH for at, far in reach)
    ]
    own, others = _CentreTracks(hosts, radius), _CentreTracks([*hosts, *neighbours], radius)
    size = bounds.high - bounds.low
    others.add_edges(bounds.low + size / 2 + rectangle(size.real, size.imag).corners, -radius)
    with np.errstate(divide="ignore", invalid="ignore"):
        spots = np.concatenate([own.nearest(wanted), own.crossings(others)])
    spots = spots[np.isfinite(spots)]
    poses = Poses(spots, np.ones_like(spots))
    host_layout = Layout([outline for outline, _ in hosts], Poses.of([pose for _, pose in hosts]))
    touching = np.abs(clearances(round_base, poses, host_layout).min(axis=0)) <= TOUCH / 2
    poses = poses[touching & (edge_clearance(round_base, poses, bounds) >= -TOUCH)]
    free = poses.at[~overlapping(round_base, poses, taken)]
    # Ties go by the first host's own frame, so that a turned table gets the same answer.
    seen = hosts[0][1].local(free).round(6)
    ordered: Points = free[np.lexsort((seen.real, seen.imag, np.abs(free - wanted).round(6)))]
    return ordered


class _CentreTracks:
    """The lines and circles on which a disc's centre runs while it rolls around some pieces."""

    def __init__(self, pieces: Sequence[Standing], radius: float) -> None:
        circles = [(pose.place(c), r + radius) for o, pose in pieces for c, r in (*o.discs, *((p, 0) for p in o.ring))]
        self.centres = np.array([centre for centre, _ in circles], complex)
        self.radii = np.array([r for _, r in circles], float)
        self.points, self.along = np.empty(0, complex), np.empty(0, complex)
        for outline, pose in pieces:
            self.add_edges(pose.place(outline.corners), radius)

    def add_edges(self, ring: Points, outward: float) -> None:
        along = unit_vectors(np.roll(ring, -1) - ring)[0]
        self.points = np.concatenate([self.points, ring - 1j * along * outward])
        self.along = np.concatenate([self.along, along])

    def nearest(self, point: complex) -> Points:
        on_lines = self.points + self.along * ((point - self.points) * self.along.conj()).real
        return np.concatenate([on_lines, self.centres + self.radii * unit_vectors(point - self.centres)[0]])

    def crossings(self, other: _CentreTracks) -> Points:
        points, along = self.points[:, None], self.along[:, None]
        lines = points + along * ((other.points - points) * other.along.conj()).imag / (along * other.along.conj()).imag
        toward, apart = unit_vectors(other.centres - self.centres[:, None])
        ahead = (apart**2 + self.radii[:, None] ** 2 - other.radii**2) / (2 * apart)
        aside = 1j * np.sqrt(self.radii[:, None] ** 2 - ahead**2)
        circles = self.centres[:, None] + toward * np.stack([ahead + aside, ahead - aside])
        return np.concatenate([a.ravel() for a in (lines, circles, self._lines_on(other), other._lines_on(self))])

    def _lines_on(self, other: _CentreTracks) -> Points:
        points, along = self.points[:, None], self.along[:, None]
        centres = (other.centres - points) * along.conj()
        half_chord = np.sqrt(other.radii**2 - centres.imag**2)
        crossings: Points = points + along * np.stack([centres.real + half_chord, centres.real - half_chord])
        return crossings
