"""Putting a ship or squadron on the table: before the first round, or later by a card."""

from collections.abc import Iterator
from dataclasses import replace

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import in_force
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.movement.displacement import displace
from searoom.rulesets.star_wars.play import placing, rounds, turns
from searoom.rulesets.star_wars.play.facts import Deployed, TokenMoved
from searoom.rulesets.star_wars.play.forms import Deploy, MoveTo
from searoom.rulesets.star_wars.play.obstacles import OBJECTIVE_TOKEN
from searoom.rulesets.star_wars.play.referee import Draft, Referee

RADDUS, HYPERSPACE = "Admiral Raddus", "Hyperspace Assault"
#: The largest ship that each rank redeploys.
INFILTRATORS = {"Infiltrator I": "small", "Infiltrator II": "medium", "Infiltrator III": "large"}
SETUP = "Deployment"


def deploy(referee: Referee, order: Deploy) -> None:
    _check_round_start(referee)
    table, old = referee.table, turns.craft_named(referee.table, order.ship)
    heading = old.pose.heading if order.heading is None else order.heading % 360
    craft = replace(old, pose=Pose(order.deploy, heading), aside=False)
    ways = dict(_faults_by_rule(table, old, craft))
    if old.destroyed:
        raise IllegalOrder(f"{craft.id} is destroyed, so it is out of play.")
    if not ways:
        referee.forbid(f"no rule or card lets {craft.id} deploy now.")
    way = min(ways, key=lambda way: bool(ways[way]), default=SETUP)
    if ways.get(way):
        referee.forbid("; ".join(f"under {way}, {craft.id} {fault}" for way, fault in ways.items()) + ".")
    displaces = way == HYPERSPACE and isinstance(craft, Ship)
    placing.check_room(table, craft, kinds=(Ship,) if displaces else (Ship, Squadron))
    referee.table = table.with_pieces(craft)
    text = f"{craft.id} deploys at {table.unit.point_text(craft.pose.at)}, heading {heading:g}."
    referee.announce(Deployed(craft.id, craft.pose.at, heading), f"{way}: a piece is set down", text)
    if isinstance(craft, Ship):
        _set_speed(referee, craft, craft.speed if order.speed is None else order.speed)
        referee.table, displaced = displace(referee.table, craft, 0, order.place)
        referee.drafts += map(Draft, displaced)
        if way == RADDUS:
            referee.change(craft, lasting=(*craft.lasting, rounds.DEPLOYED_LATE))
        if table.whole_game and rounds.lacking_dials(referee.table):
            referee.change_table(phase="command", turn="")
    if way != SETUP and craft.side in table.players:
        referee.count_use(craft.side, f"{way} {craft.group}")


def _check_round_start(referee: Referee) -> None:
    turns.close_activation(referee)
    rounds.check_not_over(referee)
    if referee.table.whole_game and referee.table.begun:
        referee.forbid("pieces are deployed at the start of a round, before any dial is set.")


def _set_speed(referee: Referee, ship: Ship, speed: int) -> None:
    table = referee.table
    wanted = f"{ship.id} must deploy at a speed from 1 to {len(ship.card.speed_chart)}."
    if speed > len(ship.card.speed_chart):
        raise IllegalOrder(wanted)
    if not speed:
        referee.forbid(wanted)
    if any(rift.type == "gravity rift" and ruler.at(table, ship, rift, "1-2") for rift in table.all(Obstacle)):
        speed = 0
        referee.say("It is at distance 1-2 of a gravity rift, so its speed is 0.")
    referee.change(ship, speed=speed)


def _faults_by_rule(table: GameTable, old: Ship | Squadron, new: Ship | Squadron) -> Iterator[tuple[str, str]]:
    """List each rule under which a piece might deploy, and what is wrong with this place under it."""
    friends = [ship for ship in table.ships_of(new.side) if ship.id != new.id]
    cards = [card for ship in table.ships_of(new.side) for card in in_force(table, ship)]
    player = table.players.get(new.side)
    spent = player.spent if player else ()
    opening = table.round == 1

    def near(pieces: list[Ship] | list[Marker], band: str, what: str) -> str:
        return "" if any(ruler.at(table, p, new, band) for p in pieces) else f"must be at distance {band} of {what}"

    if not old.aside:
        for card, largest in INFILTRATORS.items():
            if opening and isinstance(old, Ship) and card in in_force(table, old) and f"{card} ships" not in spent:
                small = SIZES.index(old.card.size) <= SIZES.index(largest)
                yield card, _outside_zone(table, old, new) if small else f"must be no larger than {largest}"
        return
    if isinstance(new, Ship) and RADDUS in cards and f"{RADDUS} ships" not in spent:
        yield RADDUS, near(friends, "1", "a friendly ship")
    if table.objective == HYPERSPACE and new.side != table.first:
        small = isinstance(new, Squadron) or new.card.size in ("small", "medium")
        faults = {
            "cannot arrive before round 2": table.whole_game and opening,
            "must be small or medium": not small,
            "is one too many": spent.count(f"{HYPERSPACE} {new.group}") >= (1 if isinstance(new, Ship) else 3),
        }
        tokens = [marker for marker in table.all(Marker) if marker.type == OBJECTIVE_TOKEN]
        yield HYPERSPACE, next((why for why, holds in faults.items() if holds), near(tokens, "1", "an objective token"))
    elif opening and isinstance(new, Squadron):
        yield SETUP, near(friends, "1-3" if "Rapid Deployment" in cards else "1-2", "a friendly ship")
    elif opening and isinstance(new, Ship) and RADDUS not in cards:
        yield SETUP, _outside_zone(table, friends[0] if friends else new, new)


def _outside_zone(table: GameTable, home: Ship, ship: Ship | Squadron) -> str:
    """A side's own edge is the top or the bottom one, whichever `home` is nearer."""
    corners = ship.pose.place(ruler.measured(ship).corners).imag
    depths = corners if home.pose.at.imag < table.size.imag / 2 else table.size.imag - corners
    depth = depths.min() if isinstance(ship, Ship) and ship.card.size == "huge" else depths.max()
    return "must be within distance 1-3 of its own edge" if depth > table.parameters["distance_3"] + TOUCH else ""


def shift_token(referee: Referee, order: MoveTo) -> None:
    """Hyperspace Assault's second player may move the tokens instead of deploying."""
    _check_round_start(referee)
    table = referee.table
    token, second = table.get(order.ship, Marker), table.players.get(table.opponent(table.first))
    if table.objective != HYPERSPACE or token.type != OBJECTIVE_TOKEN or not second:
        raise IllegalOrder(f"no rule or card moves {token.id}.", "Any piece can be placed by a manual order.")
    entry = f"{token.id} in round {table.round}"
    if table.whole_game and (table.round == 1 or {entry, f"{HYPERSPACE} ships"} & set(second.spent)):
        referee.forbid(f"{token.id} may move once a round, from round 2 until the ship arrives.")
    moved = replace(token, pose=Pose(order.to))
    if not ruler.within(table, token, moved, "1"):
        referee.forbid(f"{token.id} must end within distance 1 of where it is.")
    placing.check_room(table, moved, kinds=())
    referee.change(token, pose=moved.pose)
    referee.count_use(second.side, entry)
    text = f"{token.id} moves to {table.unit.point_text(order.to)}."
    referee.announce(TokenMoved(token.id, order.to), f"{HYPERSPACE}: the tokens may move while the ship waits", text)
