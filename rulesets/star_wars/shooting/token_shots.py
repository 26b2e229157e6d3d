"""Shots at what is neither a ship nor a squadron: a mine, an objective token or a station."""

from dataclasses import replace
from functools import cache

from searoom.rulesets.core.units import MM
from searoom.rulesets.star_wars.model.card_rules import Aim
from searoom.rulesets.star_wars.model.card_specs import SquadronCardSpec, squadron_card
from searoom.rulesets.star_wars.model.cards import SquadronCard
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.shooting import armament
from searoom.rulesets.star_wars.shooting.shot_ruling import shots_between


@cache
def _one_hull_point() -> SquadronCard:
    return squadron_card(SquadronCardSpec.read({"id": "a", "type": "token", "at": [0, 0], "speed": 0, "hull": 1}, MM))


def as_squadron(token: Obstacle | Marker) -> Squadron:
    """Give the squadron that a round token counts as when it is attacked: one hull point, and friendly to nobody."""
    card = replace(_one_hull_point(), name=token.type)
    return Squadron(id=token.id, type=token.type, pose=token.pose, outline=token.outline, card=card)


def battery_dice_at(table: GameTable, ship: Ship, token: Obstacle | Marker) -> int:
    """Count the battery dice of all of a ship's hull zones that bear on a round token, after any obstruction."""
    total = 0
    for shot in shots_between(table, ship, as_squadron(token)):
        if shot.allowed and shot.range and shot.source != "special":
            pool = armament.pools(table, ship, None, Aim(shot.source, "", shot.range, shot.obstructed))[""]
            total += 0 if pool.forbidden else max(sum(pool.dice.values()) - (pool.obstructed and pool.loses_die), 0)
    return total
