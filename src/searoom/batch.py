"""For bots and analysts: arrays of poses, bare verdicts, and orders without a file.

`poses` is anything that NumPy reads as rows of x, y and heading, in the game's unit.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.collision.clearance import clearances as gaps_to
from searoom.geometry.plane import Floats
from searoom.geometry.pose import Poses
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import LONGEST
from searoom.scenarios.scenario import Replay, Scenario, takes_scenario
lazy from searoom.rulesets.star_wars import batch as star_wars


@takes_scenario
def legal_orders(scenario: Scenario, ship: str | None = None) -> list[OrderData]:
    """List the orders that `apply` accepts now, or one piece's. Where moves are continuous, a spread of them."""
    only = None if ship is None else scenario.table.get(ship, Piece).id
    return list(scenario.game.legal_orders(scenario.table, only))


@takes_scenario
def apply(scenario: Scenario, order: Mapping[str, Any]) -> Replay:
    """Rule on one more order, given with the keys of a file's. The result's `scenario` includes it."""
    return scenario.apply(order)


@takes_scenario
def clearances(scenario: Scenario, piece: str, poses: ArrayLike) -> dict[str, Floats]:
    """Give, for each other piece by id, its distance from `piece` at each pose. An overlap is negative."""
    table = scenario.table
    own = table.get(piece, Piece)
    others = [other for other in table.all(Piece) if other is not own]
    layout = Layout([other.outline for other in others], Poses.of([other.pose for other in others]))
    gaps = gaps_to(own.outline, _poses(scenario, poses), layout, np.inf) / table.unit.millimetres
    return {other.id: row for other, row in zip(others, gaps, strict=True)}


@takes_scenario
def land(scenario: Scenario, ship: str, move: str, tool: str = "right") -> star_wars.Verdict:
    """Find where one Star Wars: Armada maneuver would end, unexplained. The speed chart is not consulted."""
    return star_wars.verdict(_star_wars_table(scenario), ship, move, tool)


@takes_scenario
def shots(
    scenario: Scenario, ship: str | None = None, poses: ArrayLike | None = None, *, taken: bool = False
) -> dict[str, NDArray[Any]]:
    """List the shots that geometry allows between enemy ships in Star Wars: Armada, as columns of equal length.

    With `ship`, only those that it gives, or with `taken` takes, at each of `poses` or where it stands.
    """
    if ship is None and poses is not None:
        raise ScenarioError("poses need a ship to stand at them.")
    at = None if poses is None else _poses(scenario, poses)
    return star_wars.shots(_star_wars_table(scenario), ship, at, taken)


def _star_wars_table(scenario: Scenario) -> Any:
    if scenario.game.info.name != "star-wars-armada":
        raise ScenarioError("this call is for Star Wars: Armada.", "For other games, use preview and measure.")
    return scenario.table


def _poses(scenario: Scenario, poses: ArrayLike) -> Poses:
    rows, unit = np.atleast_2d(np.asarray(poses, float)), scenario.game.info.unit.millimetres
    if not rows.size:
        rows = rows.reshape(0, 3)
    if rows.ndim != 2 or rows.shape[1] != 3 or not (np.abs(rows) <= LONGEST).all():
        raise ScenarioError("poses must be rows of three finite numbers: x, y and heading.")
    return Poses.from_rows(rows * [unit, unit, 1])
