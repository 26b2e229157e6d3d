"""One order, ruled on, in a form that is cheap to keep."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, NamedTuple

from searoom.rulesets.core.events import Event, untyped_replace
from searoom.rulesets.core.table import Table
from searoom.rulesets.game import Game
from searoom.rulesets.schema.spec import Spec


class Step(NamedTuple):
    before: Table
    order: Spec
    events: Sequence[Event]
    after: Table


def rule(game: Game[Any], table: Table, order: Spec) -> Step:
    """Raises IllegalOrder.

    An event's track and marks hold all that its ruling worked out, which grows with the table. So they are let go,
    and the order is ruled on again if they are wanted.
    """
    after, events = game.apply(table, order)
    asked = _Question(game, table, order)
    return Step(table, order, [_lightened(event, asked, i) for i, event in enumerate(events)], after)


@dataclass(frozen=True, eq=False, slots=True)
class _Question:
    game: Game[Any]
    table: Table
    order: Spec


def _lightened(event: Event, asked: _Question, index: int) -> Event:
    drawings = [name for name in ("track", "marks") if getattr(event, name) is not tuple]
    again: dict[str, Any] = {name: partial(_drawn_again, asked, index, name) for name in drawings}
    return untyped_replace(event, **again) if again else event


def _drawn_again(asked: _Question, index: int, name: str) -> Any:
    return getattr(_ruled_again(asked)[index], name)()


@lru_cache(maxsize=16)
def _ruled_again(asked: _Question) -> Sequence[Event]:
    return asked.game.apply(asked.table, asked.order)[1]
