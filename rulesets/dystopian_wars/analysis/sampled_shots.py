"""Arcs, range bands and Visibility on many samples of the table at once."""

from collections.abc import Sequence

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH, Flags, Floats, stretched
from searoom.geometry.sight.point_sight import convex_rings
from searoom.geometry.sight.sampled_point_sight import across_lines, hidden, under_eye
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples, Verdicts, sorted_alike
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.facts import AtRange, InArc, SightRuled
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.shooting.shot_ruling import ARCS
from searoom.rulesets.dystopian_wars.shooting.sight import SightLines, sight_mass
from searoom.rulesets.path_moves.hulls import inside_quarter
from searoom.rulesets.path_moves.path_results import layout_of

_BANDS = ("Close", "Standard", "Extreme")


def sample_shots(table: GameTable, ship: Ship, other: Piece, samples: TableSamples) -> list[Verdicts]:
    """Give the verdicts on a shot from each of a ship's arcs."""
    poses, sampled = samples.poses[ship.id], samples.parameters
    distance = clearances(ship.outline, poses, samples.layout({other.id: other.outline}), np.inf)[0]
    band = band_indices(distance, [sampled["close_range"], sampled["standard_range"]])
    centre, found = poses.local(samples.poses[other.id].at), []
    sights = _sample_sight(table, ship, other, samples)
    for arc, label in ARCS.items():
        inside = inside_quarter(arc, centre) >= -TOUCH
        verdicts: Verdicts = {
            InArc(ship.id, other.id, label, True): inside,
            InArc(ship.id, other.id, label, False): ~inside,
        }
        verdicts |= {sight: inside & holds for sight, holds in sights.items()}
        found.append(
            verdicts | {AtRange(ship.id, other.id, name): inside & (band == i) for i, name in enumerate(_BANDS)}
        )
    return found


def _sample_sight(table: GameTable, ship: Ship, other: Piece, samples: TableSamples) -> dict[SightRuled, Flags]:
    """Say on which samples each ruling on Visibility holds."""
    view, eyes = SightLines(table, ship, other), samples.poses[ship.id].at
    stretch = samples.stretches.get(other.outline, np.array([1 + 1j]))
    target = [samples.poses[other.id].place(stretched(ring[:, None], stretch)) for ring in convex_rings(other.outline)]
    # No line moves further than the Centre Point or the target does.
    swing = np.maximum(_furthest_error(other, samples), np.abs(eyes - ship.pose.at))

    def crossings(gaps: Sequence[tuple[Piece, float]]) -> dict[str, Flags]:
        """Say where each piece lies across the lines, for those that ever do."""
        found = {}
        for piece, gap in gaps:
            across = np.full(samples.count, gap < -TOUCH)
            # Only a sample whose errors could use up the gap need be tried.
            if len(tried := np.flatnonzero(swing + _furthest_error(piece, samples) > abs(gap))):
                rings = [ring[:, tried] for ring in target]
                across[tried] = across_lines(eyes[tried], rings, layout_of([piece], samples).only(tried))[0]
            if piece.id in view.seen_over and across.any():
                across &= ~under_eye(eyes, layout_of([piece], samples))[0]
            if across.any():
                found[piece.id] = across
        return found

    crossing = crossings(view.gaps)
    pieces = sorted((table.pieces[name] for name in crossing), key=lambda piece: -sight_mass(table, piece))
    blockers, never = [piece for piece in pieces if view.can_block(piece)], np.zeros(samples.count, bool)
    blocking = np.array([crossing[piece.id] for piece in blockers])
    findings = {
        "hidden": hidden(eyes, target, layout_of(blockers, samples), blocking) if blockers else never,
        "relayed": view.relay_room(samples) >= -TOUCH,
        "fog": np.any([never, *crossings(view.fog_gaps).values()], axis=0),
        "close": view.inside_shroud(samples),
    }
    sorts, sights = sorted_alike([*findings.values(), *crossing.values()]), dict[SightRuled, Flags]()
    for sort, i in zip(*np.unique(sorts, return_index=True), strict=True):
        across = [piece for piece in pieces if crossing[piece.id][i]]
        sight = view.ruling(across, **{name: bool(flags[i]) for name, flags in findings.items()}) if i else view.sight
        sights[sight] = sights.get(sight, never) | (sorts == sort)
    return sights


def _furthest_error(piece: Piece, samples: TableSamples) -> Floats:
    """Give the furthest that any point of a piece is, on each sample, from where the table has it."""
    poses, stretch = samples.poses[piece.id], samples.stretches.get(piece.outline, np.array([1 + 1j])) - (1 + 1j)
    return np.asarray(
        np.abs(poses.at - piece.pose.at)
        + (np.abs(poses.turn - piece.pose.turn) + np.abs(stretch)) * piece.outline.radius
    )
