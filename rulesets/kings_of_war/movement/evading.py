"""Evading: whether a ship avoids another that it meets, and how far it then gets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from searoom.geometry.motion.paths import Paths
from searoom.rulesets.core.errors import IllegalOrder, located
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.kings_of_war.model.orders import MoveOrder
from searoom.rulesets.kings_of_war.model.pieces import SKILL, GameTable, Ship
from searoom.rulesets.path_moves.margins import MoveMargins
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import PathResults, sail


class EvadeTest(NamedTuple):
    """One attempt to evade. It has no dice if the order states only its result."""

    passed: bool
    #: Each ship that tested, with its D6.
    dice: tuple[tuple[Ship, int], ...] = ()
    #: Whether Searoom rolled them.
    drawn: bool = False


@dataclass(frozen=True)
class Evasion:
    """What happens if a moving ship meets another. By default it fails to evade, which is what a preview shows."""

    table: GameTable
    ship: Ship
    ram: bool = False
    #: The result for every ship that it meets, or a result or dice by id. Searoom rolls for the rest.
    stated: bool | Mapping[str, bool | tuple[int, ...]] = False

    @classmethod
    def of(cls, table: GameTable, ship: Ship, order: MoveOrder) -> Evasion:
        """Read what an order says of evading."""
        if order.ram and order.evade:
            raise IllegalOrder("a ship that rams does not evade.", "Keep one of ram and evade.")
        if isinstance(order.evade, bool):
            return cls(table, ship, order.ram, order.evade)
        with located("evade"):
            return cls(table, ship, order.ram, {table.get(name, Ship).id: said for name, said in order.evade or ()})

    def test(self, other: Piece) -> EvadeTest:
        """Give the result against one piece, which is the same however often it is asked for."""
        if self.ram or not isinstance(other, Ship):
            return EvadeTest(passed=False)
        stated = self.stated if isinstance(self.stated, bool) else self.stated.get(other.id)
        if isinstance(stated, bool):
            return EvadeTest(stated)
        testing = (self.ship, other) if self.table.parameters.rule("evade_test") == "both" else (self.ship,)
        if stated and len(stated) != len(testing):
            raise IllegalOrder(
                f"to evade {other.id} takes a D6 for {' and one for '.join(ship.id for ship in testing)}.",
                f"Write it like evade = {{ {other.id} = {[5, 2][: len(testing)]} }}, or give true or false.",
            )
        chance = Random(f"{self.table.chance()[1].random()}/{other.id}")
        dice = tuple(zip(testing, stated or [chance.randint(1, 6) for _ in testing], strict=True))
        return EvadeTest(all(face >= SKILL[ship.crew] for ship, face in dice), dice, drawn=not stated)


def sail_evading(table: GameTable, evasion: Evasion, paths: Paths, samples: TableSamples | None) -> PathResults:
    """Sail each path through the ships that are evaded, where there is room to clear them."""
    results = sail(table, evasion.ship, paths, samples, arriving=False)
    evaded: list[str] = []
    while evasion.stated is not False and table.parameters.rule("contact") != "stops":
        met = [results.solids[i] for i in np.flatnonzero(results.touched.any(axis=1)).tolist()]
        if not (more := [other.id for other in met if other.id not in evaded and evasion.test(other).passed]):
            break
        evaded += more
        *earlier, results = _stages(table, evasion.ship, paths, samples, evaded)
        for stage in reversed(earlier):
            stops = stage.collided
            results = replace(
                results,
                when=np.where(stops, stage.when, results.when),
                touched=np.where(stops, stage.touched, results.touched),
                off_table=results.off_table & ~stops,
            )
    return results


def _stages(
    table: GameTable, ship: Piece, paths: Paths, samples: TableSamples | None, evaded: list[str]
) -> list[PathResults]:
    """Sail as far as each point at which the ship must be clear of those that it evades. The last is the whole move."""
    ends = range(1, len(paths.legs.run)) if table.parameters.rule("contact") == "clears-in-step" else ()
    parts = [Paths(paths.starts, paths.legs.until(end)) for end in ends]
    return [sail(table, ship, part, samples, evaded, arriving=False) for part in (*parts, paths)]


class EvadingEvidence(MoveEvidence):
    """One move, whose margin also covers being clear of each evaded ship whenever it must be."""

    @cached_property
    def _stop_margin(self) -> float:
        results = self.results
        if not results.passable:
            return super()._stop_margin
        assert isinstance(results.table, GameTable)
        evaded, margin = [results.solids[i].id for i in results.passable], np.inf
        for stage in map(MoveMargins, _stages(results.table, self.ship, results.paths, None, evaded)):
            margin = min(margin, stage.margin)
            if stage.stopped:
                break
        return margin
