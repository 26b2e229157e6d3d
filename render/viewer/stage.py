"""The part of the window that shows the table: where it looks, and what is under the pointer."""

from collections.abc import Iterable

import shapely
from pygame import Rect

from searoom.geometry.plane import to_xy
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Region
from searoom.render.scene.pieces import whole
from searoom.rulesets.core.table import Piece, Table

GLIDE_SECONDS, SETTLE_SECONDS = 0.35, 0.15
#: How near, in pixels, a click must come to a piece.
REACH = 4


def around_pieces(*tables: Table) -> Region:
    """Close enough to see the pieces well, with room to move."""
    points = [piece.pose.at for table in tables for piece in table.pieces.values() if not piece.aside]
    if not points:
        return whole(tables[0])
    return Region.around(points).padded(0.1 * abs(tables[0].size)).within(whole(tables[0]))


class Stage:
    def __init__(self, region: Region) -> None:
        self.rect = Rect(0, 0, 640, 480)
        #: What to keep in view when the window changes size, until the user looks elsewhere.
        self.framed: Region | None = region
        self._glide: tuple[Camera, float] | None = None
        self._unsteady = 0.0
        self.camera = self._fitting(region)

    @property
    def zooming(self) -> bool:
        """While it is, frames are drawn in a hurry."""
        return self._unsteady > 0 or self._glide is not None

    def put(self, rect: Rect) -> None:
        if rect != self.rect:
            self.rect, self._glide = rect, None
            resized = self.camera.resized(complex(*rect.size), complex(*rect.topleft))
            self.camera = self._fitting(self.framed) if self.framed else resized

    def frame(self, region: Region) -> None:
        """Glide to show a region."""
        self.framed, self._glide = region, (self.camera, 0.0)

    def reveal(self, *points: complex) -> None:
        """Glide to some points if any is out of view, drawing back only as far as is needed."""
        pixels = [self.camera.to_screen(point) for point in points]
        if not all(self.rect.scale_by(0.94).collidepoint(pixel.real, pixel.imag) for pixel in pixels):
            wanted, half = Region.around(points), self.camera.size / self.camera.scale / 2
            room = wanted.padded(0.3 * abs(wanted.size))
            self.frame(Region.around([*room, wanted.centre - half, wanted.centre + half]))

    def pan(self, pixels: complex) -> None:
        self.camera, self.framed, self._glide = self.camera.panned(pixels), None, None

    def zoom(self, factor: float, about: tuple[int, int]) -> None:
        self.camera, self.framed, self._glide = self.camera.zoomed(factor, complex(*about)), None, None
        self._unsteady = SETTLE_SECONDS

    def tick(self, seconds: float) -> bool:
        unsteady, self._unsteady = self._unsteady > 0, self._unsteady - seconds
        if not (self._glide and self.framed):
            return unsteady
        start, done = self._glide[0], self._glide[1] + seconds / GLIDE_SECONDS
        goal = self._fitting(self.framed)
        self.camera = start.toward(goal, done * done * (3 - 2 * done)) if done < 1 else goal
        self._glide = (start, done) if done < 1 else None
        return True

    def point(self, pixel: tuple[int, int]) -> complex:
        return complex(self.camera.to_table(complex(*pixel)))

    def millimetres(self, pixels: float) -> float:
        return pixels / self.camera.scale

    def piece_at(self, pieces: Iterable[Piece], point: complex) -> Piece | None:
        """Of those under a point, the smallest, as it is the hardest to hit. Obstacles lie underneath."""
        reach = self.millimetres(REACH)
        near = [p for p in pieces if p.in_play and abs(point - p.pose.at) <= p.outline.radius + reach]
        hit = [
            p for p in near if shapely.distance(p.outline.polygon, shapely.Point(to_xy(p.pose.local(point)))) <= reach
        ]
        return min(hit, key=lambda piece: (piece.group == "obstacles", piece.outline.radius), default=None)

    def _fitting(self, region: Region) -> Camera:
        return Camera.fit(region, complex(*self.rect.size), complex(*self.rect.topleft))
