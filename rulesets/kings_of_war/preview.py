"""A fan of a ship's moves: how each ends, what bears, the best shots, and the reactions that it invites."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulesets.core.names import listed
from rulesets.core.results import Course, OrderData, Preview
from rulesets.kings_of_war.activation import readied
from rulesets.kings_of_war.cards import POSITIONS
from rulesets.kings_of_war.cruise import Cruise
from rulesets.kings_of_war.navigation import Courses, fan_of
from rulesets.kings_of_war.pieces import SPEEDS, Sea, Ship
from rulesets.kings_of_war.prospects import Prospects


def preview(
    table: Sea, ship: Ship, shots: bool, courses: Courses | None = None, choices: OrderData | None = None
) -> Preview:
    """With `shots`, each summary gives the expected damage. `choices` are more keys for each order."""
    cruise = Cruise.of(table, readied(ship), courses or fan_of(table, ship), ship.pose.array)
    return Preview(table, ship, cruise.voyages.ends, lambda: _describe(cruise, shots, choices or {}))


def _describe(cruise: Cruise, shots: bool, choices: OrderData) -> Sequence[Course]:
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
