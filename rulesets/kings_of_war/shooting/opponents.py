"""What one ship could fire at from many poses, and who could fire back."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.model.cards import POSITIONS
from searoom.rulesets.kings_of_war.model.mounts import IS_BROADSIDE
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.shot_geometry import ShotGeometry, shot_geometry
from searoom.rulesets.path_moves.path_results import layout_of


def unfired(ships: Sequence[Ship]) -> Flags:
    """Say which weapon positions have yet to fire this turn, with shape (4, ships)."""
    return np.array([[position not in ship.fired for ship in ships] for position in POSITIONS], bool)


class Opponents:
    """One ship, at any number of poses, and its enemies where they stand."""

    def __init__(self, table: GameTable, ship: Ship, samples: TableSamples | None = None) -> None:
        self.table, self.ship = table, ship
        self.layout = layout_of(table.sight_blockers.pieces, samples) if samples else table.sight_blockers.layout
        self._own = np.array([[table.sight_blockers.index[ship.id]]])
        self._enemies = np.array([i for i, other in enumerate(table.ships) if enemies(ship, other)], np.intp)

    def reactions_to(self, poses: Poses, ends_step: Flags) -> ShotGeometry:
        """Fire as She Bears: as a ship ends a Move Step, an unactivated enemy may use an unfired broadside that bears.

        Like any shot, it also needs a line of sight, which the result's `sight` and `open_shots` test.
        """
        ships = self.table.ships
        firers = self._enemies
        if self.layout.samples > 1:
            firers = self._in_reach(poses, self.table.mounts.fields.reach[IS_BROADSIDE].max(axis=0))
        yet_to_activate = [i for i in firers.tolist() if not ships[i].activated]
        broadsides = IS_BROADSIDE[:, None] & unfired([ships[i] for i in yet_to_activate])
        return self._aimed_at(poses, np.array(yet_to_activate, np.intp), broadsides[..., None] & ends_step).bearing()

    def targets_from(self, poses: Poses, positions: Flags, run: Floats | None = None) -> ShotGeometry:
        """Aim at each enemy that may be in reach from each pose. `positions` broadcasts to (4, poses)."""
        targets = self._enemies[:, None], self._poses_of(self._enemies, len(poses))
        return shot_geometry(self.table, self._own, poses[None], *targets, positions[:, None], run, self.layout)

    def targets_in_reach(self, poses: Poses) -> Indices:
        """List the enemies that its guns may reach, on some sample, from these poses or from a line between two."""
        return self._in_reach(poses, self.table.mounts.fields.reach[:, self._own].max())

    def _in_reach(self, poses: Poses, gaps: Floats | float) -> Indices:
        """List the enemies whose bases may come within a gap of its own. There is one gap, or one for each ship."""
        reach = np.zeros(len(self.layout))
        reach[: len(self.table.ships)] = gaps + self.layout.largest_radii[self._own.item()]
        return self._enemies[self.layout.in_reach(poses.at, reach)[self._enemies]]

    def _aimed_at(self, poses: Poses, firers: Indices, positions: Flags) -> ShotGeometry:
        firing = firers[:, None], self._poses_of(firers, len(poses))
        return shot_geometry(self.table, *firing, self._own, poses[None], positions, None, self.layout)

    def _poses_of(self, ships: Indices, spots: int) -> Poses:
        poses = self.layout.poses[ships]
        samples = poses.at.shape[1]
        return poses if samples in (1, spots) else poses[:, np.arange(spots) % samples]
