"""Checking that the pieces can stand where the file puts them."""

from geometry.clearance import near_gaps
from geometry.plane import TOUCH
from geometry.witness import separation
from rulesets.core.errors import ScenarioError
from rulesets.core.table import Fleet, Table


def settled(table: Table) -> Table:
    solid = Fleet([piece for piece in table.pieces.values() if piece.in_play and piece.solid])
    for i, piece in enumerate(solid.pieces):
        if piece.group == "obstacles":
            continue
        at = piece.pose.at
        if not (0 <= at.real <= table.size.real and 0 <= at.imag <= table.size.imag):
            raise ScenarioError(
                f"{piece.id} is at {table.unit.point_text(at)}, off the table, "
                f"which ends at {table.unit.point_text(table.size)}.",
                f"Check its position: a bare number is in {table.unit.name}.",
            )
        gaps = near_gaps(piece.outline, piece.pose.array, solid.layout, 0, i)
        for j in gaps.piece[gaps.gap < -TOUCH]:
            other = solid.pieces[j]
            depth = -separation(piece.outline, piece.pose, other.outline, other.pose).gap
            raise ScenarioError(
                f"{piece.id} and {other.id} start overlapping, by {table.unit.text(depth)}.", "Move one."
            )
    return table
