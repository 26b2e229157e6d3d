"""Rendered photographs: a camera in three dimensions, which shares no code with the fit that it tests."""

import io
import math
from typing import NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageDraw
import PIL.ImageFilter

import searoom

TYPES = (
    "CR90 Corvette A",
    "Nebulon-B Escort",
    "Victory II",
    "Gladiator I",
    "Assault Frigate Mark II A",
    "Imperial II",
)
#: Millimetres from the table to the top of a ship's base, to that of a squadron's, and to a model.
BASE_TOP, DIAL_TOP, MODEL = 17.0, 6.0, 62.0
CARD, PLASTIC, WHITE = (38, 34, 32), (118, 120, 122), (225, 222, 215)


class Camera(NamedTuple):
    """Aimed at a point of the table from `distance`, `tilt` degrees off overhead, standing toward `bearing`."""

    aim: complex
    distance: float
    tilt: float
    bearing: float = 0.0
    #: How far the lens moves the picture's corner inward, as a share of its distance from the middle.
    distortion: float = 0.0
    #: In degrees, about the line of sight.
    roll: float = 0.0
    #: The focal length in full-frame terms. A phone's main camera has 24 to 29 mm.
    lens: float = 26.0
    size: complex = 4000 + 3000j

    def pixels(self, points, height=0.0):
        flat = (np.asarray(points) - self.aim) * np.exp(1j * math.radians(self.bearing))
        sin, cos = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        depth = self.distance + flat.imag * sin - height * cos
        focal = self.lens / 43.27 * abs(self.size) * np.exp(1j * math.radians(self.roll))
        seen = focal * (flat.real - 1j * (flat.imag * cos + height * sin)) / depth
        return self.size / 2 + seen * (1 - self.distortion * np.minimum(np.abs(seen / (self.size / 2)) ** 2, 2))

    def framing(self, points):
        """Stepped back until all the points are in the picture."""
        camera = self._replace(distance=300)
        while True:
            offsets = camera.pixels(points) - self.size / 2
            if (
                np.abs(offsets.real).max() < 0.46 * self.size.real
                and np.abs(offsets.imag).max() < 0.46 * self.size.imag
            ):
                return camera
            camera = camera._replace(distance=camera.distance * 1.03)


def corners(size):
    """Of a rectangle: front left, front right, rear right and rear left."""
    return np.array([-size.conjugate(), size, size.conjugate(), -size]) / 2


def circle(centre, radius):
    return centre + radius * np.exp(2j * np.pi * np.arange(40) / 40)


def pieces(*ships, squadrons=()):
    """Star Wars pieces, from rows of a type, a place and a heading."""
    data = {"game": "star-wars-armada"}
    for group, rows in (("ships", ships), ("squadrons", squadrons)):
        data[group] = [
            {"id": f"{group}-{i}", "type": kind, "at": [at.real, at.imag], "heading": heading}
            | ({"speed": 1} if group == "ships" else {})
            for i, (kind, at, heading) in enumerate(rows)
        ]
    return list(searoom.from_dict(data).start.pieces.values())


def _ship_parts(ship, random, top, token_scale):
    """Each is a colour, a polygon in the ship's frame and its height.

    The token has flaws of the sizes that real ones show: its lines are off their figures, and its print is off the
    middle of the card and off size. The card is a little askew on the base.
    """
    base, token = ship.card.base, ship.card.token
    slip = complex(*random.normal(0, 0.25, 2))
    askew = token_scale * np.exp(1j * math.radians(random.normal(0, 0.15)))
    miscut, (wider, longer) = complex(*random.normal(0, 0.3, 2)), random.normal(1, 0.005, 2)
    parts = [((70, 72, 78), corner * 0.88 + corners(7 + 7j), h) for corner in corners(base) for h in range(0, 16, 2)]
    parts += [((85, 84, 92), circle(*disc), top - 8) for disc in ship.outline.discs]
    parts += [(PLASTIC, corners(base), top), (CARD, slip + askew * corners(token), top)]
    for colour, points in _printed(ship, random):
        parts.append((colour, slip + askew * (miscut + wider * points.real + 1j * longer * points.imag), top))
    return [*parts, ((105, 103, 100), corners(9 + 35j), top + 1)]


def _printed(ship, random):
    """Colours and polygons: the arc lines, each zone's box and dot, and the stern's name and anti-squadron box."""
    token, printed = ship.card.token, []
    lines = {tuple(sorted(np.round(line, 3).tolist(), key=lambda end: abs(end.real))) for line in ship.token.lines}
    misprints = {height: random.normal(0, 0.8) for height in sorted({outer.imag for _, outer in lines})}
    for width, colour in ((2.6, (80, 52, 44)), (0.9, (235, 170, 140))):
        for inner, outer in lines:
            across = 1j * (outer - inner) / abs(outer - inner)
            side, off = width * across / 2, across * np.sign(outer.real) * misprints[outer.imag]
            printed.append((colour, off + np.array([inner + side, outer + side, outer - side, inner - side])))
    inset, name_inset = (3.5, 12) if token.real < 50 else (4.5, 15) if token.real < 70 else (5.0, 17)
    for zone in ship.token.zones:
        x, y = np.sign(zone.dot.real) * (token.real / 2 - inset), np.sign(zone.dot.imag) * (token.imag / 2 - inset)
        box = complex(x, zone.dot.imag) + corners(5 + 14j) if x else 1j * y + corners(14 + 5j)
        printed += [(WHITE, box), ((235, 215, 70), circle(zone.dot, 0.7))]
    stern = -0.5j * token.imag
    printed.append((WHITE, stern - 10 + 1j * inset + corners(5 + 4j)))
    return [*printed, ((190, 170, 160), stern + 1j * name_inset + corners(20 + 3.5j))]


def _model_parts(ship, random):
    length, beam = 0.65 * ship.card.base.imag, 0.32 * ship.card.base.real
    hull = np.array([1j * length, beam - 0.8j * length, -beam - 0.8j * length])
    parts = [((110, 110, 108), corners(3 + 12j), height) for height in range(19, int(MODEL), 2)]
    parts.append(((165, 165, 158), hull, MODEL))
    for shares in random.dirichlet((2, 2, 2), 60):
        grey = int(random.uniform(90, 200))
        parts.append(((grey, grey, grey - 6), shares @ hull + corners(complex(*random.uniform(1, 6, 2))), MODEL))
    return parts


def _squadron_parts(squadron):
    radius = squadron.outline.radius
    parts = [(PLASTIC, circle(0j, radius), height) for height in (0, 2, DIAL_TOP)]
    parts.append((CARD, circle(0j, radius - 1), DIAL_TOP))
    parts += [(WHITE, 12 * 1j ** (k / 3) + corners(1 + 3j), DIAL_TOP) for k in range(6)]
    return parts + [((170, 170, 165), at + corners(5 + 9j), 30) for at in (-8, 8, 6j)]


def photograph(camera, things=(), flat=(), seed=1, top=BASE_TOP, token_scale=1.0):
    """A picture of Star Wars pieces, whose models hide part of their bases, and of `flat` colours and polygons."""
    random = np.random.default_rng(seed)
    image = PIL.Image.new("RGB", (int(camera.size.real), int(camera.size.imag)), (30, 36, 56))
    pen = PIL.ImageDraw.Draw(image)
    stars = camera.aim + random.uniform(-450, 450, 700) + 1j * random.uniform(-300, 450, 700)
    parts = [((170, 175, 200), circle(star, random.uniform(0.2, 0.8))[::5], 0) for star in stars]
    parts += [(colour, points, height) for colour, points, height in flat]
    for piece in things:
        is_ship = piece.group == "ships"
        own = _ship_parts(piece, random, top, token_scale) + _model_parts(piece, random) if is_ship else None
        parts += [(colour, piece.pose.place(points), h) for colour, points, h in own or _squadron_parts(piece)]
    for colour, points, height in sorted(parts, key=lambda part: part[2]):
        pen.polygon([(pixel.real, pixel.imag) for pixel in camera.pixels(points, height)], colour)
    return image.filter(PIL.ImageFilter.BoxBlur(1))


def as_file(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def stroke(camera, ship, random):
    """The pixels of a drag from stern to bow that is up to 5 mm and 10 degrees off."""
    off = 5 * math.sqrt(random.random()) * np.exp(2j * np.pi * random.random())
    ends = 1j * (np.array([-0.5, 0.5]) * ship.card.base.imag + random.uniform(-2.5, 2.5, 2))
    own = off + ends * np.exp(1j * math.radians(random.uniform(-10, 10)))
    return tuple(camera.pixels(ship.pose.place(own), BASE_TOP).tolist())
