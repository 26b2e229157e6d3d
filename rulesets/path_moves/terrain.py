"""Terrain: islands, rocks and the like."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from searoom.geometry.outline import Outline
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.table import Objection, Piece
from searoom.rulesets.schema.setup import saved_entries
from searoom.rulesets.schema.terrain import TerrainSpec


@dataclass(frozen=True, kw_only=True)
class Terrain(Piece):
    group: ClassVar[str] = "obstacles"

    #: Whether it stops a ship. Fog does not.
    blocks: bool = True

    @property
    def solid(self) -> bool:
        return self.blocks


def terrain_shape(spec: TerrainSpec) -> tuple[Outline, Pose]:
    """Give a feature's outline and pose. Terrain is home-made in these games, so a file always gives its shape."""
    if isinstance(spec.outline, str):
        raise ScenarioError("this game has no named shapes.", "Give the outline's points, a diameter or a size.")
    return spec.standing()


def type_objection(spec: TerrainSpec, known: Collection[str], effect_key: str) -> Objection | None:
    """Object to a type in which no known name appears, unless the entry says what it does under `effect_key`."""
    kind = spec.like or spec.type
    if effect_key in spec.model_fields_set or _is_known(kind, known):
        return None
    error = names.unknown(kind, known, "terrain type")
    return Objection(error.message, f"{error.fix} For terrain of your own, say what it does with {effect_key}.")


def migrate_terrain(data: dict[str, Any], known: Collection[str], effect: Mapping[str, object]) -> None:
    """Write into each obstacle of an unknown type the `effect` that format 1 gave it.

    A near miss of a known name is left, to be objected to, as what it did was not what its author meant.
    """
    own = saved_entries(data, "types")
    own_names = [str(entry.get("name")) for entry in own]
    for entry in saved_entries(data, "obstacles"):
        kind = str(entry.get("like", entry.get("type", "island")))[:100]
        if _is_known(kind, known) or any(difflib.get_close_matches(w, known, cutoff=0.75) for w in names.words(kind)):
            continue
        # A type of the user's own may state the effect, and those in a components file cannot be seen from here.
        if types := names.matches(kind, own_names):
            entry = own[own_names.index(types[0])]
        if "like" not in entry if types else "components" not in data:
            entry |= {key: value for key, value in effect.items() if key not in entry}


def _is_known(kind: str, known: Collection[str]) -> bool:
    return any(set(names.words(name)) <= set(names.words(kind)) for name in known)
