"""The geometry of one maneuver: where the ship comes to rest, and what it overlaps."""

from dataclasses import dataclass
from functools import cached_property

from searoom.geometry.plane import Floats
from searoom.geometry.pose import Pose
from searoom.rulesets.star_wars.model.course import Course
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.movement.landing import Landing, covered, land, ranges_to_overlapped
from searoom.rulesets.star_wars.movement.margins import NearPiece
from searoom.rulesets.star_wars.movement.tool import Tool


@dataclass(frozen=True)
class Maneuver:
    """A ship on one course. `table` and `ship` are as they stood before it moved."""

    table: GameTable
    ship: Ship
    tool: Tool
    course: Course

    @cached_property
    def landing(self) -> Landing:
        plotted, ships = self.tool.plot((self.course,)), self.table.piece_set(Ship)
        stops = self.ship.pose.then(plotted.stops)
        return land(self.ship, stops, plotted.fallbacks, ships.layout, ships.index[self.ship.id], self.table.bounds)

    @cached_property
    def stops(self) -> tuple[Pose, ...]:
        """The ship's pose at each speed, from 0 to the plotted one."""
        if not self.course.clicks:
            return (self.ship.pose,)
        return self.ship.pose, *self.landing.stops[self.landing.fallbacks[0, -2::-1]]

    @property
    def speed(self) -> int:
        """The speed at which the ship comes to rest."""
        return len(self.course.clicks) - int(self.landing.lost[0, 0])

    @cached_property
    def end(self) -> Pose:
        return next(iter(self.landing.ends)) if self.speed else self.ship.pose

    @property
    def backs_off(self) -> bool:
        return self.speed < len(self.course.clicks)

    @cached_property
    def overlaps(self) -> tuple[tuple[NearPiece, ...], ...]:
        """The ships overlapped at each speed that failed, from the plotted one down. Only explanations need this."""
        table, ship = self.table, self.ship
        return tuple(
            tuple(NearPiece.to(other, table, ship, pose, speed) for other in covered(table, ship, pose, Ship))
            for speed, pose in reversed(list(enumerate(self.stops)))
            if speed > self.speed
        )

    def ranges_to_overlapped(self) -> Floats:
        """Give the range to each of the table's ships, which is infinite for one that is not overlapped."""
        ships, reading = self.table.piece_set(Ship), self.table.parameters.rule("closest_ship")
        bases = [other.base for other in ships.pieces]
        return ranges_to_overlapped(self.ship, self.landing, ships.layout, bases, reading)[:, 0, 0]
