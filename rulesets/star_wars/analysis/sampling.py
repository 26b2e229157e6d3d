"""An order's verdicts on many samples of the table at once, for close calls and odds."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from searoom.geometry.collision.clearance import edge_clearance, overlapped
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import SampledResult, TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.analysis.movement import ShipMovement
from searoom.rulesets.star_wars.analysis.moves import ShipMoves
from searoom.rulesets.star_wars.model import facts as verdict
from searoom.rulesets.star_wars.model.objectives import INFESTED_FIELDS, PURRGIL, STATION
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.play import orders, squadrons
from searoom.rulesets.star_wars.play.facts import Attacked
from searoom.rulesets.star_wars.play.forms import AttackOrder, MoveTo, Order
from searoom.rulesets.star_wars.play.stand_ins import stand_in
from searoom.rulesets.star_wars.play.turns import craft_named
from searoom.rulesets.star_wars.shooting import targeting_token
from searoom.rulesets.star_wars.shooting.sampled_shots import SampledShots, zone_pairs
from searoom.rulesets.star_wars.shooting.shot_explanation import ALL_ROUND


def ordered_move(table: GameTable, order: Order) -> ShipMoves | None:
    """Check the maneuver in an order, if it has one."""
    if not (plotted := orders.plotted(table, order)):
        return None
    ship, tool, course = plotted
    return ShipMoves(ShipMovement(table, ship), tool, tool.plot((course,)))


def sample(table: GameTable, order: Order, samples: TableSamples, facts: Sequence[Fact]) -> SampledResult:
    """Rule on an order's maneuver, squadron move or attack."""
    if maneuver := ordered_move(table, order):
        mover = maneuver.movement.piece.id
        results = maneuver.resolve(samples.poses[mover], samples)
        return SampledResult(samples.moved(mover, results.ends[0]), results.verdicts)
    if isinstance(order, AttackOrder):
        return SampledResult(samples, partial(_attack, table, order, samples, facts))
    if isinstance(order, MoveTo) and isinstance(piece := table.get(order.ship, Piece), Squadron):
        return SampledResult(samples, partial(_squadron_move, table, piece, order, samples))
    return SampledResult(samples)


def _attack(table: GameTable, order: AttackOrder, samples: TableSamples, facts: Sequence[Fact]) -> Verdicts:
    target = table.get(order.attack, Piece)
    if isinstance(target, Obstacle) and not target.hull:
        return {}
    attacker = craft_named(table, order.ship)
    defender = target if isinstance(target, Obstacle) else stand_in(table, target)
    ids, open_zones = (attacker.id, defender.id), zone_pairs(attacker, order.source, defender, order.to)
    made = next((fact for fact in facts if isinstance(fact, Attacked)), None)
    if not made:
        return SampledShots.of(table, attacker, defender, open_zones, samples).first_allowed().verdicts(0)
    chosen = zone_pairs(attacker, made.source, defender, made.target or ALL_ROUND)
    found = SampledShots.of(table, attacker, defender, chosen, samples).verdicts(0)
    refused = found[verdict.ShotRuled(*ids, None)]
    if open_zones != chosen and refused.any():
        other_zones = np.zeros_like(refused)
        shots = SampledShots.of(table, attacker, defender, open_zones, samples.only(np.flatnonzero(refused)))
        other_zones[refused] = shots.allowed.any(axis=0)
        found |= {verdict.ShotRuled(*ids, None): refused & ~other_zones, verdict.OtherZones(*ids): other_zones}
    if made.source == "special" and isinstance(attacker, Ship) and isinstance(defender, Ship):
        found |= _token_range(table, attacker, defender, samples)
    return found


def _token_range(table: GameTable, attacker: Ship, defender: Ship, samples: TableSamples) -> Verdicts:
    if attacker.targeting_token is None:
        return {}
    gaps = targeting_token.sampled_distances(table, attacker, defender, samples)
    bands = band_indices(gaps, [samples.parameters[f"range_{name}"] for name in RANGES[:3]])
    return {
        verdict.TokenRange(attacker.id, defender.id, name): bands == i for i, name in enumerate([*RANGES[:3], None])
    }


def _squadron_move(table: GameTable, squadron: Squadron, order: MoveTo, samples: TableSamples) -> Verdicts:
    """The spot that the order names is taken as stated. All else varies."""
    speed, _ = squadrons.reach_of(table, squadron, orders.cards_named(table, order)[0])
    most = samples.parameters[f"distance_{speed}"] if speed else 0
    ends = Pose(order.to).array[np.zeros(samples.count, np.intp)]
    found: Verdicts = {verdict.TooFar(squadron.id): np.abs(order.to - samples.poses[squadron.id].at) > most + TOUCH}
    found[verdict.NoRoom(squadron.id, "")] = edge_clearance(squadron.outline, ends, table.bounds) < -TOUCH
    # No other obstacle makes any difference to a squadron, unless it may take a token from one.
    takes_tokens = table.objective_card is INFESTED_FIELDS
    obstacles = [obstacle for obstacle in table.all(Obstacle) if takes_tokens or obstacle.type in (STATION, PURRGIL)]
    others = [piece for piece in (*table.all(Ship), *table.all(Squadron), *obstacles) if piece.id != squadron.id]
    layout = samples.layout({piece.id: piece.outline for piece in others})
    for piece, under in zip(others, overlapped(squadron.outline, ends, layout), strict=True):
        kind = verdict.OnObstacle if isinstance(piece, Obstacle) else verdict.NoRoom
        found[kind(squadron.id, piece.id)] = under
    return found
