"""Writing what a photograph shows into the open scenario. Each function makes one edit, which can be undone."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from searoom.geometry.collision.clearance import overlapping
from searoom.geometry.collision.separation import separation
from searoom.geometry.fitting.least_squares import Fit
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.solids import solids
from searoom.rulesets.core.table import Piece, PieceSet, Table
from searoom.scenarios.document import Document
from searoom.scenarios.file import editing
from searoom.scenarios.measuring.photo import Calibration
from searoom.scenarios.measuring.tape import TAPE_KEYS

#: Millimetres. Pieces that seem to overlap by less than this in a photograph are taken to be touching.
TOUCHING = 8


def record(document: Document, path: Path, calibration: Calibration, is_table: bool) -> None:
    table, path = document.scenario.start, path.resolve()
    if document.path and path.is_relative_to(folder := document.path.parent.resolve()):
        path = path.relative_to(folder)
    photo = {
        "file": path.as_posix(),
        "corners": [[round(pixel.real, 1), round(pixel.imag, 1)] for pixel in calibration.corners],
        "size": _pair(table, calibration.size),
        "at": _pair(table, calibration.at),
    }
    resized = is_table and calibration.size != table.size
    document.change(None, {"photo": photo, **({"table": photo["size"]} if resized else {})})


def stand(document: Document, piece: Piece, fit: Fit, new: Mapping[str, Any] | None) -> list[str]:
    """Put a piece where it was seen; `new` has the keys of one that is not on the table yet.

    Returns the ids of the pieces, not measured yet, that had to be moved out of its way.
    """
    table, text = document.scenario.start, document.version.text
    others = [other for other in solids(table) if other.id != piece.id and piece.solid]
    position, moved = fit.position, []
    taken = [*others, replace(piece, pose=fit.pose)]
    for other in others:
        if abs(other.pose.at - fit.pose.at) < other.outline.radius + piece.outline.radius:
            depth = -separation(piece.outline, fit.pose, other.outline, other.pose).gap
            if table.tolerance.position < depth <= TOUCHING:
                position = max(position, depth + 0.05)  # the overlap shows that the error is at least this
            elif depth > TOUCHING and other.tolerance is None and other.group != "obstacles":
                taken.append(replace(other, pose=_free_spot(table, other, taken)))
                text = editing.changed(text, document.entry_of(other), _keys(table, taken[-1].pose))
                moved.append(other.id)
    known = {"position": _length(table, max(position, 0.05))}
    keys = _keys(table, fit.pose) | {"tolerance": known | ({"heading": round(fit.heading, 2)} if fit.heading else {})}
    if new:
        text = editing.added(text, piece.group, {**new, **keys})
    else:
        entry = document.entry_of(piece)
        values = document.values(entry)
        if isinstance(values.get("outline"), list) and not values.keys() & {"at", *TAPE_KEYS}:
            keys["outline"] = table.unit.export(list(piece.outline.ring))  # with at, it is measured from that point
        text = editing.changed(text, entry, keys | {"aside": None})
    document.rewrite(text)
    return moved


def _length(table: Table, millimetres: float) -> float:
    return editing.plain(round(millimetres / table.unit.millimetres, table.unit.decimals + 1))


def _pair(table: Table, point: complex) -> list[float]:
    return [_length(table, point.real), _length(table, point.imag)]


def _keys(table: Table, pose: Pose) -> dict[str, Any]:
    return {"at": _pair(table, pose.at), "heading": editing.plain(round(pose.heading, 2))} | dict.fromkeys(TAPE_KEYS)


def _free_spot(table: Table, piece: Piece, taken: list[Piece]) -> Pose:
    steps = np.linspace(0.08, 0.92, 15)
    spots = np.array([complex(x, y) for y in steps * table.size.imag for x in steps * table.size.real])
    poses = Poses(spots, np.full(len(spots), piece.pose.turn))
    return poses.pose(int(overlapping(piece.outline, poses, PieceSet(taken).layout).argmin()))
