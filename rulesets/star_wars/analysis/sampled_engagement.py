"""Whether engagement or command range bars a squadron's order, on many samples of the table at once.

Many cards bend those rules, so they are not written again for arrays. Samples are sorted by who is engaged and how far
off the commanding ship is, and the order is ruled on in full on one sample of each sort.
"""

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH, Flags, Indices
from searoom.geometry.sight.lines import crossings
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples, UncertainSizes, Verdicts, sorted_alike
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.analysis.sampled_shots import SampledShots
from searoom.rulesets.star_wars.model.facts import Barred
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.play import orders
from searoom.rulesets.star_wars.play.forms import Order


def barred(
    table: GameTable, squadron: Squadron, order: Order, samples: TableSamples, others: Verdicts, allowed: bool
) -> Verdicts:
    """Say on which samples the order is barred, if that differs between them.

    `others` are its other verdicts, and `allowed` is whether it stands on the table as the file has it.
    """
    readings = {
        "engagement": _engagements(table, squadron, samples),
        "command range": _ranges(table, squadron, samples),
    }
    varying = {cause: rows for cause, all_rows in readings.items() if (rows := [r for r in all_rows if np.ptp(r)])}
    if not varying:
        return {}
    sorts = sorted_alike([row for rows in varying.values() for row in rows])
    otherwise_legal = np.ones(samples.count, bool)
    for verdict, flags in others.items():
        if verdict.forbids_order:
            otherwise_legal &= ~flags
    is_barred = np.zeros(samples.count, bool)
    for sort in set(sorts[otherwise_legal].tolist()) - ({int(sorts[0])} if allowed else set()):
        example = np.flatnonzero((sorts == sort) & otherwise_legal)[:1]
        is_barred[sorts == sort] = _breaks_a_rule(UncertainSizes(table).table_on(samples.only(example)), order)
    return {} if is_barred[otherwise_legal].all() else {Barred(squadron.id, " or ".join(varying)): is_barred}


def _breaks_a_rule(table: GameTable, order: Order) -> bool:
    try:
        orders.apply(table, order)
    except IllegalOrder as refusal:
        return refusal.allowable
    return False


def _engagements(table: GameTable, squadron: Squadron, samples: TableSamples) -> list[Indices]:
    """Give, for each enemy squadron that is ever at distance 1, 1 on the samples where the two are engaged."""
    rows, at, reach = [], samples.poses[squadron.id].at, samples.parameters["distance_1"]
    for foe in table.all(Squadron):
        gaps = np.abs(samples.poses[foe.id].at - at) - foe.outline.radius - squadron.outline.radius
        near: Flags = gaps <= reach + TOUCH
        if enemies(squadron, foe) and near.any():
            if _may_be_obstructed(table, squadron, foe, samples):
                near &= ~SampledShots.of(table, squadron, foe, [(0, 0)], samples).obstructed[0]
            rows.append(near.astype(np.intp))
    return rows


def _may_be_obstructed(table: GameTable, a: Squadron, b: Squadron, samples: TableSamples) -> bool:
    """Say whether any ship or obstacle lies, on any sample, across the line between two squadrons' centres."""
    first, second = samples.poses[a.id].at, samples.poses[b.id].at
    layouts = (samples.layout({piece.id: piece.outline for piece in table.all(kind)}) for kind in (Ship, Obstacle))
    return any(len(layout) and len(crossings(first, second, layout).line) for layout in layouts)


def _ranges(table: GameTable, squadron: Squadron, samples: TableSamples) -> list[Indices]:
    """Give the squadron's range band from any ship that is commanding squadrons."""
    ship = table.pieces.get(table.active)
    if not (isinstance(ship, Ship) and table.squadrons_left and table.active_squadron != squadron.id):
        return []
    gaps = clearances(ship.base, samples.poses[ship.id], samples.layout({squadron.id: squadron.outline}), np.inf)[0]
    return [band_indices(gaps, [samples.parameters[f"range_{name}"] for name in RANGES[:3]])]
