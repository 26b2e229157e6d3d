"""Carrying out what the players state in a step of an attack. This is how any card that touches dice is played."""

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.play import commands, damage, defense, turns
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.attack_actions import (
    BY_HAND,
    Action,
    AddDie,
    CancelDie,
    ChangeDamage,
    ChangeDie,
    ChooseCritical,
    DealCards,
    DealDamage,
    Lock,
    Raid,
    RemoveShields,
    RerollDie,
    Spend,
    Stated,
    TurnToken,
)
from searoom.rulesets.star_wars.play.dice import FACES, Die


def carry_out(attack: Attack, stated: Stated) -> None:
    """Do one action, and tell it under the name of what gave it."""
    action, source = stated
    by_card = bool(source)
    if isinstance(action, AddDie) and attack.step != "gather" and action.die.colour in attack.addable_colours:
        source = _use_up(attack.adds, source)
    elif isinstance(action, RerollDie):
        source = _use_up(attack.rerolls, source)
    if not isinstance(action, Lock | Spend | ChooseCritical):
        source = source or BY_HAND
    outer, attack.referee.card = attack.referee.card, source
    _do(attack, action, by_card)
    attack.referee.card = outer


def _use_up(granted: list[str], source: str) -> str:
    """Use one of the rerolls or dice that the rules have granted: the one named, or else any. Return its name."""
    for name in granted:
        if not source or names.words(source) == names.words(name):
            granted.remove(name)
            return name
    return source


def _do(attack: Attack, action: Action, by_card: bool) -> None:
    referee = attack.referee
    match action:
        case AddDie(die):
            _add(attack, die, by_card)
        case CancelDie(die):
            _cancel(attack, die)
        case RerollDie(die, face):
            old = attack.find(die, attack.worst_first[:: -1 if attack.step == "defend" else 1])
            attack.reroll(old, face=face and _checked_face(old, face))
        case ChangeDie(die, face):
            old = attack.find(die, attack.worst_first)
            attack.dice[attack.dice.index(old)] = Die(old.colour, _checked_face(old, face))
            referee.say(f"The {old} is changed to {face}.")
        case Lock(token):
            defense.lock(attack, token, by_card)
        case Spend():
            defense.spend_for_effect(attack, action, by_card)
        case TurnToken():
            _turn_token(attack, action)
        case Raid(command):
            commands.gain_raid_token(referee, _defending_ship(attack), command)
        case ChangeDamage(points):
            attack.change_damage(points)
        case DealDamage():
            _deal_damage(attack, action)
        case DealCards(count, faceup):
            damage.deal(referee, _defending_ship(attack), count, count if faceup else 0)
        case RemoveShields(count, zone):
            ship = _defending_ship(attack)
            zone = names.exactly(zone, ship.shields, "hull zone")
            damage.suffer(referee, ship, min(count, ship.shields[zone]), zone)
        case ChooseCritical():
            _choose_critical(attack, action, by_card)


def _checked_face(die: Die, face: str) -> str:
    if face not in FACES[die.colour]:
        raise IllegalOrder(f"a {die.colour} die has no {face} face.")
    return face


def _add(attack: Attack, die: Die, by_card: bool) -> None:
    if attack.kind == "salvo" and not by_card:
        attack.referee.forbid("dice cannot be added to a salvo.")
    if attack.step != "gather":
        attack.add_die(die)
    elif die.face:
        raise IllegalOrder("a die has no face before it is rolled.", f'Write "add {die.colour}", or put it in modify.')
    else:
        attack.pool[die.colour] += 1
        attack.referee.say(f"{attack.attacker.id} gathers a {die.colour} die.")


def _cancel(attack: Attack, named: Die) -> None:
    if attack.step == "gather":
        die = attack.find(named, [Die(colour, "") for colour in attack.pool.elements()])
        attack.pool[die.colour] -= 1
        attack.referee.say(f"A {die.colour} die is removed.")
    else:
        attack.dice.remove(die := attack.find(named, attack.worst_first[:: 1 if attack.step == "modify" else -1]))
        attack.referee.say(f"The {die} is removed.")


def _turn_token(attack: Attack, action: TurnToken) -> None:
    referee = attack.referee
    usual = attack.attacker if attack.step in ("gather", "modify") else attack.defender
    ids = {"": usual.id, "attacker": attack.attacker.id, "defender": attack.defender.id}
    owner = turns.craft_named(referee.table, ids.get(action.owner, action.owner))
    tokens = defense.matching(action.token, defense.best_first(owner)[::-1])
    if action.verb != "discard":
        tokens = [token for token in tokens if token.exhausted == (action.verb == "ready")]
    if not tokens:
        raise IllegalOrder(
            f"{owner.id} has no {action.token} token to {action.verb}.",
            'For a token of another piece, add "of attacker", "of defender", or "of" and its id.',
        )
    if action.verb == "ready":
        defense.ready(referee, owner, tokens[0])
        return
    defense.spend(referee, owner, tokens[0], discard=action.verb == "discard")
    if owner.id == attack.defender.id:
        attack.note_spent(tokens[0], discarded=action.verb == "discard")


def _defending_ship(attack: Attack) -> Ship:
    if not isinstance(defender := attack.referee.now(attack.defender), Ship):
        raise IllegalOrder(
            f"{defender.id} has no shields, commands or damage cards.", 'Change its damage, like "damage +1".'
        )
    return defender


def _deal_damage(attack: Attack, action: DealDamage) -> None:
    referee, defender = attack.referee, attack.defender
    zones = list(defender.shields) if isinstance(defender, Ship) else []
    place = names.exactly(action.to, [*zones, *referee.table.pieces], "hull zone or piece")
    if action.moved:
        if action.points > attack.damage:
            raise IllegalOrder(f"there is only {attack.damage} damage to move.")
        attack.damage -= action.points
        referee.say(f"{action.points} of the damage goes to {f'the {place} zone' if place in zones else place}.")
    sufferer = defender if place in zones else turns.craft_named(referee.table, place)
    if isinstance(sufferer, Ship):
        damage.suffer(referee, sufferer, action.points, place if place in zones else None)
    else:
        damage.damage_squadron(referee, sufferer, action.points)


def _choose_critical(attack: Attack, choice: ChooseCritical, by_card: bool) -> None:
    referee = attack.referee
    if choice.effect != "none" and not by_card:
        if not attack.has_critical:
            referee.forbid(f"{attack.attacker.id} has no critical effect to resolve in this attack.")
        elif attack.faceup is not None:
            referee.forbid("an attack has only one critical effect.")
        elif choice.effect == "standard" and "contain" in attack.spent:
            referee.forbid(f"{attack.defender.id}'s contain token stops the standard critical effect.")
        elif choice.effect != "standard" and attack.kind == "salvo":
            referee.forbid("a salvo has only the standard critical effect.")
    attack.faceup = max(attack.faceup or 0, choice.faceup)
    if choice.effect not in ("none", "standard"):
        referee.say(f"{attack.attacker.id} chooses {'this' if by_card else 'another'} critical effect.")
    elif choice.effect == "none" and attack.has_standard_critical:
        referee.say(f"{attack.attacker.id} resolves no critical effect.")
