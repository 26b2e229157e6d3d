"""The dice that an attack gathers, and whether it is obstructed, as cards leave them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from searoom.rulesets.core.names import listed
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Acting, Aim, Change, Permit
from searoom.rulesets.star_wars.model.cards import Dice
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.shooting import targeting_token

COLOURS = ("red", "blue", "black")
NO_DICE: Dice = (0, 0, 0)


@dataclass
class Pool:
    """An attack pool before it is rolled. Each of its counts of dice is of red, blue and black."""

    armament: Dice
    range: str
    obstructed: bool
    #: The furthest range of each colour.
    reach: Sequence[str] = ("extreme", "medium", "close")
    #: Whether obstruction takes a die away.
    loses_die: bool = True
    #: Whether the Jamming Barrier takes half of the dice that are left.
    jammed: bool = False
    #: How many dice the attacker may change for others before the roll, and the dice that it adds after.
    swaps: int = 0
    added: Dice = NO_DICE
    #: What the attacker cannot do, if a card forbids this attack.
    forbidden: str = ""
    #: Each card that has made a difference, and a clause that says what.
    effects: list[tuple[str, str]] = field(default_factory=list)

    @property
    def dice(self) -> dict[str, int]:
        """The dice that reach, by colour."""
        band = ruler.RANGES.index(self.range)
        rows = zip(COLOURS, self.armament, self.reach, strict=True)
        return {colour: count for colour, count, reach in rows if count > 0 and band <= ruler.RANGES.index(reach)}


class PoolChange(Change, ABC):
    """A change to an attack, by a rule that acts on the attacker."""

    @abstractmethod
    def apply(self, pool: Pool) -> None: ...


class TreatedAsObstructed(Change):
    """An attack on the piece is treated as obstructed."""


def _plus(a: Dice, b: Dice) -> Dice:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


class Armament(PoolChange):
    """The attack has these dice in place of the printed ones."""

    red: int = 0
    blue: int = 0
    black: int = 0

    def apply(self, pool: Pool) -> None:
        pool.armament = self.red, self.blue, self.black


class ArmamentGains(Armament):
    """The armament has this many more dice, or fewer."""

    def apply(self, pool: Pool) -> None:
        pool.armament = _plus(pool.armament, (self.red, self.blue, self.black))


class AddsAfterRoll(Armament):
    """These dice join a pool that has been rolled, at any range."""

    def apply(self, pool: Pool) -> None:
        pool.added = _plus(pool.added, (self.red, self.blue, self.black))


class Recolours(PoolChange):
    """The armament's dice of some colours become another."""

    old: tuple[str, ...]
    new: str

    def apply(self, pool: Pool) -> None:
        dice = dict(zip(COLOURS, pool.armament, strict=True))
        changed = sum(dice[colour] for colour in self.old)
        dice |= dict.fromkeys(self.old, 0)
        dice[self.new] += changed
        pool.armament = dice["red"], dice["blue"], dice["black"]


class Reaches(PoolChange):
    """Dice of a colour can be used out to this range."""

    colour: str
    range: str

    def apply(self, pool: Pool) -> None:
        pool.reach = [self.range if c == self.colour else reach for c, reach in zip(COLOURS, pool.reach, strict=True)]


class SwapsDice(PoolChange):
    """Before the roll, up to this many dice may be changed for dice of any colour."""

    count: int

    def apply(self, pool: Pool) -> None:
        pool.swaps += self.count


class SetsObstructed(PoolChange):
    """The attack is obstructed, or is not, whatever its line of sight."""

    obstructed: bool

    def apply(self, pool: Pool) -> None:
        pool.obstructed = self.obstructed


class KeepsDie(PoolChange):
    """Obstruction takes no die away."""

    def apply(self, pool: Pool) -> None:
        pool.loses_die = False


class Forbids(PoolChange):
    """The attack cannot be made, or cannot if it is obstructed."""

    what: str
    if_obstructed: bool = False

    def apply(self, pool: Pool) -> None:
        if pool.obstructed or not self.if_obstructed:
            pool.forbidden = self.what


def attack_reach(table: GameTable, attacker: Fighter, defender: Fighter) -> str:
    """Name the furthest band at which the attacker can attack, if it is a squadron."""
    if isinstance(attacker, Ship):
        return "1"
    if isinstance(defender, Squadron):
        return "2" if card_rules.keyword(table, attacker, "snipe") else "1"
    return "close" if card_rules.acting(Permit.ATTACKS_SHIPS_AT_CLOSE_RANGE, table, attacker) else "1"


def snipes(table: GameTable, attacker: Fighter, defender: Fighter | None) -> bool:
    """Tell whether an attack is by Snipe, which is at distance 2."""
    if isinstance(attacker, Squadron) and isinstance(defender, Squadron):
        return attack_reach(table, attacker, defender) == "2" and ruler.beyond(table, attacker, defender, "1")
    return False


def printed_dice(table: GameTable, attacker: Fighter, defender: Fighter | None, aim: Aim) -> Dice:
    """Give the armament that an attack starts from. With no defender, it is the one against a ship."""
    on_squadron = isinstance(defender, Squadron)
    if isinstance(attacker, Squadron):
        if aim.kind == "counter" or snipes(table, attacker, defender):
            return 0, card_rules.keyword(table, attacker, "counter" if aim.kind == "counter" else "snipe"), 0
        return attacker.card.anti_squadron if on_squadron else attacker.card.battery
    row = next(zone.row for zone in attacker.token.arcs if zone.name == aim.source)
    if on_squadron:
        return NO_DICE if row == "special" else attacker.card.anti_squadron
    return attacker.card.battery.get("rear" if aim.kind == "salvo" else row, NO_DICE)


def offers(table: GameTable, attacker: Fighter, defender: Fighter | None, aim: Aim) -> list[Acting]:
    """List the rules that might change an attack: the defender's, and then the attacker's."""
    theirs = card_rules.offered(TreatedAsObstructed, table, defender, other=attacker, aim=aim) if defender else []
    ours = card_rules.offered(PoolChange, table, attacker, other=defender, aim=aim)
    # Whether an attack is forbidden can turn on any other change.
    return theirs + sorted(ours, key=lambda each: isinstance(each.rule.change, Forbids))


def pool_with(table: GameTable, attacker: Fighter, defender: Fighter | None, aim: Aim, rules: Sequence[Acting]) -> Pool:
    """Gather an attack's pool, under some of its `offers`."""
    # A squadron rolls all its dice at any range that it reaches.
    band = aim.range if isinstance(attacker, Ship) else "close"
    dice = printed_dice(table, attacker, defender, aim)
    if aim.source == "special" and isinstance(attacker, Ship) and not isinstance(defender, Squadron):
        band = targeting_token.dice_range(table, attacker, defender, aim.range)
    pool = Pool(dice if band else NO_DICE, band or aim.range, aim.crosses)
    for each in rules:
        before = replace(pool)
        if isinstance(each.rule.change, TreatedAsObstructed):
            pool.obstructed = True
        else:
            each.rule.change.apply(pool)
        if difference := _difference(before, pool):
            pool.effects.append((each.rule.card, difference))
    return pool


def _difference(before: Pool, after: Pool) -> str:
    if after.forbidden != before.forbidden:
        return f"it cannot {after.forbidden}"
    if after.dice != before.dice:
        return f"it gathers {dice_text(after.dice)}"
    if after.obstructed != before.obstructed:
        return "the attack counts as obstructed" if after.obstructed else "the obstruction is ignored"
    if after.obstructed and after.loses_die != before.loses_die:
        return "the obstruction takes no die"
    if after.swaps != before.swaps:
        return f"it may change {after.swaps} dice for any colour"
    added = {
        colour: new - old for colour, new, old in zip(COLOURS, after.added, before.added, strict=True) if new > old
    }
    return f"it adds {dice_text(added)}" if added else ""


def pools(
    table: GameTable, attacker: Fighter, defender: Fighter | None, aim: Aim, use: Collection[str] = ()
) -> dict[str, Pool]:
    """Gather an attack's pool with the optional cards in `use`, under "", and then with each other one as well."""
    offered = offers(table, attacker, defender, aim)
    cards = ["", *(card for card in card_rules.usable(offered) if card not in use)]
    return {card: pool_with(table, attacker, defender, aim, card_rules.chosen(offered, [*use, card])) for card in cards}


def dice_text(dice: Mapping[str, int]) -> str:
    return listed(f"{count} {colour}" for colour, count in dice.items()) or "no dice"
