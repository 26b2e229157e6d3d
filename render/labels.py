"""Finding room on the screen for words."""

from __future__ import annotations

import numpy as np

from geometry.plane import Floats, Points
from render import text, theme
from render.camera import Camera, Frame
from render.scene import Label, Region, Shape, Style
from render.sheet import Part, Placed, Plate, Words

LONGEST = 260
PADDING = 5 + 1j
#: Where a label may go, best first: below, above, to each side, at the corners, and then the same further out.
_SIDES = np.tile([1j, -1j, 1, -1, 0.8 + 0.8j, -0.8 + 0.8j, 0.8 - 0.8j, -0.8 - 0.8j], 4)
_GAPS = np.repeat([3.0, 20.0, 44.0, 76.0], 8)
#: The cost of covering a square pixel of other words, where covering one of a piece costs 1.
_FORBIDDEN = 1e9


def leader(start: complex, box: Region, colour: theme.Colour) -> Placed:
    """A thin line from a pixel to the nearest point of a box."""
    end = complex(np.clip(start.real, box.low.real, box.high.real), np.clip(start.imag, box.low.imag, box.high.imag))
    style = Style(stroke=theme.mix(colour, theme.PANEL, 0.35))
    return Placed(Shape.line([0, (end - start).conjugate()], style), Frame(start))


class Room:
    """What is taken so far."""

    def __init__(self, view: Region, pieces: list[Region], most: int) -> None:
        """`most` is how many more boxes may be taken."""
        self.view, self.count = view, len(pieces)
        self.boxes, self.costs = np.zeros((len(pieces) + most, 2), complex), np.ones(len(pieces) + most)
        self.boxes[: self.count] = np.reshape(np.array(pieces, complex), (-1, 2))

    def take(self, box: Region, cost: float = _FORBIDDEN) -> None:
        self.boxes[self.count], self.costs[self.count] = box, cost
        self.count += 1

    def cost(self, corners: Points, size: complex) -> Floats:
        """Of a box at each of several places."""
        low, high = self.boxes[: self.count].T
        x, y = corners.real[:, None], corners.imag[:, None]
        across = np.minimum(x + size.real, high.real) - np.maximum(x, low.real)
        down = np.minimum(y + size.imag, high.imag) - np.maximum(y, low.imag)
        costs: Floats = (np.maximum(across, 0) * np.maximum(down, 0)) @ self.costs[: self.count]
        return costs

    def corner(self, size: complex, order: list[int]) -> Region:
        """Take the emptiest corner of the view. Corners run clockwise from the top left; `order` breaks ties."""
        inner = self.view.padded(-12)
        corners = Region(inner.low, inner.high - size).corners[order]
        low = complex(np.round(corners[self.cost(corners, size).argmin()]))
        self.take(Region(low, low + size))
        return Region(low, low + size)

    def label(self, label: Label, camera: Camera) -> list[Part]:
        """Nothing, if what it names is out of view or there is no room."""
        at, reach = camera.to_screen(label.at), label.reach * camera.scale
        if not self.view.holds(at):
            return []
        words = Words(
            text.shortened(label.text, label.size, LONGEST, label.bold), 0j, label.size, label.colour, label.bold
        )
        size = words.box.size + 2 * PADDING
        tries = 8 if label.rank < 0 else len(_SIDES)
        sides, gaps, (low, high) = _SIDES[:tries], _GAPS[:tries], self.view.padded(-2)
        x = at.real - size.real / 2 + sides.real * (reach.real + size.real / 2 + gaps)
        y = at.imag - size.imag / 2 + sides.imag * (reach.imag + size.imag / 2 + gaps)
        x, y = (
            np.minimum(np.maximum(x, low.real), high.real - size.real),
            np.minimum(np.maximum(y, low.imag), high.imag - size.imag),
        )
        corners = np.rint(x) + 1j * np.rint(y)
        costs = self.cost(corners, size) + 5 * gaps
        best = costs.argmin()
        if costs[best] > size.real * size.imag * (0.2 if label.rank < 0 else 20):
            return []
        box = Region(complex(corners[best]), complex(corners[best]) + size)
        self.take(box.padded(1))
        parts: list[Part] = []
        if gaps[best] > _GAPS[0]:
            start = at + complex(sides[best].real * reach.real, sides[best].imag * reach.imag)
            parts.append(leader(start, box, label.colour))
        plate = Plate(box, theme.BACKDROP, 0.92, label.colour) if label.bold else Plate(box, theme.BACKDROP, 0.62)
        return [*parts, plate, words._replace(corner=box.low + PADDING)]
