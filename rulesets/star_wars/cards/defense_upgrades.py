"""The upgrades that act on a rolled attack by range, by distance or by hull zone."""

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import FRIENDLY_SHIPS
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Permit, Rule, define
from searoom.rulesets.star_wars.model.pieces import Craft, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.play import card_use, damage, defense
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.attack_actions import NamedToken, Spend

define(
    Rule("Mon Mothma", Permit.EVADE_CANCELS, (only.at_range("medium"),), on=FRIENDLY_SHIPS),
    Rule("Mon Mothma", Permit.EVADE_REROLLS_ONE_MORE, (only.at_range("close"),), on=FRIENDLY_SHIPS),
    Rule("Iden Versio", Permit.EVADE_CANCELS, (only.at_range("close"),)),
    Rule("Advanced Projectors", Permit.REDIRECTS_TO_ANY_ZONES),
)


@when.DEFEND("Captain Brunson", optional=True)
def captain_brunson(attack: Attack) -> None:
    referee, ship = attack.referee, attack.defender
    if not any(ruler.at(referee.table, ship, obstacle, "1-2") for obstacle in referee.table.all(Obstacle)):
        referee.forbid(f"for Captain Brunson, {ship.id} must be at distance 1-2 of an obstacle.")
    card_use.pay(referee, ship, referee.card, "exhaust")
    if attack.dice:
        attack.cancel("choose", attack.worst_first[::-1], "The defender picks the die to cancel")


@when.TARGETED("Barriss Offee", optional=True)
def barriss_spends_token(attack: Attack) -> None:
    """The token has no effect of its own, and no other redirect can be spent."""
    defense.spend_for_effect(attack, Spend(NamedToken("redirect"), points=0))


@when.DAMAGE("Barriss Offee", optional=True)
def barriss_changes_zone(attack: Attack) -> None:
    ship = attack.referee.table.get(attack.defender.id, Ship)
    zones = [zone for zone in damage.best_shielded(ship) if zone != attack.target]
    attack.target = attack.referee.pick("choose", zones, "The defender picks the new hull zone")
    attack.referee.say(f"The {attack.target} zone defends instead.")


def _take_critical(attack: Attack, colour: str, ignition: bool = False) -> None:
    """Make a card's effect the attack's one critical effect, if a die of its colour shows a crit."""
    referee = attack.referee
    if not (attack.has_critical and any(die.crit and die.colour == colour for die in attack.dice)):
        referee.forbid(f"{referee.card} needs a {colour} crit against a ship.")
    if attack.faceup or attack.kind == "salvo":
        referee.forbid("an attack has only one critical effect, and a salvo only the standard one.")
    if ignition and "special" not in attack.source:
        referee.forbid(f"{referee.card} acts only in an ignition attack.")
    attack.faceup = attack.faceup or 0


def _near_defender(attack: Attack, band: str) -> list[Craft]:
    table, defender = attack.referee.table, attack.defender
    return [craft for craft in table.all(Craft) if craft.id != defender.id and ruler.at(table, defender, craft, band)]


def _suffer(attack: Attack, craft: Craft, points: int) -> None:
    if isinstance(craft, Ship):
        damage.suffer(attack.referee, craft, points)
    elif isinstance(craft, Squadron):
        damage.damage_squadron(attack.referee, craft, points)


@when.CRITICAL("Wide-Area Barrage", optional=True)
def wide_area_barrage(attack: Attack) -> None:
    _take_critical(attack, "black")
    near = sorted(_near_defender(attack, "close"), key=lambda craft: craft.side == attack.attacker.side)
    if not near:
        raise IllegalOrder(f"nothing is at close range of {attack.defender.id}, for Wide-Area Barrage to damage.")
    chosen = attack.referee.pick("choose", [craft.id for craft in near], "The attacker picks who suffers")
    hits = sum(die.damage(crits_count=False) for die in attack.dice if die.colour == "black")
    _suffer(attack, attack.referee.table.get(chosen, Craft), half_rounded_up(hits))


@when.CRITICAL("Orbital Bombardment Particle Cannons", optional=True)
def orbital_bombardment(attack: Attack) -> None:
    _take_critical(attack, "red", ignition=True)
    for craft in _near_defender(attack, "1"):
        _suffer(attack, craft, 2 if isinstance(craft, Ship) else 1)


@when.CRITICAL("Superheavy Composite Beam Turbolasers", optional=True)
def superheavy_composite_beam(attack: Attack) -> None:
    _take_critical(attack, "red", ignition=True)
    for die in attack.dice:
        if die.crit and die.colour != "black":
            _suffer(attack, attack.defender, 1)
