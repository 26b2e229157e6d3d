"""What each card does. Importing this attaches the cards to their timing windows."""

import difflib
from functools import cache, lru_cache

from searoom.rulesets.core import names
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES
from searoom.rulesets.star_wars.cards import campaign, damage_cards, maneuver_upgrades, upgrades
from searoom.rulesets.star_wars.play.card_effects import FLEET_WIDE, MODELLED, SHORT_NAMES
from searoom.rulesets.star_wars.play.damage import CARDS
from searoom.rulesets.star_wars.play.game_start import OBJECTIVES

__all__ = ["UPGRADES", "campaign", "damage_cards", "hint", "maneuver_upgrades", "upgrade", "upgrades"]

UPGRADES = sorted((MODELLED | FLEET_WIDE) - {*ABILITIES, *CARDS, *OBJECTIVES})
_NICKNAMES = {
    "Thrawn": "Grand Admiral Thrawn",
    "Madine": "General Madine",
    "Raddus": "Admiral Raddus",
    "Jerjerrod": "Moff Jerjerrod",
    "Commander Leia": "Leia Organa (commander)",
    "Leia (commander)": "Leia Organa (commander)",
    "Leia (officer)": "Leia Organa (officer)",
    "G-8": "G-8 Experimental Projector",
    "Phylon Q7": "Phylon Q7 Tractor Beams",
}


def _key(name: str) -> str:
    return "".join(SHORT_NAMES.get(word, word) for word in names.words(name))


@cache
def _spellings() -> dict[str, str]:
    spellings = {_key(typed): card for typed, card in (_NICKNAMES | {card: card for card in UPGRADES}).items()}
    commanders = FLEET_WIDE | {"Grand Admiral Thrawn"}
    return {key + "commander": card for key, card in spellings.items() if card in commanders} | spellings


def upgrade(typed: str) -> str | None:
    """Find the modelled card of this name. Part of a name will not do, since many cards are not modelled.

    >>> upgrade("engine techs"), upgrade("Leia Organa (off)"), upgrade("Engine Techs [Nexus]")
    ('Engine Techs', 'Leia Organa (officer)', None)
    """
    return _spellings().get(_key(typed))


@lru_cache(maxsize=1024)
def hint(typed: str) -> str:
    """Suggest the modelled card whose name is nearly this one, if any."""
    near = [_spellings()[key] for key in difflib.get_close_matches(_key(typed), _spellings(), 1, 0.88)]
    found = names.matches(typed, UPGRADES) or near
    return f"if {typed!r} is {names.listed(map(repr, found), 'or')}, write that, and it takes effect." if found else ""
