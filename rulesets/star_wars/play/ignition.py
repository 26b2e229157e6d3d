"""Ignition: a ship places its targeting token after one activation, and must fire by it in the next."""

from collections.abc import Iterator

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.questions import answer, those
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Ship
from searoom.rulesets.star_wars.play import card_use, commands, placing, rounds, turns
from searoom.rulesets.star_wars.play.forms import PlaceTargetingToken
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting import shot_ruling as shots
from searoom.rulesets.star_wars.shooting import targeting_token
from searoom.rulesets.star_wars.shooting.overlay import arc_region
from searoom.rulesets.star_wars.shooting.token_dice import CanIgnite

CATACLYSM, SPHA_T = "Cataclysm", "SPHA-T"
RULE = "Ignition: the targeting token is placed within the special arc, and within one of the ship's ignition ranges"


class TargetingTokenPlaced(Fact):
    """A ship placed its targeting token."""

    kind = "ignition"
    at: complex

    def predicate(self) -> str:
        return "places its targeting token"


def place_token(referee: Referee, order: PlaceTargetingToken) -> None:
    ship = turns.ship_in_play(referee.table, order.ship)
    if not ship.token.special:
        raise IllegalOrder(f"{ship.id} has no special arc, so it has no targeting token.")
    early = _check_timing(referee, ship)
    table = referee.table
    if SPHA_T in ship.exhausted:
        referee.forbid(
            f"{SPHA_T} is exhausted, so {ship.id} cannot place its token.", f'Pay for it: ready = "{SPHA_T}".'
        )
    ship = targeting_token.aimed_at(table, ship, order.ignition)
    token, ranges = targeting_token.token_at(table, ship, order.ignition), targeting_token.ignition_ranges(table, ship)
    placing.check_room(table, token, kinds=())
    in_arc = targeting_token.depth_in_arc(table, ship, token)
    in_band, band = max((targeting_token.depth_in_band(table, ship, token, band), band) for band in ranges)
    if not answer(in_arc >= -TOUCH, lambda: targeting_token.InSpecialArc(token, ship)):
        referee.forbid(f"{token.id} must be within its special arc, and is {table.unit.text(-in_arc)} outside.")
    if not any(ruler.within(table, ship, token, band) for band in ranges):
        wanted = names.listed(ranges, "or")
        referee.forbid(f"{token.id} must be within {wanted} range, and is {table.unit.text(-in_band)} outside.")
    margin = min(in_arc, in_band)
    fact = TargetingTokenPlaced(ship.id, order.ignition)
    referee.record(Event(fact, RULE, lambda: _explain(table, ship, token, band, margin)))
    referee.change(ship, card=ship.card, targeting_token=order.ignition)
    if SPHA_T in ship.upgrades and SPHA_T not in ship.exhausted:
        card_use.pay(referee, ship, SPHA_T, "exhaust")
    if early:
        commands.pay(referee, ship, "concentrate fire", "token")
        referee.acted.add(CATACLYSM)
        referee.say(f"{CATACLYSM}: {ship.id} spends its concentrate fire token.")
    elif table.whole_game and table.active == ship.id:
        turns.close_activation(referee)


def _check_timing(referee: Referee, ship: Ship) -> bool:
    """Check that the token may be placed now, and tell whether that is by Cataclysm."""
    table = referee.table
    if not table.whole_game or (table.active == ship.id and ship.activation.step == "moved"):
        return CATACLYSM in referee.use
    if CATACLYSM not in ship.upgrades:
        referee.forbid(
            f"{ship.id} places its targeting token at the end of its activation.", "Put this after its move."
        )
        return False
    turns.expect(referee, "ship", f"{CATACLYSM} is used")
    if rounds.any_activated(referee.table):
        referee.forbid(f"{CATACLYSM} is used at the start of the Ship Phase, before any ship activates.")
    referee.change_table(begun=True)
    return True


def _explain(table: GameTable, ship: Ship, token: Marker, band: str, margin: float) -> Explanation:
    where = f", within {band} range" if margin >= -TOUCH else ""
    return Explanation(
        f"{ship.id} places its targeting token {table.unit.text(ruler.distance(ship, token))} out{where}.",
        Evidence(abs(margin), Witness(points=(token.pose.at,))),
        assumed=table.parameters.assumed("token_diameter"),
        marks=lambda: [
            Mark("arc", arc_region(table.parameters, ship.token.special[0], ship.pose)),
            Mark("contact", targeting_token.token_shape(table, token.pose.at), "targeting token"),
        ],
    )


def placements(table: GameTable, ship: Ship) -> Iterator[OrderData]:
    """Suggest a place for the token in each of a ship's ranges: dead ahead, and as far out as it goes."""
    for band in targeting_token.ignition_ranges(table, ship):
        ahead = ship.card.base.imag / 2 + ruler.reach(table, band)[1] - table.parameters["token_diameter"] / 2 - 0.2
        at = complex(ship.pose.place(1j * ahead))
        yield {"ship": ship.id, "ignition": [round(at.real, 1), round(at.imag, 1)]}


def check_attack(referee: Referee, ship: Ship, source: str) -> None:
    """Check an attack from a hull zone or the special arc against the ship's token."""
    if source != "special":
        check_not_owed(referee, ship)
    elif ship.targeting_token is None:
        referee.forbid(
            f"{ship.id} has no targeting token in play, and an ignition attack's dice go by the range from it.",
            "Place it first, with an order: ignition = [x, y]. Or give the ship a targeting_token.",
        )
    elif referee.table.whole_game and ship.activation.attacks:
        referee.forbid(f"an ignition attack must be {ship.id}'s first.")


def check_not_owed(referee: Referee, ship: Ship) -> None:
    """In a whole game, a ship with its token in play must make an ignition attack first, if it can."""
    table = referee.table
    if ship.targeting_token is None or not table.whole_game or ship.activation.attacks:
        return
    foes = [other for other in table.all(Ship) if enemies(ship, other)]
    in_sight = [
        foe
        for foe in foes
        if any(shot.source == "special" and shot.order for shot in shots.shots_between(table, ship, foe))
    ]
    targets = [foe.id for foe in those(in_sight, foes, lambda foe: CanIgnite(ship, foe, table))]
    if targets:
        referee.forbid(
            f"{ship.id} has its targeting token in play, so it must first make an ignition attack.",
            f'Attack {names.listed(targets, "or")} with from = "special".',
        )


def remove_token(referee: Referee, ship: Ship) -> None:
    """The token is removed after the ignition attack, or else at the end of the Attack step."""
    if referee.now(ship).targeting_token is not None:
        referee.change(ship, targeting_token=None)
        referee.say("Its targeting token is removed.")
