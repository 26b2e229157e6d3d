"""Orders that are not plotted on the table, such as passing or revealing a dial, and editing any order's keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Form, Option, Picker
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.order_parts import OrderParts, order_text
from searoom.render.interaction.panel import Offer, Panel
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.file.editing import written

#: No more than this are offered in the panel itself.
FEW = 6


class DicePlace(NamedTuple):
    """The part of an order that states what was rolled."""

    #: The key of the list whose one entry holds the dice, as a volley does. It is None if the order itself holds them.
    key: str | None
    model: type[Spec]


class OtherOrders:
    """Offers the legal orders that are not moves, and the forms that edit any order."""

    def __init__(self, context: Context, commit: Callable[[OrderData], None]) -> None:
        self.context, self.commit = context, commit
        self._job: Job[list[OrderData]] | None = None
        #: The order whose list, such as a stack of dials, is being put together.
        self._building: OrderData | None = None

    def refresh(self) -> None:
        """A game that keeps turns has orders that a player must be shown. Otherwise they wait to be asked for."""
        self._job = self._find() if self.context.document.scenario.table.status() else None

    def show(self, panel: Panel, ship: str | None) -> None:
        """Offer the simplest of a ship's orders, or of those that name no ship."""
        found = (self._job.result if self._job else None) or []
        own = [parts for parts in map(OrderParts.of, found) if parts.piece == ship and parts.is_simple]
        orders, lists = [parts.order for parts in own], {parts.list_key for parts in own}
        if len(own) > FEW and len(lists) == 1 and (key := lists.pop()):
            self._build(panel, orders, key)
        else:
            panel.buttons(Offer(order_text(order, named=False), partial(self.commit, order)) for order in orders[:FEW])

    def pick(self) -> None:
        if self._job and self._job.result is not None:
            self._offer(self._job.result)
        else:
            self._find(self._offer)

    def edit(self, order: OrderData) -> None:
        """Commit an order once the user has set any of its keys."""
        self._fill(order, type(self.context.game.parse_order(order)))

    def takes_dice(self, order: OrderData) -> bool:
        return not self._dice_place(order).model.model_fields.keys().isdisjoint(self.context.game.info.dice_keys)

    def ask_dice(self, order: OrderData) -> None:
        """Commit an order once the user has said what was rolled for it."""
        (inner, model), examples = self._dice_place(order), self.context.game.info.dice_keys
        values, keys = order[inner][0] if inner else order, [key for key in examples if key in model.model_fields]

        def commit(changes: dict[str, Any]) -> None:
            self.commit({**order, inner: [_merged(values, changes)]} if inner else _merged(order, changes))

        title = "What was rolled, spent and drawn?"
        self.context.overlays.open(
            Form(self.context.overlays, title, values, model, commit, "Commit", only=keys, examples=examples)
        )

    def _dice_place(self, order: OrderData) -> DicePlace:
        parsed = self.context.game.parse_order(order)
        for key, value in parsed:
            match value:
                case [Spec() as entry]:
                    return DicePlace(key, type(entry))
        return DicePlace(None, type(parsed))

    def _fill(self, order: OrderData, model: type[Spec] | None) -> None:
        def commit(changes: dict[str, Any]) -> None:
            self.commit(_merged(order, changes))

        context = self.context
        context.overlays.open(
            Form(context.overlays, "Order", order, model, commit, "Commit", examples=context.game.info.dice_keys)
        )

    def _build(self, panel: Panel, orders: Sequence[OrderData], key: str) -> None:
        """Add a row of buttons for each item, where the orders are too many to list and differ only in one list."""
        now = self._building if self._building and self._building in orders else orders[0]
        for i in range(len(now[key])):
            panel.heading(f"{key}: {i + 1} of {len(now[key])}")
            near = [o for o in orders if o[key] == [*now[key][:i], o[key][i], *now[key][i + 1 :]]]
            panel.buttons([Offer(written(o[key][i]), partial(setattr, self, "_building", o), o == now) for o in near])
        panel.gap()
        panel.buttons([Offer(f"Set these {key}", partial(self.commit, now))])

    def _find(self, then: Callable[[list[OrderData]], None] | None = None) -> Job[list[OrderData]]:
        game, table = self.context.game, self.context.document.scenario.table
        label = "Listing the orders" if then else ""
        return self.context.overlays.start(
            label, lambda _: [o for o in game.legal_orders(table) if OrderParts.of(o).move is None], then
        )

    def _offer(self, orders: list[OrderData]) -> None:
        ship = self.context.selected

        def write() -> None:
            picker.close()
            self._fill({"ship": ship} if ship else {}, None)

        orders = sorted(orders, key=lambda order: OrderParts.of(order).piece != ship)
        options = [Option(order_text(order), "", partial(self.edit, order)) for order in orders]
        picker = Picker(self.context.overlays, "Other orders", options, [Offer("Write an order", write)])
        self.context.overlays.open(picker)


def _merged(values: Mapping[str, Any], changes: Mapping[str, Any]) -> OrderData:
    return {key: value for key, value in {**values, **changes}.items() if value is not None}
