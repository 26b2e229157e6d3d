"""Keeping the results of a file that was saved in format 1."""

from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.schema.setup import saved_entries
from searoom.rulesets.schema.spec import folded_keys


def from_format_1(data: dict[str, Any]) -> None:
    """Ask for placeholders, which were the default, and state each evasion, since none was rolled."""
    figures = data.get("figures", {})
    if not (isinstance(figures, dict) and data.get("ships")):
        return
    data["figures"] = figures = {"placeholder_cards": "used", **folded_keys(figures)}
    passes = "passes_if_clear" in names.folded(str(figures.get("contact")))
    for order in saved_entries(data, "orders"):
        if "move" in order and not order.get("ram"):
            order.setdefault("evade", passes)
