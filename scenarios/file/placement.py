"""Checking that the pieces can stand where the file puts them, and parting those that a measuring error overlaps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from searoom.geometry.collision.clearance import edge_clearance
from searoom.geometry.collision.neighbours import pair_gaps
from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Poses
from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.solids import near_pairs, solids
from searoom.rulesets.core.table import Objection, Piece, Table

#: Finding how to part two outlines takes time in the product of their convex parts. This much is spent on a table.
MOST_EFFORT = 3_000

_separation = lru_cache(maxsize=1024)(separation)


def _allowed_overlap(table: Table, a: Piece, b: Piece) -> float:
    """Give the deepest overlap between two pieces that counts as a measuring error."""
    return max(table.tolerance.position, table.tolerance_of(a).position, table.tolerance_of(b).position)


def separate_overlaps(table: Table) -> Table:
    """Move solid pieces off each other. Raises ScenarioError where that takes more than the tolerance."""
    if sum(len(piece.outline.ring) for piece in table.pieces.values()) > limits.ALL_OUTLINE_POINTS:
        raise ScenarioError(f"the pieces' outlines have more than {limits.ALL_OUTLINE_POINTS:,} points in all.")
    if len({piece.outline for piece in table.pieces.values()}) > limits.SHAPES:
        raise ScenarioError(f"the pieces have more than {limits.SHAPES} different shapes.")
    for piece in solids(table):
        _check_on_table(table, piece)
    notes: list[str] = []
    effort = sweep = 0
    while True:
        before, moved = table, dict[str, Piece]()
        for first, second, least in _overlaps(solids(before)):
            a, b = moved.get(first.id, first), moved.get(second.id, second)
            cost = 15 + (len(a.outline.parts) + len(a.outline.discs)) * (len(b.outline.parts) + len(b.outline.discs))
            if cost > MOST_EFFORT:
                raise _refusal(table, a, b, least, "at least ")
            depth = -_separation(a.outline, first.pose, b.outline, second.pose).gap
            if not sweep and depth > _allowed_overlap(table, a, b) + TOUCH:
                raise _refusal(table, a, b, depth)
            if (effort := effort + cost) > MOST_EFFORT:
                raise ScenarioError(f"{a.id} and {b.id} start overlapping, among too many to part.", "Move them apart.")
            if not sweep:
                notes.append(
                    f"{a.id} and {b.id} start overlapping by {table.unit.text(depth)}, which is within the tolerance, "
                    "so they are taken to be touching and moved apart."
                )
            # In a crowd each move makes a smaller overlap elsewhere. A little slack ends that.
            moved |= {piece.id: piece for piece in _move_apart(table, a, b, 0.02 * max(sweep - 2, 0))}
        if not moved:
            return replace(table, notes=(*table.notes, *notes)) if notes else table
        table, sweep = before.with_pieces(*moved.values()), sweep + 1


def with_edge_objections(table: Table) -> Table:
    """Object to each base that is further off the table than a measuring error could put it."""
    objected = []
    for piece in table.pieces.values():
        if piece.in_play and piece.group != "obstacles" and (over := _overhang(table, piece)):
            unit = table.unit
            objection = Objection(
                f"its base starts {unit.text(over)} off the table, which ends at {unit.point_text(table.size)}.",
                f'Check its position: a bare number is in {unit.in_full}. For another unit, write it like "24 in".',
            )
            objected.append(replace(piece, objection=objection))
    return table.with_pieces(*objected) if objected else table


def is_on_table(table: Table, piece: Piece) -> bool:
    """Tell whether a file may put a piece where it stands, as far as the table's edges go."""
    return piece.group == "obstacles" or (_centre_is_on(table, piece) and not _overhang(table, piece))


def _centre_is_on(table: Table, piece: Piece) -> bool:
    (low, high), at = table.bounds, piece.pose.at
    return low.real <= at.real <= high.real and low.imag <= at.imag <= high.imag


def _overhang(table: Table, piece: Piece) -> float:
    """Give how far a base sticks out over the table's edge, or 0 if that is within its tolerance."""
    at, far = piece.pose.at, table.size - piece.pose.at
    if min(at.real, at.imag, far.real, far.imag) >= piece.outline.radius:
        return 0.0
    # Shield dials may hang over the edge.
    base = Outline(piece.outline.ring) if piece.outline.ring else piece.outline
    over = -edge_clearance(base, piece.pose.array, table.bounds).item()
    return over if over > max(table.tolerance.position, table.tolerance_of(piece).position) + TOUCH else 0.0


def _check_on_table(table: Table, piece: Piece) -> None:
    at = piece.pose.at
    if piece.group != "obstacles" and not _centre_is_on(table, piece):
        raise ScenarioError(
            f"{piece.id} is at {table.unit.point_text(at)}, off the table, "
            f"which ends at {table.unit.point_text(table.size)}.",
            f"Check its position: a bare number is in {table.unit.in_full}.",
        )


def _overlaps(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Piece, float]]:
    """Yield each pair that overlaps, and by how much at least."""
    outlines, poses = [p.outline for p in pieces], Poses.of([p.pose for p in pieces])
    for pairs in near_pairs(pieces, [0.0] * len(pieces)):
        for (i, j), gap in pair_gaps(outlines, poses, pairs):
            if gap < -TOUCH:
                yield pieces[i], pieces[j], -gap


def _refusal(table: Table, a: Piece, b: Piece, depth: float, bound: str = "") -> ScenarioError:
    unit = table.unit
    return ScenarioError(
        f"{a.id} and {b.id} start overlapping, by {bound}{unit.text(depth)}.",
        f'Move one. If they touch on the real table, give {b.id} touching = "{a.id}", and near in place of at.',
    )


def _move_apart(table: Table, a: Piece, b: Piece, slack: float) -> list[Piece]:
    """Move them the shortest way apart. The less well known goes further; terrain and a piece at the edge stay."""
    apart = _separation(a.outline, a.pose, b.outline, b.pose)
    if apart.gap >= -TOUCH:
        return []
    way = (apart.on_second - apart.on_first) * (1 - slack / apart.gap)

    def readiness_to_move(piece: Piece, by: complex) -> float:
        inside = edge_clearance(piece.outline, Poses.of([piece.pose, piece.pose.shifted(by)]), table.bounds)
        if piece.group == "obstacles" or inside[1] < min(inside[0], 0) - TOUCH:
            return 0.0
        return table.tolerance_of(piece).position ** 2

    ours, theirs = readiness_to_move(a, way), readiness_to_move(b, -way)
    if not ours + theirs:
        ours, theirs = float(a.group != "obstacles"), float(b.group != "obstacles")
    share = ours / (ours + theirs)
    return [replace(a, pose=a.pose.shifted(way * share)), replace(b, pose=b.pose.shifted(way * (share - 1)))]
