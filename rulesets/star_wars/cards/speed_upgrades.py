"""The upgrades that change a ship's speed by an order of their own.

`action` gives a card's name, when it may be played, its cost and what it may target. The function is its effect.
"""

from collections.abc import Iterator

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import ENEMY_SHIPS
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Condition, Situation
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.play import commands, turns
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.reactions import Happened, sets_off
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import SPEED_CHANGED, action

ENEMY_IN_REACH = (*ENEMY_SHIPS, only.at("1-5"))


def _between_two_ships(now: Situation) -> bool:
    friends = [ship for ship in now.table.ships_of(now.bearer.side) if not ship.card.flotilla]
    near = [ship for ship in friends if ruler.at(now.table, ship, now.piece, "1-5")]
    return len(near) > 1 and any(ship.card.size != "small" for ship in near)


BETWEEN_TWO_SHIPS = Condition(
    "at distance 1-5 of two friendly ships that are not flotillas, of which one is medium or larger", _between_two_ships
)


def _target(referee: Referee, order: Use) -> Ship:
    return referee.table.get(order.target[0], Ship)


def _set_speed(referee: Referee, ship: Ship, speed: int, by_itself: bool) -> None:
    """Set a ship's dial. Thruster Fissure hurts only a ship that is made to change its speed `by_itself`."""
    if speed != ship.speed:
        referee.say(f"{ship.id} {'slows' if speed < ship.speed else 'speeds up'} to speed {speed}.")
        changed = referee.change(ship, speed=speed)
        if by_itself:
            referee.trigger(SPEED_CHANGED, changed)


def _one_step(referee: Referee, ship: Ship, order: Use, least: int = 0) -> int:
    """Give the order's speed, which must be one step from a ship's."""
    top = len(ship.card.speed_chart)
    steps = [speed for speed in (ship.speed - 1, ship.speed + 1) if least <= speed <= top]
    wanted = f"{referee.card} can set {ship.id}'s speed to {listed(map(str, steps), 'or') or 'nothing else'}."
    if order.speed is None or order.speed > top:
        raise IllegalOrder(wanted, "Give the new one with speed.")
    if order.speed not in steps:
        referee.forbid(wanted)
    return order.speed


def _lose_navigate_token(referee: Referee, ship: Ship) -> None:
    commands.pay(referee, ship, "navigate", "token")
    referee.say(f"{ship.id} loses its navigate token.")


@action("Admiral Titus", "first round", on=ENEMY_SHIPS, asks="speed")
def titus(referee: Referee, ship: Ship, order: Use) -> None:
    """Change an enemy ship's speed by 1."""
    target = _target(referee, order)
    _set_speed(referee, target, _one_step(referee, target, order), by_itself=False)


@action("Phylon Q7 Tractor Beams", "activated", "exhaust", on=(*ENEMY_IN_REACH, only.NO_LARGER))
def phylon(referee: Referee, ship: Ship, order: Use) -> None:
    """The target spends a navigate token, or else slows by 1, to no less than 1."""
    target = _target(referee, order)
    if "navigate" in target.tokens:
        _lose_navigate_token(referee, target)
    elif target.speed > 1:
        _set_speed(referee, target, target.speed - 1, by_itself=True)


@action("G-8 Experimental Projector", "enemy course", "exhaust", on=ENEMY_IN_REACH)
def g8(referee: Referee, ship: Ship, order: Use) -> None:
    """The target's next maneuver is 1 slower, though its dial stays as it is."""
    target = _target(referee, order)
    referee.change(target, pending=target.pending._replace(slowed=target.pending.slowed + 1))
    referee.say(f"{target.id}'s next maneuver is 1 slower than its dial.")


@sets_off("The Grand Inquisitor")
def enemy_changed_speed(happened: Happened, ship: Ship) -> Iterator[str]:
    # A ship changes speed before it moves, so the distance is from where it began.
    before, after = happened.before, happened.after
    for enemy in before.all(Ship):
        changed = enemies(ship, enemy) and after.get(enemy.id, Ship).speed != enemy.speed
        if changed and ruler.at(before, ship, enemy, "1-5"):
            yield ""  # the card is used on its own ship, so there is no piece to name


@action("The Grand Inquisitor", "reaction", "exhaust", asks="speed")
def grand_inquisitor(referee: Referee, ship: Ship, order: Use) -> None:
    """Change this ship's speed by 1, after a nearby enemy has changed its own."""
    _set_speed(referee, ship, _one_step(referee, ship, order), by_itself=True)


@action("Magnite Crystal Tractor Beam Array", "after activation", "exhaust", on=ENEMY_IN_REACH)
def magnite_crystal(referee: Referee, ship: Ship, order: Use) -> None:
    """The target matches this ship's speed, as far as it can."""
    target = _target(referee, order)
    _set_speed(referee, target, min(ship.speed, len(target.card.speed_chart)), by_itself=True)
    turns.close_activation(referee, may_end_round=False)


@action("Admiral Konstantine", "status phase", on=(*ENEMY_SHIPS, BETWEEN_TWO_SHIPS), most=None, asks="speed")
def konstantine(referee: Referee, ship: Ship, order: Use) -> None:
    """The target spends a navigate token, or else has its speed changed by 1, to no less than 1."""
    if len(order.target) > 1:
        raise IllegalOrder("Konstantine's choice is made for each ship.", "Give each target an order of its own.")
    target = _target(referee, order)
    if order.speed is None and "navigate" in target.tokens:
        _lose_navigate_token(referee, target)
    else:
        _set_speed(referee, target, _one_step(referee, target, order, least=1), by_itself=False)
