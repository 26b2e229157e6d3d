"""The parts of `MoveSet` and `MoveResults` that are the same wherever a ship sails along a path."""

from abc import abstractmethod
from functools import cached_property, lru_cache

import numpy as np
import shapely

from searoom.geometry.collision.sweep import closest_approaches, edge_approaches
from searoom.geometry.motion.paths import Legs, Paths, swept_area
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.events import NearMiss
from searoom.rulesets.core.facts import Collision, Fact, LeftTable
from searoom.rulesets.core.movement import MoveResults, MoveSet
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.path_moves.facts import PathCollision, SailedOffTable
from searoom.rulesets.path_moves.margins import Miss
from searoom.rulesets.path_moves.path_results import PathResults, layout_of

#: Millimetres of distance that a degree of turn is worth, so that of two moves to one spot the straighter wins.
_TURN_COST = 0.01


class PathMoves(MoveSet):
    """Moves that are made of runs and turns."""

    @property
    @abstractmethod
    def legs(self) -> Legs:
        """The runs and turns of each move."""

    def __len__(self) -> int:
        return len(self.legs)

    def misses(self, point: complex) -> Floats:
        ends, turning = _ends_and_turning(self.legs)
        return np.abs(ends - point) + _TURN_COST * turning

    def pairings(
        self, starts: Poses, samples: TableSamples | None
    ) -> tuple[Indices | slice, Poses, TableSamples | None]:
        """Pair each move with each start: give the move's index, the start and its sample, or one for all."""
        if len(self) == 1 or (len(starts) == 1 and not samples):
            return slice(None), starts, samples
        move, start = np.indices((len(self), len(starts))).reshape(2, -1)
        return move, starts[start], samples and samples.only(start)


class PathMoveResults(MoveResults):
    """The results of `PathMoves`, from one case of `PathResults` for each pairing."""

    def __init__(self, moves: PathMoves, path_results: PathResults) -> None:
        self.path_results, self.shape = path_results, (len(moves), -1)
        ends = Poses(path_results.ends.at.reshape(self.shape), path_results.ends.turn.reshape(self.shape))
        super().__init__(moves, ends, path_results.off_table.reshape(self.shape))

    @property
    def struck_solid(self) -> Indices:
        """For each case, the index among the solid pieces of the one that it runs into, or -1."""
        return self.path_results.struck

    @cached_property
    def struck(self) -> Indices:
        index = {ship.id: i for i, ship in enumerate(self.movement.ships)}
        ships = np.array([*(index.get(solid.id, -1) for solid in self.path_results.solids), -1])
        return ships[self.struck_solid].reshape(self.shape)

    @property
    def meets_hazard(self) -> Flags:
        return self.path_results.collided.reshape(self.shape) & (self.struck < 0)

    def path(self) -> shapely.Geometry:
        return swept_area(self.movement.piece.outline, self.path_results.paths_sailed)

    def verdicts(self) -> Verdicts:
        ship, results = self.movement.piece.id, self.path_results
        met = np.flatnonzero(results.touched.any(axis=1)).tolist()
        found: Verdicts = {PathCollision(ship, results.solids[i].id): results.touched[i] for i in met}
        return found | {SailedOffTable(ship): results.off_table}

    def near_miss(self, fact: Fact) -> NearMiss | None:
        results, outline = self.path_results, self.movement.piece.outline
        if isinstance(fact, Collision):
            return self.nearest_to(results.table.pieces[fact.other])
        if not isinstance(fact, LeftTable):
            return None
        gap, when = edge_approaches(outline, results.paths_sailed, results.table.bounds)
        return NearMiss(*Miss(gap.item(), None, when.item()).pose_and_line(results))

    def nearest_to(self, other: Piece, reach: float = 0) -> NearMiss | None:
        """Find where one move passes nearest to all that is within `reach` of a piece, unless it gets there."""
        results = self.path_results
        gap, when = closest_approaches(results.ship.outline, results.paths_sailed, layout_of([other]), np.inf)
        if gap.item() <= reach + TOUCH:
            return None
        return NearMiss.of_reach(*Miss(gap.item(), other, when.item()).pose_and_line(results), reach)


@lru_cache(maxsize=32)
def _ends_and_turning(legs: Legs) -> tuple[Points, Floats]:
    """Find where each move ends in the ship's frame, and how many degrees it turns."""
    return Paths(Pose(0j).array, legs).ends.at, np.abs(legs.angle).sum(axis=0)
