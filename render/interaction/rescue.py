"""Keeping unsaved work when the viewer is stopped from outside, and nobody can be asked."""

import glob
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from searoom.render.interaction.files import folder_of
from searoom.rulesets.core.errors import SearoomError
from searoom.scenarios.document import Document

#: What closing the terminal, logging out or `kill` sends, of those that this system has.
ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def rescuing(open_document: Callable[[], Document | None]) -> Iterator[None]:
    """If a signal or an exception ends the block, copy any unsaved work and say where."""
    # One that is ignored, as under nohup, stays so.
    handlers = {number: old for number in ENDINGS if (old := signal.getsignal(number)) != signal.SIG_IGN}

    def stop(number: int, _: object) -> None:
        for each in handlers:  # a terminal and its shell each send one, and the second must not stop the rescue
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(128 + number)

    for number in handlers:
        signal.signal(number, stop)
    try:
        yield
    except BaseException:
        if (document := open_document()) and document.dirty:
            path = _copy(document)
            with suppress(OSError):  # the terminal may be gone
                print(f"Your unsaved work is in {path}", file=sys.stderr)
        raise
    finally:
        for number, old in handlers.items():
            signal.signal(number, old)


def reminder(document: Document | None) -> str:
    """Name the last copy that is newer than a document's file or, with no document, the last in this folder."""
    if document and not document.path:
        return ""
    stem = glob.escape(Path(document.name).stem) if document else "*"
    with suppress(OSError):
        saved = document.path.stat().st_mtime if document and document.path else 0
        copies = [(path.stat().st_mtime, path) for path in folder_of(document).glob(f"{stem}.rescued*.toml")]
        if copies and max(copies)[0] >= saved:
            return f"Unsaved work was rescued when the viewer was stopped. It is in {max(copies)[1].absolute()}."
    return ""


def _copy(document: Document) -> Path:
    try:
        return _copy_into(folder_of(document), document)
    except SearoomError, OSError:
        return _copy_into(Path(tempfile.mkdtemp(prefix="searoom-")), document)


def _copy_into(folder: Path, document: Document) -> Path:
    stem = Path(document.name).stem
    paths = (folder / (f"{stem}.rescued-{n}.toml" if n > 1 else f"{stem}.rescued.toml") for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    document.save_copy(path)
    return path.absolute()
