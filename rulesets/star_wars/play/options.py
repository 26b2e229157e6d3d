"""Orders, other than maneuvers, that are worth trying on a table. The rules then say which are legal."""

from collections.abc import Iterator
from itertools import product

from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.objectives import MINE
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import COMMANDS
from searoom.rulesets.star_wars.play import commands, ignition, rounds, setup_options, squadrons, tokens
from searoom.rulesets.star_wars.play.card_options import COMPASS, card_orders, xy
from searoom.rulesets.star_wars.shooting import shot_ruling as shots
from searoom.rulesets.star_wars.shooting import station_shots
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron


def able_ships(table: GameTable) -> list[Ship]:
    if not table.whole_game:
        return table.all(Ship)
    if table.phase == "setup":
        return []
    if table.active:
        return [table.get(table.active, Ship)]
    return [craft for craft in rounds.waiting(table, table.turn) if isinstance(craft, Ship)]


def able_squadrons(table: GameTable) -> list[Squadron]:
    if not table.whole_game:
        return table.all(Squadron)
    if table.active_squadron:
        return [table.get(table.active_squadron, Squadron)]
    return [s for s in table.all(Squadron) if table.squadrons_left and s.side == table.turn and not s.activated]


def candidates(table: GameTable) -> Iterator[OrderData]:
    if table.phase == "setup":
        yield from setup_options.setup_orders(table)
    if table.whole_game and table.phase != "over":
        yield from card_orders(table)
    if table.phase in ("setup", "over"):
        return
    for ship in able_ships(table):
        yield from _attacks(table, ship)
        yield from ignition.placements(table, ship)
    for squadron in able_squadrons(table):
        yield from _attacks(table, squadron)
        if far := squadrons.reach_of(table, squadron)[1] * 0.99:
            yield from ({"ship": squadron.id, "to": xy(squadron.pose.at + far * way)} for way in COMPASS)
        if table.whole_game:
            yield {"ship": squadron.id, "end": True}
    if table.whole_game:
        yield from _game_orders(table)
    elif not table.all(Ship):
        yield {"next": "round"}


def _game_orders(table: GameTable) -> Iterator[OrderData]:
    if not table.begun:
        yield from setup_options.arrivals(table)
    if table.phase == "command":
        for ship in rounds.lacking_dials(table):
            lacking = ship.card.command - len(ship.dials)
            yield from ({"ship": ship.id, "dials": list(stack)} for stack in product(COMMANDS, repeat=lacking))
    elif table.phase == "squadron":
        yield {"next": "round"}
    else:
        yield {"ship": table.active, "end": True} if table.active else {"pass": table.turn}
        for ship in able_ships(table):
            yield from ({"ship": ship.id, "reveal": True, **more} for more in ({}, {"token": True}))
            ways_to_clear = [True, *ship.raid] if ship.raid else []
            yield from ({"ship": ship.id, "reveal": True, "clear_raid": way} for way in ways_to_clear)
            yield from setup_options.pickups(table, ship)
            for command in ("repair", "squadron"):
                yield from ({"ship": ship.id, command: way} for way in commands.ways(table, ship, command))


def _furthest(attacker: Ship | Squadron) -> str:
    if isinstance(attacker, Squadron):
        return "2"
    return "long" if attacker.targeting_token is None else "extreme"


def _attacks(table: GameTable, attacker: Ship | Squadron) -> Iterator[OrderData]:
    reach = ruler.reach(table, _furthest(attacker))[1] + attacker.outline.radius
    fire = commands.ways(table, attacker, "concentrate fire") if isinstance(attacker, Ship) and table.whole_game else ()
    defenders: list[Ship | Squadron] = [*table.piece_set(Ship).pieces, *table.piece_set(Squadron).pieces]
    if isinstance(attacker, Ship):
        defenders += map(as_squadron, tokens.of_type(table, MINE))
    for station in table.all(Obstacle):
        if station.hull:
            yield from (shot.order for shot in station_shots.shots_at(table, attacker, station) if shot.order)
    for defender in defenders:
        if enemies(attacker, defender) and abs(defender.pose.at - attacker.pose.at) <= reach + defender.outline.radius:
            for shot in shots.shots_between(table, attacker, defender):
                if shot.order:
                    yield shot.order
                    yield from ({**shot.order, "concentrate": way} for way in fire)
