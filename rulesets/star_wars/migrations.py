"""Changes to a scenario that was saved in an older format, so that it still opens."""

from typing import Any

from searoom.rulesets.core.typography import plain_marks
from searoom.rulesets.schema.setup import saved_entries
from searoom.rulesets.star_wars.model.card_names import marked_if_unknown
from searoom.rulesets.star_wars.model.course import TWO_OR_THREE_JOINTS


def mark_own_cards(data: dict[str, Any]) -> None:
    """Format 1 took any name for an upgrade or an objective. Those that are not official become the user's own."""
    for ship in saved_entries(data, "ships"):
        if "upgrades" in ship:
            ship["upgrades"] = _marked(ship["upgrades"], "upgrades")
    if "objective" in data:
        data["objective"] = _marked(data["objective"], "objectives")


def _marked(saved: object, group: str) -> object:
    if isinstance(saved, list):
        return [_marked(name, group) for name in saved]
    return marked_if_unknown(str(saved), group) if isinstance(saved, str | int | float) else saved


def drop_lone_dashes(data: dict[str, Any]) -> None:
    """Format 1 read the dash in "R1 - R1" as a separator, and it might now be a straight joint."""
    for order in saved_entries(data, "orders"):
        if TWO_OR_THREE_JOINTS.fullmatch(move := plain_marks(str(order.get("move"))[:200])):
            order["move"] = move.upper().replace(" - ", " ")


def keep_obstruction(data: dict[str, Any]) -> None:
    """Format 1 let dials and squadrons hide obstacles. A file whose attacks were rolled that way keeps that reading."""
    figures = data.get("figures", {})
    attacks = any("attack" in order for order in saved_entries(data, "orders"))
    if attacks and data.get("obstacles") and str(data.get("edition")) != "1.5" and isinstance(figures, dict):
        data["figures"] = {"covered_obstacles": "hidden", **figures}
