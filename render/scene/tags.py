"""How a label looks: its words on a plate and, for a piece, its hull and tokens."""

import math
from functools import lru_cache
from typing import NamedTuple

from searoom.render.scene import text, theme
from searoom.render.scene.camera import Frame
from searoom.render.scene.items import Drawing, Region, Shape, Style, Tag
from searoom.render.scene.readouts import MOST_PARTS, TOKEN, level_colour
from searoom.render.scene.sheet import Part, Placed, Plate, Words
from searoom.render.scene.theme import Colour
from searoom.rulesets.core.readouts import Level

#: Pixels: the space round the words, the thickness of a hull's bar, and the gap before its number.
PADDING, BAR, GAP = 5 + 1j, 3, 6
#: A row of tokens that is no wider than this goes on the same line as the name.
SHORT_STRIP = 28


class TagLayout(NamedTuple):
    """A label laid out from its top left corner."""

    size: complex
    plate: Plate
    words: tuple[Words, ...]
    art: Drawing | None

    def at(self, corner: complex) -> list[Part]:
        parts: list[Part] = [Plate(Region(corner, corner + self.size), *self.plate[1:])]
        parts += [Words(words.text, words.corner + corner, *words[2:]) for words in self.words]
        return [*parts, Placed(self.art, Frame(corner))] if self.art else parts


@lru_cache(maxsize=1024)
def card(
    name: str, size: float, colour: Colour, bold: bool, tag: Tag | None, longest: float, in_full: bool
) -> TagLayout:
    """Lay a label out. Unless it is `in_full`, a tag shows only the bar of its hull."""
    hull, strip = (tag.hull, tag.strip if in_full else None) if tag else (None, None)
    words = [Words(text.shortened(name, size, longest, bold), PADDING, size, colour, bold)]
    width, depth = words[0].box.size.real, words[0].box.high.imag
    if hull and in_full:
        words.append(Words(str(hull.left), PADDING, size, level_colour(hull, theme.TEXT), True))
        width += GAP + words[1].box.size.real
    wide = strip.region.high.real if strip else 0
    inline = wide <= SHORT_STRIP
    width = math.ceil(width + GAP + wide if strip and inline else max(width, wide))
    words[1:] = [number._replace(corner=PADDING + width - number.box.size.real) for number in words[1:]]
    shapes: list[Shape] = []
    if strip and inline:
        shapes += _moved(strip, (words[0].box.high.real + GAP) - 1j * words[0].box.centre.imag)
    if hull:
        shapes += _bar(hull, PADDING.real - 1j * depth, width)
        depth += BAR + 2
    if strip and not inline:
        shapes += _moved(strip, PADDING.real - 1j * (depth + TOKEN / 2))
        depth += TOKEN + 2
    extent = complex(width + 2 * PADDING.real, depth + PADDING.imag)
    look = (0.92, colour) if bold else (0.8 if shapes else 0.62, None)
    plate = Plate(Region(0j, extent), theme.BACKDROP, *look)
    return TagLayout(extent, plate, tuple(words), Drawing(shapes) if shapes else None)


def _moved(strip: Drawing, start: complex) -> list[Shape]:
    return [Shape([start + line for line in shape.lines], shape.style, shape.closed) for shape in strip.shapes]


def _bar(hull: Level, start: complex, width: float) -> list[Shape]:
    """Draw a hull as a bar, cut into its points where they are few enough to count."""
    if hull.most <= min(MOST_PARTS, width / 4):
        spans = [(width * i / hull.most, width * (i + 1) / hull.most - 1.2) for i in range(hull.most)]
        left, lost = spans[: hull.left], spans[hull.left :]
    else:
        left, lost = [(0, width * hull.share)], [(width * hull.share, width)]
    return [
        Shape([Region(start + a - 1j * BAR, start + b).corners for a, b in part], Style(colour))
        for part, colour in ((lost, theme.LINE), (left, level_colour(hull, theme.SOUND)))
        if part
    ]
