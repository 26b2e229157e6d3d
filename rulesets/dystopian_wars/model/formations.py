"""Distances between models: who is within reach of whom, a unit's Formations, and its Unit Benefits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, Flags, Floats, from_xy, to_xy
from searoom.rulesets.core.questions import OrderSamples, Question, Within, answer, those
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece, Table, keep_apart
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.model.profiles import Profile
from searoom.rulesets.dystopian_wars.model.terrain import ISLANDS, Feature
from searoom.rulesets.path_moves.path_results import layout_of

GENERATOR_SHIP_REACH = 10 * INCH


def gaps_from(piece: Piece, others: Sequence[Piece], most: float, samples: TableSamples | None = None) -> Floats:
    """Measure from a piece to each of M others, up to `most`, on the table or in N samples. The shape is (M, N)."""
    poses = samples.poses[piece.id] if samples else piece.pose.array
    if not others:
        return np.empty((0, len(poses)))
    return np.minimum(clearances(piece.outline, poses, layout_of(others, samples), most), most)


def within[P: Piece](reach: float, piece: Piece, others: Sequence[P]) -> list[P]:
    """List those of the others that are within a distance of a piece, from the nearest."""
    others = [other for other in others if other.id != piece.id]
    gaps = gaps_from(piece, others, reach + INCH)[:, 0].round(7)
    near = [others[i] for i in gaps.argsort(kind="stable") if gaps[i] <= reach + TOUCH]
    return those(near, others, lambda other: Within(other, piece, reach))


@dataclass
class Nearer(Question):
    """Is a rival nearer to a piece than another is?"""

    rival: Piece
    piece: Piece
    other: Piece

    def answers(self, samples: OrderSamples) -> Flags:
        now = samples.of([self.piece, self.rival, self.other])
        theirs, ours = gaps_from(self.piece, [self.rival, self.other], np.inf, now)
        return np.asarray(theirs < ours - TOUCH)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.rival.id, f"is {'' if answer else 'no '}nearer than {self.other.id} to {self.piece.id}"


def kept_apart_from(table: GameTable, piece: Piece) -> list[Piece]:
    """List the pieces that this one must not overlap. Terrain may lie on terrain."""
    others = [other for other in table.solids.pieces if other.id != piece.id and keep_apart(piece, other)]
    return [other for other in others if isinstance(piece, Ship) or isinstance(other, Ship)]


def overlapped(piece: Piece, others: Sequence[Piece]) -> list[Piece]:
    """List those of the others that a piece overlaps."""
    return [other for other, gap in zip(others, gaps_from(piece, others, INCH)[:, 0], strict=True) if gap < -TOUCH]


class Formations:
    """How the M models of a unit are grouped, on the table or in each of N samples."""

    def __init__(
        self,
        table: GameTable,
        models: Sequence[Ship],
        samples: TableSamples | None = None,
        question: type[Within] = Within,
    ) -> None:
        self.models, self.reach = models, table.parameters["coherency"]
        #: With shape (N, M, M): the gap between each two, and whether they are in the same Formation.
        self.gaps = np.zeros((samples.count if samples else 1, 1, 1))
        if len(models) > 1:
            self.gaps = np.array([gaps_from(model, models, 3 * self.reach, samples) for model in models]).T
        self.joined = self.gaps <= self.reach + TOUCH
        for i, j in () if samples else combinations(range(len(models)), 2):
            near = answer(bool(self.joined[0, i, j]), partial(question, models[i], models[j], self.reach))
            self.joined[0, i, j] = self.joined[0, j, i] = near
        for _ in range(len(models).bit_length()):
            self.joined = self.joined @ self.joined

    @property
    def in_a_largest(self) -> Flags:
        """With shape (N, M): whether no Formation is larger than each model's own."""
        sizes = self.joined.sum(axis=2)
        return np.asarray(sizes == sizes.max(axis=1, keepdims=True))

    def in_the_chosen(self, preference: Floats) -> Flags:
        """Say who is in the largest Formation or, of several, in the one whose models add up to most `preference`."""
        chosen = np.where(self.in_a_largest, self.joined @ preference, -1).argmax(axis=1)
        return np.asarray(self.joined[np.arange(len(chosen)), chosen])

    @property
    def margin(self) -> float:
        """No model shifted by less than this joins or splits a Formation on the table."""
        if len(self.models) == 1:
            return np.inf
        # The Formations change only as the shortest chain between two models crosses the coherency distance.
        chain = np.maximum(self.gaps[0], 0)
        for via in range(len(self.models)):
            to_via: Floats = chain[:, [via]]
            from_via: Floats = chain[[via]]
            through = np.maximum(to_via, from_via)
            chain = np.minimum(chain, through)
        return float(np.abs(chain - self.reach).min())


class BeganWithin(Within):
    """Was one model within a distance of another as their unit's Activation began?"""

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        subject, predicate = super().clause(answer, table)
        return subject, f"began {predicate.removeprefix('is ')}"


def began_out_of_coherency(table: GameTable, models: Sequence[Ship]) -> frozenset[str]:
    """Give the ids of those of a unit's models, as they began, that are in none of its largest Formations."""
    inside = Formations(table, models, question=BeganWithin).in_a_largest[0] if models else ()
    return frozenset(model.id for model, is_inside in zip(models, inside, strict=True) if not is_inside)


def has_benefit(table: GameTable, ship: Ship, generator: Callable[[Profile], bool]) -> bool:
    """Say whether a model has a Generator's Unit Benefit, from its own Formation or from a Generator Ship."""
    if generator(ship.working):
        return True
    sources = [other for other in table.all(Ship) if generator(other.working) and not is_enemy(ship, other)]
    if not sources:
        return False
    sharing = [other for other in sources if other.working.generator_ship and other.layer is ship.layer]
    models = [ship, *table.unit_mates(ship)]
    formation = [model for model, joined in zip(models, Formations(table, models).joined[0, 0], strict=True) if joined]
    return any(model in sources for model in formation) or bool(within(GENERATOR_SHIP_REACH, ship, sharing))


def traversed_island(table: GameTable, ship: Ship) -> Feature | None:
    """Find the Island that a model which walks is wholly on."""
    if not (ship.profile.amphibious or ship.profile.landstrider):
        return None
    hull = ship.outline.drawn_at(ship.pose)
    islands = [feature for feature in table.all(Feature) if feature.type in ISLANDS]
    under = [each for each in islands if shapely.covers(place_shape(each.outline.polygon, each.pose), hull)]
    return next(iter(those(under, islands, partial(OnIsland, ship))), None)


@dataclass
class OnIsland(Question):
    """Is a model wholly on an Island?"""

    ship: Ship
    island: Feature

    def answers(self, samples: OrderSamples) -> Flags | None:
        ship, island = self.ship, self.island
        if abs(ship.pose.at - island.pose.at) > ship.outline.radius + island.outline.radius:
            return None
        rim = from_xy(shapely.get_coordinates(ship.outline.polygon))
        hulls = samples.poses(island).local(samples.placed(ship, ship.outline, rim))
        return np.asarray(shapely.covers(island.outline.polygon, shapely.polygons(to_xy(hulls.T))))

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.ship.id, f"is {'' if answer else 'not '}wholly on {self.island.id}"
