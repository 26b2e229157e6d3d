"""A set of a ship's moves: how each ends, what bears, the best shots, and the reactions that it invites."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from searoom.geometry.motion.paths import Legs
from searoom.geometry.plane import Flags, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.events import NearMiss
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.movement import (
    Exchange,
    Movement,
)
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import OrderData, PreviewedMove
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.facts import Evaded, FiringWindow, Reaction
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.evading import Evasion
from searoom.rulesets.kings_of_war.movement.legal_moves import Moves
from searoom.rulesets.kings_of_war.movement.move_ruling import reset_for_move
from searoom.rulesets.kings_of_war.movement.move_shots import MoveShots
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.path_moves.facts import PathCollision
from searoom.rulesets.path_moves.move_sets import PathMoveResults, PathMoves
lazy from searoom.rulesets.kings_of_war.analysis.near_misses import missed_reaction, missed_window


class ShipMoves(PathMoves):
    """Moves of one ship on `table`. `choices` are more keys for each order. Without `evasion`, they never evade."""

    def __init__(
        self,
        movement: Movement,
        table: GameTable,
        moves: Moves,
        choices: OrderData | None = None,
        evasion: Evasion | None = None,
    ) -> None:
        self.movement, self.table, self.moves, self.choices = movement, table, moves, choices or {}
        self.ship = table.get(movement.piece.id, Ship)
        self.evasion = replace(evasion or Evasion(table, self.ship), ship=reset_for_move(self.ship))

    def __len__(self) -> int:
        return len(self.moves.steps)

    @cached_property
    def legs(self) -> Legs:
        return self.moves.legs(self.table, self.ship)

    @property
    def states(self) -> Indices:
        """A ship's state is its speed level."""
        return self.moves.steps

    def order(self, index: int) -> OrderData:
        return {"ship": self.ship.id, "move": self.moves.only([index]).texts()[0], **self.choices}

    def orders(self) -> list[OrderData]:
        return [{"ship": self.ship.id, "move": move, **self.choices} for move in self.moves.texts()]

    def planned_orders(self) -> list[OrderData]:
        return [order | {"fire_best": True} for order in self.orders()]

    def resolve(self, starts: Poses, samples: TableSamples | None = None) -> ShipMoveResults:
        move, start, samples = self.pairings(starts, samples)
        steps = StepResults.of(self.evasion, self.moves.only(move), start, samples)
        return ShipMoveResults(self, steps)


class ShipMoveResults(PathMoveResults):
    """How `ShipMoves` end, step by step."""

    def __init__(self, moves: ShipMoves, steps: StepResults) -> None:
        super().__init__(moves, steps.path_results)
        self.steps = steps

    @cached_property
    def _evaded(self) -> Flags:
        """Whether each solid piece is one that is met and evaded."""
        met = np.isfinite(self.steps.contact_moments).any(axis=1)
        solids = zip(self.path_results.solids, met.tolist(), strict=True)
        return np.array([is_met and self.steps.evasion.test(other).passed for other, is_met in solids])

    def verdicts(self) -> Verdicts:
        found, results = super().verdicts(), self.path_results
        for i in np.flatnonzero(self._evaded).tolist():
            ids = self.steps.ship.id, results.solids[i].id
            found.pop(PathCollision(*ids), None)
            found[Evaded(*ids, stops=True)] = results.touched[i]
            found[Evaded(*ids, stops=False)] = np.isfinite(self.steps.contact_moments[i]) & ~results.touched[i]
        return found

    @cached_property
    def shots(self) -> MoveShots:
        return MoveShots(self.steps)

    def broadsides(self) -> Flags:
        """A move crosses a broadside that could Fire as She Bears at the end of one of its steps."""
        return self.shots.reaction_damage >= 0

    def near_miss(self, fact: Fact) -> NearMiss | None:
        if isinstance(fact, Reaction):
            return missed_reaction(self.steps, fact)
        if isinstance(fact, FiringWindow):
            return missed_window(self.steps, fact)
        if isinstance(fact, Evaded):
            return self.nearest_to(self.steps.table.pieces[fact.other])
        return super().near_miss(fact)

    def exchange(self, kept: Flags) -> Exchange:
        shots, cases = self.shots, kept.ravel()
        reactions = (shots.reaction_damage >= 0).sum(axis=0)
        no_double_arcs = super().exchange(kept).double_arcs
        return Exchange(shots.damage_given[cases], shots.damage_taken[cases], no_double_arcs, reactions[cases])

    def courses(self, shots: bool) -> Sequence[PreviewedMove]:
        """Describe each move. With `shots`, each summary gives the expected damage."""
        fire, ids = self.shots, [ship.id for ship in self.movement.ships]
        rows = zip(
            self.moves.orders(),
            self.moves.states.tolist(),
            self.path_results.ends,
            self.path_results.outcomes(),
            fire.fire_orders,
            fire.damage_given.round(6).tolist(),
            fire.damage_taken.round(6).tolist(),
            _targets_borne_on(fire, ids),
            _reactions_invited(fire, ids),
            strict=True,
        )
        courses = []
        for order, speed, end, (outcome, summary, struck), best, given, taken, bears, invited in rows:
            if struck and self._evaded[self.path_results.table.solids.index[struck]]:
                outcome, summary, struck = "clear", f"evades {struck} and stops", None
            elif struck and not self.steps.evasion.ram and "evade" not in order:
                summary += " unless it evades"
            for words, ships, damage in (
                ("can fire at", {shot["target"] for shot in best}, given),
                ("invites", {reaction["ship"] for reaction in invited}, taken),
            ):
                if ships:
                    summary += f", {words} {listed(sorted(ships))}" + (f" ({damage:.1f})" if shots else "")
            details = {"bears": bears, "best_shots": best, "given": given, "reactions": invited, "taken": taken}
            courses.append(PreviewedMove(order, end, SPEEDS[speed], outcome, summary, struck, details))
        return courses


def _targets_borne_on(fire: MoveShots, ids: Sequence[str]) -> list[dict[str, list[str]]]:
    """List, for each move, the ships that each position bears on."""
    targets: list[dict[str, list[str]]] = [{} for _ in range(fire.count)]
    for move, position, target in np.argwhere(fire.bearing).tolist():
        targets[move].setdefault(POSITIONS[position], []).append(ids[target])
    return targets


def _reactions_invited(fire: MoveShots, ids: Sequence[str]) -> list[list[dict[str, Any]]]:
    """List, for each move, the reactions that it invites, as the JSON gives them."""
    reactions: list[list[dict[str, Any]]] = [[] for _ in range(fire.count)]
    invited = fire.reactions
    for spot, firer, position in sorted(np.array([invited.spot, invited.firer, invited.position]).T.tolist()):
        step, move = divmod(spot, fire.count)
        reactions[move].append({"ship": ids[firer], "position": POSITIONS[position], "step": step + 1})
    return reactions
