"""Ship cards: what is known of each type, what a scenario states, and what is still missing."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

from pydantic import BeforeValidator, Field, model_validator

from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import MissingFigures, ScenarioError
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
BROADSIDES: tuple[Position, ...] = ("right", "left")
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
}
_CLASS_LETTERS = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "xl": "extra-large"}


def _usual_spelling(word: object) -> object:
    return _SPELLINGS.get(names.folded(str(word)), word)


def _class_in_full(word: object) -> object:
    return _CLASS_LETTERS.get(names.folded(str(word)), word)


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
    size_class: Annotated[SizeClass, one_of(SizeClass, "class"), BeforeValidator(_class_in_full)] | None = Field(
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


#: How to give each figure of a card, for the message that asks for it.
_EXAMPLES = {
    "class": ("size class", 'class = "large"'),
    "movement": ("Movement", "movement = 5"),
    "turn": ("turning angle", 'turn = "yellow"'),
    "structure": ("Structure Points", "structure = 40"),
    **dict.fromkeys(BROADSIDES, ("broadside", "broadside = { heavy = 2, light = 1 }")),
    **{end: (f"{end} guns", f"{end} = {{ light = 1 }}, or {end} = {{}} for none") for end in ("front", "rear")},
}


@dataclass(frozen=True)
class ShipCard:
    """What a type of ship can do. Lengths are in millimetres, and the turn is in degrees.

    Reading a figure that is missing raises a ScenarioError that asks for it, so no ruling can rest on one.
    """

    name: str
    #: The id of the ship that has it, for that message.
    owner: str = field(compare=False)
    #: Width + i length.
    base: complex
    #: Those that it has of class, movement, turn and structure.
    figures: frozendict[str, Any]
    #: For each position, how many of each weapon. A missing position has none.
    guns: tuple[tuple[int, ...], ...]
    #: Elves get an extra yellow turn after their first step, and ignore long range.
    elf: bool
    #: The keys that nothing fills, those that a placeholder fills, and the figures that the base was taken from.
    missing: frozenset[str]
    placeholders: frozenset[str]
    base_figures: tuple[str, ...]

    @property
    def size_class(self) -> SizeClass:
        return cast("SizeClass", self._figure("class"))

    @property
    def movement(self) -> float:
        return float(self._figure("movement"))

    @property
    def turn(self) -> float:
        return float(self._figure("turn"))

    @property
    def structure(self) -> int:
        return int(self._figure("structure"))

    def _figure(self, key: str) -> Any:
        if key not in self.figures:
            self.require(key)
        return self.figures[key]

    def require(self, *keys: str) -> None:
        """Ask for any of these figures that are missing."""
        if lacking := [key for key in keys if key in self.missing]:
            raise missing_figures(self.owner, self.name, lacking)

    def __hash__(self) -> int:
        return hash(self.base)

    def guns_at(self, position: Position) -> dict[str, int]:
        """Count each weapon at a position."""
        return dict(zip(WEAPONS, self.guns[POSITIONS.index(position)], strict=True))

    def rests_on(self, *keys: str) -> tuple[str, ...]:
        """Name the figures behind the base and these keys."""
        guessed = not self.placeholders.isdisjoint(keys) or (self.base_figures and "class" in self.placeholders)
        return (*self.base_figures, "placeholder_cards") if guessed else self.base_figures


def missing_figures(ship: str, type_name: str, keys: Sequence[str]) -> MissingFigures:
    """Ask for figures that a ruling needs."""
    asked = dict(_EXAMPLES[key] for key in keys)
    error = MissingFigures(
        f"this needs {ship}'s {names.listed(asked)}, which Searoom does not have for the {type_name}.",
        f"Copy from its card into the ship or its type, like {'; '.join(asked.values())}.",
    )
    error.type_name = type_name
    return error


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads((_DATA / "ships.toml").read_text("utf-8"))


def known_keys() -> frozendict[str, Mapping[str, Any]]:
    """Give what is known of each of the catalogue's types, as a file would write it."""
    return frozendict(deepcopy(_written()["types"]))


@cache
def known_cards() -> frozendict[str, CardSpec]:
    """Give what is known of each of the catalogue's types, checked."""
    return frozendict({name: CardSpec.read(card, INCHES) for name, card in _written()["types"].items()})


@cache
def _placeholder() -> CardSpec:
    return CardSpec.read(_written()["placeholder"], INCHES)


def known_type(spec: ShipCardSpec) -> str | None:
    """Find the catalogue's type that a ship is, or is like. Give None for a type that is all the user's own."""
    words = [word for word in names.words(spec.like or spec.type) if word not in ("basilean", "basilea", "orc")]
    if found := names.matches(" ".join(words), known_cards()):
        return found[0]
    if spec.like or not (spec.size or spec.size_class):
        raise names.unknown(
            spec.like or spec.type, known_cards(), "ship type", "A type of your own needs size or class."
        )
    return None


def card_of(name: str, known: str | None, stated: ShipCardSpec, parameters: Parameters) -> ShipCard:
    """Build a card. Each value is the one stated, or else the known type's, or a placeholder if the file asks."""
    sources: list[CardSpec] = [stated, *([known_cards()[known]] if known else [])]
    found = _first_values(sources)
    lacking = frozenset(_EXAMPLES.keys() - found.keys())
    if with_placeholders := parameters.rule("placeholder_cards") == "used":
        found = _first_values([*sources, _placeholder()])
    if stated.size:
        base, base_figures = stated.size, tuple[str, ...]()
    elif "class" in found:
        base_figures = "base_width", f"{found['class'].replace('-', '_')}_length"
        base = complex(*(parameters[figure] for figure in base_figures))
    else:
        raise missing_figures(stated.id, name, ["class"])
    return ShipCard(
        name=name,
        owner=stated.id,
        base=base,
        figures=frozendict({key: value for key, value in found.items() if key not in POSITIONS}),
        guns=tuple(tuple(getattr(found.get(p), weapon, 0) or 0 for weapon in WEAPONS) for p in POSITIONS),
        elf=stated.elf,
        missing=frozenset() if with_placeholders else lacking,
        placeholders=lacking if with_placeholders else frozenset(),
        base_figures=base_figures,
    )


def _first_values(sources: Sequence[CardSpec]) -> dict[str, Any]:
    """Take each figure from the first source that has it."""
    found: dict[str, Any] = {}
    for source in reversed(sources):
        given = {key: getattr(source, "size_class" if key == "class" else key) for key in _EXAMPLES}
        given |= {side: given[side] or source.broadside for side in BROADSIDES}
        found |= {key: value for key, value in given.items() if value is not None}
    return found


def guns_text(counts: Mapping[str, int]) -> str:
    """Name some guns in words.

    >>> guns_text({"heavy": 2, "light": 1, "close": 0})
    '2 Heavy and 1 Light'
    """
    return names.listed(f"{count} {WEAPONS[weapon]}" for weapon, count in counts.items() if count)
