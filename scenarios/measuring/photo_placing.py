"""From a photo's marks to where each piece stands on the table, and how well that is known."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.collision.separation import separation
from searoom.geometry.fitting.base_search import PatchReader
from searoom.geometry.fitting.base_top import GUESSED_SIZE, Segment
from searoom.geometry.fitting.joint_fit import JointFit, Sighted, fit_jointly, usual_cameras
from searoom.geometry.plane import Floats, Points
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.table import Piece, SharedError, Table, TableEdge, Tolerance
from searoom.rulesets.core.units import Length, Unit
from searoom.scenarios.measuring.photo_marks import PhotoMark, by_stroke, by_tap
from searoom.scenarios.measuring.photo_record import PhotoRecord
from searoom.scenarios.measuring.tape import TAPE_KEYS

#: Millimetres. Pieces that seem to overlap by less than this are taken to be touching.
TOUCHING = 8
#: A mark whose points miss by more than this many standard deviations is not of the thing that it is said to be.
MOST_MISFIT = 6
#: How many of the errors that the pieces share are kept as such. The small rest counts as each piece's own.
SHARED_ERRORS = 4
#: Millimetres from a base's centre at which a turn is weighed against a shift.
ARM = 40
#: How far the print that a snap finds is from true on its base, as the card was cut and as it lies there.
PRINT_SLIP = Tolerance(position=0.31, heading=0.12)
#: The error, as a share, that the figures of all tokens have in common. More ships do not average it away.
TOKEN_SCALE_ERROR = 0.005
#: How many cameras stand for all those that may have taken a photo.
CAMERAS = 200
#: The table's edges, by the direction from each into the table.
EDGES: Mapping[complex, TableEdge] = frozendict({1 + 0j: "left", 1j: "bottom", -1 + 0j: "right", -1j: "top"})


class Placement(NamedTuple):
    """A photo's record with its camera brought up to date, and the keys to set on each piece, by id."""

    record: PhotoRecord
    keys: dict[str, dict[str, Any]]
    #: The pieces that were marked, where they now stand.
    pieces: list[Piece]
    #: The edges of the table that the photo does not place.
    unknown_edges: list[TableEdge]


def fit_marks(record: PhotoRecord) -> JointFit:
    """Fit the camera and all that is marked. Raises ScenarioError."""
    assert record.size
    if len(record.marks) > limits.PHOTO_MARKS:
        raise ScenarioError(f"a photo can have at most {limits.PHOTO_MARKS} marks.")
    try:
        return _fit(tuple(mark.sighted for mark in record.marks), record.size, record.focal)
    except ValueError:
        raise ScenarioError("these marks do not fix a view of the table.", "Mark a ship first.") from None


@lru_cache(maxsize=8)
def _fit(things: tuple[Sighted, ...], size: complex, focal: float | None) -> JointFit:
    return fit_jointly(things, size, focal)


def mark_piece(read: PatchReader, record: PhotoRecord, piece: Piece, stroke: Segment) -> PhotoMark:
    """Mark a piece by a stroke or, if both its ends are one pixel, a tap. The other marks say what camera to expect."""
    assert record.size
    others = tuple(mark for mark in record.marks if (mark.name, mark.is_piece) != (piece.id, True))
    if stroke[0] == stroke[1]:
        fit = fit_marks(replace(record, marks=others))
        return by_tap(read, piece, stroke[0], fit.camera, fit.likely_cameras(CAMERAS))
    trusted = tuple(mark for mark in others if mark.method not in ("unsure", "edge"))
    # One base alone looks much the same from two sides, so the camera that it gives may be the wrong one.
    if sum(1 if mark.is_piece else 2 for mark in trusted if len(mark.sighted.sightings) > 2) < 2:
        return by_stroke(read, piece, stroke, usual_cameras(record.size, record.focal, CAMERAS), False)
    return by_stroke(read, piece, stroke, fit_marks(replace(record, marks=trusted)).likely_cameras(CAMERAS), True)


def place_pieces(table: Table, record: PhotoRecord) -> Placement:
    """Stand each marked piece of a table where the photo shows it. Raises ScenarioError.

    The table has its pieces just where its file says. One that was moved since it was marked keeps that correction.
    """
    fit, marks = fit_marks(record), record.marks
    _check_misfits(marks, fit)
    pieces = {i: table.pieces[mark.name] for i, mark in enumerate(marks) if mark.is_piece}
    anchors = [i for method in ("mat", "edge") for i, mark in enumerate(marks) if mark.method == method]
    anchor, shown = anchors[0] if anchors else None, list(pieces) or list(range(len(marks)))
    shift, turn, known = _table_frame(
        table.size, fit.poses, shown, anchor, bool(anchors) and marks[anchors[0]].method == "mat"
    )
    poses = Poses(shift + turn * fit.poses.at, turn * fit.poses.turn)
    turning = np.array([len(mark.sighted.sightings) > 1 for mark in marks])
    tolerances = _tolerances(_with_scale_error(fit, marks), turn, turning, shown, anchor)

    placed, keys, new_marks = [], {}, list(marks)
    for i, piece in pieces.items():
        mark, pose = marks[i], poses.pose(i)
        pose = pose if turning[i] else Pose(pose.at, piece.pose.heading)
        new_marks[i] = replace(mark, placed=pose)
        slip = PRINT_SLIP if mark.method == "snapped" else Tolerance(0, 0)
        position = math.hypot(tolerances[i].position, slip.position, _end_error(mark, fit, i))
        heading = math.hypot(tolerances[i].heading, slip.heading) if turning[i] else 0.0
        tolerance = replace(tolerances[i], position=position, heading=heading)
        placed.append(replace(piece, pose=_corrected(pose, mark, piece), tolerance=tolerance, aside=False))
        measured = fit.length_errors[i] < GUESSED_SIZE and not piece.base_top.size_known
        keys[piece.id] = _size_keys(piece, mark, complex(fit.stretches[i]), table.unit) if measured else {}
    placed = [_allowing_for_overlaps(piece, placed) for piece in placed]
    for piece in placed:
        keys[piece.id] |= pose_keys(piece.pose, table.unit) | {"tolerance": _tolerance_keys(piece, table.unit)}
    camera = replace(fit.camera, aim=shift, turn=turn)
    unknown = [edge for edge in EDGES.values() if edge not in known]
    return Placement(replace(record, camera=camera, marks=tuple(new_marks)), keys, placed, unknown)


def pose_keys(pose: Pose, unit: Unit) -> dict[str, Any]:
    """Give the keys that stand a piece at a pose, with None for those that would place it some other way."""
    at = [_number(pose.at.real, unit), _number(pose.at.imag, unit)]
    return {"at": at, "heading": round(pose.heading, 2)} | dict.fromkeys(TAPE_KEYS)


def _check_misfits(marks: tuple[PhotoMark, ...], fit: JointFit) -> None:
    if fit.misfits.max() > MOST_MISFIT:
        mark = marks[int(fit.misfits.argmax())]
        with located(mark.name):
            if mark.is_piece:
                raise ScenarioError(
                    "its marks are not the shape and size of its base, beside all else that is marked.",
                    "Check its type, and that its corners go front left, front right, rear right, rear left.",
                )
            raise ScenarioError("its marks do not fit its size, beside all else that is marked.", "Check what it is.")


def _table_frame(
    size: complex, poses: Poses, shown: list[int], anchor: int | None, is_mat: bool
) -> tuple[complex, complex, list[TableEdge]]:
    """Give the shift and turn from the fit's frame to the table's, and the edges that they place.

    Where no edge says otherwise, the pieces are centred.
    """
    at = poses.at[shown]
    if anchor is None:
        # The picture stays upright, unless the pieces only fit along the table.
        turn = -1j if np.ptp(at.imag) > size.imag - 100 and np.ptp(at.imag) > np.ptp(at.real) else 1 + 0j
        return size / 2 - _middle(turn * at), turn, []
    origin, direction = complex(poses.at[anchor]), complex(poses.turn[anchor])
    if is_mat:
        return -origin / direction, 1 / direction, list(EDGES.values())
    inward = direction if ((at.mean() - origin) / direction).real >= 0 else -direction
    # The edge is whichever of the table's four keeps the picture most nearly upright.
    wanted = min(EDGES, key=lambda way: abs(way - inward))
    turn, on_edge = wanted / inward, 0j if wanted in (1, 1j) else size
    centred = size / 2 - _middle(turn * at)
    return centred + wanted * ((on_edge - centred - turn * origin) / wanted).real, turn, [EDGES[wanted]]


def _middle(points: Points) -> complex:
    return complex(points.real.min() + points.real.max(), points.imag.min() + points.imag.max()) / 2


def _with_scale_error(fit: JointFit, marks: tuple[PhotoMark, ...]) -> JointFit:
    """Add the error in the scale of the whole photo, if that comes from snapped tokens with no other ruler."""
    methods = {mark.method for mark in marks if len(mark.sighted.sightings) > 1}
    if "snapped" not in methods or methods & {"ruler", "mat"}:
        return fit
    shifts = TOKEN_SCALE_ERROR * fit.poses.at
    effect = np.stack([shifts.real, shifts.imag, np.zeros(len(marks))], axis=1)
    return replace(fit, shared_effects=np.concatenate([fit.shared_effects, effect[..., None]], axis=2))


def _tolerances(
    fit: JointFit, turn: complex, turning: NDArray[np.bool_], shown: list[int], anchor: int | None
) -> list[Tolerance]:
    """Work out each thing's tolerance: relative to the anchor or, with none, to all the pieces together."""
    weights = np.ones((len(turning), 3, 1))
    weights[:, 2, 0] = ARM * turning
    effects = fit.shared_effects
    if anchor is None:
        rigid = _rigid_motions(fit.poses.at)
        flat = [(array * weights)[shown].reshape(3 * len(shown), -1) for array in (rigid, effects)]
        effects = effects - rigid @ np.linalg.lstsq(flat[0], flat[1])[0]
    else:
        rigid = _rigid_motions(fit.poses.at - fit.poses.at[anchor])
        anchors_own = rigid @ np.linalg.cholesky(fit.own_covariances[anchor])
        effects = np.concatenate([effects - rigid @ effects[anchor], anchors_own], axis=2)
    largest = np.linalg.svd((effects * weights)[shown].reshape(3 * len(shown), -1))[2][:SHARED_ERRORS]
    variances = (effects**2).sum(axis=2) + np.einsum("nii->ni", fit.own_covariances)
    return [
        Tolerance(
            position=math.sqrt((x_variance + y_variance) / 2),
            heading=min(math.degrees(math.sqrt(turn_variance)), 45),
            shared=tuple(SharedError(turn * complex(x, y), -math.degrees(by) * turns) for x, y, by in each.T.tolist()),
        )
        for (x_variance, y_variance, turn_variance), each, turns in zip(
            variances.tolist(), effects @ largest.T, turning.tolist(), strict=True
        )
    ]


def _rigid_motions(points: Points) -> Floats:
    """Give what a shift in x, a shift in y and a turn about the origin do to poses at these points: (N, 3, 3)."""
    motions = np.tile(np.eye(3), (len(points), 1, 1))
    motions[:, 0, 2], motions[:, 1, 2] = -points.imag, points.real
    return motions


def _corrected(pose: Pose, mark: PhotoMark, piece: Piece) -> Pose:
    """Carry over any way in which the piece was moved by hand."""
    if not mark.placed:
        return pose
    by, degrees = mark.placed.local(piece.pose.at), math.degrees(cmath.phase(mark.placed.turn / piece.pose.turn))
    if abs(by) < 0.1 and abs(degrees) < 0.02:
        return pose
    return Pose(pose.place(by), (pose.heading + degrees) % 360)


def _allowing_for_overlaps(piece: Piece, others: list[Piece]) -> Piece:
    """Widen a piece's tolerance if it overlaps a better known one, as that shows the error to be at least so much."""
    assert piece.tolerance
    position = piece.tolerance.position
    for other in others:
        assert other.tolerance
        near = abs(other.pose.at - piece.pose.at) < other.outline.radius + piece.outline.radius
        if near and other is not piece and other.solid and piece.solid and other.tolerance.position <= position:
            depth = -separation(piece.outline, piece.pose, other.outline, other.pose).gap
            position = max(position, depth + 0.1) if depth <= TOUCHING else position
    return replace(piece, tolerance=replace(piece.tolerance, position=position))


def _end_error(mark: PhotoMark, fit: JointFit, index: int) -> float:
    """Give the error that a length taken from the photo adds at each end of a hull, as the file states it exactly."""
    if not fit.length_errors[index] < GUESSED_SIZE < mark.sighted.size_error.imag:
        return 0.0
    length = np.ptp([seen.own.imag for seen in mark.sighted.sightings]) * fit.stretches[index].imag
    return float(length * fit.length_errors[index] / 2)


def _size_keys(piece: Piece, mark: PhotoMark, stretch: complex, unit: Unit) -> dict[str, Any]:
    """Give the keys that state the size of a piece whose size was only a guess."""
    own = np.array([seen.own for seen in mark.sighted.sightings])
    front_left, _, rear_right, _ = piece.base_top.corners
    width, length = (rear_right - front_left).real * stretch.real, (front_left - rear_right).imag * stretch.imag
    step = unit.millimetres / 10**unit.decimals
    rounded = [Length(step * round(side / step)) for side in (width, length)]
    return dict(unit.export(piece.size_keys(rounded[0] if np.ptp(own.real) else None, rounded[1])))


def _tolerance_keys(piece: Piece, unit: Unit) -> dict[str, Any]:
    tolerance = piece.tolerance
    assert tolerance
    rows = [
        [_number(error.shift.real, unit), _number(error.shift.imag, unit), round(error.turn, 2) + 0.0]
        for error in tolerance.shared
    ]
    heading = {"heading": round(tolerance.heading, 2)} if tolerance.heading else {}
    return {"position": _number(max(tolerance.position, 0.05), unit), **heading, "shared": rows}


def _number(millimetres: float, unit: Unit) -> float:
    return round(millimetres / unit.millimetres, unit.decimals + 1) + 0.0
