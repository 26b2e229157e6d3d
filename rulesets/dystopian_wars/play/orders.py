"""Ruling on any order."""

from searoom.rulesets.core.events import Event
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.dystopian_wars.model.orders import (
    AnyOrder,
    Consolidate,
    MoveOrder,
    NextRound,
    Place,
    Record,
    stated_faces,
)
from searoom.rulesets.dystopian_wars.model.pieces import GameTable
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.move_ruling import with_notes
from searoom.rulesets.dystopian_wars.play import record, turns


def apply(table: GameTable, order: AnyOrder) -> tuple[GameTable, list[Event]]:
    """Give the table after an order, and its events. Raises IllegalOrder."""
    stated = stated_faces(order)
    changes, waiver = TableChanges(table, stated), Waiver(order.allow)
    match order:
        case MoveOrder():
            events = turns.move(changes, order, waiver)
        case Consolidate():
            events = turns.consolidate(changes, order, waiver)
        case NextRound():
            events = turns.next_round(changes, order, waiver)
        case Record():
            events = [waiver.shown_on(record.record(changes, order)), *turns.end_if_none_left(changes)]
        case Place():
            events = [waiver.shown_on(record.place(changes, order))]
    notes = [
        f"{'The' if len(left) == len(stated[key]) else 'Some of the'} order's {key} did not come into it."
        for key, left in changes.unused.items()
        if left
    ]
    return changes.table, [with_notes(events[0], notes), *events[1:]]
