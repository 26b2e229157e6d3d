"""Plotting a move by clicking the tool's joints, or by pointing at where it should end."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.results import OrderData, Preview
from searoom.rulesets.core.table import Piece
from searoom.rulesets.game import Choice, Handle, Helm
from searoom.rulesets.star_wars.model.course import SIDES, Course, click_text, read_move
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.movement.preview import preview
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play import navigation, squadrons
from searoom.rulesets.star_wars.play.navigation import Navigate
from searoom.rulesets.star_wars.play.orders import move_order


def helm(table: GameTable, piece: Piece) -> Helm | None:
    if piece.destroyed or not isinstance(piece, Ship | Squadron):
        return None
    return ShipHelm(table, piece) if isinstance(piece, Ship) and piece.in_play else HandHelm(table, piece)


class HandHelm(Helm):
    """For a piece that is picked up and put down: a squadron that flies, or anything that deploys."""

    def __init__(self, table: GameTable, craft: Ship | Squadron) -> None:
        self.table, self.craft = table, craft

    def start(self) -> OrderData:
        friends = self.table.ships_of(self.craft.side) if self.craft.aside else [self.craft]
        pose = friends[0].pose if friends else Pose(self.table.size / 2)
        ahead = 1j * (friends[0].outline.radius + self.craft.outline.radius) if friends and self.craft.aside else 0j
        return self.toward({"heading": round(pose.heading, 1)}, pose.place(ahead))

    def toward(self, order: OrderData, point: complex) -> OrderData:
        craft = self.craft
        if craft.aside or isinstance(craft, Ship):
            return {"ship": craft.id, "deploy": _xy(point), "heading": order["heading"]}
        # Rounding the point must not carry it past the end of the ruler.
        most, way = max(squadrons.reach_of(self.table, craft)[1] - 0.01, 0), point - craft.pose.at
        return {"ship": craft.id, "to": _xy(craft.pose.at + way * min(most / (abs(way) or 1), 1))}

    def choices(self, order: OrderData) -> Sequence[Choice]:
        turns = (-45, -5, 5, 45) if "deploy" in order and isinstance(self.craft, Ship) else ()
        return [Choice("Turn", f"{by:+}", {**order, "heading": (order["heading"] + by) % 360}, False) for by in turns]

    def fan(self, order: OrderData) -> Preview:
        return Preview(self.table, self.craft, Poses.of([]), tuple)


def _xy(point: complex) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]


class ShipHelm(Helm):
    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.table, self.ship, self.tool = table, ship, Tool.for_card(ship.card, table.parameters)

    def start(self) -> OrderData:
        return self._nearest(Course((0,) * self.ship.speed, "right"), None)

    def toward(self, order: OrderData, point: complex) -> OrderData:
        legal = self._legal(order.get("navigate"))
        nearest = np.abs(legal.stops.at[legal.ladder[:, 0], 0] - self.ship.pose.local(point)).argmin()
        return move_order(self.ship, legal.courses[nearest], order.get("navigate"))

    def handles(self, order: OrderData) -> Sequence[Handle]:
        (clicks, side), navigate = _course(order), order.get("navigate")
        joints = list(self.tool.joints(Course(clicks, side), self.ship.pose))
        legal, parameters = self._legal(navigate).courses, self.table.parameters
        handles = []
        for i, now in enumerate(clicks):
            for click in sorted({course.clicks[i] for course in legal if len(course.clicks) == len(clicks)}):
                swung = np.exp(-1j * np.radians((click - now) * parameters["click"]))
                at = joints[i + 1].place(complex(1j * swung * parameters["tool_tail"]))
                changed = self._nearest(Course((*clicks[:i], click, *clicks[i + 1 :]), side), navigate, keep=i)
                handles.append(Handle(at, click_text(click), changed, click == now))
        return handles

    def choices(self, order: OrderData) -> Sequence[Choice]:
        course, navigate = _course(order), order.get("navigate")
        legal, clicks = self._legal(navigate).courses, course.clicks
        ways = [
            Choice("Navigate", way or "none", self._nearest(course, way), way == navigate)
            for way in navigation.ways(self.table, self.ship)
        ]
        speeds = [
            Choice(
                "Speed",
                str(n),
                self._nearest(Course((*clicks, 0, 0, 0, 0)[:n], course.side), navigate),
                n == len(clicks),
            )
            for n in sorted({len(c.clicks) for c in legal})
        ]
        sides = [
            Choice("Tool", side, move_order(self.ship, Course(clicks, side), navigate), side == course.side)
            for side in reversed(SIDES)
            if Course(clicks, side) in legal
        ]
        return ways + speeds + sides

    def fan(self, order: OrderData) -> Preview:
        return preview(self.table, self.ship, order.get("navigate"))

    def _legal(self, navigate: Navigate | None) -> Courses:
        return self.tool.legal(navigation.allowance(self.table, self.ship, navigate).limits)

    def _nearest(self, wanted: Course, navigate: Navigate | None, keep: int | None = None) -> OrderData:
        """The legal course most like `wanted`, with the same click at joint `keep`."""
        legal = self._legal(navigate).courses
        if wanted in legal:
            return move_order(self.ship, wanted, navigate)

        def unlikeness(course: Course) -> tuple[int, int, bool]:
            misses = [
                abs(a - b) * (10 if i == keep else 1)
                for i, (a, b) in enumerate(zip(course.clicks, wanted.clicks, strict=False))
            ]
            return abs(len(course.clicks) - len(wanted.clicks)), sum(misses), course.side != wanted.side

        return move_order(self.ship, min(legal, key=unlikeness), navigate)


def _course(order: OrderData) -> Course:
    return Course(read_move(order["move"]), order["tool"])
