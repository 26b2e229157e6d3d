"""Ruling on any order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder, located
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.model.facts import Activated, GameOver, Recorded, TurnEnded
from searoom.rulesets.kings_of_war.model.orders import Changes, EndTurn, MoveOrder, Record, Shoot
from searoom.rulesets.kings_of_war.model.pieces import SPEED_NAMES, SPEEDS, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.move_ruling import MoveRuling
from searoom.rulesets.kings_of_war.play.turns import may_shoot, next_to_activate, next_winds, reached_before
from searoom.rulesets.kings_of_war.shooting import firing
from searoom.rulesets.kings_of_war.shooting.damage import damage_rests_on, damage_text, with_damage
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions
from searoom.rulesets.schema.order import OrderSpec

Ruled = tuple[GameTable, Sequence[Event]]


def apply(table: GameTable, order: OrderSpec) -> Ruled:
    """Give the table after an order, and its events. Raises IllegalOrder."""
    waiver = Waiver(order.allow)
    if table.over:
        waiver.forbid("the game is over.")
    match order:
        case MoveOrder():
            after, events = _activate(table, order, waiver)
        case Shoot():
            after, events = _shoot(table, order, waiver)
        case Record():
            after, events = _record(table, order)
        case _:
            assert isinstance(order, EndTurn)
            after, events = _end_turn(table, order, waiver)
    main = next(event for event in events if not event.fact.incidental)
    events = [waiver.shown_on(event) if event is main else event for event in events]
    if after.over:
        events = [*events, Event(GameOver("", tuple(after.sides)), "The end of the game")]
    return after, events


def _activate(table: GameTable, order: MoveOrder, waiver: Waiver) -> Ruled:
    ship, first = firing.ship_in_play(table, order.ship), next_to_activate(table)
    if table.whole_game and ship.activated:
        fix = f"Next is {table.waiting[0].id}." if table.waiting else "End the turn with an order of end_turn = true."
        waiver.forbid(f"{ship.id} has already activated this turn.", fix)
    elif table.whole_game and (earlier := reached_before(table, ship)):
        due, by = earlier[0].id, table.unit.text(table.downwind(ship) - table.downwind(earlier[0]))
        waiver.forbid(f"the {table.wind} wind reaches {due} {by} before {ship.id}.", f"Activate {due}.")
    after, events = MoveRuling(table, ship, order, waiver).carry_out()
    if not (table.whole_game and ship in first):
        return after, events

    def explain() -> Explanation:
        tied = names.listed([other.id for other in first if other is not ship])
        return Explanation(
            f"The {table.wind} wind reaches {ship.id} next.",
            notes=(f"It reaches {tied} at the same time; the order says which goes first.",) if tied else (),
            assumed=table.parameters.assumed("wind_reaches", *ship.card.rests_on()),
        )

    return after, [Event(Activated(ship.id), "Activation order", explain), *events]


def _shoot(table: GameTable, order: Shoot, waiver: Waiver) -> Ruled:
    events: list[Event] = []
    for shot in order.fire:
        with located(f"fire {shot.position}"):
            ship = firing.ship_in_play(table, order.ship)
            if shot.step or shot.after is not None:
                raise IllegalOrder(
                    "step and after place a shot on a move.", "Put this shot in the order that has the move."
                )
            if order.reaction:
                if not (shot.target or table.just_moved):
                    raise IllegalOrder("this reaction needs a target.")
                mover = firing.ship_in_play(table, shot.target or table.just_moved)
                if table.whole_game and not (table.just_moved == mover.id and table.took_step):
                    waiver.forbid(
                        f"{mover.id} has not just ended a step here.", "Put react in the order that has its move."
                    )
                table, event = firing.react(table, ship, shot.position, mover, shot, waiver)
                table = replace(table, enemy_reacted=True)
            else:
                if not may_shoot(table, ship):
                    waiver.forbid(
                        f"{ship.id} may fire only at the end of one of its steps, before any reaction.",
                        "Put fire in the order that has its move.",
                    )
                # In a whole game, a shot out of turn does not cost the ship its move.
                table = table.with_pieces(ship := replace(ship, activated=ship.activated or not table.whole_game))
                table, event = firing.fire(table, ship, shot, ShotConditions(evaded=ship.evaded), waiver)
        events.append(firing.from_entry(event, shot, order.fire))
    return table, events


def _record(table: GameTable, order: Record) -> Ruled:
    changes = order.record
    ship = damaged = with_damage(table, firing.ship_in_play(table, order.ship), changes.damage)
    ship = replace(
        ship,
        fires=max(ship.fires + changes.fires, 0),
        speed=SPEEDS.index(changes.speed) if changes.speed else ship.speed,
        crippled=ship.crippled if changes.crippled is None else changes.crippled,
        grounded=ship.grounded if changes.grounded is None else changes.grounded,
        destroyed=ship.destroyed or changes.lost,
    )

    def explain() -> Explanation:
        said = [damage_text(damaged, changes.damage)] if changes.damage else []
        if states := names.listed(_new_states(ship, changes)):
            said.append(f"{ship.id} {states}.")
        assumed = table.parameters.assumed(*damage_rests_on(damaged)) if changes.damage else ()
        return Explanation(" ".join(said) or f"Nothing changes for {ship.id}.", assumed=assumed)

    return table.with_pieces(ship), [Event(Recorded(ship.id), "As the players ruled", explain)]


def _new_states(ship: Ship, changes: Changes) -> Iterator[str]:
    if changes.fires:
        yield f"has {names.counted(ship.fires, 'fire')}"
    if changes.speed:
        yield f"is at {SPEED_NAMES[ship.speed]}" if ship.speed else "is Anchored"
    for state, holds in (("crippled", changes.crippled), ("grounded", changes.grounded)):
        if holds is not None:
            yield f"is {state}" if holds else f"is no longer {state}"
    if changes.lost:
        yield "is out of the game"


def _end_turn(table: GameTable, order: EndTurn, waiver: Waiver) -> Ruled:
    if table.whole_game and table.waiting:
        waiver.forbid(f"the turn cannot end before {table.waiting[0].id} has activated.")
    if order.wind and order.wind not in next_winds(table):
        waiver.forbid("the wind shifts one step at most.", f"Use {names.listed(next_winds(table), 'or')}.")
    fresh = [replace(ship, activated=False, moved=False, evaded=False, fired=frozenset()) for ship in table.ships]
    after = replace(table.with_pieces(*fresh), turn=table.turn + 1, wind=order.wind or table.wind, just_moved="")

    def explain() -> Explanation:
        effects = [f"{ship.id} is on fire: give what that does in a record order." for ship in fresh if ship.fires]
        notes = []
        if after.wind and not after.over:
            order_of_play = ", ".join(ship.id for ship in after.waiting)
            effects.append(f"The wind is from the {after.wind}. Ships activate in this order: {order_of_play}.")
            if not order.wind:
                notes.append("Searoom does not have the wind table, so the wind holds unless the order gives it.")
        return Explanation(f"Turn {table.turn} ends.", effects=tuple(effects), notes=tuple(notes))

    return after, [Event(TurnEnded("", table.turn, after.wind), "The turn", explain)]
