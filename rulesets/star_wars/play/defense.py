"""Defense tokens, and the accuracies that lock them."""

from collections.abc import Iterator

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.state import DefenseToken, without
from searoom.rulesets.star_wars.play import damage
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.forms import Spend
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting import shot_ruling as shots

#: The order in which accuracies lock tokens, unless the order says.
_WORTH = ("scatter", "brace", "redirect", "evade", "contain", "salvo")


def spend(referee: Referee, ship: Ship, token: DefenseToken, discard: bool = False) -> None:
    """A ready token is exhausted, and an exhausted one is discarded."""
    tokens = list(referee.now(ship).defense)
    i, gone = tokens.index(token), discard or token.exhausted
    tokens[i : i + 1] = [] if gone else [token._replace(exhausted=True)]
    referee.change(ship, defense=tuple(tokens))
    referee.say(f"{ship.id} {'discards' if gone else 'exhausts'} its {token.kind} token.")


def discard_one(referee: Referee, ship: Ship) -> None:
    """Of the owner's choice."""
    tokens = sorted(referee.now(ship).defense, key=lambda token: (not token.exhausted, -_WORTH.index(token.kind)))
    kind = referee.pick("discard", [token.kind for token in tokens], "The owner picks the defense token")
    spend(referee, ship, next(token for token in tokens if token.kind == kind), discard=True)


def best_first(ship: Ship) -> tuple[DefenseToken, ...]:
    return tuple(sorted(ship.defense, key=lambda token: (token.exhausted, _WORTH.index(token.kind))))


def spend_tokens(attack: Attack) -> dict[str, Spend]:
    """Those spent, by kind. Evade and scatter act at once, and the others when the damage is totalled."""
    referee, ship, asked = attack.referee, attack.referee.now(attack.defender), attack.order.defend
    if not isinstance(ship, Ship):
        if asked or attack.order.lock:
            raise IllegalOrder(f"{ship.id} has no defense tokens.", "For an ace's, use a manual order.")
        return {}
    free = _unlocked(attack, ship)
    spent: dict[str, Spend] = {}
    for wish in asked if asked is not None else () if attack.cup.real else _sensible(attack, ship, free):
        if (
            why := f"it has spent a {wish.kind} on this attack"
            if wish.kind in spent
            else _barred(attack, ship, wish, free)
        ):
            raise IllegalOrder(f"{ship.id} cannot spend a {wish.kind} token: {why}.")
        token = next(token for token in free if token.kind == wish.kind and token.exhausted >= wish.exhausted)
        spend(referee, ship, token, discard=wish.extra)
        spent[wish.kind] = wish
        if wish.kind == "evade":
            _evade(attack, ship, wish)
        elif wish.kind == "scatter":
            attack.dice.clear()
    return spent


def _unlocked(attack: Attack, ship: Ship) -> tuple[DefenseToken, ...]:
    free, asked = best_first(ship), attack.order.lock
    accuracies = attack.accuracies * sum(die.face == "accuracy" for die in attack.dice)
    if asked is None:
        asked = () if attack.cup.real or attack.order.defend is not None else tuple(t.kind for t in free[:accuracies])
    if len(asked) > accuracies:
        raise IllegalOrder(
            f"{attack.attacker.id} has {names.counted(accuracies, 'accuracy', 'accuracies')} to spend, "
            "and each locks one defense token."
        )
    for typed in asked:
        kind = names.exactly(typed, _WORTH, "defense token")
        if not (token := next((token for token in free if token.kind == kind), None)):
            raise IllegalOrder(f"{ship.id} has no {kind} token left to lock.")
        free = without(free, token)
        attack.referee.say(f"An accuracy locks {ship.id}'s {kind} token.")
    return free


def _barred(attack: Attack, ship: Ship, wish: Spend, free: tuple[DefenseToken, ...]) -> str:
    """Why a token cannot be spent, if it cannot."""
    held, usable = (
        [t for t in pile if t.kind == wish.kind and t.exhausted >= wish.exhausted] for pile in (ship.defense, free)
    )
    attacker = attack.attacker
    larger = isinstance(attacker, Ship) and SIZES.index(attacker.card.size) > SIZES.index(ship.card.size)
    reasons = {
        "it has none" + " that is exhausted" * wish.exhausted: not held,
        "a ship at speed 0 cannot spend defense tokens": not ship.speed,
        "an accuracy has locked it": not usable,
        "it is exhausted, and the ship has Faulty Countermeasures": (
            "Faulty Countermeasures" in ship.faceup and all(token.exhausted for token in usable)
        ),
        "it has Capacitor Failure, and the defending zone has no shields": (
            wish.kind == "redirect" and damage.shorted(ship, attack.target)
        ),
        "a salvo cannot answer a salvo or an ignition attack": (
            wish.kind == "salvo" and (attack.kind != "attack" or attack.source == "special")
        ),
        "it takes an extra die only from a larger ship": wish.extra and not larger,
    }
    return next((why for why, holds in reasons.items() if holds), "")


def _sensible(attack: Attack, ship: Ship, free: tuple[DefenseToken, ...]) -> Iterator[Spend]:
    """Each ready token that would help, seeing the result of the one before. Exhausted ones only to stay alive."""
    shields, braced = ship.shields[attack.target], False
    for kind in ("scatter", "evade", "brace", "redirect", "contain", "salvo"):
        through = (-(-attack.total // 2) if braced else attack.total) - shields
        helps = {
            "brace": attack.total > 1,
            "redirect": through > 0 and any(ship.shields[zone] for zone in ship.token.adjacent(attack.target)),
            "contain": through > 0 and attack.crits_count and any(die.crit for die in attack.dice),
            "salvo": bool(salvo_dice(attack)),
        }.get(kind, attack.total > 0)
        affordable = DefenseToken(kind) in free or through >= ship.card.hull - ship.damage
        if helps and affordable and not _barred(attack, ship, Spend(kind), free):
            braced |= kind == "brace"
            yield Spend(kind)


def _evade(attack: Attack, ship: Ship, wish: Spend) -> None:
    count = 1 + (attack.range == "extreme") + wish.extra
    if len(wish.dice) > count:
        raise IllegalOrder(
            f"at {attack.range} range an evade affects {names.counted(count, 'die', 'dice')}.",
            'Against a larger ship, "evade extra" affects one more, and discards the token.',
        )
    left = attack.worst_first[::-1]
    for i in range(min(count, len(left))):
        die = attack.find(wish.dice[i], left) if i < len(wish.dice) else left[0]
        left.remove(die)
        if attack.range in ("long", "extreme"):
            attack.dice.remove(die)
            attack.referee.say(f"Evade: the {die} is cancelled.")
        else:
            attack.reroll(die, "Evade")


def redirect(attack: Attack, wish: Spend, total: int) -> int:
    """Returns how much damage the adjacent zone took."""
    ship = attack.referee.table.get(attack.defender.id, Ship)
    adjacent = ship.token.adjacent(attack.target)
    zone = (
        names.exactly(wish.zone, ship.shields, "hull zone")
        if wish.zone
        else max(adjacent, key=ship.shields.__getitem__)
    )
    if zone not in adjacent:
        raise IllegalOrder(f"a redirect from the {attack.target} must go to the {names.listed(adjacent, 'or')} zone.")
    most = min(total, ship.shields[zone])
    if (wish.points or 0) > most:
        raise IllegalOrder(f"the {zone} zone can take at most {most} of this damage, on its shields.")
    points = most if wish.points is None else wish.points
    damage.suffer(attack.referee, ship, points, zone)
    return points


def salvo_dice(attack: Attack) -> dict[str, int]:
    """The defender's printed rear battery or anti-squadron dice, at the attack's range."""
    ship = attack.referee.table.get(attack.defender.id, Ship)
    rear = [zone.name for zone in ship.token.arcs].index("rear")
    return shots.dice_at(ship, rear, attack.attacker, ruler.RANGES.index(attack.range))
