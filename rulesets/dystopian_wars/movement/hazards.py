"""Terrain that does harm without stopping a ship: Treacherous Water, Fog, Minefields and Wrecks."""

from dataclasses import replace

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.sweep import nearest_points
from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.events import Event, Explanation, Mark, Witness
from searoom.rulesets.dystopian_wars.model.facts import TouchesHazard
from searoom.rulesets.dystopian_wars.model.pieces import Feature
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import layout_of

RULE = "Terrain (Rule Book 4.00, pages 117-121): Treacherous Water or Fog costs 1 Disorder, once a move."
BY_HAND = {
    "minefield": "Resolve the Minefield by hand: 1 Disorder to all within 2 in, and a roll of Mass dice.",
    "wreck": "Resolve the Wreck by hand: one critical die, of which only Breach and Navigation Lock apply.",
}


def touch_hazards(
    changes: TableChanges, sailing: SailingResults, move: MoveEvidence, assumed: tuple[str, ...]
) -> list[Event]:
    """Resolve each hazard that one move touched."""

    def event(feature: Feature, depth: float) -> Event:
        effects = changes.take_effects()
        return Event(
            TouchesHazard(move.ship.id, feature.id),
            RULE,
            lambda: replace(_explain(move, feature, depth), effects=effects, assumed=assumed),
        )

    if not any(_within_reach(move, feature) for feature in sailing.hazards):
        return []
    events, disordered = [], False
    for i in np.flatnonzero(sailing.touches_hazard).tolist():
        feature = sailing.hazards[i]
        if feature.type in BY_HAND:
            changes.say(BY_HAND[feature.type])
        elif not disordered:
            changes.add_disorder(sailing.ship)
            disordered = True
        events.append(event(feature, float(sailing.hazard_depths[i, 0])))
    return events


def _within_reach(move: MoveEvidence, feature: Feature) -> bool:
    """Say whether the move was long enough to come near a feature. Most are not, which spares a sweep."""
    radius, centre = move.ship.outline.radius, feature.pose.at
    detour = abs(centre - move.ship.pose.at) + abs(centre - move.end.at)
    length = float(move.results.paths.legs.swept(radius, move.when).item())
    return detour <= length + 2 * (radius + feature.outline.radius + feature.rim + TOUCH)


def _explain(move: MoveEvidence, feature: Feature, known_depth: float) -> Explanation:
    """Explain a touch. Its margin is how deep into the hazard the ship is sure to come before it stops."""
    ship, approach = move.ship, move.approach(move.first)
    depths = feature.rim - clearances(ship.outline, approach.poses, layout_of([feature]), np.inf)[0]
    reached = np.where(approach.moments <= move.when, depths, -np.inf)
    margin = max(float(reached.max()), known_depth)
    if move.stopped:
        margin = min(margin, approach.keeps(np.maximum.accumulate(depths)))
    deepest = approach.poses.pose(int(reached.argmax()))
    witness = Witness(points=nearest_points(ship.outline, deepest, feature.outline, feature.pose)[0])
    what = f"the Treacherous Water around {feature.id}" if feature.rim else f"{feature.id} ({feature.type})"
    return Explanation(
        f"{ship.id} touches {what}.",
        move.evidence(margin, witness),
        marks=lambda: [*move.marks(), Mark("band", place_shape(feature.shape_with_rim, feature.pose))],
    )
