"""The lines and areas that the rules and the objective put on the table."""

from collections.abc import Iterator

import shapely

from searoom.geometry.plane import to_xy
from searoom.rulesets.core.events import Mark
from searoom.rulesets.star_wars.model import areas, objectives
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.shooting.objective_lines import barrier_tokens, corona_ends
from searoom.rulesets.star_wars.shooting.targeting_token import token_shape


def table_marks(table: GameTable) -> Iterator[Mark]:
    card = table.objective_card
    if table.phase == "setup":
        yield Mark("path", shapely.boundary(areas.setup_area(table).shape), "setup area")
        yield from (
            Mark("zone", (zone := areas.deployment_zone(table, side)).shape, zone.name) for side in table.players
        )
        if card is objectives.FLEET_AMBUSH:
            yield Mark("zone", areas.ambush_zone(table).shape, "ambush zone")
    elif card is objectives.BLOCKADE_RUN and table.players:
        zone = areas.deployment_zone(table, table.first)
        yield Mark("zone", zone.shape, zone.name)
    if ends := [token.pose.at for token in barrier_tokens(table)]:
        yield Mark("blocked", shapely.LineString(to_xy(ends)), "jamming barrier")
    for ship in table.all(Ship):
        if ship.targeting_token is not None:
            yield Mark("contact", token_shape(table, ship.targeting_token), f"{ship.id}'s targeting token")
    if table.corona:
        yield Mark("blocked", shapely.LineString(to_xy(corona_ends(table, table.corona))), "corona")
