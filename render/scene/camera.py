"""The camera maps the table to the screen. Pixels are complex too, with y down, which is flipped only here."""

from dataclasses import dataclass, replace

from searoom.geometry.plane import Points
from searoom.geometry.pose import Pose
from searoom.render.scene.items import Region

#: Pixels a millimetre.
WIDEST, CLOSEST = 0.002, 100.0


@dataclass(frozen=True)
class Camera:
    #: The point of the table that is in the middle of the view.
    centre: complex
    #: Pixels a millimetre.
    scale: float
    #: The view's width and height, and its top-left corner, in pixels.
    size: complex
    corner: complex = 0j

    @classmethod
    def fit(cls, region: Region, size: complex, corner: complex = 0j) -> Camera:
        """Give the closest view that shows all of a region."""
        scale = min(size.real / max(region.size.real, 1e-9), size.imag / max(region.size.imag, 1e-9))
        return cls(region.centre, min(max(scale, WIDEST), CLOSEST), size, corner)

    @property
    def viewport(self) -> Region:
        return Region(self.corner, self.corner + self.size)

    def to_screen[P: (complex, Points)](self, points: P) -> P:
        return (points - self.centre).conjugate() * self.scale + (self.corner + self.size / 2)

    def to_table[P: (complex, Points)](self, pixels: P) -> P:
        return (pixels - (self.corner + self.size / 2)).conjugate() / self.scale + self.centre

    def frame(self, pose: Pose) -> Frame:
        return Frame(self.to_screen(pose.at), pose.turn.conjugate() * self.scale)

    def panned(self, pixels: complex) -> Camera:
        """Drag the table by so many pixels."""
        return replace(self, centre=self.centre - pixels.conjugate() / self.scale)

    def zoomed(self, factor: float, about: complex) -> Camera:
        """Zoom in by a factor, keeping the same point of the table under the pixel `about`."""
        scale, fixed = min(max(self.scale * factor, WIDEST), CLOSEST), self.to_table(about)
        return replace(self, centre=fixed + (self.centre - fixed) * self.scale / scale, scale=scale)

    def toward(self, other: Camera, fraction: float) -> Camera:
        """Go part of the way to another view, each point of the table going straight across the screen."""
        scale = 1 / ((1 - fraction) / self.scale + fraction / other.scale)
        return replace(other, centre=self.centre + (other.centre - self.centre) * fraction, scale=scale)


@dataclass(frozen=True, slots=True)
class Frame:
    """A transform from a drawing's own frame, y up, to the screen."""

    origin: complex
    factor: complex = 1 + 0j

    def place[P: (complex, Points)](self, points: P) -> P:
        return self.origin + self.factor * points.conjugate()

    def bounds(self, region: Region) -> Region:
        middle, half = self.place(region.centre), region.size / 2
        c, s = abs(self.factor.real), abs(self.factor.imag)
        reach = complex(c * half.real + s * half.imag, s * half.real + c * half.imag)
        return Region(middle - reach, middle + reach)

    @property
    def matrix(self) -> str:
        """The same transform, as SVG writes it."""
        (c, s), at = (self.factor.real, self.factor.imag), self.origin
        return f"matrix({c:.7f} {s:.7f} {s:.7f} {-c:.7f} {at.real:.2f} {at.imag:.2f})"
