"""A camera over a flat table. Pixels are complex too: x right, y down, from the picture's top-left corner."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from searoom.geometry.plane import Points


@dataclass(frozen=True, kw_only=True)
class PhotoCamera:
    """A pinhole camera with a lens that bends. Any field but `size` may be an array, to stand for many cameras.

    >>> camera = PhotoCamera(size=400 + 300j, focal=500, distance=1000)
    >>> complex(camera.to_pixels(100 + 100j)), complex(camera.to_pixels(100 + 100j, height=500))
    ((250+100j), (300+50j))
    """

    #: The picture's width + i height.
    size: complex
    #: The focal length, in pixels.
    focal: Any
    #: From the lens to `aim`.
    distance: Any
    #: Its size is the angle from straight down, in radians, and it points to the far side of the picture, with y up.
    tilt: Any = 0j
    #: How far the lens moves the picture's corner outward, as a share of the corner's distance from the middle.
    distortion: Any = 0.0
    #: The point of the table in the middle of the picture.
    aim: Any = 0j
    #: The unit factor that turns the picture's directions into the table's.
    turn: Any = 1 + 0j

    def to_pixels(self, points: ArrayLike, height: Any = 0.0) -> Points:
        """Find where points at a height over the table are in the picture. One behind the camera gives NaN."""
        away, sine, cosine = self._lean()
        flat = (np.asarray(points) - self.aim) * np.conj(self.turn * away)
        depth = self.distance + flat.real * sine - height * cosine
        magnified = self.focal / np.where(depth > 0, depth, np.nan)
        ideal = (flat.real * cosine + height * sine + 1j * flat.imag) * away * magnified
        return np.asarray(self.size / 2 + np.conj(ideal * self._bend(ideal)))

    def to_table(self, pixels: ArrayLike, height: Any = 0.0) -> Points:
        """Find the points at a height over the table that some pixels show. One above the horizon gives NaN."""
        away, sine, cosine = self._lean()
        ideal = bent = np.conj(np.asarray(pixels) - self.size / 2)
        for _ in range(4):
            ideal = bent / self._bend(ideal)
        ray = ideal * np.conj(away) / self.focal
        descent = cosine - ray.real * sine
        depth = (self.distance * cosine - height) / np.where(descent > 0, descent, np.nan)
        ahead = depth * (sine + ray.real * cosine) - self.distance * sine
        return np.asarray(self.aim + self.turn * away * (ahead + 1j * ray.imag * depth))

    def _lean(self) -> tuple[Any, Any, Any]:
        """Give the direction of the tilt, and its sine and cosine."""
        angle = np.abs(self.tilt)
        return np.exp(1j * np.angle(self.tilt)), np.sin(angle), np.cos(angle)

    def _bend(self, ideal: Any) -> Any:
        # The bend is held steady well outside the picture, where it would fold points back in.
        return 1 + self.distortion * np.minimum(np.abs(ideal / (self.size / 2)) ** 2, 2)
