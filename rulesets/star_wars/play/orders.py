"""Ruling on an order."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.schema.spec import Spec
from searoom.rulesets.star_wars.model.course import Course, move_text
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import (
    actions,
    commands,
    deployment,
    forms,
    maneuver,
    manual,
    navigation,
    options,
    repair,
    rounds,
    squadrons,
    targeting,
    turns,
)
from searoom.rulesets.star_wars.play.card_effects import card_named
from searoom.rulesets.star_wars.play.facts import CoursePlotted, DialRevealed, PhaseBegan
from searoom.rulesets.star_wars.play.forms import read_order
from searoom.rulesets.star_wars.play.navigation import COURSE, FOLLOW_UP, Navigate
from searoom.rulesets.star_wars.play.referee import CutShort, Referee
from searoom.rulesets.star_wars.play.turns import ship_in_play
from searoom.rulesets.star_wars.play.windows import COURSE_SET, SPEED_CHANGED

__all__ = ["apply", "legal_orders", "move_order", "plotted", "read_order", "ship_in_play"]


def move_order(ship: Ship, course: Course, navigate: Navigate | None) -> OrderData:
    order = {"ship": ship.id, "move": move_text(course.clicks), "tool": course.side}
    return {**order, "navigate": navigate} if navigate else order


def plotted(table: GameTable, order: Spec) -> tuple[Ship, Tool, Course] | None:
    """Check and give the maneuver that an order makes, or None if it makes none."""
    if not isinstance(order, forms.Move):
        return None
    return _plotted(table, order, _cards_used(table, order), Waiver(order.allow))


def _plotted(table: GameTable, order: forms.Move, use: list[str], waiver: Waiver) -> tuple[Ship, Tool, Course]:
    ship = ship_in_play(table, order.ship)
    navigation.check_clicks(table, ship, order.move, order.navigate, use, waiver)
    tool = Tool.for_card(ship.card, table.parameters)
    return ship, tool, navigation.choose_side(table, ship, tool, order.move, order.tool, waiver)


def _cards_used(table: GameTable, order: forms.Order) -> list[str]:
    """Find the cards named in `use`, on the ship that is ordered or on the one that it attacks."""
    if not (order.use or order.skip):
        return []
    ids = [getattr(order, key) for key in ("ship", "attack") if hasattr(order, key)]
    ships = [p for name in ids if isinstance(p := table.pieces[names.exactly(name, table.pieces, "piece")], Ship)]
    return [card_named(table, typed, *ships) for typed in order.use + order.skip][: len(order.use)]


def _move(referee: Referee, order: forms.Move) -> None:
    ship = ship_in_play(referee.table, order.ship)
    extra = navigation.extra_maneuver(referee.table, ship, referee.use)
    if not extra:
        ship = _begin_maneuver(referee, ship)
    table = referee.table
    ship, tool, course = _plotted(table, order, referee.use, referee.waiver)
    speed = (
        ship.speed if extra else navigation.allowance(table, ship, order.navigate, referee.use).dial_after(order.move)
    )

    # This event stands only if the ship does not live to move. Otherwise its effects go on the move.
    referee.announce(CoursePlotted(ship.id), "Determine Course: speed is changed before the move")
    cards = [effect.card for effect in COURSE.acting(table, ship, referee.use)]
    referee.acted.update(cards, [extra])
    if order.navigate:
        commands.resolve(referee, ship, "navigate", order.navigate)
    if extra in ship.upgrades:
        actions.pay(referee, ship, extra, "exhaust")
    elif extra:
        referee.count_use(ship.side, f"{extra} moves {ship.id}")
    if extra or cards:
        referee.say(f"It plots with {names.listed(dict.fromkeys(filter(None, [extra, *cards])))}.")
    if speed != ship.speed:
        referee.say(f"Its speed goes from {ship.speed} to {speed}.")
        referee.trigger(SPEED_CHANGED, referee.change(ship, speed=speed))
    if referee.trigger(COURSE_SET, ship).destroyed:
        raise CutShort
    course_set, moved = referee.drafts.pop(), len(referee.drafts)

    done = referee.now(ship).activation
    done = replace(done, maneuvers=done.maneuvers + (done.step == "moved"), squadrons_attacked=())
    ship = referee.change(ship, activation=done, pending=ship.pending._replace(slowed=0, yaw=0))
    maneuver.execute(referee, ship, tool, course, order)
    referee.drafts[moved].effects[:0] = course_set.effects
    referee.drafts[moved].notes += course_set.notes
    referee.drafts[moved].drawn[:0] = course_set.drawn


def _begin_maneuver(referee: Referee, ship: Ship) -> Ship:
    table = referee.table
    if wanted := [effect.card for effect in FOLLOW_UP.effects if effect.card in referee.use]:
        referee.forbid(f"{wanted[0]} gives {ship.id} no maneuver now.", navigation.EXTRA_MANEUVERS)
    if not table.whole_game:
        turns.close_activation(referee)
        return referee.change(ship, activated=True, activation=Activation(step="moved"))
    if table.active == ship.id and ship.activation.step == "moved":
        referee.forbid(f"{ship.id} has moved, and an activation has one maneuver.", navigation.EXTRA_MANEUVERS)
    return turns.advance_to(referee, ship, "moved", "move")


def _is_for(referee: Referee, order: forms.PieceOrder, kind: type) -> bool:
    return isinstance(referee.table.pieces[names.exactly(order.ship, referee.table.pieces, "piece")], kind)


def _move_to(referee: Referee, order: forms.MoveTo) -> None:
    if _is_for(referee, order, Marker):
        deployment.shift_token(referee, order)
    else:
        squadrons.move(referee, order)


def _end(referee: Referee, order: forms.End) -> None:
    if _is_for(referee, order, Squadron):
        squadrons.end_activation(referee, order)
    else:
        turns.end_activation(referee, order)


RULINGS: dict[type, Callable[[Referee, Any], None]] = {
    forms.Move: _move,
    forms.AttackOrder: targeting.declare_attack,
    forms.MoveTo: _move_to,
    forms.Dials: turns.assign_dials,
    forms.Reveal: turns.reveal,
    forms.Repair: repair.repair,
    forms.SquadronCommand: squadrons.resolve_command,
    forms.Use: actions.use,
    forms.Deploy: deployment.deploy,
    forms.Manual: manual.adjust,
    forms.End: _end,
    forms.Pass: turns.spend_pass_token,
    forms.NextRound: turns.next_round,
}


def referee_for(table: GameTable, order: forms.Order) -> Referee:
    """Start to rule on an order."""
    referee = Referee(table, order, _cards_used(table, order))
    rounds.check_not_over(referee)
    return referee


def apply(table: GameTable, order: forms.Order) -> tuple[GameTable, list[Event]]:
    referee = referee_for(table, order)
    try:
        RULINGS[type(order)](referee, order)
    except CutShort:
        pass
    else:
        referee.check_all_used()
    rounds.advance(referee)
    events = [draft.finish() for draft in referee.drafts]
    if events and order.allow:
        # A reveal or a new phase may come first, on the way to what was ordered.
        own = next((i for i, event in enumerate(events) if not isinstance(event.fact, DialRevealed | PhaseBegan)), 0)
        events[own] = referee.waiver.shown_on(events[own])
    return referee.table, events


def legal_orders(table: GameTable) -> list[OrderData]:
    """List every maneuver, and one order of each other kind for each target, with choices left open."""

    def accepted(data: OrderData) -> bool:
        try:
            apply(table, read_order(data))
        except IllegalOrder:
            return False
        return True

    legal = list(filter(accepted, options.candidates(table)))
    for ship in options.able_ships(table):
        tool, first = Tool.for_card(ship.card, table.parameters), len(legal)
        for way in navigation.ways(table, ship) if table.whole_game else (None,):
            courses = tool.legal(navigation.allowance(table, ship, way).limits).courses
            legal += (move_order(ship, course, way) for course in courses)
        if table.whole_game and not accepted(legal[first]):
            del legal[first:]
    return legal
