"""Looking ahead for a ship. Its state is the speed on its dial."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from searoom.geometry.collision.clearance import overlapping
from searoom.geometry.plane import TOUCH, Floats, Indices, Points
from searoom.geometry.pose import Poses
from searoom.geometry.segments import nearest_on_chain
from searoom.rulesets.core.lookout import NOW, Exchange, Lookout, Reach
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import PieceSet, enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.movement.landing import land, rammed
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play import navigation
from searoom.rulesets.star_wars.play.navigation import Navigate
from searoom.rulesets.star_wars.play.orders import move_order
from searoom.rulesets.star_wars.shooting.expected_damage import Gunnery

HARMLESS = ("station", "dust field")


class ShipLookout(Lookout):
    offers = frozenset({"damage", "double-arc"})

    def __init__(self, table: GameTable, ship: Ship, navigate: Navigate | None, later: Navigate | None) -> None:
        self.table, self.ship, self.navigate, self.later = table, ship, navigate, later
        self.fleet = table.piece_set(Ship)
        self.own = self.fleet.index[ship.id]
        self.ships = list(self.fleet.index)
        self.pace = 1_500_000, 500_000 // max(sum(enemies(ship, other) for other in self.fleet.pieces), 1)
        self.hazards = PieceSet([o for o in table.all(Obstacle) if o.type not in HARMLESS]).layout
        # The ship swings about a point of the tool, which is never further from its centre than its outline reaches.
        self.stride = len(ship.card.speed_chart) * table.parameters["joint_spacing"] + 4 * ship.outline.radius
        self.later_resolution = "" if later else "Later moves are made without a navigate command."
        self._fans: dict[int, tuple[Courses, Indices]] = {}

    @cached_property
    def gunnery(self) -> Gunnery:
        return Gunnery(self.table)

    @property
    def gun_range(self) -> float:  # type: ignore[override]
        return (
            float(ruler.range_ends(self.table.parameters)[3 if self.ship.token.special else 2]) + self.ship.base.radius
        )

    def _fan(self, state: int) -> tuple[Courses, Indices]:
        if state not in self._fans:
            ship = self.ship if state == NOW else replace(self.ship, speed=state)
            allowed = navigation.allowance(self.table, ship, self.navigate if state == NOW else self.later)
            plotted = Tool.for_card(ship.card, self.table.parameters).legal(allowed.limits)
            self._fans[state] = plotted, np.array([allowed.dial_after(course.clicks) for course in plotted.courses])
        return self._fans[state]

    def orders(self, state: int) -> Sequence[OrderData]:
        way = self.navigate if state == NOW else self.later
        return [move_order(self.ship, course, way) for course in self._fan(state)[0].courses]

    def reach(self, state: int, starts: Poses) -> Reach:
        plotted, speeds = self._fan(state)
        stops = starts.then(plotted.stops)
        landing = land(self.ship, stops, plotted.ladder, self.fleet.layout, self.own, self.table.size)
        struck = rammed(self.table, self.ship, landing, self.fleet.layout)
        aground = overlapping(self.ship.outline, landing.ends, self.hazards)
        return Reach(landing.ends, speeds, landing.off_table, struck, struck >= 0, aground)

    def exchange(self, state: int, starts: Poses, moves: Indices, ends: Poses) -> Exchange:
        gunnery, count = self.gunnery, len(ends)
        given, taken = gunnery.at(self.own, ends), gunnery.at(self.own, ends, taken=True)
        totals = gunnery.best_total(given, count), gunnery.best_total(taken, count)
        return Exchange(*totals, gunnery.double_arcs(given, count), np.zeros(count, np.intp))

    def damage_at(self, points: Points) -> Floats:
        sights, ends = self.gunnery.sights, ruler.range_ends(self.table.parameters)
        best = np.zeros(len(points))
        for zone in range(len(self.ship.token.arcs)):
            column = sights.first[[self.own]] + zone
            inside = (sights.zones.arc(column).insides(points[None]).min(axis=0)[0] >= -TOUCH).nonzero()[0]
            distances = np.abs(nearest_on_chain(sights.zones.outer[:, column], points[inside]) - points[inside])
            near = distances <= sights.zones.reach[column]
            means = self.gunnery.means[self.own, zone, ends.searchsorted(distances[near]), 0]
            best[inside[near]] = np.maximum(best[inside[near]], means)
        return best
