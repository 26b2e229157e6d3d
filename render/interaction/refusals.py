"""The players' last word: whatever a rule of play refuses, they can allow."""

import re
from collections.abc import Callable, Sequence

from searoom.render.interaction.overlays import Dialog, Overlays
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Field
from searoom.rulesets.core.errors import IllegalOrder, SearoomError
from searoom.rulesets.core.results import OrderData

ALLOW = "Allow anyway"


def refusal_text(error: SearoomError) -> str:
    """Word a refusal for a player, without any advice on what to write in a file."""
    advice = [sentence for sentence in re.split(r"(?<=\.) ", error.fix) if not re.search("=|order", sentence)]
    return " ".join(["Not allowed:", error.message, *advice]).strip()


def may_be_allowed(error: SearoomError | None) -> bool:
    return isinstance(error, IllegalOrder) and error.allowable


def attempt(overlays: Overlays, action: Callable[[OrderData], object], order: OrderData) -> None:
    """Do something with an order. If a rule of play forbids it, offer to do it anyway."""
    try:
        action(order)
    except IllegalOrder as error:
        if not error.allowable:
            raise
        overlays.open(Refusal(overlays, error, lambda reason: action({**order, "allow": reason})))


class Refusal(Dialog):
    """Says why an order is refused, and takes the players' reason for allowing it."""

    kind = "form"

    def __init__(self, overlays: Overlays, error: SearoomError, allow: Callable[[str], object]) -> None:
        super().__init__(overlays, "The rules forbid this")
        self._text, self._allow = refusal_text(error), allow
        self.fields["reason"] = Field("reason", "agreed at the table", first=True, label="Allowed because")

    def fill_panel(self, panel: Panel) -> None:
        panel.text(self._text)

    def buttons(self) -> Sequence[Offer]:
        return [Offer("Cancel", self.close), Offer(ALLOW, self._submit, chosen=True)]

    def _submit(self) -> None:
        self._allow(self.fields["reason"].text.strip() or "no reason given")
        self.overlays.dialogs.clear()  # with the form that the order came from
