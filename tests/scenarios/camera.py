"""Synthetic photographs: a pinhole camera in three dimensions, which shares no code with the fit that it tests."""

import math
from typing import NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageDraw

from searoom import ScenarioError
from searoom.scenarios.measuring.photo import Calibration

PICTURE = 4000 + 3000j
#: A phone's main camera, 26 mm in full-frame terms.
FOCAL = 3000
BASES = (43 + 71j, 63 + 102j, 77.5 + 129j)


class Camera(NamedTuple):
    """Aimed at a point of the table from `distance`, `tilt` degrees off overhead, standing toward `bearing`."""

    aim: complex
    distance: float
    tilt: float
    bearing: float = 0.0
    #: How far the lens moves the picture's corner inward, as a share of its distance from the middle.
    distortion: float = 0.0

    def pixels(self, points, height=0.0):
        flat = (np.asarray(points) - self.aim) * np.exp(1j * math.radians(self.bearing))
        sin, cos = math.sin(math.radians(self.tilt)), math.cos(math.radians(self.tilt))
        depth = self.distance + flat.imag * sin - height * cos
        seen = FOCAL * (flat.real - 1j * (flat.imag * cos + height * sin)) / depth
        return PICTURE / 2 + seen * (1 - self.distortion * np.abs(seen / (PICTURE / 2)) ** 2)

    def framing(self, points):
        """Stepped back until all the points are in the picture."""
        camera = self._replace(distance=300)
        while True:
            offsets = camera.pixels(points) - PICTURE / 2
            if np.abs(offsets.real).max() < 1900 and np.abs(offsets.imag).max() < 1400:
                return camera
            camera = camera._replace(distance=camera.distance * 1.03)


def corners(size):
    return np.array([-size, size.conjugate(), size, -size.conjugate()]) / 2


def study(known, area, trials, clicks=4, noise=2.0, distortion=0.0, height=0.0, seed=1):
    """Photographs a ship anywhere in `area`, with a rectangle of size `known` in the middle, tilted up to 40 degrees.

    Returns a row for each that was not refused: the error in x, y and heading, and the two stated uncertainties.
    """
    random, rows = np.random.default_rng(seed), []

    def clicked(pixels):
        return pixels + noise * (random.normal(size=len(pixels)) + 1j * random.normal(size=len(pixels)))

    for _ in range(trials):
        camera = Camera(0j, 0, random.uniform(0, 40), random.uniform(-10, 10), distortion).framing(corners(area))
        at = complex(random.uniform(-1, 1) * (area.real / 2 - 75), random.uniform(-1, 1) * (area.imag / 2 - 75))
        heading = random.uniform(0, 360)
        own = corners(BASES[random.integers(3)])[[0, 2, 1, 3][:clicks]]
        pixels = clicked(camera.pixels(at + own * np.exp(-1j * math.radians(heading)), height))
        marks = random.permutation(clicked(camera.pixels(corners(known)))).tolist()
        try:
            fit = Calibration.from_clicks(marks, known, 0j, PICTURE).fit(list(zip(own, pixels, strict=True)))
        except ScenarioError:
            continue
        error = fit.pose.at - at
        rows.append([error.real, error.imag, (fit.pose.heading - heading + 180) % 360 - 180, fit.position, fit.heading])
    return np.array(rows)


def medians(rows):
    """Of the distance from the true centre, and of the error in heading."""
    return np.median(np.hypot(rows[:, 0], rows[:, 1])), np.median(np.abs(rows[:, 2]))


def coverage(rows, sigmas):
    """How often an axis of the position, and the heading, are within so many stated standard deviations."""
    return (np.abs(rows[:, :2]) < sigmas * rows[:, 3:4]).mean(), (np.abs(rows[:, 2]) < sigmas * rows[:, 4]).mean()


def photograph(camera, polygons, ground=(40, 44, 60)):
    """A picture of flat polygons, each a colour and its points on the table."""
    image = PIL.Image.new("RGB", (int(PICTURE.real), int(PICTURE.imag)), ground)
    pen = PIL.ImageDraw.Draw(image)
    for colour, points in polygons:
        pen.polygon([(pixel.real, pixel.imag) for pixel in camera.pixels(points)], colour)
    return image
