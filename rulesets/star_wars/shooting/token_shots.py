"""Shots at what is neither a ship nor a squadron: a mine, an objective token or a station."""

from dataclasses import replace
from functools import cache

from searoom.rulesets.core.units import MM
from searoom.rulesets.star_wars.model.card_specs import SquadronCardSpec, squadron_card
from searoom.rulesets.star_wars.model.cards import SquadronCard
from searoom.rulesets.star_wars.model.pieces import Marker, Obstacle, Squadron


@cache
def _one_hull_point() -> SquadronCard:
    return squadron_card(SquadronCardSpec.read({"id": "a", "type": "token", "at": [0, 0], "speed": 0, "hull": 1}, MM))


def as_squadron(token: Obstacle | Marker) -> Squadron:
    """Give the squadron that a round token counts as when it is attacked: one hull point, and friendly to nobody."""
    card = replace(_one_hull_point(), name=token.type)
    return Squadron(id=token.id, type=token.type, pose=token.pose, outline=token.outline, card=card)
