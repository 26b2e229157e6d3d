"""Straight lines across the table, and the stretches of them that lie over pieces. Grazing is not crossing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import Outline
from searoom.geometry.part_stack import stack_parts
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, stretched, unit_vectors
from searoom.geometry.sight.arcs import Arc, stretch_inside


class Crossings(NamedTuple):
    """Line `line` is over piece `piece` from fraction `enter` to `leave`. A pair may appear more than once."""

    piece: Indices
    line: Indices
    enter: Floats
    leave: Floats

    def only(self, kept: Flags) -> Crossings:
        return Crossings(self.piece[kept], self.line[kept], self.enter[kept], self.leave[kept])


def crossings(starts: Points, ends: Points, layout: Layout, ignored: Indices | None = None) -> Crossings:
    """Find where N lines cross the pieces of a layout. With W samples, line n is in sample n mod W.

    Discs joined to a polygon do not count. `ignored`, of shape (K, N), gives pieces for each line.
    """
    along, lengths = unit_vectors(ends - starts)
    middles = ((starts + ends) / 2).reshape(-1, layout.samples)
    centres = (layout.centres - middles).reshape(len(layout.centres), len(starts)) * along.conj()
    radii = layout.radii[:, 0]
    near = (np.abs(centres.imag) < radii) & (np.abs(centres.real) < radii + lengths / 2)
    if ignored is not None:
        near &= (layout.owner[:, None] != ignored[:, None]).all(axis=0)
    part, line = near.nonzero()
    if not len(part):
        return Crossings(part, line, np.empty(0), np.empty(0))
    local = layout.part_poses[part, line % layout.centres.shape[2]].local(np.array((starts[line], ends[line])))
    if layout.stretch is not None:
        # A line crosses a stretched piece where the line, shrunk to match, crosses the piece itself.
        by = layout.stretch[layout.owner[part], line % layout.samples]
        local = stretched(local, 1 / by.real + 1j / by.imag)
    sides, round_radius = _sides(layout.kinds)
    rows = layout.row[part]
    insides = Arc(sides.factor.take(rows, axis=1), sides.offset.take(rows, axis=1)).insides(local)
    enter, leave = stretch_inside(insides[:, 0], insides[:, 1])
    if round_radius.any():
        chord = disc_stretch(local[0], local[1], round_radius[rows])
        enter, leave = (np.where(round_radius[rows] > 0, c, e) for c, e in zip(chord, (enter, leave), strict=True))
    return Crossings(layout.owner[part], line, enter, leave).only((leave - enter) * lengths[line] > TOUCH)


def disc_stretch(starts: Points, ends: Points, radius: Floats) -> tuple[Floats, Floats]:
    """Give the fractions between which lines are inside a disc about the origin; equal if they never are."""
    along, lengths = unit_vectors(ends - starts)
    centre = -starts * along.conj()
    half = np.sqrt(np.maximum(np.maximum(radius - TOUCH, 0) ** 2 - centre.imag**2, 0))
    lengths = np.maximum(lengths, TOUCH)
    return np.clip((centre.real - half) / lengths, 0, 1), np.clip((centre.real + half) / lengths, 0, 1)


def box_stretch(starts: Points, ends: Points, half_size: Points) -> tuple[Floats, Floats]:
    """Do as `stretch_inside` does, for a rectangle about the origin."""
    tips = np.array((starts, ends))
    x, y = tips.real, tips.imag
    wide, long = half_size.real - TOUCH, half_size.imag - TOUCH
    insides = np.array((wide - x, wide + x, long - y, long + y))
    return stretch_inside(insides[:, 0], insides[:, 1])


@lru_cache(maxsize=256)
def _sides(kinds: tuple[Outline, ...]) -> tuple[Arc, Floats]:
    """Give each convex part as the lines that bound it, and the radius of each that is a lone disc."""
    stack = stack_parts(kinds)
    # A line along the rim only grazes, but one along a cut between two parts is inside.
    widened = np.where(stack.on_rim, -TOUCH, TOUCH / 1000)
    return Arc(-stack.factors, (stack.corners * stack.factors).imag + widened), stack.radius
