"""The steps of an attack, from gathering the dice to the damage. What an order does not state takes a default."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Literal

from searoom.rulesets.core import names
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.events import DefaultChoice, Event, Explanation
from searoom.rulesets.star_wars.model.card_rules import in_force
from searoom.rulesets.star_wars.model.pieces import Ship, Squadron
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.play import attack_pool, commands, damage, defense, squadrons
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.attack_actions import AddDie, AttackStep, ChangeDie, NamedToken, RerollDie, Stated
from searoom.rulesets.star_wars.play.dice import shown
from searoom.rulesets.star_wars.play.dice_source import DiceSource
from searoom.rulesets.star_wars.play.facts import Countered, SalvoFired
from searoom.rulesets.star_wars.play.forms import AttackOrder
from searoom.rulesets.star_wars.play.referee import Paused
from searoom.rulesets.star_wars.play.stated_actions import carry_out
from searoom.rulesets.star_wars.play.windows import (
    CRITICAL,
    DAMAGE,
    DEFEND,
    DEFENDED,
    GATHER,
    REROLLED,
    ROLLED,
    TARGETED,
)
from searoom.rulesets.star_wars.shooting import armament

CONCENTRATE_FIRE = "Concentrate fire"


class AttackPaused(Exception):
    """An attack that is being played by prompts has reached a step that is open, or a `question`."""

    def __init__(self, attack: Attack, question: Paused | None = None) -> None:
        self.attack, self.question = attack, question


def _cards_stated(attack: Attack) -> tuple[str, ...]:
    """List the attacker's cards whose dice the order states itself, so that they do not act a second time."""
    stated = (*(attack.order.gather or ()), *(attack.order.modify or ()))
    if not (sources := {each.source for each in stated if isinstance(each.action, AddDie | ChangeDie)}):
        return ()
    cards = in_force(attack.referee.table, attack.attacker)
    return tuple(card for source in sources for card in names.matches(source, cards))


def gather(attack: Attack) -> None:
    """Let manual orders and cards change the pool before it is rolled."""
    referee, attacker = attack.referee, attack.attacker
    referee.skip += _cards_stated(attack)
    attack_pool.apply_cards(attack)
    if attack.kind == "attack" and any(attacker.pending.dice):
        attack.pool += Counter(dict(zip(armament.COLOURS, attacker.pending.dice, strict=True)))
        referee.change(attacker, pending=attacker.pending._replace(dice=(0, 0, 0)))
        referee.say(f"By manual order, the pool is {armament.dice_text(attack.pool)}.")
    referee.open(TARGETED, attack.defender, attack)
    gathered = bool(attack.pool)
    referee.open(GATHER, attacker, attack)
    if attack.kind == "attack" and not (gathered or attack.pool or attack.order.gather):
        referee.forbid(f"{attacker.id} has no dice for {attack.defender.id} at {attack.range} range.")


def resolve(attack: Attack, event_for: Callable[[tuple[str, ...], tuple[str, ...], int], Event]) -> None:
    """Roll the gathered dice and deal the damage. `event_for` takes the roll, the final dice and the damage."""
    try:
        rolled = _roll_attack_dice(attack)
        _resolve_attack_effects(attack)
        _spend_defense_tokens(attack)
        total = _resolve_damage(attack)
    except Paused as question:
        raise AttackPaused(attack, question) from None
    attack.referee.restate(event_for(rolled, tuple(map(str, attack.dice + attack.spent_dice)), total))
    defender = attack.defender
    if isinstance(defender, Squadron):
        if dice := squadrons.counter_dice(attack):
            _reply(attack, "counter", {"blue": dice})
    elif "salvo" in attack.spent and attack.allows_salvo:
        _reply(attack, "salvo", defense.salvo_dice(attack))


def _take_stated_actions(attack: Attack, step: AttackStep) -> None:
    for stated in attack.stated(step) or ():
        carry_out(attack, stated)
    if attack.referee.prompting and attack.is_open(step):
        raise AttackPaused(attack)


def _roll_attack_dice(attack: Attack) -> tuple[str, ...]:
    _take_stated_actions(attack, "gather")
    if attack.obstructed and attack.loses_die:
        attack.remove_unrolled("Obstructed")
    for why in attack.removals:
        attack.remove_unrolled(why)
    for _ in range(attack.pool.total() // 2 if attack.jammed else 0):
        attack.remove_unrolled("Jamming Barrier")
    attack_pool.swap_dice(attack)
    for colour in armament.COLOURS:
        for _ in range(attack.pool[colour]):
            attack.dice.append(attack.dice_source.roll(colour))
    attack.referee.say(f"{attack.attacker.id} rolls {shown(attack.dice) or 'no dice'}.")
    return tuple(map(str, attack.dice))


def _resolve_attack_effects(attack: Attack) -> None:
    referee, attacker, order = attack.referee, attack.attacker, attack.order
    attack.step = "modify"
    attack_pool.add_dice(attack)
    referee.open(ROLLED, attacker, attack)
    if isinstance(attacker, Squadron):
        squadrons.attack_effects(attack, attacker)
    elif order.concentrate:
        _concentrate_fire(attack, attacker)
    _reroll(attack)
    _take_stated_actions(attack, "modify")
    referee.open(REROLLED, attacker, attack)
    locks = order.lock
    if locks is None and attack.plays_itself and order.defend is None and order.modify is None:
        locks = tuple(NamedToken(t.kind) for t in defense.free_tokens(attack)[: len(attack.spendable_accuracies)])
        _record_defaults(attack, "lock", locks)
    for token in locks or ():
        defense.lock(attack, token)


def _concentrate_fire(attack: Attack, ship: Ship) -> None:
    order = attack.order
    assert order.concentrate
    command = commands.resolve(attack.referee, ship, "concentrate fire", order.concentrate)
    attack.adds_any_colour = command.any_colour
    if command.token:
        attack.rerolls.append(CONCENTRATE_FIRE)
    if order.reroll_first:
        _reroll(attack, granted_only=True)
    if command.dial and order.modify is not None and not attack.referee.written("add"):
        attack.adds.append(CONCENTRATE_FIRE)
    elif command.dial and order.add != ():
        attack.add(attack.addable_colours)


def _reroll(attack: Attack, granted_only: bool = False) -> None:
    """Reroll the dice named under `reroll`. With neither that nor `modify`, reroll the worst while it is of no use."""
    order = attack.order
    if order.reroll is not None:
        named = attack.referee.written("reroll")
        while named and (attack.rerolls or not granted_only):
            carry_out(attack, Stated(RerollDie(named.pop(0))))
    while order.reroll is None and order.modify is None and attack.rerolls and attack.dice:
        why, worst = attack.rerolls.pop(), attack.worst_first[0]
        if not (attack.is_useful(worst) or attack.dice_source.empty):
            attack.reroll(worst, why)


def _spend_defense_tokens(attack: Attack) -> None:
    referee, asked = attack.referee, attack.order.defend
    attack.step, attack.adds = "defend", []
    attack.rerolls = ["Dodge"] * squadrons.dodges(attack)
    referee.open(DEFEND, attack.defender, attack)
    if attack.order.modify is None and not any(isinstance(stated.action, RerollDie) for stated in asked or ()):
        for die in attack.worst_first[::-1][: len(attack.rerolls)]:
            if die.damage(crits_count=False) and not attack.dice_source.empty:
                attack.reroll(die, attack.rerolls.pop())
    _take_stated_actions(attack, "defend")
    if asked is None and attack.plays_itself:
        for request in defense.default_spends(attack):
            defense.spend_for_effect(attack, request)
            _record_defaults(attack, "defend", (request.token,))


def _record_defaults(attack: Attack, key: str, tokens: tuple[NamedToken, ...]) -> None:
    """An order that states its dice takes no defaults, so those taken with the seed's dice are stated with them."""
    if tokens:
        attack.referee.drew(Draw(attack.key(key), tuple(map(str, tokens))))
        if not attack.referee.table.whole_game:
            attack.referee.note(DefaultChoice.of("Each player made the plain choice of tokens.", "lock", "defend"))


def _resolve_damage(attack: Attack) -> int:
    """Deal the damage, and return its total."""
    referee, defender = attack.referee, attack.defender
    attack.step, attack.rerolls = "resolve", []
    referee.open(DAMAGE, defender, attack)
    braced = "brace" in attack.spent
    attack.damage = half_rounded_up(attack.total) if braced else attack.total
    referee.say(f"That is {attack.damage} damage" + (f", braced from {attack.total}." if braced else "."))
    _take_stated_actions(attack, "resolve")
    referee.open(CRITICAL, attack.attacker, attack)
    left = attack.damage
    if isinstance(defender, Squadron):
        damage.damage_squadron(referee, defender, left)
        referee.open(DEFENDED, defender, attack)
        return attack.damage
    if "redirect" in attack.spent:
        left -= defense.redirect(attack, attack.spent["redirect"], left)
    faceup = int(attack.has_standard_critical) if attack.faceup is None else attack.faceup
    damage.suffer(referee, defender, left, attack.target, faceup)
    return attack.damage


def _reply(attack: Attack, kind: Literal["counter", "salvo"], pool: dict[str, int]) -> None:
    """The defender shoots back, even if it was destroyed."""
    referee, given, dice_source = attack.referee, attack.order, DiceSource(attack.referee, "reply")
    attacker, defender = referee.now(attack.defender), referee.now(attack.attacker)
    if kind == "counter" and given.reply_modify is None and dice_source.empty:
        if given.reply == ():
            return
        if not referee.prompting:
            referee.note(f"{attacker.id} may counter with {armament.dice_text(pool)}. Give the dice with reply.")
            return
    if not pool or defender.destroyed:
        return
    rule = f"{kind.title()}: the defender attacks back, even if it was destroyed"
    text = f"{attacker.id} answers {defender.id} with a {kind} of {armament.dice_text(pool)}."
    fact = partial(Countered if kind == "counter" else SalvoFired, attacker.id, defender.id)
    referee.announce(fact((), (), 0), rule, text)
    if kind == "salvo":
        referee.log(attacker, salvos=(*attacker.activation.salvos, defender.id))
    steps = {key: getattr(given, f"reply_{key}") for key in ("gather", "modify", "lock", "defend", "resolve")}
    order = AttackOrder.model_construct(ship=attacker.id, attack=defender.id, **steps)
    zone = "front" if attack.source == "special" else attack.source
    lines = attack.target, zone, attack.range, attack.crosses
    reply = Attack(referee, order, referee.now(attacker), defender, *lines, Counter(pool), dice_source, kind)
    reply.crosses, reply.jammed = attack.crosses, attack.jammed
    gather(reply)
    if not (reply.pool or order.gather):
        referee.say(f"The {kind} is cancelled.")
        return
    resolve(reply, lambda *result: Event(fact(*result), rule, lambda: Explanation(text)))
