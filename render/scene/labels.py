"""Finding room on the screen for words."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from searoom.geometry.plane import Floats, Points, from_xy, to_xy, unit_vectors
from searoom.render.scene import theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Label, Region
from searoom.render.scene.sheet import Part, Stroke
from searoom.render.scene.tags import TagLayout, card

#: Pixels: the longest label, and the least half-width of a piece that is worth a minor one.
MAX_WIDTH, MIN_PIECE_SIZE = 260, 11
#: Pixels a millimetre, below which a tag has no room for its tokens unless its piece is picked.
TOKENS_FROM = 0.4
#: No more labels than this are tried: a screen has no room for them.
MAX_LABELS = 150
#: Where a label may go, best first: below, above, to each side, at the corners, and then the same further out.
_SIDES = np.tile([1j, -1j, 1, -1, 0.85 + 0.85j, -0.85 + 0.85j, 0.85 - 0.85j, -0.85 - 0.85j], 5)
_GAPS = np.repeat([3.0, 10.0, 28.0, 55.0, 95.0], 8)
#: The cost of covering a square pixel of what must stay clear, where covering one of a piece costs 1.
FORBIDDEN = 1e6
#: The least cost of covering all of a piece, however small it is.
WHOLE_PIECE = 6000


def leader(start: complex, box: Region, colour: theme.Colour) -> Stroke:
    """Draw a thin line from a pixel to the nearest point of a box."""
    return Stroke(start, box.nearest(start), theme.mix(colour, theme.PANEL, 0.35))


def _past(numbers: list[Region], start: complex, box: Region) -> complex:
    """Move a leader's start past any number that it would strike through on its way to a box."""
    struck = filter(Region.square(start, 3).meets, numbers)
    return next((each.nearest(box.nearest(start)) for each in struck), start)


def spread(points: Points, apart: float, rounds: int) -> Points:
    """Push points away from any others that are nearer than `apart`."""
    for _ in range(rounds):
        away, distances = unit_vectors(points[:, None] - points)
        np.fill_diagonal(distances, apart)
        if distances.min() >= apart:
            break
        points = points + (away * np.maximum(apart - distances, 0)).sum(axis=1) * 0.4
    return points


class FreeSpace:
    """The boxes of the screen that are taken so far, and what it would cost to cover each."""

    def __init__(self, view: Region, pieces: Sequence[Region]) -> None:
        self.view, self.boxes = view, list(pieces)
        self.costs = [max(WHOLE_PIECE / max(box.size.real * box.size.imag, 1), 1) for box in pieces]

    def take(self, box: Region, cost: float = FORBIDDEN) -> None:
        self.boxes.append(box)
        self.costs.append(cost)

    def take_line(self, a: complex, b: complex, reach: float, cost: float) -> None:
        for spot in np.linspace(a, b, 11).tolist():
            self.take(Region.square(spot, reach), cost)

    def cost(self, corners: Points, sizes: complex | Points) -> Floats:
        """Give the cost of a box at many places. Single precision is ample for pixels, and twice as quick."""
        low, high = np.array([*chain(*self.boxes)], np.complex64).reshape(-1, 2).T
        near, far = (ends.astype(np.complex64)[..., None] for ends in (corners, corners + sizes))
        across, down = np.minimum(far.real, high.real.copy()), np.minimum(far.imag, high.imag.copy())
        across -= np.maximum(near.real, low.real.copy())
        down -= np.maximum(near.imag, low.imag.copy())
        across *= (across > 0) & (down > 0)
        across *= down
        costs: Floats = across @ np.array(self.costs, np.float32)
        return costs

    def corner(self, size: complex, order: list[int]) -> Region:
        """Take the emptiest corner of the view. Corners run clockwise from the top left; `order` breaks ties."""
        inner = self.view.padded(-12)
        corners = Region(inner.low, inner.high - size).corners[order]
        low = complex(np.round(corners[self.cost(corners, size).argmin()]))
        self.take(Region(low, low + size))
        return Region(low, low + size)

    def place(self, labels: Sequence[Label], camera: Camera, numbers: list[Region]) -> list[Part]:
        """Put each label in the best place that is left. Leave out one that has no place, or is out of view."""
        shown = [label for label in labels if self.view.holds(camera.to_screen(label.at)) and _wanted(label, camera)]
        shown = sorted(shown, key=lambda label: -label.rank)[:MAX_LABELS]
        leaders: list[Part] = []
        parts: list[Part] = []
        used: list[Region] = []
        # Only labels that matter go far from what they name.
        for group, tries in (([x for x in shown if x.rank >= 0], len(_SIDES)), ([x for x in shown if x.rank < 0], 8)):
            for label, drawn, places in self._choices(group, tries, camera):
                for corner, start in places:
                    box = Region(corner, corner + drawn.size)
                    if not any(map(box.meets, used)):
                        used.append(box.padded(1))
                        leaders += [] if start is None else [leader(_past(numbers, start, box), box, label.colour)]
                        parts += drawn.at(corner)
                        break
        return leaders + parts

    def _choices(
        self, labels: list[Label], tries: int, camera: Camera
    ) -> Iterator[tuple[Label, TagLayout, Iterator[tuple[complex, complex | None]]]]:
        """Give each label's card, and its places from the best: a corner, and the start of any leader line."""
        if not labels:
            return
        longest = min(MAX_WIDTH, self.view.size.real - 20)
        roomy = camera.scale >= TOKENS_FROM
        cards = [card(x.text, x.size, x.colour, x.bold, x.tag, longest, roomy or x.rank > 1) for x in labels]
        at = camera.to_screen(np.array([[label.at] for label in labels], complex))
        reach = np.array([[label.reach] for label in labels], complex) * camera.scale
        size = np.array([[drawn.size] for drawn in cards])
        sides, gaps, (low, high) = _SIDES[:tries], _GAPS[:tries], self.view.padded(-2)
        starts = at + _along(sides / np.abs(sides), 0.85 * reach)
        corners: Points = at + _along(sides, reach + size / 2 + gaps * (1 + 1j)) - size / 2
        # A label of a place, and not of a thing, sits right on it. A minor one goes nowhere else, lest it mislead.
        corners[:, :1] = np.where(reach == 0, at - size / 2, corners[:, :1])
        corners.real = np.rint(np.clip(corners.real, low.real, high.real - size.real))
        corners.imag = np.rint(np.clip(corners.imag, low.imag, high.imag - size.imag))
        costs = self.cost(corners, size) + 6 * (gaps - gaps[0])
        costs[:, 1:] += FORBIDDEN * np.array([[label.rank < 0 and not label.reach] for label in labels])
        affordable = costs <= size.real * size.imag * np.array([[0.1 if label.rank < 0 else 20] for label in labels])
        orders = zip(costs.argsort(kind="stable").tolist(), affordable.sum(axis=1).tolist(), strict=True)
        for i, (order, count) in enumerate(orders):
            # A tag is large, so it has a line to its piece unless it is right beside it.
            beside = 4 if labels[i].tag else 16
            places = ((complex(corners[i, k]), complex(starts[i, k]) if k >= beside else None) for k in order[:count])
            yield labels[i], cards[i], places


def _along(sides: Points, extents: Points) -> Points:
    return from_xy(to_xy(sides) * to_xy(extents))


def _wanted(label: Label, camera: Camera) -> bool:
    pixels = max(label.reach.real, label.reach.imag) * camera.scale
    return label.rank >= 0 or not label.reach or pixels >= MIN_PIECE_SIZE
