"""Unit profiles: the bundled ones, and a scenario's changes to them."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.schema.fields import Span, Whole
from searoom.rulesets.schema.setup import PieceSpec

DATA = Path(__file__).parents[1] / "data"
PARAMETERS = Parameters.load(DATA / "figures.toml", INCHES)
PROFILES: dict[str, dict[str, Any]] = tomllib.loads((DATA / "profiles.toml").read_text("utf-8"))
FASTEST = 30 * INCH
#: Words that players add to the name of a class.
_KINDS = dict.fromkeys(("battleship", "battlecruiser", "cruiser", "destroyer", "frigate", "ram"), "")


@dataclass(frozen=True, kw_only=True)
class Profile:
    """Speeds are in millimetres. A property that takes a number is 0 for a ship without it."""

    name: str
    mass: int
    min_speed: float
    max_speed: float
    turn_limit: int
    armour: int
    hull: int
    crew: int
    actions: int = 1
    pivot: bool = False
    agile: int = 0
    boosted_propulsion: float = 0.0
    ramming_ship: int = 0
    heavy_prow: int = 0
    breaching_drill: int = 0
    daredevil_crew: bool = False
    stoic: bool = False
    light_vessel: bool = False
    very_large: bool = False

    @property
    def properties(self) -> list[str]:
        """As a card prints them."""
        found = []
        for field in fields(self):
            if field.default == 0 and (value := getattr(self, field.name)):
                number = INCHES.number(value) if isinstance(value, float) else value
                found.append(field.name.replace("_", " ").title() + ("" if value is True else f" ({number:g})"))
        return found


Rating = Annotated[Whole, Field(ge=0, le=50)]
Positive = Annotated[Whole, Field(ge=1, le=50)]


class ProfileSpec(PieceSpec):
    mass: Positive | None = None
    min_speed: Span | None = None
    max_speed: Span | None = None
    turn_limit: Annotated[Whole, Field(ge=0, le=8)] | None = None
    armour: Positive | None = None
    hull: Positive | None = None
    crew: Rating | None = None
    actions: Rating | None = None
    pivot: bool | None = None
    agile: Rating | None = None
    boosted_propulsion: Span | None = None
    ramming_ship: Rating | None = None
    heavy_prow: Rating | None = None
    breaching_drill: Rating | None = None
    daredevil_crew: bool | None = None
    stoic: bool | None = None
    light_vessel: bool | None = None
    very_large: bool | None = None


_KEYS = [field.name for field in fields(Profile)[1:]]
_NEEDED = _KEYS[: _KEYS.index("actions")]


def printed(name: str, edition: str) -> dict[str, Any]:
    """The figures of a bundled profile."""
    card = PROFILES[name] | PROFILES[name].get(edition, {})
    lengths = ("min_speed", "max_speed", "boosted_propulsion")
    return {key: card[key] * INCH if key in lengths else card[key] for key in _KEYS if key in card}


def profile_of(spec: ProfileSpec, edition: str) -> Profile:
    stated = {key: value for key in _KEYS if (value := getattr(spec, key)) is not None}
    if spec.like or names.matches(spec.type, PROFILES, _KINDS):
        known = names.choose(spec.like or spec.type, PROFILES, "ship type", _KINDS)
        profile = Profile(name=spec.type if spec.like else known, **printed(known, edition) | stated)
    elif missing := [key for key in _NEEDED if key not in stated]:
        error = names.unknown(spec.type, PROFILES, "ship type")
        own = f'For a type of your own, add like = "Gladius" and the figures that differ, or {names.listed(missing)}.'
        raise ScenarioError(error.message, f"{error.fix} {own}")
    else:
        profile = Profile(name=spec.type, **stated)
    if profile.min_speed > profile.max_speed:
        raise ScenarioError(f"min_speed cannot be more than max_speed, which is {INCHES.text(profile.max_speed)}.")
    if profile.max_speed + profile.boosted_propulsion > FASTEST:
        raise ScenarioError(f"no ship can be faster than {INCHES.text(FASTEST)}.", "A bare number is in inches.")
    if profile.ramming_ship and edition != "diary":
        raise ScenarioError(
            "Ramming Ship (X) is only in the diary.",
            'Rule Book 4.00 has heavy_prow, daredevil_crew and breaching_drill instead. Or use edition = "diary".',
        )
    return profile
