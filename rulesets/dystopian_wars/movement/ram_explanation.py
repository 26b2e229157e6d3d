"""Explaining a ram check: the margin of each requirement, the wording and the picture.

A Ram needs a run-up, and the enemy in the Fore arc. The rule book and the earlier development diary differ on both.
"""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.pose import bearing
from searoom.rulesets.core.events import Explanation, Mark, Witness
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.facts import RamCheck, RamMeasurements, Requirement
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.contacts import run_up
from searoom.rulesets.dystopian_wars.movement.navigation import PlottedMoves
from searoom.rulesets.dystopian_wars.movement.ram_check import is_far_enough, needed_run_up, ram_check
from searoom.rulesets.dystopian_wars.movement.ram_odds import crew_check_assumptions, odds_text, ram_odds
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.path_moves.hulls import quarter
from searoom.rulesets.path_moves.move_evidence import MoveEvidence

EDITION_NAMES = {"diary": "the development diary", "4.00": "Rule Book 4.00"}


def run_up_moments(table: GameTable, plotted: PlottedMoves) -> list[float]:
    """Find the moments at which one move's run-up becomes enough. Each comes twice, as a stretch of no length."""
    needed, moved = table.parameters["ram_run_up"], 0.0
    moments: list[float] = []
    for leg, length in enumerate(np.abs(plotted.legs.run[:, 0]).tolist()):
        if plotted.pivoting[leg, 0]:
            moved = 0.0
        for left in (needed, needed - moved):
            if length and 0 < left <= length + TOUCH:
                moments += [leg + min(left / length, 1)] * 2
        moved += length
    return moments


@dataclass(frozen=True)
class RamExplainer:
    """The makings of one ram check's explanation. `ship` is the mover as it is at the moment of contact."""

    sailing: SailingResults
    move: MoveEvidence
    contact: int
    ship: Ship
    target: Ship

    def explain(self, fact: RamCheck, assumed: tuple[str, ...]) -> Explanation:
        table, found = self.sailing.table, self._measure(fact.allowed)
        texts = ((found.run_up, self._run_up_text(found)), (found.arc, self._arc_text(found.arc.passed)))
        # A Ram is lost by its weakest requirement, and won only by mending every failed one.
        deciding = [(each.margin, text) for each, text in texts if each.passed == fact.allowed]
        margin = (min if fact.allowed else max)((margin for margin, _ in deciding), default=0)
        reasons = ", and ".join(text for _, text in deciding) or "it is a Pivot"
        effects = [f"Run-up: {self._margin_text(found.run_up)}. Fore arc: {self._margin_text(found.arc)}."]
        if found.odds:
            effects.append(odds_text(self.ship, self.target, found.odds))
        otherwise = f"Under {EDITION_NAMES[self._other_edition]}, it could {'not ram' if fact.allowed else 'ram'}."
        return Explanation(
            f"{fact.ship} {fact.predicate()}: {reasons}.",
            self.move.evidence(margin, self._witness(found, margin)),
            effects=tuple(effects),
            notes=() if found.other_edition == fact.allowed else (otherwise,),
            assumed=(
                *assumed,
                *self._assumed_rules(),
                *(crew_check_assumptions(table, self.ship) if found.odds else ()),
            ),
            measured=replace(fact, measurements=found),
            marks=lambda: self._marks(found.distance),
        )

    @property
    def _diary(self) -> bool:
        return self.sailing.table.edition == "diary"

    @property
    def _other_edition(self) -> str:
        return "4.00" if self._diary else "diary"

    @property
    def _has_turned(self) -> bool:
        return bool(self.sailing.plotted.legs.angle[: self.move.leg + 1].any())

    def _measure(self, allowed: bool) -> RamMeasurements:
        table, contacts, verdicts, i = (
            self.sailing.table,
            self.sailing.contacts,
            self.sailing.ram_verdicts,
            self.contact,
        )
        far_enough, in_arc, approach = (
            bool(verdicts.far_enough[i]),
            bool(verdicts.in_arc[i]),
            self.move.approach(self.target),
        )
        run_ups = run_up(table, table.edition, self.sailing.plotted, approach.middles, approach.legs)
        run_up_margin = approach.avoids(is_far_enough(table, self.ship, run_ups) != far_enough)
        arc_margin = approach.centre_stays(in_arc) if self._diary else approach.contact_stays(in_arc)
        return RamMeasurements(
            run_up=Requirement(far_enough, max(min(run_up_margin, approach.depth), 0)),
            distance=float(contacts.run_up(table.edition)[i]),
            needed=needed_run_up(table, self.ship),
            arc=Requirement(in_arc, max(min(arc_margin, approach.depth), 0)),
            odds=ram_odds(table, self.ship, self.target, contacts.impacts[i]) if allowed else None,
            other_edition=bool(ram_check(contacts, self._other_edition).allowed[i]),
        )

    def _assumed_rules(self) -> tuple[str, ...]:
        assumed = self.sailing.table.parameters.assumed
        if self._diary:
            return assumed("diary_run_up") if self._has_turned else ()
        on_both_sides = (self.sailing.contacts.touches(front)[self.contact] for front in (True, False))
        along_edge = len(self.move.points(self.target)) > 1 and all(on_both_sides)
        used = {"edge_contact": along_edge, "slide_run_up": self.sailing.plotted.sliding.any()}
        return assumed(*(name for name, is_used in used.items() if is_used))

    def _margin_text(self, requirement: Requirement) -> str:
        margin = self.move.table.unit.text(requirement.margin)
        return f"{'passes' if requirement.passed else 'fails'}, with a margin of {margin}"

    def _run_up_text(self, found: RamMeasurements) -> str:
        length = self.move.table.unit.text
        text = (
            f"it ran {length(found.distance)} directly forward" if self._diary else f"it moved {length(found.distance)}"
        )
        if self.sailing.plotted.pivoting[: self.move.leg + 1].any():
            text += " since its Pivot"
        elif self._diary and not found.run_up.passed and self._has_turned:
            text += " since its last turn"
        if not found.run_up.passed:
            text += f", {length(found.needed - found.distance)} short of the {length(found.needed)} needed"
        return text

    def _arc_text(self, passed: bool) -> str:
        where = f"{'in' if passed else 'outside'} its Fore arc"
        if not self._diary:
            return f"the point of contact is {where}"
        angle = abs((bearing(self.move.end.local(self.target.pose.at)) + 180) % 360 - 180)
        return f"{self.target.id}'s centre is {angle:.1f} degrees off the bow, {where}"

    def _witness(self, found: RamMeasurements, margin: float) -> Witness:
        move, line = self.move, None
        points, short = move.points(self.target), found.needed - found.distance
        on_a_run = not (move.turning or self.sailing.plotted.sliding[move.leg, 0])
        if on_a_run and abs(abs(short) - min(margin, move.margin)) <= abs(short) / 10:
            # The run-up decides it, so the line runs to where the bow would be after just enough.
            bow = sum(points) / len(points)
            line = bow, bow + 1j * move.end.turn * short
        if self._diary and not found.arc.passed:
            points += (move.end.at, self.target.pose.at)
        return Witness(line, points)

    def _marks(self, distance: float) -> list[Mark]:
        move, centre = self.move, self.target.pose.at
        reach = max(abs(centre - move.end.at), self.ship.outline.radius) + INCH
        arc = shapely.intersection(quarter("front", reach), shapely.Point(0, 0).buffer(reach))
        marks = [Mark("arc", place_shape(arc, move.end), "Fore arc"), move.contact_mark(self.target)]
        if self._diary:
            marks.append(Mark("sight", shapely.LineString(to_xy([move.end.at, centre]))))
        poses = move.results.paths_sailed.drawn(spacing=INCH / 50)
        if distance and len(poses) > 1:
            backward = shapely.LineString(to_xy(poses.at[::-1]))
            points = shapely.get_coordinates(shapely.line_interpolate_point(backward, np.linspace(0, distance, 30)))
            marks.append(Mark("path", shapely.LineString(points), f"run-up {move.table.unit.text(distance)}"))
        return marks
