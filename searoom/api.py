"""The names that `import searoom` gives."""

from rulesets.core.errors import IllegalOrder, ScenarioError, SearoomError
from rulesets.core.events import Event
from rulesets.core.results import Measurement, Preview
from scenarios.loader import load, loads
from scenarios.scenario import Replay, Scenario, run

__all__ = [
    "Event",
    "IllegalOrder",
    "Measurement",
    "Preview",
    "Replay",
    "Scenario",
    "ScenarioError",
    "SearoomError",
    "load",
    "loads",
    "measure",
    "preview",
    "run",
]


def preview(scenario: Scenario, ship: str, navigate: str | None = None, *, shots: bool = False) -> Preview:
    """Every move open to a ship, on the table as it stands after the scenario's orders.

    `navigate` is "dial", "token" or "both". `shots` adds the shots given and taken where each move ends.
    """
    return scenario.game.preview(scenario.table, ship, navigate, shots)


def measure(scenario: Scenario, a: str, b: str) -> Measurement:
    """The distance from one piece to another, and each shot that the first could take at the second."""
    return scenario.game.measure(scenario.table, a, b)
