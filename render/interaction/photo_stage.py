"""The photo just as it was taken, laid where the table would be, so that it can be marked."""

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.plane import Floats, Points
from searoom.render.interaction.photo_picture import Picture
from searoom.render.scene.items import Raster, Region


class Stage:
    """Takes the points that gestures and scenes use to the picture's pixels, and back."""

    def __init__(self, picture: Picture, size: complex, table_size: complex) -> None:
        """`size` is that of the picture in the pixels that marks count."""
        self.picture, self.size = picture, size
        #: The picture's pixels to a unit of the stage.
        self.scale = max(size.real / table_size.real, size.imag / table_size.imag)
        half = size / self.scale / 2
        self.region = Region(table_size / 2 - half, table_size / 2 + half)
        self.raster = Raster(picture.preview, self.region)

    def pixel(self, point: complex) -> complex:
        return self.size / 2 + (point - self.region.centre).conjugate() * self.scale

    def points[P: (complex, Points)](self, pixels: P) -> P:
        return self.region.centre + (pixels - self.size / 2).conjugate() / self.scale

    def patch(self, to_pixels: Floats, size: tuple[int, int]) -> NDArray[np.uint8]:
        return self.picture.patch(self.size, to_pixels, size)

    def magnified(self, point: complex, zoom: float, side: int) -> Raster:
        """Give a square of `side` pixels round a point, with `zoom` of them to a unit of the stage."""
        step, corner = self.scale / zoom, self.pixel(point) - (1 + 1j) * self.scale / zoom * side / 2
        colours = self.patch(np.array([[step, 0, corner.real], [0, step, corner.imag], [0, 0, 1]]), (side, side))
        opaque = np.pad(colours, ((0, 0), (0, 0), (0, 1)), constant_values=255)
        return Raster(opaque, Region.square(point, side / 2 / zoom))
