"""The names that `import searoom` gives."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

from searoom.batch import apply, clearances, land, legal_orders, shots
from searoom.photo import from_photo
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError, SearoomError, located
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.results import Drawn, Measurement, Preview
from searoom.scenarios.analysis.odds import Odds, odds
from searoom.scenarios.analysis.opponent import Opponent
from searoom.scenarios.analysis.plan import Plan, plan
from searoom.scenarios.analysis.shapes import shapes
from searoom.scenarios.analysis.threats import Threats, threats
from searoom.scenarios.file.files import check_size
from searoom.scenarios.file.loader import from_data, load, loads
from searoom.scenarios.file.saving import refuse_to_replace, save_text
from searoom.scenarios.scenario import Replay, Scenario, run, takes_scenario
from searoom.scenarios.written import plain_copy
lazy from searoom.render.export import save as export
lazy from searoom.scenarios.file.links import named_files, rewrite_links
lazy from searoom.scenarios.file.toml_writer import to_toml

__all__ = [
    "Event",
    "IllegalOrder",
    "Measurement",
    "Odds",
    "Opponent",
    "Plan",
    "Preview",
    "Replay",
    "Scenario",
    "ScenarioError",
    "SearoomError",
    "Threats",
    "apply",
    "clearances",
    "draw",
    "dumps",
    "from_dict",
    "from_photo",
    "land",
    "legal_orders",
    "load",
    "loads",
    "measure",
    "odds",
    "plan",
    "preview",
    "run",
    "save",
    "shapes",
    "shots",
    "threats",
]


def from_dict(data: Mapping[str, Any], source: str = "scenario", folder: Path | None = None) -> Scenario:
    """Read a scenario from data in the shape of the file. NumPy's values and arrays may stand for numbers and lists."""
    with located(source):
        check_size(data)
    return from_data(plain_copy(data), source, folder)


@takes_scenario
def dumps(scenario: Scenario) -> str:
    """Give a scenario as the text of a file, with all its orders."""
    return to_toml(scenario.to_dict())


@takes_scenario
def save(scenario: Scenario, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Save a scenario, with its links to other files kept good. A scenario holds no comments, so none are written."""
    refuse_to_replace(path, named_files(scenario))
    if not overwrite and os.path.lexists(path):
        raise ScenarioError(f"{path}: this file exists already.", "Choose another name, or give overwrite=True.")
    save_text(path, rewrite_links(dumps(scenario), scenario, Path(path).parent))


@takes_scenario
def preview(
    scenario: Scenario, ship: str, navigate: str | None = None, *, shots: bool = False, extra: bool = False
) -> Preview:
    """Make every move open to a ship, on the table as it stands after the scenario's orders.

    `navigate` is "dial", "token" or "both". `shots` adds the shots given and taken where each move ends.
    `extra` follows each move with each extra maneuver that a card such as Engine Techs gives.
    """
    return scenario.game.preview(scenario.table, ship, navigate, shots, extra)


@takes_scenario
def measure(scenario: Scenario, a: str, b: str) -> Measurement:
    """Measure from one piece to another, and rule on each shot that the first could take at the second."""
    return scenario.game.measure(scenario.table, a, b)


def draw(result: Drawn, path: str | os.PathLike[str], **options: Any) -> None:
    """Save a picture of a scenario or of any result, as PNG, SVG, GIF or HTML by the ending of `path`.

    The options are `event`, `size`, `arcs`, `whole` and `scenario`; docs/how-to/export.md describes them.
    """
    export.draw(cast(Any, result), path, **options)


def _in_a_notebook(result: Any) -> str:
    return export.as_svg(result)


Drawn.painter = _in_a_notebook
