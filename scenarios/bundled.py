"""The examples that ship with Searoom."""

from pathlib import Path

from searoom.rulesets.core import names

FOLDER = Path(__file__).with_name("examples")
FIRST = "ram-dispute"


def examples() -> dict[str, Path]:
    """List the examples by name, with the one to show first at the head."""
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"), key=lambda path: (path.stem != FIRST, path.stem))}


def example(name: str) -> Path:
    return examples()[names.choose(name, examples(), "demo")]
