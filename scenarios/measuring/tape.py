"""Placing a piece by tape measure: from the table's edges, from other pieces, or touching them."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from searoom.geometry.outline import Outline
from searoom.geometry.pose import Pose
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.table import Piece, Table, Tolerance, keep_apart
from searoom.rulesets.core.units import Unit
from searoom.rulesets.schema.fields import Name, Point, Span
from searoom.rulesets.schema.setup import PieceSpec, Setup, entries
from searoom.rulesets.schema.spec import Spec, place_of
lazy from searoom.geometry.fitting.least_squares import Fit, landmarks
lazy from searoom.scenarios.measuring.pose_solver import EDGES, PoseProblem, Reading, solve_pose
lazy from searoom.scenarios.measuring.tape_errors import TapeErrors

#: The keys that place a piece in place of `at`. Whatever writes `at` must take them out.
TAPE_KEYS = PieceSpec.loader_keys

_SYNONYMS = {"back": "rear", "stern": "rear", "aft": "rear", "bow": "front", "fore": "front", "center": "centre"}
_SYNONYMS |= {"port": "left", "starboard": "right"}


class _Measurement(Spec):
    own: Name | None = Field(None, alias="from")
    to: Name
    distance: Span


class _Tape(Spec):
    tape: Annotated[tuple[_Measurement, ...], Field(max_length=limits.MEASUREMENTS)] = ()
    touching: Annotated[
        tuple[Name, ...], BeforeValidator(lambda v: v if isinstance(v, list) else [v]), Field(max_length=4)
    ] = ()
    near: Point | None = None


class TapedPiece(NamedTuple):
    """A piece that is placed by measurements, and where the file has it."""

    group: str
    number: int
    place: str
    given: _Tape


class TapeResult(NamedTuple):
    #: One on each piece that was placed.
    notes: list[str]
    #: By id, for those pieces and the ones that they were measured from.
    tolerances: dict[str, Tolerance]


def take_tapes(data: dict[str, Any], unit: Unit) -> list[TapedPiece]:
    """Take the measurements off each piece that has them, and stand it anywhere so that its game can build it."""
    found = []
    for group, i, entry in entries(data):
        if given := {key: entry.pop(key) for key in TAPE_KEYS if key in entry}:
            with located(place := place_of(group, i, entry)):
                tape = _Tape.read(given, unit)
                if not (tape.tape or tape.touching):
                    raise ScenarioError("there is nothing to place it by.", "Give at, or tape, or touching.")
                if "at" in entry:
                    raise ScenarioError("it has both at and measurements.", "For a rough position, write near.")
            data[group][i] = entry | {"at": [0, 0]}
            found.append(TapedPiece(group, i, place, tape))
    if sum(len(each.given.tape) + len(each.given.touching) for each in found) > limits.ALL_MEASUREMENTS:
        raise ScenarioError(f"a file can hold at most {limits.ALL_MEASUREMENTS} measurements, by tape or touching.")
    return found


def place_taped(data: dict[str, Any], taped: Sequence[TapedPiece], setup: Setup, table: Table) -> TapeResult:
    """Write each taped piece's pose into the data."""
    waiting = {getattr(setup, each.group)[each.number].id: each for each in taped}
    targets = {}
    for name, each in waiting.items():
        with located(each.place):
            targets[name] = [_target(m.to, table) for m in each.given.tape]
            targets[name] += [(names.exactly(other, table.pieces, "piece"), None) for other in each.given.touching]
    standing = {piece.id: piece.pose for piece in table.pieces.values() if piece.id not in waiting}
    notes, errors = [], TapeErrors(table)
    for name in _placing_order(targets, waiting):
        each, piece = waiting[name], table.pieces[name]
        entry = data[each.group][each.number]
        problem = partial(_pose_problem, piece, each.given, "heading" in entry, targets[name], table, standing)
        with located(each.place):
            fit = _solve_pose(problem({}))
        errors.add(name, fit, {to: standing[to] for to, _ in targets[name] if to in standing}, problem)
        standing[name] = fit.pose
        at = [f"{part:.10f} mm" for part in (fit.pose.at.real, fit.pose.at.imag)]
        known = {"position": f"{fit.position:.6f} mm", "heading": fit.heading}
        entry |= {"at": at, "heading": fit.pose.heading, "tolerance": known}
        heading = f", heading {round(fit.pose.heading, 1) % 360:g}" if piece.outline.ring else ""
        notes.append(
            f"The measurements put {name} at {table.unit.point_text(fit.pose.at)}{heading}, to within about "
            f"{table.unit.text(fit.position)}" + (f" and {fit.heading:.1f} degrees." if heading else ".")
        )
    return TapeResult(notes, errors.tolerances)


@lru_cache(maxsize=256)
def _solve_pose(problem: PoseProblem) -> Fit:
    return solve_pose(problem)


def _placing_order(targets: Mapping[str, list[tuple[str, str | None]]], waiting: Mapping[str, TapedPiece]) -> list[str]:
    needs = {name: [to for to, _ in found if to in waiting] for name, found in targets.items()}
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle = error.args[1][1:]
        what = f"{names.listed(circle)} are measured from each other" if circle[1:] else "it is measured from itself"
        with located(waiting[circle[0]].place):
            raise ScenarioError(f"{what}.", "Place one by at, or from the table's edges alone.") from None


def _point_name(text: str) -> str:
    said = [_SYNONYMS.get(word, word) for word in names.words(text) if word not in ("corner", "edge", "s")]
    return " ".join(sorted(said, key=lambda word: word in ("left", "right")))


def _target(text: str, table: Table) -> tuple[str, str | None]:
    """Read what was measured to: an edge or a piece's id, and the name of a point on that piece, if one is given."""
    ids = {names.folded(name): name for name in table.pieces}
    words = names.folded(text).split("_")
    for cut in range(len(words), 0, -1):
        if name := ids.get("_".join(words[:cut]).removesuffix("'s")):
            return name, _point_name(" ".join(words[cut:])) or None
    edge = " ".join(word for word in words if word not in ("the", "table", "edge")) + " edge"
    if edge in EDGES:
        return edge, None
    error = names.unknown(text, [*EDGES, *table.pieces], "edge or piece")
    error.fix += ' A corner of a piece is written like "victory front left".'
    raise error


def _point(piece: Piece, name: str) -> complex:
    marks = landmarks(piece.outline)
    return marks[names.exactly(name, marks, f"point of {piece.id}")]


def _pose_problem(
    piece: Piece,
    given: _Tape,
    heading_given: bool,
    targets: list[tuple[str, str | None]],
    table: Table,
    placed: Mapping[str, Pose],
    moved: Mapping[str, Pose],
) -> PoseProblem:
    """State a piece's readings, with the pieces that are `placed` so far, some of which may be `moved`."""
    standing = {**placed, **moved}

    def base(of: Piece) -> Outline:
        return Outline(of.outline.ring) if of.outline.ring else of.outline

    for to, _ in targets:
        if to in table.pieces and not table.pieces[to].in_play:
            raise ScenarioError(f"{to} is not on the table, so nothing can be measured from it.")
    readings = []
    for measured, (to, point) in zip(given.tape, targets, strict=False):
        own = _point(piece, _point_name(measured.own)) if measured.own else base(piece)
        if to not in table.pieces:
            readings.append(Reading(own, to, measured.distance))
        elif point:
            readings.append(Reading(own, standing[to].place(_point(table.pieces[to], point)), measured.distance))
        else:
            readings.append(Reading(own, (base(table.pieces[to]), standing[to]), measured.distance))
    for to, _ in targets[len(given.tape) :]:
        readings.append(Reading(piece.outline, (table.pieces[to].outline, standing[to]), 0.0))
    known = table.tolerance_of(piece)
    return PoseProblem(
        outline=piece.outline,
        readings=tuple(readings),
        heading=piece.pose.heading if heading_given or not piece.outline.ring else None,
        near=given.near,
        others=tuple(
            (p.outline, standing[p.id]) for p in table.solids.pieces if keep_apart(piece, p) and p.id in standing
        ),
        size=table.size,
        unit=table.unit,
        error=known.position,
        heading_error=math.radians(known.heading),
    )
