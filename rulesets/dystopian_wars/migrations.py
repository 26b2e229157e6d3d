"""Opening files that an earlier release saved."""

from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.dystopian_wars.model.profile_specs import NEEDED, printed_names
from searoom.rulesets.dystopian_wars.model.terrain import KIND_WORDS, Kind
from searoom.rulesets.path_moves.terrain import migrate_terrain
from searoom.rulesets.schema.setup import saved_entries

#: The only profiles that format 1 knew.
_FORMAT_1_PROFILES = ("Constitution", "Columbia", "Pugio", "Gladius", "Mars", "Chevalier", "Ecuyere")


def from_format_1(data: dict[str, Any]) -> None:
    """Keep a player's own types and terrain as they were, and every order legal."""
    # Resolving what its players resolved themselves could sink a ship that a later order moves.
    if data.get("orders"):
        data.setdefault("by_hand", True)
    migrate_terrain(data, KIND_WORDS, {"like": str(Kind.TERRAIN)})
    for group, key in (("types", "name"), ("ships", "type")):
        for entry in saved_entries(data, group):
            name = str(entry.get(key))[:100]
            was_known = any(names.matches(word, _FORMAT_1_PROFILES) for word in names.words(name))
            if printed_names(name) and not was_known and "like" not in entry and entry.keys() & set(NEEDED):
                entry["own_profile"] = True
