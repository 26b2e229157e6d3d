"""The shots among ships, and the damage to expect of them, with one ship at many poses."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model.cards import Dice
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.shooting.shot_geometry import Fire, ShotGeometry
from searoom.rulesets.star_wars.shooting.shot_ruling import COLOURS_AT
from searoom.rulesets.star_wars.shooting.zone_arrays import ARCS

#: The mean of hits and crits on a red, a blue and a black die.
MEAN_DAMAGE = (0.75, 0.75, 1.0)


class OpenShots(NamedTuple):
    """Allowed shots, with the ships as indices into `ExpectedDamage.ships`. `fire.pair` is no longer of use."""

    pose: Indices
    attacker: Indices
    defender: Indices
    fire: Fire


class ExpectedDamage:
    """The shots among a table's ships. A ship is named by its index in `ships`."""

    def __init__(self, table: GameTable) -> None:
        self.piece_set = table.piece_set(Ship)
        self.ships = self.piece_set.pieces
        self.shot_geometry = ShotGeometry(table, self.ships)
        self.poses = self.piece_set.layout.poses.ravel()

    def foes(self, own: int) -> Indices:
        return np.array([i for i, other in enumerate(self.ships) if enemies(self.ships[own], other)], np.intp)

    def standing(self) -> OpenShots:
        """Find every shot between enemies, where they stand."""
        pairs = [(i, j) for i, a in enumerate(self.ships) for j, b in enumerate(self.ships) if enemies(a, b)]
        attacker, defender = np.array(pairs, np.intp).reshape(-1, 2).T
        fire = self.shot_geometry.fire(attacker, self.poses[attacker], defender, self.poses[defender])
        return OpenShots(fire.pair * 0, attacker[fire.pair], defender[fire.pair], fire)

    def at(self, own: int, poses: Poses, taken: bool = False) -> OpenShots:
        """Find the shots that one ship would give, or take, at each of N poses."""
        foes = self.foes(own)
        zones, first = self.shot_geometry.zones, self.shot_geometry.first
        reach = zones.reach.reshape(-1, ARCS).max(axis=1)[first[foes if taken else [own]] // ARCS]
        apart = reach + zones.extent[first[foes]] + zones.extent[first[own]] + 1
        foe, pose = (np.abs(self.poses.at[foes, None] - poses.at) <= apart[:, None]).nonzero()
        ours, theirs = (np.full(len(pose), own), poses[pose]), (foes[foe], self.poses[foes[foe]])
        attacker, defender = (theirs, ours) if taken else (ours, theirs)
        fire = self.shot_geometry.fire(*attacker, *defender)
        return OpenShots(pose[fire.pair], attacker[0][fire.pair], defender[0][fire.pair], fire)

    @cached_property
    def means(self) -> Floats:
        """Expected damage, by ship, zone, range band and whether obstructed."""
        return np.array([_means(tuple(s.card.battery.get(z.row, (0, 0, 0)) for z in s.token.arcs)) for s in self.ships])

    def damage(self, open_shots: OpenShots) -> Floats:
        fire = open_shots.fire
        return self.means[open_shots.attacker, fire.zone, fire.band, fire.obstructed.astype(np.intp)]

    def best_total(self, open_shots: OpenShots, poses: int) -> Floats:
        """Total the expected damage at each pose, if every attacker makes its best attacks from different zones."""
        attackers, attacker = np.unique(open_shots.attacker, return_inverse=True)
        best = np.zeros((len(attackers), poses, ARCS))
        np.maximum.at(best, (attacker, open_shots.pose, open_shots.fire.zone), self.damage(open_shots))
        best.sort(axis=2)
        # A ship has two attacks, and a huge ship three.
        huge = np.array([self.ships[i].card.size == "huge" for i in attackers], bool)
        return np.asarray(best[..., -2:].sum(axis=(0, 2)) + best[huge, :, -3].sum(axis=0))

    def double_arcs(self, given: OpenShots, poses: int) -> Flags:
        """Say whether two zones with dice to roll bear on each ship, with shape (ships, poses)."""
        bearing = np.zeros((len(self.ships), poses), np.uint8)
        armed = self.damage(given) > 0
        zone_bits = (1 << given.fire.zone[armed]).astype(np.uint8)
        np.bitwise_or.at(bearing, (given.defender[armed], given.pose[armed]), zone_bits)
        return np.bitwise_count(bearing) > 1


@lru_cache(maxsize=256)
def _means(batteries: Sequence[Dice]) -> Floats:
    means = np.zeros((ARCS, len(COLOURS_AT), 2))
    for zone, dice in enumerate(batteries):
        for band, colours in enumerate(COLOURS_AT):
            pool = sorted(mean for mean, count in zip(MEAN_DAMAGE[:colours], dice, strict=False) for _ in range(count))
            means[zone, band] = sum(pool), sum(pool[1:])  # obstruction removes the worst die
    return means
