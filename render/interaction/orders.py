"""Orders that are not plotted on the table, such as passing or revealing a dial, and editing any order's keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from searoom.render.interaction.dialogs import Form, Option, Picker
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.mode import Desk
from searoom.render.interaction.panel import Offer, Panel
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.file.editing import written

#: No more than this are offered in the panel itself.
FEW = 6


class OtherOrders:
    def __init__(self, desk: Desk, commit: Callable[[OrderData], None]) -> None:
        self.desk, self.commit = desk, commit
        self._job: Job[list[OrderData]] | None = None
        #: The order whose list, such as a stack of dials, is being put together.
        self._building: OrderData | None = None

    def refresh(self) -> None:
        """A game that keeps turns has orders that a player must be shown. Otherwise they wait to be asked for."""
        self._job = self._find() if self.desk.document.scenario.table.status() else None

    def show(self, panel: Panel, ship: str | None) -> None:
        """The simplest of a ship's orders, or of those that name no ship."""
        found = (self._job.result if self._job else None) or []
        own = [order for order in found if order.get("ship") == ship and len(order) <= 2]
        keys = {key for order in own for key in order} - {"ship"}
        if len(own) > FEW and len(keys) == 1 and isinstance(own[0][key := keys.pop()], list):
            self._build(panel, own, key)
        else:
            panel.buttons([Offer(order_text(order, named=False), partial(self.commit, order)) for order in own[:FEW]])

    def pick(self) -> None:
        if self._job and self._job.result is not None:
            self._offer(self._job.result)
        else:
            self._find(self._offer)

    def edit(self, order: OrderData) -> None:
        """Commit an order once the user has set any of its keys."""
        self._fill(order, type(self.desk.game.parse_order(order)))

    def takes_dice(self, order: OrderData) -> bool:
        return not self._rolled_in(order)[1].model_fields.keys().isdisjoint(self.desk.game.info.dice_keys)

    def ask_dice(self, order: OrderData) -> None:
        """Commit an order once the user has said what was rolled for it."""
        (inner, model), examples = self._rolled_in(order), self.desk.game.info.dice_keys
        values, keys = order[inner][0] if inner else order, [key for key in examples if key in model.model_fields]

        def commit(changes: dict[str, Any]) -> None:
            self.commit({**order, inner: [_merged(values, changes)]} if inner else _merged(order, changes))

        title = "What was rolled, spent and drawn?"
        self.desk.shell.open(
            Form(self.desk.shell, title, values, model, commit, "Commit", only=keys, examples=examples)
        )

    def _rolled_in(self, order: OrderData) -> tuple[str, type[Spec]]:
        """The key of the list whose one entry holds the dice, as a volley does, if any; and what reads them."""
        read = self.desk.game.parse_order(order)
        for key, value in order.items():
            if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
                return key, type(getattr(read, key)[0])
        return "", type(read)

    def _fill(self, order: OrderData, model: type[Spec] | None) -> None:
        def commit(changes: dict[str, Any]) -> None:
            self.commit(_merged(order, changes))

        desk = self.desk
        desk.shell.open(Form(desk.shell, "Order", order, model, commit, "Commit", examples=desk.game.info.dice_keys))

    def _build(self, panel: Panel, orders: Sequence[OrderData], key: str) -> None:
        """A row of buttons for each item, where the orders are too many to list and differ only in one list."""
        now = self._building if self._building and self._building in orders else orders[0]
        for i in range(len(now[key])):
            panel.heading(f"{key}: {i + 1} of {len(now[key])}")
            near = [o for o in orders if o[key] == [*now[key][:i], o[key][i], *now[key][i + 1 :]]]
            panel.buttons([Offer(written(o[key][i]), partial(setattr, self, "_building", o), o == now) for o in near])
        panel.gap()
        panel.buttons([Offer(f"Set these {key}", partial(self.commit, now))])

    def _find(self, then: Callable[[list[OrderData]], None] | None = None) -> Job[list[OrderData]]:
        game, table = self.desk.game, self.desk.document.scenario.table
        label = "Listing the orders" if then else ""
        return self.desk.shell.start(label, lambda _: [o for o in game.legal_orders(table) if "move" not in o], then)

    def _offer(self, orders: list[OrderData]) -> None:
        ship = self.desk.selected

        def write() -> None:
            picker.close()
            self._fill({"ship": ship} if ship else {}, None)

        orders = sorted(orders, key=lambda order: order.get("ship") != ship)
        options = [Option(order_text(order), "", partial(self.edit, order)) for order in orders]
        picker = Picker(self.desk.shell, "Other orders", options, [Offer("Write an order", write)])
        self.desk.shell.open(picker)


def _merged(values: Mapping[str, Any], changes: Mapping[str, Any]) -> OrderData:
    return {key: value for key, value in {**values, **changes}.items() if value is not None}


def order_text(order: OrderData, named: bool = True) -> str:
    """
    >>> order_text({"ship": "corvette", "reveal": True, "dials": ["concentrate fire", "navigate"]})
    'corvette: reveal; dials concentrate fire, navigate'
    >>> order_text({"ship": "elohi", "fire": [{"position": "left", "target": "orc"}]}, named=False)
    'fire position left; target orc'
    """

    def said(value: object) -> str:
        if isinstance(value, dict):
            return order_text(value)
        return ", ".join(map(said, value)) if isinstance(value, list) else "" if value is True else written(value)

    rest = "; ".join(f"{key.replace('_', ' ')} {said(value)}".strip() for key, value in order.items() if key != "ship")
    return f"{order['ship']}: {rest}" if named and "ship" in order else rest
