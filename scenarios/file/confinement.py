"""Keeping someone on another device to the files that a table already uses."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from searoom.rulesets.core.errors import ScenarioError

_allowed: ContextVar[frozenset[str] | None] = ContextVar("allowed", default=None)


@contextmanager
def confined_to(paths: Iterable[Path]) -> Iterator[None]:
    """Refuse, within a block, to read or to name any file but these."""
    token = _allowed.set(frozenset(map(os.path.abspath, paths)))
    try:
        yield
    finally:
        _allowed.reset(token)


def check_allowed(path: Path) -> None:
    """Raise ScenarioError for a file that is out of bounds. The disk is not consulted, so nothing is learnt of it."""
    if (allowed := _allowed.get()) is not None and os.path.abspath(path) not in allowed:  # noqa: PTH100
        raise ScenarioError("a file can be named only at the computer that is serving this table.")
