"""A photograph of the table: reading it, and looking at any part of the table through it."""

import io
import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
import PIL.ExifTags
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray
lazy import pillow_heif

from searoom.geometry.plane import Floats, Points
from searoom.render.scene.items import Raster, Region
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.scenarios.file.files import reading
from searoom.scenarios.measuring.photo_record import PhotoRecord

ENDINGS = (".jpg", ".jpeg", ".jpe", ".jfif", ".heic", ".heif", ".png", ".webp")
#: A larger picture is reduced as it is read.
MOST_PIXELS = 26_000_000
#: Pixels along the longer side of what is shown. The loupe and the snap read the picture itself.
DETAIL = 2048
#: The picture is straightened in this many flat cells each way, which follow the lens to well under a pixel.
CELLS = 48
#: The diagonal of the 35 mm frame, for which a phone states its focal length.
FILM_DIAGONAL = math.hypot(36, 24)
_JPEG_START = b"\xff\xd8\xff"

#: The pictures that some session has open, so that those who share a table decode its photo once.
_open: WeakValueDictionary[bytes, Picture] = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Picture:
    """An upright photo, with none of its metadata but the focal length."""

    image: PIL.Image.Image
    #: Its width + i height before it was reduced.
    full_size: complex
    #: The focal length as a share of the diagonal, if the photo states it.
    zoom: float | None

    @property
    def size(self) -> complex:
        return complex(*self.image.size)

    def focal(self, size: complex) -> float | None:
        """Give the focal length in the pixels of a copy of this size."""
        return self.zoom and self.zoom * abs(size)

    def as_jpeg(self) -> bytes:
        """Give it as a file that says nothing of where, when or with what it was taken."""
        self.image.save(file := io.BytesIO(), "JPEG", quality=92)
        _open[content := file.getvalue()] = self
        return content

    @cached_property
    def preview(self) -> NDArray[np.uint8]:
        return np.asarray(self.image.reduce(math.ceil(max(self.image.size) / DETAIL)).convert("RGBA"))

    def patch(self, full_size: complex, to_pixels: Floats, size: tuple[int, int]) -> NDArray[np.uint8]:
        """Give RGB pixels, from the matrix that takes them to those of a copy of the picture that has `full_size`."""
        scale = self.size.real / full_size.real
        matrix = np.diag([scale, scale, 1]) @ to_pixels
        coefficients = (matrix / (matrix[2, 2] or 1e-12)).ravel()[:8].tolist()
        way, smoothing = PIL.Image.Transform.PERSPECTIVE, PIL.Image.Resampling.BILINEAR
        return np.asarray(self.image.transform(size, way, coefficients, smoothing))


def read_file(path: Path) -> bytes:
    """Read the bytes of a picture. Raises ScenarioError."""
    with located(path.name), reading(path, limits.PHOTO_BYTES):
        return path.read_bytes()


def is_picture(path: Path) -> bool:
    """Tell a picture from a scenario by its ending or, for a JPEG with any other, by its content."""
    if path.suffix.lower() in ENDINGS or not path.is_file():
        return path.suffix.lower() in ENDINGS
    with located(path.name), reading(path, limits.PHOTO_BYTES), path.open("rb") as file:
        return file.read(len(_JPEG_START)) == _JPEG_START


def decode(content: bytes, name: str = "photo") -> Picture:
    """Read a JPEG, HEIC, PNG or WebP picture, whatever it is called. Raises ScenarioError."""
    if picture := _open.get(content):
        return picture
    with located(name), warnings.catch_warnings(action="ignore"):
        if len(content) > limits.PHOTO_BYTES:
            raise ScenarioError(f"it is over the limit of {limits.PHOTO_BYTES // 10**6} MB.")
        try:
            _open[content] = picture = _upright(_opened(content))
        except SearoomError:
            raise
        except PIL.Image.DecompressionBombError:
            raise _too_large(limits.JPEG_PIXELS) from None
        except PIL.UnidentifiedImageError, SyntaxError:
            raise ScenarioError("it is not a JPEG, HEIC, PNG or WebP picture.", "Export it as a JPEG.") from None
        except (OSError, ValueError, EOFError, RuntimeError) as error:
            raise ScenarioError(f"it is damaged: {error}.", "Send or copy it again.") from None
    return picture


def _opened(content: bytes) -> PIL.Image.Image:
    pillow_heif.register_heif_opener()
    if PIL.Image.MAX_IMAGE_PIXELS:
        # Pillow refuses twice this, which the largest phones exceed. Their JPEGs cost little, reduced as they are read.
        PIL.Image.MAX_IMAGE_PIXELS = max(PIL.Image.MAX_IMAGE_PIXELS, limits.JPEG_PIXELS // 2)
    image = PIL.Image.open(io.BytesIO(content), formats=("JPEG", "HEIF", "PNG", "WEBP"))
    most = limits.JPEG_PIXELS if content.startswith(_JPEG_START) else limits.PHOTO_PIXELS
    if image.width * image.height > most:
        raise _too_large(most)
    return image


def _too_large(most: int) -> ScenarioError:
    return ScenarioError(f"it is over the limit of {most // 10**6} megapixels.", "Take it at the usual size.")


def _upright(image: PIL.Image.Image) -> Picture:
    width, height = image.size
    reduction = next(factor for factor in (1, 2, 4) if width * height <= MOST_PIXELS * factor**2)
    image.draft("RGB", (width // reduction, height // reduction))
    exif = image.getexif()
    on_its_side = exif.get(PIL.ExifTags.Base.Orientation) in (5, 6, 7, 8)
    stated = exif.get_ifd(PIL.ExifTags.IFD.Exif).get(PIL.ExifTags.Base.FocalLengthIn35mmFilm)
    zoom = stated / FILM_DIAGONAL if isinstance(stated, int) and 10 <= stated <= 400 else None
    left_to_reduce = reduction if image.size == (width, height) else 1
    PIL.ImageOps.exif_transpose(image, in_place=True)
    upright = image.convert("RGB").reduce(left_to_reduce)
    upright.info = {}
    return Picture(upright, complex(height, width) if on_its_side else complex(width, height), zoom)


@lru_cache(maxsize=2)
def straightened(picture: Picture, record: PhotoRecord, table: Region) -> Raster:
    """Give as much of the table as a photo shows, from straight above and dimmed so that a ruling shows over it.

    It is true at the height of the highest mark, so that the tops of the bases lie under their outlines.
    """
    size, level = record.size or picture.full_size, max((mark.sighted.height for mark in record.marks), default=0.0)

    def pixels(region: Region) -> Points:
        steps = np.linspace(0, 1, CELLS + 1)
        across, down = steps * region.size.real, steps[:, None] * region.size.imag
        points = complex(region.low.real, region.high.imag) + across - 1j * down
        return record.to_pixels(points, level) * (picture.size.real / size.real)

    region = _part_shown(table, pixels, picture.size)
    cell = region.size * DETAIL / max(region.size.real, region.size.imag) / CELLS
    wide, tall, grid = math.ceil(cell.real), math.ceil(cell.imag), pixels(region)
    quads = np.stack([grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]], axis=-1)
    mesh = [
        ((i * wide, j * tall, (i + 1) * wide, (j + 1) * tall), quads[j, i].view(float).tolist())
        for j, i in np.argwhere(np.isfinite(quads).all(axis=-1)).tolist()
    ]
    shape, smoothing = (CELLS * wide, CELLS * tall), PIL.Image.Resampling.BILINEAR
    image = picture.image.transform(shape, PIL.Image.Transform.MESH, mesh, smoothing).point(lambda value: value // 2)
    image.putalpha(PIL.Image.new("L", picture.image.size, 255).transform(shape, PIL.Image.Transform.MESH, mesh))
    return Raster(np.asarray(image), region)


def _part_shown(table: Region, pixels: Callable[[Region], Points], size: complex) -> Region:
    grid, cell = pixels(table), table.size / CELLS
    rows, columns = np.nonzero(
        (grid.real >= 0) & (grid.real <= size.real) & (grid.imag >= 0) & (grid.imag <= size.imag)
    )
    if not len(rows):
        return table
    points = complex(table.low.real, table.high.imag) + columns * cell.real - 1j * rows * cell.imag
    return Region.around(points).padded(2 * abs(cell)).within(table)
