"""Orders, other than those of a ship's usual activation, that are worth trying. The rules then say which are legal."""

from collections.abc import Iterable, Iterator

from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.objectives import MINE
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.play import commands, rounds, setup_options, squadrons, tokens
from searoom.rulesets.star_wars.play.card_options import COMPASS, card_orders, xy
from searoom.rulesets.star_wars.shooting import shot_ruling as shots
from searoom.rulesets.star_wars.shooting import station_shots
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron


def able_ships(table: GameTable) -> list[Ship]:
    if not table.whole_game:
        return table.all(Ship)
    if table.phase != "ship":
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


def before_activations(table: GameTable) -> Iterator[OrderData]:
    """Offer the steps of set-up, and the cards that an order plays."""
    if table.phase == "setup":
        yield from setup_options.setup_orders(table)
    if table.whole_game and table.phase != "over":
        yield from card_orders(table)


def squadron_orders(table: GameTable, only: str | None) -> Iterator[OrderData]:
    for squadron in (squadron for squadron in able_squadrons(table) if only in (None, squadron.id)):
        yield from station_attacks(table, squadron)
        yield from _attacks(table, squadron, targets_near(table, squadron))
        if far := squadrons.reach_of(table, squadron)[1] * 0.99:
            yield from ({"ship": squadron.id, "to": xy(squadron.pose.at + far * way)} for way in COMPASS)
        if table.whole_game:
            yield {"ship": squadron.id, "end": True}


def turn_orders(table: GameTable) -> Iterator[OrderData]:
    """Offer the arrivals as a round starts, and the orders that end an activation, a turn or a round."""
    if not table.whole_game:
        yield from () if table.all(Ship) else [{"next": "round"}]
        return
    if not table.begun:
        yield from setup_options.arrivals(table)
    if table.phase == "squadron":
        yield {"next": "round"}
    elif table.phase == "ship" and table.active:
        yield {"ship": table.active, "end": True}
    elif table.phase == "ship" and table.players[table.turn].pass_tokens:
        yield {"pass": table.turn}


def after_reveal(table: GameTable, ship: Ship) -> Iterator[OrderData]:
    """Offer to clear a ship's raid tokens, and to pick up objective tokens."""
    ways_to_clear = [True, *ship.raid] if ship.raid else []
    yield from ({"ship": ship.id, "reveal": True, "clear_raid": way} for way in ways_to_clear)
    yield from setup_options.pickups(table, ship)


def targets_near(table: GameTable, attacker: Ship | Squadron) -> list[Ship | Squadron]:
    """List the enemy ships and squadrons that may be in range."""
    return _near(table, attacker, [*table.all(Ship), *table.all(Squadron)])


def station_attacks(table: GameTable, attacker: Ship | Squadron) -> Iterator[OrderData]:
    for station in table.all(Obstacle):
        if station.hull:
            yield from (shot.order for shot in station_shots.shots_at(table, attacker, station) if shot.order)


def mine_attacks(table: GameTable, ship: Ship) -> Iterator[OrderData]:
    if mines := tokens.of_type(table, MINE):
        fire = commands.ways(table, ship, "concentrate fire") if table.whole_game else ()
        for order in _attacks(table, ship, _near(table, ship, map(as_squadron, mines))):
            yield order
            yield from ({**order, "concentrate": way} for way in fire)


def _near(table: GameTable, attacker: Ship | Squadron, others: Iterable[Ship | Squadron]) -> list[Ship | Squadron]:
    reach = ruler.reach(table, _furthest(attacker))[1] + attacker.outline.radius
    foes = (other for other in others if enemies(attacker, other))
    return [foe for foe in foes if abs(foe.pose.at - attacker.pose.at) <= reach + foe.outline.radius]


def _furthest(attacker: Ship | Squadron) -> str:
    if isinstance(attacker, Squadron):
        return "2"
    return "long" if attacker.targeting_token is None else "extreme"


def _attacks(table: GameTable, attacker: Ship | Squadron, defenders: list[Ship | Squadron]) -> Iterator[OrderData]:
    for defender in defenders:
        yield from (shot.order for shot in shots.shots_between(table, attacker, defender) if shot.order)
