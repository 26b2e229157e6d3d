"""Close calls: the odds of each ruling on a few samples, worked out when someone first asks.

An error stays with a piece from order to order, so a table remembers the orders that led to it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Protocol

from searoom.geometry.plane import Flags
from searoom.rulesets.core.doubt import SampledOrder, doubt_over, margin_verdict
from searoom.rulesets.core.errors import IllegalOrder, SearoomError
from searoom.rulesets.core.events import Doubt, Event, in_ten
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.measuring_errors import MeasuringErrors, aligned
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.samples import TableSamples, UncertainSizes, Verdicts
from searoom.rulesets.core.table import GivenOrder, Table

#: A ruling is first tried on a few samples, and then on many if its chance on those falls between these two.
FEW, MANY = 128, 512
PLAINLY_CLOSE, PLAINLY_SAFE = 0.93, 0.99


class Sampler(Protocol):
    """The part of a `Game` that rules on samples."""

    def __hash__(self) -> int: ...

    def uncertain_sizes(self, table: Any) -> UncertainSizes: ...

    def sample(
        self, table: Any, order: Any, samples: TableSamples, facts: Sequence[Fact]
    ) -> tuple[TableSamples, Verdicts]: ...


def sample_order(game: Sampler, given: GivenOrder, samples: TableSamples) -> SampledOrder:
    """Rule on an order on each of the samples that the orders before it left."""
    before = aligned(samples, given.table)
    after, verdicts = game.sample(given.table, given.order, before, given.facts)
    return SampledOrder(given.table, before, given.facts, verdicts, after)


def history(table: Table) -> tuple[Table, list[GivenOrder]]:
    """Give the table that was measured, and the orders that have been given on it since."""
    orders = []
    while table.last_order:
        orders.append(table.last_order)
        table = table.last_order.table
    return table, orders[::-1]


@dataclass(frozen=True, eq=False)
class WeighedOrder(GivenOrder):
    """An order that keeps its own samples once they are worked out."""

    game: Sampler
    _cache: dict[int, SampledOrder] = field(default_factory=dict, init=False, repr=False)

    def doubt(self, event: Event) -> Doubt | None:
        """Find how likely one of its events is to hold."""
        return _weigh(self.game, self.table, lambda count: self.sampled(count).verdicts_behind(event))

    def sampled(self, count: int) -> SampledOrder:
        """Give the order's verdicts on `FEW` or on `MANY` samples."""
        waiting: list[WeighedOrder] = []
        earliest: GivenOrder | None = self
        while isinstance(earliest, WeighedOrder) and count not in earliest._cache:
            waiting.append(earliest)
            earliest = earliest.table.last_order
        # A loop, as recursion through a long game would overflow the stack.
        for given in reversed(waiting):
            given._cache[count] = sample_order(self.game, given, _samples_on(self.game, given.table, count))
        return self._cache[count]


def with_close_calls[T: Table](
    game: Sampler, before: T, order: object, after: T, events: Sequence[Event]
) -> tuple[T, Sequence[Event]]:
    """Let an order's events say whether they are close calls, and let the table after it remember the order."""
    if before.exact:
        return after, events
    given = WeighedOrder(before, order, tuple(event.fact for event in events), game)
    return replace(after, last_order=given), [replace(event, weigh=given.doubt) for event in events]


def note_close_refusal(game: Sampler, table: Table, order: object, refusal: SearoomError) -> None:
    """Add to a refusal that the order may well be legal on the real table, if that is so."""
    if table.exact or not isinstance(refusal, IllegalOrder):
        return
    given = WeighedOrder(table, order, (), game)
    try:
        doubt = _weigh(game, table, lambda count: given.sampled(count).refusal_verdict())
    except SearoomError:
        return
    if doubt and doubt.close_call:
        note = f"Close call: the chance that the real table allows it is {in_ten(1 - doubt.chance)}."
        refusal.fix = f"{note} {refusal.fix}".strip()


def with_close_shots(
    game: Sampler, found: Measurement, sample_shots: Callable[[TableSamples], Sequence[Verdicts]]
) -> Measurement:
    """Let each shot of a measurement say whether it is a close call."""
    if found.table.exact:
        return found

    @cache
    def sampled(count: int) -> tuple[TableSamples, Sequence[Verdicts]]:
        samples = aligned(_samples_on(game, found.table, count), found.table)
        return samples, sample_shots(samples)

    def verdicts_behind(index: int, event: Event, count: int) -> Verdicts:
        samples, verdicts = sampled(count)
        return verdicts[index] if verdicts else margin_verdict(event, found.table, samples)

    def doubt(index: int, event: Event) -> Doubt | None:
        return _weigh(game, found.table, partial(verdicts_behind, index, event))

    def ruling(index: int, shot: Shot) -> Event:
        return replace(shot.ruling, weigh=partial(doubt, index))

    return replace(found, shots=[replace(s, explain=partial(ruling, i, s)) for i, s in enumerate(found.shots)])


def _weigh(game: Sampler, table: Table, verdicts_on: Callable[[int], Verdicts]) -> Doubt | None:
    """Find how often some verdicts stay as they are, on no more samples than it takes to place a close call."""
    if not (verdicts := verdicts_on(FEW)):
        return None
    if (doubt := doubt_over(verdicts)).chance > PLAINLY_SAFE:
        return doubt
    possible = _start_samples(game, _SameTable(history(table)[0])).possible
    doubt = doubt_over({verdict: flags[possible] for verdict, flags in verdicts.items()})
    return doubt if doubt.chance < PLAINLY_CLOSE and possible.mean() > 0.5 else doubt_over(verdicts_on(MANY))


class _StartSamples:
    """The samples of a table before any order. Finding those in which pieces overlap is slow, so it can wait."""

    def __init__(self, errors: MeasuringErrors) -> None:
        self._errors, self._few_errors = errors, errors.independent(FEW)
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
def _start_samples(game: Sampler, measured: _SameTable) -> _StartSamples:
    return _StartSamples(MeasuringErrors(game.uncertain_sizes(measured.table)))


def _samples_on(game: Sampler, table: Table, count: int) -> TableSamples:
    """Give the samples that the orders so far have left."""
    if isinstance(table.last_order, WeighedOrder):
        return table.last_order.sampled(count).after
    start = _start_samples(game, _SameTable(table))
    return start.few if count == FEW else start.many
