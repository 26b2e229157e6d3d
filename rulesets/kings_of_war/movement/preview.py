"""A fan of a ship's moves: how each ends, what bears, the best shots, and the reactions that it invites."""

from collections.abc import Sequence
from typing import Any

from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import Course, OrderData, Preview
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.activation import reset_for_move
from searoom.rulesets.kings_of_war.movement.legal_moves import Moves, candidate_moves
from searoom.rulesets.kings_of_war.movement.move_shots import MoveShots
from searoom.rulesets.kings_of_war.movement.step_results import StepResults


def preview(
    table: GameTable, ship: Ship, shots: bool, courses: Moves | None = None, choices: OrderData | None = None
) -> Preview:
    """With `shots`, each summary gives the expected damage. `choices` are more keys for each order."""
    results = StepResults.of(table, reset_for_move(ship), courses or candidate_moves(table, ship), ship.pose.array)
    return Preview(table, ship, results.path_results.ends, lambda: _describe(results, shots, choices or {}))


def _describe(results: StepResults, shots: bool, choices: OrderData) -> Sequence[Course]:
    move_shots, ids = MoveShots(results, bool(choices.get("ram"))), [ship.id for ship in results.table.ships]
    reactions: list[list[dict[str, Any]]] = [[] for _ in range(move_shots.count)]
    invited = move_shots.reactions
    for spot, firer, position in sorted(
        zip(invited.spot.tolist(), invited.firer.tolist(), invited.position.tolist(), strict=True)
    ):
        step, move = divmod(spot, move_shots.count)
        reactions[move].append({"ship": ids[firer], "position": POSITIONS[position], "step": step + 1})
    bears: list[dict[str, list[str]]] = [{} for _ in range(move_shots.count)]
    for move, position, target in zip(*(each.tolist() for each in move_shots.bearing.nonzero()), strict=True):
        bears[move].setdefault(POSITIONS[position], []).append(ids[target])
    rows = zip(
        results.moves.texts(),
        results.moves.steps.tolist(),
        results.path_results.ends,
        results.path_results.outcomes(),
        move_shots.fire_orders,
        move_shots.damage_given.round(6).tolist(),
        move_shots.damage_taken.round(6).tolist(),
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
        order = {"ship": results.ship.id, "move": move, **choices}
        courses.append(Course(order, end, SPEEDS[steps], outcome, summary, struck, details))
    return courses
