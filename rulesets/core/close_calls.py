"""Close calls: the odds of each ruling on a few samples, worked out when someone first asks.

An error stays with a piece from order to order, so a table remembers the orders that led to it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial
from typing import Any, Protocol

from searoom.rulesets.core.doubt import SampledOrder, doubt_over
from searoom.rulesets.core.errors import IllegalOrder, SearoomError
from searoom.rulesets.core.events import SAFE_CHANCE, Doubt, Event, in_ten
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.measuring_errors import MeasuringErrors, aligned
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.samples import TableSamples, UncertainSizes, Verdicts
from searoom.rulesets.core.table import GivenOrder, Table

#: With this many, a ruling whose odds are over 99.5% or under 92% is misjudged less than once in 300.
SAMPLES = 256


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
    _cache: list[SampledOrder] = field(default_factory=list, init=False, repr=False)

    def doubt(self, event: Event) -> Doubt | None:
        """Find how likely one of its events is to hold."""
        return self.sampled().doubt(event)

    def sampled(self) -> SampledOrder:
        """Give the order's verdicts on the samples that close calls use."""
        waiting: list[WeighedOrder] = []
        earliest: GivenOrder | None = self
        while isinstance(earliest, WeighedOrder) and not earliest._cache:
            waiting.append(earliest)
            earliest = earliest.table.last_order
        # A loop, as recursion through a long game would overflow the stack.
        for given in reversed(waiting):
            given._cache.append(sample_order(self.game, given, _samples_on(self.game, given.table)))
        return self._cache[0]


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
    try:
        chance = WeighedOrder(table, order, (), game).sampled().chance_of_being_legal()
    except SearoomError:
        return
    if chance and 1 - chance < SAFE_CHANCE:
        note = f"Close call: the chance that the real table allows it is {in_ten(chance)}."
        refusal.fix = f"{note} {refusal.fix}".strip()


def with_close_shots(
    game: Sampler, found: Measurement, sample_shots: Callable[[TableSamples], Sequence[Verdicts]]
) -> Measurement:
    """Let each shot of a measurement say whether it is a close call."""
    if found.table.exact:
        return found

    @cache
    def sampled() -> tuple[TableSamples, Sequence[Verdicts]]:
        samples = aligned(_samples_on(game, found.table), found.table)
        return samples, sample_shots(samples)

    def doubt(index: int, event: Event) -> Doubt | None:
        samples, verdicts = sampled()
        return (
            doubt_over(verdicts[index])
            if verdicts
            else SampledOrder(found.table, samples, (), {}, samples).doubt(event)
        )

    def ruling(index: int, shot: Shot) -> Event:
        return replace(shot.ruling, weigh=partial(doubt, index))

    return replace(found, shots=[replace(s, explain=partial(ruling, i, s)) for i, s in enumerate(found.shots)])


@dataclass(frozen=True)
class _SameTable:
    """A table as the key of a cache, which is equal only to itself."""

    table: Table

    def __hash__(self) -> int:
        return id(self.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameTable) and other.table is self.table


@lru_cache(maxsize=4)
def _first_samples(game: Sampler, measured: _SameTable) -> TableSamples:
    errors = MeasuringErrors(game.uncertain_sizes(measured.table))
    return errors.samples(errors.draw(SAMPLES, exactly=True)[0])


def _samples_on(game: Sampler, table: Table) -> TableSamples:
    """Give the samples that the orders so far have left."""
    last = table.last_order
    return last.sampled().after if isinstance(last, WeighedOrder) else _first_samples(game, _SameTable(table))
