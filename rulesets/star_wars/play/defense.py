"""Defense tokens, and the accuracies that lock them."""

from collections.abc import Iterator, Sequence

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import Aim, Permit
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.pieces import Craft, Ship
from searoom.rulesets.star_wars.model.state import DefenseToken, half_rounded_up, without
from searoom.rulesets.star_wars.play import damage
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.attack_actions import DEFENSE_TOKENS, NamedToken, Spend
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting import armament


def spend(referee: Referee, craft: Craft, token: DefenseToken, discard: bool = False) -> None:
    """A ready token is exhausted, and an exhausted one is discarded."""
    gone = discard or token.exhausted
    _replace_token(referee, craft, token, None if gone else token._replace(exhausted=True))
    referee.say(f"{craft.id} {'discards' if gone else 'exhausts'} its {token.kind} token.")


def ready(referee: Referee, craft: Craft, token: DefenseToken) -> None:
    """Turn an exhausted token back."""
    _replace_token(referee, craft, token, DefenseToken(token.kind))
    referee.say(f"{craft.id} readies its {token.kind} token.")


def _replace_token(referee: Referee, craft: Craft, old: DefenseToken, new: DefenseToken | None) -> None:
    tokens = list(referee.now(craft).defense)
    i = tokens.index(old)
    tokens[i : i + 1] = [new] if new else []
    referee.change(craft, defense=tuple(tokens))


def discard_one(referee: Referee, ship: Ship) -> None:
    """Discard a defense token of the owner's choice."""
    tokens = best_first(referee.now(ship))[::-1]
    kind = referee.pick("discard", [token.kind for token in tokens], "The owner picks the defense token")
    spend(referee, ship, next(token for token in tokens if token.kind == kind), discard=True)


def best_first(craft: Craft) -> tuple[DefenseToken, ...]:
    """List a piece's tokens, the ready ones first and then by their worth."""
    return tuple(sorted(craft.defense, key=lambda token: (token.exhausted, DEFENSE_TOKENS.index(token.kind))))


def matching(named: NamedToken, tokens: Sequence[DefenseToken]) -> list[DefenseToken]:
    """List the tokens that an order could mean."""
    return [token for token in tokens if token.kind == named.kind and named.exhausted in (None, token.exhausted)]


def free_tokens(attack: Attack) -> tuple[DefenseToken, ...]:
    """List the defender's tokens that are neither locked nor already spent in this attack."""
    return _other_than(best_first(attack.referee.now(attack.defender)), [*attack.used_tokens, *attack.locked])


def _other_than(tokens: tuple[DefenseToken, ...], taken: Sequence[DefenseToken]) -> tuple[DefenseToken, ...]:
    for token in taken:
        # A card may have turned it over since.
        tokens = without(tokens, token if token in tokens else token._replace(exhausted=not token.exhausted))
    return tokens


def lock(attack: Attack, named: NamedToken, by_card: bool = False) -> None:
    """Spend an accuracy, which takes its die out of the pool. A card may lock a token without one."""
    referee, defender = attack.referee, attack.defender
    if not (tokens := matching(named, free_tokens(attack))):
        raise IllegalOrder(f"{defender.id} has no {named} token left to lock.")
    attack.locked.append(tokens[0])
    if by_card or not attack.spendable_accuracies:
        if not by_card:
            count = names.counted(len(attack.locked) - 1, "accuracy", "accuracies")
            referee.forbid(f"{attack.attacker.id} has {count} to spend, and each locks one defense token.")
        referee.say(f"{defender.id}'s {named.kind} token is locked.")
    else:
        attack.dice.remove(die := attack.spendable_accuracies[0])
        attack.spent_dice.append(die)
        referee.say(f"An accuracy locks {defender.id}'s {named.kind} token.")


def spend_for_effect(attack: Attack, request: Spend, by_card: bool = False) -> None:
    """Evade and scatter act at once, and the rest wait for the total. A card sets aside what would forbid it."""
    referee, defender, kind = attack.referee, attack.referee.now(attack.defender), request.token.kind
    if not by_card and (why := why_not(attack, request)):
        referee.forbid(f"{defender.id} cannot spend {names.with_article(kind)} token: {why}.")
    if tokens := matching(request.token, free_tokens(attack)) or matching(request.token, best_first(defender)):
        spend(referee, defender, tokens[0], discard=request.extra)
        attack.note_spent(tokens[0], discarded=request.extra)
    else:
        referee.say(f"{defender.id} has the effect of {names.with_article(kind)} token.")
    attack.spent[kind] = request
    if kind == "evade":
        _evade(attack, request, by_card)
    elif kind == "scatter":
        attack.dice.clear()
        attack.extra_damage = 0
        referee.say("Scatter: all the dice are cancelled.")
    elif kind == "salvo" and not attack.allows_salvo:
        referee.say("It has no effect against a counter, a salvo or an ignition attack.")


def why_not(attack: Attack, request: Spend) -> str:
    """Say why a token cannot be spent, if it cannot."""
    defender, kind = attack.referee.now(attack.defender), request.token.kind
    held, usable = matching(request.token, defender.defense), matching(request.token, free_tokens(attack))
    unspent = matching(request.token, _other_than(defender.defense, attack.used_tokens))
    reasons = {
        f"it has spent {names.with_article(kind)} on this attack": kind in attack.spent,
        "it has none that is exhausted" if request.token.exhausted else "it has none": not held,
        "a token is spent only once in an attack": not unspent,
        "an accuracy has locked it": not usable,
        "only a ship takes an extra die, and only from a larger ship": request.extra and not _is_larger(attack),
    }
    if isinstance(defender, Ship):
        reasons |= {
            "a ship at speed 0 cannot spend defense tokens": not defender.speed,
            "it is exhausted, and the ship has Faulty Countermeasures": (
                "Faulty Countermeasures" in defender.faceup and all(token.exhausted for token in usable)
            ),
            "it has Capacitor Failure, and the defending zone has no shields": (
                kind == "redirect" and damage.capacitor_failed(defender, attack.target)
            ),
        }
    return next((why for why, holds in reasons.items() if holds), "")


def _is_larger(attack: Attack) -> bool:
    attacker, defender = attack.attacker, attack.defender
    if not (isinstance(attacker, Ship) and isinstance(defender, Ship)):
        return False
    return SIZES.index(attacker.card.size) > SIZES.index(defender.card.size)


def default_spends(attack: Attack) -> Iterator[Spend]:
    """Pick each ready token that would help after the one before, and exhausted ones only to stay alive."""
    defender = attack.referee.now(attack.defender)
    for kind in ("scatter", "evade", "brace", "redirect", "contain", "salvo"):
        if not (tokens := matching(NamedToken(kind), free_tokens(attack))):
            continue
        through = half_rounded_up(attack.total) if "brace" in attack.spent else attack.total
        helps = {"scatter": attack.total > 0, "evade": attack.total > 0, "brace": attack.total > 1}
        if isinstance(defender, Ship):
            through -= defender.shields[attack.target]
            beside = any(defender.shields[zone] for zone in defender.token.adjacent(attack.target))
            helps |= {
                "redirect": through > 0 and beside,
                "contain": through > 0 and attack.has_critical,
                "salvo": attack.allows_salvo and bool(salvo_dice(attack)),
            }
        affordable = not tokens[0].exhausted or through >= defender.card.hull - defender.damage
        if helps.get(kind) and affordable and not why_not(attack, Spend(NamedToken(kind))):
            yield Spend(NamedToken(kind))


def evaded_dice(attack: Attack, extra: bool) -> int:
    """Count the dice that an evade affects."""
    return 1 + (attack.range == "extreme") + extra + bool(_card_for(attack, Permit.EVADE_REROLLS_ONE_MORE))


def _card_for(attack: Attack, permit: Permit) -> str:
    """Name any card that changes a defense token's effect in this attack."""
    referee = attack.referee
    offers = card_rules.offered(permit, referee.table, referee.now(attack.defender), aim=attack.aim)
    return next((each.rule.card for each in card_rules.chosen(offers, skip=referee.skip)), "")


def _evade(attack: Attack, request: Spend, by_card: bool) -> None:
    count = evaded_dice(attack, request.extra)
    if len(request.dice) > count and not by_card:
        attack.referee.forbid(
            f"at {attack.range} range an evade affects {names.counted(count, 'die', 'dice')}.",
            'Against a larger ship, "evade extra" affects one more, and discards the token.',
        )
    left, cancelling = attack.worst_first[::-1], _card_for(attack, Permit.EVADE_CANCELS)
    if _card_for(attack, Permit.EVADE_REROLLS_ONE_MORE) and (
        request.dice or not all(map(attack.is_useful, left[:count]))
    ):
        count -= 1  # that one more is a choice
    for i in range(max(min(count, len(left)), len(request.dice))):
        die = attack.find(request.dice[i], left) if i < len(request.dice) else left[0]
        left.remove(die)
        if cancelling or attack.range in ("long", "extreme"):
            attack.dice.remove(die)
            attack.referee.say(f"{cancelling or 'Evade'}: the {die} is cancelled.")
        else:
            attack.reroll(die, "Evade")


def redirect(attack: Attack, request: Spend, total: int) -> int:
    """Move damage to an adjacent zone's shields, and return how much."""
    ship = attack.referee.table.get(attack.defender.id, Ship)
    anywhere = _card_for(attack, Permit.REDIRECTS_TO_ANY_ZONES)
    adjacent = (
        [zone for zone in ship.shields if zone != attack.target] if anywhere else ship.token.adjacent(attack.target)
    )
    best = max(adjacent, key=ship.shields.__getitem__)
    zone = names.exactly(request.zone, ship.shields, "hull zone") if request.zone else best
    if zone not in adjacent:
        attack.referee.forbid(
            f"a redirect from the {attack.target} must go to the {names.listed(adjacent, 'or')} zone."
        )
    if (request.points or 0) > ship.shields[zone]:
        raise IllegalOrder(f"the {zone} zone can take at most {ship.shields[zone]} of this damage, on its shields.")
    points = min(total, ship.shields[zone] if request.points is None else request.points)
    damage.suffer(attack.referee, ship, points, zone)
    if request.further:
        if not anywhere:
            attack.referee.forbid("a redirect goes to one hull zone.")
        return points + redirect(attack, request.further, total - points)
    if anywhere and 0 < points < total and not request.zone and request.points is None:
        return points + redirect(attack, request, total - points)
    return points


def salvo_dice(attack: Attack) -> dict[str, int]:
    """Give the defender's printed rear battery or anti-squadron dice, at the attack's range."""
    ship = attack.referee.table.get(attack.defender.id, Ship)
    aim = Aim(attack.target, attack.source, attack.range, kind="salvo")
    return armament.pools(attack.referee.table, ship, attack.attacker, aim)[""].dice
