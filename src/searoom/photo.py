"""Making a scenario from a photo and the pixels of its ships' corners."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from searoom.geometry.fitting.least_squares import CORNERS
from searoom.rulesets import game_named
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.schema.setup import FORMAT
from searoom.rulesets.schema.spec import folded_keys, place_of
from searoom.scenarios.file.loader import build_start, from_data
from searoom.scenarios.measuring.photo_marks import by_hand
from searoom.scenarios.measuring.photo_placing import place_pieces
from searoom.scenarios.measuring.photo_record import PhotoRecord
from searoom.scenarios.scenario import Scenario
lazy from searoom.render.interaction import photo_picture

#: Millimetres. A ship that cannot be placed better than this is not placed.
MOST_UNCERTAINTY = 60


def from_photo(path: str | os.PathLike[str], game: str, ships: Iterable[Mapping[str, Any]]) -> Scenario:
    """Make a scenario from a photo. The ships are its ruler, and each gets the tolerance to which it is known.

    Each ship has a file's keys, with `corners` in place of `at`: the pixels of its base's top corners in the upright
    picture, as front left, front right, rear right, rear left. A hidden one is None. Raises ScenarioError.
    """
    picture = photo_picture.decode(photo_picture.read_file(Path(path)), Path(path).name)
    with located("game"):
        rules = game_named(game)
    entries, corners = [], []
    for i, ship in enumerate(ships):
        with located(place_of("ships", i, ship)):
            if not isinstance(ship, Mapping) or i >= limits.PHOTO_MARKS:
                raise ScenarioError(f"ships must be a list of at most {limits.PHOTO_MARKS} mappings.")
            entries.append(keys := folded_keys(ship))
            corners.append(_read_corners(keys.pop("corners", None), picture.full_size))
            if clashing := keys.keys() & {"at", "heading"}:
                raise ScenarioError(f"the photo gives its {min(clashing)}.", "Leave that out.")
    if not entries:
        raise ScenarioError("there are no ships, so nothing measures the photo.")
    data = {"format": FORMAT, "game": rules.info.name, **rules.info.starter}
    table = build_start(rules, data | {"ships": [keys | {"at": [0, 0]} for keys in entries]}, None)[1]
    pieces = [piece for piece in table.pieces.values() if piece.group == "ships"]
    marks = tuple(
        by_hand(piece, [(piece.base_top.corners[k], pixel) for k, pixel in pixels.items()])
        for piece, pixels in zip(pieces, corners, strict=True)
    )
    size = picture.full_size
    record = PhotoRecord(file=Path(path).resolve().as_posix(), size=size, focal=picture.focal(size), marks=marks)
    placement = place_pieces(table, record)
    for piece in placement.pieces:
        if table.tolerance_of(piece).position > MOST_UNCERTAINTY:
            raise ScenarioError(f"these corners leave {piece.id} too loosely placed.", "Give more corners or ships.")
    placed = [
        {key: value for key, value in (keys | placement.keys[piece.id]).items() if value is not None}
        for keys, piece in zip(entries, pieces, strict=True)
    ]
    found = {"unknown_edges": placement.unknown_edges, "ships": placed, "photo": placement.record.data()}
    return from_data(data | found, Path(path).name)


def _read_corners(corners: Any, size: complex) -> dict[int, complex]:
    """Give the pixel of each corner that is not hidden, by its place in the list."""
    example = "Give them like [(410, 300), (520, 310), None, (390, 480)]: " + ", ".join(CORNERS) + "."
    try:
        given: Sequence[Any] = list(corners)
        pairs = {k: tuple(corner) for k, corner in enumerate(given) if corner is not None}
        pixels = {k: complex(float(x), float(y)) for k, (x, y) in pairs.items()}
    except TypeError, ValueError:
        raise ScenarioError("corners must be four pixels.", example) from None
    if len(given) != len(CORNERS):
        raise ScenarioError("corners must be four pixels.", example)
    if len(set(pixels.values())) < 2:
        raise ScenarioError("at least two different corners must show.")
    for k, pixel in pixels.items():
        if not (0 <= pixel.real <= size.real and 0 <= pixel.imag <= size.imag):
            raise ScenarioError(
                f"its {CORNERS[k]} corner is outside the picture, which is {size.real:g} by {size.imag:g} upright.",
                "Give None for a corner that does not show.",
            )
    return pixels
