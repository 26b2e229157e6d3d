"""Defense tokens, and the accuracies that lock them."""

from collections.abc import Iterator

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.state import DefenseToken, half_rounded_up, without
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
    """Discard a defense token of the owner's choice."""
    tokens = sorted(referee.now(ship).defense, key=lambda token: (not token.exhausted, -_WORTH.index(token.kind)))
    kind = referee.pick("discard", [token.kind for token in tokens], "The owner picks the defense token")
    spend(referee, ship, next(token for token in tokens if token.kind == kind), discard=True)


def best_first(ship: Ship) -> tuple[DefenseToken, ...]:
    return tuple(sorted(ship.defense, key=lambda token: (token.exhausted, _WORTH.index(token.kind))))


def spend_tokens(attack: Attack) -> dict[str, Spend]:
    """Spend tokens, and return them by kind. Evade and scatter act at once; the rest wait for the total."""
    referee, ship, asked = attack.referee, attack.referee.now(attack.defender), attack.order.defend
    if not isinstance(ship, Ship):
        if asked or attack.order.lock:
            raise IllegalOrder(f"{ship.id} has no defense tokens.", "For an ace's, use a manual order.")
        return {}
    free = _unlocked(attack, ship)
    spent: dict[str, Spend] = {}
    default = () if attack.dice_source.real else _default_spends(attack, ship, free)
    for request in default if asked is None else asked:
        why = (
            f"it has spent a {request.kind} on this attack"
            if request.kind in spent
            else _why_not(attack, ship, request, free)
        )
        if why:
            raise IllegalOrder(f"{ship.id} cannot spend a {request.kind} token: {why}.")
        token = next(token for token in free if token.kind == request.kind and token.exhausted >= request.exhausted)
        spend(referee, ship, token, discard=request.extra)
        spent[request.kind] = request
        if request.kind == "evade":
            _evade(attack, ship, request)
        elif request.kind == "scatter":
            attack.dice.clear()
    return spent


def _unlocked(attack: Attack, ship: Ship) -> tuple[DefenseToken, ...]:
    """Spend the accuracies, and return the tokens that they leave free."""
    free, asked = best_first(ship), attack.order.lock
    accuracies = sum(die.face == "accuracy" for die in attack.dice) if attack.accuracies else 0
    if asked is None:
        asked = (
            ()
            if attack.dice_source.real or attack.order.defend is not None
            else tuple(t.kind for t in free[:accuracies])
        )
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


def _why_not(attack: Attack, ship: Ship, request: Spend, free: tuple[DefenseToken, ...]) -> str:
    """Say why a token cannot be spent, if it cannot."""
    held, usable = (
        [t for t in pile if t.kind == request.kind and t.exhausted >= request.exhausted]
        for pile in (ship.defense, free)
    )
    attacker = attack.attacker
    larger = isinstance(attacker, Ship) and SIZES.index(attacker.card.size) > SIZES.index(ship.card.size)
    reasons = {
        "it has none that is exhausted" if request.exhausted else "it has none": not held,
        "a ship at speed 0 cannot spend defense tokens": not ship.speed,
        "an accuracy has locked it": not usable,
        "it is exhausted, and the ship has Faulty Countermeasures": (
            "Faulty Countermeasures" in ship.faceup and all(token.exhausted for token in usable)
        ),
        "it has Capacitor Failure, and the defending zone has no shields": (
            request.kind == "redirect" and damage.capacitor_failed(ship, attack.target)
        ),
        "a salvo cannot answer a salvo or an ignition attack": (
            request.kind == "salvo" and (attack.kind != "attack" or attack.source == "special")
        ),
        "it takes an extra die only from a larger ship": request.extra and not larger,
    }
    return next((why for why, holds in reasons.items() if holds), "")


def _default_spends(attack: Attack, ship: Ship, free: tuple[DefenseToken, ...]) -> Iterator[Spend]:
    """Pick each ready token that would help after the one before, and exhausted ones only to stay alive."""
    shields, braced = ship.shields[attack.target], False
    for kind in ("scatter", "evade", "brace", "redirect", "contain", "salvo"):
        through = (half_rounded_up(attack.total) if braced else attack.total) - shields
        helps = {
            "brace": attack.total > 1,
            "redirect": through > 0 and any(ship.shields[zone] for zone in ship.token.adjacent(attack.target)),
            "contain": through > 0 and attack.crits_count and any(die.crit for die in attack.dice),
            "salvo": bool(salvo_dice(attack)),
        }.get(kind, attack.total > 0)
        affordable = DefenseToken(kind) in free or through >= ship.card.hull - ship.damage
        if helps and affordable and not _why_not(attack, ship, Spend(kind), free):
            braced |= kind == "brace"
            yield Spend(kind)


def _evade(attack: Attack, ship: Ship, request: Spend) -> None:
    count = 1 + (attack.range == "extreme") + request.extra
    if len(request.dice) > count:
        raise IllegalOrder(
            f"at {attack.range} range an evade affects {names.counted(count, 'die', 'dice')}.",
            'Against a larger ship, "evade extra" affects one more, and discards the token.',
        )
    left = attack.worst_first[::-1]
    for i in range(min(count, len(left))):
        die = attack.find(request.dice[i], left) if i < len(request.dice) else left[0]
        left.remove(die)
        if attack.range in ("long", "extreme"):
            attack.dice.remove(die)
            attack.referee.say(f"Evade: the {die} is cancelled.")
        else:
            attack.reroll(die, "Evade")


def redirect(attack: Attack, request: Spend, total: int) -> int:
    """Move damage to an adjacent zone's shields, and return how much."""
    ship = attack.referee.table.get(attack.defender.id, Ship)
    adjacent = ship.token.adjacent(attack.target)
    zone = (
        names.exactly(request.zone, ship.shields, "hull zone")
        if request.zone
        else max(adjacent, key=ship.shields.__getitem__)
    )
    if zone not in adjacent:
        raise IllegalOrder(f"a redirect from the {attack.target} must go to the {names.listed(adjacent, 'or')} zone.")
    most = min(total, ship.shields[zone])
    if (request.points or 0) > most:
        raise IllegalOrder(f"the {zone} zone can take at most {most} of this damage, on its shields.")
    points = most if request.points is None else request.points
    damage.suffer(attack.referee, ship, points, zone)
    return points


def salvo_dice(attack: Attack) -> dict[str, int]:
    """Give the defender's printed rear battery or anti-squadron dice, at the attack's range."""
    ship = attack.referee.table.get(attack.defender.id, Ship)
    rear = [zone.name for zone in ship.token.arcs].index("rear")
    return shots.dice_at(ship, rear, attack.attacker, ruler.RANGES.index(attack.range))
