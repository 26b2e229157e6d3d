"""Forms that finish an order before it is committed: with any key, with real dice, or as a change by hand."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from searoom.render.interaction.context import Context
from searoom.render.interaction.forms import Form
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.schema.spec import Spec


class OrderForms:
    """Opens a form on an order, and commits what comes of it."""

    def __init__(self, context: Context, commit: Callable[[OrderData], None]) -> None:
        self.context, self.commit = context, commit

    def edit(self, order: OrderData) -> None:
        """Ask for any of an order's keys."""
        self._open("Order", order, type(self.context.game.parse_order(order)), self.commit)

    def write(self, piece: str | None) -> None:
        """Ask for an order as a file would have it."""
        self._open("Order", {"ship": piece} if piece else {}, None, self.commit)

    def change(self, title: str, order: OrderData, present: Mapping[str, Any]) -> None:
        """Ask for changes to the `present` values, which may all lie under one key of the order."""
        parsed = self.context.game.parse_order(order)
        key = next(iter(present))
        if isinstance(inner := getattr(parsed, key), Spec):
            self._open(title, {}, type(inner), lambda new: self.commit({**order, key: new}), present=present[key])
        else:
            self._open(title, order, type(parsed), self.commit, present=present)

    def takes_dice(self, order: OrderData) -> bool:
        _, model = self._dice_place(order)
        return not model.model_fields.keys().isdisjoint(self.context.game.info.dice_keys)

    def ask_dice(self, order: OrderData) -> None:
        """Ask what was rolled for an order."""
        inner, model = self._dice_place(order)
        keys = [key for key in self.context.game.info.dice_keys if key in model.model_fields]

        def commit(values: OrderData) -> None:
            self.commit({**order, inner: [values]} if inner else values)

        self._open("What was rolled, spent and drawn?", order[inner][0] if inner else order, model, commit, keys)

    def _dice_place(self, order: OrderData) -> tuple[str | None, type[Spec]]:
        """Find the part of an order that states what was rolled, and its model.

        The key is that of a list whose one entry holds the dice, as a volley does, or None for the order itself.
        """
        parsed = self.context.game.parse_order(order)
        for key, value in parsed:
            match value:
                case [Spec() as entry]:
                    return key, type(entry)
        return None, type(parsed)

    def _open(
        self,
        title: str,
        values: OrderData,
        model: type[Spec] | None,
        then: Callable[[OrderData], None],
        first: Sequence[str] = (),
        present: Mapping[str, Any] = frozendict(),
    ) -> None:
        def apply(changes: dict[str, Any]) -> None:
            emptied: OrderData = {
                key: [] for key, new in changes.items() if new is None and isinstance(present.get(key), list)
            }
            then({key: value for key, value in (values | changes | emptied).items() if value is not None})

        overlays, info = self.context.overlays, self.context.game.info
        shown = first or list(present)
        Form(overlays, title, values, model, apply, "Commit", info=info, first=shown, present=present).open()
