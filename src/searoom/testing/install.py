"""Saying how to get Hypothesis, which is an optional extra."""

import json
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]


def require_hypothesis() -> None:
    if not find_spec("hypothesis"):
        raise ModuleNotFoundError(
            f"Searoom's testing kit needs Hypothesis, which is not installed.\n  Install it with: {_command()}",
            name="hypothesis",
        )


def _command() -> str:
    """Searoom is not installed by name, so the command gives the place that this copy came from."""
    pip = f'"{sys.executable}" -m pip install'
    if (ROOT / "pyproject.toml").exists():
        return f'{pip} --editable "{ROOT}[testing]"'
    origin = json.loads(metadata.distribution("searoom").read_text("direct_url.json") or "{}")
    if "url" not in origin:
        return f"{pip} hypothesis"
    url = f"git+{origin['url']}" if "vcs_info" in origin else origin["url"]
    return f'{pip} "searoom[testing] @ {url}"'
