"""Changes to a scenario that was saved in an older format, so that it still opens."""

from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.names import folded
from searoom.rulesets.core.typography import plain_marks
from searoom.rulesets.schema.setup import saved_entries
from searoom.rulesets.star_wars.model import cards
from searoom.rulesets.star_wars.model.card_names import OWN, candidates, marked_if_unknown
from searoom.rulesets.star_wars.model.course import TWO_OR_THREE_JOINTS

GAUNTLET = "Mandalorian Gauntlet Fighter"


def mark_own_cards(data: dict[str, Any]) -> None:
    """Format 1 took any name for an upgrade or an objective. Those that are not official become the user's own."""
    for ship in saved_entries(data, "ships"):
        if "upgrades" in ship:
            ship["upgrades"] = _marked(ship["upgrades"], "upgrades")
    if "objective" in data:
        data["objective"] = _marked(data["objective"], "objectives")


def keep_squadron_cards(data: dict[str, Any]) -> None:
    """Format 1 knew no ace, and had the Gauntlet's dice wrong. Its orders keep the cards that they had."""
    attackers = {names.folded(str(order.get("ship"))) for order in saved_entries(data, "orders") if "attack" in order}
    for squadron in saved_entries(data, "squadrons"):
        name = str(squadron.get("type"))[:90]
        plain = names.matches(str(squadron.get("like", name))[:100], _names_of("squadrons"))
        if plain == [GAUNTLET] and names.folded(str(squadron.get("id"))) in attackers:
            squadron.setdefault("anti_squadron", [0, 2, 1])
        elif not plain and {"speed", "hull"} <= squadron.keys() and names.matches(name, _names_of("aces")):
            squadron["type"] = f"{name} {OWN}"


def _names_of(group: str) -> list[str]:
    return [card["name"] for card in cards.data(group)]


def _marked(saved: object, group: str) -> object:
    if isinstance(saved, list):
        return [_marked(name, group) for name in saved]
    return marked_if_unknown(str(saved), group) if isinstance(saved, str | int | float) else saved


def drop_lone_dashes(data: dict[str, Any]) -> None:
    """Format 1 read the dash in "R1 - R1" as a separator, and it might now be a straight joint."""
    for order in saved_entries(data, "orders"):
        if TWO_OR_THREE_JOINTS.fullmatch(move := plain_marks(str(order.get("move"))[:200])):
            order["move"] = move.upper().replace(" - ", " ")


def keep_targeting_points(data: dict[str, Any]) -> None:
    """Format 1 had two chassis's side points elsewhere. A file with attacks keeps the lines of sight that they had."""
    earlier = {"mc80-liberty": [26.5, -21.1], "quasar": [18.1, -13.4]}
    if not any("attack" in order for order in saved_entries(data, "orders")):
        return
    for ship in saved_entries(data, "ships"):
        types = names.matches(str(ship.get("like", ship.get("type")))[:100], _names_of("ships"), cards.SHORT_NAMES)
        chassis = {card["chassis"] for card in cards.data("ships") if card["name"] in types}
        if len(chassis) == 1 and chassis <= earlier.keys() and ship.keys().isdisjoint({"chassis", "targeting_points"}):
            ship["targeting_points"] = {"side": earlier[chassis.pop()]}


def keep_points(data: dict[str, Any]) -> None:
    """Format 1 left upgrades out of a ship's usual cost. A game that has begun keeps its first player and its score."""
    if not (folded(str(data.get("play"))) == "game" and saved_entries(data, "orders")):
        return
    own_types = {folded(str(entry.get("name"))) for entry in saved_entries(data, "types")}
    for ship in saved_entries(data, "ships"):
        types = names.matches(str(ship.get("like", ship.get("type")))[:100], _names_of("ships"), cards.SHORT_NAMES)
        costs = {card["points"] for card in cards.data("ships") if card["name"] in types}
        if (
            ship.get("upgrades")
            and len(costs) == 1
            and own_types.isdisjoint(map(folded, [str(ship.get("type")), *types]))
        ):
            ship.setdefault("points", costs.pop())


def keep_obstruction(data: dict[str, Any]) -> None:
    """Format 1 let dials and squadrons hide obstacles. A file whose attacks were rolled that way keeps that reading."""
    figures = data.get("figures", {})
    attacks = any("attack" in order for order in saved_entries(data, "orders"))
    if attacks and data.get("obstacles") and str(data.get("edition")) != "1.5" and isinstance(figures, dict):
        data["figures"] = {"covered_obstacles": "hidden", **figures}


#: Upgrades that change attacks by themselves, and that format 1 left to the players: first those that act only when
#: their own ship attacks or defends, and then those that reach further.
_OWN_ATTACK_CARDS = frozenset(
    {
        "Advanced Projectors", "Enhanced Armament", "Expanded Launchers", "Flak Guns", "High-Capacity Ion Turbines",
        "Iden Versio", "Insidious", "Lucid Voice", "Rapid Reload", "Spinal Armament",
    }
)  # fmt: skip
_OTHER_ATTACK_CARDS = frozenset(
    {"General Cracken", "General Romodi", "Jamming Field", "Mon Mothma", "Plo Koon (commander)", "Stronghold"}
)


def keep_attacks_without_cards(data: dict[str, Any]) -> None:
    """Have each saved attack skip the upgrades that did nothing in format 1, so that its dice stay as they were."""
    held = {folded(str(ship.get("id"))): _official(ship.get("upgrades")) for ship in saved_entries(data, "ships")}
    reaching = _OTHER_ATTACK_CARDS & {card for cards in held.values() for card in cards}
    for order in saved_entries(data, "orders"):
        parties = [held.get(folded(str(order.get(key))), set()) for key in ("ship", "attack")]
        if "attack" in order and (cards := reaching | (_OWN_ATTACK_CARDS & (parties[0] | parties[1]))):
            skipped = order.get("skip", [])
            order["skip"] = [*(skipped if isinstance(skipped, list) else [skipped]), *sorted(cards)]


def _official(saved: object) -> set[str]:
    found = (candidates(str(typed), "upgrades") for typed in (saved if isinstance(saved, list) else [saved]))
    return {cards[0] for cards in found if len(cards) == 1}
