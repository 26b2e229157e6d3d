"""Setting one outline against another, where rounding decides and careless geometry fails."""

import cmath
import math
from typing import NamedTuple

from searoom.geometry.outline import Outline
from searoom.geometry.pose import Pose

#: In millimetres: none, inside the tolerance, just outside it, and plain to see. No few of them add up to it.
GAPS = (0.0, 1e-9, -1e-9, 2.9e-7, -2.9e-7, 3.7e-6, -3.7e-6, 1.3e-3, -1.3e-3, 0.43, -0.43, 6.1, -6.1)
#: Along an edge: its middle and its corners.
SPOTS = (0.5, 0.0, 1.0)


class RimPoint(NamedTuple):
    """A point on an outline's rim: a fraction of the way along one of its edges, or round one of its discs."""

    feature: int
    along: float

    def on(self, outline: Outline) -> tuple[complex, complex]:
        """Give the point, and the direction outward."""
        ring = outline.ring
        index = self.feature % (len(ring) + len(outline.discs))
        if index >= len(ring):
            centre, radius = outline.discs[index - len(ring)]
            outward = cmath.rect(1, math.pi * (self.along - 0.5)) * (centre / abs(centre) if centre else 1)
            return centre + radius * outward, outward
        edge = ring[index] - ring[index - 1]
        return ring[index - 1] + self.along * edge, -1j * edge / abs(edge)


class Contact(NamedTuple):
    """Two spots brought face to face."""

    host: RimPoint
    guest: RimPoint
    #: Degrees by which the guest then swings about its spot. From a corner, that lifts its edge away.
    twist: float = 0.0
    #: Real part: how far the guest then moves away. Imaginary part: how far it slips sideways.
    gap: complex = 0j

    def pose(self, host: Outline, stands: Pose, guest: Outline) -> Pose:
        """Give the pose at which the guest stands.

        >>> from searoom.geometry.outline import rectangle
        >>> pose = Contact(RimPoint(0, 0.5), RimPoint(2, 0.5), gap=3).pose(rectangle(2, 2), Pose(0j), rectangle(4, 4))
        >>> pose.at, pose.heading
        ((6+0j), 0.0)
        """
        (point, outward), (own, facing) = self.host.on(host), self.guest.on(guest)
        twist = self.twist if self.guest.along == 1 else -self.twist
        turned = Pose(0j, (stands.heading + math.degrees(cmath.phase(-facing / outward)) + twist) % 360)
        return turned.shifted(stands.place(point + self.gap * outward) - turned.place(own))
