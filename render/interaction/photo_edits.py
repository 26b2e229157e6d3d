"""Writing what a photograph shows into the open scenario. Each function makes one edit, which can be undone."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import overlapping
from searoom.geometry.collision.separation import separation
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.solids import solids
from searoom.rulesets.core.table import Piece, PieceSet, Table, keep_apart
from searoom.scenarios.document import Document
from searoom.scenarios.file import editing, toml_writer
from searoom.scenarios.measuring.photo_marks import PhotoMark
from searoom.scenarios.measuring.photo_placing import place_pieces, pose_keys
from searoom.scenarios.measuring.photo_record import PhotoRecord


class Subject(NamedTuple):
    """A piece to mark."""

    piece: Piece
    #: Its keys, if it is not on the table yet.
    new: Mapping[str, Any] | None = None


def attach(document: Document, jpeg: bytes, size: complex, focal: float | None) -> None:
    """Make a picture the scenario's photo, with nothing marked on it yet."""
    name = f"photo-{hashlib.sha256(jpeg).hexdigest()[:10]}.jpg"
    document.attachments[name] = jpeg
    document.rewrite(_with_record(document.version.text, PhotoRecord(file=name, size=size, focal=focal)))


def add_mark(document: Document, record: PhotoRecord, mark: PhotoMark, subject: Subject | None) -> list[str]:
    """Add a mark, and stand every marked piece where the photo now shows it. Raises ScenarioError.

    Returns the ids of the pieces, not marked yet, that had to be moved out of the way.
    """
    table = document.as_written()[1]
    record = record.following(table).with_mark(mark)
    if subject and subject.new:
        piece = subject.piece
        table = replace(table, pieces=table.pieces.of({**table.pieces, piece.id: piece}))
    return _stand_pieces(document, table, record, subject)


def remove_mark(document: Document, record: PhotoRecord, mark: PhotoMark) -> None:
    """Take away a sheet, ruler or edge. Pieces that nothing is left to measure stay where they are."""
    table = document.as_written()[1]
    record = replace(record, marks=tuple(other for other in record.marks if other != mark)).following(table)
    if any(len(other.sighted.sightings) > 1 for other in record.marks):
        _stand_pieces(document, table, record, None)
    else:
        document.rewrite(_with_record(document.version.text, replace(record, camera=None, marks=())))


def _stand_pieces(document: Document, table: Table, record: PhotoRecord, subject: Subject | None) -> list[str]:
    placement, text = place_pieces(table, record), _without_record(document.version.text)
    for piece in placement.pieces:
        keys = placement.keys[piece.id]
        if subject and subject.new and piece.id == subject.piece.id:
            text = editing.added(text, piece.group, {**subject.new, **keys})
        else:
            text = editing.changed(text, document.entry_of(piece), document.unpinned(piece) | keys | {"aside": None})
    marked = [piece for piece in placement.pieces if piece.solid]
    unmarked = [piece for piece in solids(table) if piece.id not in placement.keys]
    moved = [piece for piece in unmarked if piece.group != "obstacles" and _overlaps(table, piece, marked)]
    for piece in moved:
        pose = _free_spot(table, piece, [*marked, *unmarked])
        marked.append(replace(piece, pose=pose))
        keys = pose_keys(pose, table.unit) | {"tolerance": None}
        text = editing.changed(text, document.entry_of(piece), keys)
    text = editing.changed(text, None, {"unknown_edges": placement.unknown_edges or None})
    document.rewrite(_with_record(text, placement.record))
    return [piece.id for piece in moved]


def _without_record(text: str) -> str:
    return editing.changed(text, None, {"photo": None}).rstrip() + "\n"


def _with_record(text: str, record: PhotoRecord) -> str:
    """Write `[photo]` afresh, at the end, where its many numbers are out of a reader's way."""
    data = record.data()
    marks = [toml_writer.entry("photo.marks", mark) for mark in data.pop("marks", ())]
    return toml_writer.document(_without_record(text).rstrip(), f"[photo]\n{toml_writer.keys(data)}", *marks)


def _overlaps(table: Table, piece: Piece, others: list[Piece]) -> bool:
    """Tell whether a piece stands on any of some others by more than a measuring error."""
    near = [o for o in others if abs(o.pose.at - piece.pose.at) < o.outline.radius + piece.outline.radius]
    allowed = table.tolerance_of(piece).position
    return any(
        separation(piece.outline, piece.pose, other.outline, other.pose).gap < -allowed
        for other in near
        if keep_apart(piece, other)
    )


def _free_spot(table: Table, piece: Piece, taken: list[Piece]) -> Pose:
    steps = np.linspace(0.08, 0.92, 15)
    spots = np.array([complex(x, y) for y in steps * table.size.imag for x in steps * table.size.real])
    poses = Poses(spots, np.full(len(spots), piece.pose.turn))
    return poses.pose(int(overlapping(piece.outline, poses, PieceSet(taken).layout).argmin()))
