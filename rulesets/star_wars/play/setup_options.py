"""Where each waiting piece may be set down, and the orders about the table that are worth offering."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from searoom.geometry.pose import Pose
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import areas, ruler
from searoom.rulesets.star_wars.model.limits import ClearOf, Inside, Limit, nearest_place
from searoom.rulesets.star_wars.model.objectives import OBJECTIVE_TOKEN
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.play import deployment, setup_steps, tokens

type Placeable = Ship | Squadron | Obstacle | Marker

_FACING_IN = {"bottom": 0.0, "left": 90.0, "top": 180.0, "right": 270.0}


def ways_to_place(table: GameTable, piece: Placeable) -> list[Sequence[Limit]]:
    """List the sets of limits, any one of which lets a piece be set down now."""
    if isinstance(piece, Obstacle | Marker):
        return [tokens.placing_limits(table, piece)]
    return [way.limits for way in deployment.ways_for(table, piece) if not way.refusal]


def suggested_place(table: GameTable, piece: Placeable) -> Pose | None:
    """Find a legal place near the middle of the table, with a ship or squadron facing away from its own edge."""
    heading = _FACING_IN[areas.edge_of(table, piece)] if isinstance(piece, Craft) else piece.pose.heading
    others = [other for other in table.solids.pieces if other.id != piece.id] if piece.solid else []
    room = [Inside(areas.play_area(table)), ClearOf(others)]
    wanted = replace(piece, pose=Pose(table.size / 2, heading))
    places = (nearest_place(table, wanted, [*limits, *room]) for limits in ways_to_place(table, piece))
    return next((placed.pose for placed in places if placed), None)


def deploy_order(table: GameTable, piece: Piece, pose: Pose) -> OrderData:
    order = {"ship": piece.id, "deploy": [round(pose.at.real, 2), round(pose.at.imag, 2)], "heading": pose.heading}
    if isinstance(piece, Ship):
        return {**order, "speed": min(max(piece.speed, 1), deployment.top_speed(table, piece))}
    return order


def setup_orders(table: GameTable) -> Iterator[OrderData]:
    """Offer each decision that is due. A piece with no legal place is offered with `allow`, so that play goes on."""
    if not (due := setup_steps.due(table)):
        return
    if due.action == "corona":
        yield from ({"corona": edge} for edge in areas.other_edges(table))
    elif due.action == "objective ship":
        yield from ({"ship": ship.id, "objective_ship": True} for ship in due.pieces)
    elif orders := list(_deploy_orders(table, due.pieces)):
        yield from orders
    else:
        piece = replace(due.pieces[0], pose=Pose(table.size / 2))
        anywhere = nearest_place(table, piece, [Inside(areas.play_area(table)), ClearOf(table.solids.pieces)]) or piece
        yield {**deploy_order(table, piece, anywhere.pose), "allow": "Searoom found no legal place"}
    if due.action == "deploy" and not table.all(Ship):
        waiting = [craft for side in table.players for craft in setup_steps.undeployed(table, side, Craft)]
        yield from ({"ship": craft.id, "set_aside": True} for craft in waiting)


def _deploy_orders(table: GameTable, pieces: Sequence[Piece]) -> Iterator[OrderData]:
    places: dict[object, Pose | None] = {}
    for piece in pieces:
        if isinstance(piece, Ship | Squadron | Obstacle | Marker):
            alike = piece.type, piece.side, piece.outline, isinstance(piece, Ship) and piece.id
            if alike not in places:
                places[alike] = suggested_place(table, piece)
            if pose := places[alike]:
                yield deploy_order(table, piece, pose)


def arrivals(table: GameTable) -> Iterator[OrderData]:
    """Offer a place for each piece that may come onto the table as a round starts."""
    waiting = [piece for piece in table.pieces.values() if piece.aside and not piece.destroyed]
    may_come = [p for p in waiting if not isinstance(p, Obstacle | Marker) or tokens.later_placement(table, p)]
    return _deploy_orders(table, may_come)


def pickups(table: GameTable, ship: Ship) -> Iterator[OrderData]:
    for token in tokens.of_type(table, OBJECTIVE_TOKEN) if table.objective_card.tokens_picked_up else ():
        if ruler.at(table, ship, token, "1"):
            yield {"ship": ship.id, "pick_up": token.id}
