"""Close calls in a measurement: in what the ruler reads, and in each of its shots."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from searoom.rulesets.core.assumptions import other_reading_differs
from searoom.rulesets.core.close_calls import Rules, samples_now, weigh
from searoom.rulesets.core.doubt import margin_verdict
from searoom.rulesets.core.events import Doubt, Event, Explanation, NearMiss
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.measuring_errors import aligned
from searoom.rulesets.core.other_answers import OtherAnswer, OtherAnswers
from searoom.rulesets.core.questions import OrderSamples
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece, Table

#: Rules on one part of a measurement.
type _Rule = Callable[[Table], Sequence[Event]]


def measure_with_checks(game: Rules, table: Table, a: Piece, b: Piece) -> Measurement:
    """Measure, so that the reading and each shot's ruling can say whether it is a close call."""
    found = game.shooting(table).measure(a, b)
    checks = _MeasurementChecks(game, found)
    shots = [replace(shot, explain=partial(checks.ruling, i)) for i, shot in enumerate(found.shots)]
    return replace(found, shots=shots, weigh=checks.doubt_over_reading)


class _Wording(Fact):
    """What a player is told of one part of a measurement. An answer matters if it changes that."""

    kind = "wording"

    text: str


class _MeasurementChecks:
    """The checks on one measurement, whose shots are sampled together."""

    def __init__(self, game: Rules, found: Measurement) -> None:
        self.game, self.found, self.table = game, found, found.table
        self._pieces = found.table.pieces[found.a], found.table.pieces[found.b]
        self._samples, self._shot_verdicts = cache(self._draw_samples), cache(self._sample_shots)
        self._answers_differ = cache(self._find_whether_answers_differ)

    def ruling(self, index: int) -> Event:
        """Give one shot's ruling, with its `Checks`."""
        return replace(self.found.shots[index].ruling, checks=_OneShot(self, index))

    def doubt_over_reading(self) -> Doubt | None:
        """Find how likely the ruler is to read the same on the real table."""
        return weigh(self.game, self.table, partial(self._other_answers, self._reading_events))

    def verdicts_behind(self, index: int, event: Event, count: int) -> Verdicts:
        """Give one shot's verdicts on so many samples."""
        verdicts = self._shot_verdicts(count)
        own = verdicts[index] if verdicts else margin_verdict(event, self.table, self._samples(count))
        if not self._answers_differ(count):
            return own
        return own | self._other_answers(partial(self._shot_events, index), count)

    def shot_on(self, index: int, table: Table) -> Shot:
        """Rule on one shot again, on another table."""
        return self.game.shooting(table).shot(*self._pieces, index)

    def _draw_samples(self, count: int) -> TableSamples:
        return aligned(samples_now(self.game, self.table, count), self.table)

    def _sample_shots(self, count: int) -> Sequence[Verdicts]:
        return self.game.shooting(self.table).sample_shots(*self._pieces, self._samples(count))

    def _ask(self, rule: _Rule, count: int) -> OtherAnswers:
        samples = OrderSamples(self.table, self._samples(count), self._samples(count))
        return OtherAnswers(lambda table, _: (table, rule(table)), None, samples)

    def _find_whether_answers_differ(self, count: int) -> bool:
        """Say whether a question that the shots ask is in doubt. As a rule none is, so no shot is worded again."""

        def rule(table: Table) -> Sequence[Event]:
            self.game.shooting(table).shots(*self._pieces)
            return ()

        return len(self._ask(rule, count).sets) > 1

    def _other_answers(self, rule: _Rule, count: int) -> Verdicts:
        """Say on which samples another answer to one of its questions changes a part of the measurement."""
        verdicts: Verdicts = {}
        for _, answer, flags in self._ask(rule, count).changes({}):
            verdicts[answer] = verdicts.get(answer, flags) | flags
        return verdicts

    def _reading_events(self, table: Table) -> Sequence[Event]:
        reading = self.game.shooting(table).read_range(*self._pieces, self.found.distance, self.found.shots)
        return [Event(_Wording(self.found.a, reading.text), "", partial(Explanation, reading.text))]

    def _shot_events(self, index: int, table: Table) -> Sequence[Event]:
        text = self.shot_on(index, table).ruling.text
        return [Event(_Wording(self.found.a, text), "", partial(Explanation, text, effects=(text,)))]


@dataclass(frozen=True)
class _OneShot:
    shots: _MeasurementChecks
    index: int

    def doubt(self, event: Event) -> Doubt | None:
        if not event.explanation.evidence:
            return None
        return weigh(self.shots.game, self.shots.table, partial(self.shots.verdicts_behind, self.index, event))

    def near_miss(self, event: Event) -> NearMiss | None:
        missed = event.doubt.instead if event.doubt else None
        return missed.near_miss(event.fact) if isinstance(missed, OtherAnswer) else None

    def turns_on(self, name: str) -> bool:
        def verdict(table: Table) -> Shot:
            return replace(self.shots.shot_on(self.index, table), distance=None)

        return other_reading_differs(self.shots.table, name, verdict, verdict(self.shots.table))
