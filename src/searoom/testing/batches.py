"""Sharing a search for counterexamples among the machine's cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from multiprocessing.queues import SimpleQueue
from typing import NamedTuple

from hypothesis.configuration import set_hypothesis_home_dir

from searoom.scenarios.scenario import Scenario
from searoom.testing.laws import Counterexample, search
from searoom.testing.tables import scenarios

#: The scenarios in a batch. It is fixed, so that the scenarios of a seed do not depend on the number of cores.
BATCH = 50

#: In a worker: it takes the number of the subject each time that a scenario has been tried.
_tried: SimpleQueue[int]


class _Batch(NamedTuple):
    subject: str | Scenario
    examples: int
    seed: int
    #: Whether it is its subject's first.
    first: bool

    def search(self, progress: Callable[[], object]) -> Counterexample | None:
        # Every search starts with the same simplest scenario, which counts only once.
        calls = iter([progress if self.first else lambda: None])
        examples = self.examples if self.first else self.examples + 1
        return search(
            scenarios(self.subject), examples=examples, seed=self.seed, progress=lambda: next(calls, progress)()
        )


def search_each(
    subjects: Sequence[str | Scenario], examples: int, seed: int, progress: Callable[[int], object], caches: str
) -> Generator[Counterexample | None]:
    """Search random scenarios of each game or file, and give the first counterexample of each, or None, in turn.

    `progress` is called with a subject's index for each scenario that is tried. `caches` is a folder for
    Hypothesis. Close the iterator to stop early.
    """
    batches = [
        [
            _Batch(subject, min(BATCH, examples - done), seed * examples + done, not done)
            for done in range(0, examples, BATCH)
        ]
        for subject in subjects
    ]
    if sum(map(len, batches)) == 1:
        yield batches[0][0].search(lambda: progress(0))
    else:
        yield from _in_workers(batches, progress, caches)


def _in_workers(
    batches: list[list[_Batch]], progress: Callable[[int], object], caches: str
) -> Iterator[Counterexample | None]:
    context = multiprocessing.get_context("spawn")
    tried: SimpleQueue[int] = context.SimpleQueue()
    workers = min(os.process_cpu_count() or 1, sum(map(len, batches)))
    pool = ProcessPoolExecutor(workers, context, _start_worker, (tried, caches))
    try:
        searches = [[pool.submit(_search, index, batch) for batch in own] for index, own in enumerate(batches)]
        for own in searches:
            found = None
            for future in own:
                if found:
                    future.cancel()
                else:
                    found = _awaited(future, tried, progress)
            yield found
    finally:
        pool.terminate_workers()
        tried.close()


def _awaited[R](future: Future[R], tried: SimpleQueue[int], progress: Callable[[int], object]) -> R:
    """Wait for a result, and meanwhile pass on what the workers report."""
    while True:
        finished = wait([future], timeout=0.1).done
        while not tried.empty():
            progress(tried.get())
        if finished:
            return future.result()


def _start_worker(tried: SimpleQueue[int], caches: str) -> None:
    global _tried
    _tried = tried
    set_hypothesis_home_dir(caches)
    # Ctrl-C is for the parent, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _search(index: int, batch: _Batch) -> Counterexample | None:
    return batch.search(lambda: _tried.put(index))
