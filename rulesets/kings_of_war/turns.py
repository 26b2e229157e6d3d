"""Ruling on any order, and the turn that they come in: ships activate as the wind reaches them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder, located
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, POSITIONS, Position
from searoom.rulesets.kings_of_war.model.facts import Activated, GameOver, Recorded, TurnEnded
from searoom.rulesets.kings_of_war.model.orders import Changes, EndTurn, MoveOrder, Record, Shoot
from searoom.rulesets.kings_of_war.model.pieces import SPEED_NAMES, SPEEDS, WINDS, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.legal_moves import candidate_moves
from searoom.rulesets.kings_of_war.movement.move_ruling import MoveRuling
from searoom.rulesets.kings_of_war.shooting import firing
from searoom.rulesets.kings_of_war.shooting.damage import damage_rests_on, damage_text, with_damage
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling
from searoom.rulesets.schema.order import OrderSpec

Ruled = tuple[GameTable, Sequence[Event]]


def apply(table: GameTable, order: OrderSpec) -> Ruled:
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
    main = next(event for event in events if not isinstance(event.fact, Activated))
    events = [waiver.shown_on(event) if event is main else event for event in events]
    if after.over:
        events = [*events, Event(GameOver("", tuple(after.sides)), "The end of the game")]
    return after, events


def next_to_activate(table: GameTable) -> Sequence[Ship]:
    """List the ships that may activate now. In a whole game, several only if the wind reaches them together."""
    if not table.whole_game:
        return table.ships
    return [s for s in table.waiting if table.downwind(s) <= table.downwind(table.waiting[0]) + TOUCH]


def _activate(table: GameTable, order: MoveOrder, waiver: Waiver) -> Ruled:
    ship, first = firing.ship_in_play(table, order.ship), next_to_activate(table)
    if table.whole_game and ship.activated:
        fix = f"Next is {table.waiting[0].id}." if table.waiting else "End the turn with an order of end_turn = true."
        waiver.forbid(f"{ship.id} has already activated this turn.", fix)
    elif table.whole_game and ship not in first:
        by = table.unit.text(table.downwind(ship) - table.downwind(first[0]))
        waiver.forbid(f"the {table.wind} wind reaches {first[0].id} {by} before {ship.id}.", f"Activate {first[0].id}.")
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


def may_react(table: GameTable, firer: Ship, position: Position, target: Ship) -> bool:
    """Say whether `target` has just ended a step where it lies, and this is a broadside that could answer."""
    stepped = table.just_moved == target.id and table.took_step
    return stepped and not firer.activated and position in BROADSIDES and enemies(firer, target)


def may_shoot(table: GameTable, ship: Ship) -> bool:
    """Say whether a ship may fire from where it lies, outside a move."""
    return not table.whole_game or (table.just_moved == ship.id and not table.enemy_reacted)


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


def next_winds(table: GameTable) -> list[str]:
    """The wind stays, or shifts one step either way."""
    return [WINDS[(WINDS.index(table.wind) + shift) % 8] for shift in (0, -1, 1)] if table.wind else list(WINDS)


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


def shot_order(ruling: ShotRuling) -> OrderData | None:
    """Give the order that takes a shot now, if there is one."""
    table, firer, position, target = ruling.table, ruling.firer, ruling.position, ruling.target
    if table.over or not ruling.dice or position in firer.fired or not enemies(firer, target):
        return None
    order = {"ship": firer.id, "fire": [{"position": position, "target": target.id}]}
    if ruling.conditions.as_she_bears:
        return {**order, "reaction": True}
    bound = firer.crew != "veteran" and firing.closer_enemy(
        table, firing.enemies_in_sight(table, firer, position), target.id
    )
    return order if may_shoot(table, firer) and not bound else None


def shot_ruling(table: GameTable, firer: Ship, position: Position, target: Ship) -> ShotRuling:
    """Rule on a shot between ships where they stand, as a reaction if one is open."""
    return ShotRuling(
        table, firer, position, target, ShotConditions(may_react(table, firer, position, target), firer.evaded)
    )


def open_shots(table: GameTable) -> list[OrderData]:
    """List the shots that the last ship to move may still take, and the reactions to it."""
    mover = table.pieces.get(table.just_moved)
    if not (isinstance(mover, Ship) and mover.in_play):
        return []
    pairs = [(mover, p, name) for p in POSITIONS for name in list(firing.enemies_in_sight(table, mover, p))[:1]]
    watching = Opponents(table, mover).reactions_to(mover.pose.array, np.array([table.took_step]))
    pairs += [(table.ships[i], POSITIONS[p], mover.id) for i, p in zip(watching.firer, watching.position, strict=True)]
    shots = (shot_order(shot_ruling(table, a, position, table.get(b, Ship))) for a, position, b in pairs)
    return [order for order in shots if order]


def legal_orders(table: GameTable, only: str | None = None) -> list[OrderData]:
    if table.over:
        return []
    orders: list[OrderData] = [
        {"ship": ship.id, "move": move}
        for ship in next_to_activate(table)
        if only in (None, ship.id)
        for move in candidate_moves(table, ship, (5, 5, 3, 3)).texts()
    ]
    orders += [
        {"ship": s.id, "move": "F", "speed": "anchored"}
        for s in next_to_activate(table)
        if s.speed == 1 and not s.grounded
    ]
    orders += open_shots(table)
    if not table.whole_game:
        orders.append({"end_turn": True})
    elif not table.waiting:
        orders += [{"end_turn": True, "wind": wind} for wind in next_winds(table)]
    return [order for order in orders if only in (None, order.get("ship"))]
