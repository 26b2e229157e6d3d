"""The dice of a shot, what they need, and the exact odds of its damage."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import distinct
from searoom.rulesets.kings_of_war.model.cards import WEAPONS
from searoom.rulesets.kings_of_war.model.criticals import Amount, CriticalTable
from searoom.rulesets.kings_of_war.model.pieces import ANCHORED, FULL, GameTable
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OpenShots
from searoom.rulesets.path_moves import dice

DAMAGE = {"heavy": Amount(plus=2), "light": Amount(plus=1), "close": Amount(plus=3), "indirect": Amount(dice=1)}
TO_HIT, CRITICAL = 6, 10
_CREW = {"inexperienced": -1, "regular": 0, "veteran": 1}
_SIZE = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "extra-large": 1}
_INDIRECT = np.array([[weapon == "indirect"] for weapon in WEAPONS])


class ShotConditions(NamedTuple):
    """What a move changes about N shots. A speed of None is the ship's own."""

    as_she_bears: Flags | bool = False
    evaded: Flags | bool = False
    firer_speed: Indices | int | None = None
    target_speed: Indices | int | None = None


class ShotDice:
    """The dice of N shots, and the face that each needs. Arrays by weapon have shape (4, N)."""

    def __init__(
        self, table: GameTable, shots: OpenShots, conditions: ShotConditions, indirect_minimum: Floats | None = None
    ) -> None:
        """`indirect_minimum` stands in for that figure, for shots on samples of the table."""
        self.table, self.shots = table, shots
        parameters, mounts, distance = table.parameters, table.mounts, shots.distance
        targets = set(distinct(shots.target))
        rows = [
            (_CREW[ship.crew], _SIZE[ship.card.size_class] if i in targets else 0, ship.effective_speed, ship.card.elf)
            for i, ship in enumerate(table.ships)
        ]
        crew, size, speed, elf = np.array(rows, np.intp).T
        firer = speed[shots.firer] if conditions.firer_speed is None else conditions.firer_speed
        target = speed[shots.target] if conditions.target_speed is None else conditions.target_speed
        barred = parameters.rule("as_she_bears_indirect") == "barred" and conditions.as_she_bears
        least = parameters["indirect_minimum"] if indirect_minimum is None else indirect_minimum
        silent = _INDIRECT & (barred | (distance < least - TOUCH))
        in_reach = band_indices(distance, [mounts.reaches]) == 0
        self.dice: Indices = np.where(in_reach & ~silent, mounts.guns[:, shots.position, shots.firer], 0)
        #: Indices into `RANGE_BANDS`. Elves ignore long range.
        self.bands = band_indices(distance, [parameters["point_blank"], parameters["long_range"]])
        self.bands[(self.bands == 2) & (elf[shots.firer] == 1)] = 1
        self.stopped = np.zeros(len(distance), np.intp) + (target == ANCHORED)
        #: By name; each broadcasts to (4, N).
        self.modifiers = {
            "point-blank range": 2 * (~_INDIRECT & (self.bands == 0)),
            "long range": -1 * (~_INDIRECT & (self.bands == 2)),
            "Indirect": -2 * _INDIRECT,
            "crew": crew[shots.firer],
            "firer stopped": 1 * (firer == ANCHORED),
            "firer at Full Speed": -1 * (firer == FULL),
            "target stopped": self.stopped,
            "target at Full Speed": -1 * (target == FULL),
            "target's size": size[shots.target],
            "Partially Visible": -1 * shots.partial,
            "Fire as She Bears": -2 * conditions.as_she_bears,
            "evaded": -1 * conditions.evaded,
        }
        #: The least face that hits. A natural 1 always misses, and over 10 nothing hits.
        self.needs: Indices = np.clip(TO_HIT - sum(self.modifiers.values()), 2, CRITICAL + 1)
        self._odds = _die_odds(table.criticals, parameters.rule("critical_damage"))

    @property
    def expected_damage(self) -> Floats:
        """The mean damage of each shot."""
        means: Floats = (self.dice * self._odds.means[np.arange(4)[:, None], self.needs, self.stopped]).sum(axis=0)
        return means

    def chances(self, i: int) -> Floats:
        """Give the chance of each total of damage for one shot."""
        each = [self._odds.chances[w, self.needs[w, i], int(self.stopped[i])] for w in range(4)]
        return dice.total(each[w] for w in range(4) for _ in range(self.dice[w, i]))

    def by_weapon(self, values: Indices, i: int) -> frozendict[str, int]:
        """Pick out the values of the weapons that fire in one shot."""
        return frozendict({weapon: int(values[w, i]) for w, weapon in enumerate(WEAPONS) if self.dice[w, i]})

    def modifiers_of(self, i: int) -> frozendict[str, int]:
        """Give the modifiers that apply to any die of one shot."""
        firing = self.dice[:, i] > 0
        values = {name: np.broadcast_to(value, self.dice.shape)[firing, i] for name, value in self.modifiers.items()}
        return frozendict({name: int(value[value != 0][0]) for name, value in values.items() if value.any()})


class _DieOdds(NamedTuple):
    """One die's damage, indexed by weapon, the face needed, and whether the target is stopped."""

    chances: dict[tuple[int, int, int], Floats]
    means: Floats


@lru_cache(maxsize=8)
def _die_odds(criticals: CriticalTable, counting: str) -> _DieOdds:
    odds = _DieOdds({}, np.zeros((4, CRITICAL + 2, 2)))
    for w, damage in enumerate(DAMAGE.values()):
        own = damage.chances
        for stopped in (0, 1):
            results = []
            for chance, row in criticals.results:
                parts = [row.damage.chances] if row else []
                if row and stopped:
                    parts.append(row.if_stopped.chances)
                results.append((chance, dice.total([*parts, own] if counting == "added" or not row else parts)))
            critical = dice.mixture(results)
            for needs in range(2, CRITICAL + 2):
                faces = [(needs - 1, np.ones(1)), (max(CRITICAL - needs, 0), own), (needs <= CRITICAL, critical)]
                odds.chances[w, needs, stopped] = one = dice.mixture((count / 10, part) for count, part in faces)
                odds.means[w, needs, stopped] = dice.mean(one)
    return odds
