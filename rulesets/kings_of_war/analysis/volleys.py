"""Fire as She Bears, laid out for a player to choose from: each shot along a move, and each reaction to it.

A move is made in steps. A ship may fire each of its four weapon positions as a step ends, or "in passing" during one.
A volley is one such chance, and a lane holds all those of one position. A reaction is an enemy's volley at the mover.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from math import inf
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.core.volleys import Aimed, Lane, Rolled, Volley, Volleys
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES, POSITIONS, WEAPONS, Position
from searoom.rulesets.kings_of_war.model.orders import MoveOrder, StatedDice
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.as_she_bears import RULE
from searoom.rulesets.kings_of_war.movement.move_ruling import MoveRuling, locate_shot
from searoom.rulesets.kings_of_war.movement.move_shots import (
    ROUNDING,
    MoveShots,
    may_fire_in_passing,
    passing_points,
    permitted_shots,
)
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.opponents import unfired
from searoom.rulesets.kings_of_war.shooting.shot_evidence import marks
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling, needs_text
from searoom.rulesets.path_moves import dice

#: The keys of a move order that take shots.
SHOOTING_KEYS = ("fire", "react", "fire_best", "react_all")
#: Each position's `Lane.place`.
_PLACES: dict[Position, int] = {"left": -1, "right": 1, "front": 2, "rear": -2}


class _Point(NamedTuple):
    """What a volley stands for: its step counted from 0, and how far into it, which is infinite for at its end."""

    position: Position
    step: int
    after: float
    conditions: ShotConditions


class MoveVolleys(Volleys):
    """The volleys of one move, as the table stands before any is fired."""

    title = RULE

    def __init__(self, table: GameTable, ship: Ship, order: OrderData) -> None:
        move = MoveOrder.read(without_shots(order), INCHES)
        ruling = MoveRuling(table, ship, move, Waiver(order.get("allow")))
        self._table, self._ship, self._steps = ruling.start, ruling.ship, ruling.steps
        self._results = ruling.move.results
        self._shots = MoveShots(self._results)
        self._points: dict[Volley, _Point] = {}
        self._ruling = cache(self._rule)
        self.lanes, self.reactions = list(self._lanes()), list(self._reactions())

    def aim(self, volley: Volley) -> Aimed:
        ruling = self._ruling(volley)
        needs, odds = ruling.shot_dice.by_weapon(ruling.shot_dice.needs, 0), ruling.shot_dice.chances(0)
        brief = f"{needs_text(ruling.dice, needs)}. Expect {dice.mean(odds):.1f} damage"
        brief += f"; {dice.at_least(odds, 1):.0%} to do any."
        asked = {weapon: f"{count} {WEAPONS[weapon]} (D10)" for weapon, count in ruling.dice.items()}
        criticals = {"criticals": "Critical table", "damage_dice": "Damage dice"} if self._table.criticals.rows else {}
        return Aimed(marks(ruling.geometry, partial=ruling.partial), brief, asked | criticals)

    def taken(self, order: OrderData) -> dict[Volley, Rolled]:
        read = MoveOrder.read(order, INCHES)
        best = MoveOrder.read({**order, "fire": self._shots.fire_orders[0]}, INCHES) if read.fire_best else read
        found: dict[Volley, Rolled] = {}
        for shot in {shot.position: shot for shot in (*best.fire, *read.fire)}.values():
            step, after, _ = locate_shot(self._ship, self._steps, shot)
            misses = {
                volley: 0 if point.after == after else abs(point.after - after)
                for volley, point in self._points.items()
                if (volley.firer, point.position, point.step) == (self._ship.id, shot.position, step)
            }
            found |= {min(misses, key=misses.__getitem__): _rolled(shot)} if misses else {}
        reacting: dict[tuple[str, str], tuple[Volley, Rolled]] = {}
        for volley in self.reactions:
            point = self._points[volley]
            stated = [
                _rolled(react)
                for react in read.react
                if react.ship == volley.firer
                and react.step in (None, point.step + 1)
                and react.position in (None, point.position)
            ]
            if stated or (read.react_all and self._ruling(volley).can_hit):
                reacting.setdefault((volley.firer, volley.guns), (volley, stated[0] if stated else {}))
        return found | dict(reacting.values())

    def taking(self, order: OrderData, volleys: Mapping[Volley, Rolled]) -> OrderData:
        lists: dict[str, list[dict[str, object]]] = {}
        for volley, rolled in volleys.items():
            position, step, after, _ = self._points[volley]
            own = volley.firer == self._ship.id
            entry: dict[str, object] = {"target": volley.target} if own else {"ship": volley.firer}
            entry |= {"position": position, "step": step + 1}
            entry |= {"after": INCHES.number(after)} if after < inf else {}
            roll = {key: list(faces) for key, faces in rolled.items() if key in WEAPONS}
            entry |= {"roll": roll} if roll else {}
            entry |= {key: list(faces) for key, faces in rolled.items() if key not in WEAPONS}
            lists.setdefault("fire" if own else "react", []).append(entry)
        return {**without_shots(order), **lists}

    def _rule(self, volley: Volley) -> ShotRuling:
        table, point, mover = self._table, self._points[volley], replace(self._ship, pose=volley.pose)
        firer, target = (mover if name == mover.id else table.get(name, Ship) for name in (volley.firer, volley.target))
        return ShotRuling(table, firer, point.position, target, point.conditions)

    def _volley(self, firer: str, target: str, poses: Poses, spot: int, point: _Point, expected: float) -> Volley:
        ends = {0: "at the start of", inf: "at the end of"}
        where = ends.get(point.after) or f"{INCHES.text(point.after)} into"
        when = f"{where} step {point.step + 1}" if self._steps else "where it lies"
        volley = Volley(firer, POSITION_NAMES[point.position], target, poses.pose(spot), when, expected)
        self._points[volley] = point
        return volley

    def _lanes(self) -> Iterator[Lane]:
        results, ready = self._results, unfired([self._ship])
        steps, afters = self._passing_points()
        starts, ends = results.run_starts[steps], np.flatnonzero(results.ended)
        poses = Poses(starts.place(1j * afters), starts.turn)
        passing = self._best_volleys(poses, steps, afters, ready & may_fire_in_passing(self._table)[:, None])
        stops = self._best_volleys(results.step_ends[ends], ends, np.full(len(ends), inf), ready)
        for position, place in _PLACES.items():
            # A window is a row of neighbouring points, in one step and with one target.
            windows: list[list[Volley]] = []
            for spot, volley in passing[position].items():
                before = passing[position].get(spot - 1)
                if before and before.target == volley.target and steps[spot - 1] == steps[spot]:
                    windows[-1].append(volley)
                else:
                    windows.append([volley])
            if windows or stops[position]:
                yield Lane(POSITION_NAMES[position], place, windows, [*stops[position].values()])

    def _passing_points(self) -> tuple[Indices, Floats]:
        """Give the step of each point at which a shot in passing is tried, and how far into that step it is."""
        results = self._results
        found = results.windows()
        window, after = passing_points(found, results.lengths[:, 0])
        points = np.array([found.geometry.spot[window], np.round(after / ROUNDING)], np.intp)
        steps, hundredths = np.unique(points[:, results.may_fire_in_passing[points[0], 0]], axis=1)
        return steps, hundredths * ROUNDING

    def _best_volleys(
        self, poses: Poses, steps: Indices, afters: Floats, ready: Flags
    ) -> dict[Position, dict[int, Volley]]:
        """Find, for each position, its best permitted volley from each pose that has one, in the order of the poses."""
        found: dict[Position, dict[int, Volley]] = {position: {} for position in POSITIONS}
        if not len(poses):
            return found
        results, shots = self._results, permitted_shots(self._results.opponents, poses, ready)
        passing = afters < inf
        evaded = np.where(passing, *(results.has_evaded(at)[steps, 0] for at in (results.starts, results.moments)))
        conditions = ShotConditions(passing[shots.spot], evaded[shots.spot], self._steps)
        expected = ShotDice(self._table, shots, conditions).expected_damage
        for i in np.lexsort((-expected, shots.spot)).tolist():
            position, spot = POSITIONS[shots.position[i]], int(shots.spot[i])
            if expected[i] > 0 and spot not in found[position]:
                stated = ShotConditions(bool(passing[spot]), bool(evaded[spot]), self._steps)
                point = _Point(position, int(steps[spot]), float(afters[spot]), stated)
                target = self._table.ships[shots.target[i]].id
                found[position][spot] = self._volley(self._ship.id, target, poses, spot, point, float(expected[i]))
        return found

    def _reactions(self) -> Iterator[Volley]:
        results, conditions = self._results, ShotConditions(as_she_bears=True)
        shots = results.opponents.reactions_to(results.step_ends, results.invites_reaction).open_shots()
        expected = ShotDice(self._table, shots, conditions).expected_damage
        for i in np.argsort(shots.spot, kind="stable").tolist():
            firer, step = self._table.ships[shots.firer[i]].id, int(shots.spot[i])
            point = _Point(POSITIONS[shots.position[i]], step, inf, conditions)
            if expected[i] > 0:
                yield self._volley(firer, self._ship.id, results.step_ends, step, point, float(expected[i]))


def without_shots(order: OrderData) -> OrderData:
    return {key: value for key, value in order.items() if key not in SHOOTING_KEYS}


def _rolled(stated: StatedDice) -> Rolled:
    rolled = {weapon: getattr(stated.roll, weapon) for weapon in WEAPONS} if stated.roll else {}
    rolled |= {
        "criticals": [each for each in stated.criticals if isinstance(each, int)],
        "damage_dice": stated.damage_dice,
    }
    return {key: faces for key, faces in rolled.items() if faces}
