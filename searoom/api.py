"""The names that `import searoom` gives."""

from rulesets.core.errors import IllegalOrder, ScenarioError, SearoomError
from rulesets.core.events import Event
from rulesets.core.results import Measurement, Preview
from scenarios.loader import from_data as from_dict
from scenarios.loader import load, loads
from scenarios.plan import Plan, plan
from scenarios.scenario import Replay, Scenario, run
from scenarios.threats import Threats, threats
from searoom.batch import apply, clearances, land, legal_orders, shots

__all__ = [
    "Event",
    "IllegalOrder",
    "Measurement",
    "Plan",
    "Preview",
    "Replay",
    "Scenario",
    "ScenarioError",
    "SearoomError",
    "Threats",
    "apply",
    "clearances",
    "from_dict",
    "land",
    "legal_orders",
    "load",
    "loads",
    "measure",
    "plan",
    "preview",
    "run",
    "shots",
    "threats",
]


def preview(scenario: Scenario, ship: str, navigate: str | None = None, *, shots: bool = False) -> Preview:
    """Every move open to a ship, on the table as it stands after the scenario's orders.

    `navigate` is "dial", "token" or "both". `shots` adds the shots given and taken where each move ends.
    """
    return scenario.game.preview(scenario.table, ship, navigate, shots)


def measure(scenario: Scenario, a: str, b: str) -> Measurement:
    """The distance from one piece to another, and each shot that the first could take at the second."""
    return scenario.game.measure(scenario.table, a, b)
