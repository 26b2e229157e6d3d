"""Whose turn it is: a unit's Activation from its first move to its Consolidation Step, and the rounds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.questions import Overlaps, those
from searoom.rulesets.core.table import keep_apart
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.dystopian_wars.model.facts import RoundBegan
from searoom.rulesets.dystopian_wars.model.formations import began_out_of_coherency, kept_apart_from, overlapped
from searoom.rulesets.dystopian_wars.model.orders import Consolidate, MoveOrder, NextRound
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, UnitActivation, same_unit
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.move_ruling import MoveRuling
from searoom.rulesets.dystopian_wars.play import consolidation

ROUND_RULE = "Rounds (Rule Book 4.00, pages 62-65): the sides take turns to activate a unit, each unit once a round."


def move(changes: TableChanges, order: MoveOrder, waiver: Waiver) -> list[Event]:
    """Move one model. If it is the last of its unit to move, go on to the end of the unit's Activation."""
    events = begin_move(changes, order, waiver)
    ruling = MoveRuling(changes, order, waiver)
    moved = ruling.rule()
    moved[0] = waiver.shown_on(moved[0])
    if not order.vanguard and all(model.activated for model in changes.table.active_models):
        waits = changes.table.active and changes.table.active.waits
        moved += _finish(changes, partial(ruling.gap_margin, tuple(moved)), consolidates=not waits)
    return [*events, *moved]


def begin_move(changes: TableChanges, order: MoveOrder, waiver: Waiver) -> list[Event]:
    """Do all that comes before a model moves: end another unit's Activation, and begin that of its own."""
    table, ship, events = changes.table, changes.table.ship(order.ship), list[Event]()
    if order.vanguard:
        set_layer(changes, ship, order.surface, waiver)
        return events
    if refusal := turn_refusal(table, ship):
        waiver.forbid(*refusal)
    if not continues_activation(table, ship):
        events += _end_for_another(changes)
        if changes.table.ship(ship.id).activated:
            events += _ready_again(changes, ship)
        _begin_activation(changes, ship)
    elif order.surface not in (None, ship.surfacing):
        waiver.forbid("a unit rises or sinks as its Activation starts.", "Put surface on its first move.")
    set_layer(changes, ship, order.surface, waiver)
    _note_choices(changes, order, waiver)
    return events


def turn_refusal(table: GameTable, ship: Ship) -> tuple[str, str] | None:
    """Say why a model may not move now, and what to do instead. Only a whole game has such rules."""
    if not table.whole_game or continues_activation(table, ship):
        return None
    if table.is_over:
        return "the game is over.", ""
    if left := [model.id for model in table.active_models if not model.activated]:
        return f"a unit activates as one, and {names.listed(left)} must move first.", ""
    side = table.side_to_activate
    if side is None:
        return "every unit has activated in this round.", 'Add an order: next_round = true, first = "SIDE".'
    if ship.activated:
        return f"{ship.id} has activated in this round.", ""
    return None if ship.side == side else (f"it is the turn of {side} to activate a unit.", "")


def continues_activation(table: GameTable, ship: Ship) -> bool:
    """Say whether a model's move would be part of the Activation that is under way."""
    return bool(table.active and same_unit(ship, table.get(table.active.model, Ship)) and not ship.activated)


def _end_for_another(changes: TableChanges) -> list[Event]:
    """End the Activation that is under way. A unit that is left half moved is not consolidated."""
    if all(model.activated for model in changes.table.active_models):
        return _finish(changes, consolidation.standing_margin, consolidates=True)
    changes.table = replace(changes.table, active=None)
    return []


def _ready_again(changes: TableChanges, ship: Ship) -> list[Event]:
    """Let a unit move a second time: in a new round if all have had their turn."""
    table = changes.table
    if table.side_to_activate is None and not table.whole_game:
        return [_begin_round(changes, None)]
    for model in table.unit_of(ship):
        changes.change(model, activated=False)
    return []


def _begin_activation(changes: TableChanges, ship: Ship) -> None:
    table = changes.table
    models = table.unit_of(ship)
    # Once some have moved, it is too late to say who began out of coherency.
    began = () if any(model.activated for model in models) else tuple(models)
    at_risk = began_out_of_coherency(table, began)
    for name in sorted(at_risk):
        changes.say(f"{name} begins out of coherency, and is Abandoned if it ends so too.")
    for model in models:
        if model.profile.platform and not model.activated:
            changes.change(model, activated=True)
    turn = next((other.side for other in table.all(Ship) if other.side != ship.side), ship.side)
    changes.table = replace(
        changes.table, active=UnitActivation(model=ship.id, at_risk=at_risk, began=began), turn=turn
    )


def _note_choices(changes: TableChanges, order: MoveOrder | Consolidate, waiver: Waiver) -> None:
    """Keep what an order says of its unit's Consolidation Step."""
    table, models = changes.table, changes.table.active_models
    assert table.active
    if order.rally > 1 + (actions := consolidation.action_limit(models)):
        waiver.forbid(
            f"a Rally removes 1 level, and 1 more for each unused Action. "
            f"{order.ship} has {names.counted(actions, 'Action')}."
        )
    named = order.formation and names.exactly(order.formation, [model.id for model in models], "model of this unit")
    active = replace(
        table.active,
        rally=order.rally or table.active.rally,
        formation=named or table.active.formation,
        waits=table.active.waits or isinstance(order, Consolidate) or order.consolidate is False,
    )
    changes.table = replace(table, active=active)


def changes_layer(table: GameTable, ship: Ship) -> bool:
    """Say whether a model's unit may choose between its own layer and the surface."""
    layer = ship.profile.layer
    descends = layer is Layer.AIRBORNE and all(model.profile.descend for model in table.unit_of(ship))
    return layer is Layer.UNDERWATER or descends


def set_layer(changes: TableChanges, ship: Ship, surface: bool | None, waiver: Waiver) -> None:
    """Bring a model's unit to the surface, or take it back to its own layer. With None it stays as it is."""
    table = changes.table
    if surface is None or surface == ship.surfacing:
        return
    if ship.profile.layer is Layer.SURFACE:
        raise IllegalOrder(f"{ship.id} is always on the surface.", "Take out surface.")
    if surface and not changes_layer(table, ship):
        waiver.forbid(f"{ship.id} cannot come down, as not every model of its unit has Descend.")
    for model in table.unit_of(ship):
        if model.profile.layer is not Layer.SURFACE:
            changed = changes.change(model, surfacing=surface)
            solid = [other for other in kept_apart_from(table, changed) if not keep_apart(model, other)]
            if under := those(overlapped(changed, solid), solid, partial(Overlaps, changed)):
                raise IllegalOrder(f"{model.id} is on {under[0].id}, so it cannot dive.")
            changes.say(f"{model.id} is now {'on the surface' if surface else changed.layer}.")


def _finish(changes: TableChanges, margin: consolidation.GapMargin, consolidates: bool) -> list[Event]:
    """End the active unit's Movement Step and, unless it waits for its Actions, its Activation."""
    active, events = changes.table.active, list[Event]()
    if not active:
        return events
    if not active.moved and changes.table.active_models:
        events += consolidation.end_movement(changes, active, margin)
    if consolidates and changes.table.active_models:
        events += consolidation.consolidate(changes, active, margin)
    waiting = replace(active, moved=True) if not consolidates and changes.table.active_models else None
    changes.table = replace(changes.table, active=waiting)
    return events


def end_if_none_left(changes: TableChanges) -> list[Event]:
    """Go on with a unit's Activation if the models that it had still to move have just left play."""
    active = changes.table.active
    if not active or active.moved or not all(model.activated for model in changes.table.active_models):
        return []
    return _finish(changes, consolidation.standing_margin, consolidates=not active.waits)


def consolidate(changes: TableChanges, order: Consolidate, waiver: Waiver) -> list[Event]:
    """End the Activation of a ship's unit."""
    ship = changes.table.ship(order.ship)
    if ship not in (models := changes.table.active_models):
        raise IllegalOrder(
            f"the unit of {ship.id} is not in its Activation.",
            "A unit consolidates as its last model moves. To make it wait, add consolidate = false to that move.",
        )
    if left := [model for model in models if not model.activated]:
        waiver.forbid(f"{names.listed(model.id for model in left)} must move first.")
    for model in left:
        changes.change(model, activated=True)
    _note_choices(changes, order, waiver)
    return _with_reason(waiver, _finish(changes, consolidation.standing_margin, consolidates=True))


def next_round(changes: TableChanges, order: NextRound, waiver: Waiver) -> list[Event]:
    table = changes.table
    sides = list(dict.fromkeys(ship.side for ship in table.all(Ship)))
    first = names.exactly(order.first, sides, "side") if order.first else None
    if table.whole_game:
        if waiting := [ship.id for ship in table.all(Ship) if not ship.activated]:
            waiver.forbid(f"the round is not over, as {names.listed(waiting[:6])} must still activate.")
        if replace(table, active=None).is_over:
            waiver.forbid("the game is over.")
        if first is None:
            sides_text = names.listed([f'first = "{side}"' for side in sides], "or")
            raise IllegalOrder("the order does not say who has the Initiative.", f"Add {sides_text}.")
    return _with_reason(waiver, [*_end_for_another(changes), _begin_round(changes, first)])


def _begin_round(changes: TableChanges, first: str | None) -> Event:
    table = changes.table
    readied = [replace(ship, activated=False, inspired=False, actions_lost=False) for ship in table.all(Ship)]
    changes.table = replace(table.with_pieces(*readied), round=table.round + 1, turn=first or "")
    return Event(RoundBegan("", changes.table.round, first), ROUND_RULE)


def _with_reason(waiver: Waiver, events: Sequence[Event]) -> list[Event]:
    return [*events[:-1], *map(waiver.shown_on, events[-1:])]
