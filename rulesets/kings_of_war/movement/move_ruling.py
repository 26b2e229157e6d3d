"""Ruling on one ship's move: each Move Step, then its own shots, then the enemy's reactions.

Events are sorted by their moment, which counts legs along the path: step n's straight run is from 2n + 1 to 2n + 2,
and the legs between the runs are turns.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from searoom.geometry.motion.paths import Paths
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder, located
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, Position
from searoom.rulesets.kings_of_war.model.facts import NoShot, Reaction, ShotRuled
from searoom.rulesets.kings_of_war.model.orders import Fire, MoveOrder, React
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, GameTable, Ship
from searoom.rulesets.kings_of_war.movement import legal_moves
from searoom.rulesets.kings_of_war.movement.as_she_bears import firing_windows, reactions
from searoom.rulesets.kings_of_war.movement.evading import Evasion
from searoom.rulesets.kings_of_war.movement.move_events import MoveEvents, Timed
from searoom.rulesets.kings_of_war.movement.move_shots import MoveShots
from searoom.rulesets.kings_of_war.movement.step_results import StepResults
from searoom.rulesets.kings_of_war.shooting import closest_enemy, firing
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions
from searoom.rulesets.kings_of_war.shooting.missing_guns import missing_guns
from searoom.rulesets.path_moves.notation import move_text

STOPPED_SHORT = "it does not get that far"


class ShotPoint(NamedTuple):
    """A shot, its step counted from 0, and how far into that step it is taken: infinite for at its end."""

    step: int
    after: float
    shot: Fire


def reset_for_move(ship: Ship) -> Ship:
    """Give the ship as it starts to move. Where turns are not enforced, a second move is a new turn for that ship."""
    return replace(ship, fired=frozenset(), evaded=False) if ship.moved else ship


def locate_shot(ship: Ship, steps: int, shot: Fire) -> ShotPoint:
    """Find where on a move a shot is taken, and refuse a point that is not on it."""
    movement, last = ship.card.movement, max(steps, 1)
    if shot.step and shot.step > last:
        raise IllegalOrder(f"there is no step {shot.step}: this move has {counted(steps, 'step')}.")
    if shot.after is None or not (steps or shot.after):
        return ShotPoint((shot.step or last) - 1, inf, shot)
    if shot.after > (most := movement * (min(steps, 1) if shot.step else steps)) + TOUCH:
        raise IllegalOrder(
            f"{INCHES.text(shot.after)} is beyond this {'step' if shot.step else 'move'} of {INCHES.text(most)}."
        )
    before = 0 if shot.step else max(int((shot.after - 2 * TOUCH) // movement), 0)
    after = shot.after - before * movement
    return ShotPoint(shot.step - 1 if shot.step else before, after if after < movement - TOUCH else inf, shot)


class MoveRuling:
    """One move order being carried out. Steps are counted from 0 here, and from 1 in facts and orders."""

    def __init__(self, table: GameTable, ship: Ship, order: MoveOrder, waiver: Waiver) -> None:
        self.order, self.before, self.waiver = order, ship, waiver
        self.moves = legal_moves.check_move(table, ship, order.move, waiver)
        self.steps = int(self.moves.steps[0])
        self.speed = legal_moves.speed_after(ship, self.steps, SPEEDS.index(order.speed) if order.speed else None)
        self.ship = replace(reset_for_move(ship), speed=self.steps, activated=True, moved=True)
        self.table = self.start = table.with_pieces(self.ship)
        self.evasion = Evasion.of(self.start, self.ship, order)
        self.move = MoveEvents(StepResults.of(self.evasion, self.moves, ship.pose.array))
        self.events: list[Timed] = []
        #: The moment at which each ship sank.
        self.sunk: dict[str, float] = {}
        #: Those that sank before the mover could meet them.
        self.out_of_the_way: set[str] = set()
        self.enemy_reacted = False

    def carry_out(self) -> tuple[GameTable, Sequence[Event]]:
        """Give the table after the move, and its events in the order in which they happen."""
        shots, waiting = self._own_shots(), list(self.order.react)
        self._require_reacting_guns()
        invited = foreseen = reactions(self.move, self.table)
        sinkings = 0
        for step in range(max(self.steps, 1)):
            for point in shots:
                if point.step == step:
                    with located(f"fire {point.shot.position}"):
                        self._fire(point)
            # A sinking may open a line of sight or lengthen the move.
            if len(self.sunk) > sinkings and self.ship.id not in self.sunk:
                invited, sinkings = reactions(self.move, self.table), len(self.sunk)
            for event in invited:
                if event.fact.step == step + 1 and self.ship.id not in self.sunk:
                    self._offer(event, waiting)
        for react in waiting if self.ship.id not in self.sunk else ():
            self._report_untaken(react, foreseen)
        return self._finish()

    def _require_reacting_guns(self) -> None:
        named = [self.table.get(react.ship, Ship).id for react in self.order.react]
        for ship, positions in missing_guns(self.table, self.ship).items():
            if ship.id in named or (self.order.react_all and ship.id != self.ship.id):
                ship.card.require(*positions)

    def _own_shots(self) -> list[ShotPoint]:
        stated = list(self.order.fire)
        if self.order.fire_best:
            best = MoveShots(self.move.results).fire_orders[0]
            stated += [Fire.read(shot, INCHES) for shot in best if all(shot["position"] != s.position for s in stated)]
        return sorted((locate_shot(self.ship, self.steps, shot) for shot in stated), key=lambda shot: shot[:2])

    def _mover(self, pose: Pose) -> Ship:
        return replace(self.table.get(self.ship.id, Ship), pose=pose)

    def _fire(self, where: ShotPoint) -> None:
        step, after, shot = where
        results, as_she_bears = self.move.results, after < inf
        if as_she_bears:
            moment = 2 * step + 1 + after / self.ship.card.movement
            reached = results.begun[step, 0] and after <= results.lengths[step, 0]
        else:
            moment, reached = float(results.moments[step, 0]), results.ended[step, 0]
        target = shot.target and self.table.get(shot.target, Ship).id
        if not reached or self.ship.id in self.sunk or target in self.sunk:
            why = f"{target} has sunk" if target in self.sunk else STOPPED_SHORT
            self._no_shot(self.ship.id, shot.position, moment, why)
            return
        if as_she_bears:
            self._check_as_she_bears(step, shot.position)
        mover = self._mover(results.path_results.paths.at([moment], 0).pose(0))
        if self.sunk and not target and not closest_enemy.enemies_in_sight(self.table, mover, shot.position):
            self._no_shot(mover.id, shot.position, moment, "no enemy is left in its arc, range and sight")
            return
        touched = results.has_evaded(results.starts if as_she_bears else results.moments)[step, 0]
        conditions = ShotConditions(as_she_bears, bool(touched), self.steps)
        table, event = firing.fire(self.table, mover, shot, conditions, self.waiver)
        if as_she_bears and self.order.ram and results.evades[step, 0]:
            disputed = self.move.assumed("as_she_bears_ramming")
            event = event.amended(lambda said: replace(said, assumed=(*said.assumed, *disputed)))
        event = firing.from_entry(event, shot, self.order.fire, after if as_she_bears else None)
        self._record_shot(table, event, step, moment, mover.pose, as_she_bears)

    def _check_as_she_bears(self, step: int, position: Position) -> None:
        if not self.move.results.may_fire_in_passing[step, 0]:
            meets = "rams" if self.order.ram else "must evade"
            self.waiver.forbid(f"{self.ship.id} {meets} in step {step + 1}, so it cannot Fire as She Bears in it.")
        if position not in BROADSIDES and self.table.parameters.rule("as_she_bears_from") == "broadsides":
            self.waiver.forbid("in this scenario only a broadside may Fire as She Bears.")

    def _no_shot(self, firer: str, position: Position, moment: float, why: str) -> None:
        self.events.append(Timed(moment + 1e-6, Event(NoShot(firer, position, why), "Shooting")))

    def _matches(self, react: React, event: Event[Reaction]) -> bool:
        """Say whether a stated reaction is the one that an event offers."""
        return (
            self.table.get(react.ship, Ship).id == event.ship
            and react.step in (None, event.fact.step)
            and react.position in (None, event.fact.position)
        )

    def _report_untaken(self, react: React, foreseen: Sequence[Event[Reaction]]) -> None:
        """Report a stated reaction that a sinking took away, and refuse one that was never open."""
        event = next((event for event in foreseen if self._matches(react, event)), None)
        if not (event and self.sunk):
            raise IllegalOrder(
                f"{react.ship} has no reaction to this move{f' at step {react.step}' if react.step else ''}.",
                "It must be an unactivated enemy, with the mover in sight of an unfired broadside as a step ends.",
            )
        why = "it has sunk" if event.ship in self.sunk else "it no longer has the shot"
        moment = float(self.move.results.moments[event.fact.step - 1, 0])
        self._no_shot(event.ship, event.fact.position, moment, why)

    def _offer(self, event: Event[Reaction], waiting: list[React]) -> None:
        """Report a reaction that is still open, and take it if the order says so."""
        step, position = event.fact.step - 1, event.fact.position
        firer, results = self.table.get(event.ship, Ship), self.move.results
        if position in firer.fired:
            return
        moment = float(results.moments[step, 0])
        mover = self._mover(results.step_ends.pose(step))
        react = next((react for react in waiting if self._matches(react, event)), None)
        if react:
            waiting.remove(react)
        elif self.order.react_all and firing.reaction_ruling(self.table, firer, position, mover).can_hit:
            react = React.model_construct(ship=firer.id)
        elif self.order.react_all:
            holds = f"No die could hit, so {firer.id} holds its fire."
            event = event.amended(lambda said: replace(said, effects=(*said.effects, holds)))
        self.events.append(Timed(moment, event))
        if react:
            with located(f"react {firer.id}"):
                table, shot = firing.react(self.table, firer, position, mover, react, self.waiver)
            self._record_shot(table, firing.from_entry(shot, react, self.order.react), step, moment, mover.pose)
            self.enemy_reacted = moment == results.moments[-1, 0]

    def _record_shot(
        self, table: GameTable, event: Event[ShotRuled], step: int, moment: float, pose: Pose, mid_step: bool = False
    ) -> None:
        move, paths = self.move, self.move.results.path_results.paths
        after = float(paths.legs.travelled([moment])[0])

        def explain() -> Explanation:
            said = event.explanation
            assert said.evidence and isinstance(said.measured, ShotRuled)
            own, witness = said.evidence.margin, replace(said.evidence.witness, tried=(pose,))
            margin = float(move.margins_on_run(own, moment)) if mid_step else move.margin_at_step_end(own, step)
            return replace(
                said,
                evidence=replace(said.evidence, margin=margin, witness=witness),
                assumed=move.assumed(*said.assumed, *move.step_end_rests_on(step)),
                measured=replace(said.measured, step=step + 1, after=after),
            )

        self.events.append(Timed(moment, Event(replace(event.fact, step=step + 1, after=after), event.rule, explain)))
        sunk = {ship.id: moment for ship in self.table.ships if table.pieces[ship.id].destroyed}
        self.table, self.sunk = table, self.sunk | sunk
        # A ship that sinks ends its move there, and one that has sunk is no longer in the way.
        met = {other.id: when for other, when in move.met}
        self.out_of_the_way |= {name for name in sunk if moment < met.get(name, inf) and name != self.ship.id}
        if self.ship.id in sunk:
            self._sail_again(Paths(paths.starts, paths.legs.until(moment)))
        elif not self.out_of_the_way.isdisjoint(met):
            self._sail_again(paths)

    def _sail_again(self, paths: Paths) -> None:
        remaining = self.start.with_pieces(
            *(replace(self.start.pieces[name], aside=True) for name in self.out_of_the_way)
        )
        self.move = MoveEvents(
            StepResults(self.move.results.opponents, self.moves, paths, self.evasion, remaining=remaining)
        )

    def _finish(self) -> tuple[GameTable, Sequence[Event]]:
        move, ship = self.move, self.table.get(self.ship.id, Ship)
        results, end = move.results, move.evidence.end
        new_speed = None if self.speed == self.before.speed else self.speed
        moved = move.moved(move_text(self.order.move), new_speed, sinks=ship.id in self.sunk)
        timed = sorted([*firing_windows(move, self.sunk), *self.events, *move.endings()], key=lambda each: each.moment)
        ship = replace(
            ship,
            pose=end,
            speed=min(ship.speed, self.speed),
            evaded=bool(move.met) and not self.order.ram,
            destroyed=ship.destroyed or bool(results.lost[0]),
        )
        at_step_end = ship.in_play and abs(results.step_ends.turn[-1] - end.turn) < 1e-9
        rolled = any(self.evasion.test(other).drawn for other, _ in move.met)
        table = replace(
            (self.table.chance()[0] if rolled else self.table).with_pieces(ship),
            just_moved=ship.id if at_step_end else "",
            took_step=self.steps > 0,
            enemy_reacted=self.enemy_reacted,
        )
        return table, [moved, *(each.event for each in timed)]
