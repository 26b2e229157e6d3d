"""A scenario's orders, ruled on many possible tables."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats
from searoom.rulesets.core.close_calls import FEW, history, sample_order, samples_after
from searoom.rulesets.core.doubt import LEGAL, SampledOrder, doubt_over
from searoom.rulesets.core.errors import IllegalOrder, SearoomError, located
from searoom.rulesets.core.events import Doubt, Event
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.measuring_errors import MeasuringErrors, aligned
from searoom.rulesets.core.questions import Listener, heard_by
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import GivenOrder, Table
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.scenario import Scenario

#: The most samples that are ruled on at once, times the convex parts on the table. It bounds the memory used.
_BATCH = 100_000
#: How many tables a refused order is tried on in full, before its refusal is taken to be beyond doubt.
_TRIED = 40


class Happening(NamedTuple):
    """A fact, with the number of its order if the same ship has several."""

    fact: Fact
    order: int | None

    @property
    def clause(self) -> tuple[str, str]:
        """Its sentence in two parts: the subject's id, and the rest."""
        subject, predicate = self.fact.clause()
        return subject, f"{predicate} (order {self.order})" if self.order else predicate

    def __str__(self) -> str:
        return " ".join(self.clause)


#: The samples on which each thing happens.
type Happenings = dict[Happening, Flags]


class SampledRulings(NamedTuple):
    """What came of the orders on some samples."""

    happenings: Happenings
    #: By the number of an order and the index of its event.
    doubts: dict[tuple[int, int], Doubt]


class SampledReplay:
    """The orders of a scenario, as far as the first that geometry refuses. Any other refusal is raised."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.game = scenario, scenario.game
        measured, self.earlier_orders = history(scenario.start)
        self.errors = MeasuringErrors(self.game.uncertain_sizes(measured))
        self.refusal: SearoomError | None = None
        #: Whether the refused order has to be ruled on one table at a time, which is slow.
        self.rules_one_by_one = False
        self.orders: list[GivenOrder] = []
        #: These are not explained unless they are read, which for most is never.
        self.events: list[Sequence[Event]] = []
        table = scenario.start
        for number, order in enumerate(scenario.orders, 1):
            with located(scenario.source, f"order {number}"):
                table = self._give(table, order)
            if self.refusal:
                break
        movers = [getattr(order, "ship", None) for order in scenario.orders]
        orders_given = Counter(movers)
        self._numbers_shown = [n if orders_given[mover] > 1 else None for n, mover in enumerate(movers, 1)]

    @property
    def parts(self) -> int:
        """How many convex parts are on the table, which the work and the memory grow with."""
        return sum(len(piece.outline.parts) for piece in self.errors.start.pieces.values()) + 1

    def rule(self, errors: Floats) -> SampledRulings:
        """Rule on the tables that some errors give. The first of them must have no error."""
        count, size = errors.shape[1], max(_BATCH // self.parts, 100)
        happenings: Happenings = {}
        doubts: dict[tuple[int, int], Doubt] = {}
        for batch in np.array_split(np.arange(count), -(-count // size)):
            columns = np.union1d(batch, [0])
            found = self._rule_batch(errors[:, columns])
            for happening, flags in found.happenings.items():
                happenings.setdefault(happening, np.zeros(count, bool))[columns] = flags
            for key, doubt in found.doubts.items():
                chance, instead = doubts.get(key, Doubt(1.0))
                doubts[key] = Doubt(chance - (1 - doubt.chance) * len(columns) / count, instead or doubt.instead)
        return SampledRulings(happenings, doubts)

    def table(self, errors: Floats) -> Table:
        """Build the scenario's starting table as one column of errors has it."""
        start = self.scenario.start
        samples = aligned(self._at_start(np.stack([errors * 0, errors], axis=1)), start)
        return self.game.uncertain_sizes(start).table_on(samples.only(np.array([1])))

    def _at_start(self, errors: Floats) -> TableSamples:
        samples = self.errors.samples(errors)
        for given in self.earlier_orders:
            samples = samples_after(self.game, given, samples)
        return samples

    def _sampled_orders(self, errors: Floats) -> list[SampledOrder]:
        samples, found = self._at_start(errors), []
        for given in self.orders:
            one_by_one = self.rules_one_by_one and given is self.orders[-1]
            found.append(
                self._ruled_one_by_one(given, samples) if one_by_one else sample_order(self.game, given, samples)
            )
            samples = found[-1].after
        return found

    def _rule_batch(self, errors: Floats) -> SampledRulings:
        found = SampledRulings({}, {})
        for i, (sampled, events) in enumerate(zip(self._sampled_orders(errors), self.events, strict=True)):
            verdicts = dict(sampled.verdicts)
            for index, event in enumerate(events):
                if (behind := sampled.verdicts_behind(event)) or event.fact in sampled.other_answers:
                    found.doubts[i + 1, index] = doubt_over(behind)
                    verdicts |= {fact: flags | verdicts.get(fact, flags) for fact, flags in behind.items()}
            shown = self._numbers_shown[i]
            found.happenings.update({Happening(fact, shown): flags for fact, flags in verdicts.items() if flags.any()})
        return found

    def _give(self, table: Table, order: Spec) -> Table:
        """Rule on one more order, on the table as the file has it."""
        after: Table
        listener = Listener()
        try:
            after, events = heard_by(listener, lambda: self.game.apply(table, order))
        except IllegalOrder as refusal:
            after, events, self.refusal = table, (), refusal
        facts = tuple(event.fact for event in events)
        self.orders.append(GivenOrder(table, order, facts, refused=bool(self.refusal), asks=listener.asked))
        self.events.append(events)
        if self.refusal:
            self._check_geometry_refuses(self.refusal)
        return after

    def _check_geometry_refuses(self, refusal: SearoomError) -> None:
        """Raise the last order's refusal, unless a sampled verdict explains it or some possible table allows it."""
        errors = self.errors.evenly_spread(FEW)
        with suppress(SearoomError):
            if self._sampled_orders(errors)[-1].refusal_verdict():
                return
        self.rules_one_by_one = True
        if self.scenario.start.exact or not self._sampled_orders(errors[:, :_TRIED])[-1].verdicts[LEGAL].any():
            raise refusal

    def _ruled_one_by_one(self, given: GivenOrder, samples: TableSamples) -> SampledOrder:
        """Find where a refused order is legal by ruling on it in full, for a rule that its game does not sample."""
        samples, sizes = aligned(samples, given.table), self.game.uncertain_sizes(given.table)
        legal = np.zeros(samples.count, bool)
        for index in range(1, samples.count):
            with suppress(SearoomError):
                self.game.apply(sizes.table_on(samples.only(np.array([index]))), given.order)
                legal[index] = True
        return SampledOrder(given.table, samples, (), {}, samples).with_legality(legal)
