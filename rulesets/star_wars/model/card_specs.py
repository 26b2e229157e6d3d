"""Making a ship or squadron card from the printed one and a scenario's changes to it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.typography import plain_marks
from searoom.rulesets.schema.fields import Count, Degrees, Distance, Extent, Name, Point, Whole, one_of
from searoom.rulesets.schema.setup import PieceSpec
from searoom.rulesets.schema.spec import Spec
from searoom.rulesets.star_wars.model.cards import (
    SHORT_NAMES,
    YAW_MARKS,
    ArcLine,
    Chassis,
    ShipCard,
    SpeedChart,
    SquadronCard,
    data,
)

#: The chassis whose arc lines are assumed for a ship that is given another size of base.
USUAL_CHASSIS = {"small": "gladiator", "medium": "victory", "large": "imperial", "huge": "super-star-destroyer"}
#: A card as the data files hold it.
Printed = Mapping[str, Any]


def _column(value: object) -> object:
    if not isinstance(value, str):
        return value
    marks = plain_marks(value).upper().replace(",", " ").split()
    return [YAW_MARKS.index(mark) if mark in YAW_MARKS else mark for mark in marks]


def _one_joint_a_speed(chart: SpeedChart) -> SpeedChart:
    for speed, column in enumerate(chart, 1):
        if len(column) != speed:
            raise ScenarioError(
                f"speed {speed} needs {names.counted(speed, 'joint')}.", 'Write it like ["II", "I II"].'
            )
    return chart


_Column = Annotated[tuple[Annotated[Whole, Field(ge=0, le=2)], ...], BeforeValidator(_column)]
_Chart = Annotated[tuple[_Column, ...], Field(min_length=1, max_length=4), AfterValidator(_one_joint_a_speed)]
_Few = Annotated[Whole, Field(ge=0, le=limits.DICE // 10)]
_Dice = tuple[_Few, _Few, _Few]
_Hull = Annotated[Count, Field(ge=1)]
_Size = Literal["small", "medium", "large", "huge"]
_Token = Literal["brace", "redirect", "evade", "scatter", "contain", "salvo"]
_Tokens = Annotated[tuple[Annotated[_Token, one_of(_Token, "token")], ...], Field(max_length=12)]


class _Shields(Spec):
    front: Count | None = None
    side: Count | None = None
    rear: Count | None = None
    aux: Count | None = None


class _Battery(Spec):
    front: _Dice | None = None
    side: _Dice | None = None
    rear: _Dice | None = None
    aux: _Dice | None = None
    special: _Dice | None = None


_Line = tuple[Distance, Annotated[Degrees, Field(gt=0, lt=180)]]


class _ArcLines(Spec):
    front: _Line | None = None
    middle: _Line | None = None
    rear: _Line | None = None
    special: _Line | None = None


class _TargetingPoints(Spec):
    front: Point | None = None
    side: Point | None = None
    rear: Point | None = None
    aux_side: Point | None = None


class ShipCardSpec(PieceSpec):
    faction: Name | None = None
    size: Annotated[_Size, one_of(_Size, "size")] | None = None
    flotilla: bool | None = None
    base: Extent | None = None
    token: Extent | None = None
    chassis: Name | None = None
    arc_lines: _ArcLines | None = None
    targeting_points: _TargetingPoints | None = None
    points: Count | None = None
    hull: _Hull | None = None
    command: Annotated[_Few, Field(ge=1)] | None = None
    squadron: _Few | None = None
    engineering: _Few | None = None
    speed_chart: _Chart | None = None
    shields: _Shields | None = None
    battery: _Battery | None = None
    anti_squadron: _Dice | None = None
    defense_tokens: _Tokens | None = None


class SquadronCardSpec(PieceSpec):
    faction: Name | None = None
    points: Count | None = None
    speed: Annotated[Whole, Field(ge=0, le=5)] | None = None
    hull: _Hull | None = None
    anti_squadron: _Dice | None = None
    battery: _Dice | None = None
    keywords: dict[Name, bool | _Few] | None = None
    defense_tokens: _Tokens | None = None


def _stated(spec: Spec | None) -> dict[str, Any]:
    return {key: value for key, value in spec or () if value is not None}


@cache
def _cards_named(name: str, group: str) -> tuple[Printed, ...]:
    """List the cards that a name could mean. "X-wing" is the plain squadron, though some aces' names hold it too."""
    found = names.matches(name, [card["name"] for card in data(group)], SHORT_NAMES)
    cards = tuple(card for card in data(group) if card["name"] in found)
    return _cards_named(name, "aces") if group == "squadrons" and not cards else cards


def _printed(spec: ShipCardSpec | SquadronCardSpec, group: str, needed: tuple[str, ...]) -> Sequence[Printed]:
    """Find the printed cards that a piece may be. Factions may share a name, and a player's own type has none."""
    name, what = spec.like or spec.type, f"{group.removesuffix('s')} type"
    cards = _cards_named(name, group)
    complete = not spec.like and all(getattr(spec, key) is not None for key in needed)
    if len({card["name"] for card in cards}) != 1:
        if complete:
            return []
        if cards:
            names.choose(name, [card["name"] for card in cards], what, SHORT_NAMES)
        known = data(group) + data("aces") if group == "squadrons" else data(group)
        advice = f"For a type of your own, give its {names.listed(needed)}."
        raise names.unknown(name, [card["name"] for card in known], what, advice)
    stem = names.folded(spec.faction or spec.side).replace("imperial", "empire")
    ours = [card for card in cards if card["faction"] in stem]
    if spec.faction and not ours and len(cards) > 1:
        raise names.unknown(spec.faction, [card["faction"] for card in cards], "faction for this card")
    return ours or cards


def ship_card(spec: ShipCardSpec, parameters: Parameters) -> tuple[ShipCard, tuple[str, ...]]:
    """Make a ship's card with the scenario's changes, and notes on anything that had to be assumed."""
    cards, notes = _printed(spec, "ships", ("size", "hull", "speed_chart")), []
    if len(cards) > 1:
        factions = names.listed([f'"{card["faction"]}"' for card in cards], "or")
        if cards[0]["speed_chart"] != cards[1]["speed_chart"]:
            raise ScenarioError(
                f"two factions have {names.with_article(cards[0]['name'])}, and they move differently.",
                f"Add faction = {factions}.",
            )
        notes.append(
            f"{spec.id} uses the {cards[0]['faction']} card of that name. To choose, add faction = {factions}."
        )
    printed = {"faction": "", "points": 0, "command": 1, "squadron": 0, "engineering": 0, **(cards[0] if cards else {})}
    chassis_name = names.choose(spec.chassis, data("chassis"), "chassis") if spec.chassis else printed.get("chassis")
    own = data("chassis").get(chassis_name, {})
    size = spec.size or own["size"]
    if own.get("size") != size:
        chassis_name = USUAL_CHASSIS[size]
        if not spec.arc_lines:
            notes.append(f"{spec.id} has no arc_lines for a {size} base, so those of the {chassis_name} are assumed.")
    base, token = _base_and_token(spec, size, parameters)
    given = printed | _stated(spec)
    card = ShipCard(
        name=printed["name"] if cards and not spec.like else spec.type,
        faction=printed["faction"] or spec.faction or "",
        size=size,
        flotilla=given.get("flotilla", own.get("flotilla", False)),
        base=base,
        token=token,
        chassis=_chassis(spec, str(chassis_name)),
        speed_chart=given["speed_chart"],
        shields=frozendict(printed.get("shields", {}), **_stated(spec.shields)),
        battery=frozendict(printed.get("battery", {}), **_stated(spec.battery)),
        anti_squadron=given.get("anti_squadron", (0, 0, 0)),
        defense_tokens=given.get("defense_tokens", ()),
        **{key: given[key] for key in ("points", "hull", "command", "squadron", "engineering")},
    )
    return card, tuple(notes)


def _chassis(spec: ShipCardSpec, name: str) -> Chassis:
    printed = data("chassis")[name]
    lines = printed["arc_lines"] | _stated(spec.arc_lines)
    dots = {zone: complex(*xy) for zone, xy in printed["targeting_points"].items()} | _stated(spec.targeting_points)
    return Chassis(name, tuple((zone, ArcLine(*line)) for zone, line in lines.items()), tuple(dots.items()))


def _base_and_token(spec: ShipCardSpec, size: str, parameters: Parameters) -> tuple[complex, complex]:
    usual_base, usual_token = (complex(*data("bases")[size][part]) for part in ("base", "token"))
    base = spec.base or (complex(usual_base.real, parameters["huge_length"]) if size == "huge" else usual_base)
    token = spec.token or base - (usual_base - usual_token)
    if not (0 < token.real <= base.real and 0 < token.imag <= base.imag):
        raise ScenarioError("the cardboard token must fit on the base.", "Check base and token, and their units.")
    return base, token


def squadron_card(spec: SquadronCardSpec) -> SquadronCard:
    cards = _printed(spec, "squadrons", ("speed", "hull"))
    printed = cards[0] if cards else {}
    given = {**printed, **_stated(spec)}
    stated_keywords = {names.folded(name).replace("_", "-"): value for name, value in (spec.keywords or {}).items()}
    keywords = printed.get("keywords", {}) | stated_keywords
    return SquadronCard(
        name=printed["name"] if cards and not spec.like else spec.type,
        faction=given.get("faction", ""),
        points=given.get("points", 0),
        speed=given["speed"],
        hull=given["hull"],
        anti_squadron=given.get("anti_squadron", (0, 0, 0)),
        battery=given.get("battery", (0, 0, 0)),
        keywords=frozendict({name: int(value) for name, value in keywords.items() if value}),
        defense_tokens=given.get("defense_tokens", ()),
        unique="like" in printed,
        like=printed.get("like", printed.get("name", "")),
        ability=printed.get("ability", False) and not spec.like,
    )
