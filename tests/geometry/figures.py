"""The shapes and set-ups that several geometry tests share."""

import numpy as np
import shapely

from searoom.geometry.motion.paths import Leg, Legs, Paths
from searoom.geometry.outline import Disc, Outline, polygon, rectangle
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose, Poses, clockwise
from searoom.geometry.sight.fields import Fields


def field_of(half, spread=0, reach=500):
    return Fields(np.array([float(half)]), np.array([np.exp(1j * np.radians(90 - spread))]), np.array([float(reach)]))


def ring_of(width, length, at, heading=0):
    return Pose(at, heading).place(rectangle(width, length).corners)[:, None]


def arc_of(field):
    half, far = field.half[0], 1e4 * field.flare[0]
    return shapely.Polygon(to_xy([-half, half, half + far, -half - far.conjugate()]))


SQUARE = rectangle(2, 2)

#: Ahead to (0, 10), a quarter turn to port about (-5, 10), and on from (-5, 15) to (-25, 15).
DOGLEG = Paths.one(Pose(0j), [Leg(run=10j), Leg(angle=-90, pivot=-5), Leg(run=20j)])


def runs(start, *vectors):
    return Paths(Pose(start).array, Legs.of([[Leg(run=vector)] for vector in vectors]))


#: Well away from its own origin, so that a bound taken about the wrong point shows.
WEDGE = polygon([-30 + 10j, -8 + 14j, -25 + 40j])


def scattered(rng, shape, spread):
    x, y = rng.uniform(-spread, spread, (2, *np.atleast_1d(shape)))
    return Poses(x + 1j * y, clockwise(rng.uniform(0, 360, shape)))


CUP = polygon([-3 - 3j, 3 - 3j, 3 + 3j, 2 + 3j, 2 - 2j, -2 - 2j, -2 + 3j, -3 + 3j])

KNOB = Outline(SQUARE.ring, (Disc(1j, 0.5),))


def at(*points):
    return Poses.of([Pose(complex(point)) for point in points])
