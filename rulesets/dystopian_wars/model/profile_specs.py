"""The profile that a file gives a ship: a printed one with any changes, or one of the player's own."""

from dataclasses import fields
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from searoom.rulesets.core import names
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.model.profiles import PROPERTY_TYPES, Layer, Profile, printed_profiles
from searoom.rulesets.schema.fields import Name, Span, Text, Whole
from searoom.rulesets.schema.setup import PieceSpec

FASTEST = 30 * INCH
#: The figures that a type of the player's own must have.
NEEDED = ("mass", "min_speed", "max_speed", "turn_limit", "armour", "hull", "crew")
#: The Crew that the development diary gives, where the ORBAT differs.
_DIARY_CREW = {"Constitution": 9}
#: Words that players add to the name of a class.
_KINDS = dict.fromkeys(("battleship", "battlecruiser", "cruiser", "destroyer", "frigate", "ram"), "")

Rating = Annotated[Whole, Field(ge=0, le=50)]
Positive = Annotated[Whole, Field(ge=1, le=50)]
LayerName = Annotated[Layer, BeforeValidator(lambda value: names.exactly(str(value), list(map(str, Layer)), "layer"))]


class _FiguresSpec(PieceSpec):
    #: With this, the type takes nothing from a printed profile that has the same name.
    own_profile: bool = False
    mass: Positive | None = None
    min_speed: Span | None = None
    max_speed: Span | None = None
    turn_limit: Annotated[Whole, Field(ge=0, le=8)] | None = None
    armour: Positive | None = None
    hull: Positive | None = None
    crew: Rating | None = None
    actions: Rating | None = None
    layer: LayerName | None = None
    traits: Annotated[tuple[Name, ...], Field(max_length=20)] | None = None


#: How a file gives a property of each type. One whose value is a float is a length.
_WRITTEN_AS: dict[object, Any] = {bool: bool, int: Rating, float: Span, str: Text}
_PROPERTY_KEYS: dict[str, Any] = {key: (_WRITTEN_AS[kind] | None, None) for key, kind in PROPERTY_TYPES.items()}
if TYPE_CHECKING:
    ProfileSpec = _FiguresSpec
else:
    #: A profile's figures, and a key for each of the `Properties`.
    ProfileSpec = create_model("ProfileSpec", __base__=_FiguresSpec, **_PROPERTY_KEYS)

_KEYS = [field.name for field in fields(Profile) if field.name in ProfileSpec.model_fields]


def profile_of(spec: ProfileSpec, edition: str) -> Profile:
    """Give a ship's profile. Raises ScenarioError."""
    stated = {key: value for key in _KEYS if (value := getattr(spec, key)) is not None}
    missing = [key for key in NEEDED if key not in stated]
    found = printed_names(spec.like or spec.type, spec.side)
    # A whole profile under a name that is only part of a printed one is the player's own.
    own = spec.own_profile or not (missing or any(_same_name(spec.type, name) for name in found))
    if spec.like or (found and not own):
        known = names.only_match(spec.like or spec.type, found, printed_profiles(), "ship type")
        diary: dict[str, Any] = {"crew": _DIARY_CREW[known]} if edition == "diary" and known in _DIARY_CREW else {}
        profile = with_fields(
            printed_profiles()[known].profile, name=spec.type if spec.like else known, **diary | stated
        )
    elif missing and spec.own_profile:
        raise ScenarioError(f"a profile of your own needs {names.listed(missing)}.")
    elif missing:
        fix = f'For a type of your own, add like = "Gladius" and the figures that differ, or {names.listed(missing)}.'
        raise names.unknown(spec.type, printed_profiles(), "ship type", fix)
    else:
        profile = Profile(name=spec.type, **stated)
    _check(profile, edition)
    return profile


@lru_cache(maxsize=1024)
def printed_names(typed: str, faction: str = "") -> tuple[str, ...]:
    """List the printed profiles that a name can mean, keeping to one faction's if it has any of them.

    >>> printed_names("Pugio destroyer"), printed_names("Columbia"), printed_names("Columbia", "alliance")
    (('Pugio',), ('Columbia',), ('Columbia (Alliance)',))
    """
    printed, full_names = printed_profiles(), _full_names()
    found = (
        [name for name in printed if _same_name(typed, name)]
        or names.matches(typed, printed)
        or [full_names[name] for name in names.matches(typed, full_names)]
        or names.matches(typed, printed, _KINDS)
    )
    of_faction = [name for name in found if names.folded(printed[name].faction) == names.folded(faction)]
    return tuple(of_faction or names.matches(typed, found) or found)


@cache
def _full_names() -> dict[str, str]:
    """Give each printed profile's name, by that name followed by its class."""
    return {f"{name} {printed.ship_class}": name for name, printed in printed_profiles().items()}


def _same_name(typed: str, printed: str) -> bool:
    return names.words(typed) in (names.words(printed), names.words(printed.partition(" (")[0]))


def _check(profile: Profile, edition: str) -> None:
    if profile.min_speed > profile.max_speed:
        raise ScenarioError(f"min_speed cannot be more than max_speed, which is {INCHES.text(profile.max_speed)}.")
    if max(profile.max_speed + profile.boosted_propulsion, profile.lateral_engines, profile.vanguard) > FASTEST:
        raise ScenarioError(f"no ship can be faster than {INCHES.text(FASTEST)}.", "A bare number is in inches.")
    if profile.ramming_ship and edition != "diary":
        raise ScenarioError(
            "Ramming Ship (X) is only in the diary.",
            'The rule book has heavy_prow, daredevil_crew and breaching_drill instead. Or use edition = "diary".',
        )
