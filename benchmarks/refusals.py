"""How long the command takes to refuse each malformed file, start-up included, under a 3 GB cap on memory."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import children_cpu, report, timed
from tests.scenarios.test_limits import MALFORMED


def refuse(path):
    done = subprocess.run([sys.executable, "-m", "searoom", "run", path], capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr


def main():
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bad.toml")
        for name, (text, _) in MALFORMED.items():
            path.write_text(text())
            report(f"refuse: {name}", timed(refuse, [path], children_cpu))


if __name__ == "__main__":
    main()
