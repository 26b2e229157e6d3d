"""The courses open to a ship, and plotting one by clicking the tool's joints."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from searoom.rulesets.core.movement import (
    NOW,
    Choice,
    Foresight,
    Handle,
    Movement,
    MoveOptions,
)
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.analysis.moves import ShipMoves
from searoom.rulesets.star_wars.model.course import SIDES, Course, click_text, read_move
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play import navigation
from searoom.rulesets.star_wars.play.navigation import Navigate
from searoom.rulesets.star_wars.play.orders import move_order


class ShipMovement(Movement[GameTable, Ship]):
    """The maneuvers of one ship."""

    def __init__(self, table: GameTable, ship: Ship) -> None:
        super().__init__(table, ship)
        self.tool = Tool.for_card(ship.card, table.parameters)

    @property
    def stride(self) -> float:
        # The ship swings about a point of the tool, which is never further from its centre than its outline reaches.
        return len(self.piece.card.speed_chart) * self.table.parameters["joint_spacing"] + 4 * self.piece.outline.radius

    @property
    def foresight(self) -> Foresight:
        foes = sum(enemies(self.piece, other) for other in self.ships)
        return Foresight(frozenset({"damage", "double-arc"}), 1_500_000, 500_000 // max(foes, 1))

    def candidates(self, options: MoveOptions) -> ShipMoves:
        table, ship, navigate, note = self.table, self.piece, cast(Navigate | None, options.command), ""
        if options.state != NOW:
            ship = replace(ship, speed=options.state)
        elif table.whole_game and navigate not in navigation.ways(table, ship):
            note = f'{ship.id} cannot pay for navigate = "{navigate}" now, so these courses are only what it might do.'
            if extra := navigation.extra_maneuver(table, ship):
                navigate, note = None, f"This is the {extra} maneuver of {ship.id}, to which navigate adds nothing."
        allowed = navigation.allowance(table, ship, navigate)
        moves = ShipMoves(self, self.tool, self.tool.legal(allowed.limits), navigate, allowed.dial_after)
        moves.notes = (note,) if note else ()
        return moves

    def command(self, order: OrderData) -> str | None:
        return order.get("navigate")

    def start(self) -> OrderData:
        return self._nearest(Course((0,) * self.piece.speed, "right"), None)

    def handles(self, order: OrderData) -> Sequence[Handle]:
        (clicks, side), navigate = _course(order), order.get("navigate")
        joints = list(self.tool.joints(Course(clicks, side), self.piece.pose))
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
            for way in navigation.ways(self.table, self.piece)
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
            Choice("Tool", side, move_order(self.piece, Course(clicks, side), navigate), side == course.side)
            for side in reversed(SIDES)
            if Course(clicks, side) in legal
        ]
        return ways + speeds + sides

    def _legal(self, navigate: Navigate | None) -> Courses:
        return self.tool.legal(navigation.allowance(self.table, self.piece, navigate).limits)

    def _nearest(self, wanted: Course, navigate: Navigate | None, keep: int | None = None) -> OrderData:
        """Give the legal course most like `wanted`, with the same click at joint `keep`."""
        legal = self._legal(navigate).courses
        if wanted in legal:
            return move_order(self.piece, wanted, navigate)

        def unlikeness(course: Course) -> tuple[int, int, bool]:
            misses = [
                abs(a - b) * (10 if i == keep else 1)
                for i, (a, b) in enumerate(zip(course.clicks, wanted.clicks, strict=False))
            ]
            return abs(len(course.clicks) - len(wanted.clicks)), sum(misses), course.side != wanted.side

        return move_order(self.piece, min(legal, key=unlikeness), navigate)


def _course(order: OrderData) -> Course:
    return Course(read_move(order["move"]), order["tool"])
