"""Where the window looks on the table: panning, zooming, and gliding to what the session asks for."""

from dataclasses import replace

from pygame import Rect

from searoom.render.interaction.view import Framing
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Region

GLIDE_SECONDS, SETTLE_SECONDS = 0.35, 0.15


class TableCamera:
    """The window's camera, and any glide that it is part way through."""

    def __init__(self) -> None:
        self.rect = Rect(0, 0, 640, 480)
        self.now = Camera(0j, 1, complex(*self.rect.size))
        #: What to keep in view when the window changes size, until the user looks elsewhere.
        self.framed: Region | None = None
        self._followed: Framing | None = None
        self._glide: tuple[Camera, float] | None = None
        self._unsteady = 0.0

    @property
    def moving(self) -> bool:
        """Whether it is zooming or gliding, when frames are drawn in a hurry."""
        return self._unsteady > 0 or self._glide is not None

    def put(self, rect: Rect) -> None:
        """Give the table a new part of the window."""
        if rect != self.rect:
            self.rect, self._glide = rect, None
            resized = replace(self.now, size=complex(*rect.size), corner=complex(*rect.topleft))
            self.now = self._fitting(self.framed) if self.framed else resized

    def follow(self, framing: Framing) -> None:
        """Glide to what a new request asks for. The first is shown at once."""
        if framing is self._followed:
            return
        first, self._followed = self._followed is None, framing
        if not (region := framing.region_for(self.now, self.framed)):
            return
        self.framed = region
        if first:
            self.now = self._fitting(region)
        else:
            self._glide = self.now, 0.0

    def pan(self, pixels: complex) -> None:
        self.now, self.framed, self._glide = self.now.panned(pixels), None, None

    def zoom(self, factor: float, about: tuple[int, int]) -> None:
        self.now, self.framed, self._glide = self.now.zoomed(factor, complex(*about)), None, None
        self._unsteady = SETTLE_SECONDS

    def tick(self, seconds: float) -> bool:
        """Let some time pass, and say whether the picture must be drawn again."""
        unsteady, self._unsteady = self._unsteady > 0, self._unsteady - seconds
        if not (self._glide and self.framed):
            return unsteady
        start, done = self._glide[0], self._glide[1] + seconds / GLIDE_SECONDS
        goal = self._fitting(self.framed)
        self.now = start.toward(goal, done * done * (3 - 2 * done)) if done < 1 else goal
        self._glide = (start, done) if done < 1 else None
        return True

    def point(self, pixel: tuple[int, int]) -> complex:
        return complex(self.now.to_table(complex(*pixel)))

    def _fitting(self, region: Region) -> Camera:
        return Camera.fit(region, complex(*self.rect.size), complex(*self.rect.topleft))
