"""Hull zones as they might really be printed, and their reach as the ruler might really be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH, Floats, Indices, Points, stretched, unit_vectors
from searoom.geometry.pose import clockwise
from searoom.geometry.sight.arcs import Arc
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.zones import Zone
from searoom.rulesets.star_wars.shooting.zone_arrays import ZoneArrays


def arc_lines_of(ship: Ship) -> str:
    """Name the error, in degrees toward the beam, of a ship's arc lines."""
    return f"the arc lines of {ship.id}"


def targeting_points_of(ship: Ship) -> str:
    """Name the error, in millimetres forward and outward, of a ship's targeting points."""
    return f"the targeting points of {ship.id}"


class TokenErrors(NamedTuple):
    """How each of F fighters differs from its data on each of W samples. Arrays have shape (F, W)."""

    swing: Floats
    shift: Floats
    stretch: Points
    #: The factor on how far it can shoot.
    ruler: Floats
    #: How much wider its printed lines are.
    widening: Floats

    @classmethod
    def of(cls, fighters: Sequence[Piece], samples: TableSamples, usual: Parameters) -> TokenErrors:
        """Read the errors from samples."""
        rows, none, sampled = [], np.zeros(samples.count), samples.parameters
        widening = sampled["arc_line_width"] - usual["arc_line_width"]
        for fighter in fighters:
            names = (arc_lines_of(fighter), targeting_points_of(fighter)) if isinstance(fighter, Ship) else ("", "")
            reach = "range_long" if isinstance(fighter, Ship) else "distance_1"
            ruler = sampled[reach] / usual[reach]
            stretch = samples.stretches.get(fighter.outline, none + 1 + 1j)
            rows.append((*(sampled.get(name, none) for name in names), stretch, ruler, widening))
        return cls._make(np.array(column) for column in zip(*rows, strict=True))


def _swung(factor: Points, degrees: Floats) -> Points:
    """Turn arc lines toward the beam. A line toward a bow and a line toward a quarter turn opposite ways."""
    return factor * clockwise(degrees * np.sign(factor.real * factor.imag))


def sampled_arc(ship: Ship, zone: Zone, samples: TableSamples) -> Arc:
    """Give one of a ship's firing arcs, in its own frame, as it is printed on each sample."""
    origins, directions = np.array(zone.bounds, complex).T[..., None]
    factor = _swung(unit_vectors(directions)[0].conj(), samples.parameters[arc_lines_of(ship)])
    origins = stretched(origins, samples.stretches.get(ship.outline, np.array([1 + 1j])))
    return Arc(factor, samples.parameters["arc_line_width"] / 2 - (origins * factor).imag)


def sampled_zones(zones: ZoneArrays, columns: Indices, errors: TokenErrors, cases: Indices) -> ZoneArrays:
    """Give some columns of `zones`, each with the errors at one index into the flattened `errors`."""
    usual = ZoneArrays._make(rows.take(columns, axis=-1) for rows in zones)
    swing, shift, stretch, ruler, widening = TokenErrors._make(rows.take(cases) for rows in errors)
    factor = _swung(usual.arc_factor, swing)
    origin, half_size = stretched(usual.arc_origin, stretch), stretched(usual.half_size, stretch)
    is_ship, corners = usual.radius == 0, np.concatenate((usual.outer, usual.ring))
    if len(ships := is_ship.nonzero()[0]):
        lines = origin.take(ships, axis=1), factor.take(ships, axis=1)
        corners[:, ships] = _slid(zones, columns[ships], stretch[ships], *lines)
    outer, ring = corners[: len(usual.outer)], corners[len(usual.outer) :]
    dot = stretched(usual.dot, stretch) + shift * (np.sign(usual.dot.real) + 1j)
    first, last = unit_vectors(outer[[0, -1]] - dot)[0] * is_ship
    return usual._replace(
        ring=ring,
        outer=outer,
        arc_factor=factor,
        arc_offset=usual.arc_offset + widening / 2 + (usual.arc_origin * usual.arc_factor - origin * factor).imag,
        dot=dot,
        wedge=np.array([first.conj(), -last.conj()]),
        reflex=(last * first.conj()).imag < 0,
        half_size=half_size,
        reach=usual.reach * ruler,
    )


def _slid(zones: ZoneArrays, columns: Indices, stretch: Points, origins: Points, factors: Points) -> Points:
    """Give the corners of `outer` and then of `ring`. Those on an arc line slide along the token's edge with it."""
    corners = np.concatenate((zones.outer, zones.ring))
    on_side, on_end = (part(zones.half_size) - np.abs(part(corners)) < TOUCH for part in (np.real, np.imag))
    edges, size = np.where(on_side, 1j, 1), stretched(zones.half_size[columns], stretch)
    moved = stretched(corners.take(columns, axis=1), stretch)
    for was_at, was, at, now in zip(zones.arc_origin, zones.arc_factor, origins, factors, strict=True):
        on_line = (on_side | on_end) & (np.abs(((corners - was_at) * was).imag) < TOUCH)
        row, case = on_line.take(columns, axis=1).nonzero()
        edge, corner = edges[row, columns[case]], moved[row, case]
        slope, off = (edge * now[case]).imag, ((corner - at[case]) * now[case]).imag
        corner -= edge * np.divide(off, slope, out=np.zeros(len(row)), where=np.abs(slope) > TOUCH)
        x, y = size.real[case], size.imag[case]
        moved[row, case] = corner.real.clip(-x, x) + 1j * corner.imag.clip(-y, y)
    return moved
