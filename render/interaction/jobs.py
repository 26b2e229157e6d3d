"""Work that could make the window stutter, done on another thread."""

import threading
from collections.abc import Callable
from contextvars import copy_context

#: Work calls this with the fraction done. Once the job is cancelled, the call ends the work.
Progress = Callable[[float], None]


class _Cancelled(Exception):
    pass


class Job[R]:
    """Work on a thread of its own. A `vital` job cannot be cancelled, and finishes even if the program is closed."""

    def __init__(
        self, label: str, work: Callable[[Progress], R], then: Callable[[R], object] | None, vital: bool
    ) -> None:
        self.label, self.vital, self.fraction, self.cancelled = label, vital, 0.0, False
        #: None until the job has been collected, and for ever if it failed.
        self.result: R | None = None
        self.collected = False
        self._then = then
        self._outcome: list[R] = []
        self._error: Exception | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=not vital, context=copy_context())
        self._thread.start()

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self.cancelled = not self.vital

    def collect(self) -> None:
        """Hand over a finished job's result, or raise what its work raised. Call it on the session's thread."""
        self.collected = True
        if self.cancelled:
            return
        if self._error:
            raise self._error
        self.result = self._outcome[0]
        if self._then:
            self._then(self.result)

    def _run(self, work: Callable[[Progress], R]) -> None:
        try:
            self._outcome.append(work(self._report))
        except Exception as error:
            self._error = error

    def _report(self, fraction: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.fraction = fraction
