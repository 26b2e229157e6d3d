"""Orders that are not plotted on the table, such as passing or revealing a dial, and editing any order's keys."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from render.viewer.dialogs import Form, Option, Picker
from render.viewer.jobs import Job
from render.viewer.mode import Desk
from render.viewer.widgets import Button, Column
from rulesets.core.results import OrderData
from scenarios.editing import written

#: No more than this are offered in the panel itself.
FEW = 6


class OtherOrders:
    def __init__(self, desk: Desk, commit: Callable[[OrderData], None]) -> None:
        self.desk, self.commit = desk, commit
        self._job: Job[list[OrderData]] | None = None

    def refresh(self) -> None:
        """A game that keeps turns has orders that a player must be shown. Otherwise they wait to be asked for."""
        self._job = self._find() if self.desk.document.scenario.table.status() else None

    def show(self, column: Column, ship: str | None) -> None:
        """The simplest of a ship's orders, or of those that name no ship."""
        found = (self._job.result if self._job else None) or []
        own = [order for order in found if order.get("ship") == ship and len(order) <= 2]
        words = [{key: value for key, value in order.items() if key != "ship"} for order in own]
        column.buttons([Button(order_text(w), partial(self.commit, o)) for w, o in zip(words, own[:FEW], strict=False)])

    def pick(self) -> None:
        if self._job and self._job.result is not None:
            self._offer(self._job.result)
        else:
            self._find(self._offer)

    def edit(self, order: OrderData) -> None:
        """Commit an order once the user has set any of its keys."""

        def commit(changes: dict[str, Any]) -> None:
            self.commit({key: value for key, value in (order | changes).items() if value is not None})

        model = type(self.desk.game.read_order(order)) if order else None
        self.desk.shell.open(Form(self.desk.shell, "Order", order, model, commit, "Commit"))

    def _find(self, then: Callable[[list[OrderData]], None] | None = None) -> Job[list[OrderData]]:
        game, table = self.desk.game, self.desk.document.scenario.table
        label = "Listing the orders" if then else ""
        return self.desk.shell.start(label, lambda _: [o for o in game.legal_orders(table) if "move" not in o], then)

    def _offer(self, orders: list[OrderData]) -> None:
        def write() -> None:
            picker.close()
            self.edit({})

        options = [Option(order_text(order), "", partial(self.edit, order)) for order in orders]
        picker = Picker(self.desk.shell, "Other orders", options, [Button("Write an order", write)])
        self.desk.shell.open(picker)


def order_text(order: OrderData) -> str:
    """
    >>> order_text({"ship": "corvette", "reveal": True, "dials": ["repair", "navigate"]})
    'corvette: reveal, dials repair navigate'
    """

    def said(key: str, value: object) -> str:
        values = value if isinstance(value, list) else [] if value is True else [value]
        return " ".join([key.replace("_", " "), *map(written, values)])

    rest = ", ".join(said(key, value) for key, value in order.items() if key != "ship")
    return f"{order['ship']}: {rest}" if "ship" in order else rest
