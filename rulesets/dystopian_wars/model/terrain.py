"""Terrain Features, Environmental Features and Markers."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

import shapely

from searoom.geometry.plane import from_xy
from searoom.rulesets.core import names
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.table import Objection
from searoom.rulesets.dystopian_wars.model.profile_specs import Rating
from searoom.rulesets.path_moves.terrain import Terrain, terrain_shape
from searoom.rulesets.schema.fields import Name
from searoom.rulesets.schema.terrain import TerrainSpec

PORTAL_MASS = 3


class Kind(StrEnum):
    """The kinds of thing, other than models, that lie on the table. A name is looked for in this order."""

    MINEFIELD = "minefield"
    WRECK = "wreck"
    PORTAL = "portal"
    OBJECTIVE = "strategic objective"
    MARKER = "marker"
    IMPASSABLE_GROUND = "impassable ground"
    TERRITORY = "territory"
    ISLAND = "island"
    STRUCTURE = "structure"
    ICEBERG = "iceberg"
    GROUNDING_HAZARD = "grounding hazard"
    ROCK = "rock"
    TREACHEROUS_WATER = "treacherous water"
    FOG = "fog"
    TERRAIN = "terrain"


ISLANDS = frozenset({Kind.ISLAND, Kind.TERRITORY})
#: These have a rim of Treacherous Water.
RIMMED = ISLANDS | {Kind.STRUCTURE, Kind.ICEBERG, Kind.IMPASSABLE_GROUND}
#: Only these are collided with, and only these bar a Rally.
TERRAIN_FEATURES = RIMMED | {Kind.GROUNDING_HAZARD, Kind.ROCK, Kind.TERRAIN}
MARKERS = frozenset({Kind.MINEFIELD, Kind.WRECK, Kind.PORTAL, Kind.OBJECTIVE, Kind.MARKER})

_OTHER_WORDS = {
    Kind.MINEFIELD: "mine",
    Kind.WRECK: "wreckage shipwreck",
    Kind.OBJECTIVE: "objective",
    Kind.MARKER: "token buoy",
    Kind.TERRITORY: "territorie",
    Kind.ISLAND: "land isle islet atoll peninsula shore shoreline coast",
    Kind.STRUCTURE: "rig",
    Kind.ICEBERG: "ice berg cryo",
    Kind.GROUNDING_HAZARD: "reef shoal sandbar sandbank",
    Kind.TREACHEROUS_WATER: "current",
    Kind.FOG: "fogbank mist smoke cloud",
}
#: The words by which each kind is known.
KIND_WORDS = {word: kind for kind in Kind for word in [kind.split()[0], *_OTHER_WORDS.get(kind, "").split()]}


@dataclass(frozen=True, kw_only=True)
class Feature(Terrain):
    type: Kind
    #: None where the file gives none.
    mass: int | None = None
    #: The width of the Treacherous Water around it.
    rim: float = 0.0
    #: The assumed figures that its outline comes from.
    assumed: tuple[str, ...] = ()

    @property
    def shape_with_rim(self) -> shapely.Geometry:
        """Its outline with its rim, in its own frame, for drawing."""
        return shapely.buffer(self.outline.polygon, self.rim, quad_segs=6)

    @property
    def silhouette(self) -> str:
        return {Kind.TERRITORY: "island", Kind.PORTAL: "rift", Kind.MARKER: "objective"}.get(self.type, self.type)

    def markings(self) -> list[tuple[complex, complex]]:
        return self._rim_edges

    @cached_property
    def _rim_edges(self) -> list[tuple[complex, complex]]:
        """The outer edge of the rim, and the edge of any lagoon that the rim closes off."""
        rings = [from_xy(shapely.get_coordinates(ring)).tolist() for ring in shapely.get_rings(self.shape_with_rim)]
        return [edge for ring in rings for edge in pairwise(ring)] if self.rim else []


class FeatureSpec(TerrainSpec):
    type: Name = "terrain"
    mass: Rating | None = None


def kind_named(name: str) -> Kind | None:
    """Find the kind that a player's name for a feature means.

    >>> [str(kind_named(name)) for name in ("Coral reefs", "Wreck marker", "treacherous waters", "ilsand")]
    ['grounding hazard', 'wreck', 'treacherous water', 'None']
    """
    said = {form for word in names.words(name) for form in (word, word.removesuffix("s"))}
    return next((kind for word, kind in KIND_WORDS.items() if word in said), None)


def _objection(name: str) -> Objection:
    error = names.unknown(name, list(map(str, Kind)), "terrain type")
    return Objection(error.message, f'{error.fix} To keep your name for it, add a kind such as like = "island".')


def build_feature(spec: FeatureSpec, parameters: Parameters) -> Feature:
    """Build a feature from a file's entry. A Marker needs no shape. Raises ScenarioError."""
    known = kind_named(spec.like or spec.type)
    kind = known or Kind.TERRAIN
    unmeasured = kind in MARKERS and not (spec.outline or spec.is_drawn)
    outline, pose = terrain_shape(
        spec.model_copy(update={"diameter": parameters["marker_diameter"]}) if unmeasured else spec
    )
    return Feature(
        id=spec.id,
        type=kind,
        pose=pose,
        outline=outline,
        blocks=kind in TERRAIN_FEATURES,
        rim=parameters["treacherous_rim"] if kind in RIMMED else 0.0,
        mass=PORTAL_MASS if kind is Kind.PORTAL and spec.mass is None else spec.mass,
        assumed=parameters.assumed("marker_diameter") if unmeasured else (),
        objection=None if known else _objection(spec.like or spec.type),
    )
