"""The chance of each distinct outcome of a scenario, given how well the real table is known.

A sample is one possible table, given as a column of errors: one for each coordinate and dimension that may be off.
The orders are ruled on for every sample, and samples whose verdicts all agree make one outcome.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.events import Doubt, Event
from searoom.scenarios.analysis.sampled_replay import Happening, Happenings, SampledReplay
from searoom.scenarios.scenario import Replay, Scenario, takes_scenario

USUAL_SAMPLES = 10_000
#: Rarer outcomes than these are counted together.
MOST_OUTCOMES = 24
#: With more geometric orders than this, outcomes of the whole say little, and only the likely ones are listed.
FEW_ORDERS, LIKELY = 3, 0.01
#: The most that samples may come to, times the convex parts on the table, and times the orders as well.
_MOST_PARTS, _MOST_WORK = 2_000_000, 100_000_000
#: Unless asked for more, a large scenario gets as many samples as this much of that work allows, down to the fewest.
_USUAL_WORK, FEWEST_SAMPLES = 4_000_000, 500
#: The usual number of samples where each must be ruled on by itself.
ONE_BY_ONE = 200


class DoubtfulRuling(NamedTuple):
    """A close call, and the number of its order."""

    order: int
    event: Event
    doubt: Doubt

    def to_dict(self) -> dict[str, Any]:
        instead = self.doubt.instead.sentence() if self.doubt.instead else None
        ruling = {"order": self.order, "kind": self.event.kind, "text": self.event.text}
        return ruling | {"chance": self.doubt.chance, "instead": instead}


class Remeasure(NamedTuple):
    """A measurement, and the share of the doubt over the outcome that knowing it exactly would remove."""

    what: str
    share: float
    #: The name under which `[figures]` states it, if it is a figure.
    figure: str | None = None


@dataclass(frozen=True, eq=False)
class Outcome:
    """One distinct way in which the orders may come out."""

    chance: float
    #: What happens, in a few words.
    label: str
    #: Whether the table just as the file has it comes to this.
    as_written: bool
    _sampled: SampledReplay = field(repr=False)
    _typical_errors: Callable[[], Floats] = field(repr=False)

    @cached_property
    def replay(self) -> Replay:
        """The rulings on a typical table with this outcome, up to any order that is illegal on it."""
        scenario = self._sampled.scenario
        if not self.as_written:
            scenario = replace(scenario, start=self._sampled.table(self._typical_errors()))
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
    #: The rulings whose chance makes them close calls, the least likely first.
    close_calls: Sequence[DoubtfulRuling]
    #: How many of the orders geometry has a part in.
    geometric_orders: int
    #: The most worth taking again first.
    remeasure: Sequence[Remeasure]
    #: How many possible tables were ruled on.
    samples: int
    notes: Sequence[str]

    @property
    def advice(self) -> str:
        if not self.remeasure:
            return (
                "No one measurement would settle it."
                if self.outcomes[1:] or self.others
                else "No need to measure again."
            )
        first, *rest = self.remeasure[:3]
        after = f" Then: {'; '.join(each.what for each in rest)}." if rest else ""
        return f"Most worth measuring again: {first.what} ({percent(first.share)} of the doubt).{after}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "unit": self.scenario.start.unit.name,
            "samples": self.samples,
            "outcomes": [outcome.to_dict() for outcome in self.outcomes],
            "others": self.others,
            "chances": dict(self.chances),
            "close_calls": [each.to_dict() for each in self.close_calls],
            "remeasure": [each._asdict() for each in self.remeasure],
            "notes": list(self.notes),
        }


def percent(chance: float) -> str:
    """Word a chance, and never round a doubtful one to a certainty.

    >>> percent(0.751), percent(0.002), percent(0.998), percent(1)
    ('75%', '<1%', '>99%', '100%')
    """
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


@takes_scenario
def odds(scenario: Scenario, samples: int | None = None) -> Odds:
    """Give the chance of each distinct outcome of a scenario's orders, under its `[tolerance]`. Dice play no part.

    `samples` is 10,000 unless the scenario is large. The scenario's seed fixes them.
    """
    sampled = SampledReplay(scenario)
    errors = sampled.errors
    with located(scenario.source):
        count = _sample_count(sampled, samples)
        if errors.too_vague:
            raise ScenarioError("the tolerance is so wide that most pieces could overlap.", "Check its unit.")
    drawn, notes = errors.draw(1 if scenario.start.exact else count)
    verdicts, doubts = sampled.rule(drawn)
    geometric_orders = len({number for number, _ in doubts}) + bool(sampled.refusal)
    signatures = _signatures(verdicts, list(verdicts), drawn.shape[1])
    _, firsts, kinds, counts = np.unique(signatures, return_index=True, return_inverse=True, return_counts=True)
    ranked = _outcomes_to_list(counts, kinds[0], LIKELY if geometric_orders > FEW_ORDERS else 0)
    ranks = np.full(len(counts), len(ranked))
    ranks[ranked] = np.arange(len(ranked))
    shares = _doubt_removed(drawn, ranks[kinds])

    typical = cache(lambda: _typical_errors(sampled, drawn, verdicts, [kinds == kind for kind in ranked], shares > 0))
    chances = {happening: float(flags.mean()) for happening, flags in verdicts.items()}
    outcomes = [
        Outcome(
            float(counts[kind] / len(kinds)),
            _label([happening for happening, flags in verdicts.items() if flags[firsts[kind]]], chances),
            bool(kind == kinds[0]),
            sampled,
            partial(lambda rank: typical()[rank], rank),
        )
        for rank, kind in enumerate(ranked)
    ]
    by_name = Counter[str]()
    for name, share in zip(errors.names, shares.tolist(), strict=True):
        by_name[name] += share
    figures = {figure.phrase: figure.name for figure in errors.figures}
    remeasure = [
        Remeasure(name, round(min(share, 1.0), 3), figures.get(name)) for name, share in by_name.most_common() if share
    ]
    close_calls = [
        DoubtfulRuling(n, sampled.events[n - 1][i], doubt) for (n, i), doubt in doubts.items() if doubt.close_call
    ]
    return Odds(
        scenario=scenario,
        outcomes=outcomes,
        others=float((ranks[kinds] == len(ranked)).mean()),
        chances={str(happening): chance for happening, chance in chances.items()},
        close_calls=sorted(close_calls, key=lambda ruling: ruling.doubt.chance),
        geometric_orders=geometric_orders,
        remeasure=remeasure,
        samples=len(kinds),
        notes=(*scenario.start.notes, *notes, *_notes(sampled)),
    )


def _sample_count(sampled: SampledReplay, samples: int | None) -> int:
    """Check how many samples were asked for, or else choose how many to take."""
    work = sampled.parts * (len(sampled.earlier_orders) + len(sampled.orders)) + 1
    most = min(limits.SAMPLES, _MOST_PARTS // sampled.parts, _MOST_WORK // work)
    if most < 100:
        raise ScenarioError("it has too many pieces and orders for odds.", "Keep only those in dispute.")
    if samples is not None and not 1 <= samples <= most:
        raise ScenarioError(f"samples must be from 1 to {most:,} for this scenario.")
    if sampled.rules_one_by_one:
        return min(samples or ONE_BY_ONE, most)
    # Sight past one intricate piece costs the square of its parts.
    work += max((len(piece.outline.parts) for piece in sampled.errors.start.pieces.values()), default=0) ** 2 // 20
    return samples or min(USUAL_SAMPLES, FEWEST_SAMPLES * max(_USUAL_WORK // work // FEWEST_SAMPLES, 1), most)


def _notes(sampled: SampledReplay) -> Iterator[str]:
    if sampled.scenario.start.exact:
        yield "This game is played in Searoom, so its table is exact. For a real table, give a [tolerance]."
    if sampled.refusal:
        number = len(sampled.orders)
        yield f"As measured, order {number} is illegal: {sampled.refusal.message}"
        if number < len(sampled.scenario.orders):
            yield "The odds do not cover the orders after it."


def _outcomes_to_list(counts: Indices, as_written: int, least_chance: float) -> Indices:
    """Choose the outcomes to list, likeliest first. The one that the file gives is always among them."""
    ranked = np.argsort(-counts, kind="stable")
    likely = ranked[counts[ranked] >= least_chance * counts.sum()][:MOST_OUTCOMES]
    return likely if as_written in likely else np.append(likely[: MOST_OUTCOMES - 1], as_written)


def _signatures(verdicts: Happenings, happenings: Sequence[Happening], count: int) -> Any:
    """Give each sample one value that is equal only where all these verdicts are."""
    never = np.zeros(count, bool)
    packed = np.packbits([never, *(verdicts.get(happening, never) for happening in happenings)], axis=0)
    return np.ascontiguousarray(packed.T).view(f"V{len(packed)}").ravel()


def _typical_errors(
    sampled: SampledReplay, drawn: Floats, verdicts: Happenings, outcomes: Sequence[Flags], decisive: Flags
) -> list[Floats]:
    """Find for each outcome, given as its samples, the plainest errors that have it: where they matter, and no more."""
    tried = np.concatenate([_plainest(drawn[:, members], decisive) for members in outcomes], axis=1)
    again = sampled.rule(tried).happenings
    novel = np.any([again[happening] for happening in again.keys() - verdicts.keys()], axis=0)
    wanted = _signatures(verdicts, list(verdicts), drawn.shape[1])[[members.argmax() for members in outcomes]]
    found = _signatures(again, list(verdicts), tried.shape[1]).reshape(len(outcomes), -1)
    fitting = (sampled.errors.possible(tried) & ~novel).reshape(found.shape) & (found == wanted[:, None])
    fitting[:, -1] = True
    return [tried[:, rank * found.shape[1] + choice] for rank, choice in enumerate(fitting.argmax(axis=1))]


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
