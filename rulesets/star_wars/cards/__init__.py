"""What each card does. Importing this attaches the cards to their timing windows."""

from searoom.rulesets.star_wars.cards import (
    attack_upgrades,
    campaign,
    damage_cards,
    defense_upgrades,
    maneuver_upgrades,
    objective_cards,
    placement_upgrades,
    raid_upgrades,
    ship_refits,
    speed_upgrades,
    squadron_cards,
    upgrades,
)
from searoom.rulesets.star_wars.model.card_names import official
from searoom.rulesets.star_wars.model.card_rules import MODELLED

__all__ = [
    "UPGRADES",
    "attack_upgrades",
    "campaign",
    "damage_cards",
    "defense_upgrades",
    "is_modelled",
    "maneuver_upgrades",
    "objective_cards",
    "placement_upgrades",
    "raid_upgrades",
    "ship_refits",
    "speed_upgrades",
    "squadron_cards",
    "upgrades",
]


def is_modelled(card: str) -> bool:
    """Tell whether Searoom plays a card. Any other is left to the players."""
    return card in MODELLED


#: The upgrades that Searoom plays.
UPGRADES = sorted(filter(is_modelled, official("upgrades")))
