"""The battery dice that bear on a token, and whether a targeting token gives a ship an attack."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Indices
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.questions import OrderSamples, Question, answer
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.star_wars.model.card_rules import Aim
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.shooting import armament, targeting_token
from searoom.rulesets.star_wars.shooting.sampled_shots import SampledShots, zone_pairs
from searoom.rulesets.star_wars.shooting.shot_ruling import shots_between
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron


def battery_dice_at(table: GameTable, ship: Ship, token: Obstacle | Marker) -> int:
    """Count the battery dice of all of a ship's hull zones that bear on a round token, after any obstruction."""
    shots = [shot for shot in shots_between(table, ship, as_squadron(token)) if shot.allowed]
    total = sum(_dice(table, ship, Aim(shot.source, "", shot.range, shot.obstructed)) for shot in shots if shot.range)
    return answer(total, lambda: BatteryDice(ship, token, table))


def _dice(table: GameTable, ship: Ship, aim: Aim) -> int:
    if aim.source == "special":
        return 0
    pool = armament.pools(table, ship, None, aim)[""]
    return 0 if pool.forbidden else max(sum(pool.dice.values()) - (pool.obstructed and pool.loses_die), 0)


@dataclass
class BatteryDice(Question):
    """How many of a ship's battery dice bear on a round token?"""

    ship: Ship
    token: Obstacle | Marker
    table: GameTable

    def answers(self, samples: OrderSamples) -> Indices:
        table, ship, token = self.table, self.ship, as_squadron(self.token)
        zones = zone_pairs(ship, None, token, None)
        shots = SampledShots.of(table, ship, token, zones, samples.of(table.all(Piece)))
        dice = np.zeros((len(zones), len(RANGES) + 1, 2), np.intp)
        for (zone, arc), (band, name), crosses in product(enumerate(ship.token.arcs), enumerate(RANGES), (0, 1)):
            dice[zone, band, crosses] = _dice(table, ship, Aim(arc.name, "", name, bool(crosses)))
        by_zone = dice[np.arange(len(zones))[:, None], shots.band, shots.obstructed.astype(np.intp)]
        return np.asarray(np.where(shots.allowed, by_zone, 0).sum(axis=0))

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.ship.id, f"has {counted(answer, 'die', 'dice')} on {self.token.id}"


@dataclass
class CanIgnite(Question):
    """Is an enemy both in a ship's special arc and in range of its targeting token?"""

    ship: Ship
    enemy: Ship
    table: GameTable

    def answers(self, samples: OrderSamples) -> Flags:
        table, ship, enemy = self.table, self.ship, self.enemy
        zones, now = zone_pairs(ship, "special", enemy, None), samples.of(table.all(Piece))
        shots = SampledShots.of(table, ship, enemy, zones, now)
        gaps = targeting_token.sampled_distances(table, ship, enemy, now)
        return np.asarray(shots.allowed.any(axis=0) & (gaps <= samples.length("range_long") + TOUCH))

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.ship.id, f"{'can' if answer else 'cannot'} make an ignition attack on {self.enemy.id}"
