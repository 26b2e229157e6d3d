"""A scenario, and what comes of ruling on its orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.results import Drawn
from searoom.rulesets.core.table import Table
from searoom.rulesets.game import Game
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.step import Step, rule

Call = TypeVar("Call", bound=Callable[..., Any])


@dataclass(frozen=True, kw_only=True, eq=False)
class Scenario(Drawn):
    #: What messages call it: the file's name.
    source: str
    #: The folder in which the files that it names are looked for.
    folder: Path | None = field(repr=False)
    #: As it was written, with its top-level keys in one spelling.
    data: Mapping[str, Any] = field(repr=False)
    game: Game[Any] = field(repr=False)
    title: str
    #: Before any order.
    start: Table = field(repr=False)
    orders: tuple[Spec, ...] = field(repr=False)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Raises IllegalOrder."""
        steps, table = [], self.start
        for number, order in enumerate(self.orders, 1):
            with located(self.source, f"order {number}"):
                steps.append(rule(self.game, table, order))
            table = steps[-1].after
        return tuple(steps)

    @cached_property
    def table(self) -> Table:
        """After all the orders."""
        return self.steps[-1].after if self.orders else self.start

    def before(self, number: int | None) -> Scenario:
        """Without that order, counted from 1, and those after it."""
        if number is None:
            return self
        if not 1 <= number <= len(self.orders):
            raise ScenarioError(
                f"{self.source} has {counted(len(self.orders), 'order')}, so there is no order {number}."
            )
        written = {**self.data, "orders": self.data["orders"][: number - 1]}
        return replace(self, data=written, orders=self.orders[: number - 1])

    def __getstate__(self) -> dict[str, Any]:
        # Rulings are large, and come out the same when they are made again.
        return {name: getattr(self, name) for name in self.__dataclass_fields__ if name in vars(self)}

    def then(self, data: Mapping[str, Any]) -> Scenario:
        """With one more order. Only that order is ruled on."""
        before = self.table
        with located(self.source, f"order {len(self.orders) + 1}"):
            if not isinstance(data, Mapping):
                raise ScenarioError("an order must be a dict.", 'Write it like {"ship": "a", "move": "0 R1"}.')
            order = self.game.parse_order(data)
            step = rule(self.game, before, order)
        written = {**self.data, "orders": [*self.data.get("orders", ()), dict(data)]}
        longer = replace(self, data=written, orders=(*self.orders, order))
        vars(longer)["steps"] = (*self.steps, step)
        return longer


@dataclass(frozen=True, eq=False)
class Replay(Drawn):
    """The rulings on a scenario's orders."""

    scenario: Scenario
    steps: Sequence[Step] = field(repr=False)

    @cached_property
    def events(self) -> Sequence[Event]:
        return [event for step in self.steps for event in step.events]

    @property
    def table(self) -> Table:
        return self.scenario.table

    def to_dict(self) -> dict[str, Any]:
        scenario, table = self.scenario, self.table
        unit = table.unit
        first = len(scenario.orders) - len(self.steps) + 1
        events = [{**e.to_dict(unit), "order": n} for n, step in enumerate(self.steps, first) for e in step.events]
        return {
            "game": scenario.game.info.name,
            "title": scenario.title,
            "unit": unit.name,
            "events": events,
            **unit.export(table.state()),
            "notes": list(scenario.start.notes),
            "figures": {figure.name: figure.to_dict(unit) for figure in table.parameters},
        }


def takes_scenario[Call: Callable[..., Any]](call: Call) -> Call:
    """For the public calls, so that a file's name or a result in the scenario's place gets a message."""

    @wraps(call)
    def checked(scenario: Any, *given: Any, **keys: Any) -> Any:
        if not isinstance(scenario, Scenario):
            fix = "its .scenario" if hasattr(scenario, "scenario") else "searoom.load(path)"
            raise TypeError(f"{call.__name__}() takes a Scenario, not a {type(scenario).__name__}. Give it {fix}.")
        return call(scenario, *given, **keys)

    return cast(Call, checked)


@takes_scenario
def run(scenario: Scenario) -> Replay:
    """Rule on each of a scenario's orders. Raises IllegalOrder for one that the rules forbid."""
    return Replay(scenario, scenario.steps)
