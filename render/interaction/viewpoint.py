"""How one user is looking at the table and pointing at it."""

from collections.abc import Iterable
from itertools import count

import shapely

from searoom.geometry.plane import to_xy
from searoom.render.interaction.view import Framing
from searoom.render.scene.items import Region
from searoom.render.scene.pieces import whole
from searoom.rulesets.core.table import Piece, Table

_numbers = count()
#: The pixels to a millimetre at which handles and labels, which keep their size, no longer hide the ships.
READABLE_SCALE = 0.9


def around_pieces(*tables: Table) -> Region:
    """Find a region that shows the pieces well, with room to move."""
    points = [piece.pose.at for table in tables for piece in table.pieces.values() if not piece.aside]
    if not points:
        return whole(tables[0])
    return Region.around(points).padded(0.1 * abs(tables[0].size)).within(whole(tables[0]))


class Viewpoint:
    """What the modes know of the front end's camera and pointer, and where they last asked it to look."""

    def __init__(self, region: Region) -> None:
        #: The front end's pixels to a millimetre. Handles keep their size on the screen.
        self.scale = 1.0
        #: Where the pointer last was, and how near to a thing it must be to pick it, in millimetres.
        self.pointer, self.pick_radius = region.centre, 0.0
        #: Whether the user is holding the pointer down, so that slow work should wait.
        self.held = False
        self.frame(region)

    def frame(self, region: Region, closer: Region | None = None) -> None:
        """Ask the camera to show a region, or a `closer` one if it shows that region already."""
        self.framing = Framing(next(_numbers), region, closer=closer)

    def reveal(self, *points: complex) -> None:
        """Ask the camera to move if any of some points is out of view."""
        if points:
            self.framing = Framing(next(_numbers), Region.around(points), only_if_hidden=True)

    def approach(self, region: Region) -> None:
        """Ask the camera to show a region at a scale that can be read, if it does not already."""
        zoom = max(READABLE_SCALE / self.scale, 1)
        self.framing = Framing(next(_numbers), region, only_if_hidden=True, zoom=zoom)

    def draw_back(self, region: Region) -> None:
        """Ask the camera to show all of a region, unless the user has placed it by hand."""
        self.framing = Framing(next(_numbers), region, only_if_hidden=True, optional=True)

    def millimetres(self, pixels: float) -> float:
        return pixels / self.scale

    def reach(self, pixels: float) -> float:
        """Give the distance from which a handle with this radius is picked."""
        return max(self.millimetres(pixels), self.pick_radius)

    def piece_at(self, pieces: Iterable[Piece], point: complex) -> Piece | None:
        """Pick the smallest piece under a point, as it is the hardest to hit. Obstacles lie underneath."""
        reach = self.pick_radius
        near = [p for p in pieces if p.in_play and abs(point - p.pose.at) <= p.outline.radius + reach]
        hit = [
            p for p in near if shapely.distance(p.outline.polygon, shapely.Point(to_xy(p.pose.local(point)))) <= reach
        ]
        return min(hit, key=lambda piece: (piece.group == "obstacles", piece.outline.radius), default=None)
