"""A scenario's `[photo]`: the name of the picture, the camera that took it, and the marks that were made on it.

No ruling depends on it. It lets the viewer lay the picture under the table, and fit everything again for a new mark.
"""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator

from searoom.geometry.fitting.base_top import EXACT_SIZE
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.joint_fit import Sighted, Sighting
from searoom.geometry.fitting.perspective import homography, project
from searoom.geometry.plane import Points, from_xy
from searoom.geometry.pose import Pose
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.table import Table
from searoom.rulesets.core.units import MM, Unit
from searoom.rulesets.schema.fields import Degrees, Extent, Name, Point, Text
from searoom.rulesets.schema.spec import Spec, folded_keys
from searoom.scenarios.measuring.photo_marks import PhotoMark, reference_mark


@dataclass(frozen=True, kw_only=True)
class PhotoRecord:
    file: str
    #: The width + i height of the upright picture, in the pixels that the marks count. A format 1 file does not say.
    size: complex | None
    #: The focal length that the picture states, in those pixels.
    focal: float | None = None
    #: In the table's frame. There is none until something is marked, or in a format 1 file.
    camera: PhotoCamera | None = None
    marks: tuple[PhotoMark, ...] = ()

    @property
    def is_measured(self) -> bool:
        return bool(self.camera or self.marks)

    def to_pixels(self, points: Points, height: float = 0.0) -> Points:
        """Find where points over the table are in the picture. A format 1 file has only four corners on the table."""
        if self.camera:
            return self.camera.to_pixels(points, height)
        own, pixels = np.array([seen[:2] for seen in self.marks[0].sighted.sightings]).T
        return project(homography(own, pixels), points.ravel()).reshape(points.shape)

    def mark_of(self, piece: str) -> PhotoMark | None:
        return next((mark for mark in self.marks if mark.is_piece and mark.name == piece), None)

    def with_mark(self, new: PhotoMark) -> PhotoRecord:
        """Add a mark, in place of any other of the same thing."""
        kept = [mark for mark in self.marks if (mark.name, mark.is_piece) != (new.name, new.is_piece)]
        return replace(self, marks=(*kept, new))

    def following(self, table: Table) -> PhotoRecord:
        """Drop the marks of pieces that have gone or changed type, and follow those that have a new id."""
        marks = []
        for mark in self.marks:
            alike = [piece for piece in table.pieces.values() if piece.type == mark.type and not piece.aside]
            found = [piece for piece in alike if piece.id == mark.name] or [
                piece
                for piece in alike
                if mark.placed and abs(piece.pose.at - mark.placed.at) < 10 and not self.mark_of(piece.id)
            ]
            if found or not mark.is_piece:
                marks.append(replace(mark, name=found[0].id) if mark.is_piece else mark)
        return replace(self, marks=tuple(marks))

    def data(self) -> dict[str, Any]:
        """Give it as a file has it. Its lengths are in millimetres in every game."""
        assert self.size
        data: dict[str, Any] = {"file": self.file, "pixels": _pair(self.size, 0)}
        if self.focal:
            data["focal"] = round(self.focal, 1)
        if camera := self.camera:
            data["camera"] = {
                "aim": _pair(camera.aim, 3),
                "turn": round(math.degrees(cmath.phase(camera.turn)), 4),
                "tilt": _pair(camera.tilt * 180 / math.pi, 4),
                "distance": round(camera.distance, 3),
                "focal": round(camera.focal, 2),
                "distortion": round(camera.distortion, 5),
            }
        return data | ({"marks": list(map(_mark_data, self.marks))} if self.marks else {})


def _pair(point: complex, decimals: int) -> list[float]:
    return [round(float(part), decimals or None) for part in (point.real, point.imag)]


def _mark_data(mark: PhotoMark) -> dict[str, Any]:
    def written(seen: Sighting) -> str:
        across = [round(math.degrees(cmath.phase(seen.across)), 1)] if seen.across else []
        return " ".join(f"{number:zg}" for number in (*_pair(seen.own, 2), *_pair(seen.pixel, 1), *across))

    sighted, data = mark.sighted, dict[str, Any](name=mark.name, method=mark.method)
    if mark.placed:
        data |= {"type": mark.type, "at": _pair(mark.placed.at, 3), "heading": round(mark.placed.heading, 3)}
    return data | {
        "errors": [round(sighted.pixel_error, 2), sighted.own_error],
        "height": [sighted.height, sighted.height_error],
        "size_error": _pair(sighted.size_error, 4),
        "seen": ", ".join(map(written, sighted.sightings)),
    }


def _sightings(value: object) -> tuple[Sighting, ...]:
    """Read sightings: each is x and y on the thing, its pixel, and for a line the angle across it in the picture."""
    rows = [[float(word) for word in row.split()] for row in str(value)[:10_000].split(",")]
    if not all(len(row) in (4, 5) and all(abs(number) <= 1e5 for number in row) for row in rows):
        raise ScenarioError("this must be groups of four or five numbers, with commas between the groups.")
    return tuple(
        Sighting(complex(x, y), complex(right, down), cmath.rect(1, math.radians(across[0])) if across else None)
        for x, y, right, down, *across in rows
    )


def _four_pixels(value: object) -> object:
    if not (isinstance(value, list) and len(value) == 4):
        raise ScenarioError("this must be four pixels, like [[90, 800], [990, 810], [870, 150], [200, 140]].")
    return value


_Number = Annotated[float, Field(ge=-1e5, le=1e5)]
_Positive = Annotated[float, Field(ge=1e-4, le=1e6)]
_Height = Annotated[float, Field(ge=0, le=100)]


class _Camera(Spec):
    aim: Point
    turn: Degrees
    tilt: tuple[Degrees, Degrees]
    distance: _Positive
    focal: _Positive
    distortion: Annotated[float, Field(ge=-1, le=1)]

    def build(self, size: complex) -> PhotoCamera:
        return PhotoCamera(
            size=size,
            focal=self.focal,
            distance=self.distance,
            tilt=complex(*self.tilt) * math.pi / 180,
            distortion=self.distortion,
            aim=self.aim,
            turn=cmath.rect(1, math.radians(self.turn)),
        )


class _Mark(Spec):
    name: Name
    method: Literal["snapped", "unsure", "drawn", "by-hand", "ruler", "mat", "edge"]
    type: Name = ""
    at: Point | None = None
    heading: Degrees = 0.0
    errors: tuple[_Positive, _Positive]
    height: tuple[_Height, _Height] = (0.0, 0.0)
    size_error: tuple[_Positive, _Positive] = (EXACT_SIZE.real, EXACT_SIZE.imag)
    seen: Annotated[tuple[Any, ...], PlainValidator(_sightings)]

    def build(self) -> PhotoMark:
        sighted = Sighted(
            sightings=self.seen,
            pixel_error=self.errors[0],
            own_error=self.errors[1],
            height=self.height[0],
            height_error=self.height[1],
            size_error=complex(*self.size_error),
        )
        placed = None if self.at is None else Pose(self.at, self.heading)
        return PhotoMark(name=self.name, method=self.method, sighted=sighted, type=self.type, placed=placed)


class _Photo(Spec):
    file: Text
    pixels: tuple[_Positive, _Positive]
    focal: _Positive | None = None
    camera: _Camera | None = None
    marks: Annotated[tuple[_Mark, ...], Field(max_length=limits.PHOTO_MARKS, fail_fast=True)] = ()

    def build(self) -> PhotoRecord:
        if self.marks and not self.camera:
            raise ScenarioError("camera is missing.", "Take out the marks as well, and mark the photo again.")
        size, marks = complex(*self.pixels), tuple(mark.build() for mark in self.marks)
        camera = self.camera.build(size) if self.camera else None
        return PhotoRecord(file=self.file, size=size, focal=self.focal, camera=camera, marks=marks)


class _Format1Photo(Spec):
    """The form that format 1 had: the corners of a rectangle of some size, whose centre is at a point of the table."""

    file: Text
    corners: Annotated[tuple[tuple[_Number, _Number], ...], BeforeValidator(_four_pixels)]
    size: Extent
    at: Point

    def build(self) -> PhotoRecord:
        pixels, half = from_xy(self.corners), self.size / 2
        sides = np.roll(pixels, -1) - pixels
        if ((np.roll(sides, 1) * sides.conj()).imag < 1).any():
            raise ScenarioError(
                "no view of a rectangle has these corners: one is inside the others, or they are out of order.",
                "They go bottom left, bottom right, top right, top left.",
            )
        own = [self.at + corner for corner in (-half, half.conjugate(), half, -half.conjugate())]
        mark = reference_mark("Four corners", "mat", own, pixels.tolist())
        return PhotoRecord(file=self.file, size=None, marks=(mark,))


def read_photo(data: Mapping[str, Any], unit: Unit) -> PhotoRecord | None:
    """Read a scenario's `[photo]`, if it has one. Raises ScenarioError."""
    if "photo" not in data:
        return None
    with located("photo"):
        photo = data["photo"]
        if isinstance(photo, Mapping) and not folded_keys(photo).keys().isdisjoint({"corners", "size", "at"}):
            return _Format1Photo.read(photo, unit).build()
        return _Photo.read(photo, MM).build()
