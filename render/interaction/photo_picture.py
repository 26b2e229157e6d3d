"""A photograph of the table: opening it, and looking at any part of the table through it."""

import warnings
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageOps

from searoom.geometry.fitting.perspective import project
from searoom.geometry.plane import Floats
from searoom.render.scene.items import Raster, Region
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.scenarios.file.files import reading

ENDINGS = (".jpg", ".jpeg", ".png", ".webp")
#: Pixels along the longer side of what is laid under the table. The loupe reads the picture itself.
DETAIL = 2400


class Picture:
    """Upright, as its EXIF data says. Raises ScenarioError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        too_large = ScenarioError(f"it is over the limit of {limits.PHOTO_PIXELS // 10**6} megapixels.")
        with located(path.name), reading(path, limits.PHOTO_BYTES), warnings.catch_warnings(action="ignore"):
            try:
                with PIL.Image.open(path, formats=("JPEG", "PNG", "WEBP")) as image:
                    if image.width * image.height > limits.PHOTO_PIXELS:
                        raise too_large
                    # Premultiplied once, or Pillow would do that to the whole picture for each frame of the loupe.
                    self.image = PIL.ImageOps.exif_transpose(image).convert("RGBA").convert("RGBa")
            except PIL.Image.DecompressionBombError:
                raise too_large from None
            except PIL.UnidentifiedImageError, SyntaxError:
                raise ScenarioError("it is not a JPEG, PNG or WebP picture.", "Export it as a JPEG.") from None
        self.size = complex(*self.image.size)

    def flat(self, within: Region) -> Floats:
        """The matrix from the table to pixels that lays the picture, just as it is, in the middle of a region."""
        scale = max(self.size.real / within.size.real, self.size.imag / within.size.imag)
        shift = self.size / 2 - scale * within.centre.conjugate()
        return np.array([[scale, 0, shift.real], [0, -scale, shift.imag], [0, 0, 1]])

    def under(self, to_pixels: Floats, table: Region) -> Raster:
        """As much of the table as it shows, seen from straight above."""
        rim = project(np.asarray(np.linalg.inv(to_pixels), float), Region(0j, self.size).corners)
        shown = Region.around(rim) if np.isfinite(rim).all() else table
        region = shown.within(table) if shown.meets(table) else table
        size = region.size * min(DETAIL, max(self.image.size)) / max(region.size.real, region.size.imag)
        image = self.seen(to_pixels, region, (max(round(size.real), 1), max(round(size.imag), 1)))
        return Raster(np.asarray(image), region)

    def seen(self, to_pixels: Floats, region: Region, size: tuple[int, int]) -> PIL.Image.Image:
        across, down = region.size.real / size[0], region.size.imag / size[1]
        matrix = to_pixels @ np.array([[across, 0, region.low.real], [0, -down, region.high.imag], [0, 0, 1]])
        coefficients = (matrix / (matrix[2, 2] or 1e-12)).ravel()[:8].tolist()
        part = self.image.transform(size, PIL.Image.Transform.PERSPECTIVE, coefficients, PIL.Image.Resampling.BILINEAR)
        return part.convert("RGBA")


def dimmed(raster: Raster) -> Raster:
    """Half as bright, so that a ruling's pale lines show over paper or a light mat."""
    return Raster(raster.pixels >> np.array([1, 1, 1, 0], np.uint8), raster.region)
