"""Putting a ship or squadron on the table: in set-up, or later by a card."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely

from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model import areas, objectives, ruler
from searoom.rulesets.star_wars.model.card_rules import in_force
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.limits import (
    ClearOf,
    Distance,
    Inside,
    Limit,
    Overlapping,
    TouchingEdge,
    first_fault,
)
from searoom.rulesets.star_wars.model.objectives import GRAV_WELL, HYPERSPACE_ASSAULT, OBJECTIVE_TOKEN, RIFT, STATION
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.movement.displacement import displace
from searoom.rulesets.star_wars.play import placing, rounds, setup_steps, tokens, turns
from searoom.rulesets.star_wars.play.facts import Deployed, WasSetAside
from searoom.rulesets.star_wars.play.forms import Deploy, SetAside
from searoom.rulesets.star_wars.play.referee import Draft, Referee
from searoom.rulesets.star_wars.play.windows import DEPLOYED

RADDUS, HYPERSPACE = "Admiral Raddus", HYPERSPACE_ASSAULT.name
#: The largest ship that each rank redeploys.
INFILTRATORS = {"Infiltrator I": "small", "Infiltrator II": "medium", "Infiltrator III": "large"}
SETUP = "Deployment"


class Way(NamedTuple):
    """A rule under which a piece may deploy."""

    rule: str
    limits: Sequence[Limit]
    #: Why it cannot, wherever it is put, in words that follow its name.
    refusal: str = ""
    #: A ship may be set down on squadrons, which are then placed as if it had moved onto them.
    displaces: bool = False
    #: Anything more that the rule does with a ship once it is on the table.
    then: Callable[[Referee, Ship], None] | None = None


type Ways = Callable[[GameTable, Ship | Squadron], Iterator[Way]]
#: Gives the name of a card that may set a piece aside before the fleets deploy, or "".
type Reserve = Callable[[GameTable, Ship | Squadron], str]
_WAYS: list[Ways] = []
_RESERVES: list[Reserve] = []


def way(function: Ways) -> Ways:
    """Add a function that lists ways for a piece to deploy."""
    _WAYS.append(function)
    return function


def reserve(function: Reserve) -> Reserve:
    """Add a function that says which card, if any, may set a piece aside."""
    _RESERVES.append(function)
    return function


def ways_for(table: GameTable, craft: Ship | Squadron) -> list[Way]:
    """List the ways for a piece to deploy now. One that a card set aside is deployed only by that card."""
    found = [one for function in _WAYS for one in function(table, craft)]
    return [one for one in found if not (craft.aside and craft.set_aside_by) or one.rule == craft.set_aside_by]


def deploy(referee: Referee, order: Deploy) -> None:
    turns.check_round_start(referee)
    table, old = referee.table, turns.craft_named(referee.table, order.ship)
    if old.destroyed:
        turns.check_in_play(old)
    heading = old.pose.heading if order.heading is None else order.heading % 360
    craft = replace(old, pose=Pose(order.deploy, heading), aside=False, set_aside_by="")
    referee.hold_back()
    taken = _check_place(referee, old, craft)
    rule, displaces = taken.rule, taken.displaces and isinstance(craft, Ship)
    placing.check_room(table, craft, kinds=(Ship,) if displaces else (Ship, Squadron))
    if table.phase == "setup" and old.aside:
        _take_turn(referee, old)
    referee.table = referee.table.with_pieces(craft)
    text = f"{craft.id} deploys." if rule == SETUP else f"{craft.id} deploys, by {rule}."
    referee.announce(Deployed(craft.id, craft.pose.at, heading), f"{rule}: a piece is set down", text)
    if isinstance(craft, Ship):
        _set_speed(referee, craft, craft.speed if order.speed is None else order.speed, top_speed(table, old))
        referee.table, displaced = displace(referee.table, craft, 0, order.place)
        referee.drafts += map(Draft, displaced)
        if old.aside:
            referee.trigger(DEPLOYED, craft)
        if taken.then:
            taken.then(referee, craft)
        if rule == RADDUS:
            referee.change(craft, lasting=(*craft.lasting, rounds.DEPLOYED_LATE))
        if table.whole_game and table.phase != "setup" and rounds.lacking_dials(referee.table):
            referee.change_table(phase="command", turn="")
    if rule == HYPERSPACE:
        _leave_hyperspace(referee, craft)
    if rule != SETUP and craft.side in table.players:
        referee.count_use(craft.side, f"{rule} {craft.group}")


def _candidates(referee: Referee, rules: Sequence[str]) -> list[str]:
    """Narrow the rules that might take a piece to any that the order names in `use`, and put the default first."""
    named = [rule for rule in rules if rule in referee.use]
    referee.acted.update(named)
    # Raddus takes any ship that another card does, and more, so he is kept for last.
    return sorted(dict.fromkeys(named or rules), key=lambda rule: rule == RADDUS)


def _note_default(referee: Referee, rules: Sequence[str]) -> None:
    if other := next((rule for rule in rules if rule != rules[0]), None):
        referee.note(f'The owner picks the card; {rules[0]} is used. For another, add use = "{other}".')


def _check_place(referee: Referee, old: Ship | Squadron, new: Ship | Squadron) -> Way:
    """Give the rule under which a piece deploys where it does."""
    table = referee.table
    ways = ways_for(table, old)
    ways = [one for rule in _candidates(referee, [one.rule for one in ways]) for one in ways if one.rule == rule]
    faults = [(one, one.refusal or first_fault(table, new, one.limits)) for one in ways]
    if allowing := [one for one, fault in faults if not fault]:
        _note_default(referee, [one.rule for one in allowing])
        return allowing[0]
    reasons = "; ".join(
        f"under {rule}, {new.id} {fault}" for rule, fault in {one.rule: fault for one, fault in faults[::-1]}.items()
    )
    referee.forbid(f"{reasons or f'no rule or card lets {new.id} deploy now'}.")
    return faults[0][0] if faults else Way(SETUP, ())


def _take_turn(referee: Referee, craft: Ship | Squadron) -> None:
    table, due = referee.table, setup_steps.due(referee.table)
    if due and craft not in due.pieces:
        referee.forbid(
            f"it is too soon for {craft.id}: first {due}.",
            "The players take turns with one ship or two squadrons, and an odd squadron waits for its last ship.",
        )
    second_of_two = table.squadrons_left and table.turn == craft.side
    more = isinstance(craft, Squadron) and not second_of_two and setup_steps.undeployed(table, craft.side, Squadron)[1:]
    referee.change_table(turn=craft.side if more else table.opponent(craft.side), squadrons_left=int(bool(more)))


def top_speed(table: GameTable, ship: Ship | Squadron) -> int:
    """Give the highest speed at which a ship may deploy."""
    most = len(ship.card.speed_chart) if isinstance(ship, Ship) else 0
    surprised = table.objective_card is objectives.SURPRISE_ATTACK and ship.side == table.first
    return half_rounded_up(most) if surprised else most


def _set_speed(referee: Referee, ship: Ship, speed: int, most: int) -> None:
    table = referee.table
    wanted = f"{ship.id} must deploy at a speed from 1 to {most}."
    if speed > len(ship.card.speed_chart):
        raise IllegalOrder(wanted)
    if any(ruler.at(table, ship, rift, "1-2") for rift in tokens.of_type(table, RIFT)):
        speed = 0
        referee.say("It is at distance 1-2 of a gravity rift, so its speed is 0.")
    elif _in_grav_well(table, ship):
        speed = 0
        referee.say("It is at distance 1-3 of a grav well token, so its speed is 0.")
    elif not 1 <= speed <= most:
        referee.forbid(wanted)
    referee.change(ship, speed=speed)


def _in_grav_well(table: GameTable, ship: Ship) -> bool:
    """A grav well token acts while its owner has a ship with the projector in play."""
    sides = {other.side for other in table.all(Ship) if "G7-X Grav Well Projector" in other.upgrades}
    wells = [well for well in tokens.of_type(table, GRAV_WELL) if sides and (well.side in sides or not well.side)]
    return any(ruler.at(table, well, ship, "1-3") for well in wells)


def set_aside(referee: Referee, order: SetAside) -> None:
    """Hold a piece back from deployment, for a card that brings it in later."""
    table, craft = referee.table, turns.craft_named(referee.table, order.ship)
    if table.phase != "setup" or not craft.aside or craft.set_aside_by:
        raise IllegalOrder(
            f"{craft.id} is not waiting to deploy in set-up, so it cannot be set aside.",
            "In a file that starts with the fleets deployed, give the piece itself aside = true instead.",
        )
    if isinstance(craft, Ship) and not (
        table.ships_of(craft.side) or setup_steps.undeployed(table, craft.side, Ship)[1:]
    ):
        raise IllegalOrder(f"{craft.id} is {craft.side}'s last ship, and a side with no ship in play has lost.")
    if table.all(Ship):
        referee.forbid("pieces are set aside before the fleets deploy.")
    cards = _candidates(referee, [card for function in _RESERVES if (card := function(table, craft))])
    referee.hold_back()
    if not cards:
        referee.forbid(f"no card lets {craft.side} set {craft.id} aside.")
    card = referee.pick("choose", cards, "The owner picks the card") if cards else "the players"
    referee.change(craft, set_aside_by=card)
    referee.announce(WasSetAside(craft.id, card), "Set-Aside Ships: only the card that set a piece aside deploys it")


def fleet(table: GameTable, side: str) -> list[Ship]:
    """List the ships whose cards are active. In set-up, that includes those that have yet to deploy."""
    return table.ships_of(side) + (setup_steps.undeployed(table, side, Ship) if table.phase == "setup" else [])


def _zone_limits(table: GameTable, ship: Ship) -> list[Limit]:
    edge = areas.edge_of(table, ship)
    if ship.card.size != "huge":
        return [Inside(areas.zone_at(table, edge))]
    touching = TouchingEdge((edge,), "", f"its own edge, the {edge}")
    return [touching, Inside(areas.setup_area(table)), ClearOf(table.all(Obstacle))]


def in_setup(table: GameTable, craft: Ship | Squadron) -> bool:
    """Tell whether a piece deploys by the rules of set-up, as it does in any first round if no card applies."""
    if table.phase == "setup" or not craft.aside:
        return craft.aside
    by_raddus = isinstance(craft, Ship) and any(RADDUS in ship.upgrades for ship in table.ships_of(craft.side))
    by_hyperspace = table.objective_card is HYPERSPACE_ASSAULT and craft.side != table.first
    return table.round == 1 and not (by_raddus or by_hyperspace)


@way
def ship_in_setup(table: GameTable, ship: Ship | Squadron) -> Iterator[Way]:
    if not (isinstance(ship, Ship) and in_setup(table, ship)):
        return
    card, first = table.objective_card, ship.side == table.first
    if card is objectives.FLEET_AMBUSH and first and len(table.ships_of(ship.side)) % 2 == 0:
        yield Way(SETUP, [Inside(areas.ambush_zone(table)), ClearOf(table.all(Obstacle))])
    elif card is objectives.SURPRISE_ATTACK and first and ship.flagship:
        yield Way(SETUP, [Overlapping(tokens.of_type(table, STATION), "the station"), Inside(areas.setup_area(table))])
    else:
        yield Way(SETUP, _zone_limits(table, ship))


@way
def squadron_in_setup(table: GameTable, squadron: Ship | Squadron) -> Iterator[Way]:
    if not (isinstance(squadron, Squadron) and in_setup(table, squadron)):
        return
    player, edge = table.players.get(squadron.side), areas.edge_of(table, squadron)
    rapid = player and "Rapid Deployment" in player.abilities
    band = "1-3" if rapid else "1-2"
    always: list[Limit] = [Inside(areas.setup_area(table))]
    if table.objective_card is objectives.FLEET_AMBUSH and squadron.side == table.first:
        zone = areas.ambush_zone(table).shape
        always.append(ClearOf([o for o in table.all(Obstacle) if shapely.intersects(zone, o.outline.drawn_at(o.pose))]))
    if setup_steps.ambushes(table, squadron):
        first_edge = (table.players[table.first].edge,)
        always.append(Inside(areas.beyond_edges(table, first_edge, "5", "the first player's edge")))
    friends = table.ships_of(squadron.side)
    huge = [ship for ship in friends if ship.card.size == "huge"]
    others = [ship for ship in friends if ship not in huge]
    if others or not huge:
        yield Way(SETUP, [Distance("at" if rapid else "within", band, others, "a friendly ship"), *always])
    if huge:
        depth = *areas.zone_depth(table), ruler.end_figure(band)
        near_zone = areas.strip(table, f"distance {band} of its deployment zone", edge, *depth)
        yield Way(
            SETUP, [Distance("at" if rapid else "within", band, huge, "a friendly ship"), Inside(near_zone), *always]
        )
    if setup_steps.ambushes(table, squadron):
        yield Way(SETUP, [Distance("at", "1", table.all(Obstacle), "an obstacle"), *always])


@way
def infiltrator(table: GameTable, ship: Ship | Squadron) -> Iterator[Way]:
    if isinstance(ship, Ship) and not ship.aside and table.round == 1:
        for card, largest in INFILTRATORS.items():
            if card in in_force(table, ship) and f"{card} ships" not in table.players[ship.side].spent:
                too_large = SIZES.index(ship.card.size) > SIZES.index(largest)
                yield Way(card, _zone_limits(table, ship), f"must be no larger than {largest}" if too_large else "")


@reserve
def raddus_sets_aside(table: GameTable, ship: Ship | Squadron) -> str:
    hosts = [host for host in fleet(table, ship.side) if RADDUS in host.upgrades and host.id != ship.id]
    used = any(isinstance(p, Ship) and (p.side, p.set_aside_by) == (ship.side, RADDUS) for p in table.pieces.values())
    return RADDUS if hosts and not used and isinstance(ship, Ship) and ship.card.command <= 3 else ""


@way
def raddus(table: GameTable, ship: Ship | Squadron) -> Iterator[Way]:
    hosts = [host for host in table.ships_of(ship.side) if RADDUS in host.upgrades]
    used = ship.side in table.players and f"{RADDUS} ships" in table.players[ship.side].spent
    if isinstance(ship, Ship) and ship.aside and hosts and not used and table.phase != "setup":
        refusal = "must have a command value of 3 or less" if ship.card.command > 3 else ""
        yield Way(RADDUS, [Distance("at", "1-2", hosts, hosts[0].id)], refusal)


def _too_many_for_hyperspace(craft: Ship | Squadron, already: int) -> str:
    if isinstance(craft, Ship) and craft.card.size not in ("small", "medium"):
        return "must be small or medium"
    return "is one too many" if already >= (1 if isinstance(craft, Ship) else 3) else ""


@reserve
def hyperspace_sets_aside(table: GameTable, craft: Ship | Squadron) -> str:
    held = sum(isinstance(p, type(craft)) and p.set_aside_by == HYPERSPACE for p in table.pieces.values())
    may = table.objective_card is HYPERSPACE_ASSAULT and craft.side == table.second
    return HYPERSPACE if may and not _too_many_for_hyperspace(craft, held) else ""


@way
def hyperspace(table: GameTable, craft: Ship | Squadron) -> Iterator[Way]:
    waiting = craft.aside and table.phase != "setup"
    if table.objective_card is HYPERSPACE_ASSAULT and craft.side != table.first and waiting:
        spent = table.players[craft.side].spent if craft.side in table.players else ()
        early = "cannot arrive before round 2" if table.whole_game and table.round == 1 else ""
        refusal = early or _too_many_for_hyperspace(craft, spent.count(f"{HYPERSPACE} {craft.group}"))
        near = Distance("at", "1", tokens.of_type(table, OBJECTIVE_TOKEN), "an objective token")
        yield Way(HYPERSPACE, [near], refusal, displaces=True)


def _leave_hyperspace(referee: Referee, craft: Ship | Squadron) -> None:
    """All that arrives does so at one token, so the others go at once."""
    table = referee.table
    for token in tokens.of_type(table, OBJECTIVE_TOKEN):
        if not ruler.at(table, token, craft, "1"):
            referee.change(token, destroyed=True)
