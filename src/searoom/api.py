"""The names that `import searoom` gives."""

import os
from typing import Any, cast

from searoom.batch import apply, clearances, land, legal_orders, shots
from searoom.photo import from_photo
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError, SearoomError
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.results import Drawn, Measurement, Preview
from searoom.scenarios.analysis.odds import Odds, odds
from searoom.scenarios.analysis.plan import Plan, plan
from searoom.scenarios.analysis.shapes import shapes
from searoom.scenarios.analysis.threats import Threats, threats
from searoom.scenarios.file.loader import from_data as from_dict
from searoom.scenarios.file.loader import load, loads
from searoom.scenarios.scenario import Replay, Scenario, run, takes_scenario
lazy from searoom.render.export import save as export

__all__ = [
    "Event",
    "IllegalOrder",
    "Measurement",
    "Odds",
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
    "shapes",
    "shots",
    "threats",
]


@takes_scenario
def preview(scenario: Scenario, ship: str, navigate: str | None = None, *, shots: bool = False) -> Preview:
    """Make every move open to a ship, on the table as it stands after the scenario's orders.

    `navigate` is "dial", "token" or "both". `shots` adds the shots given and taken where each move ends.
    """
    return scenario.game.preview(scenario.table, ship, navigate, shots)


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
