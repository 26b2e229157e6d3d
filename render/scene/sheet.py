"""A scene laid out in pixels: the few things that a back end must draw."""

from collections.abc import Sequence
from typing import NamedTuple

from searoom.geometry.plane import Points
from searoom.render.scene import text
from searoom.render.scene.camera import Frame
from searoom.render.scene.items import Drawing, Raster, Region, Shape
from searoom.render.scene.theme import Colour

#: A dash and the gap after it, in pixels.
DASH, GAP = 6.0, 4.5


class Placed(NamedTuple):
    """A drawing, which is worth caching, or a shape, which is not."""

    art: Drawing | Shape
    frame: Frame
    #: Multiplies the widths of its strokes and the lengths of its dashes.
    weight: float = 1.0


class Dots(NamedTuple):
    """One small shape, many times."""

    shape: Shape
    at: Points
    #: As a `Frame`'s factors, but all of length 1.
    turns: Points
    weight: float = 1.0


class Stroke(NamedTuple):
    """One straight line."""

    start: complex
    end: complex
    colour: Colour
    width: float = 1.0


class Image(NamedTuple):
    raster: Raster
    box: Region


class Plate(NamedTuple):
    """A rounded rectangle to set words on."""

    box: Region
    fill: Colour
    opacity: float = 1.0
    edge: Colour | None = None
    radius: float = 4
    weight: float = 1.0


class Words(NamedTuple):
    text: str
    #: The top left of the line.
    corner: complex
    size: float
    colour: Colour
    bold: bool = False

    @property
    def box(self) -> Region:
        size = complex(text.width(self.text, self.size, self.bold), text.line_height(self.size))
        return Region(self.corner, self.corner + size)

    def centred(self) -> Words:
        """Move it so that its middle is where its corner was."""
        return self._replace(corner=self.corner - self.box.size / 2)


class Pane(NamedTuple):
    """Things clipped to a box, on a plain ground."""

    box: Region
    ground: Colour
    parts: Sequence[Part]
    #: Whether it is likely to be the same in the next frame. Its parts must then be hashable.
    still: bool = False


type Part = Placed | Dots | Stroke | Image | Plate | Words | Pane


def enlarged(part: Part, by: float) -> Part:
    """Give the same picture in more pixels."""
    match part:
        case Placed(art, frame, weight):
            return Placed(art, Frame(frame.origin * by, frame.factor * by), weight * by)
        case Dots(shape, at, turns, weight):
            return Dots(shape, at * by, turns, weight * by)
        case Stroke(start, end, colour, width):
            return Stroke(start * by, end * by, colour, width * by)
        case Words(words, corner, size, colour, bold):
            return Words(words, corner * by, size * by, colour, bold)
    box = Region(part.box.low * by, part.box.high * by)
    match part:
        case Image():
            return part._replace(box=box)
        case Plate():
            return part._replace(box=box, radius=part.radius * by, weight=part.weight * by)
        case Pane():
            return Pane(box, part.ground, [enlarged(inner, by) for inner in part.parts], part.still)
