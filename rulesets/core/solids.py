"""The pieces that must not overlap each other."""

from collections.abc import Iterator, Sequence

from searoom.geometry.collision.neighbours import neighbours
from searoom.geometry.pose import Poses
from searoom.rulesets.core.table import Piece, Table, keep_apart


def solids(table: Table) -> list[Piece]:
    """List the solid pieces in play."""
    return [piece for piece in table.pieces.values() if piece.in_play and piece.solid]


def near_pairs(pieces: Sequence[Piece], reaches: Sequence[float]) -> Iterator[list[tuple[int, int]]]:
    """Yield in batches the pairs that must not overlap and may be within their reaches. Terrain may lie on terrain."""
    for batch in neighbours([p.outline for p in pieces], Poses.of([p.pose for p in pieces]), reaches):
        pairs = [(i, j) for i, j in batch if not pieces[i].group == pieces[j].group == "obstacles"]
        yield [(i, j) for i, j in pairs if keep_apart(pieces[i], pieces[j])]
