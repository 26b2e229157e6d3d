"""A set of a ship's courses, and where they land."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout, clearances, overlapped, overlapping
from searoom.geometry.collision.separation import separation
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points
from searoom.geometry.pose import Poses
from searoom.rulesets.core import results
from searoom.rulesets.core.events import NearMiss
from searoom.rulesets.core.facts import Fact, LeftTable
from searoom.rulesets.core.movement import (
    Exchange,
    Movement,
    MoveResults,
    MoveSet,
)
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.samples import TableSamples, Verdicts, distinct
from searoom.rulesets.core.table import Piece, PieceSet
from searoom.rulesets.star_wars.analysis import squadron_threat, summaries
from searoom.rulesets.star_wars.analysis.aftermath import Losses, after_maneuver
from searoom.rulesets.star_wars.model import card_rules, facts
from searoom.rulesets.star_wars.model.card_rules import Permit
from searoom.rulesets.star_wars.model.objectives import MINE
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation
from searoom.rulesets.star_wars.movement.landing import closest_overlapped, land
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play import obstacles as obstacle_rules
from searoom.rulesets.star_wars.play.navigation import CourseTerms
from searoom.rulesets.star_wars.play.orders import move_order
from searoom.rulesets.star_wars.shooting.expected_damage import ExpectedDamage, attacks_after_moving


class ShipMoves(MoveSet):
    """Courses on the maneuver tool. `plots` has, for each, the command and the cards that it is plotted with."""

    movement: Movement[GameTable, Ship]

    def __init__(
        self,
        movement: Movement[GameTable, Ship],
        tool: Tool,
        plotted: Courses,
        plots: Sequence[CourseTerms] = (),
    ) -> None:
        self.movement, self.tool, self.plotted = movement, tool, plotted
        self.plots = plots

    def __len__(self) -> int:
        return len(self.plotted.courses)

    @cached_property
    def states(self) -> Indices:
        """A ship's state is the speed on its dial."""
        return np.array(
            [plot.allowed.dial_after(c.clicks) for c, plot in zip(self.plotted.courses, self.plots, strict=True)]
        )

    def order(self, index: int) -> OrderData:
        plot = self.plots[index]
        return move_order(self.movement.piece, self.plotted.courses[index], plot.navigate, plot.use)

    def table_after(self, index: int) -> GameTable:
        """Give the table as one course is sure to leave it."""
        order, plot = self.order(index), self.plots[index]
        # In a whole game, an extra maneuver's order need not name its card.
        named = {"use": list({*plot.use, plot.extra.rule.card})} if plot.extra else {}
        return after_maneuver(self.movement.table, order | named)

    def misses(self, point: complex) -> Floats:
        ends: Points = self.plotted.stops.at[self.plotted.fallbacks[:, 0], 0]
        return np.abs(ends - point)

    def resolve(self, starts: Poses, samples: TableSamples | None = None) -> ShipMoveResults:
        return ShipMoveResults(self, starts, samples)


class ShipMoveResults(MoveResults):
    """Where `ShipMoves` land."""

    moves: ShipMoves

    def __init__(self, moves: ShipMoves, starts: Poses, samples: TableSamples | None) -> None:
        self.table, self.ship, self.samples = moves.movement.table, moves.movement.piece, samples
        plotted, self.ships = moves.plotted, self._layout(Ship)
        stops = moves.tool.stops(plotted.legs, dict(samples.parameters)) if samples else plotted.stops
        if (stretch := self.ships.stretches.get(self.ship.base)) is not None:
            # The tool keys into a huge ship's rear base, which is further astern on a longer ship.
            astern = 0.5j * self.ship.card.base.imag * (1 - stretch.imag)
            stops = Poses(stops.at + astern * (1 - stops.turn), stops.turn)
        self.starts = starts
        self.own = self.table.piece_set(Ship).index[self.ship.id]
        self.landing = land(self.ship, starts.then(stops), plotted.fallbacks, self.ships, self.own, self.table.bounds)
        super().__init__(moves, self.landing.ends, self.landing.off_table)

    def _layout(self, kind: type[Piece]) -> Layout:
        pieces = self.table.piece_set(kind)
        if self.samples is None:
            return pieces.layout
        outlines = {piece.id: piece.outline for piece in pieces.pieces}
        return self.samples.layout(outlines)

    @cached_property
    def struck(self) -> Indices:
        return closest_overlapped(self.table, self.ship, self.landing, self.ships)

    @property
    def meets_hazard(self) -> Flags:
        if card_rules.acting(Permit.IGNORES_OBSTACLES, self.table, self.ship):
            return super().meets_hazard
        hazards = [
            obstacle
            for obstacle in self.table.all(Obstacle)
            if obstacle_rules.is_harmful(self.table, self.ship, obstacle)
        ]
        return overlapping(self.ship.outline, self.ends, PieceSet(hazards).layout)

    def path(self) -> shapely.Geometry:
        marks = self.moves.tool.marks(self.moves.plotted.courses[0], self.ship.pose)
        return shapely.union_all([shapely.Polygon(), *(mark.shape for mark in marks if shapely.area(mark.shape))])

    @cached_property
    def losses(self) -> Sequence[Losses]:
        """What each course takes out of play. It is known only from where the ship stands."""
        moves, ship = self.moves, self.ship
        if self.samples or list(self.starts[:2]) != [ship.pose]:
            return [Losses()] * len(moves)
        under = overlapped(ship.outline, self.ends[:, 0], self._layout(Obstacle))
        # Courses that meet the same things, at the same speed and with the same cards, do the same harm.
        met = np.vstack([self.struck.T, self.off_table.T, moves.states, under]).T.tolist()
        known: dict[tuple[object, ...], Losses] = {}
        losses = []
        for index, (plot, (struck, off_table, speed, *obstacles)) in enumerate(zip(moves.plots, met, strict=True)):
            harmless = struck < 0 and not (any(obstacles) or plot.use or ship.faceup)
            if not harmless and (key := (plot.use, struck, off_table, speed, *obstacles)) not in known:
                known[key] = Losses.between(self.table, moves.table_after(index), ship)
            losses.append(Losses() if harmless else known[key])
        return losses

    @cached_property
    def destroys(self) -> Flags:
        found = np.array([[other.id in lost.ships for lost in self.losses] for other in self.movement.ships])
        found[self.own] &= ~self.off_table[:, 0]
        return found

    def _by_losses(self, kept: Flags) -> Iterator[tuple[ExpectedDamage, Flags, Poses, Indices]]:
        """Group the kept moves by the table that they leave. Each group has its places among them, ends and speeds."""
        ends, course = self.ends[kept], kept.nonzero()[0]
        for lost in dict.fromkeys(self.losses):
            among = np.array([each == lost for each in self.losses])[course]
            if among.any():
                expected = ExpectedDamage(lost.taken_from(self.table, self.ship))
                yield expected, among, ends[among], self.moves.states[course[among]]

    def exchange(self, kept: Flags) -> Exchange:
        fire, index = Exchange.none(len(self.movement.ships), int(kept.sum())), self.table.piece_set(Ship).index
        for expected, among, ends, speeds in self._by_losses(kept):
            own, survivors = expected.piece_set.index[self.ship.id], [index[ship.id] for ship in expected.ships]
            given, taken = (expected.at(own, ends, taken, speeds) for taken in (False, True))
            fire.given[among], fire.taken[among] = (expected.best_total(shots, len(ends)) for shots in (given, taken))
            fire.double_arcs[np.ix_(survivors, among)] = expected.double_arcs(given, len(ends))
        return fire

    def exchange_on_move(self, kept: Flags) -> Exchange:
        """Count the enemy's squadrons, and any attack that a card lets the ship make straight after this maneuver."""
        table, ship = self.table, self.ship
        fire = Exchange.none(len(self.movement.ships), int(kept.sum()))
        done = ship.activation if table.whole_game and table.active == ship.id else Activation()
        if attacks_after_moving(table, ship) and not done.maneuvers:
            unused = [i for i, zone in enumerate(ship.token.arcs) if zone.name not in done.attacks]
            for expected, among, ends, speeds in self._by_losses(kept):
                shots = expected.at(expected.piece_set.index[ship.id], ends, speeds=speeds)
                fire.given[among] = expected.by_zone(shots, len(ends))[unused].max(axis=0)
        return fire._replace(taken=squadron_threat.damage_taken(table, ship, self.ends[kept]))

    def verdicts(self) -> Verdicts:
        ship, course = self.ship, self.moves.plotted.courses[0]
        struck, joints_lost, off_table = self.struck[0], self.landing.lost[0], self.off_table[0]
        found: Verdicts = {}
        for index in distinct(struck[struck >= 0]):
            found[facts.Overlap(ship.id, self.movement.ships[index].id)] = struck == index
        for lost in distinct(joints_lost[joints_lost > 0]):
            found[facts.Maneuvered(ship.id, ship.pose, course.speed_at(len(course.clicks) - lost), course)] = (
                joints_lost == lost
            )
        found[LeftTable(ship.id)] = off_table
        found |= {facts.OnObstacle(ship.id, name): under & ~off_table for name, under in self._covers(Obstacle)}
        found |= {facts.SetOffMine(ship.id, name): near & ~off_table for name, near in self._mines()}
        return found | {facts.Displaced(name, ship.id): under for name, under in self._covers(Squadron)}

    def near_miss(self, fact: Fact) -> NearMiss | None:
        ship, end = self.ship, self.ends.ravel().pose(0)
        if not (others := [self.table.pieces[name] for name in fact.pieces if name != ship.id]):
            return None
        is_mine = isinstance(fact, facts.SetOffMine)
        outline, reach = (ship.base, self.table.parameters["distance_1"]) if is_mine else (ship.outline, 0)
        apart = separation(outline, end, others[0].outline, others[0].pose)
        return NearMiss.of_reach(end, (apart.on_first, apart.on_second), reach) if apart.gap > reach else None

    def _mines(self) -> Iterator[tuple[str, Flags]]:
        """Give each proximity mine, by id, with the samples on which the ship ends at distance 1 of it."""
        mines = {marker.id: marker.outline for marker in obstacle_rules.mines(self.table)}
        if not (mines and self.samples):
            return
        gaps = clearances(self.ship.base, self.ends[0], self.samples.layout(mines), np.inf)
        near = gaps <= self.samples.parameters["distance_1"] + TOUCH
        if self.table.edition == "1.5":
            proximity = np.array([[self.table.pieces[name].type == MINE] for name in mines])
            nearest = np.where(proximity, gaps, np.inf).argmin(axis=0)
            near &= ~proximity | (np.arange(len(mines))[:, None] == nearest)
        yield from zip(mines, near, strict=True)

    def _covers(self, kind: type[Piece]) -> Iterator[tuple[str, Flags]]:
        """Give each piece of a kind, by id, with the samples on which the ship ends on top of it."""
        under = overlapped(self.ship.outline, self.ends[0], self._layout(kind))
        return zip(self.table.piece_set(kind).index, under, strict=True)

    def courses(self, shots: bool) -> Sequence[results.PreviewedMove]:
        table, ship, moves = self.table, self.ship, self.moves
        courses = summaries.describe(table, ship, moves.orders(), moves.plotted, self.landing, self.losses)
        return summaries.with_shots(table, ship, courses, moves.states, self.losses) if shots else courses
