"""The steps of an attack, from gathering the dice to the damage."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Literal

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.star_wars.model.pieces import Squadron
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.play import commands, damage, defense, squadrons
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.dice import BEST_FIRST, shown
from searoom.rulesets.star_wars.play.dice_source import DiceSource
from searoom.rulesets.star_wars.play.facts import Countered, SalvoFired
from searoom.rulesets.star_wars.play.forms import AttackOrder
from searoom.rulesets.star_wars.play.windows import DEFEND, GATHER, REROLLED, ROLLED, TARGETED
from searoom.rulesets.star_wars.shooting import shot_ruling as shots


def resolve(attack: Attack, event_for: Callable[[tuple[str, ...], tuple[str, ...], int], Event]) -> None:
    """Roll the gathered dice and deal the damage. `event_for` takes the roll, the final dice and the damage."""
    referee, attacker, defender = attack.referee, attack.attacker, attack.defender
    if attack.obstructed:
        attack.remove_unrolled("Obstructed")
    for why in attack.removals:
        attack.remove_unrolled(why)
    attack.dice = [attack.dice_source.roll(colour) for colour in shots.COLOURS for _ in range(attack.pool[colour])]
    referee.say(f"{attacker.id} rolls {shown(attack.dice) or 'no dice'}.")
    rolled = tuple(map(str, attack.dice))
    _attack_effects(attack)
    referee.open(DEFEND, defender, attack)
    squadrons.dodge(attack)
    spent = defense.spend_tokens(attack)
    total = half_rounded_up(attack.total) if "brace" in spent else attack.total
    referee.restate(event_for(rolled, tuple(map(str, attack.dice)), total))
    referee.say(f"That is {total} damage" + (f", braced from {attack.total}." if "brace" in spent else "."))
    if isinstance(defender, Squadron):
        damage.damage_squadron(referee, defender, total)
        if defender.has("counter") and isinstance(attacker, Squadron) and attack.kind == "attack":
            _reply(attack, "counter", {"blue": defender.has("counter")})
        return
    crit = attack.critical and attack.crits_count and any(die.crit for die in attack.dice) and "contain" not in spent
    if "redirect" in spent:
        total -= defense.redirect(attack, spent["redirect"], total)
    damage.suffer(referee, defender, total, attack.target, critical=crit)
    if "salvo" in spent:
        _reply(attack, "salvo", defense.salvo_dice(attack))


def gather(attack: Attack) -> None:
    """Let manual orders and cards change the pool before it is rolled."""
    referee, attacker = attack.referee, attack.attacker
    if attack.kind == "attack" and any(attacker.pending.dice):
        attack.pool += Counter(dict(zip(shots.COLOURS, attacker.pending.dice, strict=True)))
        referee.change(attacker, pending=attacker.pending._replace(dice=(0, 0, 0)))
        referee.say(f"By manual order, the pool is {shots.dice_text(attack.pool)}.")
    referee.open(TARGETED, attack.defender, attack)
    gathered = bool(attack.pool)
    referee.open(GATHER, attacker, attack)
    if not (gathered or attack.pool):
        raise IllegalOrder(f"{attacker.id} has no dice for {attack.defender.id} at {attack.range} range.")


def _attack_effects(attack: Attack) -> None:
    referee, attacker, order = attack.referee, attack.attacker, attack.order
    referee.open(ROLLED, attacker, attack)
    if isinstance(attacker, Squadron):
        squadrons.attack_effects(attack, attacker)
    elif order.concentrate:
        command = commands.resolve(referee, attacker, "concentrate fire", order.concentrate)
        if command.token:
            attack.rerolls.append("Concentrate fire")
        if order.reroll_first:
            _reroll(attack)
        if command.dial and order.add != ():
            attack.add(BEST_FIRST if command.any_colour else attack.colours_rolled())
    _reroll(attack)
    referee.open(REROLLED, attacker, attack)


def _reroll(attack: Attack) -> None:
    """Reroll the dice that the order names, or else each time the worst die, if it is of no use."""
    written = attack.referee.written("reroll")
    while attack.rerolls and attack.dice:
        why, worst = attack.rerolls.pop(), attack.worst_first[0]
        useful = worst.damage(attack.crits_count) or (attack.on_ship and worst.face == "accuracy")
        if attack.order.reroll is None and not (useful or attack.dice_source.empty):
            attack.reroll(worst, why)
        elif attack.order.reroll and written:
            attack.reroll(attack.find(written.pop(0), attack.worst_first), why)


def _reply(attack: Attack, kind: Literal["counter", "salvo"], pool: dict[str, int]) -> None:
    """The defender shoots back, even if it was destroyed."""
    referee, dice_source = attack.referee, DiceSource(attack.referee, "reply")
    attacker, defender = referee.now(attack.defender), referee.now(attack.attacker)
    if kind == "counter" and dice_source.empty:
        referee.note(f"{attacker.id} may counter with {shots.dice_text(pool)}. Give the dice with reply.")
    elif pool:
        rule = f"{kind.title()}: the defender attacks back, even if it was destroyed"
        text = f"{attacker.id} answers {defender.id} with a {kind} of {shots.dice_text(pool)}."
        fact = partial(Countered if kind == "counter" else SalvoFired, attacker.id, defender.id)
        referee.announce(fact((), (), 0), rule)
        order = AttackOrder.model_construct(
            ship=attacker.id, attack=defender.id, lock=attack.order.reply_lock, defend=attack.order.reply_defend
        )
        zone = "front" if attack.source == "special" else attack.source
        lines = attack.target, zone, attack.range, attack.obstructed
        reply = Attack(referee, order, attacker, defender, *lines, Counter(pool), dice_source, kind)
        gather(reply)
        resolve(reply, lambda *result: Event(fact(*result), rule, lambda: Explanation(text)))
