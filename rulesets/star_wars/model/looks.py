"""The colour of each faction, the picture for each class of ship and kind of squadron, and the symbol on each token."""

from functools import cache

from searoom.rulesets.core.readouts import Livery, Symbol

LIVERIES: frozendict[str, Livery] = frozendict(rebel="orange", empire="blue", republic="white", separatist="teal")
SYMBOLS: frozendict[str, Symbol] = frozendict(
    {
        "navigate": "arrow",
        "squadron": "wings",
        "repair": "wrench",
        "concentrate fire": "crosshair",
        "brace": "shield",
        "redirect": "turn",
        "evade": "swerve",
        "contain": "box",
        "salvo": "burst",
        "scatter": "dots",
    }
)
#: For each picture, words of the names that have it. The first match counts.
_SILHOUETTES = {
    "broad wedge": ("victory", "acclamator"),
    "forked wedge": ("arquitens", "gladiator"),
    "dagger": ("raider", "star dreadnought"),
    "striped wedge": ("venator",),
    "domed wedge": ("interdictor",),
    "tee": ("onager", "starhawk"),
    "delta": ("quasar",),
    "wedge": ("imperial",),
    "convoy": ("gozanti", "gr-75"),
    "hammerhead": ("cr90", "hammerhead", "consular"),
    "spar": ("nebulon", "munificent", "recusant"),
    "winged whale": ("mc80 star", "mc80 battle"),
    "whale": ("mc80", "mc75"),
    "finned whale": ("assault frigate",),
    "spindle": ("mc30", "providence", "hardcell"),
    "twin panel": ("tie fighter",),
    "twin dagger": ("tie interceptor", "vulture"),
    "twin pod": ("tie bomber", "hyena"),
    "bent panel": ("tie advanced", "belbullab"),
    "three-pointed": ("tie defender", "tie phantom", "tri-fighter"),
    "cross": ("x-wing", "z-95", "e-wing", "arc-170"),
    "fork": ("y-wing", "scurrg"),
    "dart": ("a-wing", "delta-7", "hwk", "aggressor"),
    "blade": ("b-wing", "yv-666", "firespray"),
    "shuttle": ("lambda", "v-19", "gauntlet"),
    "saucer": ("yt-", "vcx", "lancer", "jumpmaster", "decimator"),
}


@cache
def silhouette(name: str, otherwise: str) -> str:
    """Choose the picture for a class of ship or a kind of squadron."""
    matches = (picture for picture, words in _SILHOUETTES.items() if any(word in name.lower() for word in words))
    return next(matches, otherwise)
