"""The terms of the one roll with which a Ram hurts both ships, and its exact odds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from searoom.geometry.plane import TOUCH, Floats
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.facts import DamageOdds, RamOdds
from searoom.rulesets.dystopian_wars.model.formations import has_benefit
from searoom.rulesets.dystopian_wars.model.pieces import MOST_DISORDER, GameTable, Ship
from searoom.rulesets.dystopian_wars.movement.collision import risks_damage
from searoom.rulesets.dystopian_wars.movement.contacts import Impact
from searoom.rulesets.path_moves import dice as odds

MOST_DICE_FOR_SPEED = 5


class Resistance(NamedTuple):
    """The hits that it takes to do one Damage to a ship, and the Damage that its Heavy Prow then takes off."""

    rating: int
    heavy_prow: int


@dataclass(frozen=True)
class RamRoll:
    """The terms of one Ram's roll."""

    dice: int
    #: The rammer's level as it rolls.
    disorder: int
    target: Resistance
    #: It is None for a Breaching Drill, which does its own ship no Damage.
    rammer: Resistance | None
    ramming_ship: bool = False

    @classmethod
    def of(cls, table: GameTable, ship: Ship, target: Ship, impact: Impact) -> RamRoll:
        ours, theirs = ship.profile, target.profile
        speed = min(int((impact.distance + TOUCH) / INCH), MOST_DICE_FOR_SPEED)
        unshaken = is_daredevil(table, ship) or ours.very_large or ship.ignores_next_disorder
        disorder = ship.disorder if unshaken else min(ship.disorder + 1, MOST_DISORDER)
        prow = theirs.heavy_prow if impact.bow_on else 0
        if ours.breaching_drill:
            return cls(ours.breaching_drill + speed + ours.heavy_prow, disorder, Resistance(target.armour, prow), None)
        pool, own = ours.hull + speed + ours.heavy_prow + ours.ramming_ship, Resistance(ours.mass, ours.heavy_prow)
        return cls(pool, disorder, Resistance(theirs.mass, prow), own, bool(ours.ramming_ship))

    def scores(self, against_self: bool) -> dict[str, int]:
        """Give the hits for each Strike. A Ramming Ship ignores Standard and Heavy Strikes against itself."""
        scores = dice.scores(self.disorder)
        if against_self and self.ramming_ship:
            return {dice.EXPLODING: scores[dice.EXPLODING]} if self.disorder < MOST_DISORDER else {}
        return scores

    def chances(self, against_self: bool) -> Floats:
        """Give the chance of each amount of Damage."""
        if not (resistance := self.rammer if against_self else self.target):
            return odds.die([0])
        scores = self.scores(against_self)
        return odds.whole_groups(
            _hit_chances(tuple(scores.get(face, 0) for face in dice.FACES), self.dice), *resistance
        )


@lru_cache(maxsize=256)
def _hit_chances(scores: tuple[int, ...], count: int) -> Floats:
    """Give the chance of each total from so many dice, given the score of each face. The last face explodes."""
    return odds.total([odds.exploding_die(scores[:-1], scores[-1])] * count)


def is_daredevil(table: GameTable, ship: Ship) -> bool:
    """Say whether a ship has Daredevil Crew, of its own or from a Fury Generator."""
    return ship.profile.daredevil_crew or has_benefit(table, ship, lambda profile: profile.fury_generator)


def crew_check_exemption(table: GameTable, ship: Ship) -> str:
    """Name the property, if any, that spares a ship the Crew check."""
    exemptions = {
        "Ramming Ship": ship.profile.ramming_ship,
        "Daredevil Crew": is_daredevil(table, ship),
        "Breaching Drill": ship.profile.breaching_drill,
        "Vitruvian Form": ship.profile.vitruvian_form,
    }
    return next((name for name, has in exemptions.items() if has), "")


def crew_check_assumptions(table: GameTable, ship: Ship) -> tuple[str, ...]:
    return () if table.deck or crew_check_exemption(table, ship) else table.parameters.assumed("crew_cards")


def ram_odds(table: GameTable, ship: Ship, target: Ship, impact: Impact) -> RamOdds:
    passing = 1.0 if crew_check_exemption(table, ship) else dice.chance_to_pass(table, ship.crew)
    collision_dice = ship.profile.mass if risks_damage(table, ship, target) else 0
    hulls_left = target.profile.hull - target.damage, ship.profile.hull - ship.damage
    return _odds(RamRoll.of(table, ship, target, impact), passing, collision_dice, ship.profile.heavy_prow, hulls_left)


@lru_cache(maxsize=1024)
def _odds(roll: RamRoll, passing: float, collision_dice: int, heavy_prow: int, hulls_left: tuple[int, int]) -> RamOdds:
    def damage(if_passed: Floats, if_failed: Floats, hull: int) -> DamageOdds:
        chances = odds.mixture([(passing, if_passed), (1 - passing, if_failed)])
        return DamageOdds(round(odds.mean(chances), 9), odds.rounded(chances), round(odds.at_least(chances, hull), 9))

    collision = odds.whole_groups(odds.total([odds.die([0, 1])] * collision_dice), less=heavy_prow)
    target = damage(roll.chances(against_self=False), odds.die([0]), hulls_left[0])
    return RamOdds(passing, roll.dice, target, damage(roll.chances(against_self=True), collision, hulls_left[1]))


def odds_text(ship: Ship, target: Ship, found: RamOdds) -> str:
    check = f"{found.crew_check:.0%} to pass the Crew check, then " if found.crew_check < 1 else ""
    each = " and ".join(
        f"{model.id} takes {damage.mean:.1f} ({damage.crippled:.0%} to be "
        f"{'Destroyed' if model.profile.light_vessel else 'Crippled'})"
        for model, damage in ((target, found.target), (ship, found.rammer))
    )
    return f"Odds: {check}{found.dice} dice. On average {each}."
