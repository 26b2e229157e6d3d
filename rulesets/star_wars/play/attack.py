"""An attack under way: who is shooting at whom, and the dice so far.

It has four steps. The attacker gathers a pool of dice, then rolls and modifies them. Each die that shows an accuracy
can lock one of the defender's tokens. The defender spends the others to defend, and then the damage is resolved.
A counter and a salvo are attacks that the defender makes in reply.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.results import Shot
from searoom.rulesets.star_wars.model.card_rules import Aim
from searoom.rulesets.star_wars.model.cards import Dice
from searoom.rulesets.star_wars.model.facts import ShotRuled
from searoom.rulesets.star_wars.model.pieces import Ship, Squadron
from searoom.rulesets.star_wars.model.state import DefenseToken
from searoom.rulesets.star_wars.play.attack_actions import AttackStep, ChooseCritical, Spend, Stated
from searoom.rulesets.star_wars.play.dice import BEST_FIRST, Die, shown
from searoom.rulesets.star_wars.play.dice_source import DiceSource
from searoom.rulesets.star_wars.play.forms import AttackOrder
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting.objective_lines import barrier_sentence, jamming

NEXT_STEP: dict[AttackStep, AttackStep] = {"gather": "modify", "modify": "defend", "defend": "resolve"}


@dataclass
class Attack:
    """An attack under way. Cards may change any of this as it goes along."""

    referee: Referee
    order: AttackOrder
    attacker: Ship | Squadron
    defender: Ship | Squadron
    #: Hull zones.
    source: str
    target: str
    range: str
    obstructed: bool
    #: By colour, before the roll.
    pool: Counter[str]
    dice_source: DiceSource
    kind: Literal["attack", "counter", "salvo"] = "attack"
    dice: list[Die] = field(default_factory=list)
    step: AttackStep = "gather"
    #: What gives each reroll, and each added die, that the player whose step it is has yet to take.
    rerolls: list[str] = field(default_factory=list)
    adds: list[str] = field(default_factory=list)
    adds_any_colour: bool = False
    #: What takes away each die that is removed before the roll.
    removals: list[str] = field(default_factory=list)
    accuracies: bool = True
    critical: bool = True
    #: Whether the line of sight crosses a ship or an obstacle, and whether obstruction takes a die away.
    crosses: bool = False
    loses_die: bool = True
    #: Whether the line of sight crosses the Jamming Barrier.
    jammed: bool = False
    #: How many dice cards let the attacker change before the roll, and the red, blue and black that they add after.
    swaps: int = 0
    added: Dice = (0, 0, 0)
    #: The defender's tokens that are locked, and those that it has spent, as they now lie.
    locked: list[DefenseToken] = field(default_factory=list)
    used_tokens: list[DefenseToken] = field(default_factory=list)
    #: The accuracies that locked them, which have left the pool.
    spent_dice: list[Die] = field(default_factory=list)
    #: The defense effects, by kind.
    spent: dict[str, Spend] = field(default_factory=dict)
    #: What cards add to the dice's total.
    extra_damage: int = 0
    #: In the last step: the damage to suffer, and how many cards are faceup by the critical effect, if one is chosen.
    damage: int = 0
    faceup: int | None = None

    @classmethod
    def of(
        cls, referee: Referee, order: AttackOrder, attacker: Ship | Squadron, defender: Ship | Squadron, shot: Shot
    ) -> Attack:
        lines = shot.source, shot.target or "", shot.range or "", shot.obstructed
        assert isinstance(shot.ruling.fact, ShotRuled)
        crosses = bool(shot.ruling.fact.obstructed_by)
        attack = cls(referee, order, attacker, defender, *lines, Counter(shot.dice), DiceSource(referee))
        sight_line = shot.ruling.fact.sight_line
        depth = jamming(referee.table, attacker, defender, sight_line) if sight_line else -math.inf
        attack.crosses, attack.jammed = crosses, depth > TOUCH
        if sentence := barrier_sentence(referee.table, depth):
            referee.note(sentence)
        return attack

    @property
    def aim(self) -> Aim:
        return Aim(self.source, self.target, self.range, self.crosses, self.kind)

    @property
    def on_ship(self) -> bool:
        return isinstance(self.defender, Ship)

    @property
    def crits_count(self) -> bool:
        return self.on_ship and (isinstance(self.attacker, Ship) or bool(self.attacker.has("bomber")))

    @property
    def total(self) -> int:
        return max(sum(die.damage(self.crits_count) for die in self.dice) + self.extra_damage, 0)

    @property
    def has_critical(self) -> bool:
        """Whether the attacker can resolve a critical effect."""
        return self.critical and self.crits_count and any(die.crit for die in self.dice)

    @property
    def has_standard_critical(self) -> bool:
        return self.has_critical and "contain" not in self.spent

    @property
    def allows_salvo(self) -> bool:
        return self.kind == "attack" and self.source != "special"

    @property
    def spendable_accuracies(self) -> list[Die]:
        return [die for die in self.dice if die.face == "accuracy" and self.accuracies]

    @property
    def addable_colours(self) -> Sequence[str]:
        """The colours that a concentrate fire dial can add."""
        return BEST_FIRST if self.adds_any_colour else self.colours_rolled()

    @property
    def plays_itself(self) -> bool:
        """Whether tokens are locked and spent by default. With real dice, only what is stated happens."""
        return not self.dice_source.real

    def key(self, step: str) -> str:
        """Name the key of the order that states a step of this attack."""
        return step if self.kind == "attack" else f"reply_{step}"

    def stated(self, step: AttackStep) -> tuple[Stated, ...] | None:
        stated: tuple[Stated, ...] | None = getattr(self.order, step)
        return stated

    def is_open(self, step: AttackStep) -> bool:
        """Tell whether a player may state more in a step. It ends when the next is begun, or the critical is chosen."""
        if step == "resolve":
            chosen = any(isinstance(stated.action, ChooseCritical) for stated in self.order.resolve or ())
            return bool(self.damage or self.has_critical) and not chosen
        return self.stated(NEXT_STEP[step]) is None

    def is_useful(self, die: Die) -> bool:
        return bool(die.damage(self.crits_count)) or self._locks(die)

    def _locks(self, die: Die) -> bool:
        return die.face == "accuracy" and (self.on_ship or bool(self.defender.defense))

    def note_spent(self, token: DefenseToken, discarded: bool) -> None:
        """Remember that the defender has spent a token, since it cannot be spent twice in an attack."""
        if not (discarded or token.exhausted):
            self.used_tokens.append(token._replace(exhausted=True))

    def change_damage(self, points: int) -> None:
        """Change the total, which before the last step means before any brace."""
        if self.step == "resolve":
            points = max(points, -self.damage)
            self.damage += points
        else:
            self.extra_damage += points
        self.referee.say(f"The damage goes {'up' if points > 0 else 'down'} by {abs(points)}.")

    @property
    def worst_first(self) -> list[Die]:
        def worth(die: Die) -> tuple[int, bool, bool]:
            return die.damage(self.crits_count), self._locks(die), self.on_ship and die.crit

        return sorted(self.dice, key=worth)

    def remove_unrolled(self, why: str) -> None:
        """Take a die out of the pool: the worst, unless the order or its written roll says otherwise."""
        if colours := [colour for colour in reversed(BEST_FIRST) if self.pool[colour] > 0]:
            written = Counter(die.colour for die in self.dice_source.faces)
            colours = [colour for colour in colours if self.pool[colour] > written[colour]] or colours
            colour = self.referee.pick("remove", colours, "The attacker picks the die to remove")
            self.pool[colour] -= 1
            self.referee.say(f"{why}: {self.attacker.id} removes a {colour} die.")

    def add(self, colours: Sequence[str] = BEST_FIRST) -> None:
        if self.kind != "salvo" and colours:
            colour = self.referee.pick(
                "add", self.dice_source.narrowed(colours), "The attacker picks the colour to add"
            )
            self.add_die(Die(colour, ""))

    def add_die(self, die: Die) -> None:
        """Roll a die into the pool, or set it there if it has a face."""
        self.dice.append(die if die.face else self.dice_source.roll(die.colour))
        self.referee.say(f"{self.attacker.id} adds a {self.dice[-1]}.")

    def cancel(self, key: str, dice: Sequence[Die], choice: str) -> None:
        """Remove the first of `dice`, unless the order names another under `key`."""
        named = {str(die): die for die in dice}
        self.dice.remove(die := named[self.referee.pick(key, list(named), choice)])
        self.referee.say(f"The {die} is removed.")

    def colours_rolled(self) -> list[str]:
        return [colour for colour in BEST_FIRST if any(die.colour == colour for die in self.dice)]

    def find(self, written: Die, among: Sequence[Die]) -> Die:
        if die := next((die for die in among if die.fits(written)), None):
            return die
        raise IllegalOrder(f"there is no {written} to pick among the dice, which show {shown(among) or 'nothing'}.")

    def reroll(self, die: Die, why: str = "", face: str = "") -> None:
        """Roll a die again. `face` is the result, if the order gives it there and then."""
        new = self.dice[self.dice.index(die)] = Die(die.colour, face) if face else self.dice_source.roll(die.colour)
        self.referee.say(f"{f'{why}: the' if why else 'The'} {die} is rerolled to {new.face}.")
