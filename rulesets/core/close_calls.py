"""Close calls: the odds of each ruling on a few samples, worked out when someone first asks.

An error stays with a piece from order to order, so a table remembers the orders that led to it.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Protocol

import numpy as np

from searoom.geometry.plane import Flags, Indices
from searoom.rulesets.core.assumptions import other_reading_differs
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.core.doubt import ILLEGAL, SampledOrder, adds_to_ruling, doubt_over
from searoom.rulesets.core.errors import IllegalOrder, SearoomError
from searoom.rulesets.core.events import Doubt, Event, NearMiss, rough_chance
from searoom.rulesets.core.facts import Fact, Moved
from searoom.rulesets.core.measuring_errors import MeasuringErrors, aligned
from searoom.rulesets.core.movement import MoveSet
from searoom.rulesets.core.questions import Listener, OrderSamples, heard_by
from searoom.rulesets.core.samples import SampledResult, TableSamples, UncertainSizes, Verdicts, distinct, sorted_alike
from searoom.rulesets.core.shooting import Shooting
from searoom.rulesets.core.table import GivenOrder, Piece, Table
lazy from searoom.rulesets.core.other_answers import OtherAnswer, OtherAnswers, Ruling

#: A ruling is first tried on a few samples, and then on many if its chance on those falls between these two.
FEW, MANY = 128, 512
PLAINLY_CLOSE, PLAINLY_SAFE = 0.93, 0.99
#: To hold on all of so many samples is stronger evidence than to fail on one of the few, so it is plainly safe too.
UNANIMOUS = 100
#: After more orders than this the few must do, as every earlier order would have to be sampled again too.
MOST_RESAMPLED = 5
#: A refused order is ruled on again under at most so many of the likeliest other sets of verdicts.
MOST_GROUPS = 20
#: In millimetres. What is missed by more comes about only if the move takes another course, so its gap would mislead.
WIDEST_MISS = 50


class Rules(Protocol):
    """The parts of a `Game` that checking a ruling needs."""

    def __hash__(self) -> int: ...

    def apply(self, table: Any, order: Any) -> tuple[Any, Sequence[Event]]: ...

    def ordered_move(self, table: Any, order: Any) -> MoveSet | None: ...

    def shooting(self, table: Any) -> Shooting: ...

    def uncertain_sizes(self, table: Any) -> UncertainSizes: ...

    def sample(self, table: Any, order: Any, samples: TableSamples, facts: Sequence[Fact]) -> SampledResult: ...


def sample_order(game: Rules, given: GivenOrder, samples: TableSamples) -> SampledOrder:
    """Rule on an order on each of the samples that the orders before it left."""
    before = aligned(samples, given.table)
    if given.refused:
        return _sample_refusal(game, given, before)
    after, verdicts = game.sample(given.table, given.order, before, given.facts)
    sampled = SampledOrder(given.table, before, given.facts, verdicts(), after)
    return sampled.with_other_answers(_other_answers(game, given, sampled)) if given.asks and given.facts else sampled


def _other_answers(game: Rules, given: GivenOrder, sampled: SampledOrder) -> OtherAnswers:
    return OtherAnswers(game.apply, given.order, OrderSamples(given.table, sampled.before, sampled.after))


def _sample_refusal(game: Rules, given: GivenOrder, before: TableSamples) -> SampledOrder:
    """Find where a refused order is legal. Its game's verdicts may forbid it, or lead a rule of play to."""
    sampled = SampledOrder(given.table, before, (), {}, before)
    with suppress(IllegalOrder):
        after, verdicts = game.sample(given.table, given.order, before, ())
        sampled = sampled._replace(verdicts=verdicts(), after=after)
    found, forbidden = _other_answers(game, given, sampled), sampled.forbidden()
    legal, barred, sizes = found.legal() & ~forbidden, np.zeros(before.count, bool), game.uncertain_sizes(given.table)
    # The file's own table cannot tell what comes of other verdicts, such as another range, so one that has them must.
    for among in _with_other_verdicts(sampled, found):
        ruling = Ruling.of(game.apply, sizes.table_on(before.only(among[:1])), given.order)
        legal[among], barred[among] = ruling.after is not None, ruling.forbidden
    if not forbidden[0]:
        return sampled.with_legality(legal)
    return sampled._replace(verdicts=sampled.verdicts | {ILLEGAL: barred})


def _with_other_verdicts(sampled: SampledOrder, found: OtherAnswers) -> list[Indices]:
    """Group the samples whose verdicts allow an order and are not the file's, by their verdicts and their answers."""
    if not sampled.verdicts:
        return []
    by_verdicts = sorted_alike([*sampled.verdicts.values()])
    sorts = sorted_alike([*sampled.verdicts.values(), *(each.samples for each in found.sets)])
    others = (by_verdicts != by_verdicts[0]) & ~sampled.forbidden()
    groups = [np.flatnonzero(sorts == sort) for sort in distinct(sorts[others])]
    return sorted(groups, key=len, reverse=True)[:MOST_GROUPS]


def samples_after(game: Rules, given: GivenOrder, samples: TableSamples) -> TableSamples:
    """Find only where an order leaves the pieces on each of the samples."""
    return game.sample(given.table, given.order, aligned(samples, given.table), given.facts).after


def history(table: Table) -> tuple[Table, list[GivenOrder]]:
    """Give the table that was measured, and the orders that have been given on it since."""
    orders = []
    while table.last_order:
        orders.append(table.last_order)
        table = table.last_order.table
    return table, orders[::-1]


@dataclass(frozen=True, eq=False)
class CheckedOrder(GivenOrder):
    """An order that gives its events their `Checks`, and keeps what it has worked out for them."""

    game: Rules
    #: As the ruling left them.
    pieces_after: Mapping[str, Piece]
    _cache: dict[int, SampledOrder] = field(default_factory=dict, init=False, repr=False)
    _after: dict[int, TableSamples] = field(default_factory=dict, init=False, repr=False)
    _turns_on: dict[str, bool] = field(default_factory=dict, init=False, repr=False)

    def doubt(self, event: Event) -> Doubt | None:
        """Find how likely one of its events is to hold."""
        if not (self.asks or event.explanation.evidence):
            return None
        return weigh(self.game, self.table, lambda count: self.sampled(count).verdicts_behind(event))

    def near_miss(self, event: Event) -> NearMiss | None:
        """Measure to the likeliest other answer, or to what the order's move most likely does as well."""
        missed = event.doubt.instead if event.doubt else None
        if isinstance(missed, OtherAnswer):
            return missed.near_miss(event.fact)
        if not isinstance(event.fact, Moved):
            return None
        if not (missed and adds_to_ruling(missed, self.sampled(max(self._cache)).verdicts_behind(event))):
            return None
        move = self.game.ordered_move(self.table, self.order)
        if not move or move.movement.piece.id != event.ship:
            return None
        miss = move.resolve(move.movement.piece.pose.array).near_miss(missed)
        return None if miss and miss.gap and miss.gap > WIDEST_MISS else miss

    def turns_on(self, name: str) -> bool:
        """Say whether another reading of a parameter would change the order's facts, or the pieces after it."""
        if name not in self._turns_on:
            self._turns_on[name] = other_reading_differs(self.table, name, self._result_on, self._usual_result)
        return self._turns_on[name]

    def _result_on(self, table: Table) -> object:
        after, events = self.game.apply(table.without_cache(), self.order)
        return self._result(tuple(event.fact for event in events), after.pieces)

    def _result(self, facts: tuple[Fact, ...], pieces: Mapping[str, Piece]) -> object:
        changed = {name: piece.state() for name, piece in pieces.items() if piece is not self.table.pieces.get(name)}
        return facts, self.table.unit.export(changed)

    @cached_property
    def _usual_result(self) -> object:
        return self._result(self.facts, self.pieces_after)

    def sampled(self, count: int) -> SampledOrder:
        """Give the order's verdicts on `FEW` or on `MANY` samples."""
        if count not in self._cache:
            self._cache[count] = sample_order(self.game, self, samples_now(self.game, self.table, count))
            self._after[count] = self._cache[count].after
        return self._cache[count]

    def after(self, count: int) -> TableSamples:
        """Give the `FEW` or the `MANY` samples as the order leaves them."""
        waiting: list[CheckedOrder] = []
        earliest: GivenOrder | None = self
        while isinstance(earliest, CheckedOrder) and count not in earliest._after:
            waiting.append(earliest)
            earliest = earliest.table.last_order
        # A loop, as recursion through a long game would overflow the stack.
        for given in reversed(waiting):
            given._after[count] = samples_after(self.game, given, samples_now(self.game, given.table, count))
        return self._after[count]


def rule_with_checks[T: Table](game: Rules, table: T, order: object, kept: T) -> tuple[T, Sequence[Event]]:
    """Rule on an order, give its events their `Checks`, and let the table after it remember the order.

    What they remember is `kept`: the same table, which need not have its cached geometry.
    """
    listener = None if table.exact else Listener()
    after, events = heard_by(listener, lambda: game.apply(table, order))
    asks, facts = bool(listener and listener.asked), tuple(event.fact for event in events)
    given = CheckedOrder(kept, order, facts, game, after.pieces.without_cache(), asks=asks)
    checked = [replace(event, checks=given) if event.explain or asks else event for event in events]
    return after if table.exact else with_fields(after, last_order=given), checked


def note_close_refusal(game: Rules, table: Table, order: object, refusal: SearoomError) -> None:
    """Add to a refusal that the order may well be legal on the real table, if that is so."""
    if not isinstance(refusal, IllegalOrder):
        return
    given = CheckedOrder(table, order, (), game, table.pieces, refused=True)
    try:
        doubt = weigh(game, table, lambda count: given.sampled(count).refusal_verdict())
    except SearoomError:
        return
    if doubt and doubt.close_call:
        note = f"Close call: the chance that the real table allows it is {rough_chance(1 - doubt.chance)}."
        refusal.fix = f"{note} {refusal.fix}".strip()


def weigh(game: Rules, table: Table, verdicts_on: Callable[[int], Verdicts]) -> Doubt | None:
    """Find how often some verdicts stay as they are, on no more samples than it takes to place a close call."""
    if table.exact or not (verdicts := verdicts_on(FEW)):
        return None
    if (doubt := doubt_over(verdicts)).chance > PLAINLY_SAFE:
        return doubt
    measured, orders = history(table)
    possible = _start_samples(game, _SameTable(measured)).possible
    doubt = doubt_over({verdict: flags[possible] for verdict, flags in verdicts.items()})
    if doubt.chance == 1 and possible.sum() >= UNANIMOUS:
        return doubt
    settled = doubt.chance < PLAINLY_CLOSE or len(orders) > MOST_RESAMPLED
    return doubt if settled and possible.mean() > 0.5 else doubt_over(verdicts_on(MANY))


class _StartSamples:
    """The samples of a table before any order. Finding those in which pieces overlap is slow, so it can wait."""

    def __init__(self, errors: MeasuringErrors) -> None:
        self._errors, self._few_errors = errors, errors.evenly_spread(FEW)
        self.few = errors.samples(self._few_errors)

    @cached_property
    def possible(self) -> Flags:
        """Whether each of the few has no pieces that overlap."""
        return self._errors.possible(self._few_errors)

    @cached_property
    def many(self) -> TableSamples:
        """More samples, all of them possible."""
        return self._errors.samples(self._errors.draw(MANY, exactly=True)[0])


@dataclass(frozen=True)
class _SameTable:
    """A table as the key of a cache, which is equal only to itself."""

    table: Table

    def __hash__(self) -> int:
        return id(self.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameTable) and other.table is self.table


@lru_cache(maxsize=4)
def _start_samples(game: Rules, measured: _SameTable) -> _StartSamples:
    return _StartSamples(MeasuringErrors(game.uncertain_sizes(measured.table)))


def samples_now(game: Rules, table: Table, count: int) -> TableSamples:
    """Give the samples that the orders so far have left."""
    if isinstance(table.last_order, CheckedOrder):
        return table.last_order.after(count)
    start = _start_samples(game, _SameTable(table))
    return start.few if count == FEW else start.many
