"""Plotting for a piece that is picked up and put down: a squadron, an obstacle, a token, or anything that deploys."""

from collections.abc import Sequence
from dataclasses import replace

import shapely

from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.movement import Choice, Movement, MoveOptions, MoveSet
from searoom.rulesets.core.results import OrderData, Preview
from searoom.rulesets.star_wars.model.limits import allowed_region, nearest_place
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.play import card_options, deployment, setup_options, squadrons, table_orders
from searoom.rulesets.star_wars.play.setup_options import Placeable


class PlacingMovement(Movement[GameTable, Placeable]):
    """The piece follows the pointer, so there is no list of candidates."""

    stride = 0.0

    def candidates(self, options: MoveOptions) -> MoveSet:
        raise IllegalOrder(f"{self.piece.id} is placed by hand, so it has no courses.")

    def start(self) -> OrderData:
        table, piece = self.table, self.piece
        if not piece.aside:
            # Rounding could push a piece into one that it touches.
            return {"ship": piece.id, "to": [piece.pose.at.real, piece.pose.at.imag]}
        pose = setup_options.suggested_place(table, piece) or Pose(table.size / 2, piece.pose.heading)
        return setup_options.deploy_order(table, piece, pose)

    def toward(self, order: OrderData, point: complex) -> OrderData:
        piece = self.piece
        if piece.aside:
            return {**order, "ship": piece.id, "deploy": _xy(self._snapped(Pose(point, order["heading"])))}
        if not isinstance(piece, Squadron):
            return {**order, "ship": piece.id, "to": _xy(point)}
        card = order.get("use")
        reach = squadrons.reach_of(self.table, piece, [card] if card else [])[1]
        # Rounding the point must not carry it past the end of the ruler.
        most, way = max(reach - 0.01, 0), point - piece.pose.at
        moved = {"ship": piece.id, "to": _xy(piece.pose.at + way * min(most / (abs(way) or 1), 1))}
        return {**moved, "use": card} if card else moved

    def _snapped(self, pose: Pose) -> complex:
        """A piece that must touch something jumps to where it does. Any other goes where it is put."""
        for limits in setup_options.ways_to_place(self.table, self.piece)[:1]:
            exact = [limit for limit in limits if limit.snaps]
            if exact and (placed := nearest_place(self.table, replace(self.piece, pose=pose), exact)):
                return placed.pose.at
        return pose.at

    def choices(self, order: OrderData) -> Sequence[Choice]:
        piece, choices = self.piece, []
        if isinstance(piece, Ship | Obstacle):
            for by in (-45, -5, 5, 45):
                turned = {**order, "heading": (order.get("heading", piece.pose.heading) + by) % 360}
                if "deploy" in order:
                    turned = dict(self.toward(turned, complex(*order["deploy"])))
                choices.append(Choice("Turn", f"{by:+}", turned, False))
        for speed in range(1, deployment.top_speed(self.table, piece) + 1) if isinstance(piece, Ship) else ():
            choices.append(Choice("Speed", str(speed), {**order, "speed": speed}, order.get("speed") == speed))
        if isinstance(piece, Squadron) and "to" in order and (cards := card_options.moving_cards(self.table, piece)):
            for card in (None, *cards):
                moved = self.toward({"use": card}, complex(*order["to"]))
                choices.append(Choice("Use", card or "no card", moved, order.get("use") == card))
        return choices

    def place_in(self, order: OrderData) -> Pose:
        return Pose(complex(*order.get("deploy") or order["to"]), order.get("heading", self.piece.pose.heading))

    def regions(self) -> Sequence[Mark]:
        table, piece = self.table, self.piece
        if piece.aside:
            ways = setup_options.ways_to_place(table, piece)
        else:
            limits = table_orders.moving_limits(table, piece) if isinstance(piece, Obstacle | Marker) else None
            ways = [limits] if limits else []
        return [allowed_region(table, limits, "") for limits in ways]

    def guides(self, order: OrderData) -> Sequence[Mark]:
        """Ring the ground that a squadron's base may end on, and where it would engage an enemy's."""
        piece = self.piece
        if not isinstance(piece, Squadron) or "to" not in order:
            return ()
        reach = piece.outline.radius + squadrons.reach_of(self.table, piece)[1]
        engages = piece.outline.radius + self.table.parameters["distance_1"]
        return [
            Mark("zone", shapely.Point(_xy(piece.pose.at)).buffer(reach, quad_segs=24).boundary),
            Mark("reach", shapely.Point(order["to"]).buffer(engages, quad_segs=16).boundary),
        ]

    def fan(self, order: OrderData) -> Preview:
        return Preview(self.table, self.piece, Poses.of([]), tuple)


def _xy(point: complex) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]
