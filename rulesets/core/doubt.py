"""How likely a ruling is to hold on the real table. Close calls and odds both come from here."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Flags, Points, stretched
from searoom.rulesets.core.events import Doubt, Event, Evidence
from searoom.rulesets.core.facts import Fact, Moved
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece, Table


class SampledOrder(NamedTuple):
    """One order, ruled on many samples of the table."""

    #: The table as the file has it just before the order, and its samples.
    table: Table
    before: TableSamples
    #: What the ruling found. There is nothing if it refused the order.
    facts: Sequence[Fact]
    verdicts: Verdicts
    after: TableSamples

    def doubt(self, event: Event) -> Doubt | None:
        """Find how likely one of the order's events is to hold, or give None if geometry did not decide it."""
        fact, evidence = event.fact, event.explanation.evidence
        if evidence is None or fact.decides_nothing:
            return None
        if not self.covers(fact):
            holds = self.first_order_flags(event)
            return None if holds is None else Doubt(float(holds.mean()))
        own = [verdict for verdict in self.verdicts if fact.rests_on(verdict)]
        if fact == self._leading_fact():
            # What nearly happened has no event, so it counts against the order's main one.
            own += [verdict for verdict in self.verdicts if not any(each.rests_on(verdict) for each in self.facts)]
        return doubt_over({verdict: self.verdicts[verdict] for verdict in own})

    def covers(self, fact: Fact) -> bool:
        """Say whether the game's sampled verdicts decide a fact."""
        return any(map(fact.rests_on, self.verdicts)) or (bool(self.verdicts) and fact == self._leading_fact())

    def chance_of_being_legal(self) -> float | None:
        """Give the chance that geometry allows a refused order, or None if it was not geometry that refused it."""
        forbidden = [flags for verdict, flags in self.verdicts.items() if verdict.forbids_order]
        return float(1 - np.any(forbidden, axis=0).mean()) if any(flags[0] for flags in forbidden) else None

    def first_order_flags(self, event: Event) -> Flags | None:
        """Say on which samples an event holds, going only by its margin. It is for a fact with no sampled verdict."""
        pieces = [self.table.pieces[name] for name in event.fact.pieces if name in self.table.pieces]
        evidence = event.explanation.evidence
        return margin_holds(evidence, pieces, self.after) if evidence else None

    def _leading_fact(self) -> Fact | None:
        moves = (fact for fact in self.facts if isinstance(fact, Moved))
        sampled = (fact for fact in self.facts if any(map(fact.rests_on, self.verdicts)))
        return next(moves, None) or next(sampled, None)


def doubt_over(verdicts: Verdicts) -> Doubt:
    """Find how often all of some verdicts are as the ruling has them, and what most often happens instead."""
    if not verdicts:
        return Doubt(1.0)
    flags = np.array(list(verdicts.values()))
    differs = flags != flags[:, :1]
    counts = np.where(flags[:, 0], 0, differs.sum(axis=1))
    failures = int(differs.any(axis=0).sum())
    # A change that accounts for few of the failures would mislead.
    instead = list(verdicts)[int(counts.argmax())] if 3 * counts.max() > failures else None
    return Doubt(1 - failures / flags.shape[1], instead)


def margin_holds(evidence: Evidence, pieces: Iterable[Piece], samples: TableSamples) -> Flags | None:
    """Say on which samples the errors along a witness line leave some of its margin. One end is on each piece."""
    points = evidence.witness.line or evidence.witness.points[:1] * 2
    if not (points and math.isfinite(evidence.margin)):
        return None
    shifts = [_shift_of(point, piece, samples) for point, piece in zip(points, pieces, strict=False)]
    if not shifts:
        return None
    span = points[1] - points[0]
    along = span / abs(span) if abs(span) > TOUCH else 1
    closing = ((shifts[0] - sum(shifts[1:])) * along.conjugate()).real
    return np.asarray(closing <= evidence.margin + TOUCH)


def _shift_of(point: complex, piece: Piece, samples: TableSamples) -> Points:
    """Find how far a point of a piece is, on each sample, from where the ruling has it."""
    poses = samples.poses[piece.id]
    local = poses[:1].local(point)
    stretch = samples.stretches.get(piece.outline)
    return poses.place(local if stretch is None else stretched(local, stretch)) - point
