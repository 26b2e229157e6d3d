"""Cards' changes to the pool of an attack that is under way: the dice that the attacker gathers and rolls."""

from collections import Counter

from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.card_use import take_up
from searoom.rulesets.star_wars.play.dice import BEST_FIRST
from searoom.rulesets.star_wars.shooting import armament


def apply_cards(attack: Attack) -> None:
    """Gather the pool again under the rules that act on it, and say what each changes."""
    referee, attacker, defender = attack.referee, attack.attacker, attack.defender
    if not (offers := armament.offers(referee.table, attacker, defender, attack.aim)):
        return
    pool = armament.pool_with(referee.table, attacker, defender, attack.aim, take_up(referee, attacker, offers))
    attack.pool, attack.obstructed, attack.loses_die = Counter(pool.dice), pool.obstructed, pool.loses_die
    attack.swaps, attack.added = pool.swaps, pool.added
    for card, effect in pool.effects:
        referee.say(f"{card}: {effect[0].upper()}{effect[1:]}.")
    if pool.forbidden:
        card = pool.effects[-1][0]
        if attack.kind == "attack":
            referee.forbid(f"with {card}, {attacker.id} cannot {pool.forbidden}.")
        else:
            attack.pool.clear()


def swap_dice(attack: Attack) -> None:
    """Change dice for others before the roll: those that the order names, or else the worst for black ones."""
    referee = attack.referee
    new: Counter[str] = Counter()
    for _ in range(min(attack.swaps, attack.pool.total(), len(attack.order.add or ()) or attack.swaps)):
        held = [colour for colour in reversed(BEST_FIRST) if attack.pool[colour]]
        old = referee.pick("remove", held, "The attacker picks the die to change")
        colour = referee.pick("add", BEST_FIRST, "The attacker picks the new colour")
        attack.pool[old] -= 1
        new[colour] += 1
        referee.say(f"{attack.attacker.id} changes a {old} die for a {colour} one.")
    attack.pool += new


def add_dice(attack: Attack) -> None:
    """Add the dice that cards give to a pool that has been rolled."""
    for colour, count in zip(armament.COLOURS, attack.added, strict=True):
        for _ in range(count):
            attack.add([colour])
