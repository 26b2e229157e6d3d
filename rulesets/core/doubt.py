"""How likely a ruling is to hold on the real table. Close calls and odds both come from here."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Points, stretched
from searoom.rulesets.core.events import Doubt, Event
from searoom.rulesets.core.facts import Fact, Moved
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece, Table
lazy from searoom.rulesets.core.other_answers import OtherAnswers


class MarginLost(Fact):
    """The errors use up the margin of a ruling that has no sampled verdict of its own."""

    kind = "margin-lost"

    text: str

    def predicate(self) -> str:
        """Quote the ruling."""
        return f'loses the ruling "{self.text.removesuffix(".")}"'


class Legality(Fact):
    """An order is legal, or geometry forbids it for whatever reason."""

    kind = "legality"

    legal: bool

    @property
    def forbids_order(self) -> bool:
        """Whether it says that the order is illegal."""
        return not self.legal

    def clause(self) -> tuple[str, str]:
        """Say which, of the order and not of a piece."""
        return "the order", "is legal" if self.legal else "is illegal"


LEGAL, ILLEGAL = Legality("", legal=True), Legality("", legal=False)


class SampledOrder(NamedTuple):
    """One order, ruled on many samples of the table."""

    #: The table as the file has it just before the order, and its samples.
    table: Table
    before: TableSamples
    #: What the ruling found. There is nothing if it refused the order.
    facts: Sequence[Fact]
    verdicts: Verdicts
    after: TableSamples
    #: For each fact that rests on the order's questions, the other answers that would change it.
    other_answers: Mapping[Fact, Verdicts] = frozendict()

    def verdicts_behind(self, event: Event) -> Verdicts:
        """Give the verdicts that must all stay as they are for one of the order's events to hold."""
        fact = event.fact
        if fact.decides_nothing:
            return {}
        own = {verdict: flags for verdict, flags in self.verdicts.items() if fact.rests_on(verdict)}
        own |= self.other_answers.get(fact, {})
        if self.verdicts and fact == self._leading_fact():
            # What nearly happened has no event, so it counts against the order's main one.
            untold = [verdict for verdict in self.verdicts if not any(each.rests_on(verdict) for each in self.facts)]
            return own | {verdict: self.verdicts[verdict] for verdict in untold}
        return own or margin_verdict(event, self.table, self.after)

    def refusal_verdict(self) -> Verdicts:
        """Say on which samples geometry forbids a refused order. There is no verdict unless that is why it was."""
        if LEGAL in self.verdicts:
            return {ILLEGAL: self.verdicts[ILLEGAL]} if self.verdicts[LEGAL].any() else {}
        return {ILLEGAL: forbidden} if (forbidden := self.forbidden())[0] else {}

    def forbidden(self) -> Flags:
        """Say on which samples one of its verdicts forbids the order."""
        flags = [flags for verdict, flags in self.verdicts.items() if verdict.forbids_order]
        return np.asarray(np.any([np.zeros(self.before.count, bool), *flags], axis=0))

    def with_legality(self, legal: Flags) -> SampledOrder:
        """Give a refused order, with where it is legal as its only verdicts."""
        return self._replace(verdicts={LEGAL: legal, ILLEGAL: ~legal})

    def with_other_answers(self, found: OtherAnswers) -> SampledOrder:
        """Count each answer that changes the ruling against the facts that it undoes, or else against the main one."""
        ordered = (fact for fact in self.facts if not fact.incidental)
        main = self._leading_fact() or next(ordered, self.facts[0])
        behind: dict[Fact, Verdicts] = {main: {}}
        for lost, answer, flags in found.changes(self.verdicts):
            for fact in lost or [main]:
                verdicts = behind.setdefault(fact, {})
                verdicts[answer] = verdicts.get(answer, flags) | flags
        return self._replace(other_answers=behind)

    def _leading_fact(self) -> Fact | None:
        moves = (fact for fact in self.facts if isinstance(fact, Moved))
        sampled = (fact for fact in self.facts if any(map(fact.rests_on, self.verdicts)))
        return next(moves, None) or next(sampled, None)


def doubt_over(verdicts: Verdicts) -> Doubt:
    """Find how often all of some verdicts are as the ruling has them, and what most often happens instead."""
    # Most rulings are the same on every sample.
    if all(np.count_nonzero(flags) in (0, len(flags)) for flags in verdicts.values()):
        return Doubt(1.0)
    flags = np.array(list(verdicts.values()))
    differs = flags != flags[:, :1]
    counts = np.where(flags[:, 0], 0, differs.sum(axis=1))
    failures = int(differs.any(axis=0).sum())
    # A change that accounts for few of the failures would mislead.
    instead = list(verdicts)[int(counts.argmax())] if 3 * counts.max() > failures else None
    return Doubt(1 - failures / flags.shape[1], None if isinstance(instead, MarginLost) else instead)


def adds_to_ruling(verdict: Fact, verdicts: Verdicts) -> bool:
    """Say whether a verdict mostly comes as well as those of the ruling, and not in place of one."""
    if verdict not in verdicts:
        return False
    ruling_holds = verdicts[verdict].copy()
    for flags in verdicts.values():
        if flags[0]:
            ruling_holds &= flags
    return bool(2 * ruling_holds.sum() > verdicts[verdict].sum())


def margin_verdict(event: Event, table: Table, samples: TableSamples) -> Verdicts:
    """Say on which samples the errors along an event's witness line use up its margin.

    This is right only to first order. It serves a fact for which its game samples no verdict.
    """
    evidence = event.explanation.evidence
    pieces = [table.pieces[name] for name in event.fact.pieces if name in table.pieces]
    if not (evidence and pieces and math.isfinite(evidence.margin)):
        return {}
    if not (points := evidence.witness.line or evidence.witness.points[:1] * 2):
        return {}
    shifts = [_shift_of(point, piece, samples) for point, piece in zip(points, pieces, strict=False)]
    span = points[1] - points[0]
    along = span / abs(span) if abs(span) > TOUCH else 1
    closing = ((shifts[0] - sum(shifts[1:])) * along.conjugate()).real
    return {MarginLost(event.ship, event.text): closing > max(evidence.margin, 0) + TOUCH}


def _shift_of(point: complex, piece: Piece, samples: TableSamples) -> Points:
    """Find how far a point of a piece is, on each sample, from where the ruling has it."""
    poses = samples.poses[piece.id]
    local = poses[:1].local(point)
    stretch = samples.stretches.get(piece.outline)
    return poses.place(local if stretch is None else stretched(local, stretch)) - point
