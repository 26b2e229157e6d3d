"""A declared Ram: the Crew check, the one roll that hurts both ships, and its exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from searoom.geometry.plane import TOUCH, Floats
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.condition import Ledger, is_stoic
from searoom.rulesets.dystopian_wars.model.pieces import MOST_DISORDER, GameTable, Ship
from searoom.rulesets.dystopian_wars.movement import collision
from searoom.rulesets.path_moves import dice as odds

MOST_FOR_SPEED = 5
RULE = (
    "Ram (Rule Book 4.00, pages 82-83): after a Crew check, one roll of Hull plus 1 die an inch moved (at most 5) "
    "does Damage to each ship by its Mass. Any attempt costs the rammer its Actions."
)


class Stated(NamedTuple):
    """The card and dice that the players saw."""

    card: int | None
    dice: Sequence[str] | None
    hits: int | None
    breaches: int | None


@dataclass(frozen=True)
class Blow:
    """The terms of one Ram's roll."""

    dice: int
    #: The rammer's level as it rolls.
    disorder: int
    #: The hits for each point of Damage, and the Damage then taken off. A drill does itself none.
    target: tuple[int, int]
    rammer: tuple[int, int] | None
    ramming_ship: bool

    @classmethod
    def of(cls, ship: Ship, target: Ship, moved: float, bow_on: bool) -> Blow:
        """`bow_on` is whether the rammer is in the target's Fore arc."""
        ours, theirs = ship.profile, target.profile
        speed = min(int((moved + TOUCH) / INCH), MOST_FOR_SPEED)
        shaken = not (ours.daredevil_crew or ours.very_large or is_stoic(ship))
        disorder, prow = min(ship.disorder + shaken, MOST_DISORDER), theirs.heavy_prow * bow_on
        if ours.breaching_drill:
            return cls(ours.breaching_drill + speed, disorder, (theirs.armour, prow), None, False)
        pool = ours.hull + speed + ours.heavy_prow + ours.ramming_ship
        return cls(pool, disorder, (theirs.mass, prow), (ours.mass, ours.heavy_prow), bool(ours.ramming_ship))

    def scores(self, against_self: bool) -> dict[str, int]:
        """A Ramming Ship ignores Standard and Heavy Strikes against itself."""
        scores = dice.scores(self.disorder)
        if against_self and self.ramming_ship:
            return {face: hits * (face == dice.EXPLODING and self.disorder < 3) for face, hits in scores.items()}
        return scores

    def chances(self, against_self: bool) -> Floats:
        """Of each amount of Damage."""
        if not (terms := self.rammer if against_self else self.target):
            return odds.die([0])
        scores = self.scores(against_self)
        return odds.whole_groups(_hits(tuple(scores.get(face, 0) for face in dice.FACES), self.dice), *terms)


@lru_cache(maxsize=256)
def _hits(scores: tuple[int, ...], count: int) -> Floats:
    """Of each total from so many dice, given the score of each face. The last face explodes."""
    return odds.total([odds.exploding_die(scores[:-1], scores[-1])] * count)


def passes_unchecked(ship: Ship) -> str:
    """The property, if any, that spares it the Crew check."""
    profile = ship.profile
    spared = {"Ramming Ship": profile.ramming_ship, "Daredevil Crew": profile.daredevil_crew}
    return next((name for name, has in (spared | {"Breaching Drill": profile.breaching_drill}).items() if has), "")


def rests_on(table: GameTable, ship: Ship) -> tuple[str, ...]:
    """The assumed figures behind the chance of its Crew check."""
    return () if table.deck or passes_unchecked(ship) else table.parameters.assumed("crew_cards")


def ram_odds(table: GameTable, ship: Ship, target: Ship, blow: Blow) -> dict[str, Any]:
    """Exact, from the declaration on: a failed check counts as the Collision that it becomes."""
    passing = 1.0 if passes_unchecked(ship) else dice.chance_to_pass(table, ship.crew)
    collision_dice = ship.profile.mass * collision.hurts(table, ship, target)
    hulls = (target.profile.hull - target.damage, ship.profile.hull - ship.damage)
    return _odds(blow, passing, (collision_dice, ship.profile.heavy_prow), hulls)


@lru_cache(maxsize=1024)
def _odds(blow: Blow, passing: float, failure: tuple[int, int], hulls: tuple[int, int]) -> dict[str, Any]:
    collided = odds.whole_groups(odds.total([odds.die([0, 1])] * failure[0]), less=failure[1])
    found: dict[str, Any] = {"crew_check": passing, "dice": blow.dice}
    for whose, failed, hull in (("target", odds.die([0]), hulls[0]), ("rammer", collided, hulls[1])):
        chances = odds.mixture([(passing, blow.chances(whose == "rammer")), (1 - passing, failed)])
        found[whose] = {**odds.json_summary(chances), "crippled": round(odds.at_least(chances, hull), 9)}
    return found


def odds_text(ship: Ship, target: Ship, found: dict[str, Any]) -> str:
    check = f"{found['crew_check']:.0%} to pass the Crew check, then " if found["crew_check"] < 1 else ""
    each = [
        f"{model.id} takes {found[whose]['mean']:.1f} ({found[whose]['crippled']:.0%} to be "
        f"{'Destroyed' if model.profile.light_vessel else 'Crippled'})"
        for model, whose in ((target, "target"), (ship, "rammer"))
    ]
    return f"Odds: {check}{found['dice']} dice. On average {each[0]} and {each[1]}."


def crew_check(ledger: Ledger, ship: Ship, stated: Stated) -> tuple[bool, int | None]:
    """Whether it passes, and the card."""
    if spared := passes_unchecked(ship):
        ledger.say(f"{ship.id} has {spared}, and passes its Crew check without a card.")
        return True, None
    card, crew = stated.card, ledger.now(ship).crew
    if card is None:
        if stated.dice is not None or stated.hits is not None:
            raise IllegalOrder("the order states a roll, but not the Crew check before it.", "Add card = its value.")
        ledger.table, chance = ledger.table.chance()
        card = dice.draw(ledger.table, chance)
    ledger.say(f"The card is {card}, against Crew {crew}: {'a pass' if card <= crew else 'a failure'}.")
    return card <= crew, card


def strike(ledger: Ledger, ship: Ship, target: Ship, blow: Blow, stated: Stated) -> dict[str, Any]:
    """The Disorder, the roll and the Damage of a Ram that passed its check. Returns the event's details."""
    if not (ship.profile.daredevil_crew or ship.profile.very_large):
        ledger.disorder(ship)
    if not target.profile.very_large:
        ledger.disorder(target)
    faces: Sequence[str] = ()
    if stated.hits is None:
        ledger.table, faces = dice.roll(ledger.table, blow.dice, stated.dice, explodes=True)
        hits, own = (sum(blow.scores(against_self).get(f, 0) for f in faces) for against_self in (False, True))
        lessened = f" at Disorder {blow.disorder}" if blow.disorder >= 2 else ""
        ledger.say(f"{blow.dice} dice give {dice.strikes_text(faces)}: {counted(hits, 'hit')}{lessened}.")
    elif blow.ramming_ship:
        raise IllegalOrder("a Ramming Ship's own Damage depends on the faces rolled.", "Give dice instead of hits.")
    else:
        hits = own = stated.hits
        ledger.say(f"{blow.dice} dice give {counted(hits, 'hit')}.")
    given = _damage(ledger, target, hits, blow.target, "Mass" if blow.rammer else "Armour")
    if blow.ramming_ship:
        ledger.say(f"{ship.id} is a Ramming Ship, and ignores Standard and Heavy Strikes against itself.")
    taken = _damage(ledger, ship, own, blow.rammer, "Mass") if blow.rammer else 0
    if ship.profile.breaching_drill and given and ledger.now(target).in_play:
        _drill(ledger, target, given, stated.breaches)
    return {"dice": blow.dice, "faces": list(faces), "hits": hits, "damage_given": given, "damage_taken": taken}


def _damage(ledger: Ledger, ship: Ship, hits: int, terms: tuple[int, int], rating: str) -> int:
    size, prow = terms
    points = max(hits // size - prow, 0)
    less = f", less {prow} for Heavy Prow" if prow else ""
    ledger.damage(ship, points, f" ({counted(hits, 'hit')} against {rating} {size}{less})")
    return points


def _drill(ledger: Ledger, target: Ship, count: int, breaches: int | None) -> None:
    rolled = counted(count, "critical die", "critical dice")
    if breaches is None:
        ledger.table, chance = ledger.table.chance()
        breaches = sum(chance.randrange(6) == 0 for _ in range(count))
    elif breaches > count:
        raise IllegalOrder(f"the drill rolls {rolled}, so it cannot make {breaches} Breaches.")
    ledger.change(target, breaches=ledger.now(target).breaches + breaches)
    ledger.say(f"The Breaching Drill rolls {rolled}: {counted(breaches, 'Breach', 'Breaches')}.")
