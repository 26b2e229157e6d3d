"""Tracing a hull's outline on a photo."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from searoom.geometry.fitting.base_top import GUESSED_SIZE
from searoom.geometry.fitting.joint_fit import Sighting
from searoom.geometry.plane import Points
from searoom.rulesets.core.errors import ScenarioError
from searoom.scenarios.measuring.photo_marks import PhotoMark
from searoom.scenarios.measuring.photo_placing import fit_marks
from searoom.scenarios.measuring.photo_record import PhotoRecord

#: Millimetres.
SHORTEST_HULL = 10


class TracedHull(NamedTuple):
    #: In the ship's own frame, whose origin is halfway from stern to bow.
    outline: Points
    #: The ship's mark, moved to the traced stern and bow.
    mark: PhotoMark


def require_scale(record: PhotoRecord, mark: PhotoMark) -> None:
    """Refuse to measure a marked ship in a photo whose own scale is only a guess."""
    if fit_marks(record).length_errors[record.marks.index(mark)] >= GUESSED_SIZE:
        raise ScenarioError("nothing in this photo has a known size.", "First mark a sheet of paper or a ruler.")


def trace_hull(record: PhotoRecord, mark: PhotoMark, pixels: Sequence[complex], pixel_error: float) -> TracedHull:
    """Work out a hull from the pixels of the middle of its stern, the tip of its bow, and the way round from there."""
    assert record.camera
    points = record.camera.to_table(pixels, mark.sighted.height)
    stern, bow = points[:2]
    if not (np.isfinite(points).all() and abs(bow - stern) >= SHORTEST_HULL):
        raise ScenarioError("these points are not a hull on the table.", "Drag each to where it belongs.")
    own = (points - (stern + bow) / 2) * 1j * abs(bow - stern) / (bow - stern)
    ends = tuple(Sighting(complex(point), pixel) for point, pixel in zip(own[:2], pixels, strict=False))
    # The mark keeps its doubt about the size, since this photo cannot check a size that was taken from it.
    sighted = replace(mark.sighted, sightings=ends, pixel_error=pixel_error)
    return TracedHull(own[1:], replace(mark, method="by-hand", sighted=sighted, placed=None))
