"""An attack, from the roll to the damage."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.results import Shot
from searoom.rulesets.star_wars.model.pieces import Ship, Squadron
from searoom.rulesets.star_wars.play import commands, damage, defense, squadrons
from searoom.rulesets.star_wars.play.dice import BEST_FIRST, Cup, Die, shown
from searoom.rulesets.star_wars.play.forms import Fire
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import DEFEND, GATHER, REROLLED, ROLLED, TARGETED
from searoom.rulesets.star_wars.shooting import shot_ruling as shots


@dataclass
class Attack:
    """Cards may change any of this as it goes along."""

    referee: Referee
    order: Fire
    attacker: Ship | Squadron
    defender: Ship | Squadron
    #: Hull zones.
    source: str
    target: str
    range: str
    obstructed: bool
    #: By colour, before the roll.
    pool: Counter[str]
    cup: Cup
    kind: Literal["attack", "counter", "salvo"] = "attack"
    dice: list[Die] = field(default_factory=list)
    #: What gives the attacker each reroll that it has.
    rerolls: list[str] = field(default_factory=list)
    #: What takes away each die that is removed before the roll.
    removals: list[str] = field(default_factory=list)
    accuracies: bool = True
    critical: bool = True

    @classmethod
    def of(
        cls, referee: Referee, order: Fire, attacker: Ship | Squadron, defender: Ship | Squadron, shot: Shot
    ) -> Attack:
        lines = shot.source, shot.target or "", shot.range or "", shot.obstructed
        return cls(referee, order, attacker, defender, *lines, Counter(shot.dice), Cup(referee))

    @property
    def on_ship(self) -> bool:
        return isinstance(self.defender, Ship)

    @property
    def crits_count(self) -> bool:
        return self.on_ship and (isinstance(self.attacker, Ship) or bool(self.attacker.has("bomber")))

    @property
    def total(self) -> int:
        return sum(die.damage(self.crits_count) for die in self.dice)

    @property
    def worst_first(self) -> list[Die]:
        def worth(die: Die) -> tuple[int, bool, bool]:
            return die.damage(self.crits_count), self.on_ship and die.face == "accuracy", self.on_ship and die.crit

        return sorted(self.dice, key=worth)

    def remove_unrolled(self, why: str) -> None:
        if colours := [colour for colour in reversed(BEST_FIRST) if self.pool[colour] > 0]:
            written = Counter(die.colour for die in self.cup.faces)
            colours = [colour for colour in colours if self.pool[colour] > written[colour]] or colours
            colour = self.referee.pick("remove", colours, "The attacker picks the die to remove")
            self.pool[colour] -= 1
            self.referee.say(f"{why}: {self.attacker.id} removes a {colour} die.")

    def add(self, colours: Sequence[str] = BEST_FIRST) -> None:
        if self.kind != "salvo" and colours:
            colour = self.referee.pick("add", self.cup.narrowed(colours), "The attacker picks the colour to add")
            self.dice.append(self.cup.roll(colour))
            self.referee.say(f"{self.attacker.id} adds a {self.dice[-1]}.")

    def cancel(self, key: str, dice: Sequence[Die], choice: str) -> None:
        """The first of `dice`, unless the order names another under `key`."""
        named = {str(die): die for die in dice}
        self.dice.remove(die := named[self.referee.pick(key, list(named), choice)])
        self.referee.say(f"The {die} is removed.")

    def colours_rolled(self) -> list[str]:
        return [colour for colour in BEST_FIRST if any(die.colour == colour for die in self.dice)]

    def find(self, written: Die, among: Sequence[Die]) -> Die:
        if die := next((die for die in among if die.fits(written)), None):
            return die
        raise IllegalOrder(f"there is no {written} to pick among the dice, which show {shown(among) or 'nothing'}.")

    def reroll(self, die: Die, why: str) -> None:
        new = self.dice[self.dice.index(die)] = self.cup.roll(die.colour)
        self.referee.say(f"{why}: the {die} is rerolled to {new.face}.")


def resolve(attack: Attack) -> None:
    """From the dice being gathered."""
    referee, attacker, defender = attack.referee, attack.attacker, attack.defender
    for why in ["Obstructed"] * attack.obstructed + attack.removals:
        attack.remove_unrolled(why)
    attack.dice = [attack.cup.roll(colour) for colour in shots.COLOURS for _ in range(attack.pool[colour])]
    referee.say(f"{attacker.id} rolls {shown(attack.dice) or 'no dice'}.")
    rolled = list(map(str, attack.dice))
    _attack_effects(attack)
    referee.open(DEFEND, defender, attack)
    squadrons.dodge(attack)
    spent = defense.spend_tokens(attack)
    total = -(-attack.total // 2) if "brace" in spent else attack.total
    referee.detail(rolled=rolled, dice=list(map(str, attack.dice)), damage=total)
    referee.say(f"That is {total} damage" + (f", braced from {attack.total}." if "brace" in spent else "."))
    if isinstance(defender, Squadron):
        damage.hurt(referee, defender, total)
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
        attack.rerolls += ["Concentrate fire"] * command.token
        if order.reroll_first:
            _reroll(attack)
        if command.dial and order.add != ():
            attack.add(BEST_FIRST if command.any_colour else attack.colours_rolled())
    _reroll(attack)
    referee.open(REROLLED, attacker, attack)


def _reroll(attack: Attack) -> None:
    """The dice that the order names, or else each time the worst die, if it is of no use."""
    written = attack.referee.written("reroll")
    while attack.rerolls and attack.dice:
        why, worst = attack.rerolls.pop(), attack.worst_first[0]
        useful = worst.damage(attack.crits_count) or (attack.on_ship and worst.face == "accuracy")
        if attack.order.reroll is None and not (useful or attack.cup.empty):
            attack.reroll(worst, why)
        elif attack.order.reroll and written:
            attack.reroll(attack.find(written.pop(0), attack.worst_first), why)


def _reply(attack: Attack, kind: Literal["counter", "salvo"], pool: dict[str, int]) -> None:
    """The defender shoots back, even if it was destroyed."""
    referee, cup = attack.referee, Cup(attack.referee, "reply")
    attacker, defender = referee.now(attack.defender), referee.now(attack.attacker)
    if kind == "counter" and cup.empty:
        referee.note(f"{attacker.id} may counter with {shots.dice_text(pool)}. Give the dice with reply.")
    elif pool:
        rule = f"{kind.title()}: the defender attacks back, even if it was destroyed"
        text = f"{attacker.id} answers {defender.id} with a {kind} of {shots.dice_text(pool)}."
        referee.announce(kind, attacker, rule, text, other=defender.id)
        order = Fire.model_construct(
            ship=attacker.id, attack=defender.id, lock=attack.order.reply_lock, defend=attack.order.reply_defend
        )
        zone = "front" if attack.source == "special" else attack.source
        lines = attack.target, zone, attack.range, attack.obstructed
        reply = Attack(referee, order, attacker, defender, *lines, Counter(pool), cup, kind)
        gather(reply)
        resolve(reply)
