"""Orders, and ruling on them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from rulesets.core.errors import IllegalOrder
from rulesets.core.events import Event
from rulesets.core.results import OrderData
from rulesets.core.schema import Name, Point, Spec, one_of
from rulesets.core.units import MM
from rulesets.star_wars import maneuver, navigation
from rulesets.star_wars.course import Clicks, Course, Side, move_text, read_move
from rulesets.star_wars.navigation import Navigate
from rulesets.star_wars.pieces import Battle, Ship
from rulesets.star_wars.tool import Tool


class Move(Spec):
    ship: Name
    move: Annotated[Clicks, PlainValidator(read_move)]
    tool: Annotated[Side, one_of(Side, "side")] | None = None
    navigate: Annotated[Navigate, one_of(Navigate, "navigate command")] | None = None
    rams: Name | None = None
    zone: Name | None = None
    place: dict[str, Point] = Field(default_factory=dict)


def read_order(data: Mapping[str, Any]) -> Spec:
    return Move.read(data, MM)


def move_order(ship: Ship, course: Course, navigate: Navigate | None) -> OrderData:
    order = {"ship": ship.id, "move": move_text(course.clicks), "tool": course.side}
    return {**order, "navigate": navigate} if navigate else order


def ship_in_play(table: Battle, name: str) -> Ship:
    ship = table.get(name, Ship)
    if not ship.in_play:
        raise IllegalOrder(f"{ship.id} is {'destroyed' if ship.destroyed else 'set aside'}, so it cannot move.")
    return ship


def plotted(table: Battle, order: Spec) -> tuple[Ship, Tool, Course] | None:
    """The maneuver that an order makes, once it is checked; None for an order that makes none."""
    assert isinstance(order, Move)
    ship = ship_in_play(table, order.ship)
    navigation.check_clicks(table, ship, order.move, order.navigate)
    tool = Tool.for_card(ship.card, table.figures)
    return ship, tool, navigation.choose_side(table, ship, tool, order.move, order.tool)


def apply(table: Battle, order: Move) -> tuple[Battle, list[Event]]:
    found = plotted(table, order)
    assert found
    ship, tool, course = found
    ship = replace(ship, speed=navigation.allowance(table, ship, order.navigate).dial_after(order.move), activated=True)
    return maneuver.execute(table, ship, tool, course, maneuver.Choices(order.rams, order.zone, order.place))


def legal_orders(table: Battle) -> list[OrderData]:
    return [
        move_order(ship, course, None)
        for ship in table.all(Ship)
        for course in Tool.for_card(ship.card, table.figures)
        .legal(navigation.allowance(table, ship, None).limits)
        .courses
    ]
