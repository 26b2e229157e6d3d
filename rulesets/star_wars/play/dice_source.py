"""Where an order's dice come from: the players' own roll, or the seed."""

from collections.abc import Sequence

from searoom.rulesets.core import names
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.play.dice import FACES, Die
from searoom.rulesets.star_wars.play.referee import Referee


class DiceSource:
    """This gives the faces that the order lists under `key`, or rolls from the seed if it has no `roll`."""

    def __init__(self, referee: Referee, key: str = "roll") -> None:
        self.referee, self.key, self.faces = referee, key, referee.written(key)
        #: The players rolled real dice, so that nothing is rolled for them.
        self.real = any(getattr(referee.order, name, None) is not None for name in ("roll", key))

    @property
    def empty(self) -> bool:
        return self.real and not self.faces

    def roll(self, colour: str) -> Die:
        if not self.real:
            die = Die(colour, self.referee.chance.choice(FACES[colour]))
            self.referee.drew(Draw(self.key, (str(die),)))
            return die
        written = next((die for die in self.faces if die.colour in ("", colour)), None)
        if written is None:
            self.referee.prompt(self.key, [f"{colour} {face}" for face in FACES[colour]], f"Roll a {colour} die")
            fix = f"List every die in the order rolled, with added dice and rerolls; or take out {self.key}."
            if cards := self._cards_that_may_add():
                fix += f' {names.listed(cards)} acted in this order. To leave one out, add skip = "{cards[0]}".'
            raise IllegalOrder(f"a {colour} die is rolled that {self.key} does not list.", fix)
        if written.face not in FACES[colour]:
            raise IllegalOrder(
                f"{str(written)!r} falls to a {colour} die, which has no such face.",
                'Give each die its colour and its face, like "red double".',
            )
        self.faces.remove(written)
        return Die(colour, written.face)

    def _cards_that_may_add(self) -> list[str]:
        """List the cards that have had an effect, and not those that only permitted the attack."""
        referee = self.referee
        told = {effect.partition(": ")[0] for effect in referee.current.effects}
        return sorted(filter(None, referee.acted & {*told, referee.card}))

    def narrowed(self, colours: Sequence[str]) -> Sequence[str]:
        """Narrow a choice of colours to that of the next die written, if it gives one."""
        return [colour for colour in colours if self.faces and self.faces[0].colour == colour] or colours
