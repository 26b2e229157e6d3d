"""An attack under way: who is shooting at whom, and the dice so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.results import Shot
from searoom.rulesets.star_wars.model.pieces import Ship, Squadron
from searoom.rulesets.star_wars.play.dice import BEST_FIRST, Die, shown
from searoom.rulesets.star_wars.play.dice_source import DiceSource
from searoom.rulesets.star_wars.play.forms import AttackOrder
from searoom.rulesets.star_wars.play.referee import Referee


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
    #: What gives the attacker each reroll that it has.
    rerolls: list[str] = field(default_factory=list)
    #: What takes away each die that is removed before the roll.
    removals: list[str] = field(default_factory=list)
    accuracies: bool = True
    critical: bool = True

    @classmethod
    def of(
        cls, referee: Referee, order: AttackOrder, attacker: Ship | Squadron, defender: Ship | Squadron, shot: Shot
    ) -> Attack:
        lines = shot.source, shot.target or "", shot.range or "", shot.obstructed
        return cls(referee, order, attacker, defender, *lines, Counter(shot.dice), DiceSource(referee))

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
            self.dice.append(self.dice_source.roll(colour))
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

    def reroll(self, die: Die, why: str) -> None:
        new = self.dice[self.dice.index(die)] = self.dice_source.roll(die.colour)
        self.referee.say(f"{why}: the {die} is rerolled to {new.face}.")
