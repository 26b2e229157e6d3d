"""A fan of a ship's moves: how each ends, what bears, the best shots, and the reactions that it invites."""

from collections.abc import Sequence
from typing import Any

from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import Course, OrderData, Preview
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.activation import readied
from searoom.rulesets.kings_of_war.movement.navigation import Courses, fan_of
from searoom.rulesets.kings_of_war.movement.prospects import Prospects
from searoom.rulesets.kings_of_war.movement.step_results import StepResults


def preview(
    table: GameTable, ship: Ship, shots: bool, courses: Courses | None = None, choices: OrderData | None = None
) -> Preview:
    """With `shots`, each summary gives the expected damage. `choices` are more keys for each order."""
    cruise = StepResults.of(table, readied(ship), courses or fan_of(table, ship), ship.pose.array)
    return Preview(table, ship, cruise.voyages.ends, lambda: _describe(cruise, shots, choices or {}))


def _describe(cruise: StepResults, shots: bool, choices: OrderData) -> Sequence[Course]:
    prospects, ids = Prospects(cruise, bool(choices.get("ram"))), [ship.id for ship in cruise.table.ships]
    reactions: list[list[dict[str, Any]]] = [[] for _ in range(prospects.count)]
    invited = prospects.reactions
    for spot, firer, position in sorted(
        zip(invited.spot.tolist(), invited.firer.tolist(), invited.position.tolist(), strict=True)
    ):
        step, move = divmod(spot, prospects.count)
        reactions[move].append({"ship": ids[firer], "position": POSITIONS[position], "step": step + 1})
    bears: list[dict[str, list[str]]] = [{} for _ in range(prospects.count)]
    for move, position, target in zip(*(each.tolist() for each in prospects.bearing.nonzero()), strict=True):
        bears[move].setdefault(POSITIONS[position], []).append(ids[target])
    rows = zip(
        cruise.courses.texts(),
        cruise.courses.steps.tolist(),
        cruise.voyages.ends,
        cruise.voyages.outcomes(),
        prospects.fire_orders,
        prospects.given.round(6).tolist(),
        prospects.taken.round(6).tolist(),
        bears,
        reactions,
        strict=True,
    )
    courses = []
    for move, steps, end, (outcome, summary, struck), best, given, taken, bearing, invites in rows:
        if best:
            summary += f", can fire at {listed(sorted({shot['target'] for shot in best}))}" + f" ({given:.1f})" * shots
        if invites:
            summary += f", invites {listed(sorted({each['ship'] for each in invites}))}" + f" ({taken:.1f})" * shots
        details = {"bears": bearing, "best_shots": best, "given": given, "reactions": invites, "taken": taken}
        order = {"ship": cruise.ship.id, "move": move, **choices}
        courses.append(Course(order, end, SPEEDS[steps], outcome, summary, struck, details))
    return courses
