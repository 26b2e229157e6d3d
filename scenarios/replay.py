"""Ruling on orders one after another, and keeping the rulings cheaply.

A fresh event holds all the arrays that its ruling worked out, and those grow with the table. A kept event lets them
go. Orders are pure functions, so whatever was not worked out in time is had by ruling on the order again.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from searoom.geometry.pose import Pose
from searoom.rulesets.core.close_calls import note_close_refusal, rule_with_checks
from searoom.rulesets.core.errors import SearoomError
from searoom.rulesets.core.events import Event, Explanation, Mark
from searoom.rulesets.core.table import Table
from searoom.rulesets.game import Game
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.shared_list import SharedList


class Step(NamedTuple):
    """One order, with its events and the table before and after it."""

    before: Table
    order: Spec
    events: Sequence[Event]
    after: Table


class Rulings(NamedTuple):
    """The orders ruled on so far."""

    #: The table after them. Unlike those in `steps`, it keeps its cached geometry for the next order.
    table: Table
    steps: SharedList[Step] = SharedList()


def rule_order(
    game: Game[Any], so_far: Rulings, order: Spec, *, explain: bool, fresh: bool = False
) -> tuple[Rulings, Sequence[Event]]:
    """Rule on one more order, and give its fresh events too. Raises IllegalOrder.

    With `explain`, the kept events are worded now, which saves ruling again when they are read. With `fresh`, the
    fresh events are kept instead, which saves that when they are drawn too.
    """
    before = so_far.steps[-1].after if so_far.steps else so_far.table
    after, events = rule_with_checks(game, so_far.table, order, before)
    request = _Request(game, before, order)
    kept = tuple(event if fresh else _EventSource(request, i).keep(event, explain) for i, event in enumerate(events))
    return Rulings(after, so_far.steps.plus([Step(before, order, kept, after.without_cache())])), events


def rule_orders(
    game: Game[Any], so_far: Rulings, orders: Iterable[Spec], *, explain: bool, fresh: bool = False
) -> tuple[Rulings, SearoomError | None]:
    """Rule on each order up to the first that is refused, and give the reason for that one."""
    for order in orders:
        try:
            so_far, _ = rule_order(game, so_far, order, explain=explain, fresh=fresh)
        except SearoomError as refusal:
            note_close_refusal(game, so_far.table, order, refusal)
            return so_far, refusal
    return so_far, None


@dataclass(frozen=True, eq=False, slots=True)
class _Request:
    game: Game[Any]
    table: Table
    order: Spec


@lru_cache(maxsize=16)
def _rule_again(request: _Request) -> Sequence[Event]:
    return request.game.apply(request.table.without_cache(), request.order)[1]


@dataclass(frozen=True, slots=True)
class _EventSource:
    """Where a kept event gets its explanation and its drawings."""

    request: _Request
    index: int

    def keep(self, event: Event, explain: bool) -> Event:
        if event.explain is None:
            return event
        if not explain:
            return Event(event.fact, event.rule, lambda: self._detach(self._fresh()), checks=event.checks)
        explanation = self._detach(event.explanation)
        return Event(event.fact, event.rule, lambda: explanation, checks=event.checks)

    def _detach(self, explanation: Explanation) -> Explanation:
        # `tuple` is the default of both, and draws nothing.
        track = tuple if explanation.track is tuple else self._track
        marks = tuple if explanation.marks is tuple else self._marks
        return replace(explanation, track=track, marks=marks)

    def _fresh(self) -> Explanation:
        return _rule_again(self.request)[self.index].explanation

    def _track(self) -> Sequence[Pose]:
        return self._fresh().track()

    def _marks(self) -> Sequence[Mark]:
        return self._fresh().marks()
