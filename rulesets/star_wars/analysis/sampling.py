"""An order's verdicts on many samples of the table at once, for the odds."""

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Poses
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.star_wars.analysis.movement import ShipMovement
from searoom.rulesets.star_wars.analysis.moves import ShipMoves
from searoom.rulesets.star_wars.model.facts import Obstructed, ShotRuled
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.play import orders
from searoom.rulesets.star_wars.play.facts import Attacked
from searoom.rulesets.star_wars.play.forms import Order
from searoom.rulesets.star_wars.play.turns import craft_named
from searoom.rulesets.star_wars.shooting.shot_geometry import ShotGeometry
from searoom.rulesets.star_wars.shooting.shot_ruling import ALL_ROUND, zone_names


def ordered_move(table: GameTable, order: Order) -> ShipMoves | None:
    """Check the maneuver in an order, if it has one."""
    if not (plotted := orders.plotted(table, order)):
        return None
    ship, tool, course = plotted
    return ShipMoves(ShipMovement(table, ship), tool, tool.plot((course,)))


def sample(table: GameTable, order: Order, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
    """Rule on an order's maneuver or attack, and move the pieces that it moves."""
    verdicts: Verdicts = {}
    mover = None
    if maneuver := ordered_move(table, order):
        mover = maneuver.movement.piece.id
        results = maneuver.resolve(samples.poses[mover], samples)
        samples, verdicts = samples.moved(mover, results.ends[0]), results.verdicts()
        if not table.all(Squadron):
            return samples, verdicts
    after, events = orders.apply(table, order)
    if attack := next((event.fact for event in events if isinstance(event.fact, Attacked)), None):
        verdicts = _attack(table, attack, samples)
    # A piece that is set down by hand keeps its error.
    for old, new in zip(table.pieces.values(), after.pieces.values(), strict=False):
        if new.pose != old.pose and new.id != mover:
            poses = samples.poses[new.id]
            samples = samples.moved(
                new.id, Poses(poses.at + new.pose.at - old.pose.at, poses.turn * new.pose.turn / old.pose.turn)
            )
    return samples, verdicts


def _attack(table: GameTable, attack: Attacked, samples: TableSamples) -> Verdicts:
    attacker, defender = (craft_named(table, name) for name in (attack.ship, attack.other))
    shot_geometry, first = ShotGeometry(table, [attacker, defender], samples), np.zeros(samples.count, np.intp)
    zone = first + zone_names(attacker, True).index(attack.source)
    target = first + zone_names(defender, False).index(attack.target or ALL_ROUND)
    parties = first, samples.poses[attacker.id], first + 1, samples.poses[defender.id]
    lines = shot_geometry.lines(*parties, np.arange(samples.count), zone, target)
    across = shot_geometry.obstruction(lines, *parties)
    ends = [samples.parameters[f"range_{name}"] for name in RANGES[:3]]
    reach = 2 * ends[-1] if attack.source == "special" else ends[-1]
    reach = reach if isinstance(attacker, Ship) else samples.parameters["distance_1"]
    allowed = lines._replace(in_reach=lines.distance <= reach + TOUCH).clear
    allowed[across.line[shot_geometry.stops(across, first)]] = False
    band = band_indices(lines.distance, ends)
    verdicts: Verdicts = {ShotRuled(attacker.id, defender.id, None): ~allowed}
    verdicts |= {ShotRuled(attacker.id, defender.id, name): allowed & (band == i) for i, name in enumerate(RANGES)}
    obstructed = np.isin(np.arange(samples.count), across.line)
    return verdicts | {Obstructed(attacker.id, defender.id): allowed & obstructed}
