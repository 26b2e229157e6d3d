"""A scenario, and what comes of ruling on its orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, cast

from searoom.rulesets.core.errors import IllegalOrder, ScenarioError, SearoomError, located
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.results import Drawn
from searoom.rulesets.core.table import Table
from searoom.rulesets.game import Game
from searoom.rulesets.schema.setup import FORMAT
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.replay import Rulings, Step, rule_order, rule_orders
from searoom.scenarios.shared_list import SharedList
from searoom.scenarios.written import WrittenData, plain_copy

#: Orders. A fresh event holds the arrays of its ruling.
_MOST_KEPT_FRESH = 400
_RULES_CORRECTED = (
    "An earlier release saved this file. A rule that has since been corrected may forbid this order, "
    "or change an earlier one: the changelog says how to keep each."
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Scenario(Drawn):
    """A table and the orders given on it. They are ruled on when a result is first asked for."""

    #: What messages call it: the file's name.
    source: str
    #: The folder in which the files that it names are looked for.
    folder: Path | None = field(repr=False)
    #: As it was written, with its top-level keys in one spelling.
    data: WrittenData = field(repr=False)
    game: Game[Any] = field(repr=False)
    title: str
    #: Before any order.
    start: Table = field(repr=False)
    orders: Sequence[Spec] = field(repr=False)
    #: The format that the file was saved in.
    saved_format: int = FORMAT
    #: What it took from rosters as they are now. A saved copy has no such notes, so they are no part of a result.
    roster_notes: tuple[str, ...] = field(default=(), repr=False)
    #: Holds the rulings once they are made. A copy made with `replace` starts without them.
    _cache: list[Rulings] = field(default_factory=list, init=False, repr=False)

    @property
    def steps(self) -> Sequence[Step]:
        """The ruling on each order. Raises IllegalOrder."""
        return self._rulings(explain=True).steps

    @property
    def table(self) -> Table:
        """The table after all the orders. Raises IllegalOrder."""
        return self._rulings(explain=False).table

    def to_dict(self) -> dict[str, Any]:
        """Give a fresh copy of its plain data, orders included, in the shape of the file and in the latest format."""
        return {"format": FORMAT, **self.data}

    def before(self, number: int | None) -> Scenario:
        """Cut the scenario short just before an order, counted from 1."""
        if number is None:
            return self
        if not 1 <= number <= len(self.orders):
            raise ScenarioError(
                f"{self.source} has {counted(len(self.orders), 'order')}, so there is no order {number}."
            )
        return self._with_first_orders(number - 1)

    def as_far_as_legal(self, known: Sequence[Step] = ()) -> tuple[Scenario, SearoomError | None]:
        """Cut the scenario short before any order that is refused, and give the reason.

        `known` are rulings on its first orders that need not be made again.
        """
        so_far = Rulings(known[-1].after.without_cache() if known else self.start, SharedList.of(known))
        rulings, refusal = rule_orders(self.game, so_far, self.orders[len(known) :], explain=True)
        legal = self._with_first_orders(len(rulings.steps))
        legal._cache.append(rulings)
        return legal, refusal and self._with_advice(refusal)

    def _with_advice(self, refusal: SearoomError) -> SearoomError:
        """Tell the user of an older file why an order that once stood may now be refused."""
        if self.saved_format < FORMAT and isinstance(refusal, IllegalOrder):
            refusal.fix = "\n  ".join(filter(None, [refusal.fix, _RULES_CORRECTED]))
        return refusal

    def apply(self, data: Mapping[str, Any]) -> Replay:
        """Rule on one more order, and on no other. Nothing is explained until it is read."""
        so_far = self._rulings(explain=False)
        with located(self.source, f"order {len(self.orders) + 1}"):
            if not isinstance(data, Mapping):
                raise ScenarioError("an order must be a dict.", 'Write it like {"ship": "a", "move": "0 R1"}.')
            order = self.game.parse_order(plain_copy(data))
            rulings, events = rule_order(self.game, so_far, order, explain=False)
        longer = replace(self, data=self.data.with_order(data), orders=SharedList.of(self.orders).plus([order]))
        longer._cache.append(rulings)
        return Replay(longer, (Step(so_far.table, order, tuple(events), rulings.table),))

    def then(self, data: Mapping[str, Any]) -> Scenario:
        """Give the scenario with one more order."""
        return self.apply(data).scenario

    def _rulings(self, *, explain: bool, fresh: bool = False) -> Rulings:
        if not self._cache:
            rulings, refusal = rule_orders(self.game, Rulings(self.start), self.orders, explain=explain, fresh=fresh)
            if refusal:
                with located(self.source, f"order {len(rulings.steps) + 1}"):
                    raise self._with_advice(refusal)
            self._cache.append(rulings)
        return self._cache[0]

    def _with_first_orders(self, count: int) -> Scenario:
        return replace(self, data=self.data.with_first_orders(count), orders=self.orders[:count])

    def __getstate__(self) -> dict[str, object]:
        # Rulings are large, and come out the same when they are made again.
        return {each.name: getattr(self, each.name) for each in fields(self)} | {"_cache": []}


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
            "figures": {parameter.name: parameter.to_dict(unit) for parameter in table.parameters},
        }


def takes_scenario[Call: Callable[..., Any]](call: Call) -> Call:
    """Make a public call say what is wrong when a file's name or a result is given in place of the scenario."""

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


def run_to_draw(scenario: Scenario) -> Replay:
    """Run a scenario whose events will all be drawn at once. Unless it is long, it spends memory to rule only once."""
    return Replay(scenario, scenario._rulings(explain=True, fresh=len(scenario.orders) <= _MOST_KEPT_FRESH).steps)
