"""A crew must fire at the closest enemy that it can hit, unless it is Veteran and passes a Skill Test."""

from dataclasses import dataclass, replace

import numpy as np

from searoom.geometry.plane import TOUCH, Flags
from searoom.rulesets.core.events import Explanation
from searoom.rulesets.core.questions import OrderSamples, Question
from searoom.rulesets.core.table import Table, enemies
from searoom.rulesets.kings_of_war.model.cards import Position
from searoom.rulesets.kings_of_war.model.mounts import position_flags
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.shooting import shot_evidence
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


def enemies_in_sight(table: GameTable, firer: Ship, position: Position) -> dict[str, float]:
    """Give the range to each enemy that a position can hit, closest first."""
    near = Opponents(table, firer).targets_from(firer.pose.array, position_flags(position)[:, None]).bearing()
    found = zip(near.ranges.distance.tolist(), near.target.tolist(), near.sight().blocked.tolist(), strict=True)
    return {table.ships[target].id: distance for distance, target, blocked in sorted(found) if not blocked}


def closer_enemy(table: GameTable, ranges: dict[str, float], target: str) -> str | None:
    """Name any enemy that must be fired at instead, unless the crew can choose."""
    closest = next(iter(ranges))
    return (
        closest if table.parameters.rule("targets") == "closest" and ranges[target] > ranges[closest] + TOUCH else None
    )


@dataclass
class NotClosest(Question):
    """Can a position hit some enemy that is closer than its target?"""

    firer: Ship
    position: Position
    target: Ship
    table: GameTable

    def answers(self, samples: OrderSamples) -> Flags:
        opponents = Opponents(self.table, self.firer, samples.of(self.table.ships))
        chosen = position_flags(self.position)[:, None]
        shots = opponents.targets_from(samples.poses(self.firer), chosen).bearing().open_shots()
        ranges = np.full((len(self.table.ships), samples.before.count), np.inf)
        ranges[shots.target, shots.spot] = shots.distance
        own = ranges[self.table.sight_blockers.index[self.target.id]]
        return np.asarray(np.isfinite(own) & (own > ranges.min(axis=0) + TOUCH))

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.firer.id, f"needs {'a' if answer else 'no'} Skill Test to fire at {self.target.id}"


def with_rivals(shot: ShotRuling, said: Explanation) -> Explanation:
    """Narrow the margin of a shot at the closest enemy to how nearly another is closer, and say so if that decides."""
    table, firer, target = shot.table, shot.firer, shot.target
    assert said.evidence and shot.distance is not None
    margin, effects = said.evidence.margin, list[str]()
    for rival in table.ships:
        least = abs(rival.pose.at - firer.pose.at) - rival.outline.radius - firer.outline.radius
        if not enemies(firer, rival) or rival.id == target.id or least > shot.distance + 2 * margin:
            continue
        other = ShotRuling(table, firer, shot.position, rival, shot.conditions)
        if (room := shot_evidence.margin_over(shot.geometry, other.geometry, other.blocked, margin)) < margin:
            margin, effects = room, [_lead_text(shot, other)]
    return replace(said, evidence=replace(said.evidence, margin=margin), effects=(*effects, *said.effects))


def _lead_text(shot: ShotRuling, other: ShotRuling) -> str:
    text, rival = f"{shot.target.id} is the closest enemy in the arc", other.target.id
    if other.distance is None or shot.distance is None:
        return f"{text}, as {rival} is outside it."
    if other.blocked:
        return f"{text}, as every line to {rival} is blocked."
    return f"{text}: {rival} is {shot.table.unit.text(other.distance - shot.distance)} further off."
