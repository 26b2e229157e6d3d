"""The players' last word: whatever a rule of play refuses, they can allow."""

import re
from collections.abc import Callable, Mapping

from searoom.render.interaction.dialogs import TextForm
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.view import Field, Line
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
        offer_to_allow(overlays, error, lambda reason: action({**order, "allow": reason}))


def offer_to_allow(overlays: Overlays, error: SearoomError, allow: Callable[[str], object]) -> None:
    """Say why an order is refused, and give `allow` the players' reason for allowing it."""

    def take(texts: Mapping[str, str]) -> None:
        allow(texts["reason"].strip() or "no reason given")
        overlays.dialogs.clear()  # with the form that the order came from

    reason = Field("reason", "agreed at the table", first=True, label="Allowed because")
    TextForm(overlays, "The rules forbid this", [reason], ALLOW, take, Line(refusal_text(error))).open()
