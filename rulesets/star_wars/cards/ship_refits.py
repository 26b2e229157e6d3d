"""The upgrades that change a ship's card for the whole game."""

from collections.abc import Collection
from copy import replace

from searoom.rulesets.star_wars.model.card_rules import MODELLED
from searoom.rulesets.star_wars.model.cards import ShipCard
from searoom.rulesets.star_wars.play.ignition import SPHA_T

MODELLED.update(("Amity", "Expanded Hangar Bay", SPHA_T))


def refitted(card: ShipCard, upgrades: Collection[str]) -> ShipCard:
    """Give a ship's card as its upgrades leave it."""
    if "Amity" in upgrades:
        card = replace(card, defense_tokens=(*card.defense_tokens, "evade"))
    if "Expanded Hangar Bay" in upgrades:
        card = replace(card, squadron=card.squadron + 1)
    if SPHA_T in upgrades:
        battery = card.battery | {"special": (0, 5, 1)}
        card = replace(card, squadron=max(card.squadron - 2, 0), battery=battery)
        card = replace(card, special_zones=("front", "left", "right"), special_zone="front")
    return card
