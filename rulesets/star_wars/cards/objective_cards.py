"""What objective cards do in a ship's attack, and after its maneuver."""

from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.model import objectives, ruler
from searoom.rulesets.star_wars.model.card_rules import Condition, Rule, define
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.movement.course_changes import ExtraManeuver
from searoom.rulesets.star_wars.play import tokens
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.shooting.objective_lines import faces_corona

_BY_THE_RIFT = (
    Condition("after the first maneuver of an activation", lambda now: now.piece.activation.maneuvers == 1),
    only.near("1-2", "the gravity rift", lambda table, _: tokens.of_type(table, objectives.RIFT)),
)
_FIRST_PLAYER = Condition("for the first player", lambda now: now.piece.side == now.table.first)
_SECOND_PLAYER = Condition("for the second player", lambda now: now.piece.side != now.table.first)
define(
    Rule(objectives.RIFT_AMBUSH.name, ExtraManeuver(straight=True), (*_BY_THE_RIFT, _FIRST_PLAYER), optional=True),
    Rule(objectives.RIFT_AMBUSH.name, ExtraManeuver(), (*_BY_THE_RIFT, _SECOND_PLAYER), optional=True),
)


@when.ROLLED(objectives.SOLAR_CORONA.name)
def solar_corona(attack: Attack) -> None:
    accuracies = [die for die in attack.dice if die.face == "accuracy"]
    ship, table = attack.attacker, attack.referee.table
    if accuracies and isinstance(ship, Ship) and attack.kind != "salvo" and faces_corona(table, ship, attack.source):
        attack.cancel("remove", accuracies, "The attacker picks the accuracy to discard")


@when.ROLLED(objectives.MOST_WANTED.name)
def most_wanted(attack: Attack) -> None:
    if isinstance(attack.defender, Ship) and attack.defender.objective_ship:
        attack.add(attack.colours_rolled())


@when.ROLLED(objectives.TARGETING_BEACONS.name)
def targeting_beacons(attack: Attack) -> None:
    table = attack.referee.table
    beacons = tokens.of_type(table, objectives.OBJECTIVE_TOKEN)
    near = any(ruler.at(table, beacon, attack.defender, "1-2") for beacon in beacons)
    if near and attack.on_ship and attack.attacker.side == table.second:
        attack.rerolls += [objectives.TARGETING_BEACONS.name] * 2
