"""The types of piece that a player can add to a table."""

from functools import cache

from searoom.rulesets.core.units import INCHES
from searoom.rulesets.dystopian_wars.model.profiles import Layer, PrintedProfile, printed_profiles
from searoom.rulesets.dystopian_wars.model.terrain import MARKERS, TERRAIN_FEATURES, Kind
from searoom.rulesets.game import Listing


@cache
def catalogue() -> tuple[Listing, ...]:
    """List each faction's models, with those on the surface first, and then the kinds of terrain."""
    ships = sorted(
        printed_profiles().values(), key=lambda each: (each.faction, each.profile.layer is not Layer.SURFACE)
    )
    return (*map(_ship_listing, ships), *map(_terrain_listing, Kind))


def _ship_listing(printed: PrintedProfile) -> Listing:
    profile = printed.profile
    figures = {
        "faction": printed.faction,
        "class": printed.ship_class,
        "layer": str(profile.layer),
        "mass": profile.mass,
        "speed": f"{INCHES.number(profile.min_speed):g}-{INCHES.number(profile.max_speed):g}",
        "turn": profile.turn_limit,
        **{key: getattr(profile, key) for key in ("armour", "hull", "crew")},
        "orbat": printed.orbat,
        "properties": ", ".join(profile.properties),
    }
    return Listing("ships", profile.name, frozendict(type=profile.name), frozendict(figures))


def _terrain_listing(kind: Kind) -> Listing:
    shape = {} if kind in MARKERS else {"diameter": 6 if kind is Kind.TERRITORY else 4}
    entry = frozendict({"type": str(kind), **shape})
    return Listing("obstacles", str(kind), entry, frozendict(solid="yes" if kind in TERRAIN_FEATURES else "no"))
