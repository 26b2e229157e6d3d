"""A piece's base, arcs, range bands and path, as Shapely geometry for other tools."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

import shapely

from searoom.geometry.outline import place_shape
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from searoom.rulesets.core.table import Piece
from searoom.scenarios.scenario import Scenario, takes_scenario


class Shapes(TypedDict):
    """Geometry on the table, in the game's unit. Curves are polygons, so no ruling is made from these."""

    base: shapely.Geometry
    #: By zone.
    arcs: dict[str, shapely.Geometry]
    #: By zone, and then by range band from the nearest.
    bands: dict[str, dict[str, shapely.Geometry]]
    #: The maneuver tool or the swept area, if a move was given.
    path: NotRequired[shapely.Geometry]


@takes_scenario
def shapes(scenario: Scenario, piece: str, move: str | Mapping[str, Any] | None = None) -> Shapes:
    """Give a piece's shapes where it stands after the scenario's orders.

    `move` is a move as a file writes it, such as "0 R1", or all the keys of an order, such as its side of the tool.
    """
    table = scenario.table
    own: Piece = table.get(piece, Piece)
    if not own.in_play:
        raise ScenarioError(f"{own.id} is not on the table, so it has no shapes.")

    def in_game_unit(shape: shapely.Geometry) -> shapely.Geometry:
        return shapely.transform(shape, lambda points: points / table.unit.millimetres)

    def on_table(shape: shapely.Geometry) -> shapely.Geometry:
        return in_game_unit(place_shape(shape, own.pose))

    shooting = scenario.game.shooting(table)
    arcs = shooting.arcs(own)
    found = Shapes(
        base=on_table(shooting.measured_outline(own).polygon),
        arcs={arc.zone: on_table(arc.region) for arc in arcs},
        bands={arc.zone: {name: on_table(band) for name, band in arc.bands.items()} for arc in arcs},
    )
    if move is not None:
        found["path"] = in_game_unit(_path(scenario, own, {"move": move} if isinstance(move, str) else move))
    return found


def _path(scenario: Scenario, ship: Piece, keys: Mapping[str, Any]) -> shapely.Geometry:
    game, table = scenario.game, scenario.table
    try:
        move = game.ordered_move(table, game.parse_order({"ship": ship.id, **keys}))
    except IllegalOrder:
        # The move may have left a choice open, such as the side of the tool. Make it as a new plot would.
        move = game.ordered_move(table, game.parse_order({**game.ship_movement(table, ship.id).start(), **keys}))
    if move is None:
        raise ScenarioError("that order makes no move.", 'Give it a key like move = "0 R1".')
    return move.resolve(ship.pose.array).path()
