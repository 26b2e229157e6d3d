"""Shots on many samples of the table at once."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.plane import Flags, Indices
from searoom.rulesets.core import names
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.star_wars.model.facts import Jammed, Obstructed, ShotRuled
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Obstacle, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.shooting.armament import attack_reach
from searoom.rulesets.star_wars.shooting.shot_geometry import Pairs, ShotGeometry
from searoom.rulesets.star_wars.shooting.shot_ruling import zone_names
from searoom.rulesets.star_wars.shooting.station_lines import station_lines


def zone_pairs(
    attacker: Fighter, source: str | None, defender: Fighter | Obstacle, target: str | None
) -> list[tuple[int, int]]:
    """List the indices of each attacking zone and defending zone that fit the names given, where any are."""

    def fitting(zones: list[str], typed: str | None) -> Sequence[int]:
        return [zones.index(names.exactly(typed, zones, "zone"))] if typed else range(len(zones))

    own = zone_names(attacker, True)
    if isinstance(defender, Obstacle):
        return [(zone, 0) for zone in fitting(own, source) if own[zone] != "special"]
    return list(product(fitting(own, source), fitting(zone_names(defender, False), target)))


class SampledShots(NamedTuple):
    """Z shots of one attacker at one defender, on W samples. Arrays have shape (Z, W)."""

    attacker: Fighter
    defender: Fighter | Obstacle
    allowed: Flags
    #: An index into `RANGES`.
    band: Indices
    obstructed: Flags
    jammed: Flags

    @classmethod
    def of(
        cls,
        table: GameTable,
        attacker: Fighter,
        defender: Fighter | Obstacle,
        zones: Sequence[tuple[int, int]],
        samples: TableSamples,
    ) -> SampledShots:
        """Rule on shots, each given as the indices of its attacking zone and its defending zone."""
        if isinstance(defender, Obstacle):
            found = [station_lines(table, attacker, zone, defender, samples) for zone, _ in zones]
            rows = zip(*((shot.allowed, shot.band, shot.obstructed) for shot in found), strict=True)
            allowed, band, obstructed = map(np.array, rows)
            return cls(attacker, defender, allowed, band, obstructed, np.zeros_like(allowed))
        geometry = ShotGeometry(table, [attacker, defender], samples, attack_reach(table, attacker, defender))
        first = np.zeros(samples.count, np.intp)
        pairs = Pairs(first, samples.poses[attacker.id], first + 1, samples.poses[defender.id])
        pair = np.tile(np.arange(samples.count), len(zones))
        zone, target = np.array(zones, np.intp).T.repeat(samples.count, axis=1)
        lines = geometry.lines(pairs, pair, zone, target, screened=True)
        pair, shape = lines.pair, (len(zones), samples.count)
        across = geometry.obstruction(lines, pairs)
        allowed, obstructed = lines.clear, np.zeros(len(pair), bool)
        allowed[across.line[geometry.stops(across, first[pair])]] = False
        obstructed[across.line] = True
        band = band_indices(lines.distance, [samples.parameters[f"range_{name}"][pair] for name in RANGES[:3]])
        if isinstance(attacker, Squadron):
            band = np.zeros_like(band)
        measured = set(zip(lines.zone[:: samples.count].tolist(), lines.target[:: samples.count].tolist(), strict=True))

        def by_shot[T: np.generic](values: NDArray[T]) -> NDArray[T]:
            every = np.zeros(shape, values.dtype)
            every[[shot in measured for shot in zones]] = values.reshape(-1, samples.count)
            return every

        jammed = geometry.jammed(lines, pairs)
        return cls(attacker, defender, by_shot(allowed), by_shot(band), by_shot(obstructed), by_shot(jammed))

    def first_allowed(self) -> SampledShots:
        """Keep, on each sample, the first of the shots that is allowed there."""
        first = self.allowed.argmax(axis=0)[None], np.arange(self.allowed.shape[1])
        return self._replace(
            allowed=self.allowed[first],
            band=self.band[first],
            obstructed=self.obstructed[first],
            jammed=self.jammed[first],
        )

    def verdicts(self, shot: int) -> Verdicts:
        """Give the verdicts on one of the shots."""
        ids, allowed = (self.attacker.id, self.defender.id), self.allowed[shot]
        found: Verdicts = {ShotRuled(*ids, None): ~allowed}
        found |= {ShotRuled(*ids, name): allowed & (self.band[shot] == i) for i, name in enumerate(RANGES)}
        return found | {Obstructed(*ids): allowed & self.obstructed[shot], Jammed(*ids): allowed & self.jammed[shot]}
