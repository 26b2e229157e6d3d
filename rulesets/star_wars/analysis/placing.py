"""Plotting for a piece that is picked up and put down: a squadron that moves, or anything that deploys."""

from collections.abc import Sequence

from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.movement import Choice, Movement, MoveOptions, MoveSet
from searoom.rulesets.core.results import OrderData, Preview
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.play import squadrons


class Placing(Movement[GameTable, Ship | Squadron]):
    """The piece follows the pointer, so there is no list of candidates."""

    stride = 0.0

    def candidates(self, options: MoveOptions) -> MoveSet:
        raise IllegalOrder(f"{self.piece.id} is placed by hand, so it has no courses.")

    def start(self) -> OrderData:
        friends = self.table.ships_of(self.piece.side) if self.piece.aside else [self.piece]
        pose = friends[0].pose if friends else Pose(self.table.size / 2)
        ahead = 1j * (friends[0].outline.radius + self.piece.outline.radius) if friends and self.piece.aside else 0j
        return self.toward({"heading": round(pose.heading, 1)}, pose.place(ahead))

    def toward(self, order: OrderData, point: complex) -> OrderData:
        craft = self.piece
        if craft.aside or isinstance(craft, Ship):
            return {"ship": craft.id, "deploy": _xy(point), "heading": order["heading"]}
        # Rounding the point must not carry it past the end of the ruler.
        most, way = max(squadrons.reach_of(self.table, craft)[1] - 0.01, 0), point - craft.pose.at
        return {"ship": craft.id, "to": _xy(craft.pose.at + way * min(most / (abs(way) or 1), 1))}

    def choices(self, order: OrderData) -> Sequence[Choice]:
        turns = (-45, -5, 5, 45) if "deploy" in order and isinstance(self.piece, Ship) else ()
        return [Choice("Turn", f"{by:+}", {**order, "heading": (order["heading"] + by) % 360}, False) for by in turns]

    def fan(self, order: OrderData) -> Preview:
        return Preview(self.table, self.piece, Poses.of([]), tuple)


def _xy(point: complex) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]
