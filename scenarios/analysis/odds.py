"""The chance of each distinct outcome of a scenario, given how well the real table is known."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.samples import TableSamples
from searoom.scenarios.analysis.measuring_errors import MeasuringErrors
from searoom.scenarios.replay import Step
from searoom.scenarios.scenario import Replay, Scenario, takes_scenario

USUAL_SAMPLES = 10_000
#: Rarer outcomes than these are counted together.
MOST_OUTCOMES = 24
#: The most that samples may come to, times the convex parts on the table, and times the orders as well.
_ROOM, _WORK = 2_000_000, 100_000_000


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


class Remeasure(NamedTuple):
    """A measurement, and the share of the doubt over the outcome that knowing it exactly would remove."""

    what: str
    share: float


@dataclass(frozen=True, eq=False)
class Outcome:
    """One distinct way in which the orders may come out."""

    chance: float
    #: What happens, in a few words.
    label: str
    #: Whether the table just as the file has it comes to this.
    as_written: bool
    _errors: MeasuringErrors = field(repr=False)
    _typical: Floats = field(repr=False)

    @cached_property
    def replay(self) -> Replay:
        """The rulings on a typical table with this outcome, up to any order that is illegal on it."""
        scenario = self._errors.scenario
        if not self.as_written:
            scenario = replace(scenario, start=self._errors.table(self._typical))
        legal, refusal = scenario.as_far_as_legal()
        if refusal:
            note = f"On this table order {len(legal.orders) + 1} cannot be given: {refusal.message}"
            legal = replace(legal, start=replace(legal.start, notes=(*legal.start.notes, note)))
        return Replay(legal, legal.steps)

    @property
    def events(self) -> Sequence[Event]:
        return self.replay.events

    def to_dict(self) -> dict[str, Any]:
        ruled = self.replay.to_dict()
        own = {"chance": self.chance, "label": self.label, "as_written": self.as_written}
        return own | {key: ruled[key] for key in ("events", "notes")}


@dataclass(frozen=True, kw_only=True, eq=False)
class Odds:
    """The chance of each outcome of a scenario, and what is worth measuring again."""

    scenario: Scenario = field(repr=False)
    #: The likeliest first.
    outcomes: Sequence[Outcome]
    #: The chance of all the outcomes too rare to list.
    others: float
    #: Of each single verdict, whatever else happens.
    chances: Mapping[str, float]
    #: The most worth taking again first.
    remeasure: Sequence[Remeasure]
    #: How many possible tables were ruled on.
    samples: int
    notes: Sequence[str]

    @property
    def advice(self) -> str:
        if not self.remeasure:
            return "No one measurement would settle it." if self.outcomes[1:] else "No need to measure again."
        first, *rest = self.remeasure[:3]
        after = f" Then: {names.listed([each.what for each in rest])}." if rest else ""
        return f"Most worth measuring again: {first.what} ({percent(first.share)} of the doubt).{after}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "unit": self.scenario.start.unit.name,
            "samples": self.samples,
            "outcomes": [outcome.to_dict() for outcome in self.outcomes],
            "others": self.others,
            "chances": dict(self.chances),
            "remeasure": [each._asdict() for each in self.remeasure],
            "notes": list(self.notes),
        }


def percent(chance: float) -> str:
    """
    >>> percent(0.751), percent(0.002), percent(0.998), percent(1)
    ('75%', '<1%', '>99%', '100%')
    """
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@takes_scenario
def odds(scenario: Scenario, samples: int | None = None) -> Odds:
    """Give the chance of each distinct outcome of a scenario's orders, under its `[tolerance]`. Dice play no part.

    `samples` is 10,000 unless the scenario is very large. The scenario's seed fixes them.
    """
    with located(scenario.source):
        count = _count(scenario, samples)
    errors, nominal = MeasuringErrors(scenario), scenario.steps
    with located(scenario.source):
        drawn, notes = errors.draw(count)
    verdicts, passed_over = _verdicts(scenario, nominal, errors.samples(drawn))
    if passed_over:
        shown = names.listed([*map(str, passed_over[:8]), *(["later ones"] if passed_over[8:] else [])])
        notes.append(f"The odds do not cover order {shown}. Go by the margins that searoom run gives.")
    signatures = _signatures(verdicts, list(verdicts), drawn.shape[1])
    _, firsts, kinds, counts = np.unique(signatures, return_index=True, return_inverse=True, return_counts=True)
    ranked = np.argsort(-counts, kind="stable")[:MOST_OUTCOMES]
    ranks = np.full(len(counts), len(ranked))
    ranks[ranked] = np.arange(len(ranked))
    shares = _doubt_removed(drawn, ranks[kinds])

    # An outcome is shown by the plainest table that has it: the file's, or one that errs only where that matters.
    decisive = shares > 0
    members = [drawn[:, kinds == kind] for kind in ranked]
    tried = np.concatenate([_plainest(among, decisive) for among in members], axis=1)
    again, _ = _verdicts(scenario, nominal, errors.samples(tried))
    fits = errors.possible(tried) & ~np.any([again[happening] for happening in again.keys() - verdicts.keys()], axis=0)
    found = _signatures(again, list(verdicts), tried.shape[1]).reshape(len(ranked), -1)
    fitting = fits.reshape(found.shape) & (found == signatures[firsts[ranked], None])
    fitting[:, -1] = True
    chances = {happening: float(flags.mean()) for happening, flags in verdicts.items()}
    outcomes = [
        Outcome(
            float(counts[kind] / len(kinds)),
            _label([happening for happening, flags in verdicts.items() if flags[firsts[kind]]], chances),
            bool(choice == 0),
            errors,
            tried[:, rank * found.shape[1] + choice],
        )
        for rank, (kind, choice) in enumerate(zip(ranked, fitting.argmax(axis=1), strict=True))
    ]
    by_name = Counter[str]()
    for name, share in zip(errors.names, shares.tolist(), strict=True):
        by_name[name] += share
    return Odds(
        scenario=scenario,
        outcomes=outcomes,
        others=float((ranks[kinds] == len(ranked)).mean()),
        chances={str(happening): chance for happening, chance in chances.items()},
        remeasure=[Remeasure(name, round(min(share, 1.0), 3)) for name, share in by_name.most_common() if share],
        samples=len(kinds),
        notes=(*scenario.start.notes, *notes),
    )


def _count(scenario: Scenario, samples: int | None) -> int:
    parts = sum(len(piece.outline.parts) for piece in scenario.start.pieces.values()) + 1
    most = min(limits.SAMPLES, _ROOM // parts, _WORK // (parts * len(scenario.orders) + 1))
    if most < 100:
        raise ScenarioError("it has too many pieces and orders for odds.", "Keep only those in dispute.")
    if samples is not None and not 1 <= samples <= most:
        raise ScenarioError(f"samples must be from 1 to {most:,} for this scenario.")
    return samples or min(USUAL_SAMPLES, most)


def _verdicts(scenario: Scenario, steps: Sequence[Step], tables: TableSamples) -> tuple[Happenings, list[int]]:
    """Find all that happens on any sample, and the numbers of the geometric orders that cannot be sampled."""
    passed_over = []
    found: Happenings = {}
    movers = [getattr(order, "ship", None) for order in scenario.orders]
    orders_given = Counter(movers)
    for number, step in enumerate(steps, 1):
        tables, verdicts = scenario.game.sample(step.before, step.order, tables)
        shown = number if orders_given[movers[number - 1]] > 1 else None
        found |= {Happening(fact, shown): flags for fact, flags in verdicts.items() if flags.any()}
        if not verdicts and any(event.margin is not None for event in step.events):
            passed_over.append(number)
    return found, passed_over


def _signatures(verdicts: Happenings, happenings: Sequence[Happening], count: int) -> Any:
    """Give each sample one value that is equal only where all these verdicts are."""
    never = np.zeros(count, bool)
    packed = np.packbits([never, *(verdicts.get(happening, never) for happening in happenings)], axis=0)
    return np.ascontiguousarray(packed.T).view(f"V{len(packed)}").ravel()


def _plainest(members: Floats, decisive: Flags) -> Floats:
    """List errors that may give the same outcome as `members` do, plainest first. The last is one of them."""
    mean = members.mean(axis=1)
    member = members[:, np.abs(members - mean[:, None])[decisive].sum(axis=0).argmin()]
    return np.stack([mean * 0, mean * decisive, member * decisive, member], axis=1)


def _doubt_removed(drawn: Floats, kinds: Indices) -> Floats:
    """Give each error's share of the outcome's Gini impurity, or 0 where that may be only chance."""
    count, outcomes, bins = len(kinds), kinds.max() + 1, 13
    purity = ((np.bincount(kinds) / count) ** 2).sum()
    shares = np.zeros(len(drawn))
    for i, row in enumerate(drawn if purity < 1 else ()):
        cells = np.clip(2.5 * row + bins / 2, 0, bins - 1).astype(np.intp) * outcomes + kinds
        joint = np.bincount(cells, minlength=bins * outcomes).reshape(bins, outcomes)
        shares[i] = (((joint**2).sum(axis=1) / np.maximum(joint.sum(axis=1), 1)).sum() / count - purity) / (1 - purity)
    # An error that has no bearing still scores about bins / count.
    return np.where(shares > 4 * bins / count, shares - bins / count, 0)


def _label(happenings: list[Happening], chances: Mapping[Happening, float]) -> str:
    """Say in a few words what happens, naming each piece once."""
    if not happenings:
        return "clear"
    if len(happenings) > 3 and min(chances.values()) < 1:
        happenings = [happening for happening in happenings if chances[happening] < 1]
    by_subject = groupby((happening.clause for happening in happenings[:6]), itemgetter(0))
    clauses = [f"{subject} {names.listed([predicate for _, predicate in same])}" for subject, same in by_subject]
    if happenings[6:]:
        clauses.append(f"and {len(happenings) - 6} more")
    return "; ".join(clauses) or "only what is certain"
