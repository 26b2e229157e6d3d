"""Where another answer to one of an order's questions would change its ruling.

Many cards and rules bend what a distance means, so they are not written again for arrays. Only the questions are
answered on every sample. The order is then ruled on again, on the file's own table, once for each set of answers that
occurs. So a question that decides nothing leaves the ruling as it was, and makes no close call.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Indices
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder, SearoomError
from searoom.rulesets.core.events import Event, Mark, NearMiss
from searoom.rulesets.core.facts import Fact, Moved
from searoom.rulesets.core.questions import Line, Listener, OrderSamples, Question, heard_by
from searoom.rulesets.core.samples import Verdicts
from searoom.rulesets.core.table import Table

#: After so many sets of answers, each sample that is left goes with the set that it differs from least.
MOST_SETS = 100

type Apply = Callable[[Any, Any], tuple[Table, Sequence[Event]]]


class OtherAnswer(Fact):
    """A question comes out otherwise than on the file's table, and that changes the ruling."""

    kind = "other-answer"

    words: str
    #: Whether a rule of play then forbids the order.
    forbids: bool
    #: What would have to open or close for it, and the length of that in words.
    gap: Line | None = field(compare=False)
    gap_text: str = field(compare=False)
    #: Draws what leads up to the gap.
    marks: Callable[[], Sequence[Mark]] = field(compare=False, repr=False)
    #: Words what else would then be different, which takes another ruling.
    consequence: Callable[[], str] = field(compare=False, repr=False)

    def predicate(self) -> str:
        """Give the answer."""
        return f"{self.words}, so the order is illegal" if self.forbids else self.words

    def sentence(self) -> str:
        """Give the answer, how near it is, and what comes of it."""
        nearness = f"That turns on {self.gap_text}." if self.gap else ""
        return " ".join(filter(None, [super().sentence(), nearness, "" if self.forbids else self.consequence()]))

    def near_miss(self, doubted: Fact) -> NearMiss | None:
        """Give its gap, to draw with the fact that it puts in doubt."""
        if not self.gap:
            return None
        return NearMiss(doubted.end if isinstance(doubted, Moved) else Pose(self.gap[0]), self.gap, self.marks())


class Ruling(NamedTuple):
    """All that came of an order. A refusal has no table after it."""

    facts: tuple[Fact, ...] = ()
    after: Table | None = None
    #: Whether a rule of play refused it. Stated dice that no longer fit, say, are no fault of the order.
    forbidden: bool = False

    @classmethod
    def of(cls, apply: Apply, table: Table, order: object) -> Ruling:
        """Rule on an order."""
        try:
            after, events = apply(table, order)
        except SearoomError as refusal:
            return cls(forbidden=isinstance(refusal, IllegalOrder) and refusal.allowable)
        return cls(tuple(event.fact for event in events), after)


@dataclass(frozen=True, eq=False)
class _OpenQuestion:
    """A question whose answer differs between samples."""

    question: Question
    answers: Indices

    def answer_on(self, sample: int) -> int:
        return int(self.answers[sample])


#: The questions that are answered otherwise than on the file's table, each with its answer.
type _Changes = frozendict[_OpenQuestion, int]


class AnswerSet(NamedTuple):
    """One way in which an order's questions are answered, the samples that answer so, and the ruling on them."""

    changes: _Changes
    samples: Flags
    ruling: Ruling


class _Answering(Listener):
    """Answers each open question as `choose` says, and lists those that were asked."""

    def __init__(self, known: OtherAnswers, choose: Callable[[_OpenQuestion], int]) -> None:
        self._known, self._choose = known, choose
        self.given: dict[_OpenQuestion, int] = {}

    def answer(self, as_measured: int, question: Callable[[], Question]) -> int:
        if not (asked := self._known.if_open(question(), as_measured)):
            return as_measured
        return self.given.setdefault(asked, self._choose(asked))


class OtherAnswers:
    """One order, ruled on under each set of answers that its samples give."""

    def __init__(self, apply: Apply, order: object, samples: OrderSamples) -> None:
        table = samples.table.without_cache()
        self._samples, self._apply = samples, partial(apply, table, order)
        self._rule = partial(Ruling.of, apply, table, order)
        self._questions: dict[Hashable, _OpenQuestion | None] = {}
        self._rulings: dict[_Changes, Ruling] = {}
        #: The first is the file's own.
        self.sets = self._sort_samples()

    def if_open(self, question: Question, as_measured: int) -> _OpenQuestion | None:
        """Answer a question on every sample, and give it unless they all agree."""
        key = question.key, as_measured
        if key not in self._questions:
            found = heard_by(None, partial(question.answers, self._samples))
            # The first sample has no error. If it disagrees, something other than where the pieces stand decides.
            is_open = found is not None and found[0] == as_measured and (found != as_measured).any()
            self._questions[key] = _OpenQuestion(question, np.asarray(found, np.intp)) if is_open else None
        return self._questions[key]

    def legal(self) -> Flags:
        """Say on which samples the answers let the order stand."""
        return np.asarray(np.any([each.samples & (each.ruling.after is not None) for each in self.sets], axis=0))

    def changes(self, sampled: Verdicts) -> Iterator[tuple[list[Fact], OtherAnswer, Flags]]:
        """Give any facts that are in particular doubt, the answer to blame, and the samples on which that is so.

        A change that the game's `sampled` verdicts already tell of is left out.
        """
        usual = self.sets[0].ruling
        for changes, samples, ruling in self.sets[1:]:
            if ruling == usual:
                continue
            lost = [fact for fact in usual.facts if ruling.after and fact not in ruling.facts]
            gained = [fact for fact in ruling.facts if fact not in usual.facts]
            for flags in (flags for verdict, flags in sampled.items() if verdict in (*lost, *gained)):
                samples = samples & (flags == flags[0])
            enough = {asked: given for asked, given in changes.items() if self._with_only(asked, given) != usual}
            for asked, given in (enough or changes).items() if samples.any() else ():
                about = [fact for fact in usual.facts if type(fact) is asked.question.bears_on]
                consequence = partial(self._consequence, frozendict({asked: given}) if enough else changes)
                yield lost or about, self._fact(asked.question, given, ruling.forbidden, consequence), samples

    def _sort_samples(self) -> list[AnswerSet]:
        count, found = self._samples.before.count, list[_Changes]()
        nearest, differences = np.zeros(count, np.intp), np.full(count, np.inf)
        while differences.any() and len(found) < MOST_SETS:
            sample = int((differences > 0).argmax())
            listener = _Answering(self, partial(_OpenQuestion.answer_on, sample=sample))
            ruling = heard_by(listener, self._rule)
            differing = sum((asked.answers != given for asked, given in listener.given.items()), np.zeros(count))
            nearest[differing < differences] = len(found)
            differences = np.minimum(differences, differing)
            found.append(frozendict({a: given for a, given in listener.given.items() if given != a.answers[0]}))
            self._rulings[found[-1]] = ruling
        return [AnswerSet(changes, nearest == i, self._rulings[changes]) for i, changes in enumerate(found)]

    def _with_only(self, changed: _OpenQuestion, given: int) -> Ruling:
        """Rule on the order with just one answer changed."""
        changes = frozendict({changed: given})
        if changes not in self._rulings:
            self._rulings[changes] = heard_by(self._answering(changes), self._rule)
        return self._rulings[changes]

    def _answering(self, changes: _Changes) -> Listener:
        return _Answering(self, lambda asked: changes.get(asked, asked.answer_on(0)))

    def _consequence(self, changes: _Changes) -> str:
        """Quote the first effect that some answers add or take away, which names the card or rule that asked."""
        try:
            usual, other = self._effects(frozendict()), self._effects(changes)
        except SearoomError as refusal:
            return f"The order would be refused: {refusal.message}"
        undone, added = usual - other, other - usual
        if undone.total() > added.total():
            return f'It would undo "{next(iter(undone))}"'
        return f'It would mean "{next(iter(added))}"' if added else ""

    def _effects(self, changes: _Changes) -> Counter[str]:
        _, events = heard_by(self._answering(changes), self._apply)
        return Counter(effect for event in events if not event.fact.cover for effect in event.explanation.effects)

    def _fact(self, question: Question, given: int, forbids: bool, consequence: Callable[[], str]) -> OtherAnswer:
        table = self._samples.table
        gap = heard_by(None, partial(question.gap, self._samples))
        gap_text = table.unit.text(abs(gap[1] - gap[0])) if gap else ""
        marks = partial(question.marks, self._samples)
        return OtherAnswer(*question.clause(given, table), forbids, gap, gap_text, marks, consequence)
