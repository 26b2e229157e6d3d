"""Outlines, and ways to stand them within a hair of each other."""

import cmath
import math

from searoom.geometry.motion.paths import Leg
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.testing.contacts import SPOTS, Contact, RimPoint


def base(rng):
    return rectangle(
        *rng.choice([(43, 71), (63, 102), (77.5, 129), (30, 125), (rng.uniform(2, 90), rng.uniform(9, 360))])
    )


def base_with_dials(rng):
    ring, radius, stands_out = base(rng).ring, rng.uniform(4, 13), rng.uniform(0.5, 8)
    x, y = ring[0].real + stands_out - radius, ring[0].imag + stands_out - radius
    return Outline(ring, tuple(Disc(centre, radius) for centre in (x + 0j, -x + 0j, y * 1j, -y * 1j)))


def round_base(rng):
    return disc(rng.choice([34.2, rng.uniform(1, 200)]))


def hull(rng):
    x, y, shoulder = rng.uniform(4, 20), rng.uniform(15, 80), rng.uniform(0.1, 0.8)
    starboard = [complex(x / 2, -y), complex(x, -y * shoulder), complex(x, y * shoulder)]
    return polygon([*starboard, y * 1j, *(-p.conjugate() for p in reversed(starboard))])


def rock(rng):
    """Mostly concave, and at times with needles."""
    corners, least = rng.randint(5, 11), rng.choice([2, 25])
    angles = [(i + rng.uniform(0, 0.9)) * math.tau / corners for i in range(corners)]
    return polygon(cmath.rect(rng.uniform(least, 60), angle) for angle in angles)


def dock(rng):
    """A slot that a base fits exactly, or nearly. One corner is no corner at all."""
    x = rng.choice([43, 63, 30]) / 2 + rng.choice([0, 0, TOUCH / 3, -TOUCH / 3, 2 * TOUCH, -2 * TOUCH, 9])
    starboard = [complex(60, -30), complex(60, 50), complex(x, 50), complex(x, 0)]
    return polygon([-30j, *starboard, *(-p.conjugate() for p in reversed(starboard))])


POLYGONS = (base, hull, rock, dock)
SHAPES = (base, base_with_dials, base_with_dials, round_base, hull, rock, dock)


def hair(rng):
    """A length of either sign: none, close to the tolerance, or from a millionth of it to a thousand times it."""
    sizes = 0, rng.choice([0.5, 0.99, 1.01, 2]), 10 ** rng.uniform(-1, 1), 10 ** rng.uniform(-6, 3)
    return rng.choice(sizes) * rng.choice([TOUCH, -TOUCH, -TOUCH])


def somewhere(rng):
    """On a table, or now and then as far out as a file allows."""
    reach = 1e5 if rng.random() < 0.1 else 2000
    at = complex(rng.uniform(0, reach), rng.uniform(0, reach))
    if rng.random() < 0.3:
        return Pose(complex(round(at.real), round(at.imag)), 22.5 * rng.randrange(16))
    return Pose(at, rng.uniform(0, 360))


def spot(rng):
    return RimPoint(rng.randrange(1000), rng.choice([*SPOTS, rng.random()]))


def contact(rng, apart=0):
    """Flush, all but flush, corner on edge or corner on corner."""
    twist = rng.choice([0, 0, 10 ** rng.uniform(-10, -3), rng.uniform(0, 90)])
    return Contact(spot(rng), spot(rng), twist, complex(apart + hair(rng), rng.choice([0, hair(rng)])))


def against(rng, host, pose, guest, apart=0):
    return contact(rng, apart).pose(host, pose, guest)


def passing(rng, host, pose, guest):
    """A start and a leg that take the guest through a contact, mostly along the host's edge or all but."""
    touch = contact(rng)
    there, (point, outward) = touch.pose(host, pose, guest), touch.host.on(host)
    point, outward = there.local(pose.place(point)), outward * pose.turn / there.turn
    slant = rng.choice([0, 10 ** rng.uniform(-10, -3), rng.uniform(0, math.tau)]) * rng.choice([1, -1])
    normal, done = outward * cmath.rect(1, slant), rng.choice([0, 1, rng.random(), rng.random()])
    if rng.random() < 0.5:
        run = 1j * normal * rng.uniform(-400, 400)
        return Pose(there.place(-done * run), there.heading), Leg(run=run)
    pivot = rng.choice([0j, rng.choice(guest.ring), point, point + normal * rng.uniform(-100, 100)])
    angle = rng.choice([22.5, 90, rng.uniform(0.01, 170)]) * rng.choice([1, -1])
    back = Pose(0j, (there.heading - done * angle) % 360)
    return back.shifted(there.place(pivot) - back.place(pivot)), Leg(angle=angle, pivot=pivot)
