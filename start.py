"""Set Searoom up in .venv beside this file, then run it.

python3 start.py demo     run any searoom command
python3 start.py test     run the tests
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Install into .venv, unless it already holds what pyproject.toml asks for."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"searoom-installed{extras}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv. This happens once, and takes about a minute.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The install failed; pip's reason is above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=ROOT)
    install("[testing]")
    return subprocess.call([PYTHON.with_name("searoom"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
