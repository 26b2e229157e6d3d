"""Writing a user's file, so that a failure leaves the old one whole."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from searoom.rulesets.core.errors import ScenarioError, located


def refuse_to_replace(path: str | os.PathLike[str], in_use: Iterable[Path]) -> None:
    """Raise ScenarioError if `path` is, by any name or link, one of the files that a scenario uses."""
    for used in in_use:
        with suppress(OSError):
            if used.samefile(path):
                with located(str(path)):
                    raise ScenarioError("the scenario uses this file, so it is not replaced.", "Choose another name.")


def save_text(path: str | os.PathLike[str], text: str, *, overwrite: bool = True) -> None:
    """Save as UTF-8, with the line ends that `text` has. Raises ScenarioError."""
    save_bytes(path, text.encode("utf-8", "replace"), overwrite=overwrite)


def save_bytes(path: str | os.PathLike[str], content: bytes, *, overwrite: bool = True) -> None:
    """Save all or nothing. A link is followed, and a file keeps its permissions. Raises ScenarioError."""
    with located(str(path)):
        try:
            if not overwrite and os.path.lexists(path):
                raise ScenarioError("this file exists already.", "Choose another name, or add --force to replace it.")
            if Path(path).exists() and not Path(path).is_file():
                # A pipe or a device, such as /dev/stdout, must be written to and not replaced.
                Path(path).write_bytes(content)
            else:
                _replace(Path(os.path.realpath(path)), content)
        except OSError as error:
            raise ScenarioError(
                f"cannot save it: {error.strerror}.", "Nothing was changed. Check the folder and its permissions."
            ) from None


def _replace(target: Path, content: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = target.with_name(f".searoom-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
