"""Marks: what a photo shows of one piece, or of one thing of known size that helps to measure it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.joint_fit import Sighted, Sighting, fit_jointly
from searoom.geometry.fitting.perspective import project
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.table import Piece
lazy from searoom.geometry.fitting.base_search import PatchReader
lazy from searoom.geometry.fitting.snap import snap

#: How a piece was marked: by a snap that was sure or unsure, as the user drew it, or by points set by hand.
type PieceMethod = Literal["snapped", "unsure", "drawn", "by-hand"]
#: A `ruler` is anything of known size. The `mat` also fixes the table's frame, and an `edge` one side of it.
type Reference = Literal["ruler", "mat", "edge"]

#: Long side + i short side.
PAPER = frozendict(A4=297 + 210j, Letter=279.4 + 215.9j)
#: The standard deviations of a careful click and of a feature that a snap finds, in pixels along each axis.
CLICK, FOUND = 2.0, 1.0
#: A sure snap of a ship states its own error in millimetres, with the pixels' part in it, so it adds only this.
LEAST_PIXELS = 0.1
#: What each method adds to those, in millimetres. That of a sure snap is for the centre of a disc.
OWN_ERRORS = frozendict({"snapped": 1.0, "unsure": 5.0, "drawn": 2.5, "by-hand": 0.25})
#: A snap's features share the error of the figures that place them, as if the base were this much larger or smaller.
PRINT_SIZE_ERROR = 0.005 + 0.005j
#: The points of a reference are at least this many pixels apart.
SHORTEST_SIDE = 40


@dataclass(frozen=True, kw_only=True)
class PhotoMark:
    """The points that were found or clicked on one thing in a photo, and how well they are known."""

    #: The id of its piece, or what a reference is called.
    name: str
    method: PieceMethod | Reference
    sighted: Sighted
    #: Its piece's type, and where the photo last put it.
    type: str = ""
    placed: Pose | None = None
    #: Whether the snap found the bow where the stroke began. It is only for telling the user, and is not saved.
    turned_round: bool = False

    @property
    def is_piece(self) -> bool:
        return self.method in OWN_ERRORS


def by_hand(piece: Piece, points: Sequence[tuple[complex, complex]], pixel_error: float = CLICK) -> PhotoMark:
    """Mark a piece by pairs of a point on top of its base and the pixel at which that is seen."""
    return _piece_mark(piece, "by-hand", [Sighting(*point) for point in points], pixel_error)


def can_snap(top: BaseTop) -> bool:
    """Tell whether a base has enough that is known about it to be looked for."""
    return bool(top.lines) or (top.size_known and not top.outline.ring)


def by_stroke(read: PatchReader, piece: Piece, stroke: Segment, cameras: PhotoCamera, scale_known: bool) -> PhotoMark:
    """Mark a piece by a rough stroke from stern to bow. It snaps to the base if it can. Raises ScenarioError."""
    top = piece.base_top
    if not can_snap(top):
        return _piece_mark(piece, "drawn", list(map(Sighting, top.ends, stroke, strict=True)), CLICK)
    try:
        found = snap(read, top, stroke, cameras, scale_known)
    except ValueError:
        raise _off_the_table() from None
    points = top.corners if top.outline.ring else (0j,)
    sightings = list(map(Sighting, points, project(found.to_pixels, np.array(points)).tolist(), strict=True))
    if top.outline.ring:
        if found.sure:
            mark = _piece_mark(piece, "snapped", found.sightings, LEAST_PIXELS, round(found.error, 2))
        else:
            mark = _piece_mark(piece, "unsure", sightings, FOUND)
        return replace(mark, turned_round=found.backwards)
    if found.sure:
        return _piece_mark(piece, "snapped", sightings, FOUND)
    return _piece_mark(piece, "unsure", sightings, FOUND, OWN_ERRORS["unsure"] / 2)


def by_tap(read: PatchReader, piece: Piece, pixel: complex, camera: PhotoCamera, cameras: PhotoCamera) -> PhotoMark:
    """Mark a round piece by a tap near its middle, with a camera that other marks give. Raises ScenarioError."""
    top = piece.base_top
    if not can_snap(top):
        return _piece_mark(piece, "drawn", [Sighting(0j, pixel)], CLICK)
    stern, bow = camera.to_pixels(camera.to_table(pixel, top.height) + np.array(top.ends), top.height).tolist()
    if not np.isfinite([stern, bow]).all():
        raise _off_the_table()
    return by_stroke(read, piece, (stern, bow), cameras, True)


def rectangle_mark(
    name: str, method: Reference, size: complex, pixels: Sequence[complex], camera: tuple[complex, float | None]
) -> PhotoMark:
    """Mark a sheet or the mat by its four corners, in any order. `camera` is the picture's size and focal length.

    Of the two sides that can be `size.real` long, the lower in the picture is the bottom. Raises ScenarioError.
    """
    _check_apart(pixels)
    middle = sum(pixels) / 4
    ring = sorted(pixels, key=lambda pixel: -np.angle(pixel - middle))
    sides = np.diff([*ring, ring[0]])
    bends = np.angle(np.roll(sides, 1) / sides, deg=True)
    if ((bends < 10) | (bends > 170)).any():
        raise ScenarioError("no view of a rectangle has these corners.", "Mark the four corners of one rectangle.")
    own = (0j, size.real + 0j, size, 1j * size.imag)
    turns = sorted((ring[i:] + ring[:i] for i in range(4)), key=lambda corners: -(corners[0] + corners[1]).imag)
    marks = [reference_mark(name, method, own, corners) for corners in turns]
    costs = [fit_jointly([mark.sighted], *camera).cost for mark in marks]
    return next(mark for mark, cost in zip(marks, costs, strict=True) if cost < min(costs) + 0.5)


def ruler_mark(name: str, length: float, pixels: Sequence[complex]) -> PhotoMark:
    """Mark the two ends of anything straight that lies on the table. Raises ScenarioError."""
    _check_apart(pixels)
    return reference_mark(name, "ruler", (0j, 1j * length), pixels)


def edge_mark(name: str, pixels: Sequence[complex]) -> PhotoMark:
    """Mark any two points of one edge of the mat. Raises ScenarioError."""
    _check_apart(pixels)
    sightings = tuple(map(Sighting, (-150j, 150j), pixels, strict=True))
    sighted = Sighted(sightings=sightings, pixel_error=CLICK, own_error=1.0, size_error=3 + 3j)
    return PhotoMark(name=name, method="edge", sighted=sighted)


def reference_mark(name: str, method: Reference, own: Sequence[complex], pixels: Sequence[complex]) -> PhotoMark:
    """Mark points of a flat thing. A mat is cut less exactly than paper is."""
    sighted = Sighted(
        sightings=tuple(map(Sighting, own, pixels, strict=True)),
        pixel_error=CLICK,
        own_error=1.0 if method == "mat" else 0.25,
    )
    return PhotoMark(name=name, method=method, sighted=sighted)


def _piece_mark(
    piece: Piece, method: PieceMethod, sightings: Sequence[Sighting], pixel_error: float, own_error: float = 0.0
) -> PhotoMark:
    top = piece.base_top
    sighted = Sighted(
        sightings=tuple(sightings),
        pixel_error=pixel_error,
        own_error=own_error or OWN_ERRORS[method],
        height=top.height,
        height_error=top.height_error,
        size_error=PRINT_SIZE_ERROR if method == "snapped" else top.size_error,
    )
    return PhotoMark(name=piece.id, method=method, sighted=sighted, type=piece.type)


def _check_apart(pixels: Sequence[complex]) -> None:
    if min(abs(a - b) for a, b in combinations(pixels, 2)) < SHORTEST_SIDE:
        raise ScenarioError("two of these points are almost the same.", "Drag one to where it belongs.")


def _off_the_table() -> ScenarioError:
    return ScenarioError("that is beyond the table's horizon.", "Mark the top of the base, not the model.")
