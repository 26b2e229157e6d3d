"""A unit's profile: its figures and properties, and the printed profiles of the eight factions.

Property names are the rule book's. An ORBAT, or order of battle, is the booklet that lists one faction's units.
"""

import csv
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.units import INCH, INCHES

DATA = Path(__file__).parents[1] / "data"
PARAMETERS = Parameters.load(DATA / "figures.toml", INCHES)


class Layer(StrEnum):
    """A model's Positional Trait."""

    SURFACE = "Surface"
    AIRBORNE = "Airborne"
    UNDERWATER = "Underwater"


@dataclass(frozen=True, kw_only=True)
class Properties:
    """The Properties and Systems that bear on a ruling. One that takes a number is 0 for a model without it."""

    agile: int = 0
    amphibious: bool = False
    atomic_generator: bool = False
    autonomous_explosive: int = 0
    boosted_propulsion: float = 0.0
    breaching_drill: int = 0
    daredevil_crew: bool = False
    descend: bool = False
    dirigible: bool = False
    ekranoplan: bool = False
    elevated: bool = False
    flotsam: bool = False
    fury_generator: bool = False
    generator_ship: bool = False
    grapple: bool = False
    heavy_prow: int = 0
    hoved_targeting_array: bool = False
    hydrophone_relay: bool = False
    indomitable: bool = False
    inspirational: float = 0.0
    landstrider: bool = False
    lateral_engines: float = 0.0
    light_vessel: bool = False
    magnetic_generator: bool = False
    mechanical_soul: bool = False
    mine_sweeper: int = 0
    mobile: bool = False
    orichalcite_construction: bool = False
    pivot: bool = False
    platform: bool = False
    ramming_ship: int = 0
    repulsion_generator: bool = False
    shallow_draught: bool = False
    shroud_generator: bool = False
    skimmer: bool = False
    soar: bool = False
    stoic: bool = False
    storm_generator: bool = False
    #: The Trait of the models that it does not frighten.
    terrifying: str = ""
    vanguard: float = 0.0
    very_large: bool = False
    vitruvian_form: bool = False
    wavelurker: bool = False


PROPERTY_TYPES = frozendict({field.name: field.type for field in fields(Properties)})
#: Those that a System Failure switches off.
_SYSTEMS = (
    *("boosted_propulsion", "lateral_engines", "hydrophone_relay", "generator_ship"),
    *("grapple", "hoved_targeting_array", "mine_sweeper"),
    *(key for key in PROPERTY_TYPES if key.endswith("_generator")),
)


@dataclass(frozen=True, kw_only=True)
class Profile(Properties):
    """Lengths are in millimetres."""

    name: str
    mass: int
    min_speed: float
    max_speed: float
    turn_limit: int
    armour: int
    hull: int
    crew: int
    actions: int = 1
    layer: Layer = Layer.SURFACE
    traits: tuple[str, ...] = ()
    #: Those that only the players apply, as the card prints them.
    other_properties: tuple[str, ...] = ()
    #: The figures that only the players use, by name. One that the card leaves blank is left out.
    other_figures: frozendict[str, int] = frozendict()

    @property
    def properties(self) -> list[str]:
        """All of its Properties and Systems, as a card prints them."""
        ruled = [_property_text(key, getattr(self, key)) for key in PROPERTY_TYPES if getattr(self, key)]
        return sorted([*ruled, *self.other_properties])

    @cached_property
    def without_systems(self) -> Profile:
        """The profile as it is during a System Failure."""
        off: dict[str, Any] = {key: getattr(Properties, key) for key in _SYSTEMS}
        return replace(self, **off)


def _property_text(key: str, value: float | str) -> str:
    name = key.replace("_", " ").title()
    if value is True:
        return name
    return f"{name} ({INCHES.number(value):g})" if isinstance(value, float) else f"{name} ({value})"


def property_keys(printed: Iterable[str]) -> tuple[dict[str, Any], tuple[str, ...]]:
    """Turn properties as a card prints them into a file's keys, and list the rest, on which no ruling rests.

    >>> property_keys(["Heavy Prow (3)", "Stoic", "Airborne", "Hunter (Surface)"])
    ({'heavy_prow': 3, 'stoic': True, 'layer': 'Airborne'}, ('Hunter (Surface)',))
    """
    keys: dict[str, Any] = {}
    others = []
    for text in printed:
        name, _, value = text.removesuffix(")").partition(" (")
        kind = PROPERTY_TYPES.get(key := names.folded(name))
        if text in Layer:
            keys["layer"] = text
        elif kind is None:
            others.append(text)
        else:
            keys[key] = True if kind is bool else value if kind is str else int(value or 1)
    return keys, tuple(others)


class PrintedProfile(NamedTuple):
    """A profile as its faction's ORBAT has it."""

    profile: Profile
    #: Such as "Heavy Cruiser".
    ship_class: str
    faction: str
    #: The edition of the ORBAT.
    orbat: str
    #: The properties that each upgrade gives.
    upgrades: frozendict[str, tuple[str, ...]]


@cache
def printed_profiles() -> frozendict[str, PrintedProfile]:
    """Give every printed profile by name. Where factions share a name, the faction follows it in brackets."""
    lines = [line for line in (DATA / "profiles.csv").read_text("utf-8").splitlines() if not line.startswith("#")]
    return frozendict({row["name"]: _read_row(row) for row in csv.DictReader(lines)})


def _read_row(row: dict[str, str]) -> PrintedProfile:
    keys, unruled = property_keys(_items(row["properties"]))
    keys = {key: value * INCH if PROPERTY_TYPES[key] is float else value for key, value in keys.items()}
    keys |= {key: int(row[key]) * INCH for key in ("min_speed", "max_speed")}
    keys |= {key: int(row[key]) for key in ("mass", "turn_limit", "armour", "hull", "crew", "actions")}
    others = ("defences", "broadside", "repair", "points")
    keys["other_figures"] = frozendict({key.title(): int(row[key]) for key in others if row[key]})
    traits = (row["faction"], *_items(row["traits"]))
    upgrades = (text.partition(": ") for text in _items(row["upgrades"], " | "))
    return PrintedProfile(
        Profile(name=row["name"], layer=Layer(row["layer"]), traits=traits, other_properties=unruled, **keys),
        row["class"],
        row["faction"],
        row["orbat"],
        frozendict({name: _items(gives) for name, _, gives in upgrades}),
    )


def _items(text: str, separator: str = "; ") -> tuple[str, ...]:
    return tuple(text.split(separator)) if text else ()
