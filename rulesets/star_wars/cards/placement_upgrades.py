"""The cards that place ships, squadrons and tokens, and that move obstacles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from types import UnionType

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import Piece, enemies
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import FRIENDLY_SHIPS, FRIENDLY_SQUADRONS, NOT_UNIQUE
from searoom.rulesets.star_wars.model import areas, ruler
from searoom.rulesets.star_wars.model.card_names import upgrade_cost
from searoom.rulesets.star_wars.model.card_rules import MODELLED, Condition, Situation
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.model.limits import ClearOf, Distance, Inside, Limit, first_fault, nearest_place
from searoom.rulesets.star_wars.model.objectives import GRAV_SHIFT, GRAV_WELL, MINE, OBJECTIVE_TOKEN
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation, Grant, without
from searoom.rulesets.star_wars.play import actions, deployment, engagement, placing, scoring, squadrons, tokens
from searoom.rulesets.star_wars.play.deployment import Way
from searoom.rulesets.star_wars.play.facts import Deployed
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.reactions import Happened, sets_off
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.squadron_command import squadron_value
from searoom.rulesets.star_wars.play.windows import action

BAYS, HAND, HANGAR = "Rapid Launch Bays", "Invisible Hand", "Reserve Hangar Deck"
PROFUNDITY, CORVUS = "Profundity", "Corvus"
MODELLED.update((PROFUNDITY, CORVUS))
#: Invisible Hand holds this many squadrons.
HAND_HOLDS = 5

OBSTACLE = Condition("on an obstacle", lambda now: isinstance(now.piece, Obstacle))
TOKEN = Condition(
    "on an objective token", lambda now: isinstance(now.piece, Marker) and now.piece.type == OBJECTIVE_TOKEN
)
DESTROYED = Condition("on a squadron that is destroyed", lambda now: now.piece.destroyed)
NOT_FLAGSHIP = Condition("on a ship that is not the flagship", lambda now: not now.piece.flagship)


def held_by(card: str) -> Condition:
    """A file that begins after set-up need not say which card holds a squadron."""
    return Condition(
        f"on a squadron that {card} has set aside",
        lambda now: now.piece.aside and not now.piece.destroyed and now.piece.set_aside_by in ("", card),
    )


def _spots(referee: Referee, order: Use) -> Iterator[tuple[Piece, Pose]]:
    """Give each piece that an order acts on, with the pose that `place` gives it."""
    spots = {names.exactly(name, referee.table.pieces, "piece"): at for name, at in order.place.items()}
    for piece in actions.targets(referee.table, order):
        if piece.id not in spots:
            raise IllegalOrder(
                f"{referee.card} must say where {piece.id} goes.", f"Add place = {{ {piece.id} = [x, y] }}."
            )
        yield piece, Pose(spots[piece.id], piece.pose.heading if order.heading is None else order.heading % 360)


def _set_down(referee: Referee, squadron: Squadron, limits: Sequence[Limit]) -> None:
    """Place a squadron, which is not a move."""
    table, card, at = referee.table, referee.card, squadron.pose.at
    placing.check_room(table, squadron)
    if fault := first_fault(table, squadron, limits):
        referee.forbid(f"under {card}, {squadron.id} {fault}.")
    referee.table = table.with_pieces(squadron)
    text = f"{squadron.id} is placed."
    referee.announce(Deployed(squadron.id, at, squadron.pose.heading), f"{card}: a squadron is placed", text)


# Ships that deploy late, or again


def _holders(table: GameTable, craft: Craft, card: str) -> list[Ship]:
    return [ship for ship in deployment.fleet(table, craft.side) if card in ship.upgrades and ship.id != craft.id]


def _held(table: GameTable, side: str, card: str) -> int:
    return sum(isinstance(p, Craft) and (p.side, p.set_aside_by) == (side, card) for p in table.pieces.values())


def _unfit_for_profundity(ship: Ship) -> str:
    return "" if ship.card.size == "small" and ship.card.command == 1 else "must be small, with a command value of 1"


def _is_spent(table: GameTable, ship: Ship, card: str) -> bool:
    return ship.side in table.players and f"{card} ships" in table.players[ship.side].spent


@deployment.reserve
def profundity_sets_aside(table: GameTable, ship: Ship | Squadron) -> str:
    fits = isinstance(ship, Ship) and not _unfit_for_profundity(ship) and not _held(table, ship.side, PROFUNDITY)
    return PROFUNDITY if fits and _holders(table, ship, PROFUNDITY) else ""


@deployment.way
def profundity(table: GameTable, ship: Ship | Squadron) -> Iterator[Way]:
    if isinstance(ship, Ship) and ship.aside and table.phase != "setup" and not _is_spent(table, ship, PROFUNDITY):
        for host in _holders(table, ship, PROFUNDITY):
            yield Way(
                PROFUNDITY,
                [Distance("at", "1", [host], host.id)],
                _unfit_for_profundity(ship),
                displaces=True,
                then=partial(_take_cards, host),
            )


def _take_cards(host: Ship, referee: Referee, ship: Ship) -> None:
    """Profundity may hand over a commander and an officer, which the order names in `choose`."""
    slots = [slot for slot in ("commander", "officer") if slot == "officer" or not ship.card.flotilla]
    for slot in slots:
        cards = [card for card in (*host.upgrades, *host.not_modelled) if card in data("upgrades")[slot]]
        if any(names.matches(typed, cards) for typed in referee.written("choose")):
            card, host, ship = referee.pick("choose", cards, ""), referee.now(host), referee.now(ship)
            referee.change(host, upgrades=without(host.upgrades, card), not_modelled=without(host.not_modelled, card))
            if card in host.upgrades:
                referee.change(ship, upgrades=(*ship.upgrades, card))
            else:
                referee.change(ship, not_modelled=(*ship.not_modelled, card))
            referee.say(f"{ship.id} takes {card} from {host.id}.")
            _hand_over_points(referee, card, referee.now(host), referee.now(ship))
            if slot == "commander" and host.flagship:
                referee.change(host, flagship=False)
                referee.change(ship, flagship=True)


def _hand_over_points(referee: Referee, card: str, host: Ship, ship: Ship) -> None:
    """A card scores with the ship that holds it at the end. A host that counts no upgrades has no points to give."""
    for_upgrades = max(host.card.points - scoring.cost_without_upgrades(host), 0)
    if cost := min(upgrade_cost(card), for_upgrades):
        left, gained = host.card.points - cost, ship.card.points + cost
        referee.change(host, card=replace(host.card, points=left))
        referee.change(ship, card=replace(ship.card, points=gained))
        referee.say(f"{ship.id} is now worth {gained} points, and {host.id} {left}.")


@deployment.way
def corvus(table: GameTable, ship: Ship | Squadron) -> Iterator[Way]:
    deployed = not ship.aside and table.round == 1 and table.phase != "setup"
    if isinstance(ship, Ship) and CORVUS in ship.upgrades and deployed and not _is_spent(table, ship, CORVUS):
        yield Way(CORVUS, [Inside(areas.zone_at(table, areas.edge_of(table, ship)))])


@deployment.way
def scout(table: GameTable, squadron: Ship | Squadron) -> Iterator[Way]:
    if isinstance(squadron, Squadron) and squadron.has("scout") and deployment.in_setup(table, squadron):
        foes = [craft for craft in table.all(Craft) if enemies(craft, squadron)]
        yield Way(deployment.SETUP, [Distance("beyond", "1-5", foes, "every enemy"), Inside(areas.setup_area(table))])


@action("Mercy Mission", "setup", on=(*FRIENDLY_SHIPS, only.sized("small"), NOT_FLAGSHIP), off_table=True)
def mercy_mission(referee: Referee, ship: Ship, order: Use) -> None:
    referee.change(ship, upgrades=without(ship.upgrades, referee.card))
    carrier = referee.table.get(order.target[0], Ship)
    referee.change(carrier, upgrades=(*carrier.upgrades, referee.card))
    referee.say(f"{carrier.id} carries it.")


# Squadrons that are launched, returned or carried


@deployment.reserve
def bays_set_aside(table: GameTable, squadron: Ship | Squadron) -> str:
    room = sum(squadron_value(table, ship) for ship in _holders(table, squadron, BAYS))
    return BAYS if isinstance(squadron, Squadron) and _held(table, squadron.side, BAYS) < room else ""


@deployment.reserve
def hand_sets_aside(table: GameTable, squadron: Ship | Squadron) -> str:
    fits = isinstance(squadron, Squadron) and squadron.has("swarm") and _held(table, squadron.side, HAND) < HAND_HOLDS
    return HAND if fits and _holders(table, squadron, HAND) else ""


def _commanded_squadrons(table: GameTable, ship: Ship) -> int:
    return table.squadrons_left if table.active == ship.id else squadron_value(table, ship)


def _launch(referee: Referee, ship: Ship, order: Use, band: str) -> None:
    for squadron, pose in _spots(referee, order):
        assert isinstance(squadron, Squadron)
        launched = replace(squadron, pose=pose, aside=False, set_aside_by="", destroyed=False, activated=False)
        launched = replace(launched, activation=Activation(launch=Grant(referee.card, ship.id)))
        _set_down(referee, launched, [Distance("within", band, [ship], ship.id)])


@action(
    BAYS,
    "revealed",
    "discard",
    on=(*FRIENDLY_SQUADRONS, held_by(BAYS)),
    most=squadron_value,
    off_table=True,
    asks="place",
)
def rapid_launch_bays(referee: Referee, ship: Ship, order: Use) -> None:
    _launch(referee, ship, order, "1-2")


@action(
    BAYS,
    "squadron command",
    edition="1.5",
    on=(*FRIENDLY_SQUADRONS, held_by(BAYS)),
    most=_commanded_squadrons,
    off_table=True,
    asks="place",
)
def older_rapid_launch_bays(referee: Referee, ship: Ship, order: Use) -> None:
    _launch(referee, ship, order, "1")


@action(
    HAND,
    "squadron command",
    on=(*FRIENDLY_SQUADRONS, only.has("swarm"), held_by(HAND)),
    most=HAND_HOLDS,
    in_force=True,
    off_table=True,
    asks="place",
)
def invisible_hand(referee: Referee, ship: Ship, order: Use) -> None:
    _launch(referee, ship, order, "1-3")


RETURNABLE = (*FRIENDLY_SQUADRONS, DESTROYED, NOT_UNIQUE, only.has("swarm"), only.at("1-5"))


@sets_off(HANGAR)
def swarm_destroyed(happened: Happened, ship: Ship) -> Iterator[str]:
    for squadron in happened.before.all(Squadron):
        now = Situation(happened.after, happened.after.pieces[squadron.id], ship)
        if all(condition.holds(now) for condition in RETURNABLE):
            yield squadron.id


@action(HANGAR, "reaction", "discard", on=RETURNABLE, off_table=True, asks="place")
def reserve_hangar_deck(referee: Referee, ship: Ship, order: Use) -> None:
    for squadron, pose in _spots(referee, order):
        assert isinstance(squadron, Squadron)
        hull_lost = max(squadron.card.hull - 2, 0)
        back = replace(squadron, pose=pose, aside=False, destroyed=False, damage=hull_lost, activated=True)
        beside = Distance("at", "1", [ship], ship.id)
        _set_down(referee, back, [beside])
        table = referee.table
        clear = Distance("beyond", "1", [foe for foe in table.all(Squadron) if enemies(foe, back)], "enemies")
        solids = ClearOf([craft for craft in table.all(Craft) if craft.id != back.id])
        if engagement.is_engaged(table, back) and nearest_place(table, back, [beside, clear, solids]):
            referee.forbid(f"{back.id} must be placed where it is not engaged, since there is such a place.")


@action("Hondo Ohnaka", "squadron activation", on=(only.SQUADRON, only.ANOTHER, only.at("1")))
def hondo_ohnaka(referee: Referee, hondo: Squadron, order: Use) -> None:
    target = actions.targets(referee.table, order)[0]
    assert isinstance(target, Squadron)
    squadrons.give_up_attack(referee, hondo)
    if order.place:
        if not target.activated:
            referee.forbid(f"Hondo places only a squadron that has activated, and {target.id} has not.")
        for _, pose in _spots(referee, order):
            _set_down(referee, replace(referee.now(target), pose=pose), [Distance("at", "1", [hondo], hondo.id)])
    referee.change(target, activated=True)
    if not target.activated:
        referee.say(f"{target.id} counts as activated.")


# Mines and other tokens


def _place_tokens(referee: Referee, owner: Craft, order: Use, type: str, most: int, *limits: Limit) -> None:
    if not order.at:
        raise IllegalOrder(f"{referee.card} must say where its token goes.", "Add at = [x, y].")
    if len(order.at) > most:
        referee.forbid(f"{referee.card} places {names.counted(most, 'token')}, not {len(order.at)}.")
    for at in order.at:
        token = tokens.new_token(referee.table, type, at, owner.side if type != MINE else "")
        mines = tokens.of_type(referee.table, MINE) if type == MINE else []
        spaced = Distance("beyond", "1", mines, "every other mine")
        tokens.place(referee, token, [spaced, *limits], f"{referee.card}: a token is placed")


def _beyond_enemy_ships(table: GameTable, ship: Ship, band: str) -> Limit:
    return Distance("beyond", band, [other for other in table.all(Ship) if enemies(ship, other)], "every enemy ship")


@action("Proximity Mines", "setup", "discard", asks="token")
def proximity_mines(referee: Referee, ship: Ship, order: Use) -> None:
    _place_tokens(referee, ship, order, MINE, ship.card.engineering // 2, _beyond_enemy_ships(referee.table, ship, "5"))


@action("Sabine Wren", "ship phase start", "discard", asks="token")
def sabine_wren(referee: Referee, ship: Ship, order: Use) -> None:
    by_obstacle = Distance("at", "1-2", referee.table.all(Obstacle), "an obstacle")
    _place_tokens(referee, ship, order, MINE, 1, by_obstacle, _beyond_enemy_ships(referee.table, ship, "3"))


@action("Mart Mattin", "squadron phase start", asks="token")
def mart_mattin(referee: Referee, mart: Squadron, order: Use) -> None:
    if mart.activated and referee.table.whole_game:
        referee.forbid(f"{mart.id} has had its activation this round.")
    referee.change(mart, activated=True)
    _place_tokens(referee, mart, order, MINE, 1, Distance("at", "1", [mart], mart.id))


def _place_own_token(referee: Referee, ship: Ship, order: Use, type: str) -> None:
    if referee.card in ship.spent:
        referee.forbid(f"{ship.id} has placed its {type}.")
    referee.change(ship, spent=(*ship.spent, referee.card))
    _place_tokens(referee, ship, order, type, 1)


@action("G7-X Grav Well Projector", "setup", asks="token")
def grav_well_projector(referee: Referee, ship: Ship, order: Use) -> None:
    _place_own_token(referee, ship, order, GRAV_WELL)


@action("Strategic", "reaction", on=(TOKEN, only.at("1")), asks="place")
def strategic(referee: Referee, squadron: Squadron, order: Use) -> None:
    for token, pose in _spots(referee, order):
        assert isinstance(token, Marker)
        limits = [Distance("at", "1", [squadron], squadron.id)]
        tokens.shift(referee, token, pose, limits, "Strategic: a token at distance 1 moves, and stays at distance 1")


# Obstacles


def _move_obstacles(referee: Referee, order: Use, clear_of: type[Piece] | UnionType) -> None:
    for obstacle, pose in _spots(referee, order):
        assert isinstance(obstacle, Obstacle)
        limits = [
            ClearOf([p for p in limit.others if isinstance(p, clear_of)]) if isinstance(limit, ClearOf) else limit
            for limit in tokens.moving_limits(referee.table, obstacle, "1-2")
        ]
        tokens.shift(referee, obstacle, pose, limits, f"{referee.card}: an obstacle moves, within distance 1-2")


@action("Ezra Bridger", "revealed", "discard", on=(OBSTACLE, only.at("1-2")), asks="place")
def ezra_bridger(referee: Referee, ship: Ship, order: Use) -> None:
    if referee.table.whole_game and not ship.activation.revealed:
        referee.forbid(f"Ezra Bridger acts as a dial is revealed, and {ship.id} has revealed none.")
    _move_obstacles(referee, order, Piece)


NEAR_GRAV_SHIFT = Condition(
    "at distance 1-3 of its grav shift token",
    lambda now: any(
        token.side in ("", now.bearer.side) and ruler.at(now.table, token, now.piece, "1-3")
        for token in tokens.of_type(now.table, GRAV_SHIFT)
    ),
)


@action("Grav Shift Reroute", "setup", on=(OBSTACLE, NEAR_GRAV_SHIFT), most=None, needs_target=False, asks="token")
def grav_shift_reroute(referee: Referee, ship: Ship, order: Use) -> None:
    """One order places the token, before deployment, and later ones move the obstacles."""
    if not order.place:
        _place_own_token(referee, ship, order, GRAV_SHIFT)
        return
    if referee.table.phase == "setup":
        referee.forbid("Grav Shift Reroute moves obstacles after the fleets deploy.")
    _move_obstacles(referee, order, Ship | Obstacle | Marker)
    if any(placing.under(referee.table, piece, Squadron) for piece in actions.targets(referee.table, order)):
        referee.note("The other player may place each squadron under it anywhere on or touching it, by manual order.")
