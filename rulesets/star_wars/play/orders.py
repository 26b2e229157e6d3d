"""Ruling on an order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.schema.spec import Spec
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_names import SHORT_NAMES
from searoom.rulesets.star_wars.model.card_rules import Acting
from searoom.rulesets.star_wars.model.course import Clicks, Course, move_text
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation
from searoom.rulesets.star_wars.movement.course_changes import ExtraManeuver
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import (
    actions,
    card_use,
    commands,
    deployment,
    forms,
    ignition,
    maneuver,
    manual,
    navigation,
    reactions,
    repair,
    rounds,
    squadron_command,
    squadrons,
    table_orders,
    targeting,
    turns,
)
from searoom.rulesets.star_wars.play.card_effects import card_named
from searoom.rulesets.star_wars.play.facts import CoursePlotted
from searoom.rulesets.star_wars.play.forms import read_order
from searoom.rulesets.star_wars.play.navigation import CourseTerms, Navigate
from searoom.rulesets.star_wars.play.referee import CutShort, Referee
from searoom.rulesets.star_wars.play.turns import ship_in_play
from searoom.rulesets.star_wars.play.windows import SPEED_CHANGED

__all__ = ["apply", "move_order", "plotted", "read_order", "ship_in_play"]


def move_order(ship: Ship, course: Course, navigate: Navigate | None, use: Sequence[str] = ()) -> OrderData:
    order: dict[str, Any] = {"ship": ship.id, "move": move_text(course.clicks), "tool": course.side}
    if navigate:
        order["navigate"] = navigate
    if use:
        order["use"] = use[0] if len(use) == 1 else list(use)
    return order


def plotted(table: GameTable, order: Spec) -> tuple[Ship, Tool, Course] | None:
    """Check and give the maneuver that an order makes, or None if it makes none."""
    if not isinstance(order, forms.MoveOrder):
        return None
    table = _with_cards_readied(table, order, Waiver(order.allow))
    ship = ship_in_play(table, order.ship)
    plot = navigation.plot(table, ship, order.navigate, *cards_named(table, order))
    return ship, *_checked(table, ship, plot, order, Waiver(order.allow))


def _checked(
    table: GameTable, ship: Ship, plot: CourseTerms, order: forms.MoveOrder, waiver: Waiver
) -> tuple[Tool, Course]:
    navigation.check_clicks(table, ship, plot, order.move, waiver)
    tool = Tool.for_card(ship.card, table.parameters)
    return tool, navigation.choose_side(table, ship, tool, order.move, order.tool, waiver, plot.allowed.in_place)


def _with_cards_readied(table: GameTable, order: forms.Order, waiver: Waiver) -> GameTable:
    """Ready the exhausted cards that an allowed order uses. Without `allow`, `card_named` refuses them."""
    if not (order.allow and order.use and isinstance(order, forms.PieceOrder)):
        return table
    ship = table.pieces[names.exactly(order.ship, table.pieces, "piece")]
    if not isinstance(ship, Ship):
        return table
    used = [card for typed in order.use for card in names.matches(typed, ship.exhausted, SHORT_NAMES)]
    for card in used:
        waiver.forbid(f"{card} is exhausted.")
    return table.with_pieces(replace(ship, exhausted=tuple(card for card in ship.exhausted if card not in used)))


def cards_named(table: GameTable, order: forms.Order) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Find the cards in `use`, and those in `skip`."""
    if not (order.use or order.skip):
        return (), ()
    ids = [getattr(order, key) for key in ("ship", "attack") if hasattr(order, key)]
    parties = [p for name in ids if isinstance(p := table.pieces[names.exactly(name, table.pieces, "piece")], Craft)]
    # A card may be skipped even after its ship is lost.
    skipped = tuple(typed if typed in table.cards else card_named(table, typed, *parties) for typed in order.skip)
    return tuple(card_named(table, typed, *parties) for typed in order.use), skipped


def _move(referee: Referee, order: forms.MoveOrder) -> None:
    ship = ship_in_play(referee.table, order.ship)
    if not navigation.extra_maneuver(referee.table, ship, referee.use):
        ship = begin_maneuver(referee, ship)
    elif referee.table.active == ship.id:
        referee.change_table(active_squadron="", squadrons_left=0)
    plot = navigation.plot(referee.table, ship, order.navigate, tuple(referee.use), referee.skip)
    tool, course = _checked(referee.table, ship, plot, order, referee.waiver)
    speed = plot.allowed.dial_after(order.move)
    if order.speed is not None:
        speed = _stated_dial(referee, ship, plot, order.move, order.speed)

    # This event stands only if the ship does not live to move. Otherwise its effects go on the move.
    referee.announce(CoursePlotted(ship.id), "Determine Course: speed is changed before the move")
    if not plot.extra:
        ignition.check_not_owed(referee, ship)
        ignition.remove_token(referee, ship)
    if order.navigate:
        commands.resolve(referee, ship, "navigate", order.navigate)
    if plot.extra or plot.offers:
        _use_course_cards(referee, ship, plot)
    if speed != ship.speed:
        referee.say(f"Its speed goes from {ship.speed} to {speed}.")
        referee.trigger(SPEED_CHANGED, referee.change(ship, speed=speed))
    if referee.now(ship).destroyed:
        raise CutShort
    course_set, moved = referee.drafts.pop(), len(referee.drafts)

    done = referee.now(ship).activation
    done = with_fields(done, maneuvers=done.maneuvers + (done.step == "moved"), squadrons_attacked=(), card_targets=())
    ship = referee.change(ship, activation=done, pending=ship.pending._replace(slowed=0, yaw=0))
    maneuver.execute(referee, ship, tool, course, order)
    referee.drafts[moved].effects[:0] = course_set.effects
    referee.drafts[moved].notes += course_set.notes
    referee.drafts[moved].drawn[:0] = course_set.drawn


def _stated_dial(referee: Referee, ship: Ship, plot: CourseTerms, clicks: Clicks, speed: int) -> int:
    """Check the dial's speed that an order states, where the number of joints does not settle it."""
    if speed > len(ship.card.speed_chart):
        raise IllegalOrder(f"{names.with_article(ship.card.name)} has no speed {speed}.")
    if speed not in plot.allowed.dial_speeds or plot.allowed.joints_at(speed) != len(clicks):
        referee.forbid(f"{ship.id} cannot set its dial to {speed} in this maneuver.", "Take out speed.")
    return speed


def _use_course_cards(referee: Referee, ship: Ship, plot: CourseTerms) -> None:
    extra = [plot.extra] if plot.extra else []
    referee.use += card_use.cards_of(extra)
    offers: list[Acting] = [*extra, *plot.offers]
    if cards := card_use.cards_of(card_rules.chosen(offers, referee.use, referee.skip)):
        referee.say(f"It plots with {names.listed(cards)}.")
    card_use.take_up(referee, ship, offers)


def begin_maneuver(referee: Referee, ship: Ship) -> Ship:
    table = referee.table
    moved = table.whole_game and table.active == ship.id and ship.activation.step == "moved"
    refused = card_rules.offered(ExtraManeuver, table, ship) if referee.use or moved else []
    reasons = {each.rule.card: f"{each.rule.card} acts only {each.unmet.text}." for each in refused if each.unmet}
    for card in reasons.keys() & referee.use:
        referee.forbid(f"{card} gives {ship.id} no maneuver now.", reasons[card])
    if not table.whole_game:
        turns.close_activation(referee)
        return referee.change(ship, activated=True, activation=Activation(step="moved"))
    if moved:
        referee.forbid(f"{ship.id} has moved, and an activation has one maneuver.", " ".join(reasons.values()))
    return turns.advance_to(referee, ship, "moved", "move")


def _is_for(referee: Referee, order: forms.PieceOrder, kind: type) -> bool:
    return isinstance(referee.table.pieces[names.exactly(order.ship, referee.table.pieces, "piece")], kind)


def _move_to(referee: Referee, order: forms.MoveTo) -> None:
    if _is_for(referee, order, Craft):
        squadrons.move(referee, order)
    else:
        table_orders.move(referee, order)


def _deploy(referee: Referee, order: forms.Deploy) -> None:
    if _is_for(referee, order, Craft):
        deployment.deploy(referee, order)
    else:
        table_orders.place(referee, order)


def _end(referee: Referee, order: forms.EndActivation) -> None:
    if _is_for(referee, order, Squadron):
        squadrons.end_activation(referee, order)
    else:
        turns.end_activation(referee, order)


RULINGS: dict[type, Callable[[Referee, Any], None]] = {
    forms.MoveOrder: _move,
    forms.AttackOrder: targeting.declare_attack,
    forms.MoveTo: _move_to,
    forms.PlaceTargetingToken: ignition.place_token,
    forms.Dials: turns.assign_dials,
    forms.Reveal: turns.reveal,
    forms.Repair: repair.repair,
    forms.SquadronCommand: squadron_command.resolve_command,
    forms.Use: actions.use,
    forms.Ready: actions.ready,
    forms.Deploy: _deploy,
    forms.SetAside: deployment.set_aside,
    forms.NewToken: table_orders.add_token,
    forms.Remove: table_orders.remove,
    forms.PickUp: table_orders.pick_up,
    forms.VictoryTokens: table_orders.score_tokens,
    forms.ObjectiveShip: table_orders.choose_objective_ship,
    forms.Corona: table_orders.choose_corona,
    forms.Manual: manual.adjust,
    forms.EndActivation: _end,
    forms.Pass: turns.spend_pass_token,
    forms.NextRound: turns.next_round,
}


def referee_for(table: GameTable, order: forms.Order) -> Referee:
    """Start to rule on an order."""
    waiver = Waiver(order.allow)
    table = _with_cards_readied(table, order, waiver)
    referee = Referee(table, order, *cards_named(table, order))
    referee.waiver = waiver
    rounds.check_not_over(referee)
    return referee


def rule_on(table: GameTable, order: forms.Order) -> Referee:
    """Carry out an order, up to the point from which nothing can refuse it."""
    referee = referee_for(table, order)
    try:
        RULINGS[type(order)](referee, order)
    except CutShort:
        pass
    else:
        actions.check_none_misplaced(referee)
        referee.check_all_used()
    return referee


def apply(table: GameTable, order: forms.Order) -> tuple[GameTable, list[Event]]:
    referee = rule_on(table, order)
    reactions.update(referee, table)
    rounds.advance(referee)
    events = [draft.finish() for draft in referee.drafts]
    if events and order.allow:
        own = next((i for i, event in enumerate(events) if not event.fact.incidental), 0)
        events[own] = referee.waiver.shown_on(events[own])
    return referee.table, events


def is_legal(table: GameTable, data: OrderData) -> bool:
    try:
        rule_on(table, read_order(data))
    except IllegalOrder:
        return False
    return True
