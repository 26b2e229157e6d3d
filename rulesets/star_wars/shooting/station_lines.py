"""Arc, range and line of sight from one hull zone or squadron to a station, on many samples of the table at once."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import overlapped
from searoom.geometry.outline import disc
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, unit_vectors
from searoom.geometry.pose import Poses
from searoom.geometry.sight.arcs import Arc, Range, disc_range_in_arc, range_in_arc
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.shooting.sampled_zones import TokenErrors, sampled_zones
from searoom.rulesets.star_wars.shooting.shot_geometry import Pairs, ShotGeometry
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron

#: The shifts that the search for a margin tries: 24 directions, at these shares of the most that it could be.
_DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)
_SHARES = 0.999 * 0.8 ** np.arange(30)[::-1]
#: A shift between two of those directions can reach a straight boundary this much sooner.
_BETWEEN_DIRECTIONS = 0.99


class StationLines(NamedTuple):
    """One shot on each of W samples."""

    #: Infinite where the station is out of arc.
    distance: Floats
    #: An index into `ruler.RANGES`.
    band: Indices
    range_line: Points
    sight_line: Points
    #: Where each test forbids the shot, by its name.
    fails: dict[str, Flags]
    #: Where each ship or obstacle lies across the sight line, by its id.
    crossed: dict[str, Flags]

    @property
    def allowed(self) -> Flags:
        return ~np.array([*self.fails.values()]).any(axis=0)

    @property
    def obstructed(self) -> Flags:
        return np.array([*self.crossed.values()], bool).reshape(-1, len(self.distance)).any(axis=0)


def station_lines(
    table: GameTable, attacker: Fighter, zone: int, station: Obstacle, samples: TableSamples
) -> StationLines:
    """Rule on the shot from the attacker's zone with this index."""
    # Sight is traced as to a squadron of no size at the closest point, so the station does not obstruct it.
    fighters = [attacker, replace(as_squadron(station), outline=disc(2 * TOUCH))]
    geometry = ShotGeometry(table.with_pieces(replace(station, obstructs=False)), fighters, samples)
    at, on = samples.poses[attacker.id], samples.poses[station.id]
    each, first = np.arange(samples.count), np.zeros(samples.count, np.intp)
    errors = TokenErrors.of(fighters, samples, table.parameters)
    own = sampled_zones(geometry.zones, geometry.first[first] + zone, errors, each)
    all_round = geometry.zones.arc(geometry.first[first + 1])

    closest = _range(at.place(own.ring), all_round, station, on).target
    pairs = Pairs(first, at, first + 1, Poses(closest, on.turn))
    lines = geometry.lines(pairs, each, first + zone, first)
    across = geometry.obstruction(lines, pairs)
    crossed = {
        geometry.blockers[piece].id: np.isin(each, across.line[across.piece == piece])
        for piece in dict.fromkeys(across.piece.tolist())
    }

    found = _range(at.place(own.outer), own.arc(each).placed(at), station, on)
    distance = np.maximum(found.distance - own.radius, 0)
    source = found.source + own.radius * unit_vectors(found.target - found.source)[0]
    reach = samples.parameters["range_long" if isinstance(attacker, Ship) else "distance_1"]
    fails = {
        "overlap": overlapped(ruler.measured(attacker), at, samples.layout({station.id: station.outline}))[0],
        "arc": np.isinf(distance),
        "range": distance > reach + TOUCH,
        "dust": np.isin(each, across.line[geometry.stops(across, first)]),
    }
    ends = [samples.parameters[f"range_{name}"] for name in ruler.RANGES[:3]]
    band = band_indices(distance, ends) if isinstance(attacker, Ship) else first
    return StationLines(distance, band, np.array((source, found.target)), lines.sight_line, fails, crossed)


def station_margin(table: GameTable, attacker: Fighter, zone: int, station: Obstacle, most: float) -> float:
    """Search for a shift, of at most `most`, within which the shot keeps its verdict, range and obstruction."""
    shifts = np.append(0, np.outer(most * _SHARES, _DIRECTIONS))
    still, changed = TableSamples.exact(table, len(shifts)), np.zeros(len(shifts), bool)
    # Shifting both is as good as shifting any third piece the other way.
    for shifted in ([attacker], [station], [attacker, station]):
        samples = still
        for piece in shifted:
            samples = samples.moved(piece.id, Poses(piece.pose.at + shifts, still.poses[piece.id].turn))
        found = station_lines(table, attacker, zone, station, samples)
        outcome = np.where(found.allowed, 2 * found.band + found.obstructed, -1)
        changed |= outcome != outcome[0]
    if not changed.any():
        return most
    held = _SHARES[: (int(changed.argmax()) - 1) // len(_DIRECTIONS)]
    return most * _BETWEEN_DIRECTIONS * float(held.max(initial=0))


def _range(source: Points, arc: Arc, station: Obstacle, on: Poses) -> Range:
    """Measure from a chain of points to the part of the station that is in an arc."""
    if ring := station.outline.ring:
        return range_in_arc(source, arc, on.place(np.array([*ring, ring[0]])[:, None]))
    return disc_range_in_arc(source, arc, on.at, np.full(len(on), station.outline.radius))
