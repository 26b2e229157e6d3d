"""The events that say how one move ended, and how sure anything is that happens along it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Floats
from searoom.rulesets.core import names
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.table import Piece
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES
from searoom.rulesets.kings_of_war.model.pieces import SPEED_NAMES, Ship
from searoom.rulesets.kings_of_war.movement import contact_events
from searoom.rulesets.kings_of_war.movement.evading import EvadingEvidence
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting.missing_guns import missing_guns
from searoom.rulesets.path_moves.approach import Approach


class Timed(NamedTuple):
    """An event, and the moment of the move at which it happens."""

    moment: float
    event: Event


class MoveEvents:
    """One move that has been sailed."""

    def __init__(self, results: StepResults) -> None:
        self.results, self.table, self.ship = results, results.table, results.ship
        self.evidence = EvadingEvidence(results.path_results)
        self._turns: list[float] = results.moves.turns[:, 0].tolist()

    def path_rests_on(self, steps: int = 3) -> tuple[str, ...]:
        """Name the figures that decide the path, as far as the turn that follows so many steps."""
        if any(self._turns[: steps + 1]):
            timing = ("turn_timing",) if self._timing_matters else ()
            return (*self.ship.card.rests_on("movement", "turn"), *timing, "turn_pivot")
        return self.ship.card.rests_on("movement")

    @cached_property
    def _timing_matters(self) -> bool:
        """Either timing allows a turn between two steps, but for an elf's wider first turn."""
        steps = int(self.results.moves.steps[0])
        return steps > 0 and bool(self._turns[0] or self._turns[steps] or self.ship.card.elf)

    def step_end_rests_on(self, step: int) -> tuple[str, ...]:
        """Name the figures that decide where the shots of a step, counted from 0, are taken."""
        used = self.path_rests_on(step + 1 if self.table.parameters.rule("shot_timing") == "after-turn" else step)
        return (*used, "shot_timing") if self._turns[step + 1] else used

    def assumed(self, *used: str) -> tuple[str, ...]:
        """Keep those of these figures that are assumed, once each."""
        return self.table.parameters.assumed(*dict.fromkeys(used))

    def moved(self, move: str, new_speed: int | None = None, sinks: bool = False) -> Event:
        """Give the event that says where the ship ended."""

        def amend(said: Explanation) -> Explanation:
            if new_speed is not None:
                change = f"changes to {SPEED_NAMES[new_speed]}" if new_speed else "drops anchor"
                said = replace(said, effects=(f"{self.ship.id} {change}.",))
            if sinks:
                said = replace(said, text=f"{self.ship.id} sinks on its move.")
            return replace(said, notes=(*said.notes, *self._notes_on_missing_guns()))

        return self.evidence.moved(move, "Movement", self.assumed(*self.path_rests_on())).amended(amend)

    def _notes_on_missing_guns(self) -> Iterator[str]:
        for ship, positions in missing_guns(self.table, self.ship).items():
            guns = names.listed([POSITION_NAMES[position] for position in positions], "or")
            lost = "firing windows" if ship.id == self.ship.id else "reactions"
            yield f"The file does not give {ship.id}'s {guns}, so no {lost} are ruled for them."

    @cached_property
    def met(self) -> list[tuple[Piece, float]]:
        """Each piece that the ship met, with the moment at which it first did."""
        moments, solids = self.results.contact_moments[:, 0], self.results.path_results.solids
        return [(solids[i], float(moments[i])) for i in np.flatnonzero(np.isfinite(moments)).tolist()]

    def endings(self) -> Iterator[Timed]:
        """Give each collision, each ship that the mover evaded, and its leaving the table."""
        evidence, evasion = self.evidence, self.results.evasion
        # What stops a step comes before that step's shots, and what stops a turn comes after them.
        moment = evidence.when + (1e-7 if evidence.turning else -1e-7)
        for other, when in self.met:
            its_base = other.card.rests_on() if isinstance(other, Ship) else ()
            assumed = self.assumed(*self.path_rests_on(), *its_base)
            if evasion.test(other).passed:
                event = contact_events.evaded(evidence, evasion, other, when, self.assumed("contact", *assumed))
                yield Timed(moment if other in evidence.struck else when, event)
            elif other in evidence.struck:
                yield Timed(moment, contact_events.collision(evidence, evasion, other, assumed))
        if evidence.off_table:
            assumed = self.assumed("table_edge", *self.table.size_figures, *self.path_rests_on())
            yield Timed(moment, evidence.left_table("Leaving the table", assumed).amended(self._amend_leaving))

    def _amend_leaving(self, said: Explanation) -> Explanation:
        if self.results.lost[0]:
            return replace(said, effects=(f"{self.ship.id} is out of the game.",))
        return replace(said, text=f"{self.ship.id} stops at the table's edge.")

    def margins_on_run(self, margins: Floats | float, moments: Floats | float) -> Floats:
        """Reduce the margins of what holds at moments on a run, as a shift could also stop the ship sooner."""
        sure = np.minimum(margins, self.evidence.margin).clip(0)
        return np.minimum(sure, self._approach.comes_after(moments)) if self.evidence.stopped else sure

    def margin_at_step_end(self, margin: float, step: int) -> float:
        """Reduce the margin of what holds at the end of a step, which moves if contact comes sooner or later."""
        evidence = self.evidence
        if not evidence.stopped or self.results.moments[step, 0] < evidence.when:
            return float(self.margins_on_run(margin, self.results.moments[step, 0]))
        moments, legs = self._approach.moments, self.results.path_results.paths.legs
        # Turning swings the far end of a ship's own arcs, so only contact on the run itself is allowed for.
        elsewhere = (moments[:-1] < 2 * step + 1) | (moments[1:] > 2 * step + 2)
        room = margin - np.abs(legs.travelled(moments) - evidence.travelled)
        return max(min(evidence.margin, self._approach.avoids(elsewhere), self._approach.keeps(room)), 0)

    @cached_property
    def _approach(self) -> Approach:
        return self.evidence.approach(self.evidence.first)
