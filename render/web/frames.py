"""Turning a view and a scene into what a page is sent. Only what has changed goes out."""

import io
from dataclasses import fields, is_dataclass
from itertools import count
from xml.etree.ElementTree import tostring

import PIL.Image

from searoom.render.backends import svg
from searoom.render.interaction.view import Line, View
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Raster, Scene
from searoom.render.scene.layout import lay_out
from searoom.render.web.messages import PageCamera

#: A page forgets its drawings once it has been sent this many, as each plotted move adds some.
MOST_DRAWINGS = 400
#: How many of the latest images a page can still fetch.
MOST_IMAGES = 4
_image_numbers = count()


class _PageLibrary(svg.SharedDefinitions):
    """Images are fetched apart, so that a photo is sent once and not with each frame."""

    def __init__(self, visitor: str, images: dict[int, Raster]) -> None:
        super().__init__()
        self._visitor, self._images = visitor, images

    def address(self, raster: Raster) -> str:
        number = next((number for number, known in self._images.items() if known is raster), None)
        if number is None:
            self._images[number := next(_image_numbers)] = raster
            for old in list(self._images)[:-MOST_IMAGES]:
                del self._images[old]
        return f"visitors/{self._visitor}/images/{number}"


class FrameWriter:
    """Remembers what one connection has been sent. `images` is filled with those that its frames refer to."""

    def __init__(self, visitor: str, images: dict[int, Raster]) -> None:
        self._visitor, self._images = visitor, images
        self._library = _PageLibrary(visitor, images)
        self._view: View | None = None
        self._parts: list[str] = []

    def frame(self, view: View, scene: Scene, camera: Camera) -> dict[str, object]:
        """Give the camera, the view if it is new, new drawings, and the table's parts, each None if it is as it was."""
        if len(self._library) > MOST_DRAWINGS:
            self._library, self._parts = _PageLibrary(self._visitor, self._images), []
        known = len(self._library)
        parts = [tostring(svg.element(part, self._library), "unicode") for part in lay_out(scene, camera).parts]
        before = dict(enumerate(self._parts))
        frame: dict[str, object] = {
            "camera": PageCamera.of(camera).model_dump(),
            "view": None if view == self._view else plain(view),
            "keep_drawings": known,
            "drawings": self._library.definitions(known),
            "parts": [None if before.get(index) == part else part for index, part in enumerate(parts)],
        }
        self._view, self._parts = view, parts
        return frame


def plain(value: object) -> object:
    """Turn any part of a view into data for JSON. Each object says its `type`."""
    if is_dataclass(value):
        return {"type": type(value).__name__} | {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    match value:
        case Line():
            return value._asdict()
        case tuple():
            return [plain(item) for item in value]
        case complex():
            return [value.real, value.imag]
    return value


def encoded(raster: Raster) -> tuple[bytes, str]:
    """Give an image as a file, with its media type. It has no metadata."""
    image, file = PIL.Image.fromarray(raster.pixels), io.BytesIO()
    if raster.pixels[..., 3].all():
        image.convert("RGB").save(file, "JPEG", quality=85)
        return file.getvalue(), "image/jpeg"
    image.save(file, "WEBP", quality=80, method=0)
    return file.getvalue(), "image/webp"
