"""Ship and squadron cards, and the data files that hold the printed ones."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.units import MM

DATA = Path(__file__).parents[1] / "data"
PARAMETERS = Parameters.load(DATA / "figures.toml", MM)
SHORT_NAMES = {
    "isd": "imperial star destroyer",
    "vsd": "victory star destroyer",
    "gsd": "gladiator star destroyer",
    "ssd": "star dreadnought",
    "af": "assault frigate",
    "neb": "nebulon",
    "sd": "star destroyer",
}
YAW_MARKS = ("-", "I", "II")
SIZES = ("small", "medium", "large", "huge")
#: Red, blue and black.
Dice = tuple[int, int, int]
#: For each speed from 1, the most clicks at each joint.
SpeedChart = tuple[tuple[int, ...], ...]


@cache
def data(name: str) -> Any:
    """Read one of the game's data files. Every caller shares the result, so it is frozen throughout."""
    return _frozen(json.loads((DATA / f"{name}.json").read_text("utf-8")))


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return frozendict({key: _frozen(item) for key, item in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class ArcLine(NamedTuple):
    """A printed line on the starboard side: where it crosses the centreline, and its heading."""

    y: float
    degrees: float


@dataclass(frozen=True)
class Chassis:
    """What is printed on a ship's cardboard token. A huge ship's is measured from the centre of its rear base."""

    name: str
    arc_lines: tuple[tuple[str, ArcLine], ...]
    targeting_points: tuple[tuple[str, complex], ...]


@dataclass(frozen=True, kw_only=True)
class ShipCard:
    name: str
    faction: str
    size: str
    flotilla: bool
    #: Width + i length of the plastic base, and of the cardboard on it.
    base: complex
    token: complex
    chassis: Chassis
    points: int
    hull: int
    command: int
    squadron: int
    engineering: int
    speed_chart: SpeedChart
    #: By "front", "side", "rear", and a huge ship's "aux"; the battery may have "special".
    shields: frozendict[str, int]
    battery: frozendict[str, Dice]
    anti_squadron: Dice
    defense_tokens: tuple[str, ...]
    #: The hull zones whose arcs a card makes special, and the one of them that holds the targeting token.
    special_zones: tuple[str, ...] = ()
    special_zone: str = ""


@dataclass(frozen=True, kw_only=True)
class SquadronCard:
    name: str
    faction: str
    points: int
    speed: int
    hull: int
    anti_squadron: Dice
    battery: Dice
    #: The number is 1 for a keyword that has none.
    keywords: frozendict[str, int]
    defense_tokens: tuple[str, ...] = ()
    unique: bool = False
    #: Whether it has a rule of its own, beyond its keywords.
    ability: bool = False
    #: The squadron that is not unique, and that it is a kind of.
    like: str = ""
