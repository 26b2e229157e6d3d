"""A fan of a ship's moves: how each ends, which of them ram whom, and whether that is worth it."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import shapely

from searoom.geometry.motion.paths import Legs, swept_area
from searoom.geometry.plane import Flags, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.events import NearMiss
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.movement import Movement
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import OrderData, PreviewedMove
from searoom.rulesets.core.samples import TableSamples, Verdicts, distinct
from searoom.rulesets.core.units import Length
from searoom.rulesets.dystopian_wars.model.facts import CarriedOn, EndsOnTerrain, RamCheck, TouchesHazard
from searoom.rulesets.dystopian_wars.model.orders import Declared
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.model.terrain import Feature
from searoom.rulesets.dystopian_wars.movement.fan import WAYS, Fan
from searoom.rulesets.dystopian_wars.movement.passing import optional_targets
from searoom.rulesets.dystopian_wars.movement.ram_odds import ram_odds
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.dystopian_wars.shooting.shot_ruling import broadsides_on, enemies_in_arcs
from searoom.rulesets.path_moves.facts import SailedOffTable
from searoom.rulesets.path_moves.move_sets import PathMoveResults, PathMoves

_GROUPS = {"ahead": "ahead", "pivot": "with a Pivot", "boost": "boosted", "astern": "Full Reverse"}


class ShipMoves(PathMoves):
    """A fan of moves. `choices` are more keys for each order, and `now` is false for a plan's later moves."""

    movement: Movement[GameTable, Ship]
    #: Which moves ram an enemy that they could pass through. It is None where there are no such moves.
    _ramming: Flags | None = None

    def __init__(
        self, movement: Movement[GameTable, Ship], fan: Fan, choices: OrderData | None = None, now: bool = True
    ) -> None:
        self.movement, self.fan, self.choices, self.now = movement, fan, choices or {}, now

    def with_optional_rams(self) -> ShipMoves:
        """List again each move that could ram an enemy, from where the ship stands, instead of passing through it."""
        ship = self.movement.piece
        if not (targets := optional_targets(self.movement.table, ship, Declared.of(self.choices))):
            return self
        tried = ShipMoves(self.movement, self.fan, self.choices | {"ram": True}).resolve(ship.pose.array).sailing
        solids = [self.movement.table.solids.index[target.id] for target in targets]
        again = np.flatnonzero((tried.rams >= 0) & np.isin(tried.struck, solids))
        moves = ShipMoves(self.movement, self.fan.only(np.append(np.arange(len(self)), again)), self.choices)
        moves._ramming = np.arange(len(moves)) >= len(self)
        return moves

    @property
    def legs(self) -> Legs:
        return self.fan.plotted.legs

    def order(self, index: int) -> OrderData:
        return self._order(index, self.fan.move(index))

    def orders(self) -> list[OrderData]:
        return [self._order(index, move) for index, move in enumerate(self.fan.moves)]

    def _order(self, index: int, move: str) -> OrderData:
        ram = {"ram": True} if self._ramming is not None and self._ramming[index] else {}
        return {"ship": self.movement.piece.id, "move": move, **self.choices, **ram}

    def planned_orders(self) -> list[OrderData]:
        if not self.now:
            return self.orders()
        return [course.order for course in self.resolve(self.movement.piece.pose.array).courses(shots=False)]

    def resolve(self, starts: Poses, samples: TableSamples | None = None) -> ShipMoveResults:
        move, start, samples = self.pairings(starts, samples)
        plotted = self.fan.plotted if isinstance(move, slice) else self.fan.plotted.only(move)
        table, ship, declared = self.movement.table, self.movement.piece, Declared.of(self.choices)
        ramming = None if self._ramming is None else np.repeat(self._ramming, len(starts))
        return ShipMoveResults(self, SailingResults.of(table, ship, plotted, start, samples, declared, ramming))


class ShipMoveResults(PathMoveResults):
    """How `ShipMoves` end, and which of them may Ram."""

    moves: ShipMoves

    def __init__(self, moves: ShipMoves, sailing: SailingResults) -> None:
        super().__init__(moves, sailing.path_results)
        self.sailing = sailing
        self.ends = Poses(sailing.ends.at.reshape(self.shape), sailing.ends.turn.reshape(self.shape))
        self.off_table = sailing.off_table.reshape(self.shape)

    def path(self) -> shapely.Geometry:
        return swept_area(self.movement.piece.outline, self.sailing.whole_paths)

    @property
    def struck_solid(self) -> Indices:
        return self.sailing.struck

    @property
    def rams(self) -> Flags:
        return self.sailing.rams.reshape(self.shape) >= 0

    @property
    def meets_hazard(self) -> Flags:
        harmed = self.sailing.touches_hazard.any(axis=0) | self.sailing.ends_in_contact
        return np.asarray(super().meets_hazard | harmed.reshape(self.shape))

    @property
    def destroys(self) -> Flags:
        own = np.array([ship.id == self.movement.piece.id for ship in self.movement.ships])
        return own[:, None] & self.sailing.ends_on_terrain.any(axis=0) & ~self.sailing.off_table

    def broadsides(self) -> Flags:
        """A move crosses a broadside if it ends in an enemy's Port or Starboard arc, within Standard range."""
        return broadsides_on(self.sailing.table, self.sailing.ship, self.sailing.ends)

    def verdicts(self) -> Verdicts:
        ship, contacts, found = self.movement.piece.id, self.sailing.contacts, super().verdicts()
        for solid, allowed in product(distinct(contacts.solid), (False, True)):
            samples = contacts.move[(contacts.solid == solid) & (self.sailing.ram_verdicts.allowed == allowed)]
            check = RamCheck(ship, self.path_results.solids[solid].id, allowed)
            found[check] = np.bincount(samples, minlength=self.off_table.size) > 0
        sailing = self.sailing
        found |= {SailedOffTable(ship): sailing.off_table, CarriedOn(ship, sailing.ends.pose(0)): sailing.carried > 0}
        for feature, ends_on in zip(sailing.barred_terrain, sailing.ends_on_terrain, strict=True):
            found[EndsOnTerrain(ship, feature.id)] = ends_on
        hazards = zip(sailing.hazards, sailing.touches_hazard, strict=True)
        return found | {TouchesHazard(ship, hazard.piece.id, hazard.rim > 0): touches for hazard, touches in hazards}

    def near_miss(self, fact: Fact) -> NearMiss | None:
        if not isinstance(fact, RamCheck | TouchesHazard):
            return super().near_miss(fact)
        other = self.sailing.table.pieces[fact.other]
        return self.nearest_to(
            other, other.rim if isinstance(fact, TouchesHazard) and isinstance(other, Feature) else 0
        )

    def courses(self, shots: bool) -> Sequence[PreviewedMove]:
        """Describe each move. Gunnery is left to the players, so `shots` adds only the enemies in each arc."""
        sailing, paths, fan = self.sailing, self.path_results, self.moves.fan
        table, ship = sailing.table, sailing.ship
        hazards: list[list[str]] = [[] for _ in fan.ways]
        for hazard, move in np.argwhere(sailing.touches_hazard).tolist():
            hazards[move].append(sailing.hazards[hazard].piece.id)
        reversing = TableChanges(table)
        reversing.pay_for_manoeuvre(ship, "Full Reverse")
        wrecked = {move: sailing.barred_terrain[i].id for i, move in np.argwhere(sailing.ends_on_terrain).tolist()}
        carried, left = sailing.carried.tolist(), sailing.off_table.tolist()
        bearing = enemies_in_arcs(table, ship, sailing.ends) if shots else None
        courses = []
        rows = zip(self.moves.orders(), sailing.ends, paths.outcomes(), paths.travelled.tolist(), strict=True)
        for i, (order, end, (outcome, summary, struck), travelled) in enumerate(rows):
            way = WAYS[fan.ways[i]]
            details: dict[str, Any] = {"travelled": Length(travelled), "rams": None, "obstacles": hazards[i]}
            if (contact := sailing.rams[i]) >= 0:
                target = table.get(paths.solids[sailing.struck[i]].id, Ship)
                rammer = reversing.current(ship) if way == "astern" else ship
                odds = ram_odds(table, rammer, target, sailing.contacts.impacts[contact])
                order["ram"] = details["rams"] = struck = target.id
                details["odds"] = odds.json_fields()
                damage = f"on average {odds.target.mean:.1f} Damage for {odds.rammer.mean:.1f}"
                outcome, summary = "ram", f"rams {target.id}: {odds.dice} dice, {damage}"
            elif hazards[i] and outcome == "clear":
                outcome, summary = "obstacle", f"touches {listed(hazards[i])}"
            if carried[i]:
                details["carried_on"] = Length(carried[i])
                summary = "ends on a model and carries on" if outcome == "clear" else f"{summary}, and carries on"
                outcome = "off-table" if left[i] else "obstacle" if outcome == "clear" else outcome
            if i in wrecked:
                outcome, summary = "collision", f"ends on {wrecked[i]}, and is Destroyed"
            if bearing:
                details["bears"] = bearing[i]
                if targets := sorted(set().union(*bearing[i].values())):
                    summary += f", has {listed(targets)} within Standard range"
            courses.append(PreviewedMove(order, end, _GROUPS[way], outcome, summary, struck, details))
        return courses
