"""Ship cards: what is known of each type, what a scenario states, and placeholders for the rest."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, model_validator

from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.schema.fields import Count, Degrees, Extent, Size, Whole, one_of
from searoom.rulesets.schema.setup import PieceSpec
from searoom.rulesets.schema.spec import Spec

_DATA = Path(__file__).parents[1] / "data"
PARAMETERS = Parameters.load(_DATA / "figures.toml", INCHES)

Position = Literal["front", "right", "rear", "left"]
SizeClass = Literal["tiny", "small", "medium", "large", "extra-large"]
POSITIONS: tuple[Position, ...] = get_args(Position)
BROADSIDES = ("right", "left")
POSITION_NAMES = {"front": "front guns", "right": "right broadside", "rear": "rear guns", "left": "left broadside"}
WEAPONS = {"heavy": "Heavy", "light": "Light", "close": "Close Quarter", "indirect": "Indirect"}
#: Degrees, by the colour of the turning template.
TURNS = {"yellow": 30, "red": 45}

_SPELLINGS = {
    **dict.fromkeys(["bow", "fore", "prow"], "front"),
    **dict.fromkeys(["stern", "aft"], "rear"),
    **dict.fromkeys(["port", "left_broadside"], "left"),
    **dict.fromkeys(["starboard", "right_broadside"], "right"),
    **dict.fromkeys(["c", "close_quarter", "close_quarters"], "close"),
    "h": "heavy",
    "l": "light",
    "idw": "indirect",
    "xl": "extra-large",
}


def _usual_spelling(word: object) -> object:
    return _SPELLINGS.get(names.folded(str(word)), word)


PositionName = Annotated[Position, one_of(Position, "weapon position"), BeforeValidator(_usual_spelling)]
Turn = Annotated[Degrees, Field(ge=0, le=90), BeforeValidator(lambda turn: TURNS.get(names.folded(str(turn)), turn))]


class ByWeapon[V](Spec):
    heavy: V | None = None
    light: V | None = None
    close: V | None = None
    indirect: V | None = None

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        usual = {names.exactly(str(_usual_spelling(key)), WEAPONS, "weapon"): value for key, value in data.items()}
        if len(usual) < len(data):
            raise ScenarioError("a weapon is given twice, in different spellings.", "Keep one.")
        return usual

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        # Pickle finds a class by its name, and one that is made by subscripting this has none.
        return _by_weapon, (dict(self), self.model_fields_set)


def _by_weapon(values: dict[str, Any], stated: set[str]) -> object:
    return ByWeapon.model_construct(stated, **values)


Guns = ByWeapon[Annotated[Whole, Field(ge=0, le=limits.DICE // len(WEAPONS))]]


class CardSpec(Spec):
    size_class: Annotated[SizeClass, one_of(SizeClass, "class"), BeforeValidator(_usual_spelling)] | None = Field(
        None, alias="class"
    )
    size: Extent | None = None
    movement: Size | None = None
    turn: Turn | None = None
    structure: Annotated[Count, Field(ge=1)] | None = None
    broadside: Guns | None = None
    front: Guns | None = None
    right: Guns | None = None
    rear: Guns | None = None
    left: Guns | None = None
    elf: bool = False


class ShipCardSpec(PieceSpec, CardSpec):
    """A ship as a file gives it: a piece, and any of its card's values."""


@dataclass(frozen=True)
class Card:
    """What a type of ship can do. Lengths are in millimetres, and the turn is in degrees."""

    name: str
    size_class: SizeClass
    #: Width + i length.
    base: complex
    movement: float
    turn: float
    structure: int
    #: For each position, how many of each weapon.
    guns: tuple[tuple[int, ...], ...]
    #: Elves get an extra yellow turn after their first step, and ignore long range.
    elf: bool
    #: The keys that a placeholder fills, and the figures that the base was taken from.
    placeholders: frozenset[str]
    base_figures: tuple[str, ...]

    def __hash__(self) -> int:
        return hash(self.base)

    def guns_at(self, position: Position) -> dict[str, int]:
        """Count each weapon at a position."""
        return dict(zip(WEAPONS, self.guns[POSITIONS.index(position)], strict=True))

    def rests_on(self, *keys: str) -> tuple[str, ...]:
        """Name the figures behind the base and these keys."""
        guessed = not self.placeholders.isdisjoint(keys) or (self.base_figures and "class" in self.placeholders)
        return (*self.base_figures, "placeholder_cards") if guessed else self.base_figures


@cache
def _cards() -> tuple[CardSpec, frozendict[str, CardSpec]]:
    data = tomllib.loads((_DATA / "ships.toml").read_text("utf-8"))
    cards = frozendict({name: CardSpec.read(card, INCHES) for name, card in data["types"].items()})
    return CardSpec.read(data["placeholder"], INCHES), cards


def types() -> list[str]:
    return list(_cards()[1])


def known_type(spec: ShipCardSpec) -> str | None:
    """Find the catalogue's type that a ship is, or is like. Give None for a type that is all the user's own."""
    words = [word for word in names.words(spec.like or spec.type) if word not in ("basilean", "basilea", "orc")]
    if found := names.matches(" ".join(words), types()):
        return found[0]
    if spec.like or not (spec.movement and (spec.size or spec.size_class)):
        error = names.unknown(spec.like or spec.type, types(), "ship type")
        raise ScenarioError(error.message, f"{error.fix} A type of your own needs movement, and size or class.")
    return None


def card_of(name: str, known: str | None, stated: CardSpec, parameters: Parameters) -> Card:
    """Build a card. Each value is the one stated, or else the known type's, or else a placeholder."""
    placeholder, cards = _cards()
    sources = [stated, *([cards[known]] if known else []), placeholder]
    guessed: set[str] = set()

    def figure(key: str, *fields: str) -> Any:
        given = ((source, getattr(source, field)) for source in sources for field in fields or (key,))
        source, value = next(pair for pair in given if pair[1] is not None)
        if source is placeholder:
            guessed.add(key)
        return value

    size_class = figure("class", "size_class")
    length = f"{size_class.replace('-', '_')}_length"
    batteries = [figure(p, p, "broadside" if p in BROADSIDES else p) for p in POSITIONS]
    card = Card(
        name=name,
        size_class=size_class,
        base=stated.size or complex(parameters["base_width"], parameters[length]),
        movement=figure("movement"),
        turn=figure("turn"),
        structure=figure("structure"),
        guns=tuple(tuple(getattr(battery, weapon) or 0 for weapon in WEAPONS) for battery in batteries),
        elf=stated.elf,
        placeholders=frozenset(guessed),
        base_figures=() if stated.size else ("base_width", length),
    )
    if guessed and parameters.rule("placeholder_cards") == "refused":
        raise ScenarioError(f"its card lacks {names.listed(sorted(guessed))}.", "Copy them from the ship's card.")
    return card


def guns_text(counts: Mapping[str, int]) -> str:
    """Name some guns in words.

    >>> guns_text({"heavy": 2, "light": 1, "close": 0})
    '2 Heavy and 1 Light'
    """
    return names.listed(f"{count} {WEAPONS[weapon]}" for weapon, count in counts.items() if count)
