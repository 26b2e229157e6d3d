"""Whether a target is Visible to a model, and whether that is Obscured or Hampered."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.outline import polygon
from searoom.geometry.plane import TOUCH, Floats, from_xy, to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.sight.point_sight import ClearLine, Cover, clearest_line, hidden_margin
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.facts import Sight, Visibility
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


class View:
    """The lines from one model's Centre Point to a target."""

    def __init__(self, table: GameTable, viewer: Ship, target: Piece, among: Sequence[Piece] | None = None) -> None:
        """`among` has the only pieces that might be in the way, if that is known."""
        self.table, self.viewer, self.target, self.eye = table, viewer, target, viewer.pose.at
        others = [
            piece for piece in (table.all(Piece) if among is None else among) if piece.id not in (viewer.id, target.id)
        ]
        pieces = [piece for piece in others if can_be_in_the_way(viewer, target, piece) and sight_mass(table, piece)]
        #: The gap from the Centre Point to the edge of each Terrain Feature that the viewer could stand over.
        self._shores = {piece.id: self._shore_gap(piece) for piece in pieces if viewer.may_overlap(piece)}
        if table.parameters.rule("sight_from_terrain") == "clear":
            pieces = [piece for piece in pieces if self._shores.get(piece.id, 0) >= 0]
        #: Each piece that could be in the way, with its gap from the lines. A negative gap crosses them.
        self._gaps = list(zip(pieces, self._gaps_to(pieces).tolist(), strict=True))
        fogs = [piece for piece in others if isinstance(piece, Feature) and piece.type is Kind.FOG]
        self._fog_gaps = list(zip(fogs, self._gaps_to(fogs).tolist(), strict=True))
        self._fog_gap = min((gap for _, gap in self._fog_gaps), default=_FAR)

    @cached_property
    def sight(self) -> Sight:
        """The ruling."""
        pair = self.viewer.id, self.target.id
        blocking = [piece for piece in self._crossing if self._can_block(piece)]
        if blocking and not clearest_line(self.eye, self._cover(self.target), list(map(self._cover, blocking))):
            return Sight(*pair, Visibility.HIDDEN, tuple(piece.id for piece in blocking))
        if self._relay_room >= -TOUCH:
            return Sight(*pair, Visibility.VISIBLE)
        hampered = self._fog_gap < -TOUCH or self._is_shrouded
        if not self._crossing:
            return Sight(*pair, Visibility.VISIBLE, hampered=hampered)
        mass = round(sight_mass(self.table, self._crossing[0]))
        return Sight(*pair, Visibility.OBSCURED, tuple(piece.id for piece in self._crossing), mass, hampered)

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
            near = [piece for piece, gap in self._gaps if gap < INCH and self._can_block(piece)]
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

    @property
    def gaps(self) -> list[tuple[Piece, float]]:
        """Each piece that could Block, Obscure or Hamper the view, with its gap from the lines."""
        return [*self._gaps, *self._fog_gaps]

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
        return [piece for piece, gap in self._gaps if gap < _FAR and self._can_block(piece)]

    def _can_block(self, piece: Piece) -> bool:
        interphasing = isinstance(piece, Ship) and piece.interphasing
        return sight_mass(self.table, piece) >= sight_mass(self.table, self.target) and not interphasing

    @cached_property
    def _relay_room(self) -> float:
        """How far inside the reach of a friendly Hydrophone Relay the target is."""
        relays = [m for m in self.table.all(Ship) if m.working.hydrophone_relay and not is_enemy(self.viewer, m)]
        gaps = gaps_from(self.target, relays if is_enemy(self.viewer, self.target) else [], HYDROPHONE_REACH + _FAR)
        return HYDROPHONE_REACH - float(gaps.min(initial=HYDROPHONE_REACH + _FAR))

    @property
    def _is_shrouded(self) -> bool:
        def shrouded(piece: Piece) -> bool:
            return isinstance(piece, Ship) and has_benefit(self.table, piece, lambda profile: profile.shroud_generator)

        viewer, target = self.viewer, self.target
        same_layer = isinstance(target, Ship) and target.layer is viewer.layer
        close = same_layer and gaps_from(viewer, [target], _FAR).item() <= SHROUD_REACH + TOUCH
        return (shrouded(target) and not close) or any(map(shrouded, self._crossing))

    @cached_property
    def _cones(self) -> list[shapely.Geometry]:
        """The lines to each convex part of the target. A round one counts as a polygon."""
        outline = self.target.outline
        rings = (
            [np.array(part.ring) for part in outline.parts]
            if outline.ring
            else [from_xy(shapely.get_coordinates(outline.polygon))]
        )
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
    def _cover(piece: Piece) -> Cover:
        return Cover.of(piece.outline, piece.pose)
