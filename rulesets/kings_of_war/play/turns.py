"""Who may act now. Ships activate as the wind reaches them, and fire only at set moments."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Floats
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.questions import Line, OrderSamples, Question, guide_line, those
from searoom.rulesets.core.table import Table, enemies
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, Position
from searoom.rulesets.kings_of_war.model.facts import Activated
from searoom.rulesets.kings_of_war.model.pieces import WINDS, GameTable, Ship


def next_to_activate(table: GameTable) -> Sequence[Ship]:
    """List the ships that may activate now. In a whole game, several only if the wind reaches them together."""
    if not table.whole_game:
        return table.ships
    return [s for s in table.waiting if table.downwind(s) <= table.downwind(table.waiting[0]) + TOUCH]


@dataclass
class ReachedFirst(Question):
    """Does the wind reach another ship before this one?"""

    bears_on = Activated

    ship: Ship
    other: Ship
    table: GameTable

    def answers(self, samples: OrderSamples) -> Flags:
        return np.asarray(self._downwind(self.other, samples) < self._downwind(self.ship, samples) - TOUCH)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        first, second = (self.other, self.ship) if answer else (self.ship, self.other)
        return first.id, f"is reached by the wind before {second.id}"

    def gap(self, samples: OrderSamples) -> Line:
        nearest, lead = self._first_point(self.ship), self.table.downwind(self.other) - self.table.downwind(self.ship)
        return nearest, nearest + self.table.wind_blows * lead

    def marks(self, samples: OrderSamples) -> Sequence[Mark]:
        return guide_line((self._first_point(self.other), self.gap(samples)[1]), f"the wind reaches {self.other.id}")

    def _first_point(self, ship: Ship) -> complex:
        points = ship.pose.place(self.table.wind_points(ship))
        return complex(points[(points / self.table.wind_blows).real.argmin()])

    def _downwind(self, ship: Ship, samples: OrderSamples) -> Floats:
        points = samples.placed(ship, ship.outline, self.table.wind_points(ship))
        return np.asarray((points / self.table.wind_blows).real.min(axis=0))


def reached_before(table: GameTable, ship: Ship) -> list[Ship]:
    """List the waiting ships that the wind reaches before this one, in order."""
    others = [other for other in table.waiting if other.id != ship.id]
    earlier = [other for other in others if table.downwind(other) < table.downwind(ship) - TOUCH]
    return those(earlier, others, lambda other: ReachedFirst(ship, other, table))


def next_winds(table: GameTable) -> list[str]:
    """The wind stays, or shifts one step either way."""
    return [WINDS[(WINDS.index(table.wind) + shift) % 8] for shift in (0, -1, 1)] if table.wind else list(WINDS)


def may_react(table: GameTable, firer: Ship, position: Position, target: Ship) -> bool:
    """Say whether `target` has just ended a step where it lies, and this is a broadside that could answer."""
    stepped = table.just_moved == target.id and table.took_step
    return stepped and not firer.activated and position in BROADSIDES and enemies(firer, target)


def may_shoot(table: GameTable, ship: Ship) -> bool:
    """Say whether a ship may fire from where it lies, outside a move."""
    return not table.whole_game or (table.just_moved == ship.id and not table.enemy_reacted)
