"""Check the built wheel as a user would get it, on the lowest version of each library that pyproject.toml allows."""

import os
import subprocess
import sys
import tempfile
import tomllib
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
#: Folders of the source that a user's own files must not be mistaken for.
FOLDERS = ("geometry", "rulesets", "scenarios", "render")
SCRIPT = """
import geometry, searoom, searoom.testing
assert geometry.MINE and searoom.run(searoom.load("duel.toml")).events
"""


def run(*command: str | Path, folder: Path) -> None:
    """Run a command with no display and none of the user's data, and stop if it fails."""
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SEAROOM_DATA": str(folder / "data"), "PYTHONPATH": ""}
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)


def build_wheel(folder: Path) -> Path:
    """Build the wheel, and check that it holds only the one package."""
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, folder=folder)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.split("/")[0] for name in archive.namelist()}
    if strays := {name for name in tops if name != "searoom" and not name.endswith(".dist-info")}:
        sys.exit(f"The wheel holds more than searoom: {sorted(strays)}")
    return wheel


def lowest_versions() -> list[str]:
    """Pin each library that a user installs to the lowest version that is declared."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["testing"]]
    if unbounded := [requirement for requirement in declared if ">=" not in requirement]:
        sys.exit(f"These declare no lowest version: {unbounded}")
    return [requirement.replace(">=", "==") for requirement in declared]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = folder / "venv" / "bin"
        venv.create(folder / "venv", with_pip=True)
        run(programs / "pip", "install", "--quiet", build_wheel(folder), *lowest_versions(), folder=folder)
        for module in FOLDERS:
            (folder / f"{module}.py").write_text("MINE = True\n")
        for demo in sorted((ROOT / "scenarios" / "examples").glob("*.toml")):
            run(programs / "searoom", "demo", demo.stem, folder=folder)
        run(programs / "searoom", "new", "duel.toml", folder=folder)
        run(programs / "python", "-m", "searoom", "run", "duel.toml", folder=folder)
        run(programs / "python", "-c", SCRIPT, folder=folder)
    print("The wheel holds only searoom, and runs on the lowest versions, beside a geometry.py.")


if __name__ == "__main__":
    main()
