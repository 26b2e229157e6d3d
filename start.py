"""Set Searoom up in .venv beside this file, then run it.

python3 start.py demo     run any searoom command
python3 start.py test     run the tests

An old Python must be able to read this file in order to refuse it, so it keeps to the syntax of Python 3.6.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

NEEDED = (3, 15)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMAND = PYTHON.with_name("searoom" + PYTHON.suffix)
#: The exit status of a program that Ctrl+C has stopped.
INTERRUPTED = 130


def check_python() -> None:
    """Stop if this Python is too old for Searoom."""
    if sys.version_info[:2] >= NEEDED:
        return
    needed, running = (".".join(map(str, version)) for version in (NEEDED, sys.version_info[:2]))
    if shutil.which(f"python{needed}"):
        advice = f"Run: python{needed} start.py"
    else:
        advice = "Install it from https://www.python.org/downloads/, and run this again with it."
    sys.exit(f"Searoom needs Python {needed} or later, and this is Python {running}.\n{advice}")


# This comes before the functions below, whose annotations an old Python would evaluate and fail on.
check_python()


def venv_has(module: str) -> bool:
    """Tell whether .venv has a Python that runs, is new enough, and can find a module."""
    probe = f"import importlib.util as u, sys; sys.exit(sys.version_info < {NEEDED} or not u.find_spec({module!r}))"
    try:
        return subprocess.call([str(PYTHON), "-I", "-c", probe], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def install(extras: str) -> None:
    """Install into .venv, unless it works and holds what pyproject.toml asks for. A broken one is made again."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"searoom-installed{extras}"
    installed = stamp.exists() and stamp.read_text() == wanted
    if installed and COMMAND.exists() and venv_has("searoom.commands"):
        return
    print("Setting up .venv. This happens once, and takes about a minute.", file=sys.stderr)
    if installed or not venv_has("pip.__main__"):
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            sys.exit(f"Cannot make {VENV}: {error}")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; pip's reason is above.")
    stamp.write_text(wanted)


def run(command: list[str], folder: Path | None = None) -> int:
    """Run a program, and leave Ctrl+C to it."""
    signal.signal(signal.SIGINT, lambda *_: None)
    status = subprocess.call(command, cwd=folder)
    return status if status >= 0 else 128 - status


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[dev]")
        return run([str(PYTHON), "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], ROOT)
    install("[testing]")
    return run([str(COMMAND), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
