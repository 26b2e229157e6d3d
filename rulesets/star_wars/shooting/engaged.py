"""Which squadrons are engaged with each other. Engagement is a shot between squadrons that nothing obstructs."""

from dataclasses import dataclass
from itertools import combinations

from searoom.geometry.collision.clearance import near_gaps
from searoom.geometry.plane import TOUCH, Flags
from searoom.geometry.sight.lines import crossings
from searoom.rulesets.core.questions import Line, OrderSamples, Within, those
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Table, enemies
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.shooting.sampled_shots import SampledShots
from searoom.rulesets.star_wars.shooting.shot_ruling import shots_in_range


def engaged_with(table: GameTable, squadron: Squadron) -> list[Squadron]:
    """List the enemy squadrons at distance 1, with a sight line that nothing obstructs."""
    squadrons, reach = table.piece_set(Squadron), table.parameters["distance_1"]
    gaps = near_gaps(squadron.outline, squadron.pose.array, squadrons.layout, reach, squadrons.index.get(squadron.id))
    near = [squadrons.pieces[i] for i in gaps.piece[gaps.gap <= reach + TOUCH]]
    foes = [other for other in near if enemies(squadron, other)]
    engaged = [foe for _, foe in _engaging(table, [(squadron, foe) for foe in foes])]
    every_foe = (other for other in squadrons.pieces if enemies(squadron, other))
    return those(engaged, every_foe, lambda foe: Engaged(squadron, foe, "distance_1", table))


def engaged_pairs(table: GameTable) -> list[tuple[Squadron, Squadron]]:
    """List each pair of squadrons that are engaged with each other."""
    reach = table.parameters["distance_1"] + TOUCH
    near = [
        (a, b)
        for a, b in combinations(table.all(Squadron), 2)
        if abs(a.pose.at - b.pose.at) <= reach + a.outline.radius + b.outline.radius and enemies(a, b)
    ]
    return _engaging(table, near)


def _engaging(table: GameTable, pairs: list[tuple[Squadron, Squadron]]) -> list[tuple[Squadron, Squadron]]:
    """Keep the pairs that are in range of each other, with a sight line that nothing obstructs."""
    if not pairs:
        return []
    fire = shots_in_range(table, pairs)
    return [pairs[i] for i in sorted(fire.pair[~fire.obstructed])]


@dataclass
class Engaged(Within):
    """Are two enemy squadrons at distance 1, with a sight line that nothing obstructs?"""

    piece: Squadron
    other: Squadron
    table: GameTable

    def answers(self, samples: OrderSamples) -> Flags | None:
        near = super().answers(samples)
        if near is None and not self._is_near:
            return None
        now = samples.of([self.piece, self.other, *self.table.all(Ship), *self.table.all(Obstacle)])
        if not self._may_be_obstructed(now):
            return near
        clear: Flags = ~SampledShots.of(self.table, self.piece, self.other, [(0, 0)], now).obstructed[0]
        return clear if near is None else clear & near

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.piece.id, f"is {'' if answer else 'not '}engaged with {self.other.id}"

    def gap(self, samples: OrderSamples) -> Line | None:
        """There is none if it is only the sight line that is in doubt."""
        near = super().answers(samples)
        return None if near is None or near.all() else super().gap(samples)

    @property
    def _is_near(self) -> bool:
        gap = abs(self.piece.pose.at - self.other.pose.at) - self.piece.outline.radius - self.other.outline.radius
        return gap <= self.millimetres(self.table) + TOUCH

    def _may_be_obstructed(self, samples: TableSamples) -> bool:
        """Say whether any ship or obstacle lies, on any sample, across the line between their centres."""
        first, second = samples.poses[self.piece.id].at, samples.poses[self.other.id].at
        kinds = self.table.all(Ship), self.table.all(Obstacle)
        layouts = (samples.layout({piece.id: piece.outline for piece in pieces}) for pieces in kinds)
        return any(len(layout) and len(crossings(first, second, layout).line) for layout in layouts)
