"""Whether a ship or squadron can stand where it is put down."""

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.separation import Separation, edge_separation, separation
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron


def _gaps[P: Piece](table: GameTable, piece: Piece, kind: type[P], within: float) -> list[tuple[float, P]]:
    others = table.piece_set(kind)
    gaps = clearances(piece.outline, piece.pose.array, others.layout, within, others.index.get(piece.id))[:, 0]
    return list(zip(gaps.tolist(), others.pieces, strict=True))


def under[P: Piece](table: GameTable, piece: Piece, kind: type[P]) -> list[P]:
    return [other for gap, other in _gaps(table, piece, kind, 0) if gap < -TOUCH]


def check_room(
    table: GameTable, piece: Piece, within: float = 0, kinds: tuple[type[Piece], ...] = (Ship, Squadron)
) -> tuple[str, Separation] | None:
    """Refuse a piece that is off the table or on another. Return the nearest thing, if it is `within` reach."""
    name, apart = "the table edge", edge_separation(ruler.measured(piece), piece.pose, table.bounds)
    nearest = [near for kind in kinds for near in _gaps(table, piece, kind, within) if near[0] < min(within, apart.gap)]
    if nearest:
        other = min(nearest, key=lambda near: near[0])[1]
        name, apart = other.id, separation(piece.outline, piece.pose, other.outline, other.pose)
    if apart.gap < -TOUCH:
        fix = "Put it elsewhere."
        if name in table.pieces:
            fix += f" If the real table differs, first move {name} with a manual order."
        raise IllegalOrder(f"{piece.id} would overlap {name} by {table.unit.text(-apart.gap)}.", fix)
    return (name, apart) if apart.gap < within else None
