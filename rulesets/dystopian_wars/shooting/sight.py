"""Whether a target is Visible to a model, and whether that is Obscured or Hampered."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.outline import polygon
from searoom.geometry.plane import TOUCH, Flags, Floats, from_xy, to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.sight.point_sight import ClearLine, PlacedShape, clearest_line, convex_rings, hidden_margin
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.facts import SightRuled, Visibility
from searoom.rulesets.dystopian_wars.model.formations import gaps_from, has_benefit, traversed_island
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, assumed_shapes, is_enemy
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.terrain import Feature, Kind
from searoom.rulesets.path_moves.path_results import layout_of

HYDROPHONE_REACH = 10 * INCH
SHROUD_REACH = 5 * INCH
#: No margin is followed further than this.
_FAR = 10 * INCH


def sight_mass(table: GameTable, piece: Piece) -> float:
    """Give the Mass that a piece has for Visibility."""
    if isinstance(piece, Ship):
        island = traversed_island(table, piece)
        return piece.profile.mass + (sight_mass(table, island) if island else 0)
    if not isinstance(piece, Feature) or piece.type is Kind.GROUNDING_HAZARD:
        return 0
    if piece.blocks or piece.type is Kind.PORTAL:
        return table.parameters["terrain_mass"] if piece.mass is None else piece.mass
    return 0


def can_be_in_the_way(viewer: Ship, target: Piece, piece: Piece) -> bool:
    """Say whether a third piece may Block or Obscure the view, given the layers of the three."""
    layers = {each.layer for each in (viewer, target) if isinstance(each, Ship)}
    if Layer.AIRBORNE in layers:
        return False
    if isinstance(piece, Ship):
        friendly_lurker = piece.lurks and not is_enemy(viewer, piece)
        return not (Layer.UNDERWATER in layers or piece.layer is Layer.AIRBORNE or friendly_lurker)
    return piece.solid or Layer.UNDERWATER not in layers


class SightLines:
    """The lines from one model's Centre Point to a target."""

    def __init__(self, table: GameTable, viewer: Ship, target: Piece) -> None:
        self.table, self.viewer, self.target, self.eye = table, viewer, target, viewer.pose.at
        others = [piece for piece in table.all(Piece) if piece.id not in (viewer.id, target.id)]
        pieces = [piece for piece in others if can_be_in_the_way(viewer, target, piece) and sight_mass(table, piece)]
        #: The gap from the Centre Point to the edge of each Terrain Feature that the viewer could stand over.
        self._shores = {piece.id: self._shore_gap(piece) for piece in pieces if viewer.may_overlap(piece)}
        #: The ids of those of them that are not in the way of a viewer which does stand over them.
        self.seen_over = set(self._shores) if table.parameters.rule("sight_from_terrain") == "clear" else set()
        #: Each piece that could be in the way, with its gap from the lines. A negative gap crosses them.
        self.gaps = list(zip(pieces, self._gaps_to(pieces).tolist(), strict=True))
        self._gaps = [(p, gap) for p, gap in self.gaps if not (p.id in self.seen_over and self._shores[p.id] < 0)]
        fogs = [piece for piece in others if isinstance(piece, Feature) and piece.type is Kind.FOG]
        self.fog_gaps = list(zip(fogs, self._gaps_to(fogs).tolist(), strict=True))
        self._fog_gap = min((gap for _, gap in self.fog_gaps), default=_FAR)
        self._shrouds: dict[str, bool] = {}

    @cached_property
    def sight(self) -> SightRuled:
        """The ruling."""
        covers = [self._cover(piece) for piece in self._crossing if self.can_block(piece)]
        hidden = bool(covers) and not clearest_line(self.eye, self._cover(self.target), covers)
        relayed, close = self._relay_room >= -TOUCH, self.inside_shroud().item()
        return self.ruling(self._crossing, hidden=hidden, relayed=relayed, fog=self._fog_gap < -TOUCH, close=close)

    def ruling(self, crossing: Sequence[Piece], *, hidden: bool, relayed: bool, fog: bool, close: bool) -> SightRuled:
        """Rule from what geometry found: the pieces across the lines, from the largest, and four of its verdicts."""
        pair = self.viewer.id, self.target.id
        if hidden:
            return SightRuled(*pair, Visibility.HIDDEN, tuple(piece.id for piece in crossing if self.can_block(piece)))
        if relayed:
            return SightRuled(*pair, Visibility.VISIBLE)
        hampered = fog or (self._shrouded(self.target) and not close) or any(map(self._shrouded, crossing))
        if not crossing:
            return SightRuled(*pair, Visibility.VISIBLE, hampered=hampered)
        mass = round(sight_mass(self.table, crossing[0]))
        return SightRuled(*pair, Visibility.OBSCURED, tuple(piece.id for piece in crossing), mass, hampered)

    @cached_property
    def line(self) -> ClearLine | None:
        """A line by which the target is Visible."""
        if self.sight.visibility is Visibility.HIDDEN:
            return None
        target = self._cover(self.target)
        # A piece that only grazes the lines closes no view, but may leave no room in it.
        return clearest_line(self.eye, target, list(map(self._cover, self._blockers))) or ClearLine(
            self.target.pose.at, 0
        )

    @cached_property
    def margin(self) -> float:
        """No piece shifted by less than this changes the ruling. It may fall short."""
        shore = min(map(abs, self._shores.values()), default=_FAR)
        if self.line is None:
            near = [piece for piece, gap in self._gaps if gap < INCH and self.can_block(piece)]
            covers, most = list(map(self._cover, near)), max(piece.outline.radius for piece in near)
            return min(hidden_margin(self.eye, self._cover(self.target), covers, most), shore)
        # The dice are those of the largest piece across the lines, so only it and larger ones matter.
        mass = sight_mass(self.table, self._crossing[0]) if self._crossing else 0
        gaps = [(sight_mass(self.table, piece), gap) for piece, gap in self._gaps]
        misses = min((gap for weight, gap in gaps if weight > mass), default=_FAR)
        depth = max((-gap for weight, gap in gaps if weight == mass), default=_FAR)
        margin = min(self.line.room, misses, depth, abs(self._fog_gap), abs(self._relay_room), shore)
        return max(margin, 0)

    @property
    def assumed(self) -> tuple[str, ...]:
        """The assumed figures that the ruling rests on."""
        unweighed = any(isinstance(piece, Feature) and piece.mass is None for piece in self._crossing)
        used = {"terrain_mass": unweighed, "sight_from_terrain": min(self._shores.values(), default=0) < 0}
        rules = self.table.parameters.assumed(*(name for name, is_used in used.items() if is_used))
        return (*assumed_shapes(self.viewer, self.target, *self._crossing), *rules)

    @cached_property
    def region(self) -> shapely.Geometry:
        """All the lines from the Centre Point to the target, for drawing."""
        return shapely.union_all(self._cones)

    @cached_property
    def _crossing(self) -> list[Piece]:
        """The pieces that lie across some line to the target, from the largest."""
        crossing = [piece for piece, gap in self._gaps if gap < -TOUCH]
        return sorted(crossing, key=lambda piece: -sight_mass(self.table, piece))

    @cached_property
    def _blockers(self) -> list[Piece]:
        """The pieces near the lines that are large enough to Block them."""
        return [piece for piece, gap in self._gaps if gap < _FAR and self.can_block(piece)]

    def can_block(self, piece: Piece) -> bool:
        """Say whether a piece is large enough to Block the lines."""
        interphasing = isinstance(piece, Ship) and piece.interphasing
        return sight_mass(self.table, piece) >= sight_mass(self.table, self.target) and not interphasing

    @cached_property
    def _relay_room(self) -> float:
        return float(self.relay_room()[0])

    def relay_room(self, samples: TableSamples | None = None) -> Floats:
        """Find how far inside the reach of a friendly Hydrophone Relay the target is, as it stands or in samples."""
        relays = [m for m in self.table.all(Ship) if m.working.hydrophone_relay and not is_enemy(self.viewer, m)]
        most = HYDROPHONE_REACH + _FAR
        gaps = gaps_from(self.target, relays if is_enemy(self.viewer, self.target) else [], most, samples)
        return np.asarray(HYDROPHONE_REACH - gaps.min(axis=0, initial=most))

    def inside_shroud(self, samples: TableSamples | None = None) -> Flags:
        """Say whether the target has a Shroud, and the viewer is too near for it to work."""
        viewer, target = self.viewer, self.target
        shrouded = isinstance(target, Ship) and target.layer is viewer.layer and self._shrouded(target)
        gaps = gaps_from(viewer, [target] if shrouded else [], _FAR, samples)
        return np.asarray((gaps <= SHROUD_REACH + TOUCH).any(axis=0))

    def _shrouded(self, piece: Piece) -> bool:
        if piece.id not in self._shrouds:
            self._shrouds[piece.id] = isinstance(piece, Ship) and has_benefit(
                self.table, piece, lambda profile: profile.shroud_generator
            )
        return self._shrouds[piece.id]

    @cached_property
    def _cones(self) -> list[shapely.Geometry]:
        """The lines to each convex part of the target."""
        rings = convex_rings(self.target.outline)
        return [shapely.MultiPoint(to_xy([self.eye, *self.target.pose.place(ring)])).convex_hull for ring in rings]

    def _gaps_to(self, pieces: Sequence[Piece]) -> Floats:
        if not pieces:
            return np.empty(0)
        gaps, layout = np.full(len(pieces), _FAR), layout_of(pieces)
        for cone in self._cones:
            lines = polygon((from_xy(shapely.get_coordinates(cone)) - self.eye).tolist())
            gaps = np.minimum(gaps, clearances(lines, Pose(self.eye).array, layout, _FAR)[:, 0])
        return gaps

    def _shore_gap(self, feature: Piece) -> float:
        """Measure from the Centre Point to a feature's edge. It is negative over the feature."""
        (shape, radius), eye = self._cover(feature), shapely.Point(to_xy(self.eye))
        if radius:
            return float(shapely.distance(shape, eye) - radius)
        return float(shapely.distance(shapely.boundary(shape), eye)) * (-1 if shapely.contains(shape, eye) else 1)

    @staticmethod
    def _cover(piece: Piece) -> PlacedShape:
        return PlacedShape.of(piece.outline, piece.pose)
