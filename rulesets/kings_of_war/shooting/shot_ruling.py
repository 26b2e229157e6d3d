"""The ruling on one weapon position and one target: whether it may fire, and with what."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from searoom.geometry.sight.visibility import Sight
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.kings_of_war.model.cards import (
    BROADSIDES,
    POSITION_NAMES,
    Position,
    guns_text,
    missing_figures,
)
from searoom.rulesets.kings_of_war.model.facts import RANGE_BANDS, Rake, RangeBand, ShotOdds, ShotRuled, Visibility
from searoom.rulesets.kings_of_war.model.mounts import position_flags
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.shooting import shot_evidence
from searoom.rulesets.kings_of_war.shooting.expected_damage import CRITICAL, ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.raking import raking_position
from searoom.rulesets.kings_of_war.shooting.shot_geometry import shot_geometry
from searoom.rulesets.path_moves import dice


class ShotRuling:
    """One shot. The ships carry the poses at which it is taken, which need not be those on `table`."""

    def __init__(
        self, table: GameTable, firer: Ship, position: Position, target: Ship, conditions: ShotConditions
    ) -> None:
        self.table, self.firer, self.position, self.target, self.conditions = table, firer, position, target, conditions
        own, other = (np.array([[table.sight_blockers.index[ship.id]]]) for ship in (firer, target))
        chosen = position_flags(position)[:, None, None]
        self.geometry = shot_geometry(
            table, own, firer.pose.array[None], other, target.pose.array[None], chosen, everything=True
        )
        self.armed = bool(self.geometry.fields.reach[0])
        distance = float(self.geometry.ranges.distance[0])
        #: It is None for a target outside the arc.
        self.distance = distance if np.isfinite(distance) else None
        self.bears = self.armed and bool(self.geometry.bears[0])
        self.blocked = self.distance is not None and bool(self._sight.blocked[0])
        self.allowed = self.bears and not self.blocked

    @cached_property
    def _sight(self) -> Sight:
        return self.geometry.sight()

    @cached_property
    def shot_dice(self) -> ShotDice:
        """The dice and modifiers of a shot that is allowed."""
        return ShotDice(self.table, self.geometry.open_shots(self._sight), self.conditions)

    @property
    def partial(self) -> bool:
        """Whether the target is Partially Visible."""
        return self.allowed and bool(self.shot_dice.shots.partial[0])

    @property
    def dice(self) -> frozendict[str, int]:
        """How many of each weapon may fire."""
        return self.shot_dice.by_weapon(self.shot_dice.dice, 0) if self.allowed else frozendict()

    @property
    def can_hit(self) -> bool:
        """Whether any die has a face that hits."""
        return self.allowed and any(
            need <= CRITICAL for need in self.shot_dice.by_weapon(self.shot_dice.needs, 0).values()
        )

    @property
    def range(self) -> RangeBand | None:
        """The range band, if the position bears."""
        ends = [self.table.parameters["point_blank"], self.table.parameters["long_range"]]
        return RANGE_BANDS[band_indices(self.distance or 0, ends)] if self.bears else None

    @cached_property
    def fact(self) -> ShotRuled:
        """The verdict."""
        seen: Visibility = "blocked" if self.blocked else "partial" if self.partial else "full"
        band: RangeBand = RANGE_BANDS[int(self.shot_dice.bands[0])] if self.allowed else "normal"
        visibility = None if self.distance is None else seen
        return ShotRuled(self.firer.id, self.target.id, self.position, self.dice, visibility, band, self.distance or 0)

    def ruling(self) -> Event[ShotRuled]:
        """Give the event for a shot that is measured but not fired."""
        return Event(self.fact, "Shooting: arcs, range and visibility", lambda: self.explain(self.fact))

    def refusal(self) -> str:
        """Say why the position may not fire."""
        guns, text = f"{self.firer.id}'s {POSITION_NAMES[self.position]}", self.table.unit.text
        if self.position in self.firer.card.missing:
            if self.distance is None:
                return f"{self.target.id} is outside the arc of {guns}."
            asked = missing_figures(self.firer.id, self.firer.card.name, [self.position])
            return f"{self.target.id} is in the arc of {guns}, but {asked.message} {asked.fix}"
        if not self.armed:
            return f"{self.firer.id} has no {POSITION_NAMES[self.position]}."
        if self.distance is None:
            short_by = text(abs(float(self.geometry.depths()[0])))
            return f"{self.target.id} is outside the arc of {guns}, and {short_by} from bearing."
        if not self.bears:
            reach = text(float(self.geometry.fields.reach[0]))
            return f"{self.target.id} is {text(self.distance)} from {guns}, beyond the longest gun's {reach}."
        return f"Every line from {guns} to {self.target.id} is blocked."

    def explain(self, fact: ShotRuled) -> Explanation:
        """Explain this shot's fact, to which firing may have added a result."""
        used = shot_evidence.bearing_rests_on(self.firer, self.position, self.target)
        explanation = self._explain_dice(fact) if self.allowed else Explanation(self.refusal())
        return replace(
            explanation,
            evidence=shot_evidence.evidence(self.geometry, self.firer, self.target, self.blocked),
            assumed=self.table.parameters.assumed(*dict.fromkeys((*used, *explanation.assumed))),
            marks=lambda: shot_evidence.marks(self.geometry, self.blocked, self.partial),
        )

    def _explain_dice(self, fact: ShotRuled) -> Explanation:
        shot_dice, halves = self.shot_dice, self.geometry.halves(self._sight)
        needs, modifiers, odds = (
            shot_dice.by_weapon(shot_dice.needs, 0),
            shot_dice.modifiers_of(0),
            shot_dice.chances(0),
        )
        in_arc, seen = round(float(halves.share_in_arc[0]), 5), round(float(halves.share_seen[0]), 5)
        verb = "fires" if fact.result else "may fire"
        text = (
            f"{fact.ship} {verb} its {POSITION_NAMES[fact.position]} at {fact.other}, "
            f"{self.table.unit.text(fact.distance)} away: {needs_text(fact.dice, needs)}."
        )
        effects = []
        if modifiers:
            effects.append(f"To hit: {', '.join(f'{name} {value:+}' for name, value in modifiers.items())}.")
        if self.partial:
            effects.append(f"Of its base, {in_arc:.0%} is in the arc and {seen:.0%} can be seen.")
        if rake := self._rake():
            effects.append(
                f"It is a raking position on {fact.other}'s {rake.end}, {rake.angle:.0f} degrees off its centre line, "
                f"with {self.table.unit.text(rake.margin)} to spare. Searoom adds nothing for that: see your rule book."
            )
        effects.append(f"Expected damage {dice.mean(odds):.2f}; {dice.at_least(odds, 1):.0%} to do any.")
        measured = replace(fact, chances=ShotOdds(needs, modifiers, in_arc, seen, tuple(odds.tolist())), rake=rake)
        assumed = (*self._dice_rest_on(min(in_arc, seen)), *(["raking"] if rake else []))
        return Explanation(text, effects=tuple(effects), assumed=assumed, measured=measured)

    def _rake(self) -> Rake | None:
        if self.position not in BROADSIDES and self.table.parameters.rule("raking") == "broadsides":
            return None
        return raking_position(self.geometry.frames.pose(0), float(self.geometry.fields.half[0]), self.target.pose)

    def _dice_rest_on(self, share: float) -> tuple[str, ...]:
        used = ["half_of"] if share < 1 else []
        if self.table.criticals.rows:
            used.append("critical_damage")
        used += self.target.card.rests_on("class")
        if self.firer.card.guns_at(self.position)["indirect"]:
            used.append("indirect_minimum")
            if self.conditions.as_she_bears:
                used.append("as_she_bears_indirect")
        return tuple(used)


def needs_text(counts: frozendict[str, int], needs: frozendict[str, int]) -> str:
    """Group the dice by the face that they need, such as "2 Heavy and 1 Light, needing 6+"."""
    groups = []
    for need in dict.fromkeys(needs.values()):
        guns = guns_text({weapon: count for weapon, count in counts.items() if needs[weapon] == need})
        face = f"{need}+" if need < CRITICAL else need
        groups.append(f"{guns}, unable to hit" if need > CRITICAL else f"{guns}, needing {face}")
    return "; ".join(groups) or "no dice"
