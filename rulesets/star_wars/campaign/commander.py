"""A Rebellion in the Rim commander between battles: earning experience and spending it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import listed
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES, Ability, after_buying

MARGIN_FOR_XP = 75
FLEET_GAP_FOR_XP = 25


class Purchase(NamedTuple):
    """A purchase that the tier rules allow."""

    ability: Ability
    cost: int
    #: The abilities of which one must make way for it. Empty if it can simply be added.
    replaces: tuple[Ability, ...]


@dataclass(frozen=True)
class Commander:
    name: str
    abilities: tuple[Ability, ...]
    #: Available to spend.
    xp: int = 0
    xp_spent: int = 0
    #: Every purchase so far, since none may be made twice.
    bought: tuple[Ability, ...] = ()
    #: The battles that have been awarded, each by its file's name, with the fingerprint of its play.
    battles: Mapping[str, str] = frozendict()
    #: The costs that the roster corrects.
    costs: Mapping[Ability, int] = frozendict()

    @classmethod
    def created(cls, name: str, first: Ability) -> Commander:
        if first.tier != 1:
            choices = listed((one.name for one in ABILITIES.values() if one.tier == 1), "or")
            raise IllegalOrder(
                f"a new commander gains a tier-1 ability, and {first.name} is tier {first.tier}.", f"Choose {choices}."
            )
        return cls(name, (first,))

    def cost(self, ability: Ability) -> int:
        return self.costs.get(ability, ability.cost)

    def cost_assumed(self, ability: Ability) -> bool:
        return ability.cost_assumed and ability not in self.costs

    def awarded(self, xp: int) -> Commander:
        return replace(self, xp=self.xp + xp)

    def having_fought(self, battle: str, fingerprint: str) -> Commander:
        """Give the commander with one more battle on record. Raises IllegalOrder if it is there already."""
        for name, earlier in self.battles.items():
            if name == battle or earlier == fingerprint:
                raise IllegalOrder(
                    f"{self.name} has had the XP for {name}"
                    + ("." if name == battle else f", which {battle} repeats."),
                    "To correct the XP, edit the roster. If this is a new battle, take that one out of [battles].",
                )
        return replace(self, battles=frozendict(self.battles) | {battle: fingerprint})

    def buying(self, ability: Ability, replacing: Ability | None = None) -> Commander:
        """Give the commander after a purchase. Raises IllegalOrder."""
        try:
            held, cost = self._holding(ability, replacing), self.cost(ability)
        except IllegalOrder as error:
            if room := [one.name for one in self.abilities if one != ability.requires and self._allows(ability, one)]:
                error.fix = f"It could replace {listed(room, 'or')}: add --replace and that name."
            raise
        if cost > self.xp:
            raise IllegalOrder(f"{ability.name} costs {cost} XP, and the commander has {self.xp}.")
        return replace(
            self, abilities=held, xp=self.xp - cost, xp_spent=self.xp_spent + cost, bought=(*self.bought, ability)
        )

    def options(self) -> Iterator[Purchase]:
        """List the purchases that the tier rules allow, whether or not there is XP enough yet."""
        for ability in ABILITIES.values():
            if self._allows(ability, None):
                yield Purchase(ability, self.cost(ability), (ability.requires,) if ability.requires else ())
            elif replaceable := tuple(one for one in self.abilities if self._allows(ability, one)):
                yield Purchase(ability, self.cost(ability), replaceable)

    def _holding(self, ability: Ability, replacing: Ability | None) -> tuple[Ability, ...]:
        held = after_buying(self.abilities, ability, replacing)
        if ability in self.bought:
            raise IllegalOrder(
                f"{ability.name} was bought before, and no ability may be bought twice at the same tier.",
                "If your campaign allows buying one back, take it out of the roster's bought list.",
            )
        return held

    def _allows(self, ability: Ability, replacing: Ability | None) -> bool:
        try:
            self._holding(ability, replacing)
        except IllegalOrder:
            return False
        return True


def experience(*, won: bool, margin: int, fleet_gap: int) -> dict[str, int]:
    """The XP for one battle, by reason. `fleet_gap` is how much cheaper the commander's fleet was than the enemy's.

    >>> experience(won=True, margin=150, fleet_gap=24)
    {'taking part': 1, 'winning by 150 points': 2}
    """
    earned = {
        "taking part": 1,
        "losing": 0 if won else 1,
        f"winning by {margin} points": margin // MARGIN_FOR_XP if won else 0,
        f"a fleet {fleet_gap} points cheaper": fleet_gap // FLEET_GAP_FOR_XP,
    }
    return {reason: xp for reason, xp in earned.items() if xp > 0}
