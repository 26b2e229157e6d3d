"""Finding a user's files, and reading them within limits that keep a refusal quick."""

import os
import re
import stat
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

lazy import platformdirs

from searoom.rulesets.core import limits
from searoom.rulesets.core.errors import ScenarioError, SearoomError
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file.confinement import check_allowed
from searoom.scenarios.file.toml_mistakes import not_toml

# tomllib takes time in the square of a dotted key's length.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){24}""")
_TOO_DEEP = f"it nests lists or tables more than {limits.NESTING} deep."
_TOO_MANY = f"it holds more than the limit of {limits.VALUES:,} values."
_TOO_LARGE = "it holds a whole number that is too large."


def data_folder() -> Path:
    """Give the folder for what belongs to no one scenario: SEAROOM_DATA, or the system's own. It may not exist."""
    return Path(os.environ.get("SEAROOM_DATA") or platformdirs.user_data_path("searoom", appauthor=False))


def named_path(name: str, folder: Path | None) -> Path:
    """Find a file that a scenario in this folder names. The name may have been written on Windows."""
    return (folder or Path()) / name.strip().replace("\\", "/")


@contextmanager
def reading(path: Path, most_bytes: int) -> Iterator[None]:
    """Check that `path` is an ordinary file within a size, and turn a failure to read it into a ScenarioError."""
    check_allowed(path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a device or a pipe"
            raise ScenarioError(f"it is {what}, not a file.", "Give the name of a saved file.")
        if status.st_size > most_bytes:
            raise ScenarioError(f"it is over the limit of {most_bytes // 10**6} MB.")
        yield
    except SearoomError:
        raise
    except UnicodeDecodeError:
        raise ScenarioError("it is not UTF-8 text.", "Save it again with the encoding UTF-8.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ScenarioError(f"cannot read it: {reason}.", "Check the name and the folder.") from None


def read_text(path: Path) -> str:
    """Read a UTF-8 file. Raises ScenarioError."""
    with reading(path, limits.BYTES), path.open(encoding="utf-8-sig") as file:
        return file.read(limits.BYTES)


def read_toml(text: str) -> dict[str, Any]:
    """Parse TOML, and put its top-level keys in one spelling. Raises ScenarioError."""
    if len(text) > limits.BYTES:
        raise ScenarioError(f"it is over the limit of {limits.BYTES // 10**6} MB.")
    if _LONG_KEY.search(text):
        raise ScenarioError(_TOO_DEEP)
    # Counting marks refuses in a moment what would take seconds to parse.
    if max(sum(map(text.count, ",=[{")) / 1.5, text.count("\n") / 2, text.count(".") * 1.25) > limits.VALUES:
        raise ScenarioError(_TOO_MANY)
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise not_toml(error) from None
    except RecursionError:
        raise ScenarioError(_TOO_DEEP) from None
    except ValueError:
        raise ScenarioError(_TOO_LARGE) from None
    check_size(data)
    return folded_keys(data)


def check_size(data: Mapping[str, Any]) -> None:
    """Refuse data that is too deep, too large, or holds a number too long to print."""
    level: list[Any] = [data]
    room = limits.VALUES
    for _ in range(limits.NESTING + 1):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, dict | list):
                inner.extend(value.values() if isinstance(value, dict) else value)
                if len(inner) > room:
                    raise ScenarioError(_TOO_MANY)
            elif isinstance(value, int) and abs(value) >= 2**64:
                raise ScenarioError(_TOO_LARGE)
        level, room = inner, room - len(inner)
    if level:
        raise ScenarioError(_TOO_DEEP)
